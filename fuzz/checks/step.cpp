// The fixed cases run every instruction that has semantics a few times; the generated ones choose among them at random.
// Where the stepper and Unicorn differ, QEMU decides whether the finding is the description's or the emulator's.

#include "fuzz/checks/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "backend/mc/decode.hpp"
#include "backend/mc/print.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/checks/words/ledger.hpp"
#include "fuzz/step/generator.hpp"
#include "oracle/emulator/qemu.hpp"
#include "oracle/stepper/emulators.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::StepResult;
using tables::Implicit;
using tables::InstructionFlag;

constexpr uint64_t stepped_forms_per_batch = 64;
constexpr uint64_t steps_per_form = 8;
constexpr uint64_t steps_per_batch = stepped_forms_per_batch * steps_per_form;
constexpr uint64_t step_gate_batches = 32;

/// One line for each piece of the state that differs from the other result's.
std::string differences(const StepResult& result, const StepResult& other) {
  if (result.faults != other.faults) return result.faults ? "takes an exception\n" : "takes no exception\n";
  std::string text;
  if (result.faults) return text;
  const oracle::StepState& own = result.state;
  const oracle::StepState& rest = other.state;
  const auto compare = [&](std::string_view name, auto number, expr::Wide value, expr::Wide against) {
    if (value != against) text += fmt::format("{}{} = {:#x}\n", name, number, value);
  };
  for (size_t number = 0; number < own.registers.x.size(); ++number)
    compare("x", number, own.registers.x[number], rest.registers.x[number]);
  for (size_t number = 0; number < own.registers.v.size(); ++number)
    compare("v", number, own.registers.v[number], rest.registers.v[number]);
  compare("sp", "", own.registers.sp, rest.registers.sp);
  compare("nzcv", "", own.registers.flags >> oracle::flags_shift, rest.registers.flags >> oracle::flags_shift);
  compare("pc", "", own.pc, rest.pc);
  compare("monitor", "", own.monitor, rest.monitor);
  if (own.page == rest.page) return text;
  for (size_t offset = 0; offset < own.page.size(); ++offset)
    compare("page byte ", offset, own.page[offset], rest.page[offset]);
  return text;
}

/// Unicorn lets ldar and stlr access a misaligned address, where the architecture and QEMU take an exception.
bool is_known_unicorn_bug(uint32_t word, const StepResult& ours, const StepResult& theirs) {
  const bool is_ordered = (word & 0x3fa08000) == 0x08808000;
  const uint64_t bytes = uint64_t{1} << (word >> 30);
  return is_ordered && ours.faults && !theirs.faults && !ours.accesses.empty() &&
         ours.accesses.front().address % bytes != 0;
}

/// What the semantics do that the record does not declare, so that the compiler would move code across it.
std::string_view undeclared_effect(const tables::TargetTables& tables, tables::Opcode opcode,
                                   const tables::Semantics& semantics) {
  const auto lacks = [&](std::span<const tables::Register> registers, std::string_view name) {
    return std::ranges::none_of(registers, [&](tables::Register each) { return tables.name(each) == name; });
  };
  const tables::InstructionRow& row = tables[opcode];
  if (semantics.writes(Implicit::Flags) && lacks(tables.implicit_defs(opcode), "NZCV"))
    return "sets the flags, but its Defs lack NZCV";
  if (semantics.reads(Implicit::Flags) && lacks(tables.implicit_uses(opcode), "NZCV"))
    return "reads the flags, but its Uses lack NZCV";
  if (semantics.writes(Implicit::Link) && lacks(tables.implicit_defs(opcode), "LR"))
    return "links, but its Defs lack LR";
  if (semantics.loads() && !row.has(InstructionFlag::MayLoad)) return "loads, but lacks mayLoad";
  if (!semantics.program.stores.empty() && !row.has(InstructionFlag::MayStore)) return "stores, but lacks mayStore";
  const bool may_jump =
      row.has(InstructionFlag::Branch) || row.has(InstructionFlag::Call) || row.has(InstructionFlag::Return);
  return semantics.writes(Implicit::ProgramCounter) && !may_jump ? "jumps, but is no branch, call or return" : "";
}

