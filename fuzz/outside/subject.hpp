#pragma once

#include <span>

#include "fuzz/outside/batch.hpp"

namespace lockstep::fuzz {

/// An outside compiler under triage.
class OutsideSubject final : public Subject {
 public:
  /// `failed` is one of `compilers`. All must outlive it.
  OutsideSubject(std::span<const Compiler> compilers, const Compiler& failed, Pace& pace, oracle::Emulator& emulator)
      : compilers_(compilers), compiler_(&failed), pace_(pace), emulator_(emulator) {}

  ir::Dialect dialect() const override { return compiler_->dialect; }
  size_t batch() const override;
  std::optional<FailingCandidate> search(std::span<const Program> candidates, const Wanted& wanted) override;
  std::optional<std::string> turn(const Program& reduced, const Mismatch& mismatch) override;
  Blame blame(const Program& reduced, const Mismatch& mismatch) override;
  std::optional<Finding> examine(const Case& input) override;
  void present(Finding& finding) const override;

 private:
  const Compiler& sibling(LlcMode mode) const;

  std::span<const Compiler> compilers_;
  const Compiler* compiler_;
  Pace& pace_;
  oracle::Emulator& emulator_;
};

}  // namespace lockstep::fuzz
