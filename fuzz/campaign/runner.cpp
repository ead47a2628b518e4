#include "fuzz/campaign/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "backend/support/diagnostic.hpp"
#include "oracle/tools/process.hpp"
#include "reports/storage.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view hang = "hang";
// What a case that the check itself cannot read is called. In a generated case, that is a fault of ours.
constexpr std::string_view refusal = "refused-input";
// Marks the tally of a case that did not run to its end, until the runner has dealt with it.
constexpr std::string_view broke_off = "broke_off";

// Cutting batches up costs processes, so only so many crashes in a run are pinned to their item.
constexpr int64_t max_pinned_crashes = 32;
constexpr unsigned shrinking_hang_seconds = 1;
constexpr uint64_t bytes_per_effort = 2048;
constexpr uint64_t hang_effort = 100;

std::string_view last_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  return text.substr(text.rfind('\n') + 1);
}

Tally failure(std::string_view kind, std::string tool, const std::string& summary, std::string output) {
  Finding finding{.kind = std::string(kind), .compiler = std::move(tool), .cause = reports::without_numbers(summary)};
  finding.summary = summary;
  if (!output.empty()) finding.details.push_back({"output", std::move(output)});
  Tally tally;
  tally.record(Outcome::Crash);
  tally.count(broke_off);
  tally.add(std::move(finding));
  return tally;
}

std::string run_and_pack(Check& check, const Case& input) {
  Tally tally = guarded([&] {
    Tally recorded;
    check.run(input, recorded);
    return recorded;
  });
  give_examples(tally, input);
  return reports::pack(tally);
}

Tally run_apart(Check& check, const Case& input, unsigned limit_seconds) {
  Tally tally = tally_of(run_isolated(limit_seconds, [&] { return run_and_pack(check, input); }));
  give_examples(tally, input);
  return tally;
}

const Finding* first_of_kind(const Tally& tally, std::string_view kind) {
  for (const auto& [key, finding] : tally.findings) {
    if (finding.kind == kind) return &finding;
  }
  return nullptr;
}

// Finds the items of a batch that broke it off, and the outcomes of the others.
class Salvage {
 public:
  explicit Salvage(Check& check) : check_(check) {}

  Tally operator()(const Case& input, Tally tally) {
    if (tally.counters.erase(std::string(broke_off)) == 0) return tally;
    const std::vector<Part> parts = was_refused(tally) ? std::vector<Part>() : check_.split(input);
    if (parts.empty()) {
      allowance_ -= first_of_kind(tally, hang) ? max_pinned_crashes : 1;
      return tally;
    }
    Tally pieces;
    for (const Part& part : parts) {
      if (allowance_ > 0) {
        pieces.merge((*this)(part.input, run_apart(check_, part.input, check_.time_limit_seconds())));
      } else {
        pieces.record(Outcome::Inconclusive, part.items);
      }
    }
    if (pieces[Outcome::Crash] == 0) {
      // No single item is to blame, or none was tried: the finding stays with the batch.
      uint64_t& untried = pieces.outcomes[static_cast<size_t>(Outcome::Inconclusive)];
      untried -= std::min<uint64_t>(untried, 1);
      pieces.merge(tally);
      --allowance_;
    }
    return pieces;
  }

 private:
  Check& check_;
  int64_t allowance_ = max_pinned_crashes;
};

// The generator may be what crashed, so it is not run in this process either.
std::optional<Case> regenerate(const Check& check, const Plan& plan, uint64_t index) {
  const TaskResult result = run_isolated(check.time_limit_seconds(), [&] {
    const Case input = plan.generate(index);
    return input.name + '\0' + input.text;
  });
  if (result.ending != TaskResult::Ending::Returned) return std::nullopt;
  const size_t separator = result.bytes.find('\0');
  return Case{result.bytes.substr(0, separator), result.bytes.substr(separator + 1)};
}

}  // namespace

Tally guarded(const std::function<Tally()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    return failure(refusal, "", error.diagnostics().front().message, error.what());
  } catch (const oracle::ToolFailure& error) {
    return failure(error.kind, error.tool, error.what(), error.output);
  } catch (const std::exception& error) {
    const std::string message = error.what();
    const size_t line_end = message.find('\n');
    return failure("crash", "", message.substr(0, line_end), line_end == std::string::npos ? "" : message);
  }
}

Tally tally_of(const TaskResult& result) {
  if (result.ending == TaskResult::Ending::Returned) return reports::unpack_tally(result.bytes);
  if (result.ending == TaskResult::Ending::Hung) return failure(hang, "", "it ran past its time limit", result.bytes);
  if (result.ending == TaskResult::Ending::OutOfMemory) return failure("out-of-memory", "", result.cause, result.bytes);
  const std::string_view words = last_line(result.bytes);
  return failure("crash", "", words.empty() ? result.cause : fmt::format("{}: {}", result.cause, words), result.bytes);
}

