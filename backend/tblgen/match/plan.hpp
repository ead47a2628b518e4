#pragma once

#include <vector>

#include "backend/tblgen/match/questions.hpp"

namespace lockstep::tblgen {

struct Choice;

/// The shape of a match table: choices, tried in order until one accepts a rule.
using Plan = std::vector<Choice>;

struct Branch {
  int64_t value = 0;
  Plan plan;
};

/// Either a rule, of which only the guard is left to test, or a question. With one branch that is a check, and with
/// more a switch, whose values ascend.
struct Choice {
  const Conjunction* rule = nullptr;
  Site site;
  tables::Test test = tables::Test::Opcode;
  std::vector<Branch> branches;
};

enum class Grouping : uint8_t {
  Safe,
  /// A planted fault, to show that the checks can fail: a rule joins a group even past one that it overlaps.
  Careless,
};

// A plan points into the conjunctions that it was made from.
Plan make_plan(const Conjunctions& rules, tables::MatchLayout layout, Grouping grouping = Grouping::Safe);
/// A switch on the root's opcode, and flat below it: the baseline that the layouts are measured against.
Plan make_opcode_switch_plan(const Conjunctions& rules);

}  // namespace lockstep::tblgen
