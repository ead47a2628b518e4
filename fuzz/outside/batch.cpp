// When a batch breaks its compiler down, LLVM's tools say which function they were in: that program takes the blame,
// those after it go on as a batch, and those before it are put by and compiled once more, all together, at the end.
// A compiler that does not say is bisected, and gets smaller batches while that goes on.

#include "fuzz/outside/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "backend/support/bits.hpp"
#include "fuzz/outside/diagnosis.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using Group = std::vector<size_t>;

constexpr std::string_view suffix_start = "_p";
constexpr size_t shown_output_bytes = 6000;
/// A run may take this many times what is expected, and then the grace.
constexpr double patience = 3;
constexpr double grace_seconds = 0.2;
/// Below this, a run's time is mostly that of starting.
constexpr size_t small_module_bytes = 4000;
/// A hang costs its whole time limit, so a batch that hangs is cut finer than one that crashes.
constexpr size_t parts_after_crash = 2;
constexpr size_t parts_after_hang = 8;
constexpr double remembered_programs = 4000;

std::string suffix_of(size_t position) { return fmt::format("{}{}", suffix_start, position); }

std::optional<size_t> position_of(std::string_view symbol) {
  const size_t suffix = symbol.rfind(suffix_start);
  if (suffix == std::string_view::npos) return std::nullopt;
  return std::strtoull(std::string(symbol.substr(suffix + suffix_start.size())).c_str(), nullptr, 10);
}

Judgement unjudged(std::string_view counter) { return {Mismatch{.cause = std::string(counter)}}; }

Judgement broke_down(Mismatch mismatch, const Compilation& compilation) {
  std::string_view errors = compilation.run.errors;
  // GlobalISel's warnings about the rest of a batch come first.
  while (errors.starts_with("warning:")) errors.remove_prefix(std::min(errors.find('\n'), errors.size() - 1) + 1);
  return {std::move(mismatch), reports::printable(errors.substr(0, shown_output_bytes))};
}

Judgement compare(const Program& program, oracle::Emulator& emulator) {
  // Whether a narrow result is extended is not in AAPCS64, so it is not asked of other compilers.
  std::optional<Mismatch> mismatch = compare_loaded(program.file, program.references, emulator, false);
  if (mismatch && mismatch->kind.empty()) {
    const size_t quote = mismatch->summary.find('\'') + 1;
    mismatch->cause = quote == 0
                          ? "not_runnable"
                          : "calls_" + mismatch->summary.substr(quote, mismatch->summary.find('\'', quote) - quote);
  }
  return {std::move(mismatch)};
}

/// Empty if it loads, and has the entry function with this suffix.
std::optional<Mismatch> load(std::string_view object, std::string_view suffix, oracle::Emulator& emulator) {
  if (object.empty()) return Mismatch{"bad-object", "it writes no object", "it succeeds, but writes no object"};
  try {
    emulator.load(object);
    emulator.set_symbol_suffix(suffix);
    if (emulator.find_symbol("f") != nullptr) return std::nullopt;
    return Mismatch{"bad-object", "the object lacks a function", "the object does not define 'f'"};
  } catch (const oracle::UnsupportedObject& error) {
    return Mismatch{.cause = "not_runnable", .summary = error.what()};
  } catch (const oracle::LoadError& error) {
    return Mismatch{"bad-object", "the object does not load", error.what()};
  }
}

/// Null if the dialect cannot say it. `expanded` holds it if it had to change.
const ir::Module* adapt(const ir::Module& module, ir::Dialect dialect, ir::Module& expanded) {
  if (!ir::is_beyond(module, dialect)) return &module;
  expanded = module;
  ir::expand_newer_intrinsics(expanded, dialect);
  return ir::is_beyond(expanded, dialect) ? nullptr : &expanded;
}

}  // namespace

/// One compiler's way through a batch.
class ProgramBatch::Round {
 public:
  Round(ProgramBatch& batch, const Compiler& compiler, Pace& pace, const Wanted& wanted)
      : batch_(batch), compiler_(compiler), pace_(pace), wanted_(wanted) {}

  std::map<size_t, Judgement> run(std::span<const size_t> chosen) {
    Group shared;
    for (const size_t position : chosen) {
      const Text& text = batch_.text(position, compiler_.dialect);
      if (text.is_beyond) {
        record(position, unjudged("too_new_for_compiler"));
      } else if (text.part) {
        shared.push_back(position);
      } else {
        solve({position});
      }
    }
    solve_in_parts(shared, 1 + static_cast<size_t>(shared.size() * pace_.blind_breakdowns / (pace_.programs + 1)));
    while (!put_by_.empty()) solve(std::exchange(put_by_, {}));
    if (!wanted_) {
      const double kept = remembered_programs / (remembered_programs + static_cast<double>(chosen.size()));
      pace_.programs = (pace_.programs + static_cast<double>(chosen.size())) * kept;
      pace_.blind_breakdowns = (pace_.blind_breakdowns + blind_breakdowns_) * kept;
    }
    return std::move(verdicts_);
  }

