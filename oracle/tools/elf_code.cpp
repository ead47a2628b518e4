#include "oracle/tools/elf_code.hpp"

#include <fmt/core.h>
#include <gelf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <string_view>

#include "backend/support/diagnostic.hpp"

namespace lockstep::oracle {
namespace {

constexpr uint64_t word_bytes = 4;

// By offset in one section.
struct Marks {
  /// Whether code starts there, or data.
  std::map<uint64_t, bool> mappings;
  std::set<uint64_t> relocations;
};

class Reader {
 public:
  Reader(const std::string& name, std::string& bytes) : name_(name), bytes_(bytes), elf_(nullptr, elf_end) {
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(bytes.data(), bytes.size()));
    if (elf_kind(elf_.get()) == ELF_K_AR) refuse("this is an archive; take its members out with 'ar x'");
    if (elf_kind(elf_.get()) != ELF_K_ELF || gelf_getehdr(elf_.get(), &header_) == nullptr) {
      refuse("this is not an ELF file");
    }
    if (header_.e_machine != EM_AARCH64) {
      refuse(fmt::format("this ELF file is for machine {}, and AArch64 is {}", header_.e_machine, EM_AARCH64));
    }
    // libelf takes a section table that is cut off for one that is empty.
    slice(header_.e_shoff, uint64_t{header_.e_shnum} * header_.e_shentsize);
  }

  std::vector<CodeRun> read() {
    std::vector<std::pair<Elf_Scn*, GElf_Shdr>> sections;
    for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
      if (gelf_getshdr(section, &sections.emplace_back(section, GElf_Shdr{}).second) == nullptr) damaged();
    }
    for (const auto& [section, header] : sections) {
      if (header.sh_type == SHT_SYMTAB) read_mappings(section, header);
      if (header.sh_type == SHT_RELA && header_.e_type == ET_REL) read_relocations(section, header);
    }
    size_t names = 0;
    if (elf_getshdrstrndx(elf_.get(), &names) != 0) damaged();
    for (const auto& [section, header] : sections) {
      if (header.sh_type != SHT_PROGBITS || (header.sh_flags & SHF_EXECINSTR) == 0) continue;
      const char* name = elf_strptr(elf_.get(), names, header.sh_name);
      add_runs(name == nullptr ? "" : name, header.sh_addr, slice(header.sh_offset, header.sh_size),
               marks_[elf_ndxscn(section)]);
    }
    if (sections.empty()) read_segments();
    return std::move(runs_);
  }

 private:
  [[noreturn]] void refuse(std::string message) const {
    throw InputError({.message = std::move(message), .file = name_});
  }
  [[noreturn]] void damaged() const { refuse(fmt::format("the ELF file is damaged: {}", elf_errmsg(-1))); }

  std::string_view slice(uint64_t offset, uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) refuse("the ELF file is cut short, or damaged");
    return bytes_.substr(offset, size);
  }

  Elf_Data* data_of(Elf_Scn* section) const {
    Elf_Data* data = elf_getdata(section, nullptr);
    if (data == nullptr) damaged();
    return data;
  }

  void read_mappings(Elf_Scn* table, const GElf_Shdr& header) {
    Elf_Data* symbols = data_of(table);
    const int extension = elf_scnshndx(table);
    Elf_Data* large_indices = extension > 0 ? data_of(elf_getscn(elf_.get(), extension)) : nullptr;
    GElf_Sym symbol{};
    Elf32_Word large_index = 0;
    for (int index = 0; gelf_getsymshndx(symbols, large_indices, index, &symbol, &large_index) != nullptr; ++index) {
      const char* text = elf_strptr(elf_.get(), header.sh_link, symbol.st_name);
      const std::string_view name = text == nullptr ? "" : text;
      const std::string_view stem = name.substr(0, name.find('.'));
      const size_t section = symbol.st_shndx == SHN_XINDEX ? large_index : symbol.st_shndx;
      GElf_Shdr home{};
      if ((stem != "$x" && stem != "$d") || gelf_getshdr(elf_getscn(elf_.get(), section), &home) == nullptr) continue;
      marks_[section].mappings[symbol.st_value - (header_.e_type == ET_REL ? 0 : home.sh_addr)] |= stem == "$x";
    }
  }

  void read_relocations(Elf_Scn* table, const GElf_Shdr& header) {
    Elf_Data* entries = data_of(table);
    GElf_Rela entry{};
    for (int index = 0; gelf_getrela(entries, index, &entry) != nullptr; ++index) {
      marks_[header.sh_info].relocations.insert(entry.r_offset);
    }
  }

  void read_segments() {
    GElf_Phdr segment{};
    for (int index = 0; gelf_getphdr(elf_.get(), index, &segment) != nullptr; ++index) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
      add_runs(fmt::format("segment {}", index), segment.p_vaddr, slice(segment.p_offset, segment.p_filesz), {});
    }
  }

  // Instructions are little-endian even where data is not.
  void add_runs(const std::string& name, uint64_t address, std::string_view bytes, const Marks& marks) {
    total_bytes_ += bytes.size();
    if (total_bytes_ > bytes_.size()) refuse("the ELF file is damaged: its code overlaps itself");
    auto mapping = marks.mappings.begin();
    bool is_code = true;
    bool in_run = false;
    for (uint64_t offset = 0; offset + word_bytes <= bytes.size(); offset += word_bytes) {
      for (; mapping != marks.mappings.end() && mapping->first <= offset; ++mapping) is_code = mapping->second;
      if (is_code && !in_run) runs_.push_back({name, address + offset});
      in_run = is_code;
      if (!is_code) continue;
      CodeRun& run = runs_.back();
      if (marks.relocations.contains(offset)) run.relocated.push_back(run.words.size());
      std::memcpy(&run.words.emplace_back(), bytes.data() + offset, word_bytes);
    }
  }

  const std::string& name_;
  std::string_view bytes_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  GElf_Ehdr header_{};
  std::map<size_t, Marks> marks_;
  std::vector<CodeRun> runs_;
  uint64_t total_bytes_ = 0;
};

}  // namespace

std::vector<CodeRun> read_code(const std::string& name, std::string bytes) { return Reader(name, bytes).read(); }

}  // namespace lockstep::oracle
