// A slip of one token, in the text of an instruction's semantics or of a function that it calls.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "backend/tables/semantics.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "fuzz/mutation/mutant.hpp"

namespace lockstep::fuzz {
namespace {

/// Each may be written for the other.
constexpr std::pair<std::string_view, std::string_view> confusions[] = {{"+", "-"},
                                                                        {"&", "|"},
                                                                        {"^", "|"},
                                                                        {"*", "+"},
                                                                        {"&&", "||"},
                                                                        {"<<", ">>"},
                                                                        {"==", "!="},
                                                                        {"<", "<="},
                                                                        {">", ">="},
                                                                        {"~", "-"},
                                                                        {"true", "false"},
                                                                        {"zext", "sext"},
                                                                        {"slt", "sle"},
                                                                        {"sgt", "sge"},
                                                                        {"clz", "ctz"},
                                                                        {"Rn", "Rm"},
                                                                        {"Rt", "Rt2"},
                                                                        {"x", "y"},
                                                                        {"immr", "imms"},
                                                                        {"fadd", "fmul"},
                                                                        {"flt", "feq"},
                                                                        {"ftosi", "ftoui"},
                                                                        {"sitof", "uitof"},
                                                                        {"round_even", "round_away"},
                                                                        {"round_up", "round_to_zero"},
                                                                        {"round_down", "round_to_zero"}};

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::vector<std::string_view> split_tokens(std::string_view text) {
  constexpr std::string_view doubled = "&& || << >> == != <= >=";
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t length = std::ranges::find_if_not(text, is_word_character) - text.begin();
    if (length == 0)
      length = text.size() > 1 && text[0] != ' ' && text[1] != ' ' &&
                       doubled.find(text.substr(0, 2)) != std::string_view::npos
                   ? 2
                   : 1;
    tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

/// Empty if nothing could be mistaken for the token.
std::string mistake(std::string_view token, Random& random) {
  if (const std::optional<uint64_t> number = read_integer(token))
    return std::to_string(*number == 0 || random.one_in(2) ? *number + 1 : *number - 1);
  for (const auto& [one, other] : confusions) {
    if (token == one || token == other) return std::string(token == one ? other : one);
  }
  return "";
}

std::vector<tables::Opcode> forms_with(const tables::TargetTables& tables,
                                       const std::function<bool(tables::Opcode)>& has_it) {
  std::vector<tables::Opcode> forms;
  for (const tables::Opcode opcode : IdRange<tables::Opcode>{0, tables.instructions.size()}) {
    if (tables[opcode].size != 0 && tables[opcode].semantics && has_it(opcode)) forms.push_back(opcode);
  }
  return forms;
}

/// Instructions with one text call the same functions.
std::vector<tables::Opcode> callers_of(const tables::TargetTables& tables, uint32_t function) {
  std::vector<std::optional<bool>> by_text(tables.semantics.size());
  return forms_with(tables, [&](tables::Opcode opcode) {
    std::optional<bool>& calls = by_text[tables[opcode].semantics.index];
    if (!calls) calls = std::ranges::count(compile_semantics(tables, opcode).program.called, function) != 0;
    return *calls;
  });
}

}  // namespace

bool spoil_semantics(Mutant& mutant, Random& random) {
  tables::TargetTables& tables = mutant.tables;
  if (tables.semantics.empty()) return false;
  const size_t choice = random.below(tables.semantics.size() + tables.semantic_functions.size());
  const bool is_function = choice >= tables.semantics.size();
  const size_t row = is_function ? choice - tables.semantics.size() : choice;
  const std::string_view text = tables[is_function ? tables.semantic_functions[row].body : tables.semantics[row].text];
  if (text.empty()) return false;
  const std::string_view token = random.pick(split_tokens(text));
  const std::string wrong = mistake(token, random);
  if (wrong.empty()) return false;
  mutant.forms = is_function
                     ? callers_of(tables, row)
                     : forms_with(tables, [&](tables::Opcode opcode) { return tables[opcode].semantics.index == row; });
  if (mutant.forms.empty()) return false;

  const size_t offset = token.data() - text.data();
  const std::string changed = std::string(text).replace(offset, token.size(), wrong);
  const tables::Range added = mutant.append<char>(tables.strings, changed);
  (is_function ? mutant.edit(tables.semantic_functions)[row].body : mutant.edit(tables.semantics)[row].text) = {
      added.first, added.count};
  mutant.origin = is_function ? tables.semantic_functions[row].origin : tables.semantics[row].origin;
  const size_t line = text.rfind('\n', offset) + 1;
  mutant.change =
      fmt::format("{}: '{}' for '{}' at column {} of: {}",
                  is_function ? tables[tables.semantic_functions[row].head] : tables.name(mutant.forms.front()), wrong,
                  token, offset - line + 1, text.substr(line, text.find('\n', line) - line));
  return true;
}

}  // namespace lockstep::fuzz
