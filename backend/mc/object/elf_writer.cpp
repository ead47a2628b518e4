// The section table is: the null section, one for each group, the object's sections each followed by its relocations,
// then the symbol table and one string table for all names.

#include "backend/mc/object/elf_writer.hpp"

#include <elf.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_map>

#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

static_assert(std::endian::native == std::endian::little, "ELF's records are copied as they lie in memory");

/// Sections are aligned in memory by the linker; the file need only suit readers that map it.
constexpr uint64_t max_file_alignment = 64;

template <typename Record>
std::string_view bytes_of(const std::vector<Record>& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

struct Group {
  ElfSymbolId signature;
  /// The flags, then the members' section numbers.
  std::vector<Elf64_Word> words;
};

class ElfWriter {
 public:
  explicit ElfWriter(const ElfObject& object) : object_(object) {}

  std::string write() {
    number_sections();
    build_symbol_table();
    file_.resize(sizeof(Elf64_Ehdr));
    headers_.emplace_back();
    for (const Group& group : groups_) {
      add_table(".group", SHT_GROUP, group.words, symbol_table_number_, symbol_numbers_[group.signature]);
    }
    for (const SectionId section : object_.sections.ids()) add_section(section);
    add_table(".symtab", SHT_SYMTAB, symbols_, symbol_table_number_ + (large_section_numbers_.empty() ? 1 : 2),
              first_global_);
    if (!large_section_numbers_.empty()) {
      add_table(".symtab_shndx", SHT_SYMTAB_SHNDX, large_section_numbers_, symbol_table_number_, 0);
    }
    const Elf64_Shdr strings = {.sh_name = add_string(".strtab"), .sh_type = SHT_STRTAB, .sh_addralign = 1};
    add(strings, strings_);
    add_headers();
    return std::move(file_);
  }

 private:
  void number_sections() {
    for (const ElfSection& section : object_.sections) {
      if (section.group_signature && group_by_signature_.emplace(section.group_signature, groups_.size()).second) {
        groups_.push_back({section.group_signature, {section.placed.description.comdat ? GRP_COMDAT : 0U}});
      }
    }
    auto next = static_cast<Elf64_Word>(1 + groups_.size());
    for (const ElfSection& section : object_.sections) {
      section_numbers_.add(next);
      for (const Elf64_Word end = next + (section.relocations.empty() ? 1 : 2); next < end; ++next) {
        if (section.group_signature) groups_[group_by_signature_[section.group_signature]].words.push_back(next);
      }
    }
    symbol_table_number_ = next;
  }

  void build_symbol_table() {
    symbol_numbers_.resize(object_.symbols.size());
    symbols_.reserve(object_.symbols.size() + 1);
    symbols_.emplace_back();
    if (symbol_table_number_ > SHN_LORESERVE) large_section_numbers_.resize(object_.symbols.size() + 1);
    for (const bool local : {true, false}) {
      first_global_ = symbols_.size();
      for (const ElfSymbolId id : object_.symbols.ids()) {
        if ((object_.symbols[id].binding == Binding::Local) == local) add_symbol(id);
      }
    }
  }

  void add_symbol(ElfSymbolId id) {
    const ElfSymbol& symbol = object_.symbols[id];
    symbol_numbers_[id] = symbols_.size();
    uses_gnu_extension_ |= symbol.binding == Binding::Unique || symbol.type == STT_GNU_IFUNC;
    symbols_.push_back({
        .st_name = add_string(symbol.name),
        .st_info = static_cast<uint8_t>(ELF64_ST_INFO(static_cast<unsigned>(symbol.binding), symbol.type)),
        .st_other = symbol.other,
        .st_shndx = section_field(id),
        .st_value = symbol.value,
        .st_size = symbol.size,
    });
  }

  Elf64_Section section_field(ElfSymbolId id) {
    const ElfSymbol& symbol = object_.symbols[id];
    if (symbol.home == ElfSymbol::Home::Undefined) return SHN_UNDEF;
    if (symbol.home == ElfSymbol::Home::Absolute) return SHN_ABS;
    if (symbol.home == ElfSymbol::Home::Common) return SHN_COMMON;
    const Elf64_Word number =
        symbol.home == ElfSymbol::Home::Group ? 1 + group_by_signature_[id] : section_numbers_[symbol.section];
    if (number < SHN_LORESERVE) return number;
    large_section_numbers_[symbols_.size()] = number;
    return SHN_XINDEX;
  }

  void add_section(SectionId id) {
    constexpr std::string_view relocation_prefix = ".rela";
    const ElfSection& section = object_.sections[id];
    const Section& description = section.placed.description;
    // The section's name is the tail of its relocations' name.
    const auto relocation_name = static_cast<Elf64_Word>(strings_.size());
    if (!section.relocations.empty()) strings_ += relocation_prefix;
    add({.sh_name = add_string(description.name),
         .sh_type = static_cast<Elf64_Word>(description.type),
         .sh_flags = all_flags(description),
         .sh_link = section.linked_to ? section_numbers_[section.linked_to] : 0,
         .sh_addralign = section.placed.alignment,
         .sh_entsize = description.entry_size},
        section.bytes);
    headers_.back().sh_size = section.placed.size;
    uses_gnu_extension_ |= (description.flags & section_flag::retain) != 0;
    if (section.relocations.empty()) return;

    std::vector<Elf64_Rela> records;
    records.reserve(section.relocations.size());
    for (const ElfRelocation& relocation : section.relocations) {
      const Elf64_Word symbol = relocation.symbol ? symbol_numbers_[relocation.symbol] : 0;
      records.push_back({relocation.offset, ELF64_R_INFO(symbol, relocation.type), relocation.addend});
    }
    add_table("", SHT_RELA, records, symbol_table_number_, section_numbers_[id]);
    headers_.back().sh_name = relocation_name;
    headers_.back().sh_flags = SHF_INFO_LINK | (all_flags(description) & SHF_GROUP);
  }

  template <typename Record>
  void add_table(std::string_view name, Elf64_Word type, const std::vector<Record>& records, Elf64_Word link,
                 Elf64_Word info) {
    add({.sh_name = add_string(name),
         .sh_type = type,
         .sh_link = link,
         .sh_info = info,
         .sh_addralign = alignof(Record),
         .sh_entsize = sizeof(Record)},
        bytes_of(records));
  }

  void add(Elf64_Shdr header, std::string_view contents) {
    file_.resize(align_up(file_.size(), std::min(header.sh_addralign, max_file_alignment)));
    header.sh_offset = file_.size();
    header.sh_size = contents.size();
    file_ += contents;
    headers_.push_back(header);
  }

  Elf64_Word add_string(std::string_view text) {
    if (text.empty()) return 0;
    const auto offset = static_cast<Elf64_Word>(strings_.size());
    strings_ += text;
    strings_ += '\0';
    return offset;
  }

  void add_headers() {
    // Numbers too large for the file header go in the null section's.
    const size_t count = headers_.size();
    if (count >= SHN_LORESERVE) headers_[0].sh_size = count;
    if (count - 1 >= SHN_LORESERVE) headers_[0].sh_link = count - 1;
    file_.resize(align_up(file_.size(), alignof(Elf64_Shdr)));
    const uint8_t abi = uses_gnu_extension_ ? ELFOSABI_GNU : ELFOSABI_NONE;
    const Elf64_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT, abi},
        .e_type = ET_REL,
        .e_machine = object_.machine,
        .e_version = EV_CURRENT,
        .e_shoff = file_.size(),
        .e_ehsize = sizeof(Elf64_Ehdr),
        .e_shentsize = sizeof(Elf64_Shdr),
        .e_shnum = static_cast<Elf64_Half>(count < SHN_LORESERVE ? count : 0),
        .e_shstrndx = static_cast<Elf64_Half>(count - 1 < SHN_LORESERVE ? count - 1 : SHN_XINDEX),
    };
    std::memcpy(file_.data(), &header, sizeof header);
    file_ += bytes_of(headers_);
  }

  const ElfObject& object_;
  std::vector<Group> groups_;
  std::unordered_map<ElfSymbolId, size_t> group_by_signature_;
  IdVector<SectionId, Elf64_Word> section_numbers_;
  IdVector<ElfSymbolId, Elf64_Word> symbol_numbers_;
  Elf64_Word symbol_table_number_ = 0;
  Elf64_Word first_global_ = 0;
  bool uses_gnu_extension_ = false;
  std::vector<Elf64_Sym> symbols_;
  std::vector<Elf64_Word> large_section_numbers_;
  std::vector<Elf64_Shdr> headers_;
  std::string strings_ = std::string(1, '\0');
  std::string file_;
};

}  // namespace

std::string write_elf(const ElfObject& object) { return ElfWriter(object).write(); }

}  // namespace lockstep::mc
