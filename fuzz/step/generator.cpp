#include "fuzz/step/generator.hpp"

#include <algorithm>

#include "backend/mc/decode.hpp"
#include "backend/mc/encode.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/step/edges.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::Access;
using Kind = oracle::Stepper::Place::Kind;

constexpr unsigned attempts = 32;
/// The most that one instruction transfers, and a multiple of every alignment.
constexpr uint64_t largest_transfer = 64;

bool computes_in_floats(const expr::Program& program) {
  using enum expr::Operation;
  return std::ranges::any_of(program.nodes, [](const expr::Node& node) {
    return (node.operation >= FloatSquareRoot && node.operation <= FloatToUnsigned) ||
           (node.operation >= FloatAdd && node.operation <= FloatMultiplyAdd);
  });
}

/// Takes any one general register for the base, and gives the others small numbers.
void aim_blindly(Step& step, Random& random) {
  std::vector<Setting*> general;
  for (Setting& setting : step.settings) {
    if (setting.place.kind == Kind::Vector) continue;
    setting.value = oracle::step_stack_alignment * random.below(4);
    general.push_back(&setting);
  }
  if (!general.empty()) random.pick(general)->value += oracle::step_page_base + oracle::GuestMemory::page_bytes / 2;
}

}  // namespace

StepGenerator::StepGenerator(oracle::Stepper& stepper, const tables::TargetTables& tables)
    : stepper_(stepper), tables_(tables), sampler_(tables), by_text_(tables.semantics.size()) {
  for (const tables::Opcode form : sampler_.forms()) {
    if (!tables[form].semantics) continue;
    forms_.push_back(form);
    by_text_[tables[form].semantics.index].push_back(form);
  }
  std::erase(by_text_, std::vector<tables::Opcode>());
}

void StepGenerator::set_operands(const mc::Inst& inst, Step& step, Random& random) {
  const tables::Semantics& semantics = stepper_.semantics(inst.opcode);
  const bool are_floats = computes_in_floats(semantics.program) && !random.one_in(4);
  expr::Wide previous = inst.operands[random.below(inst.operands.size())];
  for (const tables::Port& port : semantics.inputs) {
    if (port.implicit != tables::Implicit::None || !tables_.operands_of(inst.opcode)[port.operand].register_class)
      continue;
    const oracle::Stepper::Place place = stepper_.place_of(inst, port);
    previous = edge_lanes(port.element != 0 ? port.element : port.width, are_floats, previous, random);
    step.settings.push_back(
        {place, place.kind == Kind::StackPointer ? previous * oracle::step_stack_alignment : previous});
  }
}

// It does not know which operand is the base, and so moves each in turn by the distance to the page.
bool StepGenerator::aim_accesses(const mc::Inst& inst, Step& step, Random& random) {
  const auto accesses = [&] { return stepper_.step(inst, step.word, initial_state(step)).accesses; };
  const auto lands = [&](const Access& access) { return lies_in_page(access) || is_literal(access, step.pc); };
  const std::vector<Access> first = accesses();
  if (std::ranges::all_of(first, lands)) return true;
  uint64_t target = oracle::step_page_base +
                    largest_transfer * random.between(1, oracle::GuestMemory::page_bytes / largest_transfer - 3);
  if (random.one_in(2)) target += uint64_t{1} << random.below(6);
  for (Setting& setting : step.settings) {
    const expr::Wide before = setting.value;
    setting.value += target - std::ranges::min(first, {}, &Access::address).address;
    if (setting.place.kind == Kind::StackPointer) setting.value -= setting.value % oracle::step_stack_alignment;
    if (setting.place.kind != Kind::Vector && std::ranges::all_of(accesses(), lands)) return true;
    setting.value = before;
  }
  return false;
}

std::optional<Step> StepGenerator::draw(tables::Opcode form, Aiming aiming, Random& random) {
  mc::Inst inst = sampler_.random_inst(form, random);
  const std::optional<uint32_t> word = mc::try_encode(tables_, inst);
  if (!word || mc::decode(tables_, *word, inst) != mc::DecodeStatus::Canonical || inst.opcode != form)
    return std::nullopt;
  Step step{*word, oracle::lowest_step_pc + 4 * random.below((oracle::highest_step_pc - oracle::lowest_step_pc) / 4),
            static_cast<uint8_t>(random.below(16)), random.one_in(2), 1 + random.below(1'000'000)};
  set_operands(inst, step, random);
  const tables::Semantics& semantics = stepper_.semantics(form);
  const bool accesses_memory = semantics.loads() || !semantics.program.stores.empty();
  if (aiming == Aiming::Blind) aim_blindly(step, random);
  if (aiming == Aiming::BySemantics && accesses_memory && !aim_accesses(inst, step, random)) return std::nullopt;
  return step;
}

reports::Case StepGenerator::batch(std::span<const tables::Opcode> chosen, Random& random) {
  std::vector<Step> steps;
  for (const tables::Opcode form : chosen) {
    std::optional<Step> step;
    for (unsigned attempt = 0; !step && attempt < attempts; ++attempt) step = draw(form, Aiming::BySemantics, random);
    // Semantics whose accesses cannot all be brought into one page are wrong, and the check must see that.
    for (unsigned attempt = 0; !step && attempt < attempts; ++attempt) step = draw(form, Aiming::Blind, random);
    if (!step) step = Step{tables_[form].bits};
    steps.push_back(std::move(*step));
  }
  return format_steps(steps);
}

}  // namespace lockstep::fuzz
