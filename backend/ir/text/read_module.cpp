#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "backend/ir/names.hpp"
#include "backend/ir/text/body_reader.hpp"
#include "backend/ir/text/keywords.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/reader.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::ir {
namespace {

constexpr uint64_t max_alignment = uint64_t{1} << 32;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool is_intrinsic_name(const Token& name) { return name.text.starts_with("llvm."); }

/// A cheap filter: no line that defines a global, a type or an attribute group fails it.
bool may_define(std::string_view line) {
  if (line.starts_with('%')) {
    const auto is_gap = [](char character) { return character == '=' || character == ' ' || character == '\t'; };
    const std::string_view body(std::find_if_not(std::ranges::find(line, '='), line.end(), is_gap), line.end());
    return line.starts_with("%\"") || (body.starts_with('t') && body.starts_with("type"));
  }
  return line.starts_with('@') || line.starts_with("de") || line.starts_with("attributes");
}

}  // namespace

bool is_supported_triple(std::string_view triple) {
  const std::string_view architecture = triple.substr(0, triple.find('-'));
  if (!triple.empty() && architecture != "aarch64" && architecture != "arm64") return false;
  return std::ranges::none_of(Keywords<6>{"apple", "darwin", "macos", "ios", "windows", "ilp32"},
                              [&](std::string_view other) { return contains(triple, other); });
}

Reader::Nesting::Nesting(Reader& reader) : depth_(reader.depth_) {
  if (++depth_ > max_nesting) reader.lexer.fail(fmt::format("this nests more than {} deep", max_nesting));
}

void Reader::refuse(std::string_view what) const { lexer.fail(fmt::format("{} not supported", what)); }

void Reader::read_module() {
  find_definitions();
  try {
    for (lexer.seek(Position(0)); !lexer.is(TokenKind::End);) read_entity();
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    if (first.line == 0) lexer.fail(lexer.previous_position(), first.message);
    throw;
  }
  finish();
}

void Reader::find_definitions() {
  const std::string_view text = module.source->text();
  // Looking for one character is much quicker than looking for either of two.
  const bool has_returns = text.find('\r') != std::string_view::npos;
  for (size_t start = 0; start < text.size();) {
    while (text[start] == ' ' || text[start] == '\t') {
      if (++start == text.size()) return;
    }
    const size_t end =
        has_returns ? start + std::strcspn(&text[start], "\r\n") : std::min(text.find('\n', start), text.size());
    if (may_define(text.substr(start, end - start))) {
      lexer.seek(Position(start));
      note_definition(Position(end));
    }
    start = end + 1;
  }
}

void Reader::note_definition(Position line_end) {
  const Token first = lexer.take();
  if (first.kind == TokenKind::Local) {
    if (lexer.accept('=') && lexer.accept("type")) note_type(first);
  } else if (first.kind == TokenKind::Global) {
    // This puts the globals in the order of their definitions.
    if (lexer.is('=')) mention_global(first);
  } else if (first.text == "attributes") {
    const Token name = lexer.take();
    if (name.kind == TokenKind::Group && lexer.accept('=')) groups_.try_emplace(name.text, lexer.position());
  } else if (first.kind == TokenKind::Word) {
    while (!lexer.is(TokenKind::Global) && lexer.position() < line_end) lexer.advance();
    if (lexer.is(TokenKind::Global) && !is_intrinsic_name(lexer.token())) mention_global(lexer.token());
  }
}

void Reader::read_entity() {
  if (lexer.is(TokenKind::Metadata)) {
    read_metadata_definition();
  } else if (lexer.is(TokenKind::Global)) {
    read_variable_or_alias();
  } else if (lexer.is(TokenKind::Local)) {
    read_type_definition();
  } else if (lexer.is("define") || lexer.is("declare")) {
    read_function(lexer.take().text == "define");
  } else if (lexer.accept("attributes")) {
    read_group_definition();
  } else if (lexer.accept("target")) {
    read_target();
  } else if (lexer.accept("source_filename")) {
    lexer.expect('=');
    module.source_filename = lexer.expect_string();
  } else if (lexer.accept(TokenKind::Comdat)) {
    lexer.expect('=');
    lexer.expect("comdat");
    if (!lexer.accept("any")) refuse("a comdat of any kind but 'any' is");
  } else if (lexer.accept("module")) {
    lexer.expect("asm");
    read_empty_assembly();
  } else if (lexer.accept('^')) {
    // An entry of a link-time summary.
    while (!lexer.is('(') && !lexer.is('^') && !lexer.is(TokenKind::End)) lexer.advance();
    if (lexer.is('(')) lexer.skip_parentheses();
  } else {
    lexer.fail_expecting("a definition or a declaration, such as 'define'");
  }
}

