#pragma once

// Instructions, words and lines drawn from the tables, so that a new instruction is tested with no new code.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backend/mc/instruction_set.hpp"
#include "backend/support/random.hpp"

namespace lockstep::fuzz {

/// An operand whose value is free to choose: of two that are tied, the first.
struct FreeOperand {
  size_t index = 0;
  const tables::CodecRow* codec = nullptr;
  std::span<const int64_t> edges;
};

class Sampler {
 public:
  explicit Sampler(const tables::TargetTables& tables);

  /// The instructions that the decoder can give.
  std::span<const tables::Opcode> forms() const { return forms_; }
  std::vector<FreeOperand> free_operands(tables::Opcode form) const;
  /// Sets an operand, and any that is tied to it.
  void assign(mc::Inst& inst, size_t operand, int64_t value) const;

  /// Half of its operands are edge values.
  mc::Inst random_inst(tables::Opcode form, Random& random) const;
  /// Every edge value of every operand, and each bit that is ignored or should not vary.
  void add_edge_words(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const;
  /// If a guard chooses how the form is printed, every combination of its numbers, where those are few. A wrong guard
  /// may show on one value alone, which is no edge of the operand.
  void add_guarded_words(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const;
  /// Words that differ from the form in one fixed bit, or whose field lies just past an operand's range. An instruction
  /// or a value that the description lacks is likely among them.
  void add_neighbours(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const;
  /// The fixed bits of some form, with any others: reserved fields too.
  uint32_t random_form_word(Random& random) const;
  /// Lines in an alias that has a guard or a number of its own, with operands on and just past their edges. The
  /// printer never writes the lines that such an alias should refuse, nor any of one that is only parsed.
  void add_alias_lines(const tables::SyntaxRow& syntax, Random& random, std::vector<std::string>& lines) const;

 private:
  /// With the registers that the alias leaves no choice of, such as the zero register.
  mc::Inst with_registers_of(const tables::SyntaxRow& alias, mc::Inst inst) const;
  void add_guard_lines(const tables::SyntaxRow& syntax, std::span<const tables::Piece> pieces, Random& random,
                       std::vector<std::string>& lines) const;
  int64_t likely_value(tables::CodecId codec, Random& random) const;

  const tables::TargetTables& tables_;
  std::vector<tables::Opcode> forms_;
  /// By codec.
  std::vector<std::vector<int64_t>> edges_;
};

constexpr const char* undefined_symbol = "undefined_symbol";

/// A line of ours with one slip in it: a number out of range, another kind of register, a symbol, a lost operand.
/// Some of these are still legal, and then the assemblers must agree on the word.
std::string near_miss(const std::string& line, Random& random);

/// The line with an undefined symbol for its last immediate; empty if it has none.
std::string with_symbol(const std::string& line);

}  // namespace lockstep::fuzz
