#include "backend/mc/parse.hpp"

#include "backend/mc/matcher.hpp"

namespace lockstep::mc {

std::optional<ParsedInst> InstParser::parse(std::span<const Token> tokens, const ParseOptions& options) {
  const tables::TargetTables& tables = set_.tables;
  tokens_ = tokens;
  options_ = options;
  line_error_.reset();
  if (tokens[0].kind != TokenKind::Identifier) return std::nullopt;
  const tables::WordId mnemonic = tables::find_word(tables, tokens[0].text);
  if (!mnemonic) return std::nullopt;

  if (words_.size() < tokens.size()) words_.resize(tokens.size());
  tables::Shape shape;
  for (size_t index = 1; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    Words& words = words_[index] = {};
    if (token.kind == TokenKind::Punctuation) shape.add(token.text[0]);
    if (token.kind != TokenKind::Identifier) continue;
    size_t dot = 0;
    while (dot < token.text.size() && token.text[dot] != '.') ++dot;
    words.stem = tables::find_word(tables, token.text.substr(0, dot));
    words.has_suffix = dot < token.text.size();
    if (words.stem && words.has_suffix) words.suffix = tables::find_word(tables, token.text.substr(dot + 1));
  }

  SyntaxMatcher matcher(*this, false);
  std::optional<ParsedInst> parsed(std::in_place);
  // With a comma after it, a name such as v0.8b is not a symbol.
  const bool starts_with_register = words_[1].stem && tables[words_[1].stem].is_register && words_[1].suffix;
  const tables::WordId suffix = starts_with_register && tokens[2].is(',') ? words_[1].suffix : tables::WordId();
  const tables::Range candidates = tables[mnemonic].syntaxes;
  for (uint32_t index = candidates.first; index < candidates.first + candidates.count; ++index) {
    const tables::SyntaxRow& syntax = tables.syntaxes[index];
    if (syntax.shape != shape.hash) continue;
    // Spellings of one shape mostly differ in the suffix of their first register.
    if (suffix && syntax.pieces.count != 0 && tables.pieces[syntax.pieces.first].word != suffix) continue;
    if (matcher.match(syntax, *parsed)) {
      parsed->syntax = index;
      return parsed;
    }
  }
  return std::nullopt;
}

std::optional<ParsedInst> InstParser::parse(std::string_view line, const ParseOptions& options) {
  size_t next = lex_statement(line, 0, line_tokens_);
  for (std::vector<Token> rest; next < line.size();) {
    next = lex_statement(line, next, rest);
    if (rest.size() == 1) continue;
    line_error_ = {rest[0].offset, "expected just one instruction"};
    return std::nullopt;
  }
  return parse(line_tokens_, options);
}

}  // namespace lockstep::mc
