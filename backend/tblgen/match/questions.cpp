#include "backend/tblgen/match/questions.hpp"

#include <map>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::tblgen {
namespace {

using tables::Test;

bool is_about_node(Test test) {
  return test == Test::NumOperands || test == Test::MemorySize || test == Test::OneUse || test == Test::SafeToFold;
}

class Flattener {
 public:
  Flattener(const tables::SelectionTables& selection, tables::Selector selector)
      : selection_(selection), is_dag_(selector == tables::Selector::SelectionDag) {
    result_.paths.add({});
  }

  Conjunctions run() && {
    for (size_t index = 0; index < selection_.rules.size(); ++index) {
      const tables::RuleRow& row = selection_.rules[index];
      if (!is_dag_ && !row.in_global_isel) continue;
      Conjunction rule{tables::RuleId(index), {}, std::vector<Site>(row.capture_count)};
      next_node_ = row.pattern.first;
      add_node(rule, Site(), root_path);
      result_.rules.push_back(std::move(rule));
    }
    return std::move(result_);
  }

 private:
  PathId path_of(Site site) {
    const auto [found, is_new] = known_paths_.try_emplace(site, result_.paths.size());
    if (is_new) result_.paths.add(site);
    return found->second;
  }

  /// A DAG has no banks, and the opcode of a generic node fixes how many operands it has.
  bool is_needless(Test test, tables::Opcode opcode) const {
    return is_dag_ && (test == Test::Bank || (test == Test::NumOperands && is_generic(opcode)));
  }

  void add_node(Conjunction& rule, Site site, PathId path) {
    const tables::PatternNode& node = selection_.pattern_nodes[next_node_++];
    if (node.opcode) rule.questions.push_back({{path}, Test::Opcode, node.opcode.index});
    if (node.capture >= 0) rule.captures[node.capture] = site;
    for (const auto [test, value] : node.conditions.of(selection_.pattern_conditions)) {
      if (test == Test::Guard) {
        rule.guard = value;
      } else if (!is_needless(test, node.opcode)) {
        rule.questions.push_back({is_about_node(test) ? Site{path} : site, test,
                                  test == Test::Same ? rule.captures[value].packed() : value});
      }
    }
    for (uint8_t input = 0; input < node.input_count; ++input) {
      const Site operand{path, input};
      add_node(rule, operand, selection_.pattern_nodes[next_node_].opcode ? path_of(operand) : PathId());
    }
  }

  const tables::SelectionTables& selection_;
  bool is_dag_;
  size_t next_node_ = 0;
  std::map<Site, PathId> known_paths_;
  Conjunctions result_;
};

}  // namespace

Conjunctions to_conjunctions(const tables::SelectionTables& selection, tables::Selector selector) {
  return Flattener(selection, selector).run();
}

}  // namespace lockstep::tblgen
