#pragma once

#include <vector>

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// The loads and stores that take a register and a constant offset, and the forms that do more at once.
class AccessForms {
 public:
  struct Family {
    int64_t bytes = 0;
    bool loads = false;
    /// Each is false where the description has no such instruction.
    tables::Opcode scaled;
    tables::Opcode pair;
    tables::Opcode post_indexed;
    tables::Opcode pre_indexed;
  };

  explicit AccessForms(const tables::TargetTables& tables);

  /// Null unless the operands are data, base and offset.
  const Family* family_of(tables::Opcode opcode) const {
    return numbers_[opcode] == 0 ? nullptr : &families_[numbers_[opcode] - 1];
  }

 private:
  std::vector<Family> families_;
  IdVector<tables::Opcode, uint8_t> numbers_;
};

/// After expansion: joins neighbouring accesses into pairs, and folds a step of the base register into an access.
void combine_accesses(mir::Function& function, const Machine& machine, const AccessForms& forms);

}  // namespace lockstep::aarch64
