#include "fuzz/proof/selections.hpp"

#include <stdexcept>
#include <vector>

#include "backend/tables/target_tables.hpp"

namespace lockstep::fuzz {
namespace {

struct SelectionCounter final : isel::SelectionObserver {
  unsigned depth(tables::Opcode /*root*/) const override { return 1; }
  void observe(const isel::Selection& selection) override {
    if (selection.rule) ++counts[selection.rule.index];
  }

  std::span<uint64_t> counts;
};

}  // namespace

void count_selections(const ir::Module& module, const pipeline::Target& target, unsigned level,
                      std::span<uint64_t> counts) {
  SelectionCounter counter;
  counter.counts = counts;
  for (const tables::Selector selector : {tables::Selector::GlobalISel, tables::Selector::SelectionDag})
    compile(module, target, {.selector = selector, .level = level, .match = {.observer = &counter}});
}

std::vector<tables::RuleId> selected_rules(const ir::Module& module, const pipeline::Target& target) {
  std::vector<uint64_t> counts(target.tables().selection.rules.size());
  for (const unsigned level : {0, 2}) {
    try {
      count_selections(module, target, level, counts);
    } catch (const std::exception&) {
      // A wrong rule may stop the compiler, once it has been selected.
      continue;
    }
  }
  std::vector<tables::RuleId> rules;
  for (size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] != 0) rules.emplace_back(index);
  }
  return rules;
}

}  // namespace lockstep::fuzz
