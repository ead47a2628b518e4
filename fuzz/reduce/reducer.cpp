#include "fuzz/reduce/reducer.hpp"

#include <algorithm>

#include "fuzz/checks/comparison.hpp"
#include "fuzz/reduce/edits.hpp"

namespace lockstep::fuzz {
namespace {

/// Bounds the reducer's own work, counted in the instructions of its candidates.
constexpr size_t max_effort = 3'000'000;

/// Every accepted edit lowers this, so reduction ends.
struct Size {
  size_t inputs = 0;
  size_t instructions = 0;
  size_t parameters = 0;
  size_t characters = 0;

  friend auto operator<=>(const Size&, const Size&) = default;
};

Size measure(const CaseFile& file, const std::string& text) {
  return {file.inputs.size(), instruction_count(file.module), file.module[file.entry].parameters.size(), text.size()};
}

class Reducer {
 public:
  Reducer(const Case& failing, const StillFails& still_fails)
      : still_fails_(still_fails), best_(failing), file_(parse_case_file(failing.name, failing.text)) {
    size_ = measure(file_, failing.text);
    const std::vector<Reference> references = interpret_inputs(file_);
    for (const Reference& reference : references) most_steps_ = std::max(most_steps_, reference.interpretation.steps);
    const auto outcome = [](const Reference& reference) { return reference.interpretation.outcome; };
    tolerated_outcome_ = outcome(std::ranges::min(references, {}, outcome));
  }

  Case reduce() {
    for (bool improved = true; improved && effort_ < max_effort;) {
      improved = false;
      // The fault may lie in dead code, and then sweeping would undo every edit.
      CaseFile swept = file_;
      const bool sweeps = !sweep_unused(swept) || (improved = offer(std::move(swept)));
      for (const Edit& edit : propose_edits(file_)) {
        if (effort_ >= max_effort) break;
        CaseFile candidate = file_;
        effort_ += size_.instructions;
        if (!edit(candidate)) continue;
        if (sweeps) sweep_unused(candidate);
        improved |= offer(std::move(candidate));
      }
    }
    return best_;
  }

 private:
  /// Sets the expected results, unless the candidate is malformed or less defined than the original.
  bool validate(CaseFile& candidate, const std::string& text) const {
    try {
      const uint64_t fuel = 2 * most_steps_ + 1000;
      const std::vector<Reference> references = interpret_inputs(parse_case_file(best_.name, text), {.fuel = fuel});
      const bool has_result = candidate.module.result_type(candidate.module[candidate.entry]) != ir::type::void_type;
      for (size_t index = 0; index < references.size(); ++index) {
        const oracle::Interpretation& interpretation = references[index].interpretation;
        const bool has_value = interpretation.outcome == oracle::Outcome::Value;
        if (!has_value && interpretation.outcome != tolerated_outcome_) return false;
        if (has_value && has_result) candidate.inputs[index].expected = interpretation.value;
      }
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  bool offer(CaseFile candidate) {
    for (Input& input : candidate.inputs) input.expected.reset();
    const std::string bare_text = print_case_file(candidate);
    const Size size = measure(candidate, bare_text);
    if (size >= size_ || !validate(candidate, bare_text)) return false;
    Case offered{best_.name, print_case_file(candidate)};
    if (!still_fails_(offered)) return false;
    best_ = std::move(offered);
    file_ = std::move(candidate);
    size_ = size;
    return true;
  }

  const StillFails& still_fails_;
  Case best_;
  CaseFile file_;
  Size size_;
  /// Something else only if the original has no value on any input, as a case that crashes the compiler need not.
  oracle::Outcome tolerated_outcome_ = oracle::Outcome::Value;
  uint64_t most_steps_ = 0;
  size_t effort_ = 0;
};

}  // namespace

Case reduce_program(const Case& failing, const StillFails& still_fails) {
  return Reducer(failing, still_fails).reduce();
}

}  // namespace lockstep::fuzz
