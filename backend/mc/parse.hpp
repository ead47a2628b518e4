#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/mc/expression.hpp"
#include "backend/mc/instruction_set.hpp"
#include "backend/mc/lexer.hpp"

namespace lockstep::mc {

/// An operand that waits for a symbol. Its place in the Inst holds zero.
struct ParsedSymbol {
  uint8_t operand = 0;
  /// As written, without its colons: "lo12". Empty for a bare symbol.
  std::string_view specifier;
  /// It has no term in a line such as "add x0, x0, :lo12:0x1234".
  Value value;
  /// Where it lies in the text, with its specifier and without any '#'.
  uint32_t offset = 0;
  uint32_t length = 0;
};

struct ParsedInst {
  Inst inst;
  /// Its encoding.
  uint32_t word = 0;
  std::optional<ParsedSymbol> symbolic;
  /// The row of TargetTables::syntaxes that matched.
  uint32_t syntax = 0;
};

struct ParseOptions {
  /// Without one, symbols are refused.
  SymbolScope* scope = nullptr;
  /// If set, a number in a PC-relative operand is the target's address, as other disassemblers print it, and this is
  /// the instruction's. Otherwise the number is the distance, as llvm-mc reads it.
  std::optional<uint64_t> address;
  bool allow_unpredictable = false;
};

/// Why one spelling did not match a line.
struct Rejection {
  uint32_t syntax = 0;
  ParseError error;
};

/// Parses single instructions. It keeps buffers between calls, so each thread needs its own.
class InstParser {
 public:
  explicit InstParser(const InstructionSet& set) : set_(set) {}

  /// The tokens run from the mnemonic to End.
  std::optional<ParsedInst> parse(std::span<const Token> tokens, const ParseOptions& options = {});
  /// The line must hold just one instruction.
  std::optional<ParsedInst> parse(std::string_view line, const ParseOptions& options = {});

  /// After a failure, and while its text, tokens and scope still live: the faulty operand and what would be legal.
  /// The work is done here, so a caller that does not ask does not pay.
  ParseError error();
  /// Likewise: every spelling of the mnemonic, the nearest miss first.
  std::vector<Rejection> rejections();

 private:
  /// The dictionary's entries for the parts of an identifier before and after its first '.'.
  struct Words {
    tables::WordId stem;
    tables::WordId suffix;
    bool has_suffix = false;
  };
  friend class SyntaxMatcher;

  InstructionSet set_;
  ParseOptions options_;
  std::vector<Token> line_tokens_;
  std::span<const Token> tokens_;
  std::vector<Words> words_;
  std::optional<ParseError> line_error_;
};

}  // namespace lockstep::mc
