#include "oracle/emulator/loader.hpp"

#include <fmt/core.h>
#include <libelf.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <utility>

#include "backend/support/bits.hpp"
#include "oracle/emulator/relocations.hpp"

namespace lockstep::oracle {
namespace {

/// `clrex; svc #0`
constexpr uint64_t stub_code = 0xd4000001'd5033f5f;
/// `ldr x0, [x0, #8]; ret`: a TLS descriptor holds this function's address, then the variable's thread offset.
constexpr uint64_t descriptor_resolver_code = 0xd65f03c0'f9400400;
/// Left free around each writable section, to catch writes that miss it.
constexpr uint64_t variable_gap_bytes = 64;

template <typename Row>
std::span<const Row> section_rows(Elf_Scn* section) {
  const Elf_Data* data = elf_getdata(section, nullptr);
  if (data == nullptr) throw LoadError(fmt::format("cannot read a section: {}", elf_errmsg(-1)));
  if (data->d_buf == nullptr) return {};
  return {static_cast<const Row*>(data->d_buf), data->d_size / sizeof(Row)};
}

/// Takes zeroed bytes from a region, moving `next` past them.
uint64_t allocate(const Region& region, uint64_t& next, uint64_t size, uint64_t alignment) {
  alignment = std::max<uint64_t>(alignment, 1);
  if (!std::has_single_bit(alignment)) throw LoadError("an alignment is not a power of two");
  const uint64_t address = align_up(next, alignment);
  const uint64_t limit = region.base() + region.capacity() - GuestMemory::page_bytes;
  if (address > limit || size > limit - address)
    throw UnsupportedObject("the object is too large for the emulator's memory");
  std::memset(region.at(next), 0, address + size - next);
  next = address + size;
  return address;
}

class Loader {
 public:
  Loader(std::string_view bytes, GuestMemory& memory, uint64_t image_start)
      : bytes_(bytes), memory_(memory), next_image_(image_start), next_data_(memory.data.base()) {}

  LoadedObject load() {
    object_.image_start = next_image_;
    open();
    for_each_section([&](Elf_Scn* section, const Elf64_Shdr& header) { place_section(section, header); });
    object_.exit_stub = add_words({stub_code});
    for_each_section([&](Elf_Scn* section, const Elf64_Shdr& header) {
      if (header.sh_type == SHT_SYMTAB) place_symbols(section, header);
    });
    memory_.data.resize(align_up(next_data_ + variable_gap_bytes, GuestMemory::page_bytes) - memory_.data.base());
    for_each_section([&](Elf_Scn* section, const Elf64_Shdr& header) {
      if (header.sh_type == SHT_RELA) relocate_section(section, header);
    });
    object_.image_end = next_image_;
    return std::move(object_);
  }

 private:
  struct PlacedSection {
    uint64_t address = 0;
    uint64_t size = 0;
    uint8_t* bytes = nullptr;
  };

  void open() {
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
    const Elf64_Ehdr* header = elf_ ? elf64_getehdr(elf_.get()) : nullptr;
    if (header == nullptr || header->e_machine != EM_AARCH64 || header->e_type != ET_REL ||
        header->e_ident[EI_DATA] != ELFDATA2LSB) {
      throw LoadError("not a relocatable little-endian AArch64 ELF object");
    }
    size_t count = 0;
    if (elf_getshdrnum(elf_.get(), &count) != 0 || count == 0) throw LoadError("the object has no section table");
    sections_.resize(count);
  }

  template <typename Visitor>
  void for_each_section(const Visitor& visit) {
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      const Elf64_Shdr* header = elf64_getshdr(section);
      if (header == nullptr) throw LoadError(fmt::format("cannot read a section header: {}", elf_errmsg(-1)));
      visit(section, *header);
    }
  }

  uint64_t add_variables(uint64_t size, uint64_t alignment) {
    next_data_ += variable_gap_bytes;
    const uint64_t address = allocate(memory_.data, next_data_, size, alignment);
    object_.variables.push_back({address, address + size});
    return address;
  }

  uint64_t add_words(std::initializer_list<uint64_t> words) {
    const uint64_t size = words.size() * sizeof(uint64_t);
    const uint64_t address = allocate(memory_.image, next_image_, size, sizeof(uint64_t));
    std::memcpy(memory_.image.at(address), words.begin(), size);
    return address;
  }

