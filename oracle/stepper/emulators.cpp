// The words of the helpers and of QEMU's driver are spelled out, so that they owe nothing to the description.

#include "oracle/stepper/emulators.hpp"

#include <elf.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/support/bits.hpp"
#include "oracle/emulator/qemu.hpp"
#include "oracle/emulator/unicorn.hpp"

namespace lockstep::oracle {
namespace {

constexpr uint64_t page_bytes = GuestMemory::page_bytes;
constexpr size_t most_translations = 4096;

constexpr uint32_t clear_monitor = 0xd5033f5f;  // clrex
// For 1, 2, 4, 8 and 16 bytes.
constexpr std::array<uint32_t, 5> load_exclusive = {0x085f7c22, 0x485f7c22, 0x885f7c22, 0xc85f7c22,
                                                    0xc87f0c22};  // ldxr w2, [x1]
constexpr std::array<uint32_t, 5> store_exclusive = {0x08007c22, 0x48007c22, 0x88007c22, 0xc8007c22,
                                                     0xc8200c22};  // stxr w0, w2, [x1]

bool concerns_monitor(uint32_t word) { return (word & 0x3f800000) == 0x08000000 || (word & 0xfffff0ff) == 0xd503305f; }

/// An emulator's monitor holds an address and a size, which our own accesses must match.
struct Reservation {
  uint64_t address = step_page_base;
  size_t size = 0;
};

Reservation reservation_for(std::span<const Access> accesses) {
  if (accesses.empty() || !lies_in_page(accesses.front())) return {};
  unsigned bytes = 0;
  for (const Access& access : accesses) bytes += access.bytes;
  const size_t size = std::min<size_t>(std::bit_width(bytes) - 1, load_exclusive.size() - 1);
  return {accesses.front().address >> size << size, size};
}

/// `start` is the byte at `pc - literal_reach`. Without a word, it clears the same bytes again.
void write_image(uint8_t* start, uint64_t pc, std::optional<uint32_t> word, std::span<const Access> accesses) {
  for (const Access& access : accesses) {
    const __uint128_t value = word ? access.value : 0;
    if (is_literal(access, pc)) std::memcpy(start + literal_reach + (access.address - pc), &value, access.bytes);
  }
  const uint64_t code = word.value_or(0);
  std::memcpy(start + literal_reach, &code, sizeof code);
}

/// The variables of QEMU's driver. Its code spells their offsets, and follows them.
struct DriverBlock {
  uint64_t signal_stack, signal_stack_flags, signal_stack_bytes;
  uint64_t handler, handler_flags, restorer, blocked;
  uint64_t page, bytes, reserved_address, flags, sp;
  std::array<uint64_t, 64> vectors;
  std::array<uint64_t, 32> general;
};

/// The part of a signal's context that the driver writes out.
struct SavedContext {
  std::array<uint64_t, 31> general;
  uint64_t sp, pc, processor_state;
  std::array<uint64_t, 3> header;
  std::array<uint64_t, 64> vectors;
};

constexpr uint64_t driver_base = highest_step_pc + 2 * literal_reach;
constexpr uint64_t driver_code = driver_base + sizeof(DriverBlock);
constexpr uint64_t signal_stack_bytes = 64 << 10;

void point_at_block(std::vector<uint32_t>& code) {
  code.push_back(0x10000013 | extract_bits(-sizeof(DriverBlock) - code.size() * instruction_bytes, 2, 19)
                                  << 5);  // adr x19
}

std::vector<uint32_t> write_handler() {
  std::vector<uint32_t> code;
  point_at_block(code);
  code.insert(code.end(), {
                              0x9102e041,                                                     // add x1, x2, #184
                              0xd2800002 | static_cast<uint32_t>(sizeof(SavedContext)) << 5,  // mov x2, #size
                              0xd2800020,                                                     // mov x0, #1
                              0xd2800808,                                                     // mov x8, #write
                              0xd4000001,                                                     // svc #0
                              0xd2800020,                                                     // mov x0, #1
                              0xa9438a61,                                                     // ldp x1, x2, [x19, #56]
                              0xd4000001,                                                     // svc #0
                              0xd2800000,                                                     // mov x0, #0
                              0xd2800ba8,                                                     // mov x8, #exit
                              0xd4000001,                                                     // svc #0
                          });
  return code;
}

void write_start(std::vector<uint32_t>& code, uint32_t set_monitor, uint64_t pc) {
  point_at_block(code);
  // mov x0, x19; mov x1, #0; mov x8, #sigaltstack; svc #0
  code.insert(code.end(), {0xaa1303e0, 0xd2800001, 0xd2801088, 0xd4000001});
  // For SIGILL, SIGTRAP, SIGBUS and SIGSEGV: mov x0, #signal; add x1, x19, #24; mov x2, #0; mov x3, #8;
  // mov x8, #rt_sigaction; svc #0
  for (const uint32_t signal : {4, 5, 7, 11}) {
    code.insert(code.end(), {0xd2800000 | signal << 5, 0x91006261, 0xd2800002, 0xd2800103, 0xd28010c8, 0xd4000001});
  }
  // ldr x1, [x19, #72]; the monitor; ldp x0, x1, [x19, #80]; msr nzcv, x0; mov sp, x1; add x30, x19, #96
  code.insert(code.end(), {0xf9402661, set_monitor, 0xa9450660, 0xd51b4200, 0x9100003f, 0x9101827e});
  for (uint32_t number = 0; number < 32; number += 4) code.push_back(0x4cdf2fc0 | number);                       // ld1
  for (uint32_t number = 0; number < 30; number += 2) code.push_back(0xa8c103c0 | (number + 1) << 10 | number);  // ldp
  code.push_back(0xf94003de);  // ldr x30, [x30]
  code.push_back(0x14000000 | extract_bits(pc - driver_code - code.size() * instruction_bytes, 2, 26));  // b
}

}  // namespace

UnicornStepper::UnicornStepper() {
  unicorn();
  memory_.data.resize(page_bytes);
  memory_.stack.resize(page_bytes);
  // Each helper has a place of its own below the instructions, so that its translation stays right.
  uint64_t address = step_image_base;
  for (const auto& words : {load_exclusive, store_exclusive, std::array<uint32_t, 5>{clear_monitor}}) {
    for (const uint64_t word : words)
      std::memcpy(memory_.image.at(std::exchange(address, address + sizeof word)), &word, sizeof word);
  }
}

void UnicornStepper::renew_engine() {
  engine_.reset();
  engine_ = std::make_unique<Engine>(memory_, Engine::Mode::Steps);
  translated_.clear();
}

Stop UnicornStepper::run(uint64_t pc) {
  uint64_t blocks = 1;
  return engine_->run(pc, blocks, {});
}

uint64_t UnicornStepper::run_helper(uint32_t word, uint64_t address) {
  uint64_t pc = step_image_base;
  while (std::memcmp(memory_.image.at(pc), &word, sizeof word) != 0) pc += instruction_bytes;
  engine_->write_registers({.x = {1, address}});
  run(pc);
  return engine_->read_registers().x[0];
}

StepResult UnicornStepper::step(uint32_t word, const StepState& before, std::span<const Access> accesses) {
  const uint64_t pc = before.pc;
  const bool is_stale = translated_.contains(pc) || translated_.contains(pc + instruction_bytes);
  if (!engine_ || is_stale || translated_.size() > most_translations) renew_engine();
  uint8_t* page = memory_.data.at(step_page_base);
  std::ranges::copy(before.page, page);
  const Reservation reservation = reservation_for(accesses);
  if (concerns_monitor(word))
    run_helper(before.monitor ? load_exclusive[reservation.size] : clear_monitor, reservation.address);

  write_image(memory_.image.at(pc - literal_reach), pc, word, accesses);
  engine_->write_registers(before.registers);
  const Stop stop = run(pc);
  write_image(memory_.image.at(pc - literal_reach), pc, std::nullopt, accesses);

  StepResult result{
      {engine_->read_registers(), stop.reason == StopReason::BadFetch ? stop.address : stop.pc, before.monitor}};
  // Only a branch to itself starts a second block at the same place, and so runs out of budget there.
  result.faults = stop.pc == pc && stop.reason != StopReason::BadFetch && stop.reason != StopReason::OutOfBudget;
  translated_.insert({pc, result.state.pc});
  std::copy_n(page, page_bytes, result.state.page.begin());
  if (concerns_monitor(word)) {
    // Unicorn lets an exclusive store succeed only on the bytes that were loaded.
    std::ranges::copy(before.page, page);
    result.state.monitor = run_helper(store_exclusive[reservation.size], reservation.address) == 0;
  }
  return result;
}

std::optional<StepResult> step_under_qemu(uint32_t word, const StepState& before, std::span<const Access> accesses) {
  constexpr uint64_t with_context_on_stack = 0x08000004;  // SA_SIGINFO | SA_ONSTACK
  const Reservation reservation = reservation_for(accesses);
  std::vector<uint32_t> code = write_handler();
  const uint64_t entry = driver_code + code.size() * instruction_bytes;
  write_start(code, before.monitor ? load_exclusive[reservation.size] : clear_monitor, before.pc);
  DriverBlock block{driver_base + page_bytes,
                    0,
                    signal_stack_bytes,
                    driver_code,
                    with_context_on_stack,
                    0,
                    0,
                    step_page_base,
                    page_bytes,
                    reservation.address,
                    before.registers.flags,
                    before.registers.sp};
  std::memcpy(block.vectors.data(), before.registers.v.data(), sizeof block.vectors);
  std::ranges::copy(before.registers.x, block.general.begin());
  std::string driver(page_bytes + signal_stack_bytes, '\0');
  std::memcpy(driver.data(), &block, sizeof block);
  std::memcpy(driver.data() + sizeof block, code.data(), code.size() * instruction_bytes);
  const uint64_t skew = before.pc % page_bytes;
  std::string image(skew + 2 * literal_reach, '\0');
  write_image(reinterpret_cast<uint8_t*>(image.data()) + skew, before.pc, word, accesses);

  const std::string page(before.page.begin(), before.page.end());
  const Segment segments[] = {{before.pc - literal_reach - skew, PF_R | PF_X, image},
                              {driver_base, PF_R | PF_W | PF_X, driver},
                              {step_page_base, PF_R | PF_W, page}};
  const std::optional<LimitedRun> run = run_under_qemu(entry, segments);
  SavedContext saved{};
  if (!run || !run->succeeded() || run->output.size() != sizeof saved + page_bytes) return std::nullopt;
  std::memcpy(&saved, run->output.data(), sizeof saved);
  StepResult result{
      {{.x = saved.general, .sp = saved.sp, .flags = saved.processor_state & uint64_t{0xf} << flags_shift},
       saved.pc,
       before.monitor},
      saved.pc == before.pc};
  std::memcpy(result.state.registers.v.data(), saved.vectors.data(), sizeof saved.vectors);
  std::memcpy(result.state.page.data(), run->output.data() + sizeof saved, page_bytes);
  return result;
}

}  // namespace lockstep::oracle
