#pragma once

#include <span>
#include <vector>

#include "backend/tblgen/records/layout.hpp"
#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

struct Database;
class Resolver;

/// An `assert`, or, with no condition, a `dump`.
struct Check {
  Location location;
  const Value* condition;
  const Value* message;
};

/// A record that may still change: a class, or a def that is being read or waits in a multiclass or a loop.
struct Draft {
  const Value* name = nullptr;
  bool is_anonymous = false;
  std::vector<Location> locations;
  /// Bit N: the defm at location N reached this def through a loop. LLVM's JSON leaves such locations out.
  uint32_t looped_locations = 0;
  Layout* layout = nullptr;
  Lineage* lineage = nullptr;
  std::vector<const Value*> values;
  std::vector<Location> origins;
  std::vector<Check> checks;

  std::optional<uint32_t> find(const Symbol* field) const { return layout->find(field, values.size()); }
};

struct Parameter {
  const Symbol* name;
  /// Its name is qualified, `Class:name`, so it is distinct from every other.
  const Value* variable;
  const Value* default_value;
  Location location;
  bool is_used = false;
};

/// What a class or a multiclass takes.
struct Signature {
  const Symbol* name = nullptr;
  /// The implicit argument `NAME`.
  const Value* name_variable = nullptr;
  std::vector<Parameter> parameters;
};

struct Class {
  /// Shows the body to readers; `publish` brings it up to date.
  Record record;
  Signature signature;
  Draft body;
  /// Of a record that derives from this class.
  const Type* type = nullptr;

  void publish();
};

struct Binding {
  const Symbol* name;
  const Value* value;
};

/// `let name{bits} = value`, the bits least significant first; none means the whole field.
struct Assignment {
  const Symbol* name;
  std::vector<uint32_t> bits;
  const Value* value;
  Location location;
};

Draft make_draft(Database& database, const Value* name, Location location);

/// Binds `NAME` and each parameter to its argument or its default. The arguments were checked when they were read.
std::vector<Binding> bind_arguments(Database& database, const Signature& signature, Values arguments,
                                    const Value* name);

/// Adds a field, or resets the one of that name.
void declare_field(Database& database, Draft& draft, const Field& field, const Value* value, Location location);
/// Throws InputError, with the nearest name, if there is none.
uint32_t require_field(const Database& database, const Draft& draft, const Symbol* name, Location location);
void assign(Database& database, Draft& draft, const Assignment& assignment);
/// `name` is what the base class has as `NAME`.
void inherit(Database& database, Draft& draft, const Class& base, Values arguments, const Value* name,
             Location location);

Check resolve_check(const Check& check, Resolver& resolver);
/// Resolves the name, every field and every check.
void resolve_draft(Database& database, Draft& draft, Resolver& resolver);

}  // namespace lockstep::tblgen
