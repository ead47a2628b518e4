#include "backend/tblgen/records/draft.hpp"

#include <fmt/core.h>

#include "backend/support/spelling.hpp"
#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/records/operators.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/resolver.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

std::string mismatch(const Field& field, const Value& value) {
  return fmt::format("the field '{}' has type {}, and cannot hold {}", field.name->text, to_string(*field.type),
                     describe(value));
}

const Value* with_bits_replaced(Database& database, const Field& field, const Value* old,
                                const Assignment& assignment) {
  const auto fail = [&](std::string message) { database.guard.fail_at(assignment.location, std::move(message)); };
  if (!old->is(ValueKind::Bits)) {
    fail(fmt::format("the field '{}' has type {}, so it has no bits to set", field.name->text, to_string(*field.type)));
  }
  Pool& pool = database.pool;
  const Value* given = coerce(pool, assignment.value, pool.types().bits(assignment.bits.size()));
  if (given == nullptr) {
    fail(fmt::format("{} bits of '{}' cannot hold {}", assignment.bits.size(), field.name->text,
                     describe(*assignment.value)));
  }
  ValueList bits(old->elements());
  for (const uint32_t bit : assignment.bits) {
    if (bit >= bits.size()) fail(fmt::format("'{}' has {} bits, so no bit {}", field.name->text, bits.size(), bit));
    if (bits[bit] == nullptr) fail(fmt::format("bit {} of '{}' is set twice", bit, field.name->text));
    bits[bit] = nullptr;
  }
  for (size_t index = 0; index < assignment.bits.size(); ++index) {
    bits[assignment.bits[index]] = select_bit(pool, given, index);
  }
  return pool.bits(bits.values());
}

const Value* resolve_field(Database& database, const Field& field, const Value* value, Resolver& resolver) {
  const Value* resolved = resolver.resolve(value);
  if (resolved == value) return value;
  const Value* stored = coerce_for_field(database.pool, resolved, field.type);
  if (stored == nullptr) database.guard.fail(mismatch(field, *resolved));
  return stored;
}

void resolve_fields(Database& database, Draft& draft, Resolver& resolver) {
  for (size_t index = 0; index < draft.values.size(); ++index) {
    if (resolver.may_change(draft.values[index])) {
      draft.values[index] = resolve_field(database, (*draft.layout)[index], draft.values[index], resolver);
    }
  }
}

}  // namespace

void Class::publish() {
  record.locations = body.locations;
  record.layout = body.layout;
  record.lineage = body.lineage;
  record.field_count = body.values.size();
  record.values = body.values.data();
  record.origins = body.origins.data();
}

Draft make_draft(Database& database, const Value* name, Location location) {
  return {.name = name,
          .is_anonymous = name->operation == Operator::AnonymousName,
          .locations = {location},
          .layout = &database.empty_layout,
          .lineage = &database.empty_lineage};
}

std::vector<Binding> bind_arguments(Database& database, const Signature& signature, Values arguments,
                                    const Value* name) {
  std::vector<Binding> bindings;
  bindings.reserve(signature.parameters.size() + 1);
  bindings.push_back({symbol_of(*signature.name_variable), name});
  for (const Parameter& parameter : signature.parameters) {
    const Symbol* variable = symbol_of(*parameter.variable);
    const size_t position = bindings.size() - 1;
    const Value* value = nullptr;
    if (position < arguments.size() && arguments[position]->operation != Operator::NamedArgument) {
      value = arguments[position];
    }
    for (size_t index = 0; value == nullptr && index < arguments.size(); ++index) {
      const Value& argument = *arguments[index];
      if (argument.operation == Operator::NamedArgument && symbol_of(*argument.operands()[0]) == variable) {
        value = argument.operands()[1];
      }
    }
    if (value == nullptr) value = parameter.default_value;
    if (value == parameter.default_value && value->mentions != 0)
      value = Substitution(database, bindings).resolve(value);
    bindings.push_back({variable, value});
  }
  return bindings;
}

void declare_field(Database& database, Draft& draft, const Field& field, const Value* value, Location location) {
  const std::optional<uint32_t> index = draft.find(field.name);
  if (!index) {
    draft.layout = draft.layout->extend(draft.values.size(), field, database.guard);
    draft.values.push_back(value);
    draft.origins.push_back(location);
    return;
  }
  const Type* type = (*draft.layout)[*index].type;
  const Value* stored = coerce_for_field(database.pool, value, type);
  if (stored == nullptr) {
    database.guard.fail(fmt::format("the field '{}' already has type {}, so it cannot be declared again as {}",
                                    field.name->text, to_string(*type), to_string(*field.type)));
  }
  draft.values[*index] = stored;
  draft.origins[*index] = location;
}

uint32_t require_field(const Database& database, const Draft& draft, const Symbol* name, Location location) {
  if (const std::optional<uint32_t> index = draft.find(name)) return *index;
  NearestName nearest(name->text);
  for (size_t index = 0; index < draft.values.size(); ++index) nearest.offer((*draft.layout)[index].name->text);
  database.guard.fail_at(location, fmt::format("the record has no field '{}'{}", name->text, suggestion(nearest)));
}

void assign(Database& database, Draft& draft, const Assignment& assignment) {
  const uint32_t index = require_field(database, draft, assignment.name, assignment.location);
  const Field& field = (*draft.layout)[index];
  const Value* value = assignment.value;
  if (!assignment.bits.empty()) {
    value = with_bits_replaced(database, field, draft.values[index], assignment);
  } else if (value->is(ValueKind::Variable) && symbol_of(*value) == field.name) {
    database.guard.fail_at(assignment.location, fmt::format("the field '{}' is set to itself", field.name->text));
  }
  draft.values[index] = coerce_for_field(database.pool, value, field.type);
  if (draft.values[index] == nullptr) database.guard.fail_at(assignment.location, mismatch(field, *value));
  draft.origins[index] = assignment.location;
}

void inherit(Database& database, Draft& draft, const Class& base, Values arguments, const Value* name,
             Location location) {
  if (std::ranges::find(draft.lineage->all, &base.record) != draft.lineage->all.end()) {
    database.guard.fail_at(location, fmt::format("the record already derives from '{}'", base.record.name));
  }
  draft.lineage = draft.lineage->extend(base.record, database.pool.types(), database.guard);

  const std::vector<Binding> bindings = bind_arguments(database, base.signature, arguments, name);
  Substitution substitution(database, bindings);
  const Draft& body = base.body;
  if (draft.values.empty()) {
    draft.layout = body.layout;
    draft.values = body.values;
    draft.origins = body.origins;
    resolve_fields(database, draft, substitution);
  } else {
    for (size_t index = 0; index < body.values.size(); ++index) {
      const Field field = (*body.layout)[index];
      const Value* value = resolve_field(database, field, body.values[index], substitution);
      const Guard::Site site(database.guard, {&location, 1}, Guard::Site::Kind::Statement);
      declare_field(database, draft, field, value, body.origins[index]);
    }
  }
  database.guard.step(body.checks.size());
  for (const Check& check : body.checks) draft.checks.push_back(resolve_check(check, substitution));
}

Check resolve_check(const Check& check, Resolver& resolver) {
  return {check.location, check.condition == nullptr ? nullptr : resolver.resolve(check.condition),
          resolver.resolve(check.message)};
}

void resolve_draft(Database& database, Draft& draft, Resolver& resolver) {
  draft.name = resolver.resolve(draft.name);
  resolve_fields(database, draft, resolver);
  for (Check& check : draft.checks) check = resolve_check(check, resolver);
}

}  // namespace lockstep::tblgen
