#pragma once

#include <cstdint>
#include <optional>

#include "backend/mc/parse.hpp"
#include "backend/mc/spelling.hpp"

namespace lockstep::mc {

/// Where a line first departs from a syntax, and how. Of two at one token, the later kind is the nearer miss.
struct MatchFault {
  enum class Kind : uint8_t {
    None,
    /// The line goes on after the syntax has ended.
    Surplus,
    /// The token is not the sort of thing that the piece wants.
    Mismatch,
    Expression,
    /// A list in braces goes on with something else.
    Unclosed,
    /// Another keyword, or a register of another size.
    Word,
    /// A register, but not with the piece's suffix.
    Suffix,
    /// The right sort of thing, but not one that the piece allows.
    Value,
    Symbol,
    Guard,
    Feature,
    Unpredictable,
  };

  Kind kind = Kind::None;
  const Token* token = nullptr;
  const tables::Piece* piece = nullptr;
  /// It is a wrong value, and the only thing wrong with the line.
  bool alone = false;
  /// How far the line fits if wrong values are let pass.
  const Token* reach = nullptr;
  /// It is one register inside the braces of a list.
  bool in_list = false;
};

/// Matches one line against one syntax after another.
class SyntaxMatcher {
 public:
  /// A thorough matcher reads on past a wrong value, to learn whether anything else is wrong.
  SyntaxMatcher(const InstParser& parser, bool thorough)
      : parser_(parser), tables_(parser.set_.tables), thorough_(thorough) {}

  /// Leaves `parsed.syntax` to the caller.
  bool match(const tables::SyntaxRow& syntax, ParsedInst& parsed);

  const MatchFault& fault() const { return fault_; }
  /// For a fault of that kind.
  const ParseError& expression_error() const { return expression_error_; }
  const tables::UnpredictableCase& unpredictable() const { return *unpredictable_; }

 private:
  // Each of these says whether to read on.
  bool stop(MatchFault::Kind kind, const Token* token);
  bool blame(MatchFault::Kind kind, const Token* token);
  bool match_piece();
  bool match_literal_number();
  bool match_variable();
  bool match_register(const tables::CodecRow& codec, int64_t& value);
  bool match_member(const tables::CodecRow& codec, int64_t& value);
  bool match_list(const tables::CodecRow& codec, int64_t& value);
  bool match_fields(const tables::CodecRow& codec, int64_t& value);
  bool match_float(const tables::CodecRow& codec, int64_t& value);
  bool match_integer(const tables::CodecRow& codec, int64_t& value);
  bool check_range(const tables::CodecRow& codec, const Token* start, int64_t& value);
  bool complete(const tables::SyntaxRow& syntax, ParsedInst& parsed);

  bool accept(char mark);
  const InstParser::Words& words() const { return parser_.words_[cursor_ - parser_.tokens_.data()]; }
  bool at_register() const;
  bool at_reserved_word() const;
  bool at_register_like(const tables::CodecRow& codec) const;
  std::optional<int64_t> meaning(const tables::CodecRow& codec) const;

  const InstParser& parser_;
  const tables::TargetTables& tables_;
  const bool thorough_;

  const Token* cursor_ = nullptr;
  const tables::Piece* piece_ = nullptr;
  std::span<const tables::OperandRow> operands_;
  Variables variables_ = {};
  /// Where each operand was written, if it was.
  std::array<const Token*, tables::max_variables> places_ = {};
  const Token* last_place_ = nullptr;
  std::optional<ParsedSymbol> symbol_;
  MatchFault fault_;
  ParseError expression_error_;
  const tables::UnpredictableCase* unpredictable_ = nullptr;
};

}  // namespace lockstep::mc
