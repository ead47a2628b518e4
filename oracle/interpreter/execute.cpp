#include <fmt/core.h>

#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/machine.hpp"
#include "oracle/interpreter/pointers.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Opcode;

constexpr uint64_t bytes_per_step = 64;
constexpr size_t max_output = size_t{1} << 26;

std::string show(const Operand& value, const Part& part) {
  if (value.taint() == Taint::Poison) return "poison";
  std::string text = part.is_float && part.width > 16 ? fmt::format("{}", static_cast<double>(to_quad(value)))
                     : value.cells->object != 0       ? fmt::format("{:#x}", value.cells->bits)
                                                      : value.bits().to_unsigned_string();
  if (value.taint() != Taint::None && value.cells->object == 0)
    text += fmt::format(" (depends on {})", describe(value.taint()));
  return text;
}

}  // namespace

Machine::Machine(const ir::Module& module, InterpreterOptions options)
    : module_(module),
      options_(std::move(options)),
      image_(module, options_.global_addresses, memory_),
      routines_(module.functions.size()) {}

void Machine::reset() {
  memory_.reset();
  allocations_.clear();
  jump_targets_.clear();
  output_.clear();
  divergence_.reset();
  steps_ = 0;
}

Interpretation Machine::run(ir::FunctionId function, std::span<const Cell> arguments) {
  Interpretation interpretation;
  frames_.clear();
  step_ = nullptr;
  try {
    if (module_[function].is_declaration()) throw Stop{Outcome::Unsupported, "the function is only declared"};
    arguments_.clear();
    for (const ir::Parameter& parameter : module_[function].parameters) {
      arguments_.push_back({arguments.data(), parameter.type});
      arguments = arguments.subspan(image_.cell_count(parameter.type));
    }
    enter(function);
    execute();
    conclude(interpretation, module_.result_type(module_[function]));
  } catch (Stop& stop) {
    interpretation = {
        .outcome = stop.outcome, .value = {32, stop.status}, .reason = std::move(stop.reason), .function = function};
    locate(interpretation);
  }
  if (divergence_ && interpretation.outcome != Outcome::Unsupported) {
    divergence_->value = interpretation.value;
    interpretation = *divergence_;
  }
  interpretation.steps = steps_;
  interpretation.output = output_;
  return interpretation;
}

void Machine::locate(Interpretation& interpretation) const {
  if (step_ == nullptr || frames_.empty()) return;
  interpretation.function = frames_.back().routine->id;
  interpretation.instruction = step_->id;
  interpretation.position = instruction().position;
}

void Machine::conclude(Interpretation& interpretation, ir::TypeId type) {
  const std::span<const Part> parts = image_.parts(type);
  unsigned width = 0;
  Taint taint = Taint::None;
  for (const Part& part : parts) {
    const Operand scalar{&passing_[part.cell], part.width};
    taint = std::max(taint, scalar.taint());
    const unsigned joined = width + part.width;
    interpretation.value =
        width == 0 ? scalar.bits() : interpretation.value.zext(joined) | scalar.bits().zext(joined).shl(width);
    width = joined;
  }
  if (taint == Taint::None) return;
  interpretation.outcome = taint == Taint::Poison ? Outcome::Poison : Outcome::UnspecifiedValue;
  if (taint != Taint::Poison) interpretation.reason = fmt::format("the result depends on {}", describe(taint));
}

void Machine::depend_on(Taint taint, std::string_view what) {
  if (taint == Taint::None) return;
  const bool is_undefined = taint == Taint::Poison || taint == Taint::Undef;
  if (!is_undefined && divergence_) return;
  std::string reason = fmt::format("{} depends on {}", what, describe(taint));
  if (is_undefined) undefined_behavior(std::move(reason));
  divergence_ = {.outcome = Outcome::UnspecifiedPath, .reason = std::move(reason)};
  locate(*divergence_);
}

void Machine::spend(uint64_t bytes) { steps_ += bytes / bytes_per_step; }

void Machine::print(std::string_view text) {
  if (output_.size() + text.size() > max_output)
    throw Stop{Outcome::OutOfFuel, fmt::format("it prints more than {} MiB", max_output >> 20)};
  output_ += text;
}

