#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>

#include "oracle/emulator/guest_memory.hpp"

struct uc_struct;

namespace lockstep::oracle {

struct Registers {
  static constexpr unsigned link = 30;

  std::array<__uint128_t, 32> v{};
  std::array<uint64_t, 31> x{};
  uint64_t sp = 0;
  /// N, Z, C and V in bits 31 to 28.
  uint64_t flags = 0;
};

enum class StopReason : uint8_t {
  SupervisorCall,
  Breakpoint,
  UndefinedInstruction,
  BadRead,
  BadWrite,
  BadFetch,
  MisalignedAccess,
  MisalignedStack,
  OutOfBudget,
};

struct Stop {
  StopReason reason = StopReason::BadFetch;
  /// The instruction that stopped the run if the engine steps, and otherwise the start of its block.
  uint64_t pc = 0;
  /// The address of a bad access, or a misaligned SP.
  uint64_t address = 0;
};

/// A Cortex-A72 in Unicorn, over memory that the caller owns.
///
/// Unicorn keeps running its old translation of code that has been overwritten, so the caller must never reuse a code
/// address within the life of one engine. A run has no end address, count or timeout, since Unicorn reports success
/// for each of them whether or not it honoured it: code ends its run with `svc`, and a hook keeps the budget.
class Engine {
 public:
  /// Fixed for an engine's life, because hooks are compiled into the translations.
  enum class Mode : uint8_t {
    /// Fast. SP must be aligned at the start of every block.
    Blocks,
    /// Knows the exact PC. SP must also be aligned whenever it is the base of an access, as in hardware.
    Steps,
  };
  using StepObserver = std::function<void(uint64_t pc)>;
  using BlockObserver = std::function<void(uint64_t pc, uint32_t bytes)>;

  Engine(const GuestMemory& memory, Mode mode);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  void write_registers(const Registers& registers);
  Registers read_registers() const;
  /// Spends one unit of `budget` for each block. In `Steps` mode, `observer` is called before each instruction.
  Stop run(uint64_t pc, uint64_t& budget, const StepObserver& observer, const BlockObserver& block_observer = {});
  /// The lowest SP seen in the last run.
  uint64_t lowest_sp() const { return lowest_sp_; }

 private:
  struct Hooks;
  /// x0 to x30, v0 to v31, SP and NZCV.
  static constexpr size_t register_count = 31 + 32 + 2;

  void follow_data_size();
  void stop(StopReason reason, uint64_t address);
  void check_stack_pointer();

  const GuestMemory& memory_;
  uc_struct* unicorn_ = nullptr;
  uint64_t mapped_data_bytes_ = 0;
  // Unicorn's batch calls take arrays of ids and of pointers, which are built once.
  mutable Registers transfer_;
  mutable std::array<int, register_count> register_ids_{};
  mutable std::array<void*, register_count> register_slots_{};

  Stop stop_;
  bool stopped_ = false;
  uint64_t budget_ = 0;
  uint64_t lowest_sp_ = 0;
  const StepObserver* observer_ = nullptr;
  const BlockObserver* block_observer_ = nullptr;
};

/// Such as "2.0.1".
std::string unicorn_version();

}  // namespace lockstep::oracle
