#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::sched {

/// What the scheduler must know of the target beyond its tables.
struct Conventions {
  /// Nothing moves past a write to it, since memory below it may be overwritten at any time.
  tables::Register stack_pointer;
  /// It carries no dependence.
  tables::Register zero;
  /// A pseudo instruction that is left after allocation may overwrite it.
  tables::Register scratch;
  /// How many registers the allocator has.
  IdVector<tables::Bank, int> capacity;
};

/// Throws InputError if the description has no such processor.
const tables::ProcessorRow& find_processor(const tables::TargetTables& tables, std::string_view name);
/// Null for a processor that has no model.
const tables::MachineModelRow* find_model(const tables::TargetTables& tables, std::string_view processor);

/// Answers questions about one model.
class Processor {
 public:
  /// The features choose the fusions.
  Processor(const tables::TargetTables& description, const tables::MachineModelRow& row, tables::FeatureSet features)
      : tables(description), model(row), features_(features) {}

  const tables::TimingRow& timing(tables::Opcode opcode, std::span<const mir::Operand> operands) const;

  std::span<const tables::WriteRow> writes(const tables::TimingRow& timing) const {
    return timing.writes.of(tables.scheduling.writes);
  }
  const tables::WriteRow& write(const tables::TimingRow& timing, size_t result) const {
    return writes(timing)[std::min<size_t>(result, timing.writes.count - 1)];
  }
  tables::ReadRow read(const tables::TimingRow& timing, size_t input) const {
    return input < timing.reads.count ? tables.scheduling.reads[timing.reads.first + input] : tables::ReadRow();
  }
  /// With any forwarding.
  uint16_t latency(const tables::WriteRow& write, tables::ReadRow read) const {
    const int advance = (write.lists >> read.list & 1) != 0 ? read.advance : 0;
    return std::max<int>(write.latency - advance, model.min_latency);
  }

  std::span<const tables::ResourceRow> resources() const { return resources_; }
  std::span<const tables::ResourceUse> uses(const tables::TimingRow& timing) const {
    return timing.resource_uses.of(resource_uses_);
  }
  std::span<const uint16_t> units(size_t resource) const { return resources_[resource].units.of(resource_units_); }
  /// Adds `times` uses of the timing to a count of cycles for each resource. A group counts its members' uses too.
  void add_demand(const tables::TimingRow& timing, int times, std::span<int> demand) const;
  /// The cycles that each of many independent instructions takes.
  double reciprocal_throughput(const tables::TimingRow& timing) const;

  /// Null unless the two would fuse, given that the second reads a result of the first.
  const tables::FusionRow* fusion(const mir::Function& function, mir::InstructionId first,
                                  mir::InstructionId second) const;

  const tables::TargetTables& tables;
  const tables::MachineModelRow& model;

 private:
  bool holds(expr::Expr condition, std::span<const mir::Operand> operands) const;
  bool is_member(tables::Range members, const mir::Function& function, mir::InstructionId id) const;

  tables::FeatureSet features_;
  std::span<const tables::ResourceRow> resources_ = model.resources.of(tables.scheduling.resources);
  std::span<const tables::ResourceUse> resource_uses_ = tables.scheduling.resource_uses;
  std::span<const uint16_t> resource_units_ = tables.scheduling.resource_units;
  bool has_groups_ = std::ranges::any_of(resources(), &tables::ResourceRow::is_group);
};

}  // namespace lockstep::sched
