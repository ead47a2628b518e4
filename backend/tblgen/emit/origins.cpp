#include "backend/tblgen/emit/origins.hpp"

#include <ranges>

namespace lockstep::tblgen {

using namespace tables;

RowOrigins::RowOrigins(const TargetTables& tables) {
  add_instruction_set(tables);
  add_selection(tables.selection);
  add_scheduling(tables);
}

void RowOrigins::add_instruction_set(const TargetTables& tables) {
  hand_down(tables.registers, &RegisterRow::sub_registers, tables.sub_registers);
  hand_down(tables.registers, &RegisterRow::units, tables.register_units);
  hand_down(tables.register_classes, &RegisterClassRow::members, tables.register_lists);
  hand_down(tables.register_classes, &RegisterClassRow::types, tables.value_types);
  hand_down(tables.instructions, &InstructionRow::implicit_defs, tables.register_lists);
  hand_down(tables.instructions, &InstructionRow::implicit_uses, tables.register_lists);
  hand_down(tables.instructions, &InstructionRow::operands, tables.operands);
  hand_down(tables.instructions, &InstructionRow::unpredictable, tables.unpredictable_cases);
  hand_down(tables.instructions, &InstructionRow::syntaxes, tables.printed_syntaxes);
  hand_down(tables.operands, &OperandRow::segments, tables.segments);
  hand_down(tables.codecs, &CodecRow::by_value, tables.codec_entries);
  hand_down(tables.codecs, &CodecRow::by_field, tables.codec_entries);
  hand_down(tables.codecs, &CodecRow::names, tables.codec_names);
  hand_down(tables.syntaxes, &SyntaxRow::pieces, tables.pieces);
  hand_down(tables.syntaxes, &SyntaxRow::views, tables.assignments);
  hand_down(tables.syntaxes, &SyntaxRow::bindings, tables.assignments);
  for (const DecoderCandidate& candidate : tables.decoder_candidates) {
    origins_.emplace(&candidate, &tables[candidate.opcode].origin);
  }
}

void RowOrigins::add_selection(const SelectionTables& selection) {
  hand_down(selection.rules, &RuleRow::pattern, selection.pattern_nodes);
  hand_down(selection.rules, &RuleRow::steps, selection.build_steps);
  hand_down(selection.pattern_nodes, &PatternNode::conditions, selection.pattern_conditions);
  hand_down(selection.build_steps, &BuildStep::arguments, selection.build_arguments);
  // A match step belongs to the first rule that it leads to.
  for (const Selector selector : {Selector::GlobalISel, Selector::SelectionDag}) {
    for (const MatchLayout layout : {MatchLayout::Flat, MatchLayout::Grouped, MatchLayout::Nested}) {
      const Origin* rule = nullptr;
      for (const MatchStep& step : std::views::reverse(selection.table(selector, layout))) {
        if (step.action == MatchAction::Accept) rule = &selection.rules[step.value].origin;
        if (step.action != MatchAction::Case && step.action != MatchAction::Switch) origins_.emplace(&step, rule);
      }
    }
  }
}

void RowOrigins::add_scheduling(const TargetTables& tables) {
  const SchedulingTables& scheduling = tables.scheduling;
  for (const MachineModelRow& model : scheduling.models) {
    const std::span<const TimingId> timings = model.instructions.of(scheduling.instruction_timings);
    for (size_t opcode = 0; opcode < timings.size(); ++opcode) {
      const Origin* instruction = &tables.instructions[opcode].origin;
      origins_.emplace(&timings[opcode], instruction);
      for (const TimingRow& timing : scheduling.timings.subspan(timings[opcode].index)) {
        origins_.emplace(&timing, instruction);
        if (!timing.condition) break;
      }
    }
  }
  hand_down(scheduling.resources, &ResourceRow::units, scheduling.resource_units);
  hand_down(scheduling.fusions, &FusionRow::first, scheduling.fusion_members);
  hand_down(scheduling.fusions, &FusionRow::second, scheduling.fusion_members);
  hand_down(scheduling.timings, &TimingRow::writes, scheduling.writes);
  hand_down(scheduling.timings, &TimingRow::reads, scheduling.reads);
  hand_down(scheduling.timings, &TimingRow::resource_uses, scheduling.resource_uses);
}

}  // namespace lockstep::tblgen
