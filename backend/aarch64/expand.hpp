#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

class Rewriter;
class Symbols;

/// Replaces copies and pseudo instructions with real ones, once the frame is laid out. MOVaddr and JUMP_TABLE stay
/// until emission, which has the symbols and relocations for them.
void expand_pseudos(mir::Function& function, const Machine& machine, const Symbols& symbols);

/// Emits the loop of an atomic pseudo instruction. False if it is none.
bool expand_atomic(Rewriter& out, mir::InstructionId id);

}  // namespace lockstep::aarch64
