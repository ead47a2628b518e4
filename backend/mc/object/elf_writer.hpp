#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/mc/object/layout.hpp"

namespace lockstep::mc {

using ElfSymbolId = Id<struct ElfSymbolTag>;

struct ElfSymbol {
  /// `Group` is for a symbol that is nothing but the signature of one.
  enum class Home : uint8_t { Undefined, Section, Group, Absolute, Common };

  std::string_view name;
  Home home = Home::Undefined;
  Binding binding = Binding::Local;
  /// A `SymbolType`, or ELF's number for a section or a file.
  uint8_t type = 0;
  uint8_t other = 0;
  SectionId section;
  uint64_t value = 0;
  uint64_t size = 0;
};

struct ElfRelocation {
  uint64_t offset = 0;
  uint32_t type = 0;
  /// None for an absolute address.
  ElfSymbolId symbol;
  int64_t addend = 0;
};

struct ElfSection {
  PlacedSection placed;
  /// Empty in a section of type `NoBits`.
  std::string bytes;
  std::vector<ElfRelocation> relocations;
  ElfSymbolId group_signature;
  SectionId linked_to;
};

/// A relocatable object, with every value worked out. Symbols may come in any order.
struct ElfObject {
  uint16_t machine = 0;
  IdVector<SectionId, ElfSection> sections;
  IdVector<ElfSymbolId, ElfSymbol> symbols;
};

/// As little-endian ELF64.
std::string write_elf(const ElfObject& object);

}  // namespace lockstep::mc
