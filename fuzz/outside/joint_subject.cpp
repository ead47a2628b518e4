#include "fuzz/outside/joint_subject.hpp"

#include "fuzz/outside/evidence.hpp"

namespace lockstep::fuzz {

std::optional<FailingCandidate> JointSubject::search(std::span<const Program> candidates, const Wanted& wanted) {
  for (size_t position = 0; position < candidates.size(); ++position) {
    const std::optional<std::string> text = write_alone(candidates[position].file, compiler_.dialect);
    if (!text) continue;
    Judgement verdict =
        judge_alone(candidates[position], run_compiler(compiler_, *text, compiler_.seconds_for(*text)), emulator_);
    if (verdict.failed() && wanted(*verdict.mismatch)) return FailingCandidate{position, std::move(*verdict.mismatch)};
  }
  return std::nullopt;
}

Blame JointSubject::blame(const Program& reduced, const Mismatch& /*mismatch*/) {
  return {compiler_.family(), signature_of(reduced.file).to_string().append(only_jointly)};
}

std::optional<Finding> JointSubject::examine(const Case& input) {
  Case marked = input;
  if (marked.text.find(joint_mark) == std::string::npos) marked.text.insert(0, joint_mark);
  return examine_case(compiler_, marked, load_program(marked), emulator_).finding;
}

void JointSubject::present(Finding& finding) const {
  finding.files.push_back({"bug-report.md", write_bug_report(finding)});
}

}  // namespace lockstep::fuzz