void give_examples(Tally& tally, const Case& input) {
  for (auto& [key, finding] : tally.findings) {
    if (finding.example.name.empty()) finding.example = input;
  }
}

bool has_broken_off(const Tally& tally) { return tally.counter(broke_off) != 0; }

bool was_refused(const Tally& tally) { return first_of_kind(tally, refusal) != nullptr; }

Tally salvage_case(Check& check, const Case& input, Tally tally) {
  give_examples(tally, input);
  return Salvage(check)(input, std::move(tally));
}

Tally blame_case(const Case& input, Tally tally) {
  give_examples(tally, input);
  tally.counters.erase(std::string(broke_off));
  return tally;
}

Case ungenerated_case(const Check& check, uint64_t index) {
  return {fmt::format("case{}", check.extension()), fmt::format("; Generating case {} failed.\n", index)};
}

Finding shrink_finding(Check& check, const Finding& finding, uint64_t effort) {
  const bool hangs = finding.kind == hang;
  const std::string key = finding.key();
  if (finding.kind == "crash" &&
      !run_apart(check, finding.example, check.time_limit_seconds()).findings.contains(key)) {
    Finding once = finding;
    once.details.push_back({"not repeated",
                            "Run alone, this case does not crash so. An earlier case, or something outside Lockstep, "
                            "may have been the cause."});
    return once;
  }
  const Case smallest = check.shrink(finding.example, [&](const Case& candidate) {
    if (effort == 0) return false;
    effort -= std::min(effort, hangs ? hang_effort : 1 + candidate.text.size() / bytes_per_effort);
    return run_apart(check, candidate, hangs ? shrinking_hang_seconds : check.time_limit_seconds())
        .findings.contains(key);
  });
  if (smallest.text == finding.example.text) return finding;
  const Tally again = run_apart(check, smallest, check.time_limit_seconds());
  if (!again.findings.contains(key)) return finding;
  Finding shrunk = finding;
  shrunk.adopt(again.findings.at(key));
  return shrunk;
}

void run_cases(Check& check, const Plan& plan, const std::function<void(const CaseResult&)>& receive) {
  Salvage salvage(check);
  uint64_t hangs = 0;
  const auto work = [&](uint64_t position) { return run_and_pack(check, plan.generate(plan.index(position))); };
  run_tasks({plan.count, plan.jobs, check.time_limit_seconds(), work}, [&](uint64_t position, TaskResult& task) {
    CaseResult result{plan.index(position), tally_of(task), task.cpu_seconds};
    if (has_broken_off(result.tally)) {
      const std::optional<Case> input = regenerate(check, plan, result.index);
      give_examples(result.tally, input.value_or(ungenerated_case(check, result.index)));
      if (input) result.tally = salvage(*input, std::move(result.tally));
      result.tally.counters.erase(std::string(broke_off));
      if (interrupted()) return false;
      hangs += first_of_kind(result.tally, hang) ? 1 : 0;
    }
    for (auto& [key, finding] : result.tally.findings) finding.index = result.index;
    if (const uint64_t left = plan.count - position - 1; hangs == max_hangs && left != 0) {
      result.tally.record(Outcome::Inconclusive, left);
      result.tally.count("not_run_after_hangs", left);
    }
    receive(result);
    return hangs < max_hangs;
  });
}

Tally replay(Check& check, const Case& input) {
  const TaskResult result = run_isolated(check.time_limit_seconds(), [&] { return run_and_pack(check, input); });
  Tally tally = tally_of(result);
  if (const Finding* refused = first_of_kind(tally, refusal)) throw MalformedCase{refused->details.front().text};
  return salvage_case(check, input, std::move(tally));
}

void shrink_findings(Check& check, Tally& tally, uint64_t jobs, uint64_t effort) {
  std::vector<Finding*> findings;
  for (auto& [key, finding] : tally.findings) findings.push_back(&finding);
  std::ranges::stable_sort(findings, {}, &Finding::index);
  findings.resize(std::min(findings.size(), max_shrunk_findings));
  const auto work = [&](uint64_t task) {
    Tally holder;
    holder.add(shrink_finding(check, *findings[task], effort));
    return reports::pack(holder);
  };
  run_tasks({findings.size(), jobs, shrink_limit_seconds, work}, [&](uint64_t task, TaskResult& result) {
    if (result.ending == TaskResult::Ending::Returned) {
      *findings[task] = reports::unpack_tally(result.bytes).findings.begin()->second;
    } else {
      findings[task]->details.push_back({"not shrunk", "The reducer failed: " + result.cause + '\n' + result.bytes});
    }
    return true;
  });
}

}  // namespace lockstep::fuzz
