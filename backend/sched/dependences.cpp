#include "backend/sched/dependences.hpp"

#include <algorithm>

#include "backend/sched/paths.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::sched {
namespace {

using mir::InstructionId;
using mir::Operand;
using tables::InstructionFlag;
using Kind = DependenceKind;

bool can_be_base(const Operand& operand) {
  return !operand.is_def &&
         (operand.is_virtual() || operand.kind == Operand::Kind::Physical || operand.kind == Operand::Kind::Slot);
}

/// One or two data registers, a base that is not updated, and an immediate.
bool has_plain_offset(std::span<const Operand> operands, std::span<const tables::OperandRow> rows) {
  if (operands.size() != rows.size() || (rows.size() != 3 && rows.size() != 4)) return false;
  return operands.back().kind == Operand::Kind::Immediate && can_be_base(operands[operands.size() - 2]) &&
         rows[rows.size() - 2].tied_to < 0;
}

}  // namespace

GraphBuilder::GraphBuilder(const mir::Function& function, const Processor& processor, const Conventions& conventions,
                           const Options& options, bool is_allocated, const PhiOrder* phis)
    : function_(function),
      processor_(processor),
      tables_(processor.tables),
      conventions_(conventions),
      options_(options),
      is_allocated_(is_allocated),
      phis_(phis),
      unit_count_(tables_.registers.size()),
      places_(unit_count_ + (is_allocated ? 0 : function.registers.size())),
      memory_(function) {
  constexpr size_t usual_region_size = 32;
  graph_.nodes.reserve(usual_region_size);
  graph_.edges.reserve(4 * usual_region_size);
  reads_.reserve(2 * usual_region_size);
  written_.reserve(usual_region_size);
}

const Graph& GraphBuilder::build(const Region& region) {
  graph_.nodes.clear();
  graph_.edges.clear();
  graph_.carried.clear();
  graph_.loop.reset();
  has_successor_.assign(region.instructions.size(), false);
  for (const InstructionId id : region.instructions) add_node(id, region.is_closed && id == region.instructions.back());

  measure_paths(graph_);
  const tables::InstructionRow& last = tables_[function_.instructions[region.instructions.back()].opcode];
  if (last.has(InstructionFlag::Branch)) hasten_condition(graph_, processor_.model);
  if (region.is_loop && options_.cyclic_path) {
    add_carried_edges(region.block);
    measure_loop(graph_, processor_);
  }

  for (const Place place : written_) places_[place] = {};
  for (const Read& read : reads_) places_[read.place] = {};
  written_.clear();
  reads_.clear();
  memory_.clear();
  return graph_;
}

void GraphBuilder::add_node(InstructionId id, bool closes_region) {
  const NodeIndex index = graph_.nodes.size();
  Node& node = graph_.nodes.emplace_back();
  node.instruction = id;
  node.timing = &processor_.timing(function_.instructions[id].opcode, function_.operands(id));
  const auto [first, last] = std::ranges::minmax(processor_.writes(*node.timing), {}, &tables::WriteRow::latency);
  node.first_result = first.latency;
  node.last_result = last.latency;

  node.predecessors.first = graph_.edges.size();
  add_memory(index);
  add_registers(index);
  for (NodeIndex earlier = 0; closes_region && earlier < index; ++earlier) {
    if (!has_successor_[earlier]) add_edge({earlier, index, Kind::Order});
  }
  node.predecessors.count = graph_.edges.size() - node.predecessors.first;
  if (options_.fusion) find_fusion(index);
}

[[gnu::always_inline]] inline void GraphBuilder::add_edge(const Edge& edge) {
  if (edge.from == no_node || edge.from == edge.to || edge.kind == options_.dropped) return;
  has_successor_[edge.from] = true;
  append(graph_.edges, edge);
}

template <typename Visit>
void GraphBuilder::for_each_place(const Operand& operand, const Visit& visit) const {
  if (operand.is_virtual()) visit(place_of(operand.reg()));
  if (operand.kind != Operand::Kind::Physical) return;
  for (const uint16_t unit : tables_.units(operand.physical_register())) {
    if (unit != tables_.units(conventions_.zero).front()) visit(unit);
  }
}

void GraphBuilder::add_read(NodeIndex node, const Operand& operand, tables::ReadRow row, bool is_implicit) {
  for_each_place(operand, [&](Place place) {
    PlaceState& state = places_[place];
    if (state.writer != no_node)
      add_edge(
          {state.writer, node, is_implicit ? Kind::Flags : Kind::True, true, processor_.latency(*state.write, row)});
    append(reads_, {place, node, row, state.writer == no_node, state.last_read});
    state.last_read = reads_.size() - 1;
  });
}

