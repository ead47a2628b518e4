#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "backend/tblgen/model/scheduling/instruction_sets.hpp"
#include "backend/tblgen/model/scheduling/predicates.hpp"

namespace lockstep::tblgen {

/// One result of an instruction.
struct ResolvedWrite {
  struct Step {
    const Record* write;
    /// Its WriteRes or SchedWriteRes, or null if the model has none.
    const Record* cost;
  };
  /// More than one for a sequence.
  std::vector<Step> steps;
  /// Every write that led to the last step. A ReadAdvance may name any of them.
  RecordList names;
};

/// An instruction's writes and reads in one model, for one outcome of its variants.
struct Resolution {
  /// Expr text. It need only tell this resolution from those after it, so the last has none.
  std::string condition;
  std::vector<ResolvedWrite> writes;
  /// For each read, its ReadAdvance or SchedReadAdvance, or null.
  RecordList advances;
};

/// Follows one model's InstRW, SchedAlias, variant and WriteSequence records down to costs and advances.
class ScheduleResolver {
 public:
  ScheduleResolver(const Model& model, const Record& machine, InstructionSets& sets, SchedulingPredicates& predicates);

  /// What the instruction lists, or the InstRW that overrides it.
  const Value* operands_of(tables::Opcode opcode) const;
  std::vector<Resolution> resolve(tables::Opcode opcode);
  /// Whether the last answer depended on more than `operands_of`.
  bool met_variant() const { return met_variant_; }

 private:
  using RecordMap = std::unordered_map<const Record*, const Record*>;
  struct Assumption {
    std::string text;
    bool holds = true;
  };

  void add_meaning(RecordMap& meanings, const Record& operand, const Record& meaning);
  void add_override(const Record& override, InstructionSets& sets);
  const Record* own_or_listed(const Record& operand, std::string_view own_class) const;
  bool assume(const Record& predicate);
  RecordList choose_variant(const Record& variant);
  void add_operand(const Record& operand, Resolution& resolution, size_t depth);
  void add_steps(const Record& write, ResolvedWrite& resolved, size_t depth);
  const Record* find_advance(const Record& read, size_t depth);

  const Model& model_;
  const Record& machine_;
  SchedulingPredicates& predicates_;
  RecordMap aliases_;
  /// Each write's WriteRes, and each read's ReadAdvance.
  RecordMap definitions_;
  RecordMap overrides_;

  // Of the instruction in hand.
  tables::Opcode opcode_;
  std::vector<Assumption> assumptions_;
  bool met_variant_ = false;
  size_t steps_taken_ = 0;
};

}  // namespace lockstep::tblgen
