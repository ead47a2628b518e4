// A refused line is matched again, thoroughly, against every spelling of its mnemonic. The nearest miss is one with a
// single wrong value, and otherwise the one that reads furthest, past any wrong values. Equally near misses are merged
// into one "expected A or B".

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "backend/mc/matcher.hpp"
#include "backend/mc/parse.hpp"
#include "backend/support/spelling.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

using tables::TargetTables;
using Kind = MatchFault::Kind;

constexpr size_t max_alternatives = 8;

struct Interval {
  int64_t least = 0;
  int64_t greatest = 0;

  std::string text() const { return fmt::format("an integer in [{}, {}]", least, greatest); }
  bool touches(Interval other) const {
    return least <= __int128_t{other.greatest} + 1 && other.least <= __int128_t{greatest} + 1;
  }
};

struct Miss {
  uint32_t syntax = 0;
  MatchFault fault;
  uint32_t offset = 0;
  /// The message is the prefix, the alternatives of all misses that share it, then the ending.
  std::string prefix;
  std::string alternative;
  std::string ending;
  /// If the alternative is all the integers between two.
  std::optional<Interval> interval;

  auto nearness() const {
    const bool only_refused = fault.kind >= Kind::Feature;
    // A failed guard is no nearer than a wrong value.
    const Kind kind = fault.kind == Kind::Guard ? Kind::Value : fault.kind;
    return std::tuple(only_refused, fault.alone, fault.reach, fault.token,
                      kind == Kind::Surplus ? Kind::Mismatch : kind);
  }
};

std::string_view trimmed(std::string_view text) { return text.substr(text.find_first_not_of(" \t")); }

std::string describe_piece(const TargetTables& tables, const tables::Piece& piece) {
  if (piece.kind != tables::PieceKind::Variable) return fmt::format("'{}'", trimmed(tables[piece.text]));
  const tables::CodecRow& codec = tables[piece.codec];
  if (codec.list_length == 1) return "a list of one register in braces";
  if (codec.list_length != 0) return fmt::format("a list of {} consecutive registers", codec.list_length);
  return tables::describe_values(tables, codec);
}

std::string missing_features(const InstructionSet& set, const tables::SyntaxRow& syntax) {
  std::string names;
  for (size_t index = 0; index < set.tables.features.size(); ++index) {
    if (((syntax.features & ~set.features) >> index & 1) == 0) continue;
    names += fmt::format("{}+{}", names.empty() ? "" : ",", set.tables[set.tables.features[index].name]);
  }
  return names;
}

Miss describe_miss(const InstructionSet& set, uint32_t index, const SyntaxMatcher& matcher) {
  const TargetTables& tables = set.tables;
  const tables::SyntaxRow& syntax = tables.syntaxes[index];
  const MatchFault& fault = matcher.fault();
  const auto say = [&](std::string prefix, std::string alternative, std::string ending = "") {
    return Miss{index, fault, fault.token->offset, std::move(prefix), std::move(alternative), std::move(ending)};
  };
  switch (fault.kind) {
    case Kind::Surplus:
      if (!fault.token->is(',') || fault.token[1].kind == TokenKind::End)
        return say("expected ", "the end of the instruction");
      return {index, fault, fault.token[1].offset, "too many operands"};
    case Kind::Unclosed: return say("expected ", "'}'");
    case Kind::Expression: return {index, fault, matcher.expression_error().offset, matcher.expression_error().message};
    case Kind::Suffix: return say("expected the suffix ", fmt::format(".{}", tables[tables[fault.piece->word].text]));
    case Kind::Symbol: return say("expected ", describe_piece(tables, *fault.piece), ", and not a symbol");
    case Kind::Guard:
      return say("expected ", syntax.expected.length != 0 ? std::string(tables[syntax.expected])
                                                          : "operands that can be encoded together");
    case Kind::Feature: return say("this instruction needs -mattr=" + missing_features(set, syntax), "");
    case Kind::Unpredictable: return say(fmt::format("unpredictable: {}", tables[matcher.unpredictable().reason]), "");
    default: break;
  }
  const std::span<const tables::Piece> pieces = syntax.pieces.of(tables.pieces);
  if (fault.token->kind == TokenKind::End && fault.piece->value == ',' && fault.piece != &pieces.back()) {
    return say("too few operands: expected ',' and ", describe_piece(tables, fault.piece[1]));
  }
  if (fault.in_list)
    return say("expected ", tables::describe_values(tables, tables[fault.piece->codec]) + " with its suffix");
  const bool lacks_suffix = fault.kind == Kind::Mismatch && fault.piece->kind == tables::PieceKind::Variable &&
                            fault.piece->word && tables[fault.piece->codec].list_length == 0;
  return say(fault.token->kind == TokenKind::End ? "too few operands: expected " : "expected ",
             describe_piece(tables, *fault.piece) + (lacks_suffix ? " with its suffix" : ""));
}

std::optional<Interval> interval_of(const TargetTables& tables, const Miss& miss) {
  const tables::Piece* piece = miss.fault.piece;
  if (piece == nullptr || piece->kind != tables::PieceKind::Variable) return std::nullopt;
  const Interval interval = {tables[piece->codec].minimum, tables[piece->codec].maximum};
  return miss.alternative == interval.text() ? std::optional(interval) : std::nullopt;
}

