#pragma once

#include "backend/tblgen/records/database.hpp"

namespace lockstep::tblgen {

/// Resolves a def's fields against each other, runs its checks and adds it to the database. Returns its Def.
const Value* define(Database& database, Draft& draft);

/// `Class<arguments>`: the anonymous def, made once, if no argument mentions a variable; otherwise an Instance.
const Value* fold_instance(Database& database, const Type* class_type, Values arguments, Location location);

/// Throws InputError for an `assert` that fails; writes a `dump` to standard error.
void run_check(Database& database, const Check& check);

}  // namespace lockstep::tblgen