void Machine::execute() {
  const bool is_tracing = static_cast<bool>(options_.trace);
  while (next_ != nullptr) {
    const Step& step = *next_++;
    step_ = &step;
    if (++steps_ > options_.fuel)
      throw Stop{Outcome::OutOfFuel, fmt::format("it runs for more than {} steps", options_.fuel)};
    const Opcode opcode = step.instruction->opcode;
    if (is_tracing && ir::is_terminator(opcode)) trace(step);
    if (opcode == Opcode::Call) {
      call();
      continue;
    }
    if (step.has_vector) {
      spend(step.result.cells * sizeof(Cell));
      execute_on_vectors();
    } else if (step.kind == Step::Kind::Other) {
      execute_other();
    } else {
      compute();
    }
    if (is_tracing && !ir::is_terminator(opcode)) trace(step);
  }
}

void Machine::trace(const Step& step) {
  if (!options_.trace) return;
  TraceStep traced{frames_.back().routine->id, step.id, frames_.size() - 1};
  for (const Part& part : image_.parts(step.result.type)) {
    traced.result += (traced.result.empty() ? "" : ", ") + show({cells(step.result) + part.cell, part.width}, part);
  }
  options_.trace(traced);
}

void Machine::compute() {
  const ir::Instruction& source = instruction();
  const size_t last = step_->operands.size() - 1;
  const Operation operation{.opcode = source.opcode,
                            .modifier = source.modifier,
                            .flags = source.flags,
                            .width = step_->result.width,
                            .result = result(),
                            .operands = {operand(0), operand(last), operand(last)}};
  if (step_->kind == Step::Kind::Float) {
    evaluate_float(operation);
  } else if (!evaluate_with_provenance(memory_, operation)) {
    depend_on(std::min(operation.taint(), Taint::Choice), "whether a division is defined");
  }
}

void Machine::execute_other() {
  using enum Opcode;
  switch (instruction().opcode) {
    case Ret: leave(); break;
    case Br: jump(step_->operands[0]); break;
    case CondBr: jump(step_->operands[decide(cell(0), "a branch") != 0 ? 1 : 2]); break;
    case Switch: switch_on_value(); break;
    case IndirectBr: jump_indirectly(); break;
    case Unreachable: undefined_behavior("it reaches 'unreachable'");
    case Bitcast: std::copy_n(&cell(0), step_->result.cells, result()); break;
    case Select: select(); break;
    case Freeze: freeze(); break;
    // The edge has given it its value.
    case Phi: apply_float_flags(); break;
    case Alloca: allocate(); break;
    case Load: load(); break;
    case Store: store(); break;
    case GetElementPtr: element_address(); break;
    case AtomicRmw: read_modify_write(); break;
    case CmpXchg: compare_exchange(); break;
    case ExtractValue:
    case InsertValue: access_member(); break;
    // A fence: there is only one thread.
    default: break;
  }
}

void Machine::jump(const Slot& target) {
  const Step* steps = frames_.back().routine->steps.data();
  next_ = steps + target.first;
  if (next_->instruction->opcode != Opcode::Phi) return;
  // All the phis read their inputs before any is written.
  passing_.clear();
  const Step* phi = next_;
  for (size_t input = 0; phi->instruction->opcode == Opcode::Phi; ++phi) {
    const auto comes_from_here = [&] { return steps[phi->operands[input + 1].first].block == step_->block; };
    // Neighbouring phis mostly list their edges in one order.
    if (!comes_from_here()) input = 0;
    while (!comes_from_here()) input += 2;
    const Cell* value = cells(phi->operands[input]);
    for (uint32_t index = 0; index < phi->result.cells; ++index) passing_.push_back(value[index]);
  }
  const Cell* value = passing_.data();
  for (const Step& each : std::span(next_, phi)) {
    std::copy_n(value, each.result.cells, frame_cells_ + each.result.first);
    value += each.result.cells;
  }
}

