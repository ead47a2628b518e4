#include "backend/isel/prepare/skeleton.hpp"

#include <algorithm>
#include <utility>

#include "backend/isel/prepare/unsupported.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::isel {

Skeleton::Skeleton(const ir::Module& module, const ir::Function& source, mir::Function& function)
    : source_(source),
      function_(function),
      blocks_(source.blocks.size()),
      slots_(source.instructions.size()),
      phi_inputs_(source.blocks.size()),
      phi_blocks_(source.instructions.size()) {
  function.name = module.name(source);
  // An IR instruction becomes generic instructions, then selected ones, and all of them stay in the pools.
  constexpr size_t instructions_for_each = 5;
  constexpr size_t operands_for_each = 14;
  constexpr size_t registers_for_each = 3;
  function.instructions.reserve(instructions_for_each * source.instructions.size());
  function.operand_pool.reserve(operands_for_each * source.instructions.size());
  function.registers.reserve(registers_for_each * source.instructions.size());
  function.blocks.reserve(source.layout.size());
  find_order();
  make_blocks();
  make_slots(module);
  collect_phi_inputs();
}

// The operands that are not blocks are for the caller to skip. The default of a jump table is never taken.
std::span<const ir::Value> Skeleton::branch_targets(ir::BlockId block) const {
  const ir::InstructionId terminator = source_.terminator(block);
  return source_.operands(terminator).subspan(source_[terminator].opcode == ir::Opcode::Switch ? 2 : 0);
}

void Skeleton::find_order() {
  // In a large module the function has long left the cache, and the walk would wait for each block in turn.
  for (const ir::BlockId block : source_.layout)
    __builtin_prefetch(&source_.operand_pool[source_[source_.terminator(block)].first_operand - 1]);
  IdVector<ir::BlockId, bool> is_seen(source_.blocks.size());
  order_.reserve(source_.layout.size());
  order_.push_back(source_.entry());
  is_seen[source_.entry()] = true;
  // A block's dominators lie on every path to it, the shortest included, so breadth-first order is enough.
  for (size_t next = 0; next < order_.size(); ++next) {
    for (const ir::Value operand : branch_targets(order_[next])) {
      if (!operand.block() || is_seen[operand.block()]) continue;
      is_seen[operand.block()] = true;
      order_.push_back(operand.block());
    }
  }
  for (const ir::BlockId block : source_.layout) {
    if (!is_seen[block]) continue;
    blocks_[block] = function_.blocks.add({});
    function_.blocks[blocks_[block]].instructions.reserve(2 * source_[block].instructions.size() + 2);
  }
}

void Skeleton::make_blocks() {
  for (const ir::BlockId block : source_.layout) {
    if (!blocks_[block]) continue;
    const bool is_indirect = source_[source_.terminator(block)].opcode == ir::Opcode::IndirectBr;
    for (const ir::Value operand : branch_targets(block)) {
      if (!operand.block()) continue;
      mir::Block& successor = function_.blocks[blocks_[operand.block()]];
      if (is_indirect) successor.address_of = mir::IrBlock(operand.index());
      if (successor.predecessors.empty() || successor.predecessors.back() != blocks_[block]) {
        function_.add_edge(blocks_[block], blocks_[operand.block()]);
      }
    }
  }
}

void Skeleton::make_slots(const ir::Module& module) {
  for (const ir::InstructionId id : source_[source_.entry()].instructions) {
    const ir::Instruction& instruction = source_[id];
    if (instruction.opcode != ir::Opcode::Alloca) continue;
    const ir::Value count = source_.operands(id).front();
    if (!module.signed_value(count)) continue;
    const __uint128_t bytes = static_cast<__uint128_t>(module.bits(count.constant()).at_most(UINT64_MAX)) *
                              module.types.size(instruction.element_type());
    if (bytes > ir::max_type_bytes) refuse(module, instruction.position, "an alloca of more than 2^40 bytes");
    // Even an empty object has an address of its own.
    slots_[id] = function_.slots.add({.size = std::max<uint64_t>(bytes, 1), .alignment = instruction.alignment()});
  }
}

void Skeleton::collect_phi_inputs() {
  for (const ir::BlockId block : order_) {
    for (const ir::InstructionId phi : source_[block].instructions) {
      if (source_[phi].opcode != ir::Opcode::Phi) break;
      phi_blocks_[phi] = blocks_[block];
      const std::span<const ir::Value> operands = source_.operands(phi);
      for (size_t index = 0; index < operands.size(); index += 2) {
        std::vector<PhiInput>& inputs = phi_inputs_[operands[index + 1].block()];
        if (inputs.empty() || inputs.back().phi != phi) inputs.push_back({phi, operands[index]});
      }
    }
  }
}

mir::Operand Skeleton::add_jump_table(std::span<const ir::Value> operands) {
  std::vector<mir::BlockId> targets;
  for (size_t index = 3; index < operands.size(); index += 2) targets.push_back(blocks_[operands[index].block()]);
  return mir::Operand::immediate(function_.jump_tables.add(std::move(targets)).index);
}

void Skeleton::add_incoming(ir::InstructionId phi, mir::VirtualRegister result, mir::VirtualRegister value,
                            ir::BlockId from) {
  incoming_.push_back({result, phi, value, blocks_[from]});
}

void Skeleton::finish() {
  if (incoming_.empty()) return;
  std::ranges::sort(incoming_, {}, [](const Incoming& entry) { return std::pair(entry.result, entry.from); });
  IdVector<mir::BlockId, std::vector<mir::InstructionId>> phis(function_.blocks.size());
  std::vector<mir::Operand> operands;
  for (auto entry = incoming_.begin(); entry != incoming_.end();) {
    const Incoming first = *entry;
    operands = {mir::Operand::def(first.result)};
    for (; entry != incoming_.end() && entry->result == first.result; ++entry) {
      operands.insert(operands.end(), {mir::Operand::use(entry->value), mir::Operand::of(entry->from)});
    }
    const mir::Instruction phi{.opcode = opcode_of(tables::Generic::Phi),
                               .origin = mir::IrInstruction(first.phi.index)};
    phis[phi_blocks_[first.phi]].push_back(function_.create(phi, operands));
  }
  for (const mir::BlockId block : function_.blocks.ids()) {
    std::vector<mir::InstructionId>& instructions = function_.blocks[block].instructions;
    instructions.insert(instructions.begin(), phis[block].begin(), phis[block].end());
  }
}

}  // namespace lockstep::isel
