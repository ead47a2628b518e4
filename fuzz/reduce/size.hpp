#pragma once

#include <cstddef>

#include "fuzz/gen/case_file.hpp"

namespace lockstep::fuzz {

/// Every accepted edit lowers this, so reduction ends. Its order decides the form that a fault's programs come to.
struct Size {
  size_t inputs = 0;
  /// The instructions that are no glue.
  size_t operations = 0;
  /// How unusual their types are.
  size_t operation_types = 0;
  size_t instructions = 0;
  size_t other_types = 0;
  /// The operations that are not the plainest of their kind.
  size_t special_operations = 0;
  /// Flags, attributes, edges and initialisers.
  size_t details = 0;
  size_t constants = 0;
  size_t constant_digits = 0;
  size_t parameters = 0;

  friend auto operator<=>(const Size&, const Size&) = default;
};

Size measure(const CaseFile& file);

/// Whether it only carries bits to or from the operations: a cast between integers, a member of a pair, a jump.
bool is_glue(const ir::Module& module, const ir::Function& function, ir::InstructionId id);

/// How hard a number is to read.
size_t count_digits(const ir::WideInt& number);

}  // namespace lockstep::fuzz