void Machine::switch_on_value() {
  const std::span<const Slot> operands = step_->operands;
  const Cell* value = &cell(0);
  depend_on(value->taint, "a switch");
  size_t at = 2;
  const auto same_bits = [](const Cell& one, const Cell& other) { return one.bits == other.bits; };
  while (at < operands.size() && !std::equal(value, value + operands[0].cells, cells(operands[at]), same_bits)) at += 2;
  jump(operands[at < operands.size() ? at + 1 : 1]);
}

void Machine::jump_indirectly() {
  // A label is the same block wherever it lies, even if it was reached by adding a difference of labels.
  if (cell(0).taint != Taint::Address) depend_on(cell(0).taint, "an indirect branch");
  const Object* label = memory_.find(cell(0).object);
  if (label == nullptr || label->address != cell(0).bits) label = memory_.find_at(cell(0).bits);
  const Routine& current = *frames_.back().routine;
  if (label != nullptr && label->kind == Object::Kind::Label && label->owner == current.function->global) {
    for (const Slot& target : step_->operands.subspan(1)) {
      if (current.steps[target.first].block != label->block) continue;
      jump(target);
      return;
    }
  }
  undefined_behavior("an indirect branch goes to none of its blocks");
}

void Machine::select() {
  const Cell& condition = cell(0);
  const Cell* chosen = &cell(condition.bits != 0 ? 1 : 2);
  std::copy_n(chosen, step_->result.cells, result());
  if (condition.taint != Taint::None) {
    const Cell* other = &cell(condition.bits != 0 ? 2 : 1);
    for (const Part& part : image_.parts(step_->result.type)) {
      const Operand one{chosen + part.cell, part.width};
      const Operand two{other + part.cell, part.width};
      const Taint either = std::min(one.taint(), two.taint()) == Taint::Poison
                               ? Taint::Poison
                               : std::min(std::max(one.taint(), two.taint()), Taint::MaybePoison);
      assign(result() + part.cell, one.bits(), (one.bits() ^ two.bits()) | one.unknown() | two.unknown(),
             std::max(condition.taint, either));
    }
  }
  apply_float_flags();
}

void Machine::freeze() {
  std::transform(&cell(0), &cell(0) + step_->result.cells, result(), [](Cell value) {
    value.taint = std::min(value.taint, Taint::Choice);
    return value;
  });
}

void Machine::element_address() {
  const ir::Types& types = module_.types;
  AddressWalk walk(memory_, cell(0), instruction().flags);
  ir::TypeId indexed = instruction().element_type();
  for (size_t at = 1; at < step_->operands.size(); ++at) {
    if (at > 1 && types.kind(indexed) == ir::TypeKind::Struct) {
      const Cell offset{.bits = types.offset(indexed, cell(at).bits)};
      walk.add({&offset, 64}, 1);
      indexed = types.member(indexed, cell(at).bits);
    } else {
      if (at > 1) indexed = types.element(indexed);
      walk.add(operand(at), types.size(indexed));
    }
  }
  *result() = walk.result();
}

void Machine::access_member() {
  const bool is_insert = instruction().opcode == Opcode::InsertValue;
  const Slot& aggregate = step_->operands[0];
  ir::TypeId member = aggregate.type;
  uint64_t scalar = 0;
  for (size_t at = is_insert ? 2 : 1; at < step_->operands.size(); ++at) {
    scalar += module_.types.scalars_before(member, cell(at).bits);
    member = module_.types.member(member, cell(at).bits);
  }
  const uint32_t count = image_.cell_count(member);
  const uint32_t first = count == 0 ? 0 : image_.members(aggregate.type)[scalar].cell;
  if (is_insert) {
    std::copy_n(cells(aggregate), aggregate.cells, result());
    std::copy_n(cells(step_->operands[1]), count, result() + first);
  } else {
    std::copy_n(cells(aggregate) + first, count, result());
  }
}

/// Of a select, a phi or a call.
void Machine::apply_float_flags() {
  if (instruction().flags == 0) return;
  for (const Part& part : image_.parts(step_->result.type)) {
    if (part.is_float) apply_flags(result() + part.cell, part.width, instruction().flags);
  }
}

}  // namespace lockstep::oracle::interpreter
