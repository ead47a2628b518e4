#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/names.hpp"
#include "backend/ir/text/reader.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::ir {
namespace {

/// The number of a node that was written in place, until the end of the file shows which numbers are free.
constexpr uint32_t unnumbered = ~uint32_t{0};

}  // namespace

MetadataId Reader::numbered_metadata(const Token& name) {
  const std::optional<uint32_t> number = LocalNames::number_of(name);
  if (!number) lexer.fail(name.position, "this number is too large");
  const uint64_t hash = hash_combine(0, *number);
  MetadataId id = metadata_index_.find(hash, [&](MetadataId at) { return module.metadata[at].number == *number; });
  if (!id) {
    id = module.metadata.add({.number = *number});
    metadata_index_.insert(hash, id);
    metadata_uses_.add(name.position);
  }
  return id;
}

MetadataId Reader::read_metadata_node() {
  if (lexer.is(TokenKind::Metadata) && is_numbered(lexer.token().text)) return numbered_metadata(lexer.take());
  const MetadataId id = module.metadata.add({.number = unnumbered});
  metadata_uses_.add(lexer.position());
  read_metadata_body(id);
  return id;
}

Attachment Reader::read_attachment() {
  const Token kind = lexer.expect(TokenKind::Metadata, "metadata, such as !dbg");
  if (is_digit(kind.text[0])) lexer.fail(kind.position, "expected the kind of this metadata, such as !dbg");
  const auto [known, is_new] = attachment_kinds_.try_emplace(kind.text);
  if (is_new) known->second = module.add_text(kind.text);
  return {known->second, read_metadata_node()};
}

void Reader::read_metadata_definition() {
  const Token name = lexer.take();
  lexer.expect('=');
  if (!is_numbered(name.text)) {
    read_metadata_tuple({});
    module.named_metadata.push_back(module.add_text(lexer.text_since(name.position)));
    return;
  }
  const MetadataId id = numbered_metadata(name);
  if (module.metadata[id].text.size != 0) lexer.fail_redefined(name, metadata_uses_[id]);
  metadata_uses_[id] = name.position;
  read_metadata_body(id);
}

void Reader::read_metadata_body(MetadataId id) {
  const Position start = lexer.position();
  lexer.accept("distinct");
  if (lexer.is(TokenKind::Metadata)) {
    read_metadata_fields(id);
  } else {
    read_metadata_tuple(id);
  }
  module.metadata[id].text = module.add_text(lexer.text_since(start));
}

void Reader::read_metadata_tuple(MetadataId id) {
  const Nesting nesting(*this);
  if (!lexer.accept('!')) lexer.fail_expecting("a metadata node, such as !0 or !{}");
  lexer.expect('{');
  for (bool is_first = true; !lexer.accept('}'); is_first = false) {
    if (!is_first && !lexer.accept(',')) lexer.fail_expecting("',' or '}'");
    if (lexer.is(TokenKind::Metadata) && is_numbered(lexer.token().text)) {
      numbered_metadata(lexer.take());
    } else if (lexer.is(TokenKind::Metadata)) {
      read_metadata_fields({});
    } else if (lexer.is('!') && lexer.is_followed_by('{')) {
      read_metadata_tuple({});
    } else if (lexer.accept('!')) {
      lexer.expect(TokenKind::String, "a string or '{'");
    } else if (!lexer.accept("null")) {
      const ConstantId constant = read_typed_constant();
      if (id && module[constant].kind == ConstantKind::Integer) module.metadata[id].integers.push_back(constant);
    }
  }
}

void Reader::read_metadata_fields(MetadataId id) {
  const Token kind = lexer.take();
  const bool is_location = id && kind.text == "DILocation";
  lexer.expect('(');
  for (size_t depth = 1; depth > 0;) {
    if (lexer.is(TokenKind::End)) lexer.fail(kind.position, "this node is never closed");
    const Token token = lexer.take();
    if (token.punctuation == '(') ++depth;
    if (token.punctuation == ')') --depth;
    if (token.kind == TokenKind::Metadata && is_numbered(token.text)) numbered_metadata(token);
    if (is_location && depth == 1 && token.kind == TokenKind::Label) {
      if (token.text == "line") module.metadata[id].line = lexer.expect_unsigned();
      if (token.text == "column") module.metadata[id].column = lexer.expect_unsigned();
    }
  }
}

void Reader::finish_metadata() {
  uint32_t next_number = 0;
  for (const MetadataId id : module.metadata.ids()) {
    const MetadataNode& node = module.metadata[id];
    if (node.text.size == 0) lexer.fail(metadata_uses_[id], fmt::format("'!{}' is never defined", node.number));
    if (node.number != unnumbered) next_number = std::max(next_number, node.number + 1);
  }
  for (MetadataNode& node : module.metadata) {
    if (node.number == unnumbered) node.number = next_number++;
  }
}

}  // namespace lockstep::ir
