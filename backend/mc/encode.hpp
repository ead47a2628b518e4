#pragma once

#include <cstdint>
#include <optional>

#include "backend/mc/instruction_set.hpp"

namespace lockstep::mc {

/// The canonical word; nothing if the instruction has no encoding, an operand does not fit or tied operands differ.
std::optional<uint32_t> try_encode(const InstructionSet& set, const Inst& inst);

/// For an instruction that we made ourselves. Throws std::logic_error, naming the operand, where try_encode fails.
uint32_t encode(const InstructionSet& set, const Inst& inst);

/// Why the architecture leaves this word of this opcode unpredictable, given its operands; null if it does not.
const tables::UnpredictableCase* find_unpredictable(const tables::TargetTables& tables, tables::Opcode opcode,
                                                    uint32_t word);

}  // namespace lockstep::mc
