#include "backend/tblgen/records/fold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/regular_expression.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

const Value* find_def(const Value& name, const Moment& moment) {
  if (const Value* def = symbol_of(name)->def) return def;
  return moment.self != nullptr && moment.self->def()->name == name.text() ? moment.self : nullptr;
}

const Value* fold_cast(Database& database, const Value* value, const Type* type, const Moment& moment) {
  Pool& pool = database.pool;
  if (type->is(TypeKind::String)) {
    if (const Record* def = value->def()) return pool.string(def->name);
    if (const std::optional<int64_t> number = known_integer(*value)) return pool.string(std::to_string(*number));
  }
  if (!type->is(TypeKind::Record) || !value->is(ValueKind::String)) return convert(pool, value, type);
  const Value* def = find_def(*value, moment);
  if (def == nullptr && moment.is_final) database.guard.fail(undefined_record(database, value->text(), *type));
  if (def != nullptr && !is_subtype(*def->type, *type)) {
    database.guard.fail(fmt::format("!cast<{}> cannot give {}", to_string(*type), describe(*def)));
  }
  return def;
}

const Value* fold_is_a(Pool& pool, const Value& value, const Type& type) {
  if (value.is(ValueKind::Unset)) return nullptr;
  if (is_convertible(*value.type, type)) return pool.integer(1);
  // A record that is not yet known may have more classes than its type says.
  return type.is(TypeKind::Record) && !value.is_concrete ? nullptr : pool.integer(0);
}

const Value* fold_exists(Pool& pool, const Value& name, const Type& type, const Moment& moment) {
  if (!name.is(ValueKind::String)) return nullptr;
  const Value* def = find_def(name, moment);
  if (def == nullptr && !moment.is_final) return nullptr;
  return pool.integer(def != nullptr && is_subtype(*def->type, type) ? 1 : 0);
}

const Value* fold_instances(Database& database, const Value& pattern, const Type* type, const Moment& moment) {
  if (!pattern.is(ValueKind::String)) return nullptr;
  const RegularExpression expression{std::string(pattern.text())};
  if (!expression.fault().empty()) database.guard.fail(expression.fault());
  if (!moment.is_final) return nullptr;
  database.guard.step(database.defs.size());
  ValueList found;
  for (const Record* def : database.defs) {
    if (is_subtype(*def->lineage->type, *type) && expression.matches(def->name)) {
      found.push_back(database.pool.find_symbol(def->name)->def);
    }
  }
  // The names are not terminated, and numbers within them compare by value.
  std::ranges::sort(found, [](const Value* left, const Value* right) {
    return strverscmp(std::string(left->def()->name).c_str(), std::string(right->def()->name).c_str()) < 0;
  });
  return database.pool.list(type, found.values());
}

const Value* fold_cond(Database& database, const Application& cond) {
  for (size_t index = 0; index < cond.operands.size(); index += 2) {
    const std::optional<int64_t> holds = known_integer(cond[index]);
    if (!holds) return nullptr;
    if (*holds != 0) return coerce(database.pool, cond.operands[index + 1], cond.type);
  }
  database.guard.fail("no condition of this !cond is true; end it with 'true: value'");
}

std::optional<size_t> size_of(const Value& value) {
  if (value.is(ValueKind::List)) return value.elements().size();
  if (value.is(ValueKind::Dag)) return value.dag_arguments().size();
  if (value.is(ValueKind::String)) return value.text().size();
  return std::nullopt;
}

const Value* fold_subst(Database& database, const Application& subst) {
  const ValueKind kind = subst[2].kind;
  if (!subst[0].is(kind) || !subst[1].is(kind)) return nullptr;
  if (kind == ValueKind::String) return fold_string(database, subst);
  if (kind != ValueKind::Def && kind != ValueKind::Variable) return nullptr;
  const bool same = kind == ValueKind::Def ? &subst[0] == &subst[2] : symbol_of(subst[0]) == symbol_of(subst[2]);
  return subst.operands[same ? 1 : 2];
}

const Value* fold_repr(Pool& pool, const Value& value) {
  if (!value.is_concrete) return nullptr;
  std::string text;
  if (const Record* def = value.def()) {
    print_record(text, *def);
  } else {
    print_value(text, value);
  }
  return pool.string(text);
}

const Value* fold_general(Database& database, const Application& application, const Moment& moment) {
  Pool& pool = database.pool;
  const Value& first = application[0];
  switch (application.operation) {
    case Operator::Size:
    case Operator::Empty: {
      const std::optional<size_t> size = size_of(first);
      if (!size) return nullptr;
      return pool.integer(application.operation == Operator::Size ? *size : size_t{*size == 0});
    }
    case Operator::Subst: return fold_subst(database, application);
    case Operator::Repr: return fold_repr(pool, first);
    case Operator::Cast: return fold_cast(database, &first, application.type, moment);
    case Operator::IsA: return fold_is_a(pool, first, *application.type_argument);
    case Operator::Exists: return fold_exists(pool, first, *application.type_argument, moment);
    case Operator::Instances: return fold_instances(database, first, application.type_argument, moment);
    case Operator::Initialized: return first.is_concrete ? pool.integer(first.is(ValueKind::Unset) ? 0 : 1) : nullptr;
    case Operator::If: {
      const std::optional<int64_t> holds = known_integer(first);
      return holds ? application.operands[*holds != 0 ? 1 : 2] : nullptr;
    }
    case Operator::Cond: return fold_cond(database, application);
    case Operator::Foreach:
    case Operator::Filter:
    case Operator::Foldl: return fold_iteration(database, application);
    case Operator::AnonymousName: return moment.is_final ? &first : nullptr;
    default: return nullptr;
  }
}

const Value* evaluate(Database& database, const Application& application, const Moment& moment) {
  const Operator operation = application.operation;
  if (operation < Operator::Eq) return fold_number(database, application);
  if (operation < Operator::StrConcat) return fold_comparison(database.pool, operation, application[0], application[1]);
  if (operation < Operator::ListConcat) return fold_string(database, application);
  if (operation < Operator::Con) return fold_list(database, application);
  if (operation < Operator::Size) return fold_dag(database, application);
  return fold_general(database, application, moment);
}

}  // namespace

const Value* fold(Database& database, const Application& application, const Moment& moment) {
  if (const Value* result = evaluate(database, application, moment)) return result;
  return database.pool.operation(application.operation, application.type, application.operands,
                                 application.type_argument);
}

const Value* fold_field(Database& database, const Value* record, const Symbol* field, const Type* type) {
  if (const Record* def = record->def()) {
    // A def has no fields until it is finished.
    const std::optional<uint32_t> index = def->layout->find(field, def->field_count);
    if (!index) {
      database.guard.fail(
          fmt::format("the field '{}' of '{}' is read before that record is finished", field->text, def->name));
    }
    if (def->values[*index]->is_concrete) return def->values[*index];
  }
  return database.pool.field_of(record, field, type);
}

}  // namespace lockstep::tblgen
