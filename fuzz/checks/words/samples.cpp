#include "fuzz/checks/words/samples.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "backend/mc/encode.hpp"
#include "backend/mc/lexer.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::fuzz {
namespace {

constexpr size_t register_count = 32;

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

void Sampler::add_neighbours(tables::Opcode form, Random& random, std::vector<uint32_t>& words) const {
  for_each_bit(tables_[form].fixed_mask, [&](uint32_t bit) {
    words.push_back(mc::try_encode(tables_, random_inst(form, random)).value_or(tables_[form].bits) ^ bit);
  });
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