 private:
  void record(size_t position, Judgement verdict, std::shared_ptr<const Company> company = {}) {
    if (verdict.failed()) verdict.company = std::move(company);
    is_done_ |= wanted_ && verdict.failed() && wanted_(*verdict.mismatch);
    verdicts_[position] = std::move(verdict);
  }

  Compilation compile(const std::string& text) {
    const auto bytes = static_cast<double>(text.size());
    const double expected = pace_.start_seconds + pace_.seconds_per_byte * bytes;
    Compilation compilation = run_compiler(compiler_, text, grace_seconds + patience * expected);
    const double seconds = compilation.run.seconds;
    const auto follow = [](std::atomic<double>& estimate, double seen) {
      estimate += (seen - estimate) * (seen > estimate ? 0.5 : 0.1);
    };
    if (compilation.run.succeeded() && text.size() < small_module_bytes) {
      follow(pace_.start_seconds, seconds);
    } else if (compilation.run.succeeded()) {
      follow(pace_.seconds_per_byte, std::max(seconds - pace_.start_seconds, seconds / 2) / bytes);
    }
    return compilation;
  }

  void solve_in_parts(const Group& group, size_t parts) {
    const size_t size = divide_up(group.size(), parts);
    for (size_t first = 0; first < group.size(); first += size) {
      solve({group.begin() + first, group.begin() + std::min(first + size, group.size())});
    }
  }

  void solve_alone(size_t position) {
    const Program& program = batch_.programs_[position];
    const Compilation compilation = compile(*write_alone(program.file, compiler_.dialect));
    Judgement verdict = judge_alone(program, compilation, batch_.emulator_);
    const bool is_blind = !compilation.run.succeeded() && diagnose_breakdown(compilation).function.empty();
    blind_breakdowns_ += verdict.failed() && (is_blind || verdict.mismatch->kind == "bad-object") ? 1 : 0;
    record(position, std::move(verdict));
  }

  /// If no part breaks the compiler down, the group as a whole is the failure. It may only have been slow, though.
  void bisect(const Group& group, Judgement whole) {
    const bool hung = whole.mismatch->kind == "hang";
    solve_in_parts(group, hung ? parts_after_hang : parts_after_crash);
    if (hung || wanted_ || !whole.failed()) return;
    const auto explains = [&](size_t position) {
      const auto found = verdicts_.find(position);
      return found == verdicts_.end() || (found->second.failed() && !is_wrong_code(found->second.mismatch->kind));
    };
    if (std::ranges::any_of(group, explains)) return;
    whole.joint_case = fmt::format("{}{}\ndefine i32 @f() {{\n  ret i32 0\n}}\n", joint_mark,
                                   batch_.join(group, compiler_.dialect).text);
    whole.mismatch->cause += only_jointly;
    ++blind_breakdowns_;
    record(group.front(), std::move(whole));
  }

  void solve(Group group) {
    while (group.size() > 1 && !is_done_) {
      const auto [text, last_lines] = batch_.join(group, compiler_.dialect);
      const Compilation compilation = compile(text);
      if (compilation.run.succeeded()) return judge_object(group, compilation);
      Breakdown breakdown = diagnose_breakdown(compilation);
      const auto culprit =
          breakdown.line != 0
              ? group.begin() + (std::ranges::lower_bound(last_lines, breakdown.line) - last_lines.begin())
              : std::ranges::find(group, position_of(breakdown.function).value_or(SIZE_MAX));
      if (culprit == group.end()) return bisect(group, broke_down(std::move(breakdown.mismatch), compilation));
      const bool fell_back = std::ranges::count(find_fallbacks(compilation.run.errors), breakdown.function) != 0;
      record(*culprit, fell_back ? unjudged(gave_up_counter) : broke_down(std::move(breakdown.mismatch), compilation),
             std::make_shared<Company>(Company{group}));
      put_by_.insert(put_by_.end(), group.begin(), culprit);
      group.erase(group.begin(), culprit + 1);
    }
    if (!group.empty() && !is_done_) solve_alone(group.front());
  }

