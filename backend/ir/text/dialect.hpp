#pragma once

#include <cstdint>
#include <string>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// The IR text that one release of LLVM reads. Each release also reads the text of those before it.
struct Dialect {
  static constexpr unsigned oldest = 14;
  static constexpr unsigned newest = 22;

  unsigned version = newest;
  /// Spells `ptr` as `i8*`, with a bitcast at each access.
  bool typed_pointers = false;

  /// The flags that it can spell. The others only ever make poison, so leaving them out keeps every defined result.
  uint16_t spelled_flags(Opcode opcode) const;
  bool has(Intrinsic intrinsic) const;
  bool sizes_lifetimes(Intrinsic intrinsic) const;
  /// From the name that the newest release gives it.
  std::string intrinsic_name(Intrinsic intrinsic, std::string name) const;
  std::string type_name(std::string name) const;

  friend bool operator==(Dialect, Dialect) = default;
};

/// Whether the module calls an intrinsic that the dialect lacks, or passes a structure in a way that it cannot spell.
bool is_beyond(const Module& module, Dialect dialect);

/// Writes out the intrinsics that the dialect lacks as plain instructions, where that is possible.
void expand_newer_intrinsics(Module& module, Dialect dialect);

}  // namespace lockstep::ir
