// Reading and typing the `!operators`. Most follow their row in operators.cpp; those that bind variables, and `!cond`,
// have a syntax of their own.

#include <algorithm>

#include "backend/tblgen/records/parse/values.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

const OperatorSyntax& find_operator(const Tokens& tokens) {
  const std::string_view name = tokens.current().text;
  const auto found = std::ranges::find(bang_operators(), name, &OperatorSyntax::name);
  if (found != bang_operators().end()) return *found;
  NearestName nearest(name);
  for (const OperatorSyntax& syntax : bang_operators()) nearest.offer(syntax.name);
  tokens.fail(fmt::format("unknown operator '!{}'{}", name, suggestion(nearest)));
}

uint8_t category_of(const Type* type) {
  if (type == nullptr) return Accepts::unset;
  switch (type->kind) {
    case TypeKind::String: return Accepts::string;
    case TypeKind::Dag: return Accepts::dag;
    case TypeKind::List: return Accepts::list;
    case TypeKind::Record: return Accepts::record;
    default: return Accepts::number;
  }
}

void require_operand(const Tokens& tokens, Location location, Operator operation, const Value& value,
                     uint8_t accepted) {
  if ((category_of(value.type) & accepted) != 0) return;
  constexpr std::array names{"a number", "a string", "a dag", "a list", "a record"};
  std::string wanted;
  for (size_t index = 0; index < names.size(); ++index) {
    if ((accepted >> index & 1) != 0) wanted.append(wanted.empty() ? "" : " or ").append(names[index]);
  }
  tokens.fail(location, fmt::format("!{} needs {} here, not {}", name_of(operation), wanted, describe(value)));
}

// What the table of operators cannot say about the operand just read. Empty when all is well.
std::string_view operand_fault(Operator operation, Values operands) {
  const Value& last = *operands.back();
  switch (operation) {
    case Operator::Head:
    case Operator::Tail: return last.is(ValueKind::List) && last.elements().empty() ? "a list that is not empty" : "";
    case Operator::Interleave:
      return (category_of(operands[0]->type->element) & (Accepts::number | Accepts::string)) == 0
                 ? "a list of strings or numbers"
                 : "";
    case Operator::Range: return operands.size() > 1 && !operands[0]->type->is_numeric() ? "nothing after a list" : "";
    case Operator::Substr:
    case Operator::Find:
      return last.type != nullptr && last.type->is_numeric() && !last.type->is(TypeKind::Int) ? "an int, and not bits"
                                                                                              : "";
    case Operator::Dag:
      if (operands.size() < 3) return "";
      if (last.type == nullptr) return operands[1]->type == nullptr ? "a list of arguments or of names" : "";
      return last.type->element->is(TypeKind::String) ? "" : "a list of strings for the names";
    default: return "";
  }
}

// The type to give an operand that has none of its own.
const Type* operand_hint(Types& types, Operator operation, const Type* expected, Values earlier) {
  const Type* previous = earlier.empty() ? nullptr : earlier.back()->type;
  switch (operation) {
    case Operator::If:
      if (earlier.empty()) return nullptr;
      return expected != nullptr || earlier.size() == 1 ? expected : previous;
    case Operator::ListConcat:
    case Operator::ListRemove: return previous != nullptr ? previous : expected;
    case Operator::ListSplat: return expected != nullptr && earlier.empty() ? expected->element : nullptr;
    case Operator::Interleave: return types.list(types.string());
    case Operator::Dag: return earlier.size() == 2 ? types.list(types.string()) : nullptr;
    default: return nullptr;
  }
}

}  // namespace

const Type* ValueParser::common_type(const Type* type, const Value& value) {
  if (type == nullptr || value.type == nullptr) return type == nullptr ? value.type : type;
  const Type* common = types_.common(type, value.type);
  if (common == nullptr)
    tokens_.fail(fmt::format("{} does not go with values of type {}", describe(value), to_string(*type)));
  return common;
}

