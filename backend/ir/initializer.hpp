#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// A global, or one block of a function.
struct Label {
  GlobalId global;
  BlockId block;
  friend bool operator==(Label, Label) = default;
};

/// One stretch of an initialiser's bytes.
struct DataPiece {
  enum class Kind : uint8_t {
    Bytes,
    Zeros,
    /// Padding, undef or poison: any bytes will do.
    Undefined,
    /// `target + addend`, less `base` if that has a global, in `size` bytes (1, 2, 4 or 8).
    Symbolic,
  };

  Kind kind = Kind::Bytes;
  uint64_t size = 0;
  std::string bytes;
  Label target;
  Label base;
  int64_t addend = 0;
};

/// The pieces of a defined variable, in order; their sizes add up to the size of its type. Runs of zeros are never
/// expanded. Throws a located InputError for what no relocation can express, which `verify` has refused already.
std::vector<DataPiece> flatten_initializer(const Module& module, GlobalId variable);

/// The variable or function, with a byte offset, that an alias comes to after any other aliases.
struct Aliasee {
  GlobalId global;
  int64_t offset = 0;
};
Aliasee resolve_alias(const Module& module, GlobalId global);

}  // namespace lockstep::ir
