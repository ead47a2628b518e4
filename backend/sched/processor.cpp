#include "backend/sched/processor.hpp"

#include <fmt/core.h>

#include <array>

#include "backend/support/diagnostic.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::sched {
namespace {

using mir::Operand;

/// What a predicate sees. Anything but a number or a physical register equals only itself.
int64_t value_of(const Operand& operand) {
  constexpr unsigned kind_shift = 48;
  if (operand.kind == Operand::Kind::Immediate) return operand.value;
  if (operand.kind == Operand::Kind::Physical) return operand.index;
  return (static_cast<int64_t>(operand.kind) + 1) << kind_shift | operand.index;
}

}  // namespace

const tables::ProcessorRow& find_processor(const tables::TargetTables& tables, std::string_view name) {
  NearestName nearest(name);
  std::string known;
  for (const tables::ProcessorRow& row : tables.processors) {
    if (std::ranges::equal(tables[row.name], name, {}, tables::lower_case, tables::lower_case)) return row;
  }
  for (const tables::ProcessorRow& row : tables.processors) {
    nearest.offer(tables[row.name]);
    known += fmt::format("{}{}", known.empty() ? "" : ", ", tables[row.name]);
  }
  const std::string hint = nearest.best().empty() ? "" : fmt::format(" (did you mean '{}'?)", nearest.best());
  throw InputError(fmt::format("unknown processor '{}'{}; the description has {}", name, hint, known));
}

const tables::MachineModelRow* find_model(const tables::TargetTables& tables, std::string_view processor) {
  const std::string_view name = tables[find_processor(tables, processor).model];
  for (const tables::MachineModelRow& model : tables.scheduling.models) {
    if (tables[model.origin.name] == name) return &model;
  }
  return nullptr;
}

bool Processor::holds(expr::Expr condition, std::span<const Operand> operands) const {
  if (!condition) return true;
  std::array<int64_t, tables::max_operands> values = {};
  std::ranges::transform(operands.first(std::min(operands.size(), values.size())), values.begin(), value_of);
  return tables.evaluate(condition, values) != 0;
}

const tables::TimingRow& Processor::timing(tables::Opcode opcode, std::span<const Operand> operands) const {
  const tables::TimingRow* row = &tables.scheduling.timing(model, opcode);
  while (!holds(row->condition, operands)) ++row;
  return *row;
}

void Processor::add_demand(const tables::TimingRow& timing, int times, std::span<int> demand) const {
  for (const tables::ResourceUse use : uses(timing)) {
    demand[use.resource] += times * use.cycles;
    for (size_t group = 0; has_groups_ && group < demand.size(); ++group) {
      if (group != use.resource && std::ranges::includes(units(group), units(use.resource)))
        demand[group] += times * use.cycles;
    }
  }
}

double Processor::reciprocal_throughput(const tables::TimingRow& timing) const {
  if (uses(timing).empty()) return static_cast<double>(timing.micro_operations) / model.issue_width;
  std::vector<int> demand(resources().size());
  add_demand(timing, 1, demand);
  double worst = 0;
  for (size_t resource = 0; resource < demand.size(); ++resource)
    worst = std::max(worst, static_cast<double>(demand[resource]) / units(resource).size());
  return worst;
}

bool Processor::is_member(tables::Range members, const mir::Function& function, mir::InstructionId id) const {
  const std::span<const tables::FusionMember> rows = members.of(tables.scheduling.fusion_members);
  const tables::Opcode opcode = function.instructions[id].opcode;
  const auto found = std::ranges::lower_bound(rows, opcode, {}, &tables::FusionMember::opcode);
  return found != rows.end() && found->opcode == opcode && holds(found->condition, function.operands(id));
}

const tables::FusionRow* Processor::fusion(const mir::Function& function, mir::InstructionId first,
                                           mir::InstructionId second) const {
  for (const tables::FusionRow& row : tables.scheduling.fusions) {
    if ((row.feature & features_) != 0 && is_member(row.second, function, second) &&
        is_member(row.first, function, first))
      return &row;
  }
  return nullptr;
}

}  // namespace lockstep::sched