void ValueParser::parse_operands(const OperatorSyntax& syntax, const Type* expected, ValueList& operands) {
  const bool is_chain = syntax.maximum == OperatorSyntax::chain;
  if (syntax.minimum == 0 && tokens_.at(TokenKind::RightParenthesis)) return;
  do {
    const Location location = tokens_.location();
    if (!is_chain && operands.size() == syntax.maximum) {
      tokens_.fail(fmt::format("too many operands: !{} takes {}", syntax.name, syntax.maximum));
    }
    const Value* operand = parse_value(operand_hint(types_, syntax.operation, expected, operands.values()));
    require_operand(tokens_, location, syntax.operation, *operand, syntax.operands[is_chain ? 0 : operands.size()]);
    operands.push_back(operand);
    if (const std::string_view wanted = operand_fault(syntax.operation, operands.values()); !wanted.empty()) {
      tokens_.fail(location, fmt::format("!{} needs {}, but has {}", syntax.name, wanted, describe(*operand)));
    }
  } while (tokens_.accept(TokenKind::Comma));
  if (operands.size() < syntax.minimum)
    tokens_.fail_expected(fmt::format("',' and another operand of !{}", syntax.name));
}

void ValueParser::add_default_operands(Operator operation, ValueList& operands) {
  if (operation == Operator::Instances && operands.empty()) operands.push_back(pool_.string(".*"));
  if (operation == Operator::Substr && operands.size() == 2) operands.push_back(pool_.integer(INT64_MAX));
  if (operation == Operator::Find && operands.size() == 2) operands.push_back(pool_.integer(0));
  if (operation != Operator::Range) return;
  if (operands.size() == 1) {
    const Value* end = std::exchange(operands[0], pool_.integer(0));
    operands.push_back(end->type->is_numeric() ? end : apply(Operator::Size, types_.integer(), {end}));
  }
  if (operands.size() == 2) operands.push_back(pool_.integer(1));
}

const Type* ValueParser::result_type(const OperatorSyntax& syntax, Values operands, const Type* type_argument) {
  const Type* first = operands[0]->type;
  if (syntax.operation >= Operator::Eq && syntax.operation <= Operator::Ge &&
      category_of(first) != category_of(operands[1]->type)) {
    tokens_.fail(
        fmt::format("!{} cannot compare {} with {}", syntax.name, describe(*operands[0]), describe(*operands[1])));
  }
  switch (syntax.result) {
    case OperatorSyntax::Result::Bit: return types_.bit();
    case OperatorSyntax::Result::Int: return types_.integer();
    case OperatorSyntax::Result::String: return types_.string();
    case OperatorSyntax::Result::Dag: return types_.dag();
    case OperatorSyntax::Result::OfOperands: break;
  }
  switch (syntax.operation) {
    case Operator::Head: return first->element;
    case Operator::Tail: return first;
    case Operator::ListFlatten: return first->element->is(TypeKind::List) ? first->element : first;
    case Operator::ListSplat: return types_.list(first);
    case Operator::Range: return types_.list(types_.integer());
    case Operator::Instances: return types_.list(type_argument);
    case Operator::Subst: return operands[2]->type;
    case Operator::If: return common_type(operands[1]->type, *operands[2]);
    case Operator::ListConcat:
    case Operator::ListRemove:
      for (const Value* operand : operands) first = common_type(first, *operand);
      return first;
    default: return type_argument != nullptr ? type_argument : database_.empty_lineage.type;
  }
}

const Value* ValueParser::parse_operation(const Type* expected) {
  const OperatorSyntax& syntax = find_operator(tokens_);
  const Operator operation = syntax.operation;
  tokens_.take();
  const Type* type_argument = nullptr;
  if (syntax.type_argument == OperatorSyntax::TypeArgument::Required ||
      (syntax.type_argument == OperatorSyntax::TypeArgument::Optional && tokens_.at(TokenKind::Less))) {
    tokens_.expect(TokenKind::Less, "and a type after this operator");
    type_argument = parse_type();
    tokens_.expect(TokenKind::Greater, "after the type");
  }
  tokens_.expect(TokenKind::LeftParenthesis, "after the operator");

  const Value* result = nullptr;
  if (operation == Operator::Cond) {
    result = parse_cond(expected);
  } else if (operation == Operator::Foreach || operation == Operator::Filter) {
    result = parse_map(operation, expected);
  } else if (operation == Operator::Foldl) {
    result = parse_foldl();
  } else {
    ValueList operands;
    parse_operands(syntax, expected, operands);
    add_default_operands(operation, operands);
    const Type* type = result_type(syntax, operands.values(), type_argument);
    if (type == nullptr) tokens_.fail("both results of this !if are '?', so it has no type");
    if (syntax.maximum == OperatorSyntax::chain) {
      result = operands[operands.size() - 1];
      for (size_t index = operands.size() - 1; index-- > 0;) result = apply(operation, type, {operands[index], result});
    } else {
      result = fold(database_, {operation, type, operands.values(), type_argument});
    }
  }
  tokens_.expect(TokenKind::RightParenthesis, "after the operands");
  return result;
}

