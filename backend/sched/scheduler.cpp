#include "backend/sched/scheduler.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "backend/sched/observer.hpp"
#include "backend/sched/paths.hpp"
#include "backend/tables/generic_opcodes.hpp"

// A block is cut into regions at the instructions that nothing may pass. For each region, dependences.cpp builds a
// graph, and list_scheduler.cpp orders it as a strategy directs, with pipeline.cpp and pressure.cpp to say what each
// choice would cost. Where several orders are tried, the same two judge them.

namespace lockstep::sched {
namespace {

using mir::InstructionId;
using mir::Operand;
using tables::Generic;
using tables::InstructionFlag;

bool may_run_short(const mir::Function& function, const Conventions& conventions) {
  BankCounts left = conventions.capacity;
  for (const mir::Block& block : function.blocks) {
    for (const InstructionId id : block.instructions) {
      for (const Operand& operand : function.operands(id)) {
        if (operand.is_virtual_def() && --left[function.registers[operand.reg()].bank] < 0) return true;
      }
    }
  }
  return false;
}

class Scheduler {
 public:
  Scheduler(mir::Function& function, const Processor& processor, const Conventions& conventions, const Options& options,
            bool is_allocated)
      : function_(function),
        processor_(processor),
        tables_(processor.tables),
        conventions_(conventions),
        options_(options),
        is_allocated_(is_allocated),
        direction_(is_allocated ? options.direction_after : options.direction_before),
        strategy_(make_strategy(options.strategy, options.seed)),
        phis_(!is_allocated && strategy_->is_cautious() ? std::make_optional<PhiOrder>(function) : std::nullopt),
        builder_(function, processor, conventions, options, is_allocated, phis_ ? &*phis_ : nullptr),
        list_scheduler_(processor, *strategy_, options.observer != nullptr),
        pipeline_(processor) {
    if (!is_allocated && options.register_pressure && may_run_short(function, conventions))
      values_.emplace(function, tables_, conventions.capacity);
    attempts_.emplace_back();
    for (const Direction direction : direction_ ? std::span(&*direction_, 1) : strategy_->directions())
      attempts_.push_back({direction});
  }

  void run() {
    for (const mir::BlockId block : function_.blocks.ids()) {
      const std::span<const InstructionId> code = function_.blocks[block].instructions;
      size_t first = 0;
      while (first < code.size() && is_prologue(code[first])) ++first;
      const size_t body = first;
      while (first < code.size()) {
        size_t last = first + 1;
        while (last < code.size() && last - first < max_region_size && !is_boundary(code[last - 1])) ++last;
        schedule_region(block, first, last, first == body);
        first = last;
      }
    }
  }

 private:
  const tables::InstructionRow& row_of(InstructionId id) const { return tables_[function_.instructions[id].opcode]; }

  bool is_prologue(InstructionId id) const {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    return opcode == Generic::Phi || opcode == Generic::Arguments;
  }

  bool is_boundary(InstructionId id) const {
    const tables::InstructionRow& row = row_of(id);
    if (row.has(InstructionFlag::Call) || row.has(InstructionFlag::Terminator) ||
        row.has(InstructionFlag::HasSideEffects))
      return true;
    return std::ranges::any_of(function_.operands(id), [&](const Operand& operand) {
      return operand.is_def && operand.kind == Operand::Kind::Physical &&
             tables_.units(operand.physical_register()).front() == tables_.units(conventions_.stack_pointer).front();
    });
  }

  void schedule_region(mir::BlockId block, size_t first, size_t last, bool starts_block) {
    const mir::Block& whole = function_.blocks[block];
    const std::span<InstructionId> code = std::span(function_.blocks[block].instructions).subspan(first, last - first);
    members_.clear();
    free_.clear();
    for (const InstructionId id : code)
      (!is_allocated_ && is_free(function_, tables_, id) ? free_ : members_).push_back(id);
    Region region{block, members_, is_boundary(code.back())};
    if (members_.size() < (region.is_closed && options_.observer == nullptr ? 3 : 2)) return;
    region.is_loop = starts_block && std::ranges::count(whole.successors, block) != 0 &&
                     row_of(code.back()).has(InstructionFlag::Branch);

    if (phis_) phis_->sink_next_values(std::span(members_).first(members_.size() - region.is_closed), tables_);
    const Graph& graph = builder_.build(region);
    if (values_) values_->enter(graph, block, first, last);
    const Schedule& chosen = choose_schedule(graph);
    if (options_.observer != nullptr)
      options_.observer->scheduled({function_, processor_, region, is_allocated_, graph, attempts_, chosen});
    std::ranges::transform(chosen.order, std::ranges::copy(free_, code.begin()).out,
                           [&](NodeIndex node) { return members_[node]; });
  }

