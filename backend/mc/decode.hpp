#pragma once

#include <cstdint>

#include "backend/mc/instruction_set.hpp"

namespace lockstep::mc {

enum class DecodeStatus : uint8_t {
  /// The description has no such word.
  Invalid,
  /// Encoding the instruction gives the word back.
  Canonical,
  /// Ignored bits differ from those that the encoder writes.
  NonCanonical,
  /// A SoftFail bit is wrong, or the operands are a combination that the architecture leaves unpredictable.
  Unpredictable,
};

/// Decodes an instruction of `size` bytes. `inst` is unspecified if the word is invalid.
DecodeStatus decode(const InstructionSet& set, uint32_t word, Inst& inst, unsigned size = 4);

/// Decodes the word as one given instruction, whose fixed bits it must have.
DecodeStatus decode_as(const InstructionSet& set, tables::Opcode opcode, uint32_t word, Inst& inst);

}  // namespace lockstep::mc
