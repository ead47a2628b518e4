#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backend/mc/assembler/dialect.hpp"
#include "backend/mc/object/streamer.hpp"
#include "backend/support/source.hpp"

namespace lockstep::mc {

struct AssemblerOptions {
  /// Searched by `.include` and `.incbin`, after the working directory and that of the file.
  std::vector<std::string> include_dirs;
  std::vector<std::pair<std::string, int64_t>> defined_symbols;
};

struct Assembled {
  /// What the streamer wrote. After an error it lacks the faulty statements, or is empty.
  std::string output;
  /// In the order of the source.
  std::vector<Diagnostic> diagnostics;
  bool failed = false;
};

/// Assembles a file of GNU assembly. A streamer is made for each pass, and nearly every file needs just one.
Assembled assemble(const SourceFile& source, const InstructionSet& set, const Dialect& dialect,
                   const std::function<std::unique_ptr<Streamer>()>& make_streamer,
                   const AssemblerOptions& options = {});

}  // namespace lockstep::mc
