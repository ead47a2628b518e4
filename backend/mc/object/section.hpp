#pragma once

#include <cstdint>
#include <string_view>

#include "backend/mc/object/expression.hpp"

namespace lockstep::mc {

/// The numbers are ELF's, and any other number may be used too.
enum class SectionType : uint32_t {
  ProgramBits = 1,
  Note = 7,
  NoBits = 8,
  InitArray = 14,
  FiniArray = 15,
  PreinitArray = 16,
};

/// ELF's section flags.
namespace section_flag {
constexpr uint32_t write = 0x1;
constexpr uint32_t allocate = 0x2;
constexpr uint32_t execute = 0x4;
constexpr uint32_t merge = 0x10;
constexpr uint32_t strings = 0x20;
constexpr uint32_t link_order = 0x80;
constexpr uint32_t group = 0x200;
constexpr uint32_t thread_local_storage = 0x400;
constexpr uint32_t retain = 0x200000;
constexpr uint32_t exclude = 0x80000000;
}  // namespace section_flag

/// Two descriptions mean the same section when their `name`, `group`, `linked_to` and `unique` agree.
struct Section {
  std::string_view name;
  SectionType type = SectionType::ProgramBits;
  /// The group and link-order flags need not be set: they follow from `group` and `linked_to`.
  uint32_t flags = 0;
  /// Of each item in a section with the merge flag.
  uint32_t entry_size = 0;
  /// The signature of the section's group, if it has one.
  SymbolId group;
  /// Whether the linker keeps only one group of this signature.
  bool comdat = true;
  SymbolId linked_to;
  Id<struct UniqueSectionTag> unique;
};

/// The type and flags that the ELF conventions give to a name such as ".text", ".rodata.x", ".tbss" or ".init_array".
Section standard_section(std::string_view name);

/// How `.section` spells flags and types.
struct SectionFlagLetter {
  char letter;
  uint32_t flag;
};
inline constexpr SectionFlagLetter section_flag_letters[] = {
    {'a', section_flag::allocate},
    {'e', section_flag::exclude},
    {'x', section_flag::execute},
    {'w', section_flag::write},
    {'M', section_flag::merge},
    {'S', section_flag::strings},
    {'T', section_flag::thread_local_storage},
    {'o', section_flag::link_order},
    {'G', section_flag::group},
    {'R', section_flag::retain},
};

struct SectionTypeName {
  std::string_view name;
  SectionType type;
};
inline constexpr SectionTypeName section_type_names[] = {
    {"progbits", SectionType::ProgramBits}, {"note", SectionType::Note},
    {"nobits", SectionType::NoBits},        {"init_array", SectionType::InitArray},
    {"fini_array", SectionType::FiniArray}, {"preinit_array", SectionType::PreinitArray},
};

/// The section's flags, with those that follow from its other members.
constexpr uint32_t all_flags(const Section& section) {
  return section.flags | (section.group ? section_flag::group : 0) | (section.linked_to ? section_flag::link_order : 0);
}

}  // namespace lockstep::mc
