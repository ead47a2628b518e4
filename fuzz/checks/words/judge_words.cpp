// Decoders spell one instruction in many ways, and several words can be one instruction, so neither texts nor words
// can be compared. An oracle agrees on a word that we decode if its text parses as the very instruction that we
// decoded. It agrees on a word that we refuse if it refuses it too, or if there is evidence of a later extension:
//
//   - LLVM decodes the word with every extension on, and refuses it as Armv8.0-A; or
//   - the oracle knows later extensions, and the word lies in the recorded space of those, which no Armv8.0-A word
//   does.
//
// Neither excuses a text that we can assemble: that is an Armv8.0-A reading of the word.
//
// A sweep comes through here 2^32 times, so a word on which all agree allocates nothing.

#include <fmt/core.h>

#include <algorithm>

#include "backend/mc/decoder.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/printer.hpp"
#include "fuzz/checks/words/conformance.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "fuzz/checks/words/judge.hpp"
#include "fuzz/checks/words/ledger.hpp"

namespace lockstep::fuzz {
namespace {

bool is_filler(char letter) { return letter == ' ' || letter == '\t' || letter == '#'; }
bool is_mark(char letter) { return letter == ',' || letter == '[' || letter == ']' || letter == '{' || letter == '}'; }

std::string_view take_token(std::string_view& text) {
  while (!text.empty() && is_filler(text[0])) text.remove_prefix(1);
  size_t length = 0;
  while (length < text.size() && !is_filler(text[length]) && !is_mark(text[length])) ++length;
  const std::string_view token = text.substr(0, std::max<size_t>(length, 1));
  text.remove_prefix(token.size());
  return token;
}

class WordJudge {
 public:
  WordJudge(const tables::TargetTables& tables, const Panel& panel, const Batch& batch, Tally& tally)
      : set_(tables),
        decoder_(set_),
        printer_(set_),
        parser_(set_),
        panel_(panel),
        batch_(batch),
        tally_(tally),
        ledger_(tables, panel, batch.source, tally),
        forms_(tables, "words") {
    for (const Oracle& oracle : panel.oracles) {
      if (oracle.decoder) decoders_.push_back(&oracle);
      if (oracle.extended) extended_ = &oracle;
    }
  }

  void run() {
    if (decoders_.empty()) return;
    for (const Oracle* oracle : decoders_) oracle->decoder->start(batch_.words);
    if (extended_ != nullptr) extended_->extended->start(batch_.words);
    SpaceCounts space;
    for (index_ = 0; index_ < batch_.words.size(); ++index_) {
      word_ = batch_.words[index_];
      text_.clear();
      status_ = decoder_.decode(word_, inst_);
      const Outcome outcome = status_ == mc::DecodeStatus::Invalid ? judge_refused() : judge_decoded();
      forms_.ask(form());
      space.add(word_, class_, outcome);
      ledger_.close(outcome, [&] { return item(); });
    }
    ledger_.finish();
    forms_.flush(tally_);
    space.flush(tally_);
  }

 private:
  tables::Opcode form() const { return status_ == mc::DecodeStatus::Invalid ? tables::Opcode() : inst_.opcode; }

  Batch item() const {
    return {batch_.source == Batch::Source::Binary ? batch_.source : Batch::Source::Generated, {word_}};
  }

  std::optional<mc::ParsedInst> assemble(const Oracle& oracle, std::string_view text) {
    return parser_.parse(text, {.address = index_ * oracle.decoder->traits.address_step, .allow_unpredictable = true});
  }

  // How the oracle's text differs from our decoding.
  std::optional<Difference> compare(const Oracle& oracle, std::string_view theirs) {
    const oracle::Decoder::Traits& traits = oracle.decoder->traits;
    const bool must_refuse = traits.refuses_unpredictable && status_ == mc::DecodeStatus::Unpredictable;
    if (theirs.empty()) return must_refuse ? std::nullopt : std::optional(Difference::OracleRefuses);
    if (must_refuse) return Difference::NotUnpredictable;
    // That our own text assembles to the word is the roundtrip check's concern.
    if (traits.same_text ? theirs == text_ : traits.address_step == 0 && same_but_for_radix(text_, theirs)) {
      return std::nullopt;
    }
    const std::optional<mc::ParsedInst> parsed = assemble(oracle, theirs);
    if (!parsed) return Difference::UnreadableText;
    if (parsed->inst != inst_) return Difference::OtherInstruction;
    return traits.same_text ? std::optional(Difference::OtherText) : std::nullopt;
  }

