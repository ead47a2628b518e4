#pragma once

#include "oracle/interpreter/cell.hpp"
#include "oracle/interpreter/memory.hpp"

namespace lockstep::oracle::interpreter {

/// `evaluate_integer`, and then what provenance adds to it: an address plus a known amount is still an address, and two
/// addresses can be subtracted or compared even though neither is known.
bool evaluate_with_provenance(Memory& memory, const Operation& operation);

/// Follows one getelementptr, an index at a time.
class AddressWalk {
 public:
  AddressWalk(Memory& memory, const Cell& base, uint16_t flags);

  void add(const Operand& index, uint64_t stride);
  Cell result() const;

 private:
  Cell address_;
  uint16_t flags_;
  const Object* object_ = nullptr;
  bool is_offset_known_ = true;
  int64_t total_ = 0;
};

}  // namespace lockstep::oracle::interpreter
