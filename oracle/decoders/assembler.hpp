#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lockstep::oracle {

/// What an assembler made of one line.
struct Assembled {
  /// Nothing if it refused the line.
  std::optional<uint32_t> word;
  /// The word waits for the linker.
  bool relocated = false;
  /// Its error, or its warning.
  std::string message;
};

/// Someone else's assembler, held to Armv8.0-A.
struct Assembler {
  std::string name;
  std::string version;
  /// The name of the object to write follows them, and the source is its standard input.
  std::vector<std::string> arguments;
};

// Each looks in the usual places if the path is empty.
std::optional<Assembler> open_llvm_mc(const std::string& program);
std::optional<Assembler> open_gnu_as(const std::string& program);

/// Each line is one instruction. Throws ToolFailure.
std::vector<Assembled> assemble(const Assembler& assembler, std::span<const std::string> lines);

}  // namespace lockstep::oracle