  Outcome judge_decoded() {
    class_ = class_of(status_);
    printer_.print(inst_, text_);
    Outcome outcome = Outcome::Agree;
    for (const Oracle* oracle : decoders_) {
      const std::string_view theirs = oracle->decoder->read(index_);
      if (const auto difference = compare(*oracle, theirs))
        outcome = worse(outcome, settle(*oracle, *difference, theirs));
    }
    return outcome;
  }

  bool in_later_space() const {
    return std::ranges::any_of(panel_.later_space, [&](reports::WordPattern words) { return words.matches(word_); });
  }

  void note_later(const Oracle& oracle) {
    if (batch_.source == Batch::Source::Witnesses) ledger_.excuse(oracle, {Difference::LaterExtension, word_});
  }

  Outcome judge_refused() {
    const bool extended_reads = extended_ != nullptr && !extended_->extended->read(index_).empty();
    // What a decoder refuses with every extension on, it refuses without them: most words need ask it only once.
    const std::string_view base_text = extended_reads ? extended_->decoder->read(index_) : "";
    const bool shown_later = extended_reads && base_text.empty();
    class_ = shown_later            ? WordClass::LaterExtension
             : extended_ != nullptr ? WordClass::Unallocated
                                    : WordClass::UnallocatedOrLater;
    if (shown_later) note_later(*extended_);
    Outcome outcome = Outcome::Agree;
    for (const Oracle* oracle : decoders_) {
      const std::string_view theirs =
          oracle != extended_ || !base_text.empty() ? oracle->decoder->read(index_) : std::string_view();
      if (theirs.empty()) continue;
      if (!oracle->decoder->traits.base_only && (shown_later || in_later_space()) && !assemble(*oracle, theirs)) {
        if (class_ != WordClass::Undescribed) class_ = WordClass::LaterExtension;
        note_later(*oracle);
      } else {
        outcome = worse(outcome, settle(*oracle, Difference::OracleAccepts, theirs));
      }
    }
    const bool unexplained = batch_.source == Batch::Source::Binary && class_ != WordClass::LaterExtension;
    return unexplained ? worse(outcome, Outcome::Inconclusive) : outcome;
  }

  Outcome settle(const Oracle& oracle, Difference kind, std::string_view theirs) {
    const Outcome outcome = weigh(oracle, kind, theirs);
    forms_.differ(oracle.name, form(), outcome);
    return outcome;
  }

  Outcome weigh(const Oracle& oracle, Difference kind, std::string_view theirs) {
    const Sighting sighting{kind, word_, class_, text_, theirs};
    if (ledger_.excuse(oracle, sighting)) return Outcome::Known;
    if (kind == Difference::OracleAccepts) {
      // With LLVM's word against it, an oracle's reading does not make a word Armv8.0-A.
      if (extended_ == nullptr || &oracle == extended_) class_ = WordClass::Undescribed;
      if (batch_.source == Batch::Source::Binary) return Outcome::Inconclusive;
    }
    if (Finding* finding = ledger_.charge(oracle, sighting, cause(kind, theirs))) describe(*finding, oracle);
    return Outcome::Disagree;
  }

  // The forms of one instruction share their bugs, so a cause names the mnemonic and not the record.
  std::string cause(Difference kind, std::string_view theirs) const {
    if (kind == Difference::OracleAccepts) {
      const std::string_view mnemonic = mnemonic_of(theirs);
      return fmt::format("words that it reads as '{}'", mnemonic.substr(0, mnemonic.find_first_of("0123456789")));
    }
    std::string plain;
    mc::print(set_, inst_, plain, {.aliases = false});
    const std::string_view adjective = class_ == WordClass::Canonical      ? ""
                                       : class_ == WordClass::NonCanonical ? "non-canonical "
                                                                           : "unpredictable ";
    return fmt::format("{}words of '{}'", adjective, mnemonic_of(plain));
  }

