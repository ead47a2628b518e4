#pragma once

#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/records/operators.hpp"

namespace lockstep::tblgen {

/// An operator with its operands, whose number and types were checked when it was read.
struct Application {
  Operator operation;
  const Type* type;
  Values operands;
  /// The `<type>` of `!cast`, `!isa` and their like.
  const Type* type_argument = nullptr;

  const Value& operator[](size_t index) const { return *operands[index]; }
};

/// When an operator is folded. Until the last time, a def that does not exist may yet be defined.
struct Moment {
  bool is_final = false;
  /// The def being finished, if any.
  const Value* self = nullptr;
};

/// The result, or an Operation if the operands do not yet decide it. Throws InputError for an illegal operation.
const Value* fold(Database& database, const Application& application, const Moment& moment = {});

/// `record.field`, or a FieldOf if it is not yet known.
const Value* fold_field(Database& database, const Value* record, const Symbol* field, const Type* type);

/// The parts of `fold`, one for each group of operators. Null means not yet.
const Value* fold_number(Database& database, const Application& application);
const Value* fold_comparison(Pool& pool, Operator operation, const Value& left, const Value& right);
const Value* fold_string(Database& database, const Application& application);
const Value* fold_list(Database& database, const Application& application);
const Value* fold_iteration(Database& database, const Application& application);
const Value* fold_dag(Database& database, const Application& application);

}  // namespace lockstep::tblgen
