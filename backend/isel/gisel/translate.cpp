#include <bit>
#include <utility>

#include "backend/isel/gisel/calls.hpp"
#include "backend/isel/gisel/passes.hpp"
#include "backend/isel/prepare/skeleton.hpp"

namespace lockstep::isel::gisel {
namespace {

using IrOperands = std::span<const ir::Value>;

class Translator : Builder {
 public:
  Translator(const Context& context, mir::Function& function)
      : Builder(function),
        target_(context.target),
        module_(context.module),
        source_(context.source),
        skeleton_(module_, source_, function),
        first_scalars_(source_.instructions.size(), undefined) {}

  void run() {
    block = skeleton_.block(source_.entry());
    translate_parameters();
    for (const ir::BlockId next : skeleton_.order()) {
      block = skeleton_.block(next);
      for (const ir::InstructionId id : source_[next].instructions) {
        origin = mir::IrInstruction(id.index);
        if (is_terminator(source_[id].opcode)) feed_phis(next);
        translate(id);
      }
    }
    skeleton_.finish();
  }

 private:
  static constexpr uint32_t undefined = UINT32_MAX;

  ValueType type_for(ir::TypeId type) const { return value_type(module_.types, type); }

  void translate_parameters() {
    const Locations locations = Locations::of_parameters(target_, module_, source_);
    variadic_ = VariadicFrame::lay_out(target_, module_, source_, locations, function());
    scalars_ = receive_parameters(*this, locations, variadic_);
    scalars_.reserve(scalars_.size() + source_.instructions.size());
    uint32_t first = 0;
    for (const ir::Parameter& parameter : source_.parameters) {
      first_parameter_scalars_.push_back(std::exchange(first, first + module_.types.scalar_count(parameter.type)));
    }
  }

  // Constants and slot addresses are made again here, next to their user, which may need them in a register.
  void append_value(ir::Value value, Registers& registers) {
    if (value.constant()) {
      constants_.clear();
      append_scalars(module_, value.constant(), constants_);
      for (const ScalarConstant& scalar : constants_) registers.push_back(materialize(scalar));
    } else if (const mir::SlotId slot = skeleton_.slot(value)) {
      registers.push_back(address_of(slot));
    } else {
      const uint32_t start = first_scalar_of(value);
      const size_t count = module_.types.scalar_count(module_.type_of(source_, value));
      for (const Register each : std::span(scalars_).subspan(start, count)) registers.push_back(each);
    }
  }

  uint32_t first_scalar_of(ir::Value value) {
    if (value.is_argument()) return first_parameter_scalars_[value.index()];
    // Only a phi is wanted before its block is translated.
    if (first_scalars_[value.instruction()] == undefined) {
      first_scalars_[value.instruction()] = scalars_.size();
      for_each_scalar(module_.types, source_[value.instruction()].type,
                      [&](ValueType type, uint64_t) { scalars_.push_back(add_register(type)); });
    }
    return first_scalars_[value.instruction()];
  }

  Registers scalars_of(IrOperands values) {
    Registers registers;
    for (const ir::Value value : values) append_value(value, registers);
    return registers;
  }

  Register scalar(ir::Value value) {
    if (const mir::SlotId slot = skeleton_.slot(value)) return address_of(slot);
    if (!value.constant()) {
      const uint32_t first = first_scalar_of(value);
      return scalars_[first];
    }
    scratch_.clear();
    append_value(value, scratch_);
    return scratch_.front();
  }

  /// A load or a store folds a slot's address wherever that was made, so they all share the one in the entry block.
  Register accessed_address(const ir::Instruction& access, ir::Value pointer) {
    const bool folds = skeleton_.slot(pointer) && access.atomicity().ordering == ir::Ordering::NotAtomic;
    return folds ? scalars_[first_scalars_[pointer.instruction()]] : scalar(pointer);
  }

  Register materialize(const ScalarConstant& scalar) {
    if (scalar.low.kind != mir::Operand::Kind::Immediate) return build(Generic::GlobalValue, i64, {scalar.low});
    if (scalar.type.bits <= 64) {
      return scalar.type.is_float() ? build(Generic::FConstant, scalar.type, {scalar.low})
                                    : constant(scalar.type, scalar.low.value);
    }
    Registers words;
    for (size_t index = 0; index < divide_up(scalar.type.bits, 64); ++index) {
      words.push_back(constant(i64, scalar.word(module_, index)));
    }
    return merge(scalar.type, words);
  }

  void feed_phis(ir::BlockId from) {
    for (const auto& [phi, value] : skeleton_.phi_inputs(from)) {
      uint32_t next = first_scalar_of(phi);
      for (const Register input : scalars_of({&value, 1})) skeleton_.add_incoming(phi, scalars_[next++], input, from);
    }
  }

