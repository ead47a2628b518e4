#pragma once

// Evaluation is substitution. A class body is kept as values that mention its arguments; deriving from the class
// replaces those, and folds each operator whose operands have become known. Fields are replaced last, when a def is
// finished, which is what lets a `let` change the fields that were computed from the one it sets.

#include <span>
#include <vector>

#include "backend/tblgen/records/database.hpp"

namespace lockstep::tblgen {

/// Replaces the variables that `lookup` knows, and folds what that makes known.
class Resolver {
 public:
  Resolver(const Resolver&) = delete;
  Resolver& operator=(const Resolver&) = delete;

  bool may_change(const Value* value) const { return (value->mentions & mentions_) != 0; }
  const Value* resolve(const Value* value) { return may_change(value) ? rebuild(value) : value; }

 protected:
  Resolver(Database& database, uint32_t mentions) : database_(database), mentions_(mentions) {}
  ~Resolver() = default;

  /// Null leaves the variable as it is.
  virtual const Value* lookup(const Symbol* name) = 0;

  Database& database() const { return database_; }
  /// Says which def is being finished, so that it can name itself.
  void set_self(const Value* def, const Value* written_name) {
    self_ = def;
    anonymous_name_ = written_name;
  }
  /// Results now depend on the path that led to them.
  void stop_remembering() { remembers_ = false; }

 private:
  const Value* rebuild(const Value* value);
  const Value* rebuild_compound(const Value* value);
  const Value* rebuild_bits(const Value* bits);
  const Value* rebuild_operation(const Value* value);
  const Value* rebuild_iteration(const Value* value);
  const Value* refold(const Value* value, Values operands);
  bool is_final() const { return (mentions_ & mentions_final) != 0; }

  Database& database_;
  uint32_t mentions_;
  uint64_t serial_ = ++database_.resolvers;
  const Value* self_ = nullptr;
  const Value* anonymous_name_ = nullptr;
  bool remembers_ = true;
  /// The variables of the `!foreach`, `!filter` and `!foldl` bodies being resolved, innermost first.
  struct Shadow {
    const Symbol* name;
    const Shadow* outer;
    uint64_t serial;
  };
  const Shadow* shadows_ = nullptr;
};

/// Replaces template arguments and loop variables. Of two bindings of one name, the later holds.
class Substitution final : public Resolver {
 public:
  /// When `is_final`, no more defs are waited for.
  Substitution(Database& database, std::span<const Binding> bindings, bool is_final = false);

 private:
  const Value* lookup(const Symbol* name) override;

  std::span<const Binding> bindings_;
};

/// Replaces the fields of a def by their values, but for those that are `?`.
class FieldResolver final : public Resolver {
 public:
  FieldResolver(Database& database, const Draft& draft, const Value* def);

 private:
  const Value* lookup(const Symbol* name) override;

  struct Progress {
    bool started = false;
    const Value* value = nullptr;
  };

  const Draft& draft_;
  std::vector<Progress> resolved_;
};

}  // namespace lockstep::tblgen
