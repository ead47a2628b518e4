#include "backend/sched/pressure.hpp"

#include <algorithm>
#include <climits>
#include <numeric>

#include "backend/mir/block_order.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::sched {
namespace {

using mir::BlockId;
using mir::Operand;
using tables::Generic;

/// Where the values that pass through a region already fill the registers, some are spilled whatever its order. It may
/// then have this many for itself.
constexpr int least_headroom = 4;
/// It keeps the cost of a use constant.
constexpr unsigned max_loops_considered = 8;

/// The last block in which a value must be live for the sake of a use: the end of any loop that the definition is not
/// in.
BlockId end_of_outer_loop(const mir::BlockOrder& order, BlockId definition, BlockId use) {
  BlockId end;
  mir::LoopId loop = order.loop_of[use];
  for (unsigned count = 0; loop && count < max_loops_considered; loop = order.loops[loop].parent, ++count) {
    if (order.loops[loop].first <= order.rank[definition]) break;
    end = order.blocks[order.loops[loop].last];
  }
  return end;
}

}  // namespace

bool is_free(const mir::Function& function, const tables::TargetTables& tables, mir::InstructionId id) {
  const tables::Opcode opcode = function.instructions[id].opcode;
  if (opcode == Generic::ImplicitDef) return true;
  if (!tables[opcode].has(tables::InstructionFlag::Rematerializable)) return false;
  const std::span<const Operand> operands = function.operands(id);
  return !operands.empty() && operands.front().is_virtual_def() && tables[opcode].implicit_defs.count == 0 &&
         tables[opcode].implicit_uses.count == 0 && std::ranges::none_of(operands, &Operand::is_virtual_use);
}

RegionValues::RegionValues(const mir::Function& function, const tables::TargetTables& tables,
                           const BankCounts& capacity)
    : function_(function),
      capacity_(capacity),
      block_starts_(function.blocks.size()),
      lifetimes_(function.registers.size()),
      live_at_top_(capacity.size()),
      live_at_bottom_(capacity.size()),
      limit_(capacity.size()) {
  find_lifetimes(tables);
  for (const mir::VirtualRegister reg : lifetimes_.ids()) {
    if (lifetimes_[reg].start >= lifetimes_[reg].end) continue;
    std::vector<int>& changes = live_[function.registers[reg].bank];
    ++changes[lifetimes_[reg].start + 1];
    --changes[lifetimes_[reg].end + 1];
  }
  for (std::vector<int>& counts : live_) std::partial_sum(counts.begin(), counts.end(), counts.begin());
}

void RegionValues::find_lifetimes(const tables::TargetTables& tables) {
  const mir::BlockOrder order = mir::order_blocks(function_);
  uint32_t position = 0;
  // Each block has a last position of its own, at which the phis of its successors read their inputs.
  for (const BlockId block : order.blocks) {
    block_starts_[block] = position;
    position += function_.blocks[block].instructions.size() + 1;
  }
  live_.resize(capacity_.size(), std::vector<int>(position + 1));
  const auto end_of = [&](BlockId block) -> uint32_t {
    return block_starts_[block] + function_.blocks[block].instructions.size();
  };
  const auto use = [&](Lifetime& lifetime, BlockId block, uint32_t at) {
    const bool is_from_elsewhere = lifetime.block && lifetime.block != block;
    const BlockId last = is_from_elsewhere ? end_of_outer_loop(order, lifetime.block, block) : BlockId();
    lifetime.end = std::max(lifetime.end, last ? end_of(last) : at);
  };

  for (const BlockId block : order.blocks) {
    position = block_starts_[block];
    for (const mir::InstructionId id : function_.blocks[block].instructions) {
      const bool is_phi = function_.instructions[id].opcode == Generic::Phi;
      const std::span<const Operand> operands = function_.operands(id);
      for (size_t index = 0; index < operands.size(); ++index) {
        if (!operands[index].is_virtual()) continue;
        Lifetime& lifetime = lifetimes_[operands[index].reg()];
        if (operands[index].is_def) {
          lifetime.block = block;
          lifetime.start = is_free(function_, tables, id) ? none : position;
        } else if (is_phi) {
          use(lifetime, operands[index + 1].block(), end_of(operands[index + 1].block()));
        } else {
          use(lifetime, block, position);
        }
      }
      ++position;
    }
  }
}

