#include "backend/tblgen/records/parse/values.hpp"

#include <algorithm>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/define.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

// A default that is `?`, even in part, is no default.
bool is_complete(const Value& value) {
  if (!value.is(ValueKind::Bits) && !value.is(ValueKind::List)) return !value.is(ValueKind::Unset);
  return std::ranges::all_of(value.elements(), [](const Value* element) { return is_complete(*element); });
}

size_t find_parameter(const Tokens& tokens, const Signature& signature, const Token& name) {
  NearestName nearest(name.text);
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    if (signature.parameters[index].name->text == name.text) return index;
    nearest.offer(signature.parameters[index].name->text);
  }
  tokens.fail(name.location, fmt::format("'{}' has no template argument '{}'{}", signature.name->text, name.text,
                                         suggestion(nearest)));
}

}  // namespace

const Value* ValueParser::apply(Operator operation, const Type* type, std::initializer_list<const Value*> operands) {
  return fold(database_, {operation, type, operands, operation == Operator::Cast ? type : nullptr});
}

const Class& ValueParser::require_class(const Token& name) const {
  if (const Class* found = database_.find_class(pool_.find_symbol(name.text))) return *found;
  NearestName nearest(name.text);
  for (const Record* known : database_.classes) nearest.offer(known->name);
  tokens_.fail(name.location, fmt::format("undefined class '{}'{}", name.text, suggestion(nearest)));
}

const Type* ValueParser::find_alias(const Symbol* name) const {
  const auto found = aliases_.find(name);
  return found == aliases_.end() ? nullptr : found->second;
}

const Type* ValueParser::parse_type() {
  const Tokens::Nesting nesting(tokens_);
  if (tokens_.accept(TokenKind::Bit)) return types_.bit();
  if (tokens_.accept(TokenKind::Int)) return types_.integer();
  if (tokens_.accept(TokenKind::Dag)) return types_.dag();
  if (tokens_.accept(TokenKind::StringType) || tokens_.accept(TokenKind::CodeType)) return types_.string();
  if (tokens_.accept(TokenKind::Bits)) {
    tokens_.expect(TokenKind::Less, "after 'bits'");
    if (!tokens_.at(TokenKind::Integer) || tokens_.current().integer < 0) tokens_.fail_expected("a width");
    const auto width = static_cast<size_t>(tokens_.current().integer);
    if (width > limits::bits_width)
      tokens_.fail(fmt::format("the width is past the limit of {} bits", limits::bits_width));
    tokens_.take();
    tokens_.expect(TokenKind::Greater, "after the width");
    return types_.bits(width);
  }
  if (tokens_.accept(TokenKind::List)) {
    tokens_.expect(TokenKind::Less, "after 'list'");
    const Type* element = parse_type();
    tokens_.expect(TokenKind::Greater, "after the element type");
    const Type* list = types_.list(element);
    if (list->width > limits::nesting) database_.guard.fail_limit("nesting", limits::nesting, "levels");
    return list;
  }
  const Token name = tokens_.expect_identifier("a type");
  const Type* alias = find_alias(pool_.find_symbol(name.text));
  return alias != nullptr ? alias : require_class(name).type;
}

const Value* ValueParser::parse_value(const Type* expected, Mode mode) {
  const Tokens::Nesting nesting(tokens_);
  const Value* value = parse_simple_value(expected, mode);
  while (true) {
    switch (tokens_.current().kind) {
      case TokenKind::LeftBrace:
        // After a name, this opens the record's body.
        if (mode == Mode::Name) return value;
        value = parse_bit_selection(value);
        break;
      case TokenKind::LeftSquare: value = parse_slice(value); break;
      case TokenKind::Dot: value = parse_field_access(value); break;
      case TokenKind::Paste: value = parse_paste(value, expected); break;
      default: return value;
    }
  }
}

