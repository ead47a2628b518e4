#include "fuzz/mutation/mutant.hpp"

#include <fmt/core.h>

#include <array>

#include "backend/pipeline/compile.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/selection_text.hpp"
#include "backend/tables/semantics.hpp"

namespace lockstep::fuzz {
namespace {

constexpr unsigned placing_attempts = 20000;

constexpr std::array kinds = {
    FaultKind{"encoding-bit", FaultArea::Encoding, flip_encoding_bit},
    FaultKind{"swapped-fields", FaultArea::Encoding, swap_encoded_operands},
    FaultKind{"immediate-range", FaultArea::Encoding, change_immediate_range},
    FaultKind{"immediate-scale", FaultArea::Encoding, change_immediate_scale},
    FaultKind{"alias-guard", FaultArea::Alias, spoil_alias_guard},
    FaultKind{"swapped-operands", FaultArea::Rule, swap_rule_operands},
    FaultKind{"wrong-opcode", FaultArea::Rule, change_rule_opcode},
    FaultKind{"dropped-predicate", FaultArea::Rule, drop_rule_predicate},
    FaultKind{"flag-definition", FaultArea::Effect, drop_flag_definition},
    FaultKind{"memory-effect", FaultArea::Effect, drop_memory_effect},
    FaultKind{"semantics", FaultArea::Semantics, spoil_semantics},
};

std::string find_unencodable_argument(const tables::TargetTables& tables) {
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    for (const tables::BuildStep& step : tables.selection.steps_of(rule)) {
      if (is_generic(step.opcode)) continue;
      const tables::OperandRow* next = tables.operands_of(step.opcode).data() + tables[step.opcode].output_count;
      for (const tables::BuildArgument& argument : tables.selection.arguments_of(step)) {
        const tables::OperandRow& operand = *next++;
        if (const tables::Register named(argument.value); argument.kind == tables::BuildArgument::Kind::Register &&
                                                          operand.register_class &&
                                                          !tables.contains(operand.register_class, named)) {
          return fmt::format("in {}, ${} cannot be {}", describe_rule(tables, rule), tables[operand.name],
                             tables.name(named));
        }
        if (argument.kind != tables::BuildArgument::Kind::Literal || can_encode(tables, operand.codec, argument.value))
          continue;
        return fmt::format("in {}, ${} cannot be {}", describe_rule(tables, rule), tables[operand.name],
                           argument.value);
      }
    }
  }
  return "";
}

}  // namespace

std::span<const FaultKind> fault_kinds() { return kinds; }

std::optional<Mutant> make_mutant(const tables::TargetTables& original, const FaultKind& kind, uint64_t seed) {
  Random random(seed, 0);
  Mutant mutant(original);
  for (unsigned attempt = 0; attempt < placing_attempts; ++attempt) {
    if (kind.plant(mutant, random)) return mutant;
  }
  return std::nullopt;
}

std::string find_refusal(const Mutant& mutant) {
  try {
    for (const tables::Opcode form : mutant.forms) {
      if (mutant.tables[form].semantics) compile_semantics(mutant.tables, form);
    }
    const pipeline::Target target(mutant.tables);
  } catch (const InputError& error) {
    const std::string& message = error.diagnostics().front().message;
    return message.substr(0, message.find('\n'));
  }
  return find_unencodable_argument(mutant.tables);
}

}  // namespace lockstep::fuzz
