// A cause is named from the reduced program alone, so that its id is the same on every night: by the compiler's own
// message, or else by the pass or rule that the compiler blames, or else by the program's signature.
//
// Reducing every failure would leave no time for fuzzing, so each cause keeps the signatures that led to it as
// patterns. A failure that contains one is put down to that cause at once. A shrinking share of those is reduced all
// the same, in case another bug hides among them, and such a reduction stops as soon as it comes to a pattern.

#include "fuzz/triage/triage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/printer.hpp"
#include "fuzz/reduce/edits.hpp"
#include "fuzz/triage/known.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view check_name = "execution";
constexpr size_t extra_inputs = 23;
/// After a cause's Nth failure, this many in N are reduced, and never fewer than one in `rarest_audit`.
constexpr uint64_t audits = 3;
constexpr uint64_t rarest_audit = 200;
/// A crash that names itself is reduced again only to learn what to steer away from.
constexpr size_t most_crash_patterns = 8;
/// Each step of a hang's reduction waits out a time limit.
constexpr unsigned most_steps_for_hang = 12;
constexpr unsigned most_steps = 2000;
/// A reduced program with more operations than this is probably stuck, and makes a poor pattern.
constexpr size_t most_trusted_operations = 4;

bool shares_any(const std::vector<std::string>& one, const std::vector<std::string>& other) {
  return std::ranges::find_first_of(one, other) != one.end();
}

/// Whether a candidate still has something of the fault that `origin` shows. Otherwise it has slipped to another.
bool descends_from(const Shape& candidate, const Shape& origin) {
  const auto extends = [](const Shape& shape) { return shares_any(shape.traits, {"signext", "zeroext"}); };
  const auto compares = [](const Shape& shape) {
    return shares_any(shape.operations, {"icmp signed", "icmp unsigned", "icmp equality"});
  };
  return shares_any(candidate.operations, origin.operations) || (extends(candidate) && extends(origin)) ||
         (candidate.operations.size() > 1 && compares(candidate) && compares(origin));
}

class Triage {
 public:
  Triage(const Finding& failure, std::span<const Finding> causes, Subject& subject)
      : failure_(failure),
        causes_(causes),
        subject_(subject),
        context_(context_of(failure.family, failure.kind, failure.cause)),
        is_telling_(is_telling(failure.kind, failure.cause)),
        mismatch_{.kind = failure.kind, .cause = failure.cause},
        steps_left_(failure.kind == "hang" ? most_steps_for_hang : most_steps) {}

  /// Nothing if the failure does not stand up.
  std::optional<Finding> run() {
    CaseFile file = parse_case_file(failure_.example.name, failure_.example.text);
    ir::expand_newer_intrinsics(file.module, subject_.dialect());
    const Shape shape = shape_of(file);
    const Finding* likely = find_cause(context_, [&](const Shape& pattern) { return shape.contains(pattern); });
    if (likely != nullptr && !is_audited(*likely)) return repeat(*likely);
    const Finding* named = is_telling_ ? find_cause(context_, [](const Shape&) { return true; }) : nullptr;
    if (named != nullptr && named->patterns.size() >= most_crash_patterns) return repeat(*named);
    // A short time limit may have taken a slow compilation for a hang.
    if (named == nullptr && failure_.kind == "hang" && !subject_.examine(failure_.example)) return std::nullopt;

    std::optional<CaseFile> failing = isolate(std::move(file));
    if (!failing) return report(nullptr, {failure_.family}, shape);
    Reducer reducer = make_reducer(std::move(*failing));
    if (const Finding* cause = reduce(reducer, Reducer::Stage::Removing)) return repeat(*cause);
    origin_ = signature_of(reducer.best());
    if (origin_->operations.size() <= most_trusted_operations) learn(context_, *origin_);
    if (const Finding* cause = generalise(reducer)) return repeat(*cause);
    const Shape signature = signature_of(reducer.best());
    if (named != nullptr) return repeat(*named);
    if (is_wrong_code(mismatch_.kind)) reducer.simplify_input([&](auto candidates) { return search(candidates); });

    const Blame blame = subject_.blame({reducer.best(), interpret_inputs(reducer.best())}, mismatch_);
    if (const Finding* cause = find_relative(blame, signature)) return repeat(*cause);
    return report(&reducer.best(), blame, signature);
  }

