#include "backend/mc/matcher.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "backend/mc/encode.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

using tables::CodecRow;
using tables::PieceKind;
using Kind = MatchFault::Kind;

/// Reads a word such as s3_0_c15_c2_0 by a pattern such as "S<2>_<3>_C<4>_C<4>_<3>".
std::optional<int64_t> read_fields(std::string_view pattern, std::string_view word) {
  const char* next = word.data();
  const char* end = next + word.size();
  int64_t value = 0;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '<') {
      if (next == end || tables::lower_case(*next) != tables::lower_case(pattern[at])) return std::nullopt;
      ++next;
      continue;
    }
    const unsigned width = pattern[at + 1] - '0';
    uint32_t field = 0;
    const std::from_chars_result result = std::from_chars(next, end, field);
    if (result.ec != std::errc() || !fits_unsigned(field, width)) return std::nullopt;
    value = value << width | field;
    next = result.ptr;
    at += 2;
  }
  return next == end ? std::optional(value) : std::nullopt;
}

bool starts_expression(const Token& token) {
  if (token.kind != TokenKind::Punctuation) return token.kind != TokenKind::End;
  return token.is('-') || token.is('(') || token.is('+') || token.is('~') || token.is('!');
}

}  // namespace

bool SyntaxMatcher::stop(Kind kind, const Token* token) {
  blame(kind, token);
  fault_.alone = false;
  fault_.reach = token;
  return false;
}

bool SyntaxMatcher::blame(Kind kind, const Token* token) {
  if (fault_.kind == Kind::None) {
    fault_ = {kind, token, piece_, kind >= Kind::Value, &parser_.tokens_.back()};
  } else {
    fault_.alone = false;
  }
  return thorough_;
}

bool SyntaxMatcher::accept(char mark) {
  if (!cursor_->is(mark)) return false;
  ++cursor_;
  return true;
}

bool SyntaxMatcher::at_register() const { return words().stem && tables_[words().stem].is_register; }

/// A word such as lsl, which is both an instruction and an operand, is far more likely a slip than a label.
bool SyntaxMatcher::at_reserved_word() const {
  if (!words().stem || words().has_suffix) return at_register();
  const tables::WordRow& word = tables_[words().stem];
  return word.is_register || (word.syntaxes.count != 0 && word.meanings.count != 0);
}

/// Whether the register here has the bank and size of the codec's, as sp has those of xzr.
bool SyntaxMatcher::at_register_like(const CodecRow& codec) const {
  const tables::RegisterClassRow& wanted = tables_[codec.register_class];
  const std::span<const tables::Meaning> meanings = tables_[words().stem].meanings.of(tables_.meanings);
  return std::ranges::any_of(tables_.codecs, [&](const CodecRow& other) {
    if (!other.register_class || other.names.count == 0) return false;
    const tables::RegisterClassRow& holder = tables_[other.register_class];
    return holder.bank == wanted.bank && holder.bits == wanted.bits &&
           std::ranges::count(meanings, other.names.first, &tables::Meaning::names) != 0;
  });
}

std::optional<int64_t> SyntaxMatcher::meaning(const CodecRow& codec) const {
  if (!words().stem || codec.names.count == 0) return std::nullopt;
  for (const tables::Meaning& meaning : tables_[words().stem].meanings.of(tables_.meanings)) {
    if (meaning.names == codec.names.first) return meaning.value;
  }
  return std::nullopt;
}

bool SyntaxMatcher::match_register(const CodecRow& codec, int64_t& value) {
  const Token* token = cursor_;
  if (!at_register() || words().has_suffix != static_cast<bool>(piece_->word)) return stop(Kind::Mismatch, token);
  const std::optional<int64_t> named = meaning(codec);
  const bool suffix_fits = words().suffix == piece_->word;
  if (!thorough_ && (!named || !suffix_fits)) return false;
  if (!named && !at_register_like(codec)) return stop(Kind::Word, token);
  if (!suffix_fits) return stop(Kind::Suffix, token);
  ++cursor_;
  value = named ? *named : tables::legal_value(tables_, codec, 0);
  return named || blame(Kind::Value, token);
}

bool SyntaxMatcher::match_member(const CodecRow& codec, int64_t& value) {
  const Token* token = cursor_;
  if (match_register(codec, value)) return true;
  fault_.in_list = fault_.token == token;
  return false;
}