class StepCheck final : public Check {
 public:
  explicit StepCheck(const tables::TargetTables& tables)
      : tables_(tables), stepper_(tables), generator_(stepper_, tables) {}

  std::string_view name() const override { return "step"; }
  std::string_view extension() const override { return ".steps"; }
  uint64_t fixed_cases() const override { return divide_up(generator_.forms().size(), stepped_forms_per_batch); }
  uint64_t generated_cases() const override { return step_gate_batches; }
  uint64_t batch_size() const override { return steps_per_batch; }

  std::vector<reports::Tool> tools() const override {
    const std::string qemu = oracle::qemu_version();
    return {{"unicorn", oracle::unicorn_version()},
            {"qemu", qemu, qemu.empty() ? "qemu-aarch64 is not installed" : ""}};
  }

  Case generate(uint64_t seed, uint64_t index) override {
    Random random(seed, index);
    const std::span<const tables::Opcode> forms = generator_.forms();
    std::vector<tables::Opcode> chosen;
    for (uint64_t count = 0; count < steps_per_batch && !forms.empty(); ++count) {
      const uint64_t next = index * stepped_forms_per_batch + count / steps_per_form;
      chosen.push_back(next < forms.size() ? forms[next] : generator_.random_form(random));
    }
    return generator_.batch(chosen, random);
  }

  void run(const Case& input, Tally& tally) override {
    asked_.clear();
    for (const Step& step : parse_steps(input)) {
      mc::Inst inst;
      const mc::DecodeStatus status = mc::decode(tables_, step.word, inst);
      if (status == mc::DecodeStatus::Invalid || status == mc::DecodeStatus::Unpredictable ||
          !tables_[inst.opcode].semantics) {
        tally.record(Outcome::Inconclusive);
        tally.count("without_semantics");
        continue;
      }
      const Outcome outcome = judge(step, inst, tally);
      tally.record(outcome);
      tally.sample(reports::outcome_names[static_cast<size_t>(outcome)], inst.opcode.index);
    }
  }

  std::vector<Part> split(const Case& batch) const override {
    const std::vector<Step> steps = parse_steps(batch);
    if (steps.size() < 2) return {};
    const size_t half = steps.size() / 2;
    return {{format_steps(std::span(steps).first(half)), half},
            {format_steps(std::span(steps).subspan(half)), steps.size() - half}};
  }

  Case shrink(const Case& failing, const StillFails& still_fails) override {
    const std::vector<Step> steps = parse_steps(failing);
    const auto fails = [&](const Step& step) { return still_fails(format_steps({&step, 1})); };
    const auto first = std::ranges::find_if(steps, fails);
    if (first == steps.end()) return failing;
    Step best = *first;
    const auto attempt = [&](auto simplify) {
      Step candidate = best;
      simplify(candidate);
      if (fails(candidate)) best = candidate;
    };
    attempt([](Step& step) { step.noise = 0; });
    attempt([](Step& step) { step.pc = Step().pc; });
    attempt([](Step& step) { step.flags = 0; });
    attempt([](Step& step) { step.monitor = false; });
    for (size_t index = best.settings.size(); index-- > 0;) {
      for (const unsigned bits : {64, 32, 8})
        attempt([&](Step& step) { step.settings[index].value &= low_mask(bits); });
      attempt([&](Step& step) { step.settings.erase(step.settings.begin() + index); });
    }
    return format_steps({&best, 1});
  }

  void catalogue(Tally& tally) const override {
    for (const std::string_view outcome : reports::outcome_names) {
      for (const auto& [opcode, count] : tally.histogram(outcome).counts) {
        const reports::Standing standing = outcome == "disagree" ? reports::Standing::Failed : reports::Standing::Met;
        tally.list("conformance", tables_.name(tables::Opcode(opcode)),
                   {.standing = standing, .counts = {{fmt::format("unicorn/{}", outcome), count}}});
      }
      tally.histograms.erase(std::string(outcome));
    }
  }

