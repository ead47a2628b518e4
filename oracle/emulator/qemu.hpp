#pragma once

#include <cstdint>
#include <string>

#include "oracle/emulator/emulator.hpp"

namespace lockstep::oracle {

struct SecondOpinion {
  enum class Standing : uint8_t { Agrees, Differs, NotRun };

  Standing standing = Standing::NotRun;
  /// One sentence, without its full stop.
  std::string remark;
};

/// Makes the same call under qemu-aarch64, and compares x0 and the variables, or that it faults. It needs no linker.
SecondOpinion repeat_under_qemu(const Recording& recording);

/// Empty if it is not installed.
std::string qemu_version();

}  // namespace lockstep::oracle
