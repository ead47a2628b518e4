#include "backend/mc/object/layout.hpp"

#include <algorithm>
#include <limits>

#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

int64_t wrapping_sum(uint64_t left, uint64_t right) { return static_cast<int64_t>(left + right); }

Relocatable negated(Relocatable value) { return {value.subtracted, value.added, wrapping_sum(~value.constant, 1)}; }

}  // namespace

Layout::Layout(const Expressions& expressions) : expressions_(expressions) {
  switch_section(standard_section(".text"));
  sections_[current_].alignment = instruction_bytes;
}

SectionId Layout::switch_section(const Section& section) {
  auto identity = std::tuple(section.name, section.group, section.linked_to, section.unique.index);
  if (const auto known = section_by_identity_.find(identity); known != section_by_identity_.end()) {
    return current_ = known->second;
  }
  current_ = sections_.add({section});
  std::get<0>(identity) = sections_[current_].description.name = names_.copy(section.name);
  section_by_identity_.emplace(identity, current_);
  return current_;
}

uint64_t Layout::align(const Alignment& alignment) {
  PlacedSection& section = sections_[current_];
  section.alignment = std::max(section.alignment, alignment.bytes);
  const uint64_t padding = align_up(section.size, alignment.bytes) - section.size;
  return alignment.max_padding != 0 && padding > alignment.max_padding ? 0 : padding;
}

Layout::Symbol& Layout::define(SymbolId symbol) {
  ++generation_;
  if (symbol.index >= symbols_.size()) symbols_.resize(symbol.index + size_t{1});
  return symbols_[symbol];
}

void Layout::define_label(SymbolId symbol) {
  define(symbol).definition = {.kind = Definition::Kind::Label, .section = current_, .offset = here().offset};
}

// A name with no dot may as well be that of a function in another file, unless a section is linked to it.
void Layout::define_section_names() {
  std::vector<bool> is_linked_to(expressions_.symbol_count());
  for (const PlacedSection& section : sections_) {
    if (section.description.linked_to) is_linked_to[section.description.linked_to.index] = true;
  }
  for (const SectionId id : sections_.ids()) {
    const std::string_view name = sections_[id].description.name;
    const SymbolId symbol = expressions_.find_symbol(name);
    if (!symbol || definition(symbol).kind != Definition::Kind::Undefined) continue;
    if (name.starts_with('.') || is_linked_to[symbol.index]) {
      define(symbol).definition = {.kind = Definition::Kind::Label, .is_section_name = true, .section = id};
    }
  }
}

void Layout::assign(SymbolId symbol, ExpressionId value) {
  define(symbol).definition = {.kind = Definition::Kind::Assigned, .assigned = value};
  symbols_[symbol].generation = 0;
  assigned_value(symbol);
}

void Layout::define_common(SymbolId symbol, uint64_t alignment) {
  define(symbol).definition = {.kind = Definition::Kind::Common, .offset = alignment};
}

// The result names no assigned symbol. While it is being found the symbol has no value, which is what stops a cycle.
std::optional<Relocatable> Layout::assigned_value(SymbolId symbol) const {
  Symbol& entry = symbols_[symbol];
  if (entry.generation >= generation_) return entry.value;
  if (depth_ == max_definition_depth) return std::nullopt;
  entry.generation = generation_;
  entry.value.reset();
  ++depth_;
  std::optional<Relocatable> value = evaluate(entry.definition.assigned);
  if (value && value->added && definition(value->added).kind == Definition::Kind::Assigned) {
    const Relocatable target = *assigned_value(value->added);
    value = Relocatable{target.added, value->subtracted, wrapping_sum(value->constant, target.constant)};
  }
  --depth_;
  const bool is_settled = value && !value->subtracted && (!value->added || place(value->added));
  if (is_settled) entry.generation = std::numeric_limits<uint32_t>::max();
  return entry.value = value;
}

std::optional<Place> Layout::place(SymbolId symbol) const {
  Relocatable value = {.added = symbol};
  if (definition(symbol).kind == Definition::Kind::Assigned) value = assigned_value(symbol).value_or(Relocatable());
  const Definition label = definition(value.added);
  if (value.subtracted || label.kind != Definition::Kind::Label) return std::nullopt;
  return Place{label.section, label.offset + value.constant};
}

std::optional<Relocatable> Layout::value_of(SymbolId symbol) const {
  if (definition(symbol).kind != Definition::Kind::Assigned || place(symbol)) return Relocatable{.added = symbol};
  return assigned_value(symbol);
}

std::optional<Relocatable> Layout::sum(Relocatable left, Relocatable right) const {
  int64_t constant = wrapping_sum(left.constant, right.constant);
  for (SymbolId* added : {&left.added, &right.added}) {
    for (SymbolId* subtracted : {&left.subtracted, &right.subtracted}) {
      if (!*added || !*subtracted) continue;
      if (*added != *subtracted) {
        const auto end = place(*added);
        const auto start = place(*subtracted);
        if (!end || !start || end->section != start->section) continue;
        constant = wrapping_sum(constant, end->offset - start->offset);
      }
      *added = *subtracted = SymbolId();
    }
  }
  if ((left.added && right.added) || (left.subtracted && right.subtracted)) return std::nullopt;
  return Relocatable{left.added ? left.added : right.added, left.subtracted ? left.subtracted : right.subtracted,
                     constant};
}

std::optional<Relocatable> Layout::evaluate(ExpressionId expression) const {
  const Expression& node = expressions_[expression];
  if (node.symbol) return value_of(node.symbol);
  if (!node.left) return Relocatable{.constant = node.value};
  const auto left = evaluate(node.left);
  const auto right = evaluate(node.right);
  if (!left || !right) return std::nullopt;
  if (node.operation == BinaryOperator::Add) return sum(*left, *right);
  if (node.operation == BinaryOperator::Subtract) return sum(*left, negated(*right));
  if (!left->is_constant() || !right->is_constant()) return std::nullopt;
  const auto result = fold(node.operation, left->constant, right->constant);
  return result ? std::optional(Relocatable{.constant = *result}) : std::nullopt;
}

std::optional<int64_t> Layout::constant(ExpressionId expression) const {
  const auto value = evaluate(expression);
  return value && value->is_constant() ? std::optional(value->constant) : std::nullopt;
}

}  // namespace lockstep::mc
