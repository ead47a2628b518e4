#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/support/arena.hpp"
#include "backend/support/random.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::fuzz {

/// Tables with one fault in them. The rows that it does not change are the original's.
struct Mutant {
  explicit Mutant(const tables::TargetTables& original) : tables(original) {}

  /// Gives a table of `tables` rows of its own, with `added` after them, so that they can be changed.
  template <typename Row>
  std::span<Row> edit(std::span<const Row>& table, std::span<const Row> added = {}) {
    std::vector<Row> rows(table.begin(), table.end());
    rows.insert(rows.end(), added.begin(), added.end());
    const std::span<Row> own = arena.copy(std::span<const Row>(rows));
    table = own;
    return own;
  }

  /// Appends rows to a table, and gives their range.
  template <typename Row>
  tables::Range append(std::span<const Row>& table, std::span<const Row> added) {
    const tables::Range range{static_cast<uint32_t>(table.size()), static_cast<uint32_t>(added.size())};
    edit(table, added);
    return range;
  }

  Arena arena;
  tables::TargetTables tables;
  tables::Origin origin;
  /// What was changed: "ADDWri: bit 23 is flipped".
  std::string change;

  // What the fault touches, for the generators to aim at.
  std::vector<tables::Opcode> forms;
  std::vector<uint32_t> syntaxes;
  std::vector<tables::RuleId> rules;
  /// The one that was changed, if any. `rules` are then those that ask it about a constant.
  tables::CodecId codec;
};

/// The part of the description that a fault is in. It decides which checks could see it, and how it could be harmless.
enum class FaultArea : uint8_t { Encoding, Alias, Rule, Effect, Semantics };

struct FaultKind {
  std::string_view name;
  FaultArea area;
  /// False if the place that it chose cannot take such a fault; it has then changed nothing.
  bool (*plant)(Mutant& mutant, Random& random);
};

std::span<const FaultKind> fault_kinds();

/// A pure function of its arguments. Nothing if the description seems to have no place for the kind.
std::optional<Mutant> make_mutant(const tables::TargetTables& original, const FaultKind& kind, uint64_t seed);

/// Why a description with this fault would not load; empty if it would.
std::string find_refusal(const Mutant& mutant);

// The kinds, from plant_instructions.cpp, plant_rules.cpp and plant_semantics.cpp.
bool flip_encoding_bit(Mutant& mutant, Random& random);
bool swap_encoded_operands(Mutant& mutant, Random& random);
bool change_immediate_range(Mutant& mutant, Random& random);
bool change_immediate_scale(Mutant& mutant, Random& random);
bool spoil_alias_guard(Mutant& mutant, Random& random);
bool drop_flag_definition(Mutant& mutant, Random& random);
bool drop_memory_effect(Mutant& mutant, Random& random);
bool swap_rule_operands(Mutant& mutant, Random& random);
bool change_rule_opcode(Mutant& mutant, Random& random);
bool drop_rule_predicate(Mutant& mutant, Random& random);
bool spoil_semantics(Mutant& mutant, Random& random);

}  // namespace lockstep::fuzz
