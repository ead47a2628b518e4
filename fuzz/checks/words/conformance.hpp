#pragma once

// The counts behind the report's conformance matrix and its map of the encoding space. A word on which all agree costs
// two increments: only differences are counted by oracle, and agreement is what is left.

#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "backend/tables/target_tables.hpp"
#include "fuzz/checks/check.hpp"
#include "fuzz/checks/words/divergences.hpp"

namespace lockstep::fuzz {

/// One batch's items by instruction form. An empty opcode stands for the items that we refuse.
class FormCounts {
 public:
  /// `items` says which oracles were asked: "words", "lines" or "instructions".
  FormCounts(const tables::TargetTables& tables, std::string_view items)
      : items_(items), asked_(tables.instructions.size() + 1) {}

  void ask(tables::Opcode form) { ++asked_[slot(form)]; }
  /// The name must outlive this object.
  void differ(std::string_view oracle, tables::Opcode form, Outcome outcome) {
    ++differences_[{oracle, outcome, slot(form)}];
  }
  void flush(Tally& tally) const;

 private:
  size_t slot(tables::Opcode form) const { return form ? form.index : asked_.size() - 1; }

  std::string_view items_;
  std::vector<uint32_t> asked_;
  std::map<std::tuple<std::string_view, Outcome, size_t>, uint64_t> differences_;
};

/// An oracle, and the items that it is asked about.
struct Column {
  std::string_view oracle;
  std::string_view items;
};

/// Replaces a run's counts by form with a row for each of `forms`, and one for what we refuse.
void list_conformance(const tables::TargetTables& tables, std::span<const tables::Opcode> forms,
                      std::span<const Column> columns, Tally& tally);

/// One batch's words by their top bits. They become the histograms "space/CLASS", "space/disagree" and "space/known".
class SpaceCounts {
 public:
  void add(uint32_t word, WordClass kind, Outcome outcome) {
    Cell& cell = cells_[word >> cell_bits];
    ++cell.classes[static_cast<size_t>(kind)];
    ++cell.outcomes[static_cast<size_t>(outcome)];
  }
  /// Also adds to the counters "words/CLASS".
  void flush(Tally& tally) const;

 private:
  static constexpr unsigned cell_bits = 21;

  struct Cell {
    std::array<uint32_t, word_class_names.size()> classes{};
    std::array<uint32_t, reports::outcome_names.size()> outcomes{};
  };

  std::vector<Cell> cells_ = std::vector<Cell>(size_t{1} << (32 - cell_bits));
};

}  // namespace lockstep::fuzz