void RegionValues::add_touch(const Operand& operand, size_t first_touch, uint32_t end) {
  Lifetime& lifetime = lifetimes_[operand.reg()];
  if (lifetime.start >= lifetime.end) return;
  if (lifetime.local == none) {
    lifetime.local = values_.size();
    append(values_, {operand.reg(), function_.registers[operand.reg()].bank, lifetime.end >= end});
  } else if (std::ranges::count(std::span(touches_).subspan(first_touch), lifetime.local, &Touch::value) != 0) {
    return;
  }
  append(touches_, {lifetime.local, operand.is_def});
  if (!operand.is_def) ++values_[lifetime.local].readers;
}

void RegionValues::enter(const Graph& graph, BlockId block, size_t first, size_t last) {
  for (const Value& value : values_) lifetimes_[value.reg].local = none;
  values_.clear();
  touches_.clear();
  first_touch_.assign(1, 0);
  const uint32_t end = block_starts_[block] + last;
  for (const Node& node : graph.nodes) {
    for (const Operand& operand : function_.operands(node.instruction)) {
      if (operand.is_virtual()) add_touch(operand, first_touch_.back(), end);
    }
    first_touch_.push_back(touches_.size());
  }
  for (const tables::Bank bank : capacity_.ids()) {
    live_at_top_[bank] = live_[bank][block_starts_[block] + first];
    live_at_bottom_[bank] = live_[bank][end];
    limit_[bank] = std::max(capacity_[bank], std::min(live_at_top_[bank], live_at_bottom_[bank]) + least_headroom);
  }
}

void Pressure::reset(const RegionValues& region, Side side) {
  region_ = &region;
  side_ = side;
  live_ = side == Side::Top ? region.live_at_top_ : region.live_at_bottom_;
  passed_.assign(region.values_.size(), 0);
}

int Pressure::change(const RegionValues::Touch& touch) const {
  const RegionValues::Value& value = region_->values_[touch.value];
  if (touch.is_write) return side_ == Side::Top ? 1 : -1;
  if (value.outlives_region) return 0;
  if (side_ == Side::Top) return passed_[touch.value] + 1 == value.readers ? -1 : 0;
  return passed_[touch.value] == 0 ? 1 : 0;
}

void Pressure::advance(NodeIndex node) {
  for (const RegionValues::Touch& touch : region_->touches(node)) {
    live_[region_->values_[touch.value].bank] += change(touch);
    if (!touch.is_write) ++passed_[touch.value];
  }
}

int Pressure::excess_after(NodeIndex node) const {
  int excess = 0;
  for (const tables::Bank bank : live_.ids()) {
    int live = live_[bank];
    for (const RegionValues::Touch& touch : region_->touches(node)) {
      if (region_->values_[touch.value].bank == bank) live += change(touch);
    }
    excess += std::max(0, live - region_->limit_[bank]);
  }
  return excess;
}

int Pressure::room() const {
  int room = INT_MAX;
  for (const tables::Bank bank : live_.ids()) {
    if (region_->capacity_[bank] != 0) room = std::min(room, region_->limit_[bank] - live_[bank]);
  }
  return room;
}

int Pressure::peak_excess(const RegionValues& region, std::span<const NodeIndex> order) {
  reset(region, Side::Top);
  int peak = 0;
  for (const NodeIndex node : order) {
    advance(node);
    int excess = 0;
    for (const tables::Bank bank : live_.ids()) excess += std::max(0, live_[bank] - region.limit_[bank]);
    peak = std::max(peak, excess);
  }
  return peak;
}

}  // namespace lockstep::sched
