#include "backend/tblgen/model/scheduling/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>

// The outcomes of an instruction's variants are found as a decision tree is walked. Resolving assumes that each new
// condition holds; then the last that held is taken to fail, and resolving starts again. Since the outcomes come in
// that order, each needs to test only the conditions that hold in it.

namespace lockstep::tblgen {
namespace {

constexpr size_t max_depth = 64;
constexpr size_t max_outcomes = 256;
constexpr size_t max_steps = 4096;

void check_depth(const Record& operand, size_t depth) {
  if (depth > max_depth) operand.fail(fmt::format("{} is an alias, a variant or a sequence of itself", operand.name));
}

[[noreturn]] void fail_twice(const Record& second, const Record& first, std::string message) {
  Diagnostic diagnostic = second.diagnose(std::move(message));
  diagnostic.notes.push_back(first.diagnose("the other is here", Severity::Note));
  throw InputError(std::move(diagnostic));
}

const Record& required_model(const Record& record) {
  const Record* machine = record.find_def("SchedModel");
  if (machine == nullptr) record.fail("this belongs to no model; put it inside 'let SchedModel = MODEL in { ... }'");
  return *machine;
}

/// An alias that names no model is of its target's, or else of every model.
bool alias_applies(const Record& alias, const Record& machine) {
  const Record& owner = alias.is_set("SchedModel") ? alias : alias.get_def("AliasRW");
  return !owner.is_set("SchedModel") || owner.find_def("SchedModel") == &machine;
}

}  // namespace

ScheduleResolver::ScheduleResolver(const Model& model, const Record& machine, InstructionSets& sets,
                                   SchedulingPredicates& predicates)
    : model_(model), machine_(machine), predicates_(predicates) {
  for (const auto& [kind, field] : {std::pair("WriteRes", "WriteType"), std::pair("ReadAdvance", "ReadType")}) {
    for (const Record* each : model.records.derived_from(kind)) {
      if (&required_model(*each) == &machine) add_meaning(definitions_, each->get_def(field), *each);
    }
  }
  for (const Record* alias : model.records.derived_from("SchedAlias")) {
    const Record& operand = alias->get_def("MatchRW");
    if (operand.is_a("SchedWrite") != alias->get_def("AliasRW").is_a("SchedWrite"))
      alias->fail("a write can be an alias only of a write, and a read only of a read");
    if (alias_applies(*alias, machine)) add_meaning(aliases_, operand, *alias);
  }
  for (const Record* override : model.records.derived_from("InstRW")) {
    if (&required_model(*override) == &machine) add_override(*override, sets);
  }
}

void ScheduleResolver::add_meaning(RecordMap& meanings, const Record& operand, const Record& meaning) {
  for (const RecordMap* each : {&definitions_, &aliases_}) {
    if (!each->contains(&operand)) continue;
    const Record& first = *each->at(&operand);
    fail_twice(meaning, first,
               fmt::format("{} has a {} for {} already; remove one", machine_.name,
                           each == &aliases_        ? "SchedAlias"
                           : first.is_a("WriteRes") ? "WriteRes"
                                                    : "ReadAdvance",
                           operand.name));
  }
  meanings.emplace(&operand, &meaning);
}

void ScheduleResolver::add_override(const Record& override, InstructionSets& sets) {
  const bool may_overlap = !machine_.bit_or("FullInstRWOverlapCheck", true);
  for (const Record* instruction : sets.members(override)) {
    const Record* earlier = std::exchange(overrides_[instruction], &override);
    if (earlier == nullptr || earlier == &override || may_overlap) continue;
    fail_twice(override, *earlier,
               fmt::format("two InstRW records of {} list {}; narrow one, or let FullInstRWOverlapCheck = false so "
                           "that the later wins",
                           machine_.name, instruction->name));
  }
}

const Value* ScheduleResolver::operands_of(tables::Opcode opcode) const {
  const Record* instruction = model_.opcodes[opcode];
  if (const auto found = overrides_.find(instruction); found != overrides_.end())
    return &found->second->get("OperandReadWrites");
  return instruction != nullptr && instruction->is_set("SchedRW") ? &instruction->get("SchedRW") : nullptr;
}

std::vector<Resolution> ScheduleResolver::resolve(tables::Opcode opcode) {
  opcode_ = opcode;
  met_variant_ = false;
  const Value* operands = operands_of(opcode);
  std::vector<Resolution> outcomes;
  do {
    if (outcomes.size() == max_outcomes) {
      machine_.fail(fmt::format("the variants of {} have more than {} outcomes; use fewer predicates",
                                model_.opcodes[opcode]->name, max_outcomes));
    }
    steps_taken_ = 0;
    Resolution& resolution = outcomes.emplace_back();
    for (const Value* operand : operands == nullptr ? Values() : operands->elements()) {
      if (operand->def() != nullptr) add_operand(*operand->def(), resolution, 0);
    }
    for (const Assumption& each : assumptions_) {
      if (each.holds)
        resolution.condition += fmt::format("{}({})", resolution.condition.empty() ? "" : " && ", each.text);
    }
    while (!assumptions_.empty() && !assumptions_.back().holds) assumptions_.pop_back();
    if (!assumptions_.empty()) assumptions_.back().holds = false;
  } while (!assumptions_.empty());
  return outcomes;
}

bool ScheduleResolver::assume(const Record& predicate) {
  const Condition condition = predicates_.specialize(predicate, opcode_);
  if (condition.text.empty()) return condition.value;
  const auto known = std::ranges::find(assumptions_, condition.text, &Assumption::text);
  return (known != assumptions_.end() ? *known : assumptions_.emplace_back(Assumption{condition.text})).holds;
}

RecordList ScheduleResolver::choose_variant(const Record& variant) {
  met_variant_ = true;
  for (const Record* choice : variant.get_defs("Variants")) {
    if (!assume(choice->get_def("Predicate"))) continue;
    const RecordList selected = choice->get_defs("Selected");
    for (const Record* each : selected) {
      if (!variant.get_bit("Variadic") && each->is_a("SchedWrite") != variant.is_a("SchedWrite"))
        variant.fail(fmt::format("{} mixes reads and writes by selecting {}", variant.name, each->name));
    }
    return selected;
  }
  return {};
}

const Record* ScheduleResolver::own_or_listed(const Record& operand, std::string_view own_class) const {
  if (const auto found = definitions_.find(&operand); found != definitions_.end()) return found->second;
  return operand.is_a(own_class) ? &operand : nullptr;
}

void ScheduleResolver::add_operand(const Record& operand, Resolution& resolution, size_t depth) {
  check_depth(operand, depth);
  if (++steps_taken_ > max_steps) operand.fail(fmt::format("{} expands to over {} operands", operand.name, max_steps));
  const auto alias = aliases_.find(&operand);
  const Record& target = alias == aliases_.end() ? operand : alias->second->get_def("AliasRW");
  if (target.bit_or("Variadic", false)) {
    for (const Record* each : choose_variant(target)) add_operand(*each, resolution, depth + 1);
  } else if (operand.is_a("SchedWrite")) {
    add_steps(operand, resolution.writes.emplace_back(), depth);
  } else {
    resolution.advances.push_back(find_advance(operand, depth));
  }
}

void ScheduleResolver::add_steps(const Record& write, ResolvedWrite& resolved, size_t depth) {
  check_depth(write, depth);
  if (++steps_taken_ > max_steps) write.fail(fmt::format("{} expands to over {} writes", write.name, max_steps));
  RecordList parts;
  int64_t repeat = 1;
  const Record* cost = own_or_listed(write, "SchedWriteRes");
  if (const auto alias = aliases_.find(&write); alias != aliases_.end()) {
    parts = {&alias->second->get_def("AliasRW")};
  } else if (cost == nullptr && write.is_a("SchedWriteVariant")) {
    parts = choose_variant(write);
  } else if (cost == nullptr && write.is_a("WriteSequence")) {
    parts = write.get_defs("Writes");
    repeat = write.get_int("Repeat");
    if (repeat < 1) write.fail_field("Repeat", fmt::format("Repeat is {}, and must be at least 1", repeat));
  }

  if (parts.empty()) {
    resolved.steps.push_back({&write, cost});
    resolved.names.clear();
  }
  for (; repeat != 0 && !parts.empty(); --repeat) {
    for (const Record* part : parts) add_steps(*part, resolved, depth + 1);
  }
  resolved.names.push_back(&write);
}

const Record* ScheduleResolver::find_advance(const Record& read, size_t depth) {
  check_depth(read, depth);
  if (const auto alias = aliases_.find(&read); alias != aliases_.end())
    return find_advance(alias->second->get_def("AliasRW"), depth + 1);
  const Record* advance = own_or_listed(read, "SchedReadAdvance");
  if (advance != nullptr || !read.is_a("SchedReadVariant")) return advance;
  const RecordList selected = choose_variant(read);
  return selected.empty() ? nullptr : find_advance(*selected.front(), depth + 1);
}

}  // namespace lockstep::tblgen
