// What the instructions do, written from the architecture and with no regard to the patterns: `lockstep prove` compares
// the two, and the `step` check compares this with an emulator.
//
// A write to a register clears the rest of the X or Q register that holds it. FPCR is taken to be zero, FPSR is not
// modelled, and there is one processor, so a barrier does nothing.

include "aarch64/SemanticsInteger.td"
include "aarch64/SemanticsMemory.td"
include "aarch64/SemanticsSimd.td"
include "aarch64/SemanticsFloat.td"

// What the expansions of the pseudo-instructions must do. A symbol or a stack slot stands for its address.

def : Semantics<["MOVi(32|64)imm"], "Rd = low(value, width(Rd));">;
def : Semantics<["MOVaddr"], "Rd = symbol;">;
def : Semantics<["FRAMEaddr"], "Rd = slot + offset;">;
def : Semantics<["SELECT_BY_BRANCH"], "Rd = condition[0] ? yes : no;">;
