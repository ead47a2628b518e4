#include <map>

#include "backend/tblgen/model/scheduling/figures.hpp"
#include "backend/tblgen/model/scheduling/resolver.hpp"
#include "backend/tblgen/model/scheduling/resources.hpp"

// Each model is resolved here into timings for each instruction, so the scheduler never sees a write or a read by name.

namespace lockstep::tblgen {
namespace {

using namespace tables;

constexpr int64_t default_load_latency = 4;
constexpr int64_t default_high_latency = 10;
constexpr int64_t default_mispredict_penalty = 10;
constexpr size_t max_write_lists = std::numeric_limits<WriteLists>::digits;

struct Rows {
#define LOCKSTEP_GROWING_TABLE(Row, member, file) std::vector<Row> member;
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_GROWING_TABLE)
#undef LOCKSTEP_GROWING_TABLE
};

class ModelBuilder {
 public:
  ModelBuilder(Model& model, const Record& machine, InstructionSets& sets, SchedulingPredicates& predicates, Rows& rows)
      : model_(model),
        machine_(machine),
        predicates_(predicates),
        rows_(rows),
        resolver_(model, machine, sets, predicates),
        resources_(model.records, machine) {}

  MachineModelRow build() {
    std::vector<TimingId> ids;
    for (const Opcode opcode : model_.opcodes.ids()) ids.push_back(timing_of(opcode));
    mark_write_lists();
    return {.origin = model_.origin(machine_),
            .issue_width = std::max<uint8_t>(figure(machine_, "IssueWidth", 1), 1),
            .buffer_size = figure<uint16_t>(machine_, "MicroOpBufferSize", 0),
            .loop_buffer_size = figure<uint16_t>(machine_, "LoopMicroOpBufferSize", 0),
            .min_latency = min_latency_,
            .mispredict_penalty = figure(machine_, "MispredictPenalty", default_mispredict_penalty),
            .schedules_after_allocation = machine_.bit_or("PostRAScheduler", false),
            .unit_count = resources_.unit_count(),
            .resources = resources_.append_rows(model_, rows_.resources, rows_.resource_units),
            .instructions = append(rows_.instruction_timings, ids)};
  }

 private:
  TimingId timing_of(Opcode opcode) {
    const bool loads = model_.rows.instructions[opcode.index].has(InstructionFlag::MayLoad);
    const std::pair key(resolver_.operands_of(opcode), loads);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;

    const TimingId id(rows_.timings.size());
    for (const Resolution& resolution : resolver_.resolve(opcode)) {
      if (rows_.timings.size() == TimingId::none) machine_.fail("the models have too many different timings");
      rows_.timings.push_back(make_timing(resolution, loads));
      rows_.timings.back().condition = predicates_.compile(machine_, resolution.condition, opcode);
    }
    if (!resolver_.met_variant()) known_.emplace(key, id);
    return id;
  }

  uint8_t default_latency(const Record* write, bool loads) const {
    if (write != nullptr && write->is_a("HighLatencyWrite"))
      return figure(machine_, "HighLatency", default_high_latency);
    return loads ? figure(machine_, "LoadLatency", default_load_latency) : 1;
  }

  /// Adds a step's cost to the timing, and gives its latency.
  uint8_t add_step(ResolvedWrite::Step step, bool loads, TimingRow& timing, std::vector<ResourceUse>& uses) {
    if (step.cost == nullptr || step.cost->bit_or("Unsupported", false)) {
      timing.micro_operations = std::max<uint8_t>(timing.micro_operations, 1);
      return default_latency(step.write, loads);
    }
    const Record& cost = *step.cost;
    timing.micro_operations = saturate(timing.micro_operations + figure(cost, "NumMicroOps", 1));
    timing.begins_group |= cost.bit_or("BeginGroup", false) || cost.bit_or("SingleIssue", false);
    timing.ends_group |= cost.bit_or("EndGroup", false) || cost.bit_or("SingleIssue", false);
    timing.retires_out_of_order |= cost.bit_or("RetireOOO", false);
    resources_.add_uses(cost, uses);
    return figure(cost, "Latency", 1);
  }

