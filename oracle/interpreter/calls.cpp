#include <fmt/core.h>

#include <charconv>

#include "backend/ir/names.hpp"
#include "oracle/interpreter/library.hpp"
#include "oracle/interpreter/machine.hpp"

namespace lockstep::oracle::interpreter {
namespace {

constexpr size_t max_call_depth = 100'000;
constexpr size_t max_registers = size_t{1} << 23;

}  // namespace

const Routine& Machine::routine(ir::FunctionId function) {
  if (!routines_[function]) routines_[function] = prepare(module_, function, image_);
  return *routines_[function];
}

void Machine::call() {
  gather_arguments();
  const ir::ConstantId callee = values()[0].constant();
  if (instruction().intrinsic() != ir::Intrinsic::None) {
    run_intrinsic();
  } else if (callee && module_[callee].kind == ir::ConstantKind::InlineAssembly) {
    run_inline_assembly(callee);
  } else if (const ir::FunctionId function = find_callee(); module_[function].is_declaration()) {
    call_library(*this, module_.name(module_[function]), arguments_, step_->result.type, result());
  } else {
    frames_.back().step = step_;
    enter(function);
    return;
  }
  finish_call();
}

void Machine::gather_arguments() {
  const std::span<const Slot> slots = step_->operands.subspan(1);
  const ir::Signature& site = module_[instruction().signature()];
  passing_.clear();
  arguments_.clear();
  for (const Slot& slot : slots) passing_.insert(passing_.end(), cells(slot), cells(slot) + slot.cells);
  Cell* value = passing_.data();
  for (size_t index = 0; index < slots.size(); value += slots[index++].cells) {
    if (slots[index].cells != 0) constrain(value, slots[index].type, site.parameter(index));
    arguments_.push_back({value, slots[index].type});
  }
}

ir::FunctionId Machine::find_callee() {
  const Cell& address = cell(0);
  if (address.object == 0) depend_on(address.taint, "the target of a call");
  const Object* object = address.object != 0 ? memory_.find(address.object) : memory_.find_at(address.bits);
  if (object == nullptr || object->kind != Object::Kind::Function || object->address != address.bits) {
    undefined_behavior("call of something that is not a function");
  }
  const ir::Global& global = module_[object->owner];
  const ir::Signature& own = module_[module_[global.function].signature];
  const ir::Signature& site = module_[instruction().signature()];
  if (own.convention != site.convention) undefined_behavior("call with the wrong calling convention");
  if (own.type != site.type && module_.is_defined(object->owner)) {
    // C's calls without a prototype have another type, yet pass the same values.
    const std::span<const ir::TypeId> parameters = module_.types.members(own.type);
    const bool has_enough = arguments_.size() >= parameters.size();
    if (!has_enough ||
        !std::ranges::equal(parameters, std::span(arguments_).first(parameters.size()), {}, {}, &Argument::type) ||
        (step_->result.type != module_.types.result(own.type) && step_->result.type != ir::type::void_type)) {
      undefined_behavior(fmt::format("call of {} with the wrong type", ir::spell_name("@", global.name)));
    }
  }
  return global.function;
}

void Machine::enter(ir::FunctionId function) {
  const Routine& callee = routine(function);
  const ir::Signature& signature = module_[callee.function->signature];
  Frame frame{.routine = &callee, .first_allocation = allocations_.size(), .serial = steps_};
  if (!frames_.empty()) frame.first_register = frames_.back().first_register + frames_.back().routine->frame_cells;
  const size_t end = frame.first_register + callee.frame_cells;
  if (frames_.size() == max_call_depth || end > max_registers)
    throw Stop{Outcome::OutOfFuel, "its calls nest too deeply"};
  if (registers_.size() < end) registers_.resize(end);
  for (size_t index = 0; index < callee.parameters.size(); ++index) {
    const Slot& slot = callee.parameters[index];
    Cell* value = registers_.data() + frame.first_register + slot.first;
    std::copy_n(arguments_[index].cells, slot.cells, value);
    if (const ir::Attributes& attributes = module_[signature.parameter(index)]; attributes.byval) {
      const uint64_t size = module_.types.size(attributes.byval);
      *value = allocate_on_stack(
                   size, attributes.alignment != 0 ? attributes.alignment : module_.types.alignment(attributes.byval))
                   .pointer();
      copy(*value, *arguments_[index].cells, size, false);
    }
    constrain(value, slot.type, signature.parameter(index));
  }
  if (module_.types.is_variadic(signature.type))
    frame.variable_arguments = save_variable_arguments(callee.parameters.size());
  frame.stack_floor = allocations_.size();
  frames_.push_back(frame);
  resume();
  next_ = callee.steps.data();
}

/// Makes the top frame the current one.
void Machine::resume() {
  frame_cells_ = registers_.data() + frames_.back().first_register;
  constants_ = frames_.back().routine->constants.data();
}

void Machine::leave() {
  const ir::Signature& signature = module_[frames_.back().routine->function->signature];
  passing_.clear();
  if (!step_->operands.empty()) {
    const Slot& slot = step_->operands[0];
    passing_.assign(cells(slot), cells(slot) + slot.cells);
    constrain(passing_.data(), slot.type, signature.result);
  }
  if (module_[signature.function].has(ir::Attribute::NoReturn)) undefined_behavior("a noreturn function returns");
  release_stack(frames_.back().first_allocation);
  frames_.pop_back();
  next_ = nullptr;
  if (frames_.empty()) return;
  resume();
  step_ = frames_.back().step;
  next_ = step_ + 1;
  std::copy_n(passing_.data(), step_->result.cells, result());
  finish_call();
}

void Machine::finish_call() {
  const ir::Signature& site = module_[instruction().signature()];
  if (module_[site.function].has(ir::Attribute::NoReturn)) undefined_behavior("a noreturn call returns");
  apply_float_flags();
  constrain(result(), step_->result.type, site.result);
  trace(*step_);
}

/// The template is empty, so an output has the value of the input that is tied to it, or else any value.
void Machine::run_inline_assembly(ir::ConstantId assembly) {
  const std::span<const Member> outputs = image_.members(step_->result.type);
  std::fill_n(result(), step_->result.cells, Cell());
  for (const Part& part : image_.parts(step_->result.type)) spoil(result() + part.cell, part.width, Taint::Choice);
  // For each output constraint: the register that it names, and its place in the result. A tie counts indirect outputs
  // too, though they have no such place.
  std::vector<std::string_view> registers;
  std::vector<size_t> results;
  size_t returned = 0;
  std::string_view rest = module_.constants.bytes(assembly);
  for (size_t input = 0; !rest.empty() && input < arguments_.size();) {
    const std::string_view constraint = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), constraint.size() + 1));
    const std::string_view named = constraint.substr(std::min(constraint.find('{'), constraint.size()));
    if (constraint.starts_with('=')) {
      const bool is_indirect = constraint.starts_with("=*");
      registers.push_back(named);
      results.push_back(is_indirect ? outputs.size() : returned++);
      input += is_indirect ? 1 : 0;
      continue;
    }
    const Argument& argument = arguments_[input++];
    size_t tied = named.empty() ? results.size() : std::ranges::find(registers, named) - registers.begin();
    std::from_chars(constraint.data(), constraint.data() + constraint.size(), tied);
    if (tied >= results.size() || results[tied] >= outputs.size()) continue;
    const Member& output = outputs[results[tied]];
    if (output.shape.bits() == module_.types.width(argument.type))
      regroup(argument.cells, shape(argument.type), result() + output.cell, output.shape);
  }
}

void Machine::set_jump(const Cell& buffer) {
  const JumpTarget target{frames_.size(), frames_.back().serial, step_, allocations_.size()};
  if (jump_targets_.empty() || jump_targets_.back() != target) jump_targets_.push_back(target);
  // What a jmp_buf holds is the library's business.
  store(buffer, 64, make_cell(64, jump_targets_.size() - 1, ~uint64_t{0}, Taint::Choice));
}

void Machine::long_jump(const Cell& buffer, const Cell& value) {
  const Cell number = load(buffer, 64);
  if (number.taint != Taint::Choice || number.bits >= jump_targets_.size())
    undefined_behavior("longjmp without a setjmp");
  const JumpTarget target = jump_targets_[number.bits];
  if (target.depth > frames_.size() || frames_[target.depth - 1].serial != target.serial) {
    undefined_behavior("longjmp into a function that has returned");
  }
  const uint64_t given = decide(value, "the value of a longjmp");
  frames_.resize(target.depth);
  release_stack(target.allocation_count);
  resume();
  step_ = target.step;
  next_ = step_ + 1;
  if (step_->result.cells != 0) *result() = make_cell(step_->result.width, given != 0 ? given : 1, 0, Taint::None);
}

}  // namespace lockstep::oracle::interpreter
