#include "backend/tblgen/records/define.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/operators.hpp"
#include "backend/tblgen/records/print.hpp"
#include "backend/tblgen/records/resolver.hpp"

namespace lockstep::tblgen {
namespace {

// Encodings keep references to the fields that operands will fill.
bool is_finished(const Draft& draft, const Value& value) {
  if (value.is_concrete) return true;
  return value.is(ValueKind::Bits) && std::ranges::all_of(value.elements(), [&](const Value* bit) {
           if (!bit->is(ValueKind::BitOf)) return bit->is_concrete || bit->is(ValueKind::Variable);
           const Value& source = *bit->operands()[0];
           return source.is(ValueKind::Variable) && draft.find(symbol_of(source));
         });
}

// The innermost part of a value that is stuck, which is where the mistake is.
const Value* stuck_part(const Value* value) {
  const bool binds = value->operation == Operator::Foreach || value->operation == Operator::Filter;
  for (const Value* operand : value->operands().subspan(binds ? 1 : 0)) {
    if (!operand->is_concrete) return stuck_part(operand);
  }
  return value;
}

std::string why_stuck(const Database& database, const Value& part) {
  if (part.is(ValueKind::Variable)) return fmt::format("'{}' has no value, or depends on itself", part.text());
  if (part.operation == Operator::Cast) {
    const Value& operand = *part.operands()[0];
    if (operand.is(ValueKind::String) && part.type->is(TypeKind::Record)) {
      return undefined_record(database, operand.text(), *part.type);
    }
    return fmt::format("{} does not fit in {}", abbreviate(operand), to_string(*part.type));
  }
  if (part.operation == Operator::Element || part.operation == Operator::Slice) {
    return fmt::format("{} has an index outside the list", abbreviate(part));
  }
  return fmt::format("{} has no value", abbreviate(part));
}

void require_finished(const Database& database, const Draft& draft, const Record& record) {
  for (size_t index = 0; index < draft.values.size(); ++index) {
    const Value& value = *draft.values[index];
    if (is_finished(draft, value) || (*draft.layout)[index].is_marked) continue;
    const Value* culprit = &value;
    if (value.is(ValueKind::Bits)) {
      culprit = *std::ranges::max_element(value.elements(), {}, [](const Value* bit) { return bit->depth; });
    }
    const std::string_view field = (*draft.layout)[index].name->text;
    Diagnostic diagnostic = database.guard.diagnose(why_stuck(database, *stuck_part(culprit)));
    diagnostic.notes.push_back(database.sources.diagnose(
        draft.origins[index],
        fmt::format("so the field '{}' of '{}', set here, cannot be resolved", field, record.name), Severity::Note));
    throw InputError(std::move(diagnostic));
  }
}

const Symbol* settle_name(Database& database, const Draft& draft) {
  const Value* name = Substitution(database, {}, true).resolve(draft.name);
  if (!name->is(ValueKind::String)) {
    database.guard.fail(fmt::format("the record's name, {}, cannot be resolved to a string", abbreviate(*name)));
  }
  const Symbol* symbol = symbol_of(*name);
  while (draft.is_anonymous && symbol->def != nullptr)
    symbol = symbol_of(*database.new_anonymous_name()->operands()[0]);
  if (symbol->def == nullptr) return symbol;
  Diagnostic diagnostic = database.guard.diagnose(fmt::format("'{}' is already defined", symbol->text));
  diagnostic.notes.push_back(symbol->def->def()->diagnose("the first definition is here", Severity::Note));
  throw InputError(std::move(diagnostic));
}

// An instance used as a subroutine may leave unresolved the fields that its caller does not read.
enum class Unresolved : uint8_t { Refused, Allowed };

const Value* finish(Database& database, Draft& draft, Unresolved unresolved) {
  if (database.defs.size() >= limits::records) database.guard.fail_limit("the description", limits::records, "records");
  Pool& pool = database.pool;
  const Symbol* name = settle_name(database, draft);
  auto* record = new (pool.allocate(sizeof(Record))) Record{.name = name->text,
                                                            .is_anonymous = draft.is_anonymous,
                                                            .locations = pool.keep<Location>(draft.locations),
                                                            .database = &database,
                                                            .layout = draft.layout,
                                                            .lineage = draft.lineage};
  const Value* def = pool.def(record, draft.lineage->type);
  FieldResolver resolver(database, draft, def);
  resolve_draft(database, draft, resolver);
  if (unresolved == Unresolved::Refused) require_finished(database, draft, *record);

  record->index = database.defs.size();
  record->field_count = draft.values.size();
  record->values = pool.keep<const Value*>(draft.values).data();
  record->origins = pool.keep<Location>(draft.origins).data();
  database.defs.push_back(record);
  database.looped_locations.push_back(draft.looped_locations);
  name->def = def;
  for (const Check& check : draft.checks) run_check(database, check);
  return def;
}

}  // namespace

const Value* define(Database& database, Draft& draft) {
  const Guard::Site site(database.guard, draft.locations);
  database.guard.note_progress();
  return finish(database, draft, Unresolved::Refused);
}

const Value* fold_instance(Database& database, const Type* class_type, Values arguments, Location location) {
  const Value* instance = database.pool.instance(class_type, arguments, location);
  if ((instance->mentions & ~mentions_final) != 0) return instance;
  if (const auto known = database.instances.find(instance); known != database.instances.end()) return known->second;

  const Guard::Descent descent(database.guard);
  Draft draft = make_draft(database, database.new_anonymous_name(), Location(instance->integer()));
  const Guard::Site site(database.guard, draft.locations);
  const Class& base = database.class_storage[class_type->classes[0]->index];
  // As in LLVM, an instance gives NAME no value.
  inherit(database, draft, base, arguments, base.signature.name_variable, location);
  return database.instances[instance] = finish(database, draft, Unresolved::Allowed);
}

void run_check(Database& database, const Check& check) {
  const auto message = [&] {
    return check.message->is(ValueKind::String) ? std::string(check.message->text()) : abbreviate(*check.message);
  };
  if (check.condition == nullptr) {
    report(database.sources.diagnose(check.location, message(), Severity::Note));
    return;
  }
  const std::optional<int64_t> holds = known_integer(*check.condition);
  if (!holds) {
    database.guard.fail_at(
        check.location, fmt::format("an assertion needs a known bit, bits or int, not {}", describe(*check.condition)));
  }
  if (*holds == 0) database.guard.fail_at(check.location, "assertion failed: " + message());
}

}  // namespace lockstep::tblgen