  /// Tries one direction after another, until a schedule cannot be bettered.
  const Schedule& choose_schedule(const Graph& graph) {
    strategy_->enter(graph);
    fewest_cycles_ = bound_.fewest_cycles(graph, processor_);
    Schedule& source = attempts_.front();
    source.order.resize(graph.nodes.size());
    std::iota(source.order.begin(), source.order.end(), 0);
    const bool is_explained = options_.observer != nullptr;
    const bool is_judged = strategy_->is_cautious() || attempts_.size() > 2 || is_explained;
    if (is_judged) judge(graph, source);

    const Schedule* best = strategy_->is_cautious() && is_unbeatable(graph, source) ? &source : nullptr;
    for (Schedule& attempt : std::span(attempts_).subspan(1)) {
      const bool is_settled = best != nullptr && is_unbeatable(graph, *best);
      if (is_settled && !is_explained) break;
      list_scheduler_.run(graph, values_ ? &*values_ : nullptr, attempt);
      if (is_judged) judge_once(graph, attempt);
      if (!is_settled && (best == nullptr || cost(graph, attempt) < cost(graph, *best))) best = &attempt;
    }
    return strategy_->is_cautious() && cost(graph, source) < cost(graph, *best) ? source : *best;
  }

  /// It is as short as any can be, and there is nothing else to gain.
  bool is_unbeatable(const Graph& graph, const Schedule& schedule) const {
    if (schedule.excess != 0 || schedule.cycles > fewest_cycles_ || (graph.loop && graph.loop->overlaps)) return false;
    int fusable = 0;
    for (size_t index = 0; index < graph.nodes.size(); ++index) {
      const Node& node = graph.nodes[index];
      fusable += node.fused.after != no_node ? 1 : 0;
      if (!schedule.direction && node.clustered.after != no_node && node.clustered.after != index + 1) return false;
    }
    return schedule.fused_pairs == fusable;
  }

  /// Attempts often arrive at an order that has been judged already.
  void judge_once(const Graph& graph, Schedule& schedule) {
    const Schedule* same = std::ranges::find(attempts_.data(), &schedule, schedule.order, &Schedule::order);
    if (same == &schedule) return judge(graph, schedule);
    schedule.cycles = same->cycles;
    schedule.excess = same->excess;
    schedule.fused_pairs = same->fused_pairs;
  }

  void judge(const Graph& graph, Schedule& schedule) {
    schedule.cycles = pipeline_.run(graph, schedule.order);
    schedule.excess = values_ ? pressure_.peak_excess(*values_, schedule.order) : 0;
    schedule.fused_pairs = 0;
    for (size_t place = 1; place < schedule.order.size(); ++place)
      schedule.fused_pairs += graph.nodes[schedule.order[place]].fused.before == schedule.order[place - 1] ? 1 : 0;
  }

  /// One pass through a loop whose iterations overlap says nothing of its speed.
  static std::tuple<int, int, int> cost(const Graph& graph, const Schedule& schedule) {
    return {schedule.excess, -schedule.fused_pairs, graph.loop && graph.loop->overlaps ? 0 : schedule.cycles};
  }

  mir::Function& function_;
  const Processor& processor_;
  const tables::TargetTables& tables_;
  const Conventions& conventions_;
  const Options& options_;
  const bool is_allocated_;
  const std::optional<Direction> direction_;
  std::unique_ptr<Strategy> strategy_;
  const std::optional<PhiOrder> phis_;
  GraphBuilder builder_;
  ListScheduler list_scheduler_;
  Pipeline pipeline_;
  std::optional<RegionValues> values_;
  Pressure pressure_;
  CycleBound bound_;
  int fewest_cycles_ = 0;
  /// The source order, and then one for each direction.
  std::vector<Schedule> attempts_;
  /// The region's instructions. Those that are free go to its top.
  std::vector<InstructionId> members_;
  std::vector<InstructionId> free_;
};

}  // namespace

void schedule_before_allocation(mir::Function& function, const Processor& processor, const Conventions& conventions,
                                const Options& options) {
  if (options.before_allocation) Scheduler(function, processor, conventions, options, false).run();
}

void schedule_after_allocation(mir::Function& function, const Processor& processor, const Conventions& conventions,
                               const Options& options) {
  if (options.after_allocation.value_or(processor.model.schedules_after_allocation))
    Scheduler(function, processor, conventions, options, true).run();
}

}  // namespace lockstep::sched