void Reader::read_empty_assembly() {
  const Position position = lexer.position();
  if (lexer.expect_string().find_first_not_of(" \t\n") != std::string::npos) {
    lexer.fail(position, "inline assembly is not supported unless its template is empty");
  }
}

void Reader::read_target() {
  const bool is_triple = lexer.accept("triple");
  if (!is_triple) lexer.expect("datalayout");
  lexer.expect('=');
  const Position position = lexer.position();
  const std::string value = lexer.expect_string();
  if (is_triple && !is_supported_triple(value)) {
    lexer.fail(position,
               fmt::format("the target {} is not supported; compile with --target=aarch64-linux-gnu", quote(value)));
  }
  if (is_triple) module.triple = value;
  if (!is_triple && (value.starts_with('E') || contains(value, "-p:32") || contains(value, "-p:16")))
    foreign_layout_ = position;
}

GlobalId Reader::mention_global(const Token& name) {
  const std::string decoded = name.is_quoted ? Lexer::decode(name) : std::string();
  const std::string_view text = name.is_quoted ? decoded : name.text;
  if (const GlobalId known = module.find_global(text)) return known;
  if (contains(text, std::string_view("\0", 1))) lexer.fail(name.position, "a name cannot hold a zero byte");
  return module.add_global({.name = std::string(text), .position = name.position});
}

GlobalId Reader::use_global(const Token& name) {
  if (is_intrinsic_name(name))
    lexer.fail(name.position, fmt::format("the address of '@{}' cannot be taken", name.text));
  return mention_global(name);
}

GlobalId Reader::define_global(const Token& name, Global global) {
  const GlobalId id = mention_global(name);
  if (module[id].type) lexer.fail_redefined(name, module[id].position);
  global.name = module[id].name;
  global.position = name.position;
  module[id] = std::move(global);
  return id;
}

uint64_t Reader::read_alignment() {
  const Position position = lexer.position();
  const uint64_t alignment = lexer.expect_unsigned();
  if (!std::has_single_bit(alignment) || alignment > max_alignment) {
    lexer.fail(position, "an alignment is a power of two, up to 2^32");
  }
  return alignment;
}

void Reader::read_linkage(Global& global) {
  global.linkage = accept_keyword<Linkage>(linkage_keywords);
  global.is_dso_local = lexer.accept("dso_local");
  lexer.accept("dso_preemptable");
  global.visibility = accept_keyword<Visibility>(visibility_keywords);
  if (lexer.is("dllimport") || lexer.is("dllexport")) refuse("DLL storage classes are");
}

bool Reader::accept_placement(Global& global, const Token& name) {
  if (lexer.accept("align")) {
    global.alignment = read_alignment();
  } else if (lexer.accept("section")) {
    global.section = lexer.expect_string();
  } else if (lexer.accept("comdat")) {
    global.comdat = Lexer::decode(name);
    if (lexer.accept('(')) {
      global.comdat = Lexer::decode(lexer.expect(TokenKind::Comdat, "the name of a comdat"));
      lexer.expect(')');
    }
  } else if (lexer.is(TokenKind::Metadata) && !lexer.is_followed_by('=')) {
    const std::span<const Attachment> known = module.attachments(global.attachments);
    std::vector<Attachment> attachments(known.begin(), known.end());
    attachments.push_back(read_attachment());
    if (attachments.size() > max_nesting) lexer.fail(fmt::format("a global has at most {} attachments", max_nesting));
    global.attachments = module.add_attachments(attachments);
  } else {
    for (const std::string_view word : {"partition", "code_model", "gc", "prefix", "prologue", "sanitize_memtag"}) {
      if (lexer.is(word)) refuse(fmt::format("'{}' is", word));
    }
    return lexer.accept("no_sanitize_address") || lexer.accept("no_sanitize_hwaddress");
  }
  return true;
}

