#include "fuzz/checks/words/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "reports/text.hpp"

namespace lockstep::fuzz {

bool Ledger::excuse(const Oracle& oracle, const Sighting& sighting) {
  const size_t seen_before = seen_.size();
  for (const Known& known : oracle.known) {
    if (!known.divergence->covers(sighting)) continue;
    if (seen_.size() == seen_before && sighting.kind != Difference::LaterExtension) ++counts_[&known];
    seen_.push_back(&known);
    if (source_ != Batch::Source::Witnesses) break;
  }
  return seen_.size() != seen_before;
}

Finding* Ledger::charge(const Oracle& oracle, const Sighting& sighting, const std::string& cause) {
  const reports::WordPattern word{.value = sighting.word};
  Finding finding{std::string(difference_names[static_cast<size_t>(sighting.kind)]), oracle.name, cause};
  finding.words = word;
  const auto [place, is_new] = tally_.findings.try_emplace(finding.key(), std::move(finding));
  if (is_new) return &place->second;
  ++place->second.count;
  place->second.words->widen(word);
  return nullptr;
}

bool Ledger::report_stale(Batch item) {
  item.source = Batch::Source::Witnesses;
  bool any = false;
  for (const Oracle& oracle : panel_.oracles) {
    for (const Known& known : oracle.known) {
      const Divergence& divergence = *known.divergence;
      const bool is_witness = divergence.witness_line.empty() ? item.words == std::vector{divergence.witness_word}
                                                              : item.lines == std::vector{divergence.witness_line};
      if (!is_witness || !known.must_hold || std::ranges::count(seen_, &known) != 0) continue;
      any = true;
      const std::string witness = item.words.empty() ? item.lines[0] : fmt::format("{:#010x}", item.words[0]);
      tally_.add(
          {.kind = "stale-divergence",
           .compiler = oracle.name,
           .cause = divergence.name,
           .summary = fmt::format("the witness {} does not diverge as listed; mend or remove the entry", witness),
           .details = {{"entry", fmt::format("{}, {}", known.survey->path, reports::format_words(divergence.words))},
                       {"reason", divergence.reason}},
           .example = format_batch(tables_, item)});
    }
  }
  return any;
}

void Ledger::finish() {
  for (const auto& [known, count] : counts_) {
    tally_.count(fmt::format("known/{}/{}", known->survey->tool, known->divergence->name), count);
  }
}

WordClass class_of(mc::DecodeStatus status) {
  if (status == mc::DecodeStatus::Invalid) return WordClass::UnallocatedOrLater;
  if (status == mc::DecodeStatus::Canonical) return WordClass::Canonical;
  return status == mc::DecodeStatus::NonCanonical ? WordClass::NonCanonical : WordClass::Unpredictable;
}

Outcome worse(Outcome left, Outcome right) {
  for (const Outcome outcome : {Outcome::Disagree, Outcome::Known, Outcome::Inconclusive}) {
    if (left == outcome || right == outcome) return outcome;
  }
  return Outcome::Agree;
}

std::string_view mnemonic_of(std::string_view text) {
  constexpr size_t longest = 16;
  const auto* const end = std::ranges::find_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return text.substr(0, std::min<size_t>(end - text.begin(), longest));
}

std::string spaced(std::string_view text) {
  std::string result(text);
  std::ranges::replace(result, '\t', ' ');
  return result;
}

}  // namespace lockstep::fuzz
