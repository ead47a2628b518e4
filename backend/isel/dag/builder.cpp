#include "backend/isel/dag/builder.hpp"

#include <array>
#include <bit>

#include "backend/isel/dag/calls.hpp"

namespace lockstep::isel::dag {

void Builder::build(ir::BlockId block) {
  graph_.clear();
  graph_.origin = {};
  values_.start_block(block);
  chain_ = graph_.token();
  if (block == source_.entry()) build_parameters();
  for (const ir::InstructionId id : source_[block].instructions) {
    graph_.origin = mir::IrInstruction(id.index);
    if (is_terminator(source_[id].opcode)) {
      build_terminator(source_[id], source_.operands(id));
    } else if (source_[id].opcode != ir::Opcode::Phi && !skeleton_.slot(id)) {
      results_.clear();
      build_instruction(id);
      values_.define(id, results_);
    }
  }
  graph_.root = chain_;
  work_.uses.count(graph_);
}

Nodes& Builder::gather(Operands operands) {
  gathered_.clear();
  for (const ir::Value operand : operands) values_.append(operand, gathered_);
  return gathered_;
}

NodeId& Builder::settled_chain() {
  if (!loads_.empty()) chain_ = graph_.token(loads_);
  loads_.clear();
  return chain_;
}

NodeId Builder::effect(Generic operation, ValueType type, std::span<const NodeId> inputs, mir::MemoryAccess access) {
  return chain_ = graph_.add({.is_ordered = access.is_ordered,
                              .opcode = opcode_of(operation),
                              .type = type,
                              .bytes = access.bytes,
                              .chain = settled_chain()},
                             inputs);
}

void Builder::build_parameters() {
  const Locations locations = Locations::of_parameters(work_.context.target, module_, source_);
  variadic_ = VariadicFrame::lay_out(work_.context.target, module_, source_, locations, work_.function);
  const Nodes scalars = lower_parameters(work_, chain_, locations, variadic_);
  std::span<const NodeId> rest = scalars;
  for (uint32_t number = 0; number < source_.parameters.size(); ++number) {
    const uint64_t count = module_.types.scalar_count(source_.parameters[number].type);
    values_.define(ir::Value::argument(number), rest.first(count));
    rest = rest.subspan(count);
  }
}

void Builder::build_terminator(const ir::Instruction& instruction, Operands operands) {
  Nodes& before = values_.finish_block();
  before.push_back(settled_chain());
  chain_ = graph_.token(before);
  const auto label = [&](size_t index) { return graph_.operand(skeleton_.label(operands[index])); };
  if (instruction.opcode == ir::Opcode::Ret) {
    lower_return(work_, chain_, Locations::of_result(work_.context.target, module_, source_.signature),
                 gather(operands));
  } else if (instruction.opcode == ir::Opcode::Switch) {
    effect(Generic::BranchTable, {},
           std::array{node_of(operands[0]), graph_.operand(skeleton_.add_jump_table(operands))});
  } else if (instruction.opcode == ir::Opcode::IndirectBr) {
    effect(Generic::BranchIndirect, {}, gather(operands.first(1)));
  } else if (instruction.opcode != ir::Opcode::Unreachable) {
    if (operands.size() == 3 && operands[1] != operands[2])
      effect(Generic::BranchIf, {}, std::array{graph_.condition(node_of(operands[0])), label(1)});
    effect(Generic::Branch, {}, std::array{label(operands.size() - 1)});
  }
}

void Builder::build_instruction(ir::InstructionId id) {
  const ir::Instruction& instruction = source_[id];
  const Operands operands = source_.operands(id);
  switch (instruction.opcode) {
    using enum ir::Opcode;
    case Freeze:
    case Select:
    case ExtractValue:
    case InsertValue: return build_aggregate_access(instruction, operands);
    case Alloca:
    case GetElementPtr: return build_address(instruction, operands);
    case Load:
    case Store: return build_memory_access(instruction, operands);
    case AtomicRmw:
    case CmpXchg:
    case Fence: return build_atomic(instruction, operands);
    case Call: return build_call(id, operands);
    default: return build_arithmetic(instruction, operands);
  }
}

void Builder::build_arithmetic(const ir::Instruction& instruction, Operands operands) {
  const Nodes& inputs = gather(operands);
  const ValueType type = value_type(module_.types, instruction.type);
  const ir::Opcode opcode = instruction.opcode;
  if (opcode == ir::Opcode::ICmp || opcode == ir::Opcode::FCmp) {
    results_.push_back(
        graph_.make(Generic::Trunc, i1, {graph_.compare(instruction.predicate(), inputs[0], inputs[1])}));
  } else if (is_cast(opcode) && type.is_integer() && graph_.type(inputs[0]).is_integer()) {
    results_.push_back(graph_.resize(inputs[0], type, opcode == ir::Opcode::SExt ? Generic::SExt : Generic::ZExt));
  } else if (opcode == ir::Opcode::Bitcast && type == graph_.type(inputs[0])) {
    results_ = inputs;
  } else {
    results_.push_back(graph_.add({.opcode = opcode_of(operation_of(opcode)), .type = type}, inputs));
  }
}

// These work on a list of scalars, of which a plain value is the shortest.
void Builder::build_aggregate_access(const ir::Instruction& instruction, Operands operands) {
  const size_t count = module_.types.scalar_count(instruction.type);
  const auto member = [&](size_t first_index) {
    return first_scalar(module_, module_.type_of(source_, operands[0]), operands.subspan(first_index));
  };
  if (instruction.opcode == ir::Opcode::Select) {
    const Nodes& inputs = gather(operands);
    for (size_t index = 0; index < count; ++index) {
      results_.push_back(graph_.select(inputs[0], inputs[1 + index], inputs[1 + count + index]));
    }
  } else if (instruction.opcode == ir::Opcode::ExtractValue) {
    const auto first = gather(operands.first(1)).begin() + member(1);
    results_.assign(first, first + count);
  } else {
    results_ = gather(operands.first(1));
    if (operands.size() > 1) std::ranges::copy(gather(operands.subspan(1, 1)), results_.begin() + member(2));
  }
}

NodeId Builder::times(NodeId count, Generic extension, uint64_t size) {
  const NodeId extended = graph_.resize(count, i64, extension);
  if (!std::has_single_bit(size)) return graph_.binary(Generic::Mul, extended, size);
  return size == 1 ? extended : graph_.binary(Generic::Shl, extended, std::countr_zero(size));
}

void Builder::build_address(const ir::Instruction& instruction, Operands operands) {
  NodeId address = node_of(operands[0]);
  if (instruction.opcode == ir::Opcode::Alloca) {
    const NodeId bytes = times(address, Generic::ZExt, module_.types.size(instruction.element_type()));
    return results_.push_back(
        effect(Generic::StackAlloc, i64, std::array{bytes, graph_.immediate(instruction.alignment())}));
  }
  terms_.read(module_, instruction, operands);
  for (const AddressTerms::Index& index : terms_.indices) {
    address = graph_.binary(Generic::Add, address, times(node_of(index.value), Generic::SExt, index.scale));
  }
  results_.push_back(graph_.offset(address, terms_.offset));
}

void Builder::build_memory_access(const ir::Instruction& instruction, Operands operands) {
  const Generic operation = ordered_operation(instruction);
  const bool is_load = instruction.opcode == ir::Opcode::Load;
  const Nodes& inputs = gather(operands);
  auto stored = inputs.begin();
  const ir::TypeId accessed = is_load ? instruction.type : module_.type_of(source_, operands[0]);
  for_each_scalar(module_.types, accessed, [&](ValueType type, uint64_t offset) {
    const NodeId address = graph_.offset(inputs.back(), offset);
    const mir::MemoryAccess access = memory_access(instruction, type);
    const unsigned bytes = divide_up(type.bits, 8);
    if (operation == Generic::AtomicStore) {
      effect(operation, {}, std::array{*stored, address}, access);
    } else if (operation == Generic::AtomicLoad) {
      results_.push_back(effect(operation, type, std::array{address}, access));
    } else if (!is_load) {
      chain_ = graph_.store(settled_chain(), *stored++, address, bytes, access.is_ordered);
    } else if (access.is_ordered) {
      results_.push_back(chain_ = graph_.load(settled_chain(), type, address, bytes, true));
    } else {
      results_.push_back(loads_.emplace_back(graph_.load(chain_, type, address, bytes)));
    }
  });
}

void Builder::build_atomic(const ir::Instruction& instruction, Operands operands) {
  Nodes& inputs = gather(operands);
  if (instruction.opcode == ir::Opcode::Fence) {
    effect(ordered_operation(instruction), {}, inputs);
    return;
  }
  const bool is_exchange = instruction.opcode == ir::Opcode::CmpXchg;
  const ValueType type = graph_.type(inputs[1]);
  if (!is_exchange) inputs.push_back(graph_.immediate(static_cast<int64_t>(instruction.atomicity().operation)));
  results_.push_back(effect(is_exchange ? Generic::CompareExchange : Generic::AtomicRmw, type, inputs,
                            memory_access(instruction, type)));
  if (is_exchange)
    results_.push_back(graph_.make(Generic::Trunc, i1, {graph_.compare(ir::Predicate::Eq, results_[0], inputs[1])}));
}

void Builder::build_call(ir::InstructionId id, Operands operands) {
  if (source_[id].intrinsic() != ir::Intrinsic::None) return build_intrinsic(source_[id], operands.subspan(1));
  work_.function.calls_returns_twice = work_.function.calls_returns_twice || returns_twice(module_, source_, id);
  const Target& target = work_.context.target;
  const std::optional<mir::Operand> symbol = direct_callee(module_, operands[0]);
  const NodeId callee = symbol ? graph_.operand(*symbol) : node_of(operands[0]);
  const Nodes& arguments = gather(operands.subspan(1));
  results_ = lower_call(work_, settled_chain(), callee, Locations::of_arguments(target, module_, source_, id),
                        arguments, Locations::of_result(target, module_, source_[id].signature()));
}

void Builder::build_intrinsic(const ir::Instruction& instruction, Operands arguments) {
  if (instruction.intrinsic() == ir::Intrinsic::VaStart) return build_va_start(node_of(arguments[0]));
  const auto [operation, input_count, immediate_count, arithmetic, bytes] =
      operation_of(instruction.intrinsic()).value();
  Nodes& inputs = gather(arguments.first(input_count));
  for (size_t index = input_count; index < input_count + immediate_count; ++index) {
    inputs.push_back(graph_.immediate(*module_.signed_value(arguments[index])));
  }
  if (bytes != 0) inputs.push_back(graph_.immediate(bytes));
  if (operation == Generic::Trap)
    inputs.push_back(graph_.immediate(trap_code(module_, instruction.intrinsic(), arguments)));

  if (arithmetic) {
    const NodeId overflows = graph_.make(operation, i32, {inputs[0], inputs[1]});
    results_ = {graph_.binary(*arithmetic, inputs[0], inputs[1]), graph_.make(Generic::Trunc, i1, {overflows})};
  } else if (instruction.type == ir::type::void_type) {
    effect(operation, {}, inputs);
  } else {
    const ValueType type = value_type(module_.types, instruction.type);
    results_.push_back(is_pure(operation) ? graph_.add({.opcode = opcode_of(operation), .type = type}, inputs)
                                          : effect(operation, type, inputs));
  }
}

void Builder::build_va_start(NodeId list) {
  for (const auto& [offset, type, slot, value] : variadic_.fields) {
    const NodeId stored = slot ? graph_.offset(graph_.address_of(slot), value) : graph_.constant(type, value);
    chain_ = graph_.store(settled_chain(), stored, graph_.offset(list, offset), type.bits / 8);
  }
}

}  // namespace lockstep::isel::dag
