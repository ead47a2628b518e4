// An assembler agrees on a line if it gives our word, or refuses the line as we do. A line whose meaning waits for
// a symbol is inconclusive if the two differ, unless the assembler makes up a value for the symbol.

#include <fmt/core.h>

#include <algorithm>

#include "backend/mc/parse.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/checks/words/conformance.hpp"
#include "fuzz/checks/words/judge.hpp"
#include "fuzz/checks/words/ledger.hpp"
#include "fuzz/checks/words/samples.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::Assembled;

class UndefinedSymbols final : public mc::SymbolScope {
 public:
  mc::Value symbol(const mc::Token& /*token*/) override { return {mc::Term(0)}; }
  mc::Value combine(mc::BinaryOperator /*operation*/, mc::Value /*left*/, mc::Value /*right*/) override {
    return {mc::Term(0)};
  }
};

struct Answers {
  const Oracle* oracle;
  std::vector<Assembled> lines;
};

Assembled assemble_ourselves(mc::InstParser& parser, const std::string& line, tables::Opcode& form) {
  UndefinedSymbols symbols;
  const std::optional<mc::ParsedInst> parsed = parser.parse(line, {.scope = &symbols});
  if (!parsed) return {.message = parser.error().message};
  form = parsed->inst.opcode;
  return {.word = parsed->word, .relocated = parsed->symbolic.has_value()};
}

std::optional<Difference> compare(const Assembled& ours, const Assembled& theirs) {
  if (!theirs.word) return ours.word ? std::optional(Difference::OracleRefuses) : std::nullopt;
  if (!ours.word) return Difference::OracleAccepts;
  const bool same = ours.word == theirs.word && ours.relocated == theirs.relocated;
  return same ? std::nullopt : std::optional(Difference::OtherInstruction);
}

bool has_wide_number(const std::string& line) {
  std::vector<mc::Token> tokens;
  mc::lex_statement(line, 0, tokens);
  return std::ranges::any_of(tokens, [](const mc::Token& token) { return !fits_signed(token.value, 32); });
}

// A range is checked, or not, by each instruction. Other mistakes go with a kind of operand, which the refusal names.
std::string cause(mc::InstParser& parser, const std::string& line, const Assembled& ours, const Assembled& theirs) {
  const std::string_view mnemonic = mnemonic_of(line);
  if (ours.word && theirs.word) return fmt::format("lines of '{}'", mnemonic);
  if (!ours.word) {
    if (has_wide_number(line)) return "numbers wider than 32 bits";
    if (line.find(undefined_symbol) != std::string::npos) return fmt::format("undefined symbols in '{}'", mnemonic);
    parser.parse(line);
    const size_t fault = parser.error().offset;
    if (line.find_first_of("#-0123456789", fault) == fault || (fault > 0 && line[fault - 1] == '#')) {
      return fmt::format("bad immediates of '{}'", mnemonic);
    }
  }
  const std::string& refusal = ours.word ? theirs.message : ours.message;
  // GNU as quotes the whole line, from a backquote on.
  const size_t particulars =
      std::min({refusal.find(" at operand"), refusal.find(" -- "), refusal.find(' ', refusal.find('`'))});
  return fmt::format("lines that {} with \"{}\"", ours.word ? "it refuses" : "we refuse",
                     reports::without_numbers(refusal.substr(0, particulars)));
}

std::string show(const Assembled& answer) {
  if (!answer.word) return "refuses it: " + answer.message;
  return fmt::format("{:#010x}{}{}", *answer.word, answer.relocated ? " with a relocation" : "",
                     answer.message.empty() ? "" : ", and warns: " + answer.message);
}

void describe(Finding& finding, const Assembled& ours, const std::vector<Answers>& all, const Answers& accused,
              size_t index) {
  finding.details.push_back({"lockstep", show(ours)});
  for (const Answers& answers : all) {
    const Assembled& answer = answers.lines[index];
    const std::string side = !compare(ours, answer)                   ? "us"
                             : !compare(accused.lines[index], answer) ? accused.oracle->name
                                                                      : "neither";
    finding.details.push_back(
        {answers.oracle->name, show(answer) + (&answers == &accused ? "" : "  [with " + side + ']')});
  }
}

}  // namespace

void judge_lines(const tables::TargetTables& tables, const Panel& panel, const Batch& batch, Tally& tally) {
  std::vector<Answers> all;
  for (const Oracle& oracle : panel.oracles) {
    if (oracle.assembler && !batch.lines.empty()) all.push_back({&oracle, assemble(*oracle.assembler, batch.lines)});
  }
  if (all.empty()) return;
  mc::InstParser parser(tables);
  Ledger ledger(tables, panel, batch.source, tally);
  FormCounts forms(tables, "lines");
  for (size_t index = 0; index < batch.lines.size(); ++index) {
    const std::string& line = batch.lines[index];
    tables::Opcode form;
    const Assembled ours = assemble_ourselves(parser, line, form);
    forms.ask(form);
    tally.count(ours.word ? "lines/accepted" : "lines/refused");
    Outcome outcome = Outcome::Agree;
    for (const Answers& answers : all) {
      const Assembled& theirs = answers.lines[index];
      const std::optional<Difference> difference = compare(ours, theirs);
      if (!difference) continue;
      const uint32_t word = ours.word.value_or(theirs.word.value_or(0));
      mc::Inst inst;
      const Sighting sighting{*difference, word, class_of(mc::decode(tables, word, inst)), line, theirs.message};
      const bool waits_for_symbol = theirs.relocated || (ours.relocated && !theirs.word);
      const Outcome its_outcome = waits_for_symbol                           ? Outcome::Inconclusive
                                  : ledger.excuse(*answers.oracle, sighting) ? Outcome::Known
                                                                             : Outcome::Disagree;
      forms.differ(answers.oracle->name, form, its_outcome);
      outcome = worse(outcome, its_outcome);
      if (its_outcome == Outcome::Disagree) {
        Finding* finding = ledger.charge(*answers.oracle, sighting, cause(parser, line, ours, theirs));
        if (finding == nullptr) continue;
        const auto reading = [](const Assembled& answer) {
          return answer.word ? fmt::format("{:#010x}", *answer.word) : "invalid";
        };
        finding->summary =
            fmt::format("'{}' is {} to us, and {} to {}", line, reading(ours), reading(theirs), answers.oracle->name);
        finding->example = format_batch(tables, {.lines = {line}});
        describe(*finding, ours, all, answers, index);
      }
    }
    ledger.close(outcome, [&] { return Batch{.lines = {line}}; });
  }
  ledger.finish();
  forms.flush(tally);
}

}  // namespace lockstep::fuzz
