#include <fmt/core.h>

#include <charconv>

#include "backend/ir/names.hpp"
#include "backend/ir/text/reader.hpp"

namespace lockstep::ir {

void Reader::skip_address_space() {
  if (!lexer.accept("addrspace")) return;
  lexer.expect('(');
  if (lexer.token().text != "0") refuse("address spaces other than 0 are");
  lexer.advance();
  lexer.expect(')');
}

TypeId Reader::read_type() {
  TypeId type = read_base_type();
  while (true) {
    if (lexer.accept('*')) {
      type = type::ptr;
    } else if (lexer.is('(')) {
      type = read_function_type(type);
    } else if (lexer.is("addrspace")) {
      skip_address_space();
    } else {
      return type;
    }
  }
}

TypeId Reader::read_sized_type() {
  const Position position = lexer.position();
  const TypeId type = read_type();
  if (!module.types.is_sized(type)) lexer.fail(position, fmt::format("'{}' has no size", module.types.to_string(type)));
  return type;
}

TypeId Reader::read_base_type() {
  if (lexer.accept("ptr")) return type::ptr;
  if (lexer.accept("i32")) return type::i32;
  if (lexer.accept("i64")) return type::i64;
  if (lexer.is(TokenKind::Word)) {
    const TypeId type = type_of_word();
    lexer.advance();
    return type;
  }
  const Nesting nesting(*this);
  if (lexer.is(TokenKind::Local)) {
    const Token name = lexer.take();
    // What a typed pointer points to is never looked at, so a structure may point to itself.
    return lexer.is('*') ? type::ptr : named_type(name);
  }
  if (lexer.accept('[')) return read_sequence_type(']');
  if (lexer.is('{')) return read_structure_type(false, {});
  if (!lexer.accept('<')) lexer.fail_expecting("a type");
  return lexer.is('{') ? read_structure_type(true, {}) : read_sequence_type('>');
}

TypeId Reader::type_of_word() {
  const std::string_view word = lexer.token().text;
  if (word[0] == 'i' && is_numbered(word.substr(1))) {
    unsigned width = 0;
    std::from_chars(word.data() + 1, word.data() + word.size(), width);
    if (width == 0 || width > max_integer_width)
      lexer.fail(fmt::format("an integer type has from 1 to {} bits", max_integer_width));
    return module.types.integer(width);
  }
  if (lexer.is("void")) return type::void_type;
  if (lexer.is("label")) return type::label;
  if (lexer.is("double")) return type::f64;
  if (lexer.is("float")) return type::f32;
  if (lexer.is("metadata")) return type::metadata;
  if (lexer.is("fp128")) return type::f128;
  if (lexer.is("half")) return type::f16;
  if (lexer.is("bfloat")) return type::bf16;
  for (const std::string_view other : {"x86_fp80", "ppc_fp128", "x86_mmx", "x86_amx", "token", "target"}) {
    if (word == other) refuse(fmt::format("the type '{}' is", word));
  }
  lexer.fail_expecting("a type");
}

TypeId Reader::read_sequence_type(char closing) {
  if (lexer.is("vscale")) refuse("scalable vectors are");
  const uint64_t count = lexer.expect_unsigned();
  lexer.expect("x");
  const TypeId element = read_type();
  lexer.expect(closing);
  if (lexer.is('*')) return type::ptr;
  return closing == ']' ? module.types.array(element, count) : module.types.vector(element, count);
}

TypeId Reader::read_structure_type(bool is_packed, std::string_view name) {
  std::vector<TypeId> members;
  lexer.expect('{');
  while (!lexer.accept('}')) {
    if (!members.empty() && !lexer.accept(',')) lexer.fail_expecting("',' or '}'");
    members.push_back(read_type());
  }
  if (is_packed) lexer.expect('>');
  return lexer.is('*') ? type::ptr : module.types.structure(members, is_packed, name);
}

TypeId Reader::read_function_type(TypeId result) {
  const Nesting nesting(*this);
  std::vector<TypeId> parameters;
  bool is_variadic = false;
  lexer.expect('(');
  while (!is_variadic && !lexer.is(')')) {
    if (!parameters.empty()) lexer.expect(',');
    is_variadic = lexer.accept("...");
    if (!is_variadic) parameters.push_back(read_type());
  }
  lexer.expect(')');
  return lexer.is('*') ? type::ptr : module.types.function(result, parameters, is_variadic);
}

Name Reader::note_type(const Token& name) {
  const Name known = type_names_.intern(Lexer::decode(name));
  if (known.index == named_types_.size()) named_types_.add({.body = lexer.position()});
  if (named_types_[known].body != lexer.position()) lexer.fail_redefined(name, named_types_[known].body);
  return known;
}

void Reader::read_type_definition() {
  const Token name = lexer.take();
  lexer.expect('=');
  lexer.expect("type");
  read_type_body(note_type(name));
}

TypeId Reader::read_type_body(Name name) {
  const std::string_view text = type_names_[name];
  Deferred<TypeId>& entry = named_types_[name];
  entry.is_being_read = true;
  if (lexer.accept("opaque")) {
    entry.id = module.types.opaque(text);
  } else if (lexer.is('{') || (lexer.is('<') && lexer.is_followed_by('{'))) {
    entry.id = read_structure_type(lexer.accept('<'), text);
  } else {
    entry.id = read_type();
  }
  entry.is_being_read = false;
  return entry.id;
}

TypeId Reader::named_type(const Token& name) {
  const Name known = name.is_quoted ? type_names_.find(Lexer::decode(name)) : type_names_.find(name.text);
  if (!known) lexer.fail(name.position, fmt::format("expected a type, and no type is named '%{}'", name.text));
  const Deferred<TypeId>& entry = named_types_[known];
  if (entry.id) return entry.id;
  // A structure can only be met inside itself below a typed pointer. If it is not, the verdict is that it has no size.
  if (entry.is_being_read) return type::void_type;
  const Lexer resume = lexer;
  lexer.seek(entry.body);
  const TypeId type = read_type_body(known);
  lexer = resume;
  return type;
}

}  // namespace lockstep::ir
