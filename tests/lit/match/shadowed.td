// RUN: %exits 1 lockstep lint %s -I %root/td 2>&1 | FileCheck %s --implicit-check-not=warning:

include "aarch64/AArch64.td"

def tiny : ImmLeaf<i32, [{ Imm < 4 }]>;
let AddedComplexity = 100 in def : Pat<(srem GPR32:$a, tiny:$b), (COPY $a)>;

// The predicate holds for this literal, and not for the next.
// CHECK: shadowed.td:[[@LINE+3]]:1: warning: this rule is never chosen: an earlier one always shadows (srem GPR32:$a, 3)
// CHECK: shadowed.td:6:{{[0-9]+}}: note: {{.*}} matches all that it does, and has the higher complexity
// CHECK: note: delete it, narrow the other, or raise its AddedComplexity by 100
def : Pat<(srem GPR32:$a, 3), (COPY $a)>;
def : Pat<(srem GPR32:$a, 4), (COPY $a)>;

// A rule that needs a feature shadows only rules that need it too.
let AddedComplexity = 100, Predicates = [HasCRC] in def : Pat<(urem GPR32:$a, imm), (COPY $a)>;
def : Pat<(urem GPR32:$a, 7), (COPY $a)>;
// CHECK: shadowed.td:[[@LINE+1]]:{{[0-9]+}}: warning: this rule is never chosen
let Predicates = [HasCRC, HasAES] in def : Pat<(urem GPR32:$a, 9), (COPY $a)>;