  std::string side(const Oracle& oracle, const Oracle& accused, const std::string& accusation) {
    const std::string theirs(oracle.decoder->read(index_));
    std::string shown = theirs.empty() ? "refuses it" : spaced(theirs);
    if (&oracle == &accused) {
      if (theirs.empty()) return shown;
      const std::optional<mc::ParsedInst> parsed = assemble(oracle, theirs);
      return parsed ? fmt::format("{}  [assembles to {:#010x}]", shown, parsed->word)
                    : fmt::format("{}  [we cannot assemble it: {}]", shown, parser_.error().message);
    }
    if (status_ == mc::DecodeStatus::Invalid ? theirs.empty() : !compare(oracle, theirs)) return shown + "  [with us]";
    const bool with_accused =
        theirs.empty() == accusation.empty() && (text_.empty() || same_reading(oracle, theirs, accused, accusation));
    return fmt::format("{}  [with {}]", shown, with_accused ? accused.name : "neither");
  }

  bool same_reading(const Oracle& one, std::string_view its_text, const Oracle& other, std::string_view other_text) {
    const std::optional<mc::ParsedInst> first = assemble(one, its_text);
    const std::optional<mc::ParsedInst> second = assemble(other, other_text);
    return first && second ? first->word == second->word : same_but_for_radix(its_text, other_text);
  }

  void describe(Finding& finding, const Oracle& accused) {
    const std::string accusation(accused.decoder->read(index_));
    const auto reading = [](std::string_view text) { return text.empty() ? "invalid" : "'" + spaced(text) + "'"; };
    finding.summary =
        fmt::format("{:#010x} is {} to us, and {} to {}", word_, reading(text_), reading(accusation), accused.name);
    if (status_ != mc::DecodeStatus::Invalid) {
      const tables::Origin& origin = set_.tables[inst_.opcode].origin;
      finding.details.push_back({"lockstep", fmt::format("{}  [{}:{}]", mc::describe(set_.tables, inst_),
                                                         set_.tables[origin.file], origin.line)});
    }
    for (const Oracle* oracle : decoders_)
      finding.details.push_back({oracle->name, side(*oracle, accused, accusation)});
    finding.example = format_batch(set_.tables, item());
  }

  mc::InstructionSet set_;
  mc::Decoder decoder_;
  mc::Printer printer_;
  mc::InstParser parser_;
  const Panel& panel_;
  const Batch& batch_;
  Tally& tally_;
  Ledger ledger_;
  FormCounts forms_;
  std::vector<const Oracle*> decoders_;
  const Oracle* extended_ = nullptr;

  // The word in hand.
  size_t index_ = 0;
  uint32_t word_ = 0;
  mc::DecodeStatus status_ = mc::DecodeStatus::Invalid;
  mc::Inst inst_;
  WordClass class_ = WordClass::Canonical;
  std::string text_;
};

}  // namespace

bool same_but_for_radix(std::string_view left, std::string_view right) {
  // Most of two such texts is the same to the letter, but for the tab after the mnemonic.
  size_t token_start = 0;
  for (size_t place = 0; place < std::min(left.size(), right.size()); ++place) {
    const bool fillers = is_filler(left[place]) && is_filler(right[place]);
    if (!fillers && left[place] != right[place]) break;
    if (fillers) token_start = place;
  }
  left.remove_prefix(token_start);
  right.remove_prefix(token_start);
  while (!left.empty() || !right.empty()) {
    const std::string_view one = take_token(left);
    const std::string_view other = take_token(right);
    if (one == other) continue;
    const std::optional<uint64_t> value = read_integer(one);
    if (!value || value != read_integer(other)) return false;
  }
  return true;
}

void judge_words(const tables::TargetTables& tables, const Panel& panel, const Batch& batch, Tally& tally) {
  if (!batch.words.empty()) WordJudge(tables, panel, batch, tally).run();
}

}  // namespace lockstep::fuzz
