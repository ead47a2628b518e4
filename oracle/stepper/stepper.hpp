#pragma once

#include <memory>
#include <vector>

#include "backend/mc/inst.hpp"
#include "backend/tables/semantics.hpp"
#include "oracle/stepper/state.hpp"

namespace lockstep::oracle {

/// Runs one instruction as the description's semantics say.
class Stepper {
 public:
  explicit Stepper(const tables::TargetTables& tables);

  /// The opcode must have some. Throws InputError if they do not compile.
  const tables::Semantics& semantics(tables::Opcode opcode);
  /// `word` is the instruction's encoding, which a literal load may read. Memory outside the machine reads as zero.
  StepResult step(const mc::Inst& inst, uint32_t word, const StepState& before);

  /// Where a register lies in Registers.
  struct Place {
    enum class Kind : uint8_t { General, StackPointer, Zero, Vector };
    Kind kind = Kind::Zero;
    uint8_t number = 0;
  };
  Place place_of(const mc::Inst& inst, const tables::Port& port) const;

 private:
  expr::Wide read(const mc::Inst& inst, const tables::Port& port, const StepState& state) const;
  void write(const mc::Inst& inst, const tables::Port& port, expr::Wide value, StepResult& result) const;

  const tables::TargetTables& tables_;
  /// By opcode, once asked for.
  std::vector<std::unique_ptr<tables::Semantics>> compiled_;
  std::vector<expr::Wide> inputs_;
  std::vector<expr::Wide> values_;
};

expr::Wide read_place(const Registers& registers, Stepper::Place place);
void write_place(Registers& registers, Stepper::Place place, expr::Wide value);

}  // namespace lockstep::oracle
