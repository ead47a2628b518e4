#include "backend/mc/object/resolve.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "backend/mc/object/fixup.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

using Target = RelocationRule::Target;

class Resolver {
 public:
  Resolver(DraftObject& draft, const Layout& layout, const Expressions& expressions, const ObjectFormat& format)
      : draft_(draft),
        layout_(layout),
        expressions_(expressions),
        format_(format),
        listed_(expressions.symbol_count()),
        section_symbols_(layout.sections().size()) {
    draft.attributes.resize(expressions.symbol_count());
  }

  std::vector<StreamError> run() {
    for (const SymbolId symbol : listed_.ids()) {
      if (is_always_listed(symbol)) list(symbol);
    }
    for (const Fixup& fixup : draft_.fixups) {
      if (auto error = resolve_fixup(fixup)) errors_.push_back({fixup.origin, std::move(*error)});
    }
    for (const SectionId section : layout_.sections().ids()) describe_section(section);
    return std::move(errors_);
  }

 private:
  std::string no_value_message() const {
    return fmt::format(
        "this has no value: it divides by zero, is circular, goes through more than {} assignments, or does more "
        "with addresses than add a number or subtract two in one section",
        Layout::max_definition_depth);
  }

  bool is_always_listed(SymbolId symbol) {
    const SymbolAttributes& attributes = draft_.attributes[symbol];
    const Definition definition = layout_.definition(symbol);
    if (definition.kind == Definition::Kind::Assigned && !layout_.place(symbol)) {
      const auto value = layout_.evaluate(definition.assigned);
      if (!value) errors_.push_back({attributes.origin, no_value_message()});
      if (value && !value->is_constant() && attributes.binding.value_or(Binding::Local) != Binding::Local) {
        errors_.push_back({attributes.origin, "a global symbol must be a number, or a place in this file"});
      }
      if (!value || !value->is_constant()) return false;
    }
    if (is_temporary(expressions_.name(symbol))) return attributes.binding.value_or(Binding::Local) != Binding::Local;
    return definition.kind != Definition::Kind::Undefined || attributes.declared;
  }

  Binding binding(SymbolId symbol) const {
    const Definition::Kind kind = layout_.definition(symbol).kind;
    const auto stated = draft_.attributes[symbol].binding;
    if (kind == Definition::Kind::Undefined) return stated == Binding::Weak ? Binding::Weak : Binding::Global;
    return stated.value_or(kind == Definition::Kind::Common ? Binding::Global : Binding::Local);
  }

  /// An alias has the type and the size of what it names, unless it states its own.
  SymbolAttributes inherited_attributes(SymbolId symbol) const {
    SymbolAttributes attributes = draft_.attributes[symbol];
    for (unsigned depth = 0; depth < Layout::max_definition_depth && layout_.definition(symbol).assigned; ++depth) {
      symbol = layout_.evaluate(layout_.definition(symbol).assigned).value_or(Relocatable()).added;
      if (!symbol) break;
      if (attributes.type == SymbolType::None) attributes.type = draft_.attributes[symbol].type;
      if (!attributes.size) attributes.size = draft_.attributes[symbol].size;
    }
    return attributes;
  }

  uint32_t flags_of(SectionId section) const { return layout_.sections()[section].description.flags; }

  ElfSymbolId list(SymbolId id) {
    if (listed_[id]) return listed_[id];
    const Definition definition = layout_.definition(id);
    if (definition.is_section_name) return listed_[id] = section_symbol(definition.section);
    const SymbolAttributes attributes = inherited_attributes(id);
    const uint8_t convention = attributes.variant_convention ? format_.variant_convention : 0;
    ElfSymbol symbol = {.name = expressions_.name(id),
                        .binding = binding(id),
                        .type = static_cast<uint8_t>(attributes.type),
                        .other = static_cast<uint8_t>(static_cast<uint8_t>(attributes.visibility) | convention)};
    if (const auto place = layout_.place(id)) {
      symbol.home = ElfSymbol::Home::Section;
      symbol.section = place->section;
      symbol.value = place->offset;
      if ((flags_of(place->section) & section_flag::thread_local_storage) != 0) symbol.type = STT_TLS;
    } else if (definition.kind == Definition::Kind::Assigned) {
      symbol.home = ElfSymbol::Home::Absolute;
      symbol.value = layout_.constant(definition.assigned).value_or(0);
    } else if (definition.kind == Definition::Kind::Common) {
      symbol.home = ElfSymbol::Home::Common;
      symbol.value = definition.offset;
    }
    if (attributes.size) {
      const auto size = layout_.constant(attributes.size);
      if (!size) errors_.push_back({attributes.origin, "a symbol's size must come to a number"});
      symbol.size = size.value_or(0);
    }
    return listed_[id] = draft_.elf.symbols.add(symbol);
  }

  ElfSymbolId section_symbol(SectionId section) {
    if (!section_symbols_[section]) {
      section_symbols_[section] =
          draft_.elf.symbols.add({.home = ElfSymbol::Home::Section, .type = STT_SECTION, .section = section});
    }
    return section_symbols_[section];
  }

