// DEFINE: %{explain} = lockstep explain isel %S/Inputs/arithmetic.ll --td %s -I %root/td

// RUN: %{explain} --line 5 | FileCheck %s --check-prefix=WINNER
// RUN: %{explain} --line 5 --global-isel | FileCheck %s --check-prefix=WINNER
// WINNER:      @f, line 5: %small = add i32 %a, 42
// WINNER-NEXT: selecting (G_ADD:i32 {{.*}}(G_CONSTANT:i32 42))
// WINNER-NEXT: ({{[0-9]+}} rules for other types)
// WINNER:      no: operand 1 is G_CONSTANT, not G_SHL
// WINNER:      matches
// WINNER-NEXT: winner: ADDWri (aarch64/PatternsInteger.td:{{[0-9]+}})
// WINNER-NEXT: checks: {{[0-9]+}} flat, {{[0-9]+}} grouped, {{[0-9]+}} nested

// RUN: %{explain} --line 4 --rule ADDWri | FileCheck %s --check-prefix=RANGE
// RANGE: no: the immediate 5000 is out of range: addsub_imm takes {{.*}}4095

// RUN: %{explain} --function twice --rule Shared | FileCheck %s --check-prefix=USE
// USE: no: operand 0 has a second use

// RUN: %{explain} --function twice --rule Checksum --mattr=-crc | FileCheck %s --check-prefix=FEATURE
// FEATURE: no: the CPU feature crc is off
// RUN: %{explain} --function twice --rule Checksum --mattr=+crc | FileCheck %s --check-prefix=LATER
// LATER:      matches
// LATER-NEXT: but the winner comes first

// RUN: %exits 2 %{explain} --rule ADDWrj 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: no rule is called 'ADDWrj'; did you mean

include "aarch64/AArch64.td"

def Shared : Pat<(sub (oneuse (xor GPR32:$a, GPR32:$b)), GPR32:$b), (COPY $a)>;
let Predicates = [HasCRC], AddedComplexity = -10 in def Checksum : Pat<(udiv GPR32:$a, GPR32:$b), (UDIVWr $a, $b)>;
