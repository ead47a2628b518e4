#pragma once

#include "oracle/interpreter/lanes.hpp"

namespace lockstep::oracle::interpreter {

/// The llvm.aarch64 intrinsics, each of which is one instruction. `shape` is the result's.
void evaluate_aarch64(ir::Intrinsic intrinsic, std::span<const Argument> arguments, Shape shape, Cell* result);

constexpr bool is_aarch64(ir::Intrinsic intrinsic) {
  return intrinsic >= ir::Intrinsic::Crc32B && intrinsic <= ir::Intrinsic::NeonTbx1;
}

}  // namespace lockstep::oracle::interpreter
