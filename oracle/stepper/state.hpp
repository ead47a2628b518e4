#pragma once

// The machine in which one instruction is run. It has one page of data, and an image that holds the instruction with an
// undefined one after it, so that every run ends in an exception at the next instruction.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "oracle/emulator/engine.hpp"

namespace lockstep::oracle {

constexpr uint64_t instruction_bytes = 4;
constexpr uint64_t step_stack_alignment = 16;

/// Both lie where GuestMemory has them.
constexpr uint64_t step_image_base = 0x55'1000'0000;
constexpr uint64_t step_page_base = 0x55'2000'0000;
/// How far a literal load reaches, and a little more.
constexpr uint64_t literal_reach = (1 << 20) + GuestMemory::page_bytes;
constexpr uint64_t lowest_step_pc = step_image_base + literal_reach;
constexpr uint64_t highest_step_pc = lowest_step_pc + (8 << 20);
/// Where NZCV lies in Registers::flags.
constexpr unsigned flags_shift = 28;

struct StepState {
  Registers registers;
  uint64_t pc = lowest_step_pc;
  /// The exclusive monitor is set, for whatever the instruction accesses.
  bool monitor = false;
  std::array<uint8_t, GuestMemory::page_bytes> page{};
};

struct Access {
  uint64_t address = 0;
  unsigned bytes = 0;
  __uint128_t value = 0;
};

struct StepResult {
  StepState state;
  /// It took an exception.
  bool faults = false;
  /// Only the stepper lists them. A store that is not made because of the monitor is among them.
  std::vector<Access> accesses;
};

inline bool lies_in_page(const Access& access) {
  return access.address - step_page_base <= GuestMemory::page_bytes - access.bytes;
}

/// Whether it is a load near enough to the instruction to be in the image.
inline bool is_literal(const Access& access, uint64_t pc) {
  return access.address - (pc - literal_reach) <= 2 * literal_reach - access.bytes;
}

}  // namespace lockstep::oracle
