// Runs a static AArch64 Linux program under Unicorn, and counts the instructions that it executes.
//
// usage: count_instructions PROGRAM COUNTS
//
// The program's output goes to standard output. COUNTS gets a line for each run of straight-line code that was
// executed: its address, its number of instructions, and how many times it ran.

#include <elf.h>
#include <fmt/format.h>
#include <unicorn/unicorn.h>

#include <array>
#include <cerrno>
#include <map>
#include <stdexcept>
#include <vector>

#include "backend/support/file.hpp"

namespace {

// One mapping holds the program from its start, then the heap, and the stack at its end.
constexpr uint64_t memory_start = 0x200000;
constexpr uint64_t memory_bytes = uint64_t{1} << 30;
constexpr uint64_t heap_start = memory_start + memory_bytes / 8;
constexpr uint64_t page_bytes = 4096;
constexpr uint64_t stack_top = memory_start + memory_bytes - page_bytes;

enum SystemCall : uint64_t { Write = 64, ExitGroup = 94, Break = 214, Protect = 226 };

void require(uc_err status) {
  if (status != UC_ERR_OK) throw std::runtime_error(uc_strerror(status));
}

template <typename Header>
Header header_at(std::string_view file, uint64_t offset) {
  Header header{};
  file.copy(reinterpret_cast<char*>(&header), sizeof header, offset);
  return header;
}

class Process {
 public:
  explicit Process(std::string_view file) {
    require(uc_open(UC_ARCH_ARM64, UC_MODE_ARM, &engine_));
    require(uc_mem_map(engine_, memory_start, memory_bytes, UC_PROT_ALL));
    const auto header = header_at<Elf64_Ehdr>(file, 0);
    uint64_t first_address = UINT64_MAX;
    for (unsigned index = 0; index < header.e_phnum; ++index) {
      const auto segment = header_at<Elf64_Phdr>(file, header.e_phoff + index * sizeof(Elf64_Phdr));
      if (segment.p_type != PT_LOAD) continue;
      const std::string_view bytes = file.substr(segment.p_offset, segment.p_filesz);
      require(uc_mem_write(engine_, segment.p_vaddr, bytes.data(), bytes.size()));
      first_address = std::min(first_address, segment.p_vaddr);
    }
    // No arguments, no environment, and as much of the auxiliary vector as the C library starts with.
    const std::array<uint64_t, 13> stack = {0,
                                            0,
                                            0,
                                            AT_PHDR,
                                            first_address + header.e_phoff,
                                            AT_PHNUM,
                                            header.e_phnum,
                                            AT_PAGESZ,
                                            page_bytes,
                                            AT_RANDOM,
                                            stack_top,
                                            AT_NULL,
                                            0};
    require(uc_mem_write(engine_, stack_top, stack.data(), sizeof stack));
    require(uc_reg_write(engine_, UC_ARM64_REG_SP, &stack_top));
    entry_ = header.e_entry;
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { uc_close(engine_); }

  /// Returns the exit status.
  int run() {
    uc_hook hook = 0;
    require(uc_hook_add(engine_, &hook, UC_HOOK_BLOCK, reinterpret_cast<void*>(on_block), this, 1, 0));
    require(uc_hook_add(engine_, &hook, UC_HOOK_INTR, reinterpret_cast<void*>(on_interrupt), this, 1, 0));
    require(uc_emu_start(engine_, entry_, 0, 0, 0));
    return status_;
  }

  std::string counts() const {
    std::string text;
    for (size_t index = 0; index < blocks_.size(); ++index) {
      for (const auto& [bytes, times] : blocks_[index])
        text += fmt::format("{:x} {} {}\n", memory_start + 4 * index, bytes / 4, times);
    }
    return text;
  }

 private:
  static void on_block(uc_engine* /*engine*/, uint64_t address, uint32_t bytes, Process* self) {
    const size_t index = (address - memory_start) / 4;
    if (index >= self->blocks_.size()) self->blocks_.resize(index + 1);
    ++self->blocks_[index][bytes];
  }

  static void on_interrupt(uc_engine* engine, uint32_t number, Process* self) {
    constexpr uint32_t supervisor_call = 2;
    if (number == supervisor_call && self->x(8) != ExitGroup) {
      const int64_t result = self->serve(self->x(8));
      uc_reg_write(engine, UC_ARM64_REG_X0, &result);
      return;
    }
    if (number == supervisor_call) self->status_ = static_cast<int>(self->x(0));
    uc_emu_stop(engine);
  }

  /// The C library does without the other calls.
  int64_t serve(uint64_t call) {
    if (call == Break) return heap_end_ = x(0) == 0 ? heap_end_ : x(0);
    if (call == Protect) return 0;
    if (call != Write) return -ENOSYS;
    std::string bytes(x(2), '\0');
    if (uc_mem_read(engine_, x(1), bytes.data(), bytes.size()) != UC_ERR_OK) return -EFAULT;
    return std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  }

  uint64_t x(int number) const {
    uint64_t value = 0;
    uc_reg_read(engine_, UC_ARM64_REG_X0 + number, &value);
    return value;
  }

  uc_engine* engine_ = nullptr;
  uint64_t entry_ = 0;
  uint64_t heap_end_ = heap_start;
  int status_ = 1;
  /// By first instruction, and then by size.
  std::vector<std::map<uint32_t, uint64_t>> blocks_;
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: count_instructions PROGRAM COUNTS");
  Process process(lockstep::read_file(arguments[1]));
  const int status = process.run();
  lockstep::write_file(arguments[2], process.counts());
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}