const Value* ValueParser::parse_simple_value(const Type* expected, Mode mode) {
  switch (tokens_.current().kind) {
    case TokenKind::Identifier: return parse_identifier(mode);
    case TokenKind::Integer: return pool_.integer(tokens_.take().integer);
    case TokenKind::BinaryInteger: {
      const Token token = tokens_.take();
      ValueList bits;
      for (size_t index = token.text.size(); index-- > 0;) bits.push_back(pool_.bit(token.text[index] == '1'));
      return pool_.bits(bits.values());
    }
    case TokenKind::True:
    case TokenKind::False: return pool_.integer(tokens_.take().kind == TokenKind::True ? 1 : 0);
    case TokenKind::String: return parse_string();
    case TokenKind::Code: return pool_.string(tokens_.take().text, true);
    case TokenKind::Question: tokens_.take(); return pool_.unset();
    case TokenKind::LeftBrace: return parse_bits();
    case TokenKind::LeftSquare: return parse_list(expected);
    case TokenKind::LeftParenthesis: return parse_dag();
    case TokenKind::Bang: return parse_operation(expected);
    default: tokens_.fail_expected("a value");
  }
}

const Value* ValueParser::parse_identifier(Mode mode) {
  const Token token = tokens_.take();
  if (tokens_.at(TokenKind::Less)) {
    const Class& instantiated = require_class(token);
    ValueList arguments;
    parse_arguments(instantiated.signature, token.location, arguments);
    return fold_instance(database_, instantiated.type, arguments.values(), token.location);
  }
  const Symbol* name = pool_.symbol(token.text);
  if (const Value* local = scopes_.find_local(name)) return local;
  if (mode == Mode::Name) return pool_.string(name);
  if (const Value* global = scopes_.find_global(name)) return global;
  // A def may name itself, though it does not exist yet.
  if (const Draft* record = scopes_.record(); record != nullptr && record->name == name->string) {
    return apply(Operator::Cast, record->lineage->type, {record->name});
  }
  if (database_.find_class(name) != nullptr) {
    tokens_.fail(token.location,
                 fmt::format("'{0}' is a class and not a record; '{0}<>' makes a record of it", token.text));
  }
  NearestName nearest(token.text);
  scopes_.offer_names(nearest);
  tokens_.fail(token.location, fmt::format("undefined record or variable '{}'{}", token.text, suggestion(nearest)));
}

const Value* ValueParser::parse_string() {
  std::string text;
  while (tokens_.at(TokenKind::String)) append_unescaped(text, tokens_.take().text);
  return pool_.string(text);
}

const Value* ValueParser::parse_bits() {
  tokens_.take();
  ValueList bits;
  while (!tokens_.at(TokenKind::RightBrace)) {
    const Location location = tokens_.location();
    const Value* part = parse_value();
    const bool is_spread = part->type != nullptr && part->type->is(TypeKind::Bits) &&
                           (part->type->width != 1 || part->is(ValueKind::Variable));
    if (is_spread) {
      for (size_t index = part->type->width; index-- > 0;) bits.push_back(select_bit(pool_, part, index));
    } else if (const Value* bit = coerce(pool_, part, types_.bit())) {
      bits.push_back(bit);
    } else {
      tokens_.fail(location, fmt::format("expected a bit or bits, but found {}", describe(*part)));
    }
    pool_.check_list_length(bits.size());
    if (!tokens_.accept(TokenKind::Comma)) break;
  }
  tokens_.expect(TokenKind::RightBrace, "after the bits");
  std::ranges::reverse(bits);
  return pool_.bits(bits.values());
}

const Value* ValueParser::parse_list(const Type* expected) {
  const Location location = tokens_.take().location;
  const Type* expected_element = expected == nullptr ? nullptr : expected->element;
  ValueList elements;
  while (!tokens_.at(TokenKind::RightSquare)) {
    elements.push_back(parse_value(expected_element));
    if (!tokens_.accept(TokenKind::Comma)) break;
  }
  tokens_.expect(TokenKind::RightSquare, "or ',' in the list");

  const Type* type = nullptr;
  for (const Value* element : elements) type = common_type(type, *element);
  if (tokens_.accept(TokenKind::Less)) {
    const Type* given = parse_type();
    tokens_.expect(TokenKind::Greater, "after the element type");
    if (type != nullptr && !is_convertible(*type, *given)) {
      tokens_.fail(fmt::format("the elements have type {}, not {}", to_string(*type), to_string(*given)));
    }
    type = given;
  }
  if (type == nullptr) type = expected_element;
  if (type == nullptr)
    tokens_.fail(location, "the type of this list is unknown; write it after the list, as in []<int>");
  return pool_.list(type, elements.values());
}

