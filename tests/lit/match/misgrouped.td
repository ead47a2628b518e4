// A wrongly grouped table turns the gate red, with a small case that fails again in a replay, and only on that table.

// RUN: rm -rf %t && mkdir -p %t/corpus
// RUN: %exits 1 lockstep check --only match --cases 5 --corpus %t/corpus --td %s -I %root/td --out %t/gate | FileCheck %s
// CHECK-DAG: match: unproved-table
// CHECK-DAG: in the grouped table, rule {{[0-9]+}} is tried before rule {{[0-9]+}}, and an input can match both
// CHECK-DAG: grouped chose rule {{.*}}, but the naive matcher chose rule
// CHECK: FAIL

// RUN: cat %t/gate/findings/match-wrong-rule-*/case.ll | FileCheck %s --check-prefix=SMALL
// SMALL: ; match: rules {{[0-9]+}} 1 1
// RUN: for case in %t/gate/findings/*/case.ll; do \
// RUN:   %exits 1 lockstep replay $case --td %s -I %root/td || exit 1; lockstep replay $case || exit 1; done

// A program's own selections show it too.
// RUN: %exits 1 lockstep replay --only match %root/corpus/programs/sha256.O2.ll --td %s -I %root/td \
// RUN:   | FileCheck %s --check-prefix=PROGRAM
// PROGRAM: match: wrong-rule

include "aarch64/AArch64.td"

def : MisgroupedMatchTables;