  void place_section(Elf_Scn* section, const Elf64_Shdr& header) {
    if ((header.sh_flags & SHF_ALLOC) == 0) return;
    const bool writable = (header.sh_flags & SHF_WRITE) != 0;
    const uint64_t address = writable ? add_variables(header.sh_size, header.sh_addralign)
                                      : allocate(memory_.image, next_image_, header.sh_size, header.sh_addralign);
    uint8_t* bytes = (writable ? memory_.data : memory_.image).at(address);
    sections_[elf_ndxscn(section)] = {address, header.sh_size, bytes};
    if (header.sh_type != SHT_NOBITS) std::ranges::copy(section_rows<uint8_t>(section), bytes);
    if ((header.sh_flags & SHF_EXECINSTR) != 0 && !writable) {
      object_.code.push_back({address, address + header.sh_size});
      add_words({0});  // Code that runs off its end meets an undefined instruction.
    }
  }

  uint64_t symbol_address(const Elf64_Sym& symbol, std::string_view name) {
    if (symbol.st_shndx == SHN_ABS) return symbol.st_value;
    if (symbol.st_shndx == SHN_COMMON) return add_variables(symbol.st_size, symbol.st_value);
    if (symbol.st_shndx >= sections_.size()) throw LoadError(fmt::format("symbol '{}' is in no section", name));
    if (symbol.st_shndx != SHN_UNDEF) return sections_[symbol.st_shndx].address + symbol.st_value;
    if (name.empty() || ELF64_ST_BIND(symbol.st_info) == STB_WEAK) return 0;
    return name == "_TLS_MODULE_BASE_" ? memory_.thread_pointer() : add_words({stub_code});
  }

  void place_symbols(Elf_Scn* section, const Elf64_Shdr& header) {
    for (const Elf64_Sym& symbol : section_rows<Elf64_Sym>(section)) {
      const char* spelling = elf_strptr(elf_.get(), header.sh_link, symbol.st_name);
      if (spelling == nullptr) throw LoadError("a symbol's name is outside the string table");
      object_.symbols.push_back({.name = spelling,
                                 .address = symbol_address(symbol, spelling),
                                 .size = symbol.st_size,
                                 .defined = symbol.st_shndx != SHN_UNDEF});
    }
  }

  uint64_t resolve(RelocationKind::Target target, uint64_t address) {
    using enum RelocationKind::Target;
    const uint64_t thread_offset = address - memory_.thread_pointer();
    if (target == Symbol) return address;
    if (target == ThreadOffset) return thread_offset;
    uint64_t& entry = table_entries_[{target, address}];
    if (entry != 0) return entry;
    if (target == DescriptorEntry) return entry = add_words({add_words({descriptor_resolver_code}), thread_offset});
    return entry = add_words({target == AddressEntry ? address : thread_offset});
  }

  void relocate_section(Elf_Scn* section, const Elf64_Shdr& header) {
    if (header.sh_info >= sections_.size()) throw LoadError("relocations apply to no section");
    const PlacedSection& patched = sections_[header.sh_info];
    if (patched.bytes == nullptr) return;
    for (const Elf64_Rela& relocation : section_rows<Elf64_Rela>(section)) {
      const uint32_t type = ELF64_R_TYPE(relocation.r_info);
      const RelocationKind* kind = find_relocation_kind(type);
      if (kind == nullptr) throw UnsupportedObject(fmt::format("relocation type {} is not supported", type));
      if (ELF64_R_SYM(relocation.r_info) >= object_.symbols.size() || relocation.r_offset > patched.size ||
          patched_bytes(*kind) > patched.size - relocation.r_offset) {
        throw LoadError("a relocation is outside its section or names no symbol");
      }
      const LoadedSymbol& symbol = object_.symbols[ELF64_R_SYM(relocation.r_info)];
      const uint64_t place = patched.address + relocation.r_offset;
      if (!apply_relocation(*kind, relocation_target(*kind, symbol, relocation.r_addend, place), place,
                            patched.bytes + relocation.r_offset)) {
        throw LoadError(
            fmt::format("relocation type {} against '{}' is out of range or misaligned", type, symbol.name));
      }
    }
  }

  uint64_t relocation_target(const RelocationKind& kind, const LoadedSymbol& symbol, int64_t addend, uint64_t place) {
    // The ABI turns a branch to an absent weak symbol into a branch to the next instruction.
    if (symbol.address == 0 && kind.field == RelocationKind::Field::Branch26) return place + sizeof(uint32_t);
    return resolve(kind.target, symbol.address + addend);
  }

  std::string bytes_;  // A copy, because libelf wants memory that it may change.
  GuestMemory& memory_;
  uint64_t next_image_;
  uint64_t next_data_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  std::vector<PlacedSection> sections_;
  std::map<std::pair<RelocationKind::Target, uint64_t>, uint64_t> table_entries_;
  LoadedObject object_;
};

}  // namespace

LoadedObject load_object(std::string_view bytes, GuestMemory& memory, uint64_t image_start) {
  return Loader(bytes, memory, image_start).load();
}

}  // namespace lockstep::oracle
