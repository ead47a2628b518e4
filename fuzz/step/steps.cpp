#include "fuzz/step/steps.hpp"

#include <fmt/format.h>

#include <cstring>

#include "backend/support/random.hpp"
#include "backend/tables/syntax.hpp"
#include "fuzz/checks/words/fields.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::Stepper;
using Kind = Stepper::Place::Kind;

std::optional<Stepper::Place> find_place(std::string_view name) {
  if (name == "sp") return Stepper::Place{Kind::StackPointer};
  const std::optional<uint64_t> number = read_integer(name.substr(1));
  if (number && name[0] == 'x' && *number < 31) return Stepper::Place{Kind::General, static_cast<uint8_t>(*number)};
  if (number && name[0] == 'v' && *number < 32) return Stepper::Place{Kind::Vector, static_cast<uint8_t>(*number)};
  return std::nullopt;
}

void read_setting(FieldReader& reader, Step& step) {
  std::string name(reader.field("a name"));
  for (char& letter : name) letter = tables::lower_case(letter);
  if (name == "pc") {
    step.pc = reader.number("an address");
    if (step.pc % 4 != 0 || step.pc < oracle::lowest_step_pc || step.pc > oracle::highest_step_pc) {
      reader.fail(
          fmt::format("expected a multiple of 4 from {:#x} to {:#x}", oracle::lowest_step_pc, oracle::highest_step_pc));
    }
  } else if (name == "nzcv") {
    step.flags = reader.number("four bits of flags", 15);
  } else if (name == "monitor") {
    step.monitor = reader.number("0 or 1", 1) != 0;
  } else if (name == "noise") {
    step.noise = reader.number("a seed");
  } else if (const std::optional<Stepper::Place> place = find_place(name)) {
    expr::Wide value = reader.number("a value of 64 bits");
    if (place->kind == Kind::Vector) value = value << 64 | reader.number("the low 64 bits of the register");
    if (place->kind == Kind::StackPointer && value % oracle::step_stack_alignment != 0)
      reader.fail("expected a multiple of 16");
    step.settings.push_back({*place, value});
  } else {
    reader.fail("expected pc, nzcv, monitor, noise, sp, x0 to x30, or v0 to v31");
  }
}

}  // namespace

oracle::StepState initial_state(const Step& step) {
  oracle::StepState state{.pc = step.pc, .monitor = step.monitor};
  if (step.noise != 0) {
    Random random(step.noise);
    for (uint64_t& general : state.registers.x) general = random.next();
    for (expr::Wide& vector : state.registers.v) vector = expr::Wide{random.next()} * ~uint64_t{0} / 3;
    state.registers.sp = random.next() * oracle::step_stack_alignment;
    for (size_t offset = 0; offset < state.page.size(); offset += sizeof(uint64_t)) {
      const uint64_t bytes = random.next();
      std::memcpy(&state.page[offset], &bytes, sizeof bytes);
    }
  }
  state.registers.flags = uint64_t{step.flags} << oracle::flags_shift;
  for (const Setting& setting : step.settings) write_place(state.registers, setting.place, setting.value);
  return state;
}

std::vector<Step> parse_steps(const reports::Case& input) {
  const SourceFile source(input.name, input.text);
  FieldReader reader(source);
  std::vector<Step> steps;
  while (reader.next_line()) {
    reader.expect("step");
    Step& step = steps.emplace_back(reader.word());
    while (!reader.at_line_end()) read_setting(reader, step);
  }
  return steps;
}

reports::Case format_steps(std::span<const Step> steps) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const Step& step : steps) {
    fmt::format_to(out, "step {:#010x}", step.word);
    if (step.pc != Step().pc) fmt::format_to(out, " pc {:#x}", step.pc);
    if (step.flags != 0) fmt::format_to(out, " nzcv {:#x}", step.flags);
    if (step.monitor) text += " monitor 1";
    if (step.noise != 0) fmt::format_to(out, " noise {}", step.noise);
    for (const auto& [place, value] : step.settings) {
      const auto low = static_cast<uint64_t>(value);
      if (place.kind == Kind::StackPointer) fmt::format_to(out, " sp {:#x}", low);
      if (place.kind == Kind::General) fmt::format_to(out, " x{} {:#x}", place.number, low);
      if (place.kind == Kind::Vector)
        fmt::format_to(out, " v{} {:#x} {:#x}", place.number, static_cast<uint64_t>(value >> 64), low);
    }
    text += '\n';
  }
  return {"case.steps", std::move(text)};
}

}  // namespace lockstep::fuzz
