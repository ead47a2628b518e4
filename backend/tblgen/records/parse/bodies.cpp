#include "backend/tblgen/records/parse/bodies.hpp"

#include <algorithm>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

Token expect_declared_name(Tokens& tokens) {
  const Token name = tokens.expect_identifier("a name after the type");
  if (name.text == "NAME") tokens.fail(name.location, "'NAME' is reserved for the name of the record");
  return name;
}

}  // namespace

void BodyParser::parse_parameters(Signature& signature, std::string_view separator) {
  if (!tokens_.accept(TokenKind::Less)) return;
  Pool& pool = database_.pool;
  do {
    tokens_.accept(TokenKind::Field);
    const Type* type = values_.parse_type();
    const Token token = expect_declared_name(tokens_);
    const Symbol* name = pool.symbol(token.text);
    if (std::ranges::find(signature.parameters, name, &Parameter::name) != signature.parameters.end()) {
      tokens_.fail(token.location, fmt::format("'{}' is already a template argument", token.text));
    }
    const bool has_default = tokens_.accept(TokenKind::Equal);
    const Location location = tokens_.location();
    const Value* written = has_default ? values_.parse_value(type) : pool.unset();
    const Value* default_value = coerce_for_field(pool, written, type);
    if (default_value == nullptr) {
      tokens_.fail(location, fmt::format("the argument '{}' has type {}, and cannot be {}", token.text,
                                         to_string(*type), describe(*written)));
    }
    const Symbol* qualified = pool.symbol(fmt::format("{}{}{}", signature.name->text, separator, token.text));
    signature.parameters.push_back({name, pool.variable(qualified, type), default_value, token.location});
  } while (tokens_.accept(TokenKind::Comma));
  tokens_.expect(TokenKind::Greater, "or ',' after a template argument");
}

void BodyParser::parse_defvar() {
  tokens_.take();
  const Token name = tokens_.expect_identifier("a variable name");
  tokens_.expect(TokenKind::Equal, "after the variable");
  scopes_.define(database_.pool.symbol(name.text), values_.parse_value(), name.location);
  tokens_.expect(TokenKind::Semicolon, "after the value");
}

Check BodyParser::parse_check() {
  const Token keyword = tokens_.take();
  Check check{keyword.location, nullptr, nullptr};
  if (keyword.kind == TokenKind::Assert) {
    check.location = tokens_.location();
    check.condition = values_.parse_value();
    tokens_.expect(TokenKind::Comma, "and a message after the condition");
  }
  check.message = values_.parse_value();
  if (keyword.kind == TokenKind::Dump && check.message->is(ValueKind::Def)) {
    check.message = values_.apply(Operator::Repr, database_.pool.types().string(), {check.message});
  }
  tokens_.expect(TokenKind::Semicolon, "after the message");
  return check;
}

void BodyParser::parse_field(Draft& draft, Class* owner) {
  Pool& pool = database_.pool;
  const bool is_marked = tokens_.accept(TokenKind::Field);
  const Type* type = values_.parse_type();
  const Token token = expect_declared_name(tokens_);
  const Symbol* name = pool.symbol(token.text);
  {
    const Guard::Site site(database_.guard, {&token.location, 1}, Guard::Site::Kind::Statement);
    declare_field(database_, draft, {name, type, is_marked}, coerce_for_field(pool, pool.unset(), type),
                  token.location);
  }
  if (owner != nullptr) owner->publish();
  if (tokens_.accept(TokenKind::Equal)) {
    const Location location = tokens_.location();
    assign(database_, draft, {name, {}, values_.parse_value(type), location});
  }
  tokens_.expect(TokenKind::Semicolon, "after the field");
}

void BodyParser::parse_let(Draft& draft) {
  tokens_.take();
  const Token token = tokens_.expect_identifier("a field name after 'let'");
  Assignment assignment{.name = database_.pool.symbol(token.text), .location = token.location};
  if (tokens_.accept(TokenKind::LeftBrace)) assignment.bits = values_.parse_bit_positions(TokenKind::RightBrace);
  tokens_.expect(TokenKind::Equal, "after the field");
  const uint32_t index = require_field(database_, draft, assignment.name, token.location);
  assignment.value = values_.parse_value((*draft.layout)[index].type);
  tokens_.expect(TokenKind::Semicolon, "after the value");
  assign(database_, draft, assignment);
}

void BodyParser::refuse_semicolon() {
  if (tokens_.at(TokenKind::Semicolon)) tokens_.fail("a body in braces takes no ';' after it; remove this one");
}

void BodyParser::parse_body(Draft& draft, Class* owner) {
  if (tokens_.accept(TokenKind::Semicolon)) return;
  tokens_.expect(TokenKind::LeftBrace, "or ';' for the record's body");
  while (!tokens_.accept(TokenKind::RightBrace)) {
    switch (tokens_.current().kind) {
      case TokenKind::Let: parse_let(draft); break;
      case TokenKind::Defvar: parse_defvar(); break;
      case TokenKind::Assert:
      case TokenKind::Dump: draft.checks.push_back(parse_check()); break;
      case TokenKind::End: tokens_.fail_expected("'}' to end the record's body");
      default: parse_field(draft, owner);
    }
  }
  refuse_semicolon();
}

}  // namespace lockstep::tblgen