/// The nearest first.
std::vector<Miss> find_misses(const InstParser& parser, const InstructionSet& set, const Token& mnemonic) {
  const tables::WordId word = tables::find_word(set.tables, mnemonic.text);
  if (mnemonic.kind != TokenKind::Identifier || !word) return {};
  const tables::Range candidates = set.tables[word].syntaxes;
  SyntaxMatcher matcher(parser, true);
  std::vector<Miss> misses;
  for (uint32_t index = candidates.first; index < candidates.first + candidates.count; ++index) {
    ParsedInst parsed;
    if (matcher.match(set.tables.syntaxes[index], parsed)) continue;
    misses.push_back(describe_miss(set, index, matcher));
    misses.back().interval = interval_of(set.tables, misses.back());
  }
  std::ranges::stable_sort(misses, std::greater(), &Miss::nearness);
  return misses;
}

/// Whether one alternative, such as '#12' or 'lsl', says nothing that another, such as "0 or 12", has not.
bool is_covered(std::string_view alternative, std::string_view other) {
  if (alternative == other) return true;
  if (!alternative.starts_with('\'')) return false;
  alternative.remove_prefix(alternative.starts_with("'#") ? 2 : 1);
  alternative.remove_suffix(1);
  return other.ends_with(fmt::format(" or {}", alternative)) || other.starts_with(fmt::format("{}, ", alternative)) ||
         other.starts_with(fmt::format("{} or ", alternative));
}

/// What the nearest misses expect, with nothing said twice and with intervals joined where they touch.
std::vector<std::string> nearest_alternatives(const std::vector<Miss>& misses) {
  const Miss& best = misses.front();
  std::vector<std::string> alternatives;
  std::optional<Interval> joined;
  size_t joined_index = 0;
  for (const Miss& miss : misses) {
    if (miss.nearness() != best.nearness()) break;
    const auto covers = [&](std::string_view other) { return is_covered(miss.alternative, other); };
    if (miss.prefix != best.prefix || std::ranges::any_of(alternatives, covers)) continue;
    if (joined && miss.interval && joined->touches(*miss.interval)) {
      joined = {std::min(joined->least, miss.interval->least), std::max(joined->greatest, miss.interval->greatest)};
      alternatives[joined_index] = joined->text();
      continue;
    }
    if (!joined) {
      joined = miss.interval;
      joined_index = alternatives.size();
    }
    alternatives.push_back(miss.alternative);
  }
  return alternatives;
}

ParseError merge_nearest(const std::vector<Miss>& misses) {
  const Miss& best = misses.front();
  const std::vector<std::string> alternatives = nearest_alternatives(misses);
  std::string message = best.prefix;
  const bool are_phrases =
      std::ranges::any_of(alternatives, [](std::string_view text) { return text.find(' ') != text.npos; });
  const size_t shown = std::min(alternatives.size(), max_alternatives);
  for (size_t index = 0; index < shown; ++index) {
    if (index != 0) message += are_phrases ? ", or " : index + 1 == alternatives.size() ? " or " : ", ";
    constexpr std::string_view common = "a register ";
    const bool repeats =
        index != 0 && alternatives[index].starts_with(common) && alternatives[index - 1].starts_with(common);
    message += alternatives[index].substr(repeats ? common.size() : 0);
  }
  if (shown < alternatives.size()) message += fmt::format(" or one of {} more", alternatives.size() - shown);
  return {best.offset, message + best.ending};
}

/// Whether the word is a mnemonic and a register's suffix, as "add.4s" is.
bool has_register_suffix(const TargetTables& tables, std::string_view word) {
  const size_t dot = word.find('.');
  if (dot == std::string_view::npos) return false;
  const tables::WordId stem = tables::find_word(tables, word.substr(0, dot));
  const tables::WordId suffix = tables::find_word(tables, word.substr(dot + 1));
  if (!stem || !suffix) return false;
  return std::ranges::any_of(tables[stem].syntaxes.of(tables.syntaxes), [&](const tables::SyntaxRow& syntax) {
    return std::ranges::any_of(syntax.pieces.of(tables.pieces), [&](const tables::Piece& piece) {
      return piece.kind == tables::PieceKind::Variable && piece.word == suffix;
    });
  });
}

ParseError refuse_mnemonic(const TargetTables& tables, const Token& token) {
  constexpr size_t max_quoted = 40;
  if (token.kind != TokenKind::Identifier) return {token.offset, "expected an instruction"};
  if (has_register_suffix(tables, token.text)) {
    return {token.offset, "Apple's syntax is not read: write the suffix on each register, and not on the mnemonic"};
  }
  std::string typed(token.text.substr(0, max_quoted));
  std::ranges::transform(typed, typed.begin(), tables::lower_case);
  NearestName nearest(typed);
  for (const tables::WordRow& word : tables.words) {
    if (word.syntaxes.count != 0) nearest.offer(tables[word.text]);
  }
  return {token.offset, fmt::format("unknown instruction '{}'{}", token.text.substr(0, max_quoted),
                                    nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best()))};
}

}  // namespace

ParseError InstParser::error() {
  if (line_error_) return *line_error_;
  const auto invalid = std::ranges::find(tokens_, TokenKind::Invalid, &Token::kind);
  if (invalid != tokens_.end()) return {invalid->offset, invalid_token_message(*invalid)};
  const std::vector<Miss> misses = find_misses(*this, set_, tokens_[0]);
  return misses.empty() ? refuse_mnemonic(set_.tables, tokens_[0]) : merge_nearest(misses);
}

std::vector<Rejection> InstParser::rejections() {
  std::vector<Rejection> rejections;
  if (line_error_) return rejections;
  for (const Miss& miss : find_misses(*this, set_, tokens_[0])) {
    rejections.push_back({miss.syntax, {miss.offset, miss.prefix + miss.alternative + miss.ending}});
  }
  return rejections;
}

}  // namespace lockstep::mc
