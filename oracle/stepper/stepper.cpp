#include "oracle/stepper/stepper.hpp"

#include <cstring>

#include "backend/support/bits.hpp"

namespace lockstep::oracle {
namespace {

using expr::Wide;
using tables::Implicit;
using Kind = Stepper::Place::Kind;

constexpr unsigned register_count = 32;

/// Beside the two words of code, the image is noise.
uint8_t image_byte(uint64_t address, uint64_t pc, uint32_t word) {
  const uint64_t offset = address - pc;
  return offset < 2 * instruction_bytes ? uint64_t{word} >> offset * 8 : hash_combine(0, address);
}

Wide load(Access access, uint32_t word, const StepState& state) {
  if (lies_in_page(access)) std::memcpy(&access.value, &state.page[access.address - step_page_base], access.bytes);
  for (unsigned byte = 0; is_literal(access, state.pc) && byte < access.bytes; ++byte) {
    access.value |= Wide{image_byte(access.address + byte, state.pc, word)} << byte * 8;
  }
  return access.value;
}

}  // namespace

Wide read_place(const Registers& registers, Stepper::Place place) {
  if (place.kind == Kind::Vector) return registers.v[place.number];
  if (place.kind == Kind::General) return registers.x[place.number];
  return place.kind == Kind::StackPointer ? registers.sp : 0;
}

void write_place(Registers& registers, Stepper::Place place, Wide value) {
  if (place.kind == Kind::Vector) registers.v[place.number] = value;
  if (place.kind == Kind::General) registers.x[place.number] = value;
  if (place.kind == Kind::StackPointer) registers.sp = value;
}

Stepper::Stepper(const tables::TargetTables& tables) : tables_(tables), compiled_(tables.instructions.size()) {}

const tables::Semantics& Stepper::semantics(tables::Opcode opcode) {
  std::unique_ptr<tables::Semantics>& compiled = compiled_[opcode.index];
  if (!compiled) compiled = std::make_unique<tables::Semantics>(compile_semantics(tables_, opcode));
  return *compiled;
}

Stepper::Place Stepper::place_of(const mc::Inst& inst, const tables::Port& port) const {
  const tables::RegisterRow& row = tables_[inst.register_at(port.operand)];
  const std::string_view name = tables_[row.asm_name];
  const auto number = static_cast<uint8_t>((row.encoding + port.member) % register_count);
  if (name.ends_with("sp")) return {Kind::StackPointer};
  if (!name.starts_with('w') && !name.starts_with('x')) return {Kind::Vector, number};
  return {number == register_count - 1 ? Kind::Zero : Kind::General, number};
}

Wide Stepper::read(const mc::Inst& inst, const tables::Port& port, const StepState& state) const {
  switch (port.implicit) {
    case Implicit::RegisterNumber: return tables_[inst.register_at(port.operand)].encoding;
    case Implicit::Flags: return state.registers.flags >> flags_shift;
    case Implicit::ProgramCounter: return state.pc;
    case Implicit::Monitor: return state.monitor;
    default: break;
  }
  if (!tables_.operands_of(inst.opcode)[port.operand].register_class) return inst.operands[port.operand];
  return read_place(state.registers, place_of(inst, port));
}

void Stepper::write(const mc::Inst& inst, const tables::Port& port, Wide value, StepResult& result) const {
  StepState& state = result.state;
  switch (port.implicit) {
    case Implicit::Flags: state.registers.flags = value << flags_shift; break;
    case Implicit::ProgramCounter: state.pc = value; break;
    case Implicit::Link: state.registers.x[Registers::link] = value; break;
    case Implicit::Monitor: state.monitor = value != 0; break;
    case Implicit::Fault: result.faults = value != 0; break;
    default: write_place(state.registers, place_of(inst, port), value);
  }
}

StepResult Stepper::step(const mc::Inst& inst, uint32_t word, const StepState& before) {
  const tables::Semantics& meaning = semantics(inst.opcode);
  StepResult result{before};
  result.state.pc += instruction_bytes;
  inputs_.clear();
  for (const tables::Port& port : meaning.inputs) inputs_.push_back(read(inst, port, before));
  const auto record_load = [&](uint64_t address, unsigned bytes) {
    return result.accesses.emplace_back(address, bytes, load({address, bytes}, word, before)).value;
  };
  expr::evaluate(meaning.program.nodes, inputs_, record_load, values_);

  for (const expr::Write& each : meaning.program.writes)
    write(inst, meaning.outputs[each.output], values_[each.value], result);
  for (const expr::Store& store : meaning.program.stores) {
    const Access& access =
        result.accesses.emplace_back(static_cast<uint64_t>(values_[store.address]),
                                     meaning.program.nodes[store.value].width / 8U, values_[store.value]);
    if (values_[store.condition] == 0 || !lies_in_page(access)) continue;
    std::memcpy(&result.state.page[access.address - step_page_base], &access.value, access.bytes);
  }
  if (result.faults) result.state = before;
  return result;
}

}  // namespace lockstep::oracle
