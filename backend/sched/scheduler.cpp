#include "backend/sched/scheduler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "backend/sched/dependences.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tables/generic_opcodes.hpp"

// A top-down list scheduler. A region ends at a call, a side effect or a branch, or after a fixed number of
// instructions, which keeps the whole linear in the size of a block. It simulates an in-order pipeline, and takes from
// the ready list by `Priority`.

namespace lockstep::sched {
namespace {

using mir::InstructionId;
using mir::Operand;
using tables::Generic;
using tables::InstructionFlag;

constexpr size_t max_region_size = 128;
/// How many more values of a bank may be live than at the start of the region, before source order is resumed.
constexpr int max_pressure_growth = 10;

/// When each unit of a model is next free.
class Pipeline {
 public:
  Pipeline(const tables::SchedulingTables& tables, const tables::MachineModelRow& model)
      : tables_(tables), model_(model) {
    for (const tables::ResourceRow& resource : model.resources.of(tables.resources)) {
      units_.push_back({static_cast<uint32_t>(free_at_.size()), resource.units});
      free_at_.resize(free_at_.size() + resource.units);
    }
  }

  void reset() {
    std::ranges::fill(free_at_, 0);
    cycle_ = issued_ = 0;
  }

  uint32_t earliest(const tables::TimingRow& timing, uint32_t inputs_ready) const {
    const bool is_full = issued_ != 0 && issued_ + timing.micro_operations > model_.issue_width;
    uint32_t cycle = std::max(inputs_ready, cycle_ + (is_full ? 1 : 0));
    for (const tables::ResourceUse use : timing.resource_uses.of(tables_.resource_uses)) {
      cycle = std::max(cycle, free_at_[first_free(use)]);
    }
    return cycle;
  }

  void issue(const tables::TimingRow& timing, uint32_t cycle) {
    issued_ = (std::exchange(cycle_, cycle) == cycle ? issued_ : 0) + timing.micro_operations;
    for (const tables::ResourceUse use : timing.resource_uses.of(tables_.resource_uses)) {
      uint32_t& free_at = free_at_[first_free(use)];
      free_at = std::max(free_at, cycle) + use.cycles;
    }
  }

 private:
  size_t first_free(tables::ResourceUse use) const {
    const auto first = free_at_.begin() + units_[use.resource].first;
    return std::min_element(first, first + units_[use.resource].count) - free_at_.begin();
  }

  const tables::SchedulingTables& tables_;
  const tables::MachineModelRow& model_;
  /// For each resource, in free_at_.
  std::vector<tables::Range> units_;
  std::vector<uint32_t> free_at_;
  uint32_t cycle_ = 0;
  uint32_t issued_ = 0;
};

/// The least wins, by the first member that differs.
struct Priority {
  /// Under pressure, how far the node is down the source order, which is known not to make matters worse.
  uint32_t pressure = 0;
  uint32_t cycle = 0;
  /// The longest path of latencies from the node, negated.
  int32_t slack = 0;
  uint16_t node = 0;
  friend auto operator<=>(const Priority&, const Priority&) = default;
};

class Scheduler {
 public:
  Scheduler(mir::Function& function, const tables::TargetTables& tables, const tables::MachineModelRow& model)
      : function_(function),
        tables_(tables),
        model_(model),
        finder_(function, tables, model),
        pipeline_(tables.scheduling, model),
        values_(function.registers.size()),
        growth_(tables.banks.size()) {}

  void run() {
    count_uses();
    for (mir::Block& block : function_.blocks) {
      const std::span<InstructionId> code = block.instructions;
      for (size_t first = 0, last = 0; first < code.size(); first = last) {
        while (last < code.size() && last - first < max_region_size && !is_boundary(code[last])) ++last;
        if (last - first > 2) {
          schedule_region(code.subspan(first, last - first));
        } else {
          last = std::max(last, first + 1);
          for (const InstructionId id : code.subspan(first, last - first)) track_pressure(id);
        }
      }
    }
  }

 private:
  struct Value {
    uint32_t uses_left = 0;
    /// The allocator computes it just before it is read, so it takes neither time nor a register here.
    bool is_free = false;
  };
  struct Node {
    const tables::TimingRow* timing = nullptr;
    bool is_free = false;
    uint32_t waits_for = 0;
    uint32_t inputs_ready = 0;
    uint32_t height = 0;
    /// In successors_.
    tables::Range successors;
  };

  bool is_free(InstructionId id) const {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    if (opcode == Generic::ImplicitDef) return true;
    return tables_[opcode].has(InstructionFlag::Rematerializable) &&
           std::ranges::none_of(function_.operands(id), &Operand::is_virtual_use);
  }

  bool is_boundary(InstructionId id) const {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    const tables::InstructionRow& row = tables_[opcode];
    return opcode == Generic::Phi || opcode == Generic::Arguments || row.has(InstructionFlag::Call) ||
           row.has(InstructionFlag::Terminator) || row.has(InstructionFlag::HasSideEffects);
  }