 private:
  const Finding* find_cause(std::string_view context, const std::function<bool(const Shape&)>& fits) const {
    const Finding* best = nullptr;
    size_t best_length = 0;
    for (const Finding& cause : causes_) {
      for (const std::string& text : cause.patterns) {
        if (!text.starts_with(context) || text.size() <= best_length) continue;
        const std::optional<Pattern> pattern = parse_pattern(text);
        if (!pattern || pattern->context != context || !fits(pattern->shape)) continue;
        best = &cause;
        best_length = text.size();
      }
    }
    return best;
  }

  const Finding* find_relative(const Blame& blame, const Shape& signature) {
    if (is_telling_) return nullptr;
    const std::string context = context_of(blame.family, failure_.kind, failure_.cause);
    learn(context, signature);
    for (const Finding& cause : causes_) {
      if (cause.cause == blame.culprit && cause.family == blame.family) return &cause;
    }
    // A pass or a rule may only open the way to a bug that has been seen without it.
    const auto is_related = [&](const Shape& pattern) { return is_variant(signature, pattern); };
    const Finding* relative = find_cause(context, is_related);
    if (relative == nullptr) relative = find_cause(context_, is_related);
    return relative != nullptr ? relative : find_shared_cause(signature);
  }

  /// A bug that this mode shares with another may be harder to reach here, so that only there does it reduce fully.
  const Finding* find_shared_cause(const Shape& signature) const {
    for (const Finding& cause : causes_) {
      bool is_seen_here = false;
      bool is_contained = false;
      for (const std::string& text : cause.patterns) {
        const std::optional<Pattern> pattern = parse_pattern(text);
        if (!pattern) continue;
        is_seen_here |= pattern->context == context_;
        is_contained |= pattern->shape.operations.size() > 1 && signature.contains(pattern->shape);
      }
      if (is_seen_here && is_contained) return &cause;
    }
    return nullptr;
  }

  bool is_audited(const Finding& cause) const {
    if (!is_wrong_code(failure_.kind)) return false;
    const uint64_t draw = std::stoull(reports::hash_text(failure_.example.text), nullptr, 16);
    return draw % std::clamp(cause.count, audits, audits * rarest_audit) < audits;
  }

  void learn(std::string context, Shape shape) {
    patterns_.push_back(Pattern{std::move(context), std::move(shape)}.to_string());
  }

  std::optional<Hit> search(std::span<const Program> candidates) {
    std::vector<Program> kept;
    std::vector<size_t> positions;
    for (size_t index = 0; origin_ && index < candidates.size(); ++index) {
      if (!descends_from(signature_of(candidates[index].file), *origin_)) continue;
      kept.push_back(candidates[index]);
      positions.push_back(index);
    }
    // A wrong value is the plainest evidence, so the search may come to one but never leaves it.
    const auto wanted = [&](const Mismatch& other) {
      if (!is_wrong_code(mismatch_.kind)) return other.kind == mismatch_.kind && other.cause == mismatch_.cause;
      return other.kind == mismatch_.kind || other.kind == "wrong-value";
    };
    std::optional<FailingCandidate> sighting = subject_.search(origin_ ? kept : candidates, wanted);
    if (!sighting) return std::nullopt;
    mismatch_ = std::move(sighting->mismatch);
    return Hit{origin_ ? positions[sighting->candidate] : sighting->candidate, mismatch_.input};
  }

  /// With only an input that fails, and with a wrong store turned into a wrong value if that can be done.
  std::optional<CaseFile> isolate(CaseFile file) {
    const auto narrow = [&](CaseFile& candidate) {
      const Program program{candidate, interpret_inputs(candidate)};
      const std::optional<Hit> hit = search(std::span(&program, 1));
      if (!hit) return false;
      size_t input = hit->input;
      // A compiler's crash has no input of its own, so it takes one on which the program is defined.
      const auto outcome = [](const Reference& reference) { return reference.interpretation.outcome; };
      if (!is_wrong_code(mismatch_.kind) && outcome(program.references[input]) != oracle::Outcome::Value) {
        input = std::ranges::min_element(program.references, {}, outcome) - program.references.begin();
      }
      candidate.inputs = {program.file.inputs[input]};
      return true;
    };
    if (!narrow(file)) return std::nullopt;
    if (const ir::GlobalId variable = file.module.find_global(mismatch_.variable);
        variable && !mismatch_.variable.empty()) {
      CaseFile returning = file;
      return_byte(returning, variable, mismatch_.offset);
      if (narrow(returning)) return returning;
    }
    return file;
  }

