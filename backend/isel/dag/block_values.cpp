#include "backend/isel/dag/block_values.hpp"

#include "backend/isel/dag/calls.hpp"

namespace lockstep::isel::dag {

BlockValues::BlockValues(Workspace& work, Skeleton& skeleton)
    : work_(work),
      skeleton_(skeleton),
      source_(work.context.source),
      homes_(source_.instructions.size() + source_.parameters.size(), {source_.entry()}) {
  find_homes();
}

BlockValues::Home& BlockValues::home(ir::Value value) {
  return homes_[value.index() + (value.is_argument() ? source_.instructions.size() : 0)];
}

ir::TypeId BlockValues::type_of(ir::Value value) const { return work_.context.module.type_of(source_, value); }

// A phi uses its input at the end of the predecessor.
void BlockValues::find_homes() {
  for (const ir::BlockId block : skeleton_.order()) {
    const auto use = [&](ir::Value value) {
      if ((value.instruction() || value.is_argument()) && home(value).block != block)
        home(value).is_used_elsewhere = true;
    };
    for (const ir::InstructionId id : source_[block].instructions) {
      home(id).block = block;
      if (source_[id].opcode != ir::Opcode::Phi) std::ranges::for_each(source_.operands(id), use);
    }
    for (const Skeleton::PhiInput& input : skeleton_.phi_inputs(block)) use(input.value);
  }
}

void BlockValues::start_block(ir::BlockId block) {
  block_ = block;
  scalars_.clear();
  copies_.clear();
}

uint32_t BlockValues::add_registers(ir::TypeId type) {
  const uint32_t first = work_.function.registers.size();
  for_each_scalar(work_.context.module.types, type, [&](ValueType scalar, uint64_t) {
    for (unsigned part = 0; part < part_count(scalar); ++part) add_register(work_, register_type(scalar));
  });
  return first;
}

uint32_t BlockValues::first_register(ir::Value value) {
  if (home(value).first_register == none) home(value).first_register = add_registers(type_of(value));
  return home(value).first_register;
}

NodeId BlockValues::constant(const ScalarConstant& scalar) {
  Graph& graph = work_.graph;
  if (scalar.low.kind != mir::Operand::Kind::Immediate) return graph.leaf(Generic::GlobalValue, i64, scalar.low);
  if (scalar.type.bits > 64) {
    parts_.clear();
    for (unsigned bit = 0; bit < scalar.type.bits; bit += 64) {
      parts_.push_back(graph.constant(i64, scalar.word(work_.context.module, bit / 64)));
    }
    return graph.join(scalar.type, parts_);
  }
  if (scalar.type.is_float()) return graph.leaf(Generic::FConstant, scalar.type, scalar.low);
  return graph.constant(scalar.type, scalar.low.value);
}

void BlockValues::append(ir::Value value, Nodes& scalars) {
  const ir::Module& module = work_.context.module;
  if (value.constant()) {
    constants_.clear();
    append_scalars(module, value.constant(), constants_);
    for (const ScalarConstant& scalar : constants_) scalars.push_back(constant(scalar));
  } else if (skeleton_.slot(value)) {
    scalars.push_back(work_.graph.address_of(skeleton_.slot(value)));
  } else if (const Home& known = home(value); known.block == block_ && known.first_scalar != none) {
    const auto own = std::span(scalars_).subspan(known.first_scalar, module.types.scalar_count(type_of(value)));
    scalars.insert(scalars.end(), own.begin(), own.end());
  } else {
    uint32_t next = first_register(value);
    for_each_scalar(module.types, type_of(value), [&](ValueType scalar, uint64_t) {
      parts_.resize(part_count(scalar));
      for (NodeId& part : parts_) part = work_.graph.copy_from(mir::VirtualRegister(next++), register_type(scalar));
      scalars.push_back(work_.graph.join(scalar, parts_));
    });
  }
}

void BlockValues::define(ir::Value value, std::span<const NodeId> scalars) {
  home(value).first_scalar = scalars_.size();
  scalars_.insert(scalars_.end(), scalars.begin(), scalars.end());
  if (home(value).is_used_elsewhere) copy_to_registers(scalars, first_register(value));
}

void BlockValues::copy_to_registers(std::span<const NodeId> scalars, uint32_t first) {
  parts_.clear();
  for (const NodeId scalar : scalars) work_.graph.split(scalar, Generic::AnyExt, parts_);
  for (const NodeId part : parts_) {
    const mir::Operand target = mir::Operand::def(mir::VirtualRegister(first++));
    copies_.push_back(work_.graph.add({.kind = NodeKind::CopyToRegister, .operand = target}, {part}));
  }
}

Nodes& BlockValues::finish_block() {
  Nodes scalars;
  for (const auto& [phi, value] : skeleton_.phi_inputs(block_)) {
    scalars.clear();
    append(value, scalars);
    const uint32_t result = first_register(phi);
    const uint32_t input = add_registers(type_of(phi));
    copy_to_registers(scalars, input);
    for (uint32_t part = 0; input + part < work_.function.registers.size(); ++part) {
      skeleton_.add_incoming(phi, mir::VirtualRegister(result + part), mir::VirtualRegister(input + part), block_);
    }
  }
  return copies_;
}

}  // namespace lockstep::isel::dag
