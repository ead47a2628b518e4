#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "backend/tblgen/model/model.hpp"

// A model's WriteRes records are resolved here into one timing for each instruction, so the scheduler never sees them.

namespace lockstep::tblgen {
namespace {

using RecordList = std::vector<const Record*>;

constexpr int64_t max_figure = 255;

/// To the scheduler, any figure past the largest is as good as for ever.
uint8_t checked_figure(const Record& record, std::string_view field, int64_t value, int64_t least) {
  if (value < least) record.fail_field(field, fmt::format("{} is {}, and must be at least {}", field, value, least));
  return std::min(value, max_figure);
}

/// A negative figure asks for the default, as in LLVM's descriptions.
uint8_t figure(const Record& record, std::string_view field, int64_t fallback, int64_t least) {
  const int64_t value = record.int_or(field, -1);
  return checked_figure(record, field, value < 0 ? fallback : value, least);
}

RecordList writes_of(const Record* instruction) {
  if (instruction == nullptr || !instruction->is_set("SchedRW")) return {};
  RecordList writes = instruction->get_defs("SchedRW");
  std::erase_if(writes, [](const Record* each) { return !each->is_a("SchedWrite"); });
  return writes;
}

class Builder {
 public:
  explicit Builder(Model& model) : model_(model) {}

  tables::SchedulingTables build() {
    for (const Record* machine : model_.records.derived_from("SchedMachineModel")) {
      if (!machine->bit_or("NoModel", false)) add_model(*machine);
    }
    return {model_.keep(models_),  model_.keep(resources_), model_.keep(instruction_timings_),
            model_.keep(timings_), model_.keep(latencies_), model_.keep(resource_uses_)};
  }

 private:
  RecordList members(const Record& machine, std::string_view class_name) const {
    RecordList all = model_.records.derived_from(class_name);
    std::erase_if(all, [&](const Record* each) { return each->find_def("SchedModel") != &machine; });
    return all;
  }

  void add_model(const Record& machine) {
    tables::MachineModelRow row{.origin = model_.origin(machine), .issue_width = figure(machine, "IssueWidth", 1, 0)};
    row.issue_width = std::max<uint8_t>(row.issue_width, 1);
    own_resources_ = members(machine, "ProcResourceUnits");
    definitions_.clear();
    for (const Record* definition : members(machine, "WriteRes")) {
      const Record& write = definition->get_def("WriteType");
      if (definitions_.emplace(&write, definition).second) continue;
      definition->fail(fmt::format("{} has a WriteRes for {} already; remove one", machine.name, write.name));
    }

    std::map<std::pair<RecordList, bool>, tables::TimingId> known;
    std::vector<tables::TimingId> ids;
    for (const tables::Opcode opcode : model_.opcodes.ids()) {
      const bool loads = model_.rows.instructions[opcode.index].has(tables::InstructionFlag::MayLoad);
      const auto [entry, is_new] = known.try_emplace({writes_of(model_.opcodes[opcode]), loads}, timings_.size());
      if (is_new) add_timing(machine, entry->first.first, loads);
      ids.push_back(entry->second);
    }
    row.instructions = append(instruction_timings_, ids);

    if (own_resources_.size() > max_figure) machine.fail(fmt::format("a model has at most {} resources", max_figure));
    row.resources = {static_cast<uint32_t>(resources_.size()), static_cast<uint32_t>(own_resources_.size())};
    for (const Record* each : own_resources_)
      resources_.push_back({model_.origin(*each), figure(*each, "NumUnits", 1, 1)});
    models_.push_back(row);
  }

  void add_timing(const Record& machine, const RecordList& writes, bool loads) {
    constexpr int64_t default_load_latency = 4;
    const uint8_t default_latency = loads ? figure(machine, "LoadLatency", default_load_latency, 0) : 1;
    std::vector<uint8_t> latencies;
    std::vector<tables::ResourceUse> uses;
    int64_t micro_operations = 0;
    for (const Record* write : writes) {
      const auto found = definitions_.find(write);
      latencies.push_back(found == definitions_.end() ? default_latency : figure(*found->second, "Latency", 1, 0));
      if (found == definitions_.end()) continue;
      micro_operations += figure(*found->second, "NumMicroOps", 1, 0);
      add_uses(*found->second, uses);
    }
    if (latencies.empty()) latencies.push_back(default_latency);
    if (timings_.size() == tables::TimingId::none) machine.fail("the models have too many different timings");
    timings_.push_back({static_cast<uint8_t>(std::clamp<int64_t>(micro_operations, 1, max_figure)),
                        append(latencies_, latencies), append(resource_uses_, uses)});
  }

  void add_uses(const Record& definition, std::vector<tables::ResourceUse>& uses) {
    const RecordList resources = definition.get_defs("ProcResources");
    const std::vector<int64_t> cycles =
        definition.is_set("ReleaseAtCycles") ? definition.get_ints("ReleaseAtCycles") : std::vector<int64_t>();
    if (cycles.size() > resources.size()) {
      definition.fail_field("ReleaseAtCycles", "there are more cycle counts than resources; give one for each");
    }
    for (size_t index = 0; index < resources.size(); ++index) {
      // A group of resources stands for no particular unit.
      if (!resources[index]->is_a("ProcResourceUnits")) continue;
      // A model also has every resource that it uses.
      const size_t number = std::ranges::find(own_resources_, resources[index]) - own_resources_.begin();
      if (number == own_resources_.size()) own_resources_.push_back(resources[index]);
      const uint8_t held = checked_figure(definition, "ReleaseAtCycles", index < cycles.size() ? cycles[index] : 1, 0);
      uses.push_back({static_cast<uint8_t>(number), held});
    }
  }

  Model& model_;
  std::vector<tables::MachineModelRow> models_;
  std::vector<tables::ResourceRow> resources_;
  std::vector<tables::TimingId> instruction_timings_;
  std::vector<tables::TimingRow> timings_;
  std::vector<uint8_t> latencies_;
  std::vector<tables::ResourceUse> resource_uses_;
  // Of the model in hand.
  RecordList own_resources_;
  std::unordered_map<const Record*, const Record*> definitions_;
};

}  // namespace

tables::SchedulingTables build_scheduling(Model& model) { return Builder(model).build(); }

}  // namespace lockstep::tblgen