  void translate(ir::InstructionId id) {
    const ir::Instruction& instruction = source_[id];
    if (const mir::SlotId slot = skeleton_.slot(id)) {
      first_scalars_[id] = scalars_.size();
      return scalars_.push_back(address_of(slot));
    }
    if (instruction.opcode == ir::Opcode::Phi) return;
    results_.clear();
    if (is_terminator(instruction.opcode)) {
      translate_terminator(instruction, source_.operands(id));
    } else {
      translate_operation(id, instruction, source_.operands(id));
    }
    first_scalars_[id] = scalars_.size();
    for (const Register result : results_) scalars_.push_back(result);
  }

  void translate_terminator(const ir::Instruction& instruction, IrOperands operands) {
    switch (instruction.opcode) {
      using enum ir::Opcode;
      case Ret:
        emit_return(*this, target_, Locations::of_result(target_, module_, source_.signature), scalars_of(operands));
        break;
      case CondBr:
        if (operands[1] != operands[2]) perform(Generic::BranchIf, {scalar(operands[0]), skeleton_.label(operands[1])});
        [[fallthrough]];
      case Br: perform(Generic::Branch, {skeleton_.label(operands.back())}); break;
      case Switch: perform(Generic::BranchTable, {scalar(operands[0]), skeleton_.add_jump_table(operands)}); break;
      case IndirectBr: perform(Generic::BranchIndirect, {scalar(operands[0])}); break;
      default: break;
    }
  }

  void translate_operation(ir::InstructionId id, const ir::Instruction& instruction, IrOperands operands) {
    switch (instruction.opcode) {
      using enum ir::Opcode;
      case Freeze: append_value(operands[0], results_); break;
      case PtrToInt:
      case IntToPtr: results_.push_back(resize(scalar(operands[0]), type_for(instruction.type), Generic::ZExt)); break;
      case ICmp:
      case FCmp:
        results_.push_back(build(operation_of(instruction.opcode), i1,
                                 {scalar(operands[0]), scalar(operands[1]), instruction.predicate()}));
        break;
      case Select: translate_select(operands); break;
      case ExtractValue:
      case InsertValue: translate_member(instruction, operands); break;
      case GetElementPtr: results_.push_back(element_address(instruction, operands)); break;
      case Alloca: results_.push_back(allocate(instruction, operands[0])); break;
      case Load: translate_load(instruction, operands[0]); break;
      case Store: translate_store(instruction, operands); break;
      case AtomicRmw:
      case CmpXchg: translate_atomic_update(instruction, operands); break;
      case Fence: perform(ordered_operation(instruction), {}); break;
      case Call:
        if (instruction.intrinsic() == ir::Intrinsic::None) {
          translate_call(id, operands);
        } else {
          translate_intrinsic(instruction, operands.subspan(1));
        }
        break;
      default:
        inputs_.clear();
        for (const ir::Value operand : operands) inputs_.emplace_back(scalar(operand));
        results_.push_back(build(operation_of(instruction.opcode), type_for(instruction.type), inputs_));
    }
  }

  void translate_select(IrOperands operands) {
    const Registers inputs = scalars_of(operands);
    const size_t count = inputs.size() / 2;
    for (size_t index = 1; index <= count; ++index)
      results_.push_back(select(inputs[0], inputs[index], inputs[count + index]));
  }

  void translate_member(const ir::Instruction& instruction, IrOperands operands) {
    const bool is_insert = instruction.opcode == ir::Opcode::InsertValue;
    const size_t first =
        first_scalar(module_, module_.type_of(source_, operands[0]), operands.subspan(is_insert ? 2 : 1));
    append_value(operands[0], results_);
    if (is_insert) {
      std::ranges::copy(scalars_of(operands.subspan(1, 1)), results_.begin() + first);
    } else {
      results_.erase(results_.begin(), results_.begin() + first);
      results_.resize(module_.types.scalar_count(instruction.type));
    }
  }

  Register scale(Register count, uint64_t size) {
    if (size == 1) return count;
    return std::has_single_bit(size) ? binary(Generic::Shl, count, std::countr_zero(size))
                                     : binary(Generic::Mul, count, size);
  }

  Register element_address(const ir::Instruction& instruction, IrOperands operands) {
    terms_.read(module_, instruction, operands);
    Register address = scalar(operands[0]);
    for (const auto& [index, size] : terms_.indices) {
      address = binary(Generic::Add, address, scale(resize(scalar(index), i64, Generic::SExt), size));
    }
    return offset(address, terms_.offset);
  }

  Register allocate(const ir::Instruction& instruction, ir::Value count) {
    const Register bytes =
        scale(resize(scalar(count), i64, Generic::ZExt), module_.types.size(instruction.element_type()));
    return build(Generic::StackAlloc, i64, {bytes, mir::Operand::immediate(instruction.alignment())});
  }

