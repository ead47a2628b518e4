// The loaded image becomes a static executable, at the same addresses. A driver maps the stack, sets every register
// as the emulator did, and writes out x0 and the variables when the function returns. There is no C library in it:
// each library call is answered from the record of what the emulator's library did.

#include "oracle/emulator/qemu.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "backend/support/bits.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::oracle {
namespace {

constexpr ProcessLimits qemu_limits{.seconds = 5};
/// A reply sets these, which a callee may change, and keeps the rest.
constexpr unsigned replied_general = 18;
constexpr unsigned replied_vectors = 8;

/// The driver's variables. Its code spells their offsets.
struct Block {
  uint64_t stack_base, stack_bytes, noise_base, noise_bytes, data_base, data_bytes, thread_pointer, flags, sp;
  uint64_t next_reply;
  std::array<uint64_t, 64> vectors;
  std::array<uint64_t, 31> general;
};

template <typename Value>
void append(std::string& bytes, const Value& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

uint32_t branch(uint64_t from, uint64_t to) { return 0x14000000 | extract_bits(to - from, 2, 26); }

/// The block, then the code, then the replies.
class Driver {
 public:
  Driver(const Recording& recording, uint64_t base) : base_(base), bytes_(sizeof(Block), '\0') {
    start = write_start(recording.address);
    finish = write_finish();
    reply = write_reply();
    const Registers& entry = recording.entry;
    Block block{recording.stack.begin,
                recording.stack.end - recording.stack.begin,
                recording.stack.end - recording.stack_top.size(),
                recording.stack_top.size(),
                recording.data_base,
                recording.data_before.size(),
                recording.thread_pointer,
                entry.flags,
                entry.sp,
                here(),
                {},
                entry.x};
    std::memcpy(block.vectors.data(), entry.v.data(), sizeof block.vectors);
    std::memcpy(bytes_.data(), &block, sizeof block);
    for (const Recording::Reply& answer : recording.replies) {
      for (const auto& [address, byte] : answer.stores) append(bytes_, std::array<uint64_t, 2>{address, byte});
      append(bytes_, std::array<uint64_t, 2>{});
      for (unsigned number = 0; number < replied_vectors; ++number) append(bytes_, answer.registers.v[number]);
      for (unsigned number = 0; number < replied_general; ++number) append(bytes_, answer.registers.x[number]);
    }
  }

  const std::string& bytes() const { return bytes_; }

  uint64_t start = 0;
  uint64_t finish = 0;
  uint64_t reply = 0;

 private:
  uint64_t here() const { return base_ + bytes_.size(); }
  void emit(std::initializer_list<uint32_t> words) {
    for (const uint32_t word : words) append(bytes_, word);
  }
  /// adr xN, block
  void point_at_block(unsigned number) {
    emit({static_cast<uint32_t>(0x10000000 | extract_bits(base_ - here(), 2, 19) << 5 | number)});
  }
  /// ld1 {vN.2d-...}, [cursor], #64, then ldp xN, xN+1, [cursor], #16
  void load_registers(unsigned vectors, unsigned general, unsigned cursor) {
    for (unsigned number = 0; number < vectors; number += 4) emit({0x4cdf2c00 | cursor << 5 | number});
    for (unsigned number = 0; number < general; number += 2)
      emit({0xa8c10000 | (number + 1) << 10 | cursor << 5 | number});
  }

  uint64_t write_start(uint64_t function) {
    const uint64_t first = here();
    point_at_block(19);
    emit({
        0xa9400660,  // ldp x0, x1, [x19]
        0xd2800062,  // mov x2, #(PROT_READ | PROT_WRITE)
        0xd2800643,  // mov x3, #(MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS)
        0x92800004,  // mov x4, #-1
        0xd2800005,  // mov x5, #0
        0xd2801bc8,  // mov x8, #mmap
        0xd4000001,  // svc #0
        0xd2800000,  // mov x0, #0
        0xa9410a61,  // ldp x1, x2, [x19, #16]
        0xd28007e8,  // mov x8, #read
        0xd4000001,  // svc #0
        0xa9430660,  // ldp x0, x1, [x19, #48]
        0xd51bd040,  // msr tpidr_el0, x0
        0xd51b4201,  // msr nzcv, x1
        0xf9402260,  // ldr x0, [x19, #64]
        0x9100001f,  // mov sp, x0
        0x9101427e,  // add x30, x19, #80
    });
    load_registers(32, 30, Registers::link);
    emit({0xf94003de});  // ldr x30, [x30]
    emit({branch(here(), function)});
    return first;
  }

  uint64_t write_finish() {
    const uint64_t first = here();
    point_at_block(19);
    emit({
        0xf9000260,  // str x0, [x19]
        0xd2800020,  // mov x0, #1
        0xaa1303e1,  // mov x1, x19
        0xd2800102,  // mov x2, #8
        0xd2800808,  // mov x8, #write
        0xd4000001,  // svc #0
        0xd2800020,  // mov x0, #1
        0xa9420a61,  // ldp x1, x2, [x19, #32]
        0xd4000001,  // svc #0
        0xd2800000,  // mov x0, #0
        0xd2800ba8,  // mov x8, #exit
        0xd4000001,  // svc #0
    });
    return first;
  }

  uint64_t write_reply() {
    const uint64_t first = here();
    point_at_block(9);
    emit({
        0xf9402532,                                                       // ldr x18, [x9, #72]
        0xa8c1324b,                                                       // ldp x11, x12, [x18], #16
        0xb400006b,                                                       // cbz x11, .+12
        0x3900016c,                                                       // strb w12, [x11]
        0x17fffffd,                                                       // b .-12
        0x9100024a | (16 * replied_vectors + 8 * replied_general) << 10,  // add x10, x18, #registers
        0xf900252a,                                                       // str x10, [x9, #72]
    });
    load_registers(replied_vectors, replied_general, 18);
    emit({0xd65f03c0});  // ret
    return first;
  }

  uint64_t base_;
  std::string bytes_;
};

std::string write_executable(uint64_t entry, std::span<const Segment> segments) {
  std::string file;
  append(file, Elf64_Ehdr{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                          .e_type = ET_EXEC,
                          .e_machine = EM_AARCH64,
                          .e_version = EV_CURRENT,
                          .e_entry = entry,
                          .e_phoff = sizeof(Elf64_Ehdr),
                          .e_ehsize = sizeof(Elf64_Ehdr),
                          .e_phentsize = sizeof(Elf64_Phdr),
                          .e_phnum = static_cast<Elf64_Half>(segments.size())});
  std::string contents;
  for (const Segment& segment : segments) {
    append(file, Elf64_Phdr{PT_LOAD, segment.permissions, GuestMemory::page_bytes + contents.size(), segment.address,
                            segment.address, segment.bytes.size(), segment.bytes.size(), GuestMemory::page_bytes});
    contents += segment.bytes;
    contents.resize(align_up(contents.size(), GuestMemory::page_bytes));
  }
  file.resize(GuestMemory::page_bytes);
  return file + contents;
}

std::string link(const Recording& recording) {
  const uint64_t driver_base =
      align_up(recording.image_base + recording.image.size(), GuestMemory::page_bytes) + GuestMemory::page_bytes;
  const Driver driver(recording, driver_base);
  std::string image = recording.image;
  const auto divert = [&](uint64_t stub, uint64_t target) {
    const uint32_t word = branch(stub, target);
    std::memcpy(&image[stub - recording.image_base], &word, sizeof word);
  };
  divert(recording.entry.x[Registers::link], driver.finish);
  for (const Recording::Reply& reply : recording.replies) divert(reply.stub, driver.reply);
  const Segment segments[] = {{recording.image_base, PF_R | PF_X, image},
                              {driver_base, PF_R | PF_W | PF_X, driver.bytes()},
                              {recording.data_base, PF_R | PF_W, recording.data_before}};
  return write_executable(driver.start, segments);
}

std::string find_qemu() {
  const std::string path = find_program("qemu-aarch64");
  return path.empty() ? find_program("qemu-aarch64-static") : path;
}

}  // namespace

SecondOpinion repeat_under_qemu(const Recording& recording) {
  using enum SecondOpinion::Standing;
  const std::string qemu = find_qemu();
  if (qemu.empty()) return {NotRun, "qemu-aarch64 is not installed"};
  const CallEnding ending = recording.result.ending;
  const bool stopped = ending == CallEnding::Faulted || ending == CallEnding::Trapped;
  if (ending != CallEnding::Returned && !stopped) return {NotRun, "QEMU was not asked, since the code does not return"};
  const MemoryFile program(link(recording));
  const LimitedRun run = run_limited({qemu, program.path()}, recording.stack_top, qemu_limits);
  const std::string name = "QEMU " + qemu_version();
  const bool faulted =
      run.ending == LimitedRun::Ending::Signalled && run.errors.find("target signal") != std::string::npos;
  if (faulted)
    return {stopped ? Agrees : Differs, fmt::format("Under {} it ends with {}", name, signal_name(run.status))};
  uint64_t x0 = 0;
  if (!run.succeeded() || run.output.size() != sizeof x0 + recording.data_after.size()) {
    return {NotRun, name + " could not run it"};
  }
  std::memcpy(&x0, run.output.data(), sizeof x0);
  const bool agrees = !stopped && x0 == recording.result.registers.x[0] && run.output.ends_with(recording.data_after);
  return {agrees ? Agrees : Differs,
          fmt::format("{} {}: it returns with x0 = {}", name, agrees ? "confirms this" : "differs", x0)};
}

std::optional<LimitedRun> run_under_qemu(uint64_t entry, std::span<const Segment> segments) {
  const std::string qemu = find_qemu();
  if (qemu.empty()) return std::nullopt;
  const MemoryFile program(write_executable(entry, segments));
  return run_limited({qemu, program.path()}, "", qemu_limits);
}

std::string qemu_version() {
  constexpr std::string_view marker = " version ";
  const std::string qemu = find_qemu();
  if (qemu.empty()) return "";
  const std::string banner = run_limited({qemu, "--version"}, "", qemu_limits).output;
  const size_t start = banner.find(marker);
  if (start == std::string::npos) return "of unknown version";
  const std::string rest = banner.substr(start + marker.size());
  return rest.substr(0, rest.find_first_not_of("0123456789."));
}

}  // namespace lockstep::oracle
