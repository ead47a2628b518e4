#pragma once

// The same step in Unicorn and in QEMU. Each is told what the stepper accessed, only so that it can set the monitor on
// that address and put a literal there.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_set>

#include "oracle/stepper/state.hpp"

namespace lockstep::oracle {

class UnicornStepper {
 public:
  UnicornStepper();

  StepResult step(uint32_t word, const StepState& before, std::span<const Access> accesses);

 private:
  void renew_engine();
  Stop run(uint64_t pc);
  /// Runs an exclusive access of our own, on the address in x1, and gives w0.
  uint64_t run_helper(uint32_t word, uint64_t address);

  GuestMemory memory_;
  std::unique_ptr<Engine> engine_;
  /// The addresses at which the engine may hold a translation, which it would go on running after an overwrite.
  std::unordered_set<uint64_t> translated_;
};

/// Nothing if QEMU is not installed or does not finish. It leaves `monitor` as it was, for it cannot be seen.
std::optional<StepResult> step_under_qemu(uint32_t word, const StepState& before, std::span<const Access> accesses);

}  // namespace lockstep::oracle
