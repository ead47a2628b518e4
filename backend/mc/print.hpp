#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/mc/instruction_set.hpp"

namespace lockstep::mc {

struct PrintOptions {
  /// If not empty, printed in place of operand number `symbolic_operand`: ":lo12:table+8".
  std::string_view symbolic_text;
  uint8_t symbolic_operand = 0;
  bool aliases = true;
  /// If set, receives the remark that llvm-mc puts after "//", such as "=0x2a", or is left as it was.
  std::string* comment = nullptr;
};

/// Appends "add\tw8, w1, #42", with no indent or line end. An instruction that no syntax fits is described instead.
void print(const InstructionSet& set, const Inst& inst, std::string& out, const PrintOptions& options = {});

std::string to_text(const InstructionSet& set, const Inst& inst);

/// The record and its operands' values, for reports: "ADDWri W8, W1, 42, 0". It takes any instruction.
std::string describe(const tables::TargetTables& tables, const Inst& inst);

}  // namespace lockstep::mc
