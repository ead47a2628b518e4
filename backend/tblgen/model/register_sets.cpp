#include "backend/tblgen/model/register_sets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::tblgen {
namespace {

bool has(const RegisterSet& set, tables::Register member) { return std::ranges::find(set, member) != set.end(); }

void unite(RegisterSet& set, const RegisterSet& more) {
  for (const tables::Register member : more) {
    if (!has(set, member)) set.push_back(member);
  }
}

int64_t integer_argument(const Record& owner, std::string_view field, Values arguments, size_t index) {
  int64_t value = 0;
  if (index >= arguments.size() || !to_integer(*arguments[index], value)) {
    owner.fail_field(field, fmt::format("argument {} of this set operator must be an integer", index + 1));
  }
  return value;
}

RegisterSet interleave(const std::vector<RegisterSet>& sets) {
  RegisterSet result;
  size_t longest = 0;
  for (const RegisterSet& set : sets) longest = std::max(longest, set.size());
  for (size_t index = 0; index < longest; ++index) {
    for (const RegisterSet& set : sets) {
      if (index < set.size()) unite(result, {set[index]});
    }
  }
  return result;
}

/// The operators that take a set and a number.
RegisterSet reshape(std::string_view operation, RegisterSet set, int64_t amount) {
  const auto size = static_cast<int64_t>(set.size());
  if (operation == "shl") {
    set.erase(set.begin(), set.begin() + std::clamp<int64_t>(amount, 0, size));
  } else if (operation == "trunc") {
    set.resize(std::clamp<int64_t>(amount, 0, size));
  } else if (operation == "decimate") {
    RegisterSet kept;
    for (int64_t index = 0; index < size; index += std::clamp<int64_t>(amount, 1, size)) kept.push_back(set[index]);
    return kept;
  } else if (size != 0) {
    const int64_t left = operation == "rotl" ? amount % size : -(amount % size);
    std::ranges::rotate(set, set.begin() + (left + size) % size);
  }
  return set;
}

}  // namespace

RegisterSet RegisterSets::sequence(const Record& owner, std::string_view field, Values arguments) {
  const int64_t first = integer_argument(owner, field, arguments, 1);
  const int64_t last = integer_argument(owner, field, arguments, 2);
  const int64_t stride = arguments.size() > 3 ? integer_argument(owner, field, arguments, 3) : 1;
  const std::string_view pattern = arguments[0]->is(ValueKind::String) ? arguments[0]->text() : "";
  const size_t hole = pattern.find('%');
  constexpr int64_t limit = tables::Register::none;
  if (hole == std::string_view::npos || hole + 2 > pattern.size() || stride == 0 || stride > limit || stride < -limit) {
    owner.fail_field(field, R"(write a sequence as (sequence "R%u", first, last))");
  }
  const int64_t step = first <= last ? std::abs(stride) : -std::abs(stride);
  RegisterSet set;
  for (int64_t number = first; step > 0 ? number <= last : number >= last; number += step) {
    const std::string name = fmt::format("{}{}{}", pattern.substr(0, hole), number, pattern.substr(hole + 2));
    const Record* record = model_.records.find_def(name);
    if (record == nullptr) owner.fail_field(field, fmt::format("the sequence reaches {}, which is not defined", name));
    unite(set, members(*record));
  }
  return set;
}

RegisterSet RegisterSets::apply(const Record& owner, std::string_view field, const Value& dag) {
  const std::string operation = to_string(dag.dag_operator());
  const Values arguments = dag.dag_arguments();
  if (operation == "sequence") return sequence(owner, field, arguments);
  for (const char* name : {"shl", "trunc", "rotl", "rotr", "decimate"}) {
    if (operation != name) continue;
    const int64_t amount = integer_argument(owner, field, arguments, 1);
    return reshape(operation, evaluate(owner, field, *arguments[0]), amount);
  }
  std::vector<RegisterSet> sets;
  for (const Value* argument : arguments) sets.push_back(evaluate(owner, field, *argument));
  if (operation == "interleave") return interleave(sets);
  if (operation != "add" && operation != "sub" && operation != "and") {
    owner.fail_field(field, fmt::format("'{}' is no set operator; list registers with (add ...)", operation));
  }
  RegisterSet result = sets.empty() ? RegisterSet() : sets[0];
  for (size_t index = 1; index < sets.size(); ++index) {
    if (operation == "add") {
      unite(result, sets[index]);
    } else {
      std::erase_if(result, [&](tables::Register member) { return has(sets[index], member) == (operation == "sub"); });
    }
  }
  return result;
}

RegisterSet RegisterSets::evaluate(const Record& owner, std::string_view field, const Value& value) {
  if (value.is(ValueKind::Dag)) return apply(owner, field, value);
  if (value.def() != nullptr) return members(*value.def());
  if (!value.is(ValueKind::List))
    owner.fail_field(field, fmt::format("{} is not a set of registers", to_string(value)));
  RegisterSet set;
  for (const Value* element : value.elements()) unite(set, evaluate(owner, field, *element));
  return set;
}

const RegisterSet& RegisterSets::members(const Record& record) {
  // A set is known as empty while it is being worked out, so one that names itself cannot loop.
  const auto [known, is_new] = known_.try_emplace(&record);
  RegisterSet& set = known->second;
  if (!is_new) return set;
  if (const tables::Register single = model_.registers[&record]) return set = {single};
  if (record.find("MemberList") == nullptr) {
    record.fail(fmt::format("{} is listed in a register class, but is neither a register nor a class", record.name));
  }
  return set = evaluate(record, "MemberList", record.get("MemberList"));
}

}  // namespace lockstep::tblgen
