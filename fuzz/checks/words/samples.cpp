#include "fuzz/checks/words/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "backend/mc/encode.hpp"
#include "backend/mc/lexer.hpp"
#include "backend/mc/spelling.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "fuzz/checks/words/ledger.hpp"
#include "fuzz/step/edges.hpp"

namespace lockstep::fuzz {
namespace {

constexpr size_t register_count = 32;

constexpr unsigned draws_per_guard = 20000;
constexpr unsigned lines_per_guard = 16;
constexpr unsigned walks_per_guard = 4;
constexpr uint64_t most_guarded_combinations = 1 << 13;

std::array<int64_t, 2> past_the_ends(const tables::CodecRow& codec) {
  return {codec.minimum - std::abs(codec.scale), codec.maximum + std::abs(codec.scale)};
}

template <typename Visit>
void for_each_bit(uint32_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(mask & (0 - mask));
}

std::string miss_number(int64_t value, Random& random) {
  const int64_t above = static_cast<int64_t>(std::bit_ceil((static_cast<uint64_t>(value) & 0xffffffff) + 1));
  const auto plus = [&](uint64_t step) { return static_cast<int64_t>(static_cast<uint64_t>(value) + step); };
  const std::array choices = {plus(1), plus(-1), plus(value), above, plus(above), plus(uint64_t{1} << 32), int64_t{-1}};
  return random.one_in(choices.size() + 1) ? undefined_symbol : std::to_string(random.pick(choices));
}

std::string miss_word(std::string_view word, Random& random) {
  constexpr std::array arrangements = {"8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d", "1q", "b", "h", "s", "d"};
  constexpr std::array specials = {"sp", "wsp", "xzr", "wzr"};
  constexpr std::array modifiers = {"lsl",  "lsr",  "asr",  "ror",  "msl",  "uxtb",
                                    "uxtw", "uxtx", "sxth", "sxtw", "sxtx", "al"};
  constexpr std::string_view register_letters = "wxbhsdq";
  if (const size_t dot = word.find('.'); dot != std::string_view::npos) {
    return random.one_in(3) ? fmt::format("v{}{}", random.below(register_count + 1), word.substr(dot))
                            : fmt::format("{}.{}", word.substr(0, dot), random.pick(arrangements));
  }
  const bool numbered = word.size() > 1 && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (numbered && !random.one_in(3)) return random.pick(register_letters) + std::string(word.substr(1));
  return numbered || word.ends_with("sp") || word.ends_with("zr") ? random.pick(specials) : random.pick(modifiers);
}

}  // namespace

Sampler::Sampler(const tables::TargetTables& tables) : tables_(tables) {
  for (size_t index = 0; index < tables.instructions.size(); ++index) {
    const tables::InstructionRow& row = tables.instructions[index];
    const bool hidden = row.has(tables::InstructionFlag::Pseudo) || row.has(tables::InstructionFlag::CodeGenOnly);
    if (row.size == sizeof(uint32_t) && !hidden) forms_.emplace_back(index);
  }
  for (const tables::CodecRow& codec : tables.codecs) edges_.push_back(tables::edge_values(tables, codec));
}

std::vector<FreeOperand> Sampler::free_operands(tables::Opcode form) const {
  std::vector<FreeOperand> free;
  const std::span<const tables::OperandRow> operands = tables_.operands_of(form);
  for (size_t index = 0; index < operands.size(); ++index) {
    const tables::OperandRow& operand = operands[index];
    const bool follows = operand.tied_to >= 0 && static_cast<size_t>(operand.tied_to) < index;
    if (follows || !operand.codec || edges_[operand.codec.index].empty()) continue;
    free.push_back({index, &tables_[operand.codec], edges_[operand.codec.index]});
  }
  return free;
}

void Sampler::assign(mc::Inst& inst, size_t operand, int64_t value) const {
  inst.operands[operand] = value;
  if (const int8_t tied = tables_.operands_of(inst.opcode)[operand].tied_to; tied >= 0) inst.operands[tied] = value;
}

mc::Inst Sampler::random_inst(tables::Opcode form, Random& random) const {
  mc::Inst inst{form};
  for (const auto& [index, codec, edges] : free_operands(form)) {
    const uint64_t number = random.below(tables::legal_value_count(tables_, *codec));
    assign(inst, index, random.one_in(2) ? random.pick(edges) : tables::legal_value(tables_, *codec, number));
  }
  return inst;
}

void Sampler::add_edge_words(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const {
  const auto add = [&](const mc::Inst& inst, uint32_t flipped) {
    // An instruction that cannot be encoded is the roundtrip check's to report.
    if (const auto word = mc::try_encode(tables_, inst)) words.push_back(*word ^ flipped);
  };
  add(random_inst(form, random), 0);
  for (const FreeOperand& operand : free_operands(form)) {
    for (const int64_t edge : operand.edges) {
      mc::Inst inst = random_inst(form, random);
      assign(inst, operand.index, edge);
      add(inst, 0);
    }
  }
  const tables::InstructionRow& row = tables_[form];
  for_each_bit(row.ignored_mask | row.soft_fail_mask, [&](uint32_t bit) { add(random_inst(form, random), bit); });
}

void Sampler::add_guarded_words(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const {
  std::vector<const tables::SyntaxRow*> aliases;
  for (const uint32_t number : tables_[form].syntaxes.of(tables_.printed_syntaxes)) {
    const tables::SyntaxRow& syntax = tables_.syntaxes[number];
    if (syntax.guard || syntax.print_guard) aliases.push_back(&syntax);
  }
  if (aliases.empty()) return;
  std::vector<FreeOperand> numbers = free_operands(form);
  std::erase_if(numbers, [](const FreeOperand& operand) { return bool{operand.codec->register_class}; });
  uint64_t combinations = 1;
  for (const FreeOperand& operand : numbers) {
    const uint64_t values = tables::legal_value_count(tables_, *operand.codec);
    if (values > most_guarded_combinations / combinations) return;
    combinations *= values;
  }
  for (uint64_t combination = 0; combination < combinations; ++combination) {
    mc::Inst drawn = random_inst(form, random);
    for (uint64_t rest = combination; const FreeOperand& operand : numbers) {
      const uint64_t values = tables::legal_value_count(tables_, *operand.codec);
      assign(drawn, operand.index, tables::legal_value(tables_, *operand.codec, rest % values));
      rest /= values;
    }
    for (const tables::SyntaxRow* alias : aliases) {
      if (const auto word = mc::try_encode(tables_, with_registers_of(*alias, drawn))) words.push_back(*word);
    }
  }
}

mc::Inst Sampler::with_registers_of(const tables::SyntaxRow& alias, mc::Inst inst) const {
  const std::span<const tables::OperandRow> operands = tables_.operands_of(inst.opcode);
  for (size_t tries = 0; tries < operands.size(); ++tries) {
    mc::Variables variables;
    const mc::Misfit misfit = mc::fit_syntax(tables_, alias, inst, variables);
    if (misfit.kind != mc::Misfit::Kind::Binding || misfit.variable >= operands.size() ||
        !operands[misfit.variable].register_class) {
      break;
    }
    assign(inst, misfit.variable, misfit.needed);
  }
  return inst;
}

void Sampler::add_neighbours(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const {
  for_each_bit(tables_[form].fixed_mask, [&](uint32_t bit) {
    words.push_back(mc::try_encode(tables_, random_inst(form, random)).value_or(tables_[form].bits) ^ bit);
  });
  for (const auto& [index, codec, edges] : free_operands(form)) {
    if (codec->kind != tables::CodecKind::Linear) continue;
    for (const int64_t value : past_the_ends(*codec)) {
      uint32_t word = mc::try_encode(tables_, random_inst(form, random)).value_or(tables_[form].bits);
      const int64_t field = (value - codec->bias) / codec->scale;
      for (const tables::Segment& segment : tables_.operands_of(form)[index].segments.of(tables_.segments)) {
        word &= ~(low_mask(segment.width) << segment.word_bit);
        word |= extract_bits(field, segment.field_bit, segment.width) << segment.word_bit;
      }
      words.push_back(word);
    }
  }
}

int64_t Sampler::likely_value(tables::CodecId id, Random& random) const {
  const tables::CodecRow& codec = tables_[id];
  if (codec.kind == tables::CodecKind::Opaque) {
    const uint64_t group = edge_integer(random.one_in(4) ? 17 : 16, random) << 16 * random.below(4);
    return sign_extend(random.one_in(2) ? group : ~group, codec.value_bits);
  }
  return random.one_in(2) ? random.pick(edges_[id.index])
                          : legal_value(tables_, codec, random.below(legal_value_count(tables_, codec)));
}

void Sampler::add_alias_lines(const tables::SyntaxRow& syntax, Random& random, std::vector<std::string>& lines) const {
  if (!syntax.is_alias) return;
  std::vector<tables::Piece> pieces;
  std::ranges::copy_if(syntax.pieces.of(tables_.pieces), std::back_inserter(pieces),
                       [](const tables::Piece& piece) { return piece.kind == tables::PieceKind::Variable; });
  const auto add = [&](const tables::Piece* chosen, int64_t value) {
    mc::Variables variables = {};
    for (const tables::Piece& piece : pieces)
      variables[piece.variable] = &piece == chosen ? value : likely_value(piece.codec, random);
    lines.push_back(spaced(mc::spell(tables_, syntax, variables)));
  };
  const std::span<const tables::OperandRow> operands = tables_.operands_of(syntax.opcode);
  for (const tables::Piece& piece : pieces) {
    const tables::CodecRow& codec = tables_[piece.codec];
    const bool is_own = piece.variable >= operands.size() || operands[piece.variable].codec != piece.codec;
    if (codec.kind == tables::CodecKind::Linear && is_own && codec.style != tables::NumberStyle::None) {
      for (const int64_t value : past_the_ends(codec)) add(&piece, value);
      for (const int64_t value : {codec.minimum, codec.minimum + 1, codec.maximum}) add(&piece, value);
    }
    if (codec.register_class && syntax.guard) add(&piece, tables_.members(codec.register_class).back().index);
  }
  if (syntax.guard) add_guard_lines(syntax, pieces, random, lines);
}

// From values that pass the guard, each number is moved by a bit, and then step by step, until the guard fails.
void Sampler::add_guard_lines(const tables::SyntaxRow& syntax, std::span<const tables::Piece> pieces, Random& random,
                              std::vector<std::string>& lines) const {
  const auto holds = [&](const mc::Variables& variables) { return tables_.evaluate(syntax.guard, variables) != 0; };
  const auto add = [&](const mc::Variables& variables) {
    lines.push_back(spaced(mc::spell(tables_, syntax, variables)));
  };
  mc::Variables passing = {};
  for (unsigned draw = 0, found = 0; draw < draws_per_guard && found < lines_per_guard; ++draw) {
    for (const tables::Piece& piece : pieces) passing[piece.variable] = likely_value(piece.codec, random);
    if (draw < lines_per_guard || holds(passing)) add(passing);
    if (!holds(passing) || ++found > walks_per_guard) continue;
    for (const tables::Piece& piece : pieces) {
      const tables::CodecRow& codec = tables_[piece.codec];
      if (codec.kind != tables::CodecKind::Linear) continue;
      mc::Variables moved = passing;
      int64_t& value = moved[piece.variable];
      for (unsigned bit = 0; bit < codec.field_bits; ++bit) {
        value = passing[piece.variable] ^ int64_t { 1 } << bit;
        if (!holds(moved) && can_encode(tables_, piece.codec, value)) add(moved);
      }
      for (value = passing[piece.variable]; value < codec.maximum && holds(moved);) ++value;
      add(moved);
      --value;
      add(moved);
    }
  }
}

uint32_t Sampler::random_form_word(Random& random) const {
  const auto noise = static_cast<uint32_t>(random.next());
  if (forms_.empty()) return noise;
  const tables::InstructionRow& row = tables_[random.pick(forms_)];
  return (row.bits & row.fixed_mask) | (noise & ~row.fixed_mask);
}

std::string with_symbol(const std::string& line) {
  const size_t hash = line.rfind('#');
  if (hash == std::string::npos) return "";
  return std::string(line).replace(hash + 1, line.find_first_of(",]", hash) - hash - 1, undefined_symbol);
}

std::string near_miss(const std::string& line, Random& random) {
  std::vector<mc::Token> tokens;
  mc::lex_statement(line, 0, tokens);
  std::vector<mc::Token> operands;
  for (const mc::Token& token : std::span(tokens).subspan(1)) {
    if (token.kind == mc::TokenKind::Identifier || token.kind == mc::TokenKind::Integer) operands.push_back(token);
  }
  if (operands.empty()) return line + " x0";
  if (random.one_in(16)) return random.one_in(2) ? line + ", #0" : line.substr(0, line.rfind(','));
  const mc::Token token = random.pick(operands);
  if (token.kind == mc::TokenKind::Identifier) {
    return std::string(line).replace(token.offset, token.text.size(), miss_word(token.text, random));
  }
  const size_t sign = line[token.offset - 1] == '-' ? 1 : 0;
  const auto value = static_cast<int64_t>(sign == 1 ? 0 - token.value : token.value);
  return std::string(line).replace(token.offset - sign, token.text.size() + sign, miss_number(value, random));
}

}  // namespace lockstep::fuzz