  TimingRow make_timing(const Resolution& resolution, bool loads) {
    TimingRow timing{.micro_operations = resolution.writes.empty()};
    std::vector<WriteRow> writes;
    std::vector<ResourceUse> uses;
    std::string source;
    for (const ResolvedWrite& write : resolution.writes) {
      int64_t latency = 0;
      for (const ResolvedWrite::Step& step : write.steps) {
        latency += add_step(step, loads, timing, uses);
        if (!source.empty()) source += &step == write.steps.data() ? ", " : " + ";
        source += step.write->is_anonymous ? "(anonymous)" : step.write->name;
        if (step.cost == nullptr) source += " (default)";
      }
      write_names_.emplace_back(rows_.writes.size() + writes.size(), write.names);
      writes.push_back({std::max(saturate(latency), min_latency_)});
    }
    if (writes.empty()) writes.push_back({std::max(default_latency(nullptr, loads), min_latency_)});

    std::vector<ReadRow> reads;
    for (const Record* advance : resolution.advances)
      reads.push_back(advance == nullptr ? ReadRow() : read_row(*advance));
    while (!reads.empty() && reads.back().advance == 0) reads.pop_back();
    timing.source = model_.text(source);
    timing.writes = append(rows_.writes, writes);
    timing.reads = append(rows_.reads, reads);
    timing.resource_uses = append(rows_.resource_uses, uses);
    return timing;
  }

  ReadRow read_row(const Record& advance) {
    if (advance.bit_or("Unsupported", false)) return {};
    const RecordList valid = advance.get_defs("ValidWrites");
    const size_t list = std::ranges::find(write_lists_, valid) - write_lists_.begin();
    if (list == max_write_lists)
      advance.fail(fmt::format("a model has at most {} different lists of ValidWrites", max_write_lists - 1));
    if (list == write_lists_.size()) write_lists_.push_back(valid);
    return {static_cast<int16_t>(std::clamp<int64_t>(advance.get_int("Cycles"), -UINT8_MAX, UINT8_MAX)),
            static_cast<uint8_t>(list)};
  }

  void mark_write_lists() {
    for (const auto& [row, names] : write_names_) {
      for (size_t list = 0; list < write_lists_.size(); ++list) {
        if (std::ranges::find_first_of(names, write_lists_[list]) != names.end())
          rows_.writes[row].lists |= WriteLists{1} << list;
      }
    }
  }

  Model& model_;
  const Record& machine_;
  SchedulingPredicates& predicates_;
  Rows& rows_;
  ScheduleResolver resolver_;
  ModelResources resources_;
  const uint8_t min_latency_ = figure(machine_, "MinLatency", 0);
  /// By the list of writes and reads, and whether the instruction loads.
  std::map<std::pair<const Value*, bool>, TimingId> known_;
  std::vector<RecordList> write_lists_ = {RecordList()};
  std::vector<std::pair<size_t, RecordList>> write_names_;
};

Range add_fusion_members(Model& model, SchedulingPredicates& predicates, const Record& predicate, Rows& rows) {
  std::vector<FusionMember> members;
  for (const Opcode opcode : model.opcodes.ids()) {
    const Condition condition = predicates.specialize(predicate, opcode);
    if (condition.value || !condition.text.empty())
      members.push_back({opcode, predicates.compile(predicate, condition.text, opcode)});
  }
  return append(rows.fusion_members, members);
}

}  // namespace

SchedulingTables build_scheduling(Model& model) {
  Rows rows;
  InstructionSets sets(model.records);
  SchedulingPredicates predicates(model);
  for (const Record* machine : model.records.derived_from("SchedMachineModel")) {
    if (!machine->bit_or("NoModel", false))
      rows.models.push_back(ModelBuilder(model, *machine, sets, predicates, rows).build());
  }
  for (const Record* fusion : model.records.derived_from("SimpleFusion")) {
    rows.fusions.push_back({model.origin(*fusion), FeatureSet{1} << model.features[fusion].index,
                            add_fusion_members(model, predicates, fusion->get_def("FirstPred"), rows),
                            add_fusion_members(model, predicates, fusion->get_def("SecondPred"), rows)});
  }

  SchedulingTables kept;
#define LOCKSTEP_KEEP_TABLE(Row, member, file) kept.member = model.keep(rows.member);
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_KEEP_TABLE)
#undef LOCKSTEP_KEEP_TABLE
  return kept;
}

}  // namespace lockstep::tblgen