void Reader::read_variable_or_alias() {
  const Token name = lexer.take();
  lexer.expect('=');
  const bool is_declaration = lexer.is("external") || lexer.is("extern_weak");
  Global global;
  read_linkage(global);
  if (lexer.accept("thread_local")) {
    global.thread_local_mode = ThreadLocal::GeneralDynamic;
    if (lexer.accept('(')) {
      global.thread_local_mode = accept_keyword<ThreadLocal>(thread_local_keywords);
      if (global.thread_local_mode == ThreadLocal::No) lexer.fail_expecting("localdynamic, initialexec or localexec");
      lexer.expect(')');
    }
  }
  global.unnamed_address = accept_keyword<UnnamedAddress>(unnamed_address_keywords);
  skip_address_space();
  global.is_externally_initialized = lexer.accept("externally_initialized");
  if (lexer.is("ifunc")) refuse("ifunc is");
  if (lexer.accept("alias")) {
    global.kind = GlobalKind::Alias;
    global.type = read_type();
    lexer.expect(',');
    const bool has_no_type = lexer.is("getelementptr") || lexer.is("bitcast");
    global.initializer = has_no_type ? read_constant(type::ptr) : read_typed_constant();
  } else {
    global.is_constant = lexer.accept("constant");
    if (!global.is_constant && !lexer.accept("global")) lexer.fail_expecting("'global', 'constant' or 'alias'");
    global.type = is_declaration ? read_type() : read_sized_type();
    if (!is_declaration) global.initializer = read_constant(global.type);
  }
  while (lexer.accept(',')) {
    if (!accept_placement(global, name)) lexer.fail_expecting("'align', 'section', 'comdat' or metadata");
  }
  read_attributes();
  define_global(name, std::move(global));
}

std::vector<Token> Reader::read_parameters(Signature& signature, TypeId result) {
  std::vector<TypeId> types;
  std::vector<Token> names;
  bool is_variadic = false;
  lexer.expect('(');
  while (!is_variadic && !lexer.is(')')) {
    if (!types.empty() && !lexer.accept(',')) lexer.fail_expecting("',' or ')'");
    is_variadic = lexer.accept("...");
    if (is_variadic) break;
    types.push_back(read_type());
    signature.parameters.push_back(read_attributes());
    names.push_back(lexer.is(TokenKind::Local) ? lexer.take() : Token{.position = lexer.position()});
  }
  lexer.expect(')');
  signature.type = module.types.function(result, types, is_variadic);
  return names;
}

void Reader::read_function(bool is_definition) {
  Global global;
  // A declaration has its attachments first.
  while (lexer.is(TokenKind::Metadata) && accept_placement(global, {})) continue;
  read_linkage(global);
  Signature signature{.convention = read_convention(), .result = read_attributes()};
  const TypeId result = read_type();
  const Token name = lexer.expect(TokenKind::Global, "the function's name, such as @f");
  const std::vector<Token> parameter_names = read_parameters(signature, result);
  global.unnamed_address = accept_keyword<UnnamedAddress>(unnamed_address_keywords);
  skip_address_space();
  signature.function = read_attributes();
  if (Attributes attributes = module[signature.function]; attributes.alignment != 0) {
    global.alignment = std::exchange(attributes.alignment, 0);
    signature.function = module.intern(attributes);
  }
  do {
    // It matters only to invoke, which is refused at its own line.
    if (lexer.accept("personality")) read_typed_constant();
  } while (accept_placement(global, name));
  if (is_intrinsic_name(name)) {
    if (is_definition) lexer.fail(name.position, "a function whose name starts with 'llvm.' cannot be defined");
    // Each call declares its intrinsic again, in today's spelling.
    return;
  }
  const FunctionId function = module.make_function(define_global(name, std::move(global)), signature);
  if (is_definition) BodyReader(*this, function).read(parameter_names);
}

void Reader::finish() {
  // A wrong triple says more than its layout, which comes before it.
  if (foreign_layout_) lexer.fail(foreign_layout_, "only little-endian layouts with 64-bit pointers are supported");
  for (const Global& global : module.globals) {
    if (global.type) continue;
    NearestName nearest(global.name);
    for (const Global& other : module.globals) {
      if (other.type) nearest.offer(other.name);
    }
    const std::string hint =
        nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", spell_name("@", nearest.best()));
    lexer.fail(global.position,
               fmt::format("'{}' is neither defined nor declared{}", spell_name("@", global.name), hint));
  }
  for (const auto& [global, blocks] : addressed_blocks) {
    if (!module[global].function || !module.is_defined(global)) {
      lexer.fail(blocks.early_names.front().position, "a blockaddress needs a function that is defined here");
    }
  }
  finish_metadata();
}

}  // namespace lockstep::ir