  reports::Metrics metrics(const Tally& /*tally*/) const override {
    return {{"instructions_with_semantics", static_cast<double>(generator_.forms().size())}};
  }

 private:
  Finding begin_finding(const Step& step, const mc::Inst& inst, std::string kind, const tables::Origin& origin) const {
    return {.kind = std::move(kind),
            .cause = fmt::format("{}:{}", tables_[origin.file], origin.line),
            .summary = fmt::format("{} ({})", spaced(mc::to_text(tables_, inst)), tables_.name(inst.opcode)),
            .example = format_steps({&step, 1}),
            .words = reports::WordPattern{.value = step.word}};
  }

  Outcome judge(const Step& step, const mc::Inst& inst, Tally& tally) {
    const oracle::StepState before = initial_state(step);
    const StepResult ours = stepper_.step(inst, step.word, before);
    const StepResult theirs = unicorn_.step(step.word, before, ours.accesses);
    const auto lands = [&](const oracle::Access& access) {
      return lies_in_page(access) || is_literal(access, step.pc);
    };
    if (!std::ranges::all_of(ours.accesses, lands) && theirs.faults) {
      tally.count("outside_memory");
      return Outcome::Inconclusive;
    }
    if (is_known_unicorn_bug(step.word, ours, theirs)) return Outcome::Known;
    if (!differences(ours, theirs).empty()) return settle(step, inst, ours, theirs, tally);
    const std::string_view effect = undeclared_effect(tables_, inst.opcode, stepper_.semantics(inst.opcode));
    if (effect.empty()) return Outcome::Agree;
    Finding finding = begin_finding(step, inst, "undeclared-effect", tables_[inst.opcode].origin);
    finding.summary += fmt::format(" {}", effect);
    tally.add(std::move(finding));
    return Outcome::Disagree;
  }

  Outcome settle(const Step& step, const mc::Inst& inst, const StepResult& ours, const StepResult& theirs,
                 Tally& tally) {
    const tables::SemanticsId text = tables_[inst.opcode].semantics;
    Finding finding = begin_finding(step, inst, "wrong-semantics", tables_[text].origin);
    finding.summary += ": the semantics and Unicorn differ";
    finding.details = {{"semantics", differences(ours, theirs)}, {"Unicorn", differences(theirs, ours)}};
    // Starting QEMU costs a thousand steps, so within a batch its first opinion of a text stands.
    const auto [opinion, is_first] = asked_.try_emplace(text, false);
    std::optional<StepResult> third =
        is_first ? step_under_qemu(step.word, initial_state(step), ours.accesses) : std::nullopt;
    if (third) {
      third->state.monitor = theirs.state.monitor;
      finding.confirmed = differences(*third, theirs).empty();
      opinion->second = differences(*third, ours).empty() && !finding.confirmed;
      finding.confirmation = finding.confirmed ? "QEMU agrees with Unicorn"
                             : opinion->second ? "QEMU agrees with the semantics"
                                               : "QEMU agrees with neither";
      finding.confirmed |= opinion->second;
    }
    if (opinion->second) {
      finding.kind = "emulator-bug";
      finding.compiler = "unicorn";
    }
    tally.add(std::move(finding));
    return Outcome::Disagree;
  }

  const tables::TargetTables& tables_;
  oracle::Stepper stepper_;
  StepGenerator generator_;
  oracle::UnicornStepper unicorn_;
  /// For the texts that QEMU was asked about in this batch: whether it sided with them.
  std::map<tables::SemanticsId, bool> asked_;
};

}  // namespace

std::unique_ptr<Check> make_step_check(const CheckContext& context) {
  return std::make_unique<StepCheck>(context.tables);
}

}  // namespace lockstep::fuzz