const Value* ValueParser::parse_cond(const Type* expected) {
  ValueList operands;
  const Type* type = nullptr;
  do {
    operands.push_back(parse_value());
    tokens_.expect(TokenKind::Colon, "after a condition of !cond");
    const Value* result = parse_value(expected);
    operands.push_back(result);
    type = common_type(type, *result);
  } while (tokens_.accept(TokenKind::Comma) && !tokens_.at(TokenKind::RightParenthesis));
  if (type == nullptr) tokens_.fail("every result of this !cond is '?', so it has no type");
  return fold(database_, {Operator::Cond, type, operands.values()});
}

const Value* ValueParser::bind_variable(const Token& name, const Type* type) {
  const Symbol* symbol = pool_.symbol(name.text);
  if (const Draft* record = scopes_.record(); record != nullptr && record->find(symbol)) {
    tokens_.fail(name.location, fmt::format("'{}' is already a field of this record", name.text));
  }
  const Value* variable = pool_.variable(symbol, type);
  scopes_.define(symbol, variable, name.location);
  return variable;
}

const Value* ValueParser::parse_map(Operator operation, const Type* expected) {
  const bool is_filter = operation == Operator::Filter;
  const Token name = tokens_.expect_identifier("a variable name");
  tokens_.expect(TokenKind::Comma, "after the variable");
  Location location = tokens_.location();
  const Value* sequence = parse_value();
  require_operand(tokens_, location, operation, *sequence, is_filter ? Accepts::list : Accepts::list | Accepts::dag);
  tokens_.expect(TokenKind::Comma, "after the list");

  const bool is_dag = sequence->type->is(TypeKind::Dag);
  const Scopes::Scope scope(scopes_);
  const Value* variable = bind_variable(name, is_dag ? sequence->type : sequence->type->element);
  location = tokens_.location();
  const Value* body = parse_value(is_filter || expected == nullptr ? nullptr : expected->element);
  if (!is_dag) require_operand(tokens_, location, operation, *body, is_filter ? Accepts::number : Accepts::typed);
  return apply(operation, is_dag || is_filter ? sequence->type : types_.list(body->type), {variable, sequence, body});
}

const Value* ValueParser::parse_foldl() {
  const auto parse_operand = [&](uint8_t accepted, const Type* expected) {
    const Location location = tokens_.location();
    const Value* operand = parse_value(expected);
    require_operand(tokens_, location, Operator::Foldl, *operand, accepted);
    return operand;
  };
  const auto after_comma = [&]() -> Tokens& {
    tokens_.expect(TokenKind::Comma, "between the operands of !foldl");
    return tokens_;
  };
  const Value* start = parse_operand(Accepts::typed, nullptr);
  after_comma();
  const Value* list = parse_operand(Accepts::list, nullptr);
  const Scopes::Scope scope(scopes_);
  const Value* total = bind_variable(after_comma().expect_identifier("a variable name"), start->type);
  const Value* item = bind_variable(after_comma().expect_identifier("a variable name"), list->type->element);
  const Location location = after_comma().location();
  const Value* body = parse_operand(Accepts::typed, start->type);
  if (!is_convertible(*body->type, *start->type)) {
    tokens_.fail(location, fmt::format("!foldl starts with type {}, but its step is {}", to_string(*start->type),
                                       describe(*body)));
  }
  return apply(Operator::Foldl, start->type, {start, list, total, item, body});
}

}  // namespace lockstep::tblgen