  void judge_object(const Group& group, const Compilation& compilation) {
    oracle::Emulator& emulator = batch_.emulator_;
    if (std::optional<Mismatch> mismatch = load(compilation.object, suffix_of(group.front()), emulator)) {
      return bisect(group, broke_down(std::move(*mismatch), compilation));
    }
    Group fell_back;
    for (const std::string_view function : find_fallbacks(compilation.run.errors)) {
      fell_back.push_back(position_of(function).value_or(SIZE_MAX));
    }
    // A case file with a function that GlobalISel gives up on would not be judged.
    const auto company = std::make_shared<Company>(Company{group, compilation.object});
    std::erase_if(company->positions, [&](size_t position) { return std::ranges::count(fell_back, position) != 0; });
    Group missing;
    for (const size_t position : group) {
      if (is_done_) return;
      emulator.set_symbol_suffix(suffix_of(position));
      if (emulator.find_symbol("f") == nullptr) {
        missing.push_back(position);
      } else {
        record(position,
               std::ranges::count(fell_back, position) != 0 ? unjudged(gave_up_counter)
                                                            : compare(batch_.programs_[position], emulator),
               company);
      }
    }
    solve(std::move(missing));
  }

  ProgramBatch& batch_;
  const Compiler& compiler_;
  Pace& pace_;
  const Wanted& wanted_;
  std::map<size_t, Judgement> verdicts_;
  Group put_by_;
  double blind_breakdowns_ = 0;
  bool is_done_ = false;
};

std::map<size_t, Judgement> ProgramBatch::judge(const Compiler& compiler, Pace& pace, std::span<const size_t> chosen,
                                                const Wanted& wanted) {
  return Round(*this, compiler, pace, wanted).run(chosen);
}

std::string ProgramBatch::write_jointly(std::span<const size_t> company, ir::Dialect dialect, size_t entry,
                                        size_t input) {
  return fmt::format("{}{}{}", joint_mark, format_arguments(programs_[entry].file.inputs[input].registers),
                     join(company, dialect, entry).text);
}

bool ProgramBatch::fails_in_object(size_t position, std::string_view object) {
  return !load(object, suffix_of(position), emulator_) && compare(programs_[position], emulator_).failed();
}

ProgramBatch::Joined ProgramBatch::join(std::span<const size_t> group, ir::Dialect dialect,
                                        std::optional<size_t> entry) {
  std::optional<ir::ModulePart> unsuffixed;
  if (ir::Module expanded; entry)
    unsuffixed = ir::print_part(*adapt(programs_[*entry].file.module, dialect, expanded), dialect, "");
  Joined joined{ir::print_target(target_triple)};
  size_t lines = std::ranges::count(joined.text, '\n');
  std::map<std::string_view, std::string_view> declarations;
  for (const size_t position : group) {
    const ir::ModulePart& part = position == entry ? *unsuffixed : *text(position, dialect).part;
    joined.text += part.definitions;
    joined.last_lines.push_back(lines += std::ranges::count(part.definitions, '\n'));
    declarations.insert(part.declarations.begin(), part.declarations.end());
  }
  for (const auto& [name, declaration] : declarations) joined.text += declaration;
  return joined;
}

const ProgramBatch::Text& ProgramBatch::text(size_t position, ir::Dialect dialect) {
  if (std::exchange(dialect_, dialect) != dialect) texts_.clear();
  const auto [place, is_new] = texts_.try_emplace(position);
  if (!is_new) return place->second;
  ir::Module expanded;
  const ir::Module* module = adapt(programs_[position].file.module, dialect, expanded);
  if (module == nullptr) return place->second = {.is_beyond = true};
  return place->second = {.part = ir::print_part(*module, dialect, suffix_of(position))};
}

std::optional<std::string> write_alone(const CaseFile& file, ir::Dialect dialect) {
  ir::Module expanded;
  const ir::Module* module = adapt(file.module, dialect, expanded);
  if (module == nullptr) return std::nullopt;
  const bool has_preamble = !module->triple.empty() || !module->source_filename.empty();
  return (has_preamble ? "" : ir::print_target(target_triple)) +
         ir::print_module(*module, {.omit_unused_declarations = true, .dialect = dialect});
}

Judgement judge_alone(const Program& program, const Compilation& compilation, oracle::Emulator& emulator) {
  const std::vector<std::string_view> fallbacks = find_fallbacks(compilation.run.errors);
  if (!compilation.run.succeeded()) {
    Breakdown breakdown = diagnose_breakdown(compilation);
    if (std::ranges::count(fallbacks, breakdown.function) != 0) return unjudged(gave_up_counter);
    return broke_down(std::move(breakdown.mismatch), compilation);
  }
  if (!fallbacks.empty()) return unjudged(gave_up_counter);
  if (std::optional<Mismatch> mismatch = load(compilation.object, "", emulator))
    return broke_down(*mismatch, compilation);
  return compare(program, emulator);
}

}  // namespace lockstep::fuzz
