#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "backend/mc/object/expression.hpp"
#include "backend/mc/object/section.hpp"
#include "backend/mc/object/streamer.hpp"

namespace lockstep::mc {

using SectionId = Id<struct SectionTag>;

constexpr unsigned instruction_bytes = 4;

struct PlacedSection {
  Section description;
  uint64_t size = 0;
  uint64_t alignment = 1;
};

struct Definition {
  enum class Kind : uint8_t { Undefined, Label, Assigned, Common };

  Kind kind = Kind::Undefined;
  bool is_section_name = false;
  SectionId section;
  /// In the section for a label; the alignment of a common symbol.
  uint64_t offset = 0;
  ExpressionId assigned;
};

/// `added - subtracted + constant`: the most that a relocation can express.
struct Relocatable {
  SymbolId added;
  SymbolId subtracted;
  int64_t constant = 0;

  bool is_constant() const { return !added && !subtracted; }
};

struct Place {
  SectionId section;
  uint64_t offset = 0;
};

/// The sections, their sizes and the definitions of symbols. Every item has its size when it is placed, so a label's
/// offset is final as soon as it is defined.
class Layout {
 public:
  /// How many symbols may be defined one in terms of the next, before any of them has a value.
  static constexpr unsigned max_definition_depth = 100;

  explicit Layout(const Expressions& expressions);

  SectionId switch_section(const Section& section);
  SectionId current() const { return current_; }
  Place here() const { return {current_, sections_[current_].size}; }
  const IdVector<SectionId, PlacedSection>& sections() const { return sections_; }

  void advance(uint64_t bytes) { sections_[current_].size += bytes; }
  /// Raises the section's alignment, and returns the padding that is due; the caller adds it.
  uint64_t align(const Alignment& alignment);

  void define_label(SymbolId symbol);
  /// Makes each section's name, such as ".text", a label of its start, where the name is mentioned and not defined.
  void define_section_names();
  /// A symbol may be assigned again only if no expression names it.
  void assign(SymbolId symbol, ExpressionId value);
  void define_common(SymbolId symbol, uint64_t alignment);
  Definition definition(SymbolId symbol) const {
    return symbol.index < symbols_.size() ? symbols_[symbol].definition : Definition();
  }

  /// As far as the definitions so far allow. An alias of a place stays a symbol, as it has a binding of its own.
  /// Nothing for a circular definition, a division by zero, or arithmetic on addresses other than sums and differences.
  std::optional<Relocatable> evaluate(ExpressionId expression) const;
  std::optional<int64_t> constant(ExpressionId expression) const;
  /// Of a label, or of an alias of one.
  std::optional<Place> place(SymbolId symbol) const;

 private:
  struct Symbol {
    Definition definition;
    /// An assigned symbol's value, once found; it holds up to `generation`.
    std::optional<Relocatable> value;
    uint32_t generation = 0;
  };

  Symbol& define(SymbolId symbol);
  std::optional<Relocatable> assigned_value(SymbolId symbol) const;
  std::optional<Relocatable> value_of(SymbolId symbol) const;
  std::optional<Relocatable> sum(Relocatable left, Relocatable right) const;

  const Expressions& expressions_;
  Arena names_;
  IdVector<SectionId, PlacedSection> sections_;
  std::map<std::tuple<std::string_view, SymbolId, SymbolId, uint32_t>, SectionId> section_by_identity_;
  SectionId current_;
  mutable IdVector<SymbolId, Symbol> symbols_;
  /// Counts definitions, any of which may change what an assigned symbol comes to.
  uint32_t generation_ = 1;
  mutable unsigned depth_ = 0;
};

inline bool is_temporary(std::string_view symbol_name) { return symbol_name.starts_with(".L"); }

}  // namespace lockstep::mc
