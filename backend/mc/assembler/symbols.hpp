#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "backend/mc/assembler/statement.hpp"
#include "backend/mc/expression.hpp"
#include "backend/mc/object/layout.hpp"
#include "backend/mc/object/streamer.hpp"

namespace lockstep::mc {

/// Gives the names in a file their meanings. A `Term` is an `ExpressionId` of the streamer. Faults are thrown at the
/// cursor of the statement that is being read.
class Symbols final : public SymbolScope {
 public:
  Symbols(Streamer& out, const Statement& statement) : out_(out), statement_(statement) {}

  Value symbol(const Token& token) override;
  Value combine(BinaryOperator operation, Value left, Value right) override;
  ExpressionId expression(Value value);

  SymbolId named(std::string_view name);
  /// A symbol that no name in the file can mean.
  SymbolId fresh();
  /// A label at the current place.
  SymbolId location();
  bool is_defined(SymbolId symbol) const {
    return out_.layout().definition(symbol).kind != Definition::Kind::Undefined;
  }
  bool is_used(SymbolId symbol) { return state(symbol).is_used; }
  void require_undefined(SymbolId symbol, Origin origin) const;

  /// The token is a name, a string or a number.
  void define_label(const Token& token);
  void assign(SymbolId symbol, Value value, Origin origin);

  void set_binding(SymbolId symbol, Binding binding);
  Binding binding(SymbolId symbol) { return state(symbol).binding; }

  /// One for each reference such as `1f` that no label followed.
  std::vector<StreamError> missing_labels() const;

 private:
  struct State {
    /// What the name means from here on: for a symbol assigned again after an expression named it, which must keep
    /// the earlier value, and for a name in the file that happens to be that of a fresh symbol.
    SymbolId successor;
    bool is_fresh = false;
    bool is_used = false;
    Binding binding = Binding::Local;
  };

  struct NumericLabel {
    SymbolId previous;
    SymbolId next;
    Origin first_use_of_next = 0;
  };

  State& state(SymbolId symbol);
  SymbolId named(const Token& token);
  SymbolId numeric(const Token& token);

  Streamer& out_;
  const Statement& statement_;
  IdVector<SymbolId, State> states_;
  std::unordered_map<uint64_t, NumericLabel> numeric_labels_;
  SymbolId latest_location_;
};

}  // namespace lockstep::mc
