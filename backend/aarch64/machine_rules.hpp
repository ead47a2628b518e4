#pragma once

#include "backend/aarch64/machine.hpp"
#include "backend/mir/verifier.hpp"

namespace lockstep::aarch64 {

/// AArch64's part in the machine verifier: pseudo instructions, fixed and reserved registers, unpredictable encodings.
class MachineRules final : public mir::TargetRules {
 public:
  explicit MachineRules(const Machine& machine) : machine_(machine) {}

  std::string check(const mir::Function& function, mir::InstructionId id, mir::Stage stage) const override;
  std::string check(mir::VirtualRegisterInfo info) const override;
  const std::vector<mir::BlockId>* jump_table(const mir::Function& function, mir::InstructionId id) const override;
  tables::Register flags() const override { return machine_.flags; }

 private:
  std::string check_registers(const mir::Function& function, mir::InstructionId id, mir::Stage stage) const;
  std::string check_pseudo(const mir::Function& function, mir::InstructionId id) const;
  std::string check_encoding(const mir::Function& function, mir::InstructionId id) const;
  mir::Stage last_stage(tables::Opcode pseudo) const;

  const Machine& machine_;
};

}  // namespace lockstep::aarch64