  /// The place of a symbol that no other object can replace, and that is not called through a resolver.
  std::optional<Place> fixed_place(SymbolId symbol) const {
    if (!symbol || binding(symbol) != Binding::Local) return std::nullopt;
    return inherited_attributes(symbol).type == SymbolType::IndirectFunction ? std::nullopt : layout_.place(symbol);
  }

  std::optional<std::string> undefined_temporary(SymbolId symbol) const {
    if (!symbol || layout_.definition(symbol).kind != Definition::Kind::Undefined) return std::nullopt;
    if (!is_temporary(expressions_.name(symbol))) return std::nullopt;
    return fmt::format("the local label '{}' is never defined", expressions_.name(symbol));
  }

  std::optional<std::string> resolve_fixup(Fixup fixup) {
    std::optional<Relocatable> value = layout_.evaluate(fixup.value);
    if (!value) return no_value_message();
    if (auto error = undefined_temporary(value->added)) return error;
    if (auto error = undefined_temporary(value->subtracted)) return error;
    if (value->subtracted) {
      const auto base = layout_.place(value->subtracted);
      if (!fixup.is_datum || !base || base->section != fixup.place.section) {
        return fmt::format("cannot subtract '{}': both symbols must be in one section, or it must be in this datum's",
                           expressions_.name(value->subtracted));
      }
      FixupChoice relative =
          choose_fixup(format_.relative_data[std::countr_zero(fixup.kind->width() / 8)], fixup.rule->modifier);
      if (relative.rule == nullptr) return std::move(relative.error);
      fixup.kind = relative.kind;
      fixup.rule = relative.rule;
      value->constant = static_cast<int64_t>(value->constant + fixup.place.offset - base->offset);
    } else if (fixup.is_datum && fixup.kind->base == FixupKind::Base::Place) {
      return fmt::format("'@{}' needs a label of this section subtracted from it", fixup.rule->modifier);
    }

    if (!value->added && fixup.kind->base == FixupKind::Base::Absolute) return fill(fixup, value->constant);
    const auto place = fixup.rule->target == Target::Address ? fixed_place(value->added) : std::nullopt;
    if (place && place->section == fixup.place.section && fixup.kind->base == FixupKind::Base::Place) {
      return fill(fixup, static_cast<int64_t>(place->offset + value->constant - fixup.place.offset));
    }
    return relocate(fixup, *value, place);
  }

  std::optional<std::string> fill(const Fixup& fixup, int64_t value) {
    if (fixup.rule->target != Target::Address) return "this relocation needs a symbol";
    char* bytes = draft_.elf.sections[fixup.place.section].bytes.data() + fixup.place.offset;
    const size_t size = fixup.is_datum ? fixup.kind->width() / 8 : instruction_bytes;
    uint64_t bits = 0;
    std::memcpy(&bits, bytes, size);
    auto error = fill_field(*fixup.kind, *fixup.rule, value, bits);
    std::memcpy(bytes, &bits, size);
    return error;
  }

  std::optional<std::string> relocate(const Fixup& fixup, Relocatable value, std::optional<Place> place) {
    if (fixup.rule->type == 0) return explain_missing_relocation(*fixup.kind);
    ElfRelocation relocation = {.offset = fixup.place.offset, .type = fixup.rule->type, .addend = value.constant};
    // The linker finds a merged item by its offset in the section, which an addend could carry into another item.
    const uint32_t needs_symbol = section_flag::thread_local_storage | (value.constant != 0 ? section_flag::merge : 0);
    if (place && (flags_of(place->section) & needs_symbol) == 0) {
      relocation.symbol = section_symbol(place->section);
      relocation.addend = static_cast<int64_t>(place->offset + value.constant);
    } else if (value.added) {
      relocation.symbol = list(value.added);
      if (fixup.rule->target == Target::ThreadLocal) draft_.elf.symbols[relocation.symbol].type = STT_TLS;
    }
    draft_.elf.sections[fixup.place.section].relocations.push_back(relocation);
    return std::nullopt;
  }

  void describe_section(SectionId id) {
    ElfSection& section = draft_.elf.sections[id];
    section.placed = layout_.sections()[id];
    if (const SymbolId signature = section.placed.description.group) {
      const bool only_a_name = !listed_[signature] && layout_.definition(signature).kind == Definition::Kind::Undefined;
      section.group_signature = list(signature);
      if (only_a_name) {
        draft_.elf.symbols[section.group_signature] = {.name = expressions_.name(signature),
                                                       .home = ElfSymbol::Home::Group};
      }
    }
    if (const auto linked = layout_.place(section.placed.description.linked_to)) section.linked_to = linked->section;
  }

  DraftObject& draft_;
  const Layout& layout_;
  const Expressions& expressions_;
  const ObjectFormat& format_;
  IdVector<SymbolId, ElfSymbolId> listed_;
  IdVector<SectionId, ElfSymbolId> section_symbols_;
  std::vector<StreamError> errors_;
};

}  // namespace

std::vector<StreamError> resolve(DraftObject& draft, const Layout& layout, const Expressions& expressions,
                                 const ObjectFormat& format) {
  return Resolver(draft, layout, expressions, format).run();
}

}  // namespace lockstep::mc
