#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "oracle/emulator/emulator.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::oracle {

struct SecondOpinion {
  enum class Standing : uint8_t { Agrees, Differs, NotRun };

  Standing standing = Standing::NotRun;
  /// One sentence, without its full stop.
  std::string remark;
};

/// Makes the same call under qemu-aarch64, and compares x0 and the variables, or that it faults. It needs no linker.
SecondOpinion repeat_under_qemu(const Recording& recording);

struct Segment {
  uint64_t address;
  uint32_t permissions;
  std::string_view bytes;
};

/// Runs a static program that is made of these. Nothing if QEMU is not installed.
std::optional<LimitedRun> run_under_qemu(uint64_t entry, std::span<const Segment> segments);

/// Empty if it is not installed.
std::string qemu_version();

}  // namespace lockstep::oracle