  void count_uses() {
    for (const mir::Block& block : function_.blocks) {
      for (const InstructionId id : block.instructions) {
        for (const Operand& operand : function_.operands(id)) {
          if (operand.is_virtual_use()) ++values_[operand.reg()].uses_left;
          if (operand.is_virtual_def()) values_[operand.reg()].is_free = is_free(id);
        }
      }
    }
  }

  void track_pressure(InstructionId id) {
    for (const Operand& operand : function_.operands(id)) {
      if (!operand.is_virtual() || values_[operand.reg()].is_free) continue;
      uint32_t& uses_left = values_[operand.reg()].uses_left;
      int& growth = growth_[function_.registers[operand.reg()].bank];
      if (operand.is_def) growth += uses_left != 0 ? 1 : 0;
      if (!operand.is_def && --uses_left == 0) --growth;
    }
  }

  void build_graph(std::span<const InstructionId> region) {
    nodes_.clear();
    for (const InstructionId id : region) {
      nodes_.push_back({&tables_.scheduling.timing(model_, function_.instructions[id].opcode), is_free(id)});
    }
    const std::span<const Dependence> dependences = finder_.find(region);
    for (const Dependence& each : dependences) ++nodes_[each.from].successors.count;
    uint32_t total = 0;
    for (Node& node : nodes_) {
      node.successors.first = total;
      total += std::exchange(node.successors.count, 0);
      node.height = tables_.scheduling.latencies[node.timing->latencies.first];
    }
    successors_.resize(total);
    for (const Dependence& each : std::views::reverse(dependences)) {
      Node& from = nodes_[each.from];
      successors_[from.successors.first + from.successors.count++] = each;
      from.height = std::max(from.height, each.latency + nodes_[each.to].height);
      ++nodes_[each.to].waits_for;
    }
  }

  Priority priority(uint16_t index, bool is_under_pressure) const {
    const Node& node = nodes_[index];
    if (node.is_free) return {.slack = INT32_MIN, .node = index};
    return {is_under_pressure ? index : 0U, pipeline_.earliest(*node.timing, node.inputs_ready),
            -static_cast<int32_t>(node.height), index};
  }

  void schedule_region(std::span<InstructionId> region) {
    source_.assign(region.begin(), region.end());
    build_graph(region);
    pipeline_.reset();
    std::ranges::fill(growth_, 0);
    for (size_t index = 0; index < nodes_.size(); ++index) {
      if (nodes_[index].waits_for == 0) ready_.push_back(index);
    }
    for (InstructionId& place : region) {
      const bool is_under_pressure = *std::ranges::max_element(growth_) >= max_pressure_growth;
      Priority best = priority(ready_[0], is_under_pressure);
      for (const uint16_t index : std::span(ready_).subspan(1))
        best = std::min(best, priority(index, is_under_pressure));
      std::erase(ready_, best.node);
      place = source_[best.node];
      track_pressure(place);
      release_successors(nodes_[best.node], best.cycle);
    }
  }

  void release_successors(const Node& node, uint32_t cycle) {
    if (!node.is_free) pipeline_.issue(*node.timing, cycle);
    for (const Dependence& each : node.successors.of(std::span<const Dependence>(successors_))) {
      Node& successor = nodes_[each.to];
      if (!node.is_free) successor.inputs_ready = std::max(successor.inputs_ready, cycle + each.latency);
      if (--successor.waits_for == 0) ready_.push_back(each.to);
    }
  }

  mir::Function& function_;
  const tables::TargetTables& tables_;
  const tables::MachineModelRow& model_;
  DependenceFinder finder_;
  Pipeline pipeline_;
  IdVector<mir::VirtualRegister, Value> values_;
  IdVector<tables::Bank, int> growth_;
  std::vector<InstructionId> source_;
  std::vector<Node> nodes_;
  std::vector<Dependence> successors_;
  std::vector<uint16_t> ready_;
};

}  // namespace

const tables::MachineModelRow* find_model(const tables::TargetTables& tables, std::string_view processor) {
  std::string known;
  for (const tables::ProcessorRow& row : tables.processors) {
    known += fmt::format("{}{}", known.empty() ? "" : ", ", tables[row.name]);
    if (tables[row.name] != processor) continue;
    for (const tables::MachineModelRow& model : tables.scheduling.models) {
      if (tables[model.origin.name] == tables[row.model]) return &model;
    }
    return nullptr;
  }
  throw InputError(fmt::format("unknown processor '{}'; the description has {}", processor, known));
}

void schedule(mir::Function& function, const tables::TargetTables& tables, const tables::MachineModelRow& model) {
  Scheduler(function, tables, model).run();
}

}  // namespace lockstep::sched