const Value* ValueParser::parse_dag() {
  tokens_.take();
  if (!tokens_.at(TokenKind::Identifier) && !tokens_.at(TokenKind::Bang) && !tokens_.at(TokenKind::Question) &&
      !tokens_.at(TokenKind::LeftSquare)) {
    tokens_.fail_expected("the operator of a dag");
  }
  ValueList operands;
  ValueList names;
  const auto parse_operand = [&] {
    const bool is_bare_name = tokens_.at(TokenKind::VariableName);
    operands.push_back(is_bare_name ? pool_.unset() : parse_value());
    const bool is_named = is_bare_name || tokens_.accept(TokenKind::Colon);
    if (is_named && !tokens_.at(TokenKind::VariableName)) tokens_.fail_expected("a $name after ':'");
    names.push_back(is_named ? pool_.string(tokens_.take().text) : pool_.unset());
  };
  parse_operand();
  if (!tokens_.at(TokenKind::RightParenthesis)) {
    do parse_operand();
    while (tokens_.accept(TokenKind::Comma));
  }
  tokens_.expect(TokenKind::RightParenthesis, "or ',' in the dag");
  operands.append(names.values());
  return pool_.dag(operands.values());
}

const Value* ValueParser::parse_argument(const Signature& signature, Passing passing, std::vector<bool>& given,
                                         Values earlier) {
  const Location location = tokens_.location();
  if (earlier.size() == signature.parameters.size()) {
    tokens_.fail(fmt::format("too many template arguments: '{}' takes {}", signature.name->text, earlier.size()));
  }
  const bool is_named = tokens_.at(TokenKind::Identifier) && tokens_.next_is(TokenKind::Equal);
  size_t index = earlier.size();
  if (is_named) {
    index = find_parameter(tokens_, signature, tokens_.take());
    tokens_.take();
  } else if (!earlier.empty() && earlier.back()->operation == Operator::NamedArgument) {
    tokens_.fail("a positional argument cannot follow a named one");
  }
  const Parameter& parameter = signature.parameters[index];
  if (given[index]) tokens_.fail(location, fmt::format("the argument '{}' is given twice", parameter.name->text));
  given[index] = true;

  const Type* type = parameter.variable->type;
  const Value* written = parse_value(type);
  const Value* value = coerce(pool_, written, type);
  if (value == nullptr || (is_named && value->is(ValueKind::Unset))) {
    database_.sources.fail(location,
                           fmt::format("the argument '{}' of '{}' has type {}, and cannot be {}", parameter.name->text,
                                       signature.name->text, to_string(*type), describe(*written)),
                           parameter.location, "it is declared here");
  }
  if (passing == Passing::AsWritten) value = written;
  if (!is_named) return value;
  return pool_.operation(Operator::NamedArgument, type, std::array{pool_.string(parameter.variable->text()), value});
}

void ValueParser::parse_arguments(const Signature& signature, Location location, ValueList& arguments,
                                  Passing passing) {
  std::vector<bool> given(signature.parameters.size());
  if (tokens_.accept(TokenKind::Less) && !tokens_.accept(TokenKind::Greater)) {
    do arguments.push_back(parse_argument(signature, passing, given, arguments.values()));
    while (tokens_.accept(TokenKind::Comma));
    tokens_.expect(TokenKind::Greater, "or ',' after a template argument");
  }
  for (size_t index = 0; index < given.size(); ++index) {
    const Parameter& parameter = signature.parameters[index];
    if (given[index] || is_complete(*parameter.default_value)) continue;
    database_.sources.fail(
        location, fmt::format("'{}' needs a value for its argument '{}'", signature.name->text, parameter.name->text),
        parameter.location, "it is declared here");
  }
}

}  // namespace lockstep::tblgen
