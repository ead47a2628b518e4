#include "fuzz/checks/words/conformance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using reports::Standing;

constexpr std::string_view form_prefix = "forms/";

std::string column_name(std::string_view oracle, Outcome outcome) {
  return fmt::format("{}/{}", oracle, reports::outcome_names[static_cast<size_t>(outcome)]);
}

template <typename Count>
void flush_histogram(Tally& tally, const std::string& name, size_t size, Count count) {
  reports::Histogram* histogram = nullptr;
  for (size_t index = 0; index < size; ++index) {
    if (count(index) == 0) continue;
    if (histogram == nullptr) histogram = &tally.histograms[name];
    histogram->counts.try_emplace(histogram->counts.end(), index, 0)->second += count(index);
  }
}

reports::Row counted_row(size_t slot, std::span<const Column> columns, const Tally& tally) {
  const auto count = [&](std::string_view name) -> uint64_t {
    const auto& counts = tally.histogram(std::string(form_prefix).append(name)).counts;
    const auto found = counts.find(slot);
    return found == counts.end() ? 0 : found->second;
  };
  reports::Row row;
  for (const Column& column : columns) {
    uint64_t left = count(column.items);
    for (const Outcome outcome : {Outcome::Disagree, Outcome::Known, Outcome::Inconclusive, Outcome::Agree}) {
      const std::string name = column_name(column.oracle, outcome);
      const uint64_t times = outcome == Outcome::Agree ? left : count(name);
      if (times == 0) continue;
      left -= times;
      row.counts[name] = times;
      row.standing = std::max(row.standing, outcome == Outcome::Disagree       ? Standing::Failed
                                            : outcome == Outcome::Inconclusive ? Standing::Partial
                                                                               : Standing::Met);
    }
  }
  constexpr std::array<std::string_view, reports::standing_names.size()> statuses = {"not tried", "inconclusive", "",
                                                                                     "agrees", "disagrees"};
  row.status = statuses[static_cast<size_t>(row.standing)];
  return row;
}

}  // namespace

void FormCounts::flush(Tally& tally) const {
  flush_histogram(tally, std::string(form_prefix).append(items_), asked_.size(),
                  [&](size_t slot) { return asked_[slot]; });
  for (const auto& [key, times] : differences_) {
    const auto& [oracle, outcome, slot] = key;
    tally.sample(std::string(form_prefix) + column_name(oracle, outcome), slot, times);
  }
}

void list_conformance(const tables::TargetTables& tables, std::span<const tables::Opcode> forms,
                      std::span<const Column> columns, Tally& tally) {
  for (const tables::Opcode form : forms) {
    const tables::InstructionRow& instruction = tables[form];
    const std::string_view file = tables[instruction.origin.file];
    const std::string_view base_name = file.substr(file.rfind('/') + 1);
    reports::Row row = counted_row(form.index, columns, tally);
    row.source = fmt::format("{}:{}", file, instruction.origin.line);
    row.group = base_name.substr(0, base_name.rfind('.'));
    tally.list(reports::conformance_catalogue, tables.name(form), row);
  }
  if (reports::Row row = counted_row(tables.instructions.size(), columns, tally); !row.counts.empty()) {
    row.group = "What we refuse";
    tally.list(reports::conformance_catalogue, "refused words and lines", row);
  }
  std::erase_if(tally.histograms, [](const auto& entry) { return entry.first.starts_with(form_prefix); });
}

void SpaceCounts::flush(Tally& tally) const {
  for (size_t kind = 0; kind < word_class_names.size(); ++kind) {
    uint64_t total = 0;
    for (const Cell& cell : cells_) total += cell.classes[kind];
    tally.count(fmt::format("words/{}", word_class_names[kind]), total);
    flush_histogram(tally, fmt::format("space/{}", word_class_names[kind]), cells_.size(),
                    [&](size_t cell) { return cells_[cell].classes[kind]; });
  }
  for (const Outcome outcome : {Outcome::Disagree, Outcome::Known}) {
    flush_histogram(tally, column_name("space", outcome), cells_.size(),
                    [&](size_t cell) { return cells_[cell].outcomes[static_cast<size_t>(outcome)]; });
  }
}

}  // namespace lockstep::fuzz
