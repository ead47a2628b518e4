#include "fuzz/triage/own_backend.hpp"

#include "fuzz/campaign/runner.hpp"
#include "fuzz/triage/shape.hpp"
#include "fuzz/triage/triage.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view own_family = "lockstep";

class OwnBackend final : public Subject {
 public:
  OwnBackend(Check& check, const Finding& failure) : check_(check), failure_(failure) {}

  ir::Dialect dialect() const override { return {}; }
  size_t batch() const override { return 1; }
  Blame blame(const Program& /*reduced*/, const Mismatch& /*mismatch*/) override { return {std::string(own_family)}; }

  std::optional<FailingCandidate> search(std::span<const Program> candidates, const Wanted& wanted) override {
    for (size_t index = 0; index < candidates.size(); ++index) {
      CaseFile file = candidates[index].file;
      std::optional<Mismatch> mismatch = find_failure(file, wanted);
      if (!mismatch) continue;
      // A finding does not say which input failed, so the inputs are halved until one is left.
      for (std::span<const Input> inputs = candidates[index].file.inputs; inputs.size() > 1;) {
        const size_t half = inputs.size() / 2;
        file.inputs.assign(inputs.begin(), inputs.begin() + half);
        const bool is_in_first = find_failure(file, wanted).has_value();
        inputs = is_in_first ? inputs.first(half) : inputs.subspan(half);
        mismatch->input += is_in_first ? 0 : half;
      }
      return FailingCandidate{index, std::move(*mismatch)};
    }
    return std::nullopt;
  }

  std::optional<Finding> examine(const Case& input) override {
    const std::string context = context_of(own_family, failure_.kind, failure_.cause);
    std::optional<Finding> first;
    for (const auto& [key, finding] : replay(check_, input).findings) {
      if (!is_own_failure(finding) || context_of(own_family, finding.kind, finding.cause) != context) continue;
      if (!first) first = finding;
      first->modes.push_back(finding.compiler);
    }
    return first;
  }

 private:
  std::optional<Mismatch> find_failure(const CaseFile& file, const Wanted& wanted) {
    for (const auto& [key, finding] : replay(check_, {"case.ll", print_case_file(file)}).findings) {
      Mismatch mismatch{.kind = finding.kind, .cause = finding.cause};
      if (is_own_failure(finding) && wanted(mismatch)) return mismatch;
    }
    return std::nullopt;
  }

  Check& check_;
  const Finding& failure_;
};

}  // namespace

bool is_own_failure(const Finding& failure) { return failure.compiler.starts_with(own_family); }

Triaged triage_own_failure(Check& check, const Finding& failure, const Guidance& guidance, const KnownFindings* known) {
  Finding named = failure;
  named.family = own_family;
  named.modes = {failure.compiler};
  OwnBackend subject(check, named);
  Triaged triaged = triage_program(named, guidance.causes, known, subject);
  // Our own compiler is deterministic, so a failure that does not come again is a fault too.
  if (triaged.verdict == Triaged::Verdict::Dismissed) triaged.verdict = Triaged::Verdict::New;
  return triaged;
}

}  // namespace lockstep::fuzz