bool SyntaxMatcher::match_list(const CodecRow& codec, int64_t& value) {
  const Token* start = cursor_;
  if (!accept('{')) return stop(Kind::Mismatch, start);
  if (!match_member(codec, value)) return false;
  const unsigned first = tables_[tables::Register(value)].encoding;
  const unsigned register_count = codec.by_field.count;
  size_t length = 1;
  bool consecutive = true;
  while (cursor_->is(',') || cursor_->is('-')) {
    const bool is_range = (cursor_++)->is('-');
    int64_t member = 0;
    if (!match_member(codec, member)) return false;

    const size_t position = (tables_[tables::Register(member)].encoding + register_count - first) % register_count;
    consecutive &= is_range ? position >= length : position == length;
    length = position + 1;
  }
  if (!accept('}')) return stop(Kind::Unclosed, cursor_);
  return (consecutive && length == codec.list_length) || blame(Kind::Value, start);
}

bool SyntaxMatcher::check_range(const CodecRow& codec, const Token* start, int64_t& value) {
  const std::optional<uint32_t> field = tables::encode_value(tables_, codec, value);
  if (!field) return blame(Kind::Value, start);
  if (codec.value_bits < 64) {
    value = codec.minimum < 0 ? sign_extend(value, codec.value_bits) : value & low_mask(codec.value_bits);
  }
  return true;
}

bool SyntaxMatcher::match_fields(const CodecRow& codec, int64_t& value) {
  const Token* start = cursor_;
  if (start->kind != TokenKind::Identifier) return stop(Kind::Mismatch, start);
  const std::optional<int64_t> fields = read_fields(tables_[codec.pattern], (cursor_++)->text);
  if (!fields) return stop(Kind::Word, start);
  value = *fields;
  return check_range(codec, start, value);
}

bool SyntaxMatcher::match_float(const CodecRow& codec, int64_t& value) {
  const Token* start = cursor_;
  accept('#');
  const bool negative = accept('-');
  if (!negative) accept('+');
  const Token& number = *cursor_;
  if (number.kind != TokenKind::Float && number.kind != TokenKind::Integer) return stop(Kind::Mismatch, start);
  ++cursor_;
  // llvm-mc reads a hexadecimal integer as the field itself.
  if (number.kind == TokenKind::Integer && number.text.size() > 2 && tables::lower_case(number.text[1]) == 'x') {
    const bool fits = !negative && fits_unsigned(number.value, codec.field_bits);
    const std::optional<int64_t> decoded = fits ? tables::decode_field(tables_, codec, number.value) : std::nullopt;
    value = decoded.value_or(0);
    return decoded || blame(Kind::Value, start);
  }
  const double magnitude = number.kind == TokenKind::Float ? float_value(number) : static_cast<double>(number.value);
  const double wanted = negative ? -magnitude : magnitude;
  if (codec.value_bits == 64) {
    value = std::bit_cast<int64_t>(wanted);
  } else if (magnitude <= std::numeric_limits<float>::max() && static_cast<float>(wanted) == wanted) {
    value = std::bit_cast<uint32_t>(static_cast<float>(wanted));
  } else {
    return blame(Kind::Value, start);
  }
  return check_range(codec, start, value);
}

bool SyntaxMatcher::match_integer(const CodecRow& codec, int64_t& value) {
  const Token* start = cursor_;
  SymbolScope* scope = parser_.options_.scope;
  const bool has_hash = accept('#');
  const Token* first = cursor_;
  std::string_view specifier;
  if (first->is(':') && first[1].kind == TokenKind::Identifier && first[2].is(':')) {
    specifier = first[1].text;
    cursor_ += 3;
  } else if (!starts_expression(*first) || (!has_hash && at_reserved_word() && !codec.takes_any_symbol) ||
             (first->kind == TokenKind::Identifier && scope == nullptr)) {
    return stop(Kind::Mismatch, start);
  }
  const std::optional<Value> parsed = parse_expression(cursor_, scope, expression_error_);
  if (!parsed) return stop(first->kind == TokenKind::Float ? Kind::Value : Kind::Expression, start);

  if (!parsed->term && specifier.empty()) {
    value = parsed->constant;
    const std::optional<uint64_t>& address = parser_.options_.address;
    if (codec.pc_relative && address) value = static_cast<uint64_t>(value) - (*address - *address % codec.scale);
    return check_range(codec, start, value);
  }
  if (codec.fixup.length == 0 || piece_->variable >= operands_.size() || scope == nullptr || symbol_) {
    // A bare name is as likely to be a mistyped keyword or register as a symbol.
    return has_hash || !specifier.empty() ? blame(Kind::Symbol, start) : stop(Kind::Mismatch, start);
  }
  const uint32_t end = cursor_[-1].offset + cursor_[-1].text.size();
  symbol_ = {piece_->variable, specifier, *parsed, first->offset, end - first->offset};
  value = 0;
  return true;
}

