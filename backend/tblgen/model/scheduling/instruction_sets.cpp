#include "backend/tblgen/model/scheduling/instruction_sets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/spelling.hpp"

namespace lockstep::tblgen {
namespace {

constexpr std::string_view special = "()[]{}^$|*+?.\\";

bool is_optional_at(std::string_view pattern, size_t position) {
  return position < pattern.size() && std::string_view("*?{").find(pattern[position]) != std::string_view::npos;
}

bool has_outer_alternatives(std::string_view pattern) {
  int depth = 0;
  for (const char character : pattern) {
    if (character == '|' && depth <= 0) return true;
    if (character == '(' || character == ')') depth += character == '(' ? 1 : -1;
  }
  return false;
}

/// The literal text that a pattern starts with, followed by each word of a group such as (ADD|SUB) if one comes next.
std::vector<std::string> literal_prefixes(std::string_view pattern) {
  if (has_outer_alternatives(pattern)) return {""};
  if (pattern.starts_with('^')) pattern.remove_prefix(1);
  const size_t end = std::min(pattern.find_first_of(special), pattern.size());
  const std::string stem(pattern.substr(0, end != 0 && is_optional_at(pattern, end) ? end - 1 : end));
  if (!pattern.substr(end).starts_with('(')) return {stem};

  std::vector<std::string> prefixes;
  for (size_t start = end + 1;;) {
    const size_t stop = pattern.find_first_of(special, start);
    if (stop == std::string_view::npos || (pattern[stop] != '|' && pattern[stop] != ')')) return {stem};
    prefixes.push_back(stem + std::string(pattern.substr(start, stop - start)));
    if (pattern[stop] == ')') return is_optional_at(pattern, stop + 1) ? std::vector{stem} : prefixes;
    start = stop + 1;
  }
}

std::string_view operation_of(const Value& dag) {
  return dag.dag_operator().def() == nullptr ? "" : dag.dag_operator().def()->name;
}

}  // namespace

InstructionSets::InstructionSets(const Records& records) : instructions_(records.derived_from("Instruction")) {
  std::ranges::sort(instructions_, {}, &Record::name);
}

bool InstructionSets::lists(const Record& owner, const Record& instruction) {
  return holds(owner, owner.get("Instrs"), instruction);
}

RecordList InstructionSets::members(const Record& owner) {
  RecordList found;
  add_members(owner, owner.get("Instrs"), found);
  return found;
}

InstructionSets::Pattern& InstructionSets::pattern(const Value& text) {
  const auto [entry, is_new] = patterns_.try_emplace(&text);
  if (is_new) entry->second.prefixes = literal_prefixes(text.text());
  return entry->second;
}

bool InstructionSets::matches(const Record& owner, const Value& text, std::string_view name) {
  Pattern& known = pattern(text);
  if (std::ranges::none_of(known.prefixes, [&](const std::string& each) { return name.starts_with(each); }))
    return false;
  if (!known.compiled) known.compiled.emplace(fmt::format("^({})", text.text()));
  if (!known.compiled->fault().empty()) owner.fail(known.compiled->fault());
  return known.compiled->matches(name);
}

bool InstructionSets::holds(const Record& owner, const Value& set, const Record& instruction) {
  const auto part_holds = [&](const Value* part) { return holds(owner, *part, instruction); };
  if (set.is(ValueKind::String)) return matches(owner, set, instruction.name);
  if (set.is(ValueKind::List)) return std::ranges::any_of(set.elements(), part_holds);
  if (!set.is(ValueKind::Dag)) return set.def() == &instruction;
  const Values parts = set.dag_arguments();
  if (operation_of(set) == "and") return std::ranges::all_of(parts, part_holds);
  if (operation_of(set) == "sub" && !parts.empty())
    return part_holds(parts[0]) && std::ranges::none_of(parts.subspan(1), part_holds);
  return std::ranges::any_of(parts, part_holds);
}

void InstructionSets::add_matches(const Record& owner, const Value& text, RecordList& found) {
  const size_t before = found.size();
  for (const std::string_view prefix : pattern(text).prefixes) {
    auto next = std::ranges::lower_bound(instructions_, prefix, {}, &Record::name);
    for (; next != instructions_.end() && (*next)->name.starts_with(prefix); ++next) {
      if (matches(owner, text, (*next)->name)) found.push_back(*next);
    }
  }
  if (found.size() != before) return;

  NearestName nearest(text.text());
  for (const Record* instruction : instructions_) nearest.offer(instruction->name);
  owner.fail(fmt::format("instregex \"{}\" matches no instruction; {}", text.text(),
                         nearest.best().empty() ? "it must match from the start of a record's name, such as ADDWri"
                                                : fmt::format("did you mean \"{}\"?", nearest.best())));
}

void InstructionSets::add_members(const Record& owner, const Value& set, RecordList& found) {
  if (set.is(ValueKind::String)) return add_matches(owner, set, found);
  if (set.def() != nullptr && set.def()->is_a("Instruction")) return found.push_back(set.def());
  if (!set.is(ValueKind::List) && !set.is(ValueKind::Dag))
    owner.fail(fmt::format("{} is not an instruction; use (instrs NAME) or (instregex \"PATTERN\")", to_string(set)));

  const bool is_dag = set.is(ValueKind::Dag);
  RecordList parts;
  for (const Value* part : is_dag ? set.dag_arguments() : set.elements()) add_members(owner, *part, parts);
  if (is_dag && (operation_of(set) == "and" || operation_of(set) == "sub"))
    std::erase_if(parts, [&](const Record* each) { return !holds(owner, set, *each); });
  found.insert(found.end(), parts.begin(), parts.end());
}

}  // namespace lockstep::tblgen
