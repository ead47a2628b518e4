#include "backend/mc/assembler/symbols.hpp"

#include <fmt/core.h>

namespace lockstep::mc {

Symbols::State& Symbols::state(SymbolId symbol) {
  if (symbol.index >= states_.size()) states_.resize(symbol.index + size_t{1});
  return states_[symbol];
}

SymbolId Symbols::fresh() {
  const SymbolId symbol = out_.expressions().temporary_symbol();
  state(symbol).is_fresh = true;
  return symbol;
}

SymbolId Symbols::named(std::string_view name) {
  if (name.empty() || name.find('\0') != std::string_view::npos) {
    throw Fault(statement_.start, "a symbol's name cannot be empty, or hold a zero byte");
  }
  const SymbolId symbol = out_.symbol(name);
  if (!state(symbol).is_fresh) return symbol;
  if (!state(symbol).successor) {
    const SymbolId stand_in = fresh();
    state(symbol).successor = stand_in;
  }
  return state(symbol).successor;
}

SymbolId Symbols::named(const Token& token) {
  if (token.kind == TokenKind::String) return named(unescape(token.text, statement_.base + token.offset));
  return named(token.text);
}

SymbolId Symbols::numeric(const Token& token) {
  NumericLabel& label = numeric_labels_[token.value];
  const Origin origin = statement_.base + token.offset;
  if (tables::lower_case(token.text.back()) == 'b') {
    if (!label.previous) throw Fault(origin, fmt::format("no label '{}:' comes before this", token.value));
    return label.previous;
  }
  if (!label.next) label = {label.previous, fresh(), origin};
  return label.next;
}

SymbolId Symbols::location() {
  const auto latest = out_.layout().place(latest_location_);
  const Place here = out_.layout().here();
  if (!latest || latest->section != here.section || latest->offset != here.offset) {
    latest_location_ = fresh();
    out_.label(latest_location_);
  }
  return latest_location_;
}

Value Symbols::symbol(const Token& token) {
  SymbolId symbol;
  if (token.kind == TokenKind::LocalLabel) {
    symbol = numeric(token);
  } else if (token.text == ".") {
    symbol = location();
  } else {
    symbol = named(token);
    if (!state(symbol).is_fresh && state(symbol).successor) symbol = state(symbol).successor;
  }
  if (const ExpressionId assigned = out_.layout().definition(symbol).assigned) {
    if (const auto constant = out_.layout().constant(assigned)) return {.constant = *constant};
  }
  state(symbol).is_used = true;
  return {.term = Term(out_.expressions().reference(symbol).index)};
}

ExpressionId Symbols::expression(Value value) {
  Expressions& expressions = out_.expressions();
  if (!value.term) return expressions.constant(value.constant);
  const ExpressionId term(value.term.index);
  return value.constant == 0 ? term
                             : expressions.binary(BinaryOperator::Add, term, expressions.constant(value.constant));
}

Value Symbols::combine(BinaryOperator operation, Value left, Value right) {
  const ExpressionId first = expression(left);
  const ExpressionId combined = out_.expressions().binary(operation, first, expression(right));
  if (out_.expressions()[combined].height > Expressions::max_height) {
    throw Fault(statement_.start,
                fmt::format("an expression on symbols nests more than {} deep", Expressions::max_height));
  }
  if (const auto constant = out_.layout().constant(combined)) return {.constant = *constant};
  return {.term = Term(combined.index)};
}

void Symbols::require_undefined(SymbolId symbol, Origin origin) const {
  if (is_defined(symbol)) throw Fault(origin, fmt::format("'{}' is already defined", out_.expressions().name(symbol)));
}

void Symbols::define_label(const Token& token) {
  const Origin origin = statement_.base + token.offset;
  if (token.kind == TokenKind::Integer) {
    NumericLabel& label = numeric_labels_[token.value];
    label = {.previous = label.next ? label.next : fresh()};
    out_.label(label.previous);
  } else if ((token.kind == TokenKind::Identifier && token.text != ".") || token.kind == TokenKind::String) {
    const SymbolId symbol = named(token);
    require_undefined(symbol, origin);
    out_.label(symbol);
  } else {
    throw Fault(origin, "a label must be a name or a number");
  }
}

void Symbols::assign(SymbolId symbol, Value value, Origin origin) {
  const bool is_reassigned = out_.layout().definition(symbol).kind == Definition::Kind::Assigned;
  if (!is_reassigned) require_undefined(symbol, origin);
  if (is_reassigned && state(symbol).is_used) {
    const SymbolId successor = fresh();
    symbol = state(symbol).successor = successor;
  }
  out_.assign(symbol, expression(value));
}

void Symbols::set_binding(SymbolId symbol, Binding binding) {
  state(symbol).binding = binding;
  out_.set_binding(symbol, binding);
}

std::vector<StreamError> Symbols::missing_labels() const {
  std::vector<StreamError> errors;
  for (const auto& [number, label] : numeric_labels_) {
    if (label.next) errors.push_back({label.first_use_of_next, fmt::format("no label '{}:' follows this", number)});
  }
  return errors;
}

}  // namespace lockstep::mc