bool SyntaxMatcher::match_variable() {
  const CodecRow& codec = tables_[piece_->codec];
  int64_t& value = variables_[piece_->variable];
  const Token* start = cursor_;
  places_[piece_->variable] = last_place_ = start;
  if (codec.kind == tables::CodecKind::Register) {
    if (!(codec.list_length != 0 ? match_list(codec, value) : match_register(codec, value))) return false;
    if (piece_->variable >= operands_.size() || operands_[piece_->variable].codec == piece_->codec) return true;
    const std::optional<int64_t> converted =
        convert_register(tables_, codec, tables_[operands_[piece_->variable].codec], value);
    value = converted.value_or(value);
    return converted || blame(Kind::Value, start);
  }
  if (const std::optional<int64_t> named = meaning(codec); named && !words().has_suffix) {
    ++cursor_;
    value = *named;
    return true;
  }
  switch (codec.style) {
    case tables::NumberStyle::None:
      return stop(start->kind == TokenKind::Identifier && !at_register() ? Kind::Word : Kind::Mismatch, start);
    case tables::NumberStyle::Fields: return match_fields(codec, value);
    case tables::NumberStyle::Float: return match_float(codec, value);
    default: return match_integer(codec, value);
  }
}

bool SyntaxMatcher::match_literal_number() {
  const Token* start = cursor_;
  accept('#');
  if (piece_->kind == PieceKind::FloatZero && cursor_->kind == TokenKind::Float) {
    return float_value(*cursor_++) == 0 || blame(Kind::Value, start);
  }
  if (!starts_expression(*cursor_) || at_register()) return stop(Kind::Mismatch, start);
  if (cursor_->kind == TokenKind::Identifier && parser_.options_.scope == nullptr) return stop(Kind::Mismatch, start);
  const std::optional<Value> parsed = parse_expression(cursor_, parser_.options_.scope, expression_error_);
  if (!parsed || parsed->term) return stop(Kind::Mismatch, start);
  return parsed->constant == piece_->value || blame(Kind::Value, start);
}

bool SyntaxMatcher::match_piece() {
  switch (piece_->kind) {
    case PieceKind::Punctuation: return accept(static_cast<char>(piece_->value)) || stop(Kind::Mismatch, cursor_);
    case PieceKind::Variable: return match_variable();
    case PieceKind::Integer:
    case PieceKind::FloatZero: return match_literal_number();
    case PieceKind::Keyword: break;
  }
  if (words().stem != piece_->word || words().has_suffix) {
    const bool is_keyword = cursor_->kind == TokenKind::Identifier && !at_register();
    return stop(is_keyword ? Kind::Word : Kind::Mismatch, cursor_);
  }
  ++cursor_;
  return true;
}

bool SyntaxMatcher::complete(const tables::SyntaxRow& syntax, ParsedInst& parsed) {
  const auto refuse = [&](Kind kind, const Token* token) {
    blame(kind, token != nullptr ? token : parser_.tokens_.data());
    return false;
  };
  for (const tables::Assignment& binding : syntax.bindings.of(tables_.assignments)) {
    variables_[binding.variable] = evaluate(tables_, binding.value, variables_);
  }
  if (syntax.guard && evaluate(tables_, syntax.guard, variables_) == 0) return refuse(Kind::Guard, last_place_);

  parsed.inst = {syntax.opcode};
  std::copy_n(variables_.begin(), operands_.size(), parsed.inst.operands.begin());
  const std::optional<uint32_t> word = try_encode(parser_.set_, parsed.inst);
  if (!word) return refuse(Kind::Guard, last_place_);
  if (!parser_.set_.has(syntax.features)) return refuse(Kind::Feature, nullptr);
  if (!parser_.options_.allow_unpredictable) {
    unpredictable_ = find_unpredictable(tables_, syntax.opcode, *word);
    if (unpredictable_ != nullptr) return refuse(Kind::Unpredictable, places_[unpredictable_->operand]);
  }
  parsed.word = *word;
  parsed.symbolic = symbol_;
  return true;
}

bool SyntaxMatcher::match(const tables::SyntaxRow& syntax, ParsedInst& parsed) {
  cursor_ = parser_.tokens_.data() + 1;
  operands_ = tables_.operands_of(syntax.opcode);
  fault_.kind = Kind::None;
  last_place_ = nullptr;
  symbol_.reset();
  if (thorough_) places_.fill(nullptr);
  for (const tables::Piece& piece : syntax.pieces.of(tables_.pieces)) {
    piece_ = &piece;
    if (!match_piece()) return false;
  }
  piece_ = nullptr;
  if (cursor_->kind != TokenKind::End) return stop(Kind::Surplus, cursor_);
  return fault_.kind == Kind::None && complete(syntax, parsed);
}

}  // namespace lockstep::mc
