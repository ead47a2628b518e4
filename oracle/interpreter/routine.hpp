#pragma once

#include <vector>

#include "oracle/interpreter/image.hpp"

namespace lockstep::oracle::interpreter {

/// Where a value's cells are: in the frame, or among the constants. For a block, `first` is its first step.
struct Slot {
  uint32_t first = 0;
  uint32_t cells = 0;
  ir::TypeId type;
  /// 0 for an aggregate or a vector.
  uint16_t width = 0;
  bool is_constant = false;
};

struct Step {
  enum class Kind : uint8_t { Integer, Float, Other };

  Kind kind = Kind::Other;
  /// An alloca that a lifetime marker starts, or a load with metadata that constrains its value.
  bool is_annotated = false;
  /// In its result or among its operands.
  bool has_vector = false;
  ir::InstructionId id;
  ir::BlockId block;
  Slot result;
  const ir::Instruction* instruction = nullptr;
  std::span<const Slot> operands;
};

/// A function, laid out to be run.
struct Routine {
  const ir::Function* function = nullptr;
  ir::FunctionId id;
  std::vector<Step> steps;
  std::vector<Slot> parameters;
  std::vector<Slot> operands;
  std::vector<Cell> constants;
  uint32_t frame_cells = 0;
};

Routine prepare(const ir::Module& module, ir::FunctionId id, Image& image);

/// Which evaluator has an intrinsic.
Step::Kind kind_of(ir::Intrinsic intrinsic);

}  // namespace lockstep::oracle::interpreter
