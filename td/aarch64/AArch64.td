// Armv8.0-A A64, with the CRC and cryptographic extensions.

include "core/Target.td"

include "aarch64/Features.td"
include "aarch64/Registers.td"
include "aarch64/Operands.td"
include "aarch64/Schedule.td"
include "aarch64/Formats.td"

include "aarch64/Arithmetic.td"
include "aarch64/Logical.td"
include "aarch64/BitField.td"
include "aarch64/DataProcessing.td"
include "aarch64/Branch.td"
include "aarch64/LoadStore.td"
include "aarch64/LoadStorePair.td"
include "aarch64/SystemRegisters.td"
include "aarch64/System.td"
include "aarch64/FloatingPoint.td"
include "aarch64/Simd.td"

include "aarch64/Pseudos.td"
include "aarch64/Patterns.td"
include "aarch64/Semantics.td"
include "aarch64/Processors.td"

def AArch64InstrInfo : InstrInfo;

def AArch64 : Target {
  let InstructionSet = AArch64InstrInfo;
}