  /// Stops early, with a cause, on coming to one of its patterns.
  const Finding* reduce(Reducer& reducer, Reducer::Stage stage) {
    do {
      const Shape signature = signature_of(reducer.best());
      const Finding* cause = find_cause(context_, [&](const Shape& pattern) {
        return signature.operations == pattern.operations && signature.contains(pattern);
      });
      if (cause != nullptr) return cause;
      if (steps_left_ == 0) break;
      --steps_left_;
    } while (reducer.step(stage, [&](auto candidates) { return search(candidates); }));
    return nullptr;
  }

  /// A fault that several modes share is reduced again in one of them, so that it has one name.
  const Finding* generalise(Reducer& reducer) {
    while (true) {
      if (const Finding* cause = reduce(reducer, Reducer::Stage::Generalising)) return cause;
      learn(context_, signature_of(reducer.best()));
      const std::optional<std::string> family =
          subject_.turn({reducer.best(), interpret_inputs(reducer.best())}, mismatch_);
      if (!family) return nullptr;
      context_ = context_of(*family, failure_.kind, failure_.cause);
      reducer = make_reducer(reducer.best());
    }
  }

  Reducer make_reducer(CaseFile file) const {
    return {std::move(file), {.batch = subject_.batch(), .extra_inputs = extra_inputs}};
  }

  void add_sightings(Finding& finding) {
    std::ranges::sort(patterns_);
    patterns_.erase(std::ranges::unique(patterns_).begin(), patterns_.end());
    finding.patterns = patterns_;
    finding.modes.insert(finding.modes.end(), failure_.modes.begin(), failure_.modes.end());
    std::ranges::sort(finding.modes);
    finding.modes.erase(std::ranges::unique(finding.modes).begin(), finding.modes.end());
  }

  Finding repeat(const Finding& cause) {
    Finding finding{.kind = cause.kind,
                    .compiler = cause.compiler,
                    .cause = cause.cause,
                    .family = cause.family,
                    .known = cause.known};
    add_sightings(finding);
    return finding;
  }

  Case write_case(CaseFile file) const {
    const oracle::Interpretation result = interpret_inputs(file).front().interpretation;
    const bool has_result = file.module.result_type(file.module[file.entry]) != ir::type::void_type;
    if (result.outcome == oracle::Outcome::Value && has_result) file.inputs.front().expected = result.value;
    std::string text = format_arguments(file.inputs.front().registers);
    if (const auto& expected = file.inputs.front().expected)
      text += fmt::format("; expect: {}\n", expected->to_unsigned_string());
    name_plainly(file.module);
    if (file.module.triple.empty()) file.module.triple = "aarch64-linux-gnu";
    return {"case.ll",
            text + ir::print_module(file.module, {.omit_unused_declarations = true, .dialect = subject_.dialect()})};
  }

  std::optional<Finding> report(const CaseFile* reduced, const Blame& blame, const Shape& signature) {
    std::optional<Finding> finding = reduced != nullptr ? subject_.examine(write_case(*reduced)) : std::nullopt;
    if (!finding) finding = subject_.examine(failure_.example);
    if (!finding) return std::nullopt;
    finding->instructions = instruction_count(parse_case_file(finding->example.name, finding->example.text).module);
    if (finding->family.empty()) finding->family = blame.family;
    if (!blame.culprit.empty()) {
      finding->cause = blame.culprit;
    } else if (is_wrong_code(finding->kind)) {
      finding->cause = signature.to_string();
    } else if (!is_telling(finding->kind, finding->cause)) {
      finding->cause += ": " + signature.to_string();
    }
    add_sightings(*finding);
    subject_.present(*finding);
    finding->files.push_back({std::string(KnownFindings::entry_name), format_known_entry(check_name, *finding)});
    return finding;
  }

  const Finding& failure_;
  std::span<const Finding> causes_;
  Subject& subject_;
  std::string context_;
  bool is_telling_;
  /// How the smallest program so far fails.
  Mismatch mismatch_;
  unsigned steps_left_;
  /// The signature once nothing more can be taken away.
  std::optional<Shape> origin_;
  std::vector<std::string> patterns_;
};

}  // namespace

Triaged triage_program(const Finding& failure, std::span<const Finding> causes, const KnownFindings* known,
                       Subject& subject) {
  std::optional<Finding> finding = Triage(failure, causes, subject).run();
  if (!finding) return {Triaged::Verdict::Dismissed, failure};
  if (known != nullptr && finding->known.empty() && !finding->example.text.empty()) {
    finding->known = known->reason(check_name, *finding);
  }
  return {finding->known.empty() ? Triaged::Verdict::New : Triaged::Verdict::Known, std::move(*finding)};
}

}  // namespace lockstep::fuzz
