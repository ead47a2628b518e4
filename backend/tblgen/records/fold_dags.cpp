#include <fmt/core.h>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/fold.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

// Position 0 is the operator, and the arguments follow.
size_t name_slot(const Value& dag, size_t position) { return dag.operand_count / 2 + position; }
Values argument_names(const Value& dag) { return dag.operands().subspan(name_slot(dag, 1)); }
bool is_name(const Value& value) { return value.is(ValueKind::String) || value.is(ValueKind::Unset); }

const Value* with_operand(Pool& pool, const Value& dag, size_t slot, const Value* operand) {
  ValueList operands(dag.operands());
  operands[slot] = operand;
  return pool.dag(operands.values());
}

const Value* concatenate(Database& database, const Value& left, const Value& right) {
  if (!right.is(ValueKind::Dag)) return nullptr;
  const auto is_known = [](const Value& value) { return value.is(ValueKind::Def) || value.is(ValueKind::Unset); };
  if (!is_known(left.dag_operator()) || !is_known(right.dag_operator())) return nullptr;
  if (left.dag_operator().def() != nullptr && right.dag_operator().def() != nullptr &&
      &left.dag_operator() != &right.dag_operator()) {
    database.guard.fail(
        fmt::format("!con needs dags with one operator, not {} and {}", abbreviate(left), abbreviate(right)));
  }
  const auto either = [&](size_t left_slot, size_t right_slot) {
    return left.operands()[left_slot]->is(ValueKind::Unset) ? right.operands()[right_slot] : left.operands()[left_slot];
  };
  ValueList operands;
  operands.push_back(either(0, 0));
  operands.append(left.dag_arguments());
  operands.append(right.dag_arguments());
  operands.push_back(either(name_slot(left, 0), name_slot(right, 0)));
  operands.append(argument_names(left));
  operands.append(argument_names(right));
  return database.pool.dag(operands.values());
}

const Value* construct(Pool& pool, const Application& dag) {
  const Value& arguments = dag[1];
  const Value& names = dag[2];
  const size_t count = (arguments.is(ValueKind::List) ? arguments : names).elements().size();
  const auto fits = [&](const Value& list) {
    return list.is(ValueKind::Unset) || (list.is(ValueKind::List) && list.elements().size() == count);
  };
  if (!fits(arguments) || !fits(names) || (arguments.is(ValueKind::Unset) && names.is(ValueKind::Unset)))
    return nullptr;
  const auto at = [](const Value& list, size_t index) {
    return list.is(ValueKind::List) ? list.elements()[index] : &list;
  };
  ValueList operands;
  operands.push_back(dag.operands[0]);
  for (size_t index = 0; index < count; ++index) operands.push_back(at(arguments, index));
  operands.push_back(pool.unset());
  for (size_t index = 0; index < count; ++index) {
    if (!is_name(*at(names, index))) return nullptr;
    operands.push_back(at(names, index));
  }
  return pool.dag(operands.values());
}

// The position of the argument that an index or a name picks.
std::optional<size_t> position_of(const Guard& guard, const Application& access) {
  const Value& dag = access[0];
  const Value& key = access[1];
  const size_t count = dag.dag_arguments().size();
  if (key.is(ValueKind::String)) {
    for (size_t index = 0; index < count; ++index) {
      if (argument_names(dag)[index]->is(ValueKind::String) && dag.dag_argument_name(index) == key.text())
        return index + 1;
    }
    guard.fail(
        fmt::format("!{}: {} has no argument named '{}'", name_of(access.operation), abbreviate(dag), key.text()));
  }
  const std::optional<int64_t> index = known_integer(key);
  if (!index) return std::nullopt;
  if (static_cast<uint64_t>(*index) >= count) {
    guard.fail(fmt::format("!{}: {} has no argument {}", name_of(access.operation), abbreviate(dag), *index));
  }
  return *index + 1;
}

const Value* access_argument(Database& database, const Application& access) {
  const std::optional<size_t> position = position_of(database.guard, access);
  if (!position) return nullptr;
  Pool& pool = database.pool;
  const Value& dag = access[0];
  switch (access.operation) {
    case Operator::GetDagName: return dag.operands()[name_slot(dag, *position)];
    case Operator::SetDagArg: return with_operand(pool, dag, *position, access.operands[2]);
    case Operator::SetDagName:
      return is_name(access[2]) ? with_operand(pool, dag, name_slot(dag, *position), access.operands[2]) : nullptr;
    default: break;
  }
  const Value* argument = dag.operands()[*position];
  return argument->type != nullptr && is_convertible(*argument->type, *access.type) ? argument : pool.unset();
}

const Value* get_operator(const Guard& guard, const Value& dag, const Type& type) {
  const Value& head = dag.dag_operator();
  if (head.is(ValueKind::Unset) || is_subtype(*head.type, type)) return &head;
  if (!head.is_concrete) return nullptr;
  guard.fail(fmt::format("!getdagop<{}> cannot give {}", to_string(type), describe(head)));
}

}  // namespace

const Value* fold_dag(Database& database, const Application& application) {
  Pool& pool = database.pool;
  if (application.operation == Operator::Dag) return construct(pool, application);
  const Value& dag = application[0];
  if (!dag.is(ValueKind::Dag)) return nullptr;
  const Value* last = application.operands.back();
  switch (application.operation) {
    case Operator::Con: return concatenate(database, dag, *last);
    case Operator::GetDagOp: return get_operator(database.guard, dag, *application.type);
    case Operator::GetDagOpName: return dag.operands()[name_slot(dag, 0)];
    case Operator::SetDagOpName: return is_name(*last) ? with_operand(pool, dag, name_slot(dag, 0), last) : nullptr;
    case Operator::SetDagOp:
      if (!last->is(ValueKind::Def)) return nullptr;
      return with_operand(pool, *with_operand(pool, dag, 0, last), name_slot(dag, 0), pool.unset());
    default: return access_argument(database, application);
  }
}

}  // namespace lockstep::tblgen
