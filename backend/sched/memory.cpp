#include "backend/sched/memory.hpp"

namespace lockstep::sched {
namespace {

bool share_base(const Access& first, const Access& second) {
  return first.base == second.base && first.base_writer == second.base_writer;
}

/// Addresses wrap round.
uint64_t distance(const Access& from, const Access& to) { return static_cast<uint64_t>(to.offset) - from.offset; }

}  // namespace

bool MemoryOrder::conflict(const Access& first, const Access& second) const {
  if (first.memory.is_spill != second.memory.is_spill) return false;
  if (first.memory.is_ordered || second.memory.is_ordered) return true;
  if (!first.is_store && !second.is_store) return false;
  if (first.memory.bytes == 0 || second.memory.bytes == 0) return true;
  if (share_base(first, second))
    return distance(first, second) < first.memory.bytes || distance(second, first) < second.memory.bytes;
  if (first.base.kind != mir::Operand::Kind::Slot || second.base.kind != mir::Operand::Kind::Slot) return true;
  // Argument slots are views of one area, and may overlap.
  const mir::Slot::Kind kind = function_.slots[first.base.slot()].kind;
  return kind != mir::Slot::Kind::Local && kind == function_.slots[second.base.slot()].kind;
}

std::span<const Access> MemoryOrder::add(const Access& access) {
  conflicts_.clear();
  Entry entry{access};
  for (size_t index = accesses_.size(); index-- != 0;) {
    if (entry.follows[index] || !conflict(accesses_[index].access, access)) continue;
    conflicts_.push_back(accesses_[index].access);
    entry.follows |= accesses_[index].follows;
    entry.follows.set(index);
  }
  accesses_.push_back(entry);
  return conflicts_;
}

void MemoryOrder::cluster(std::vector<Node>& nodes) const {
  const Access& last = accesses_.back().access;
  const uint8_t bytes = last.memory.bytes;
  if (bytes == 0 || last.memory.is_ordered) return;
  for (size_t index = accesses_.size() - 1; index-- != 0;) {
    const Access& other = accesses_[index].access;
    if (other.is_store != last.is_store || other.memory != last.memory || !share_base(other, last)) continue;
    Partners& partners = nodes[other.node].clustered;
    const bool is_single = partners.before == no_node && partners.after == no_node;
    if (!is_single || (distance(other, last) != bytes && distance(last, other) != bytes)) continue;
    partners.after = last.node;
    nodes[last.node].clustered.before = other.node;
    return;
  }
}

}  // namespace lockstep::sched