  void translate_load(const ir::Instruction& instruction, ir::Value pointer) {
    const Register address = accessed_address(instruction, pointer);
    for_each_scalar(module_.types, instruction.type, [&](ValueType type, uint64_t bytes) {
      results_.push_back(
          build(ordered_operation(instruction), type, {offset(address, bytes)}, memory_access(instruction, type)));
    });
  }

  void translate_store(const ir::Instruction& instruction, IrOperands operands) {
    const Register address = accessed_address(instruction, operands[1]);
    scratch_.clear();
    append_value(operands[0], scratch_);
    size_t next = 0;
    for_each_scalar(module_.types, module_.type_of(source_, operands[0]), [&](ValueType type, uint64_t bytes) {
      perform(ordered_operation(instruction), {scratch_[next++], offset(address, bytes)},
              memory_access(instruction, type));
    });
  }

  void translate_atomic_update(const ir::Instruction& instruction, IrOperands operands) {
    const Registers inputs = scalars_of(operands);
    const ValueType type = type_of(inputs[1]);
    const mir::MemoryAccess access = memory_access(instruction, type);
    if (instruction.opcode == ir::Opcode::AtomicRmw) {
      const auto operation = mir::Operand::immediate(static_cast<int64_t>(instruction.atomicity().operation));
      results_.push_back(build(Generic::AtomicRmw, type, {inputs[0], inputs[1], operation}, access));
      return;
    }
    const Register old = build(Generic::CompareExchange, type, {inputs[0], inputs[1], inputs[2]}, access);
    results_ = {old, compare(ir::Predicate::Eq, old, inputs[1])};
  }

  void translate_call(ir::InstructionId id, IrOperands operands) {
    if (returns_twice(module_, source_, id)) function().calls_returns_twice = true;
    const std::optional<mir::Operand> symbol = direct_callee(module_, operands[0]);
    const mir::Operand callee = symbol ? *symbol : mir::Operand::use(scalar(operands[0]));
    results_ =
        emit_call(*this, target_, callee, Locations::of_arguments(target_, module_, source_, id),
                  scalars_of(operands.subspan(1)), Locations::of_result(target_, module_, source_[id].signature()));
  }

  void translate_intrinsic(const ir::Instruction& instruction, IrOperands arguments) {
    if (instruction.intrinsic() == ir::Intrinsic::VaStart) return start_variadic(scalar(arguments[0]));
    const IntrinsicOperation intrinsic = operation_of(instruction.intrinsic()).value();
    inputs_.clear();
    for (const ir::Value input : arguments.first(intrinsic.inputs)) inputs_.emplace_back(scalar(input));
    for (const ir::Value input : arguments.subspan(intrinsic.inputs, intrinsic.immediates)) {
      inputs_.emplace_back(mir::Operand::immediate(*module_.signed_value(input)));
    }
    if (intrinsic.bytes != 0) inputs_.emplace_back(mir::Operand::immediate(intrinsic.bytes));
    if (intrinsic.operation == Generic::Trap) {
      inputs_.emplace_back(mir::Operand::immediate(trap_code(module_, instruction.intrinsic(), arguments)));
    }
    if (instruction.type == ir::type::void_type) {
      build(intrinsic.operation, {}, inputs_);
    } else if (intrinsic.arithmetic) {
      results_ = {build(*intrinsic.arithmetic, type_of(inputs_[0].reg()), inputs_),
                  build(intrinsic.operation, i1, inputs_)};
    } else {
      results_.push_back(build(intrinsic.operation, type_for(instruction.type), inputs_));
    }
  }

  void start_variadic(Register list) {
    for (const VariadicFrame::Field& field : variadic_.fields) {
      const Register value =
          field.slot ? offset(address_of(field.slot), field.value) : constant(field.type, field.value);
      perform(Generic::Store, {value, offset(list, field.offset)}, plain_access(field.type));
    }
  }

  const Target& target_;
  const ir::Module& module_;
  const ir::Function& source_;
  Skeleton skeleton_;
  VariadicFrame variadic_;

  /// The scalars of every parameter and instruction, and where those of each start.
  Registers scalars_;
  std::vector<uint32_t> first_parameter_scalars_;
  IdVector<ir::InstructionId, uint32_t> first_scalars_;

  // Buffers for one instruction.
  Registers results_;
  Registers scratch_;
  std::vector<Input> inputs_;
  std::vector<ScalarConstant> constants_;
  AddressTerms terms_;
};

}  // namespace

void translate(const Context& context, mir::Function& function) { Translator(context, function).run(); }

}  // namespace lockstep::isel::gisel
