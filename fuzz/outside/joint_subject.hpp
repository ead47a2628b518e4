#pragma once

#include "fuzz/outside/batch.hpp"

namespace lockstep::fuzz {

/// An outside compiler under triage, for wrong code that takes several programs. Each candidate is compiled as a module
/// of its own: in a batch, the other candidates would stand in for the programs that the failure needs.
class JointSubject final : public Subject {
 public:
  /// Both must outlive it.
  JointSubject(const Compiler& compiler, oracle::Emulator& emulator) : compiler_(compiler), emulator_(emulator) {}

  ir::Dialect dialect() const override { return compiler_.dialect; }
  size_t batch() const override { return 1; }
  std::optional<FailingCandidate> search(std::span<const Program> candidates, const Wanted& wanted) override;
  Blame blame(const Program& reduced, const Mismatch& mismatch) override;
  std::optional<Finding> examine(const Case& input) override;
  void present(Finding& finding) const override;

 private:
  const Compiler& compiler_;
  oracle::Emulator& emulator_;
};

}  // namespace lockstep::fuzz
