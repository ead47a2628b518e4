#pragma once

// A syntax is one spelling of an instruction: its own AsmString or an alias, with one choice made for each optional
// group. It works on variables: the instruction's operands, then any that only the text has.
//
//   parsing:   pieces set variables, then `bindings` give the operands that the text leaves out
//   printing:  `views` give the text's own variables, and `bindings` must reproduce the operands

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "backend/expr/expr.hpp"
#include "backend/tables/rows.hpp"

namespace lockstep::tables {

constexpr size_t max_variables = 16;

enum class PieceKind : uint8_t { Punctuation, Keyword, Integer, FloatZero, Variable };

struct Piece {
  PieceKind kind = PieceKind::Punctuation;
  uint8_t variable = 0;
  CodecId codec;
  /// Keyword: itself. Variable: the suffix that must follow each register, such as "8b", if any.
  WordId word;
  /// Integer: its value. Punctuation: its character.
  int32_t value = 0;
  /// All that is printed before the variable, or all of any other piece, with its spaces.
  Text text;
  friend bool operator==(const Piece&, const Piece&) = default;
};

struct Assignment {
  uint8_t variable = 0;
  expr::Expr value;
  friend bool operator==(const Assignment&, const Assignment&) = default;
};

struct SyntaxRow {
  Origin origin;
  Opcode opcode;
  Text mnemonic;
  /// In pieces.
  Range pieces;
  /// In pieces: a remark that the printer can add after the instruction.
  Range comment;
  /// Both in assignments, run in order.
  Range views;
  Range bindings;
  /// Must hold to parse or print.
  expr::Expr guard;
  /// Completes "expected ...", when the guard fails.
  Text expected;
  /// Must also hold to print.
  expr::Expr print_guard;
  /// A hash of its punctuation, by which most candidates for a line are passed over.
  uint32_t shape = 0;
  FeatureSet features = 0;
  bool is_alias = false;
  friend bool operator==(const SyntaxRow&, const SyntaxRow&) = default;
};

/// A word of the assembly language, in lower case.
struct WordRow {
  Text text;
  /// In syntaxes: those that have this word as their mnemonic, in the order that they are tried.
  Range syntaxes;
  /// In meanings.
  Range meanings;
  /// A register's name is never a symbol.
  bool is_register = false;
  friend bool operator==(const WordRow&, const WordRow&) = default;
};

/// The value that a word has for the codecs whose names start at row `names` of codec_names.
struct Meaning {
  uint32_t names = 0;
  int32_t value = 0;
  friend bool operator==(const Meaning&, const Meaning&) = default;
};

constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Where the search of word_slots starts. Letter case does not change it.
constexpr uint32_t hash_word(std::string_view text) {
  uint32_t hash = 0;
  for (const char letter : text) hash = (hash + static_cast<uint8_t>(letter | ' ')) * 0x9e3779b1;
  return hash >> 15;
}

/// Hashes the commas, brackets and braces of a line or a syntax. A list in braces counts as its opening brace alone.
struct Shape {
  uint32_t hash = 0;
  bool in_list = false;

  constexpr void add(char mark) {
    if (!in_list && (mark == ',' || mark == '[' || mark == ']' || mark == '{')) hash = hash * 131 + mark;
    if (mark == '{' || mark == '}') in_list = mark == '{';
  }
};

}  // namespace lockstep::tables
