#include "fuzz/outside/subject.hpp"

#include <numeric>

#include "fuzz/outside/culprit.hpp"
#include "fuzz/outside/evidence.hpp"
#include "fuzz/triage/shape.hpp"

namespace lockstep::fuzz {

size_t OutsideSubject::batch() const {
  // llc compiles about as many small functions in the time that it takes to start.
  constexpr size_t candidates = 32;
  return candidates;
}

std::optional<FailingCandidate> OutsideSubject::search(std::span<const Program> candidates, const Wanted& wanted) {
  std::vector<size_t> all(candidates.size());
  std::iota(all.begin(), all.end(), 0);
  for (auto& [position, verdict] : ProgramBatch(candidates, emulator_).judge(*compiler_, pace_, all, wanted)) {
    if (verdict.failed() && wanted(*verdict.mismatch)) return FailingCandidate{position, std::move(*verdict.mismatch)};
  }
  return std::nullopt;
}

/// An llc's modes lie together, in the order of the enumeration.
const Compiler& OutsideSubject::sibling(LlcMode mode) const {
  return compilers_[compiler_ - compilers_.data() + static_cast<int>(mode) - static_cast<int>(compiler_->mode)];
}

std::optional<std::string> OutsideSubject::turn(const Program& reduced, const Mismatch& mismatch) {
  if (compiler_->mode == LlcMode::None || compiler_->mode == LlcMode::GlobalISel || !is_wrong_code(mismatch.kind))
    return {};
  // FastISel leaves all that it cannot do to SelectionDAG, in silence. GlobalISel shares SelectionDAG's patterns and
  // all the later passes, and hides less behind combines. Two bugs can spoil one program, but hardly in the same way.
  const Compiler& next = sibling(compiler_->mode == LlcMode::FastISel ? LlcMode::SelectionDag : LlcMode::GlobalISel);
  const bool is_shared = compiler_->mode == LlcMode::SelectionDag ? behave_alike(*compiler_, next, reduced, emulator_)
                                                                  : miscompiles(next, reduced, emulator_);
  if (!is_shared) return {};
  compiler_ = &next;
  return next.family();
}

Blame OutsideSubject::blame(const Program& reduced, const Mismatch& mismatch) {
  if (is_telling(mismatch.kind, mismatch.cause)) return {compiler_->name};
  if (compiler_->mode == LlcMode::None || !is_wrong_code(mismatch.kind)) return {compiler_->family()};
  if (compiler_->mode == LlcMode::FastISel) {
    const bool fell_back = miscompiles(compiler_->with_flags({"-fast-isel=0"}), reduced, emulator_);
    return {(fell_back ? sibling(LlcMode::SelectionDag) : *compiler_).family(),
            find_broken_invariant(*compiler_, reduced)};
  }
  if (std::string pass = find_guilty_pass(*compiler_, reduced, emulator_); !pass.empty()) {
    return {compiler_->name, std::move(pass)};
  }
  // The verifier comes first, since a rule may only prepare the ground for the fault that it sees.
  std::string culprit = find_broken_invariant(*compiler_, reduced);
  if (culprit.empty() && compiler_->mode != LlcMode::SelectionDag)
    culprit = find_guilty_rule(*compiler_, reduced, emulator_);
  return {compiler_->family(), std::move(culprit)};
}

std::optional<Finding> OutsideSubject::examine(const Case& input) {
  std::optional<Finding> finding = examine_case(*compiler_, input, load_program(input), emulator_).finding;
  if (finding && finding->family != interpreter_name) finding->family.clear();
  return finding;
}

void OutsideSubject::present(Finding& finding) const {
  finding.files.push_back({"bug-report.md", write_bug_report(finding)});
}

}  // namespace lockstep::fuzz
