#pragma once

#include <span>
#include <vector>

#include "fuzz/checks/words/samples.hpp"
#include "fuzz/step/steps.hpp"

namespace lockstep::fuzz {

/// Draws instructions, and states in which their operands lie on edges and their accesses fall in the page.
class StepGenerator {
 public:
  StepGenerator(oracle::Stepper& stepper, const tables::TargetTables& tables);

  /// The instructions that can be decoded and have semantics.
  std::span<const tables::Opcode> forms() const { return forms_; }
  /// Any one of them, such that each text of semantics is as likely as any other.
  tables::Opcode random_form(Random& random) const {
    return random.pick(std::span(by_text_[random.below(by_text_.size())]));
  }
  /// A step for each form listed.
  reports::Case batch(std::span<const tables::Opcode> chosen, Random& random);

 private:
  /// How a step's accesses are brought into the page: by the addresses that the semantics give, or with no help from
  /// them.
  enum class Aiming : uint8_t { BySemantics, Blind };

  std::optional<Step> draw(tables::Opcode form, Aiming aiming, Random& random);
  void set_operands(const mc::Inst& inst, Step& step, Random& random);
  bool aim_accesses(const mc::Inst& inst, Step& step, Random& random);

  oracle::Stepper& stepper_;
  const tables::TargetTables& tables_;
  Sampler sampler_;
  std::vector<tables::Opcode> forms_;
  std::vector<std::vector<tables::Opcode>> by_text_;
};

}  // namespace lockstep::fuzz