void GraphBuilder::add_write(NodeIndex node, const Operand& operand, const tables::WriteRow& row, bool is_implicit) {
  for_each_place(operand, [&](Place place) {
    PlaceState& state = places_[place];
    for (uint32_t read = state.last_read; read != no_read; read = reads_[read].previous)
      add_edge({reads_[read].node, node, is_implicit ? Kind::Flags : Kind::Anti});
    // A read of the last write already comes between the two.
    if (state.last_read == no_read) add_edge({state.writer, node, is_implicit ? Kind::Flags : Kind::Output});
    state = {node, &row};
    written_.push_back(place);
  });
}

void GraphBuilder::follow_phi_readers(NodeIndex node, const Operand& result) {
  const mir::VirtualRegister phi =
      phis_ != nullptr && result.is_virtual() ? phis_->phi_of(result.reg()) : mir::VirtualRegister();
  if (!phi) return;
  for (uint32_t read = places_[place_of(phi)].last_read; read != no_read; read = reads_[read].previous)
    add_edge({reads_[read].node, node, Kind::Anti});
}

void GraphBuilder::add_registers(NodeIndex node) {
  const tables::TimingRow& timing = *graph_.nodes[node].timing;
  const tables::Opcode opcode = function_.instructions[graph_.nodes[node].instruction].opcode;
  const std::span<const Operand> operands = function_.operands(graph_.nodes[node].instruction);
  size_t input = 0;
  for (const Operand& operand : operands) {
    if (can_be_base(operand)) add_read(node, operand, processor_.read(timing, input++), false);
  }
  for (const tables::Register reg : tables_.implicit_uses(opcode))
    add_read(node, Operand::physical(reg), processor_.read(timing, input++), true);

  size_t result = 0;
  for (const Operand& operand : operands) {
    if (!operand.is_def) continue;
    add_write(node, operand, processor_.write(timing, result++), false);
    follow_phi_readers(node, operand);
  }
  for (const tables::Register reg : tables_.implicit_defs(opcode))
    add_write(node, Operand::physical(reg), processor_.write(timing, result++), true);
  if (is_allocated_ && tables_[opcode].has(InstructionFlag::Pseudo))
    add_write(node, Operand::physical(conventions_.scratch), processor_.write(timing, result), false);
}

void GraphBuilder::add_memory(NodeIndex node) {
  const InstructionId id = graph_.nodes[node].instruction;
  const mir::Instruction& instruction = function_.instructions[id];
  const tables::InstructionRow& row = tables_[instruction.opcode];
  if (!row.has(InstructionFlag::MayLoad) && !row.has(InstructionFlag::MayStore)) return;
  graph_.nodes[node].accesses_memory = true;

  Access access{node, row.has(InstructionFlag::MayStore), instruction.memory};
  const std::span<const Operand> operands = function_.operands(id);
  if (has_plain_offset(operands, tables_.operands_of(instruction.opcode))) {
    access.base = operands[operands.size() - 2];
    access.offset = operands.back().value;
    if (access.base.kind == Operand::Kind::Physical)
      for_each_place(access.base, [&](Place place) { access.base_writer = places_[place].writer; });
  } else {
    access.memory.bytes = 0;
  }
  for (const Access& earlier : memory_.add(access)) add_edge({earlier.node, node, Kind::Memory});
  if (options_.cluster) memory_.cluster(graph_.nodes);
}

void GraphBuilder::find_fusion(NodeIndex node) {
  for (const Edge& edge : graph_.predecessors(node)) {
    Node& first = graph_.nodes[edge.from];
    if (!edge.carries_value || first.fused.before != no_node || first.fused.after != no_node) continue;
    if (processor_.fusion(function_, first.instruction, graph_.nodes[node].instruction) == nullptr) continue;
    first.fused.after = node;
    graph_.nodes[node].fused.before = edge.from;
    return;
  }
}

void GraphBuilder::add_carried_edges(mir::BlockId block) {
  const auto carry = [&](const PlaceState& source, const Read& read) {
    if (source.writer == no_node) return;
    graph_.carried.push_back({source.writer, read.node, Kind::True, true, processor_.latency(*source.write, read.row)});
  };
  for (const Read& read : reads_) {
    if (read.is_exposed) carry(places_[read.place], read);
  }
  for (const InstructionId phi : function_.blocks[block].instructions) {
    if (function_.instructions[phi].opcode != tables::Generic::Phi) break;
    const std::span<const Operand> operands = function_.operands(phi);
    const auto edge = std::ranges::find(operands, Operand::of(block));
    if (edge == operands.end() || !edge[-1].is_virtual()) continue;
    for (uint32_t read = places_[place_of(operands[0].reg())].last_read; read != no_read; read = reads_[read].previous)
      carry(places_[place_of(edge[-1].reg())], reads_[read]);
  }
}

}  // namespace lockstep::sched
