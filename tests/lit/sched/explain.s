// RUN: lockstep explain sched -mcpu=cortex-a53 %s | FileCheck %s
// RUN: sed 's/$/\r/' %s | lockstep explain sched -mcpu=Cortex-A53 --block kernel | FileCheck %s --ignore-case
// CHECK:      == kernel: 6 instructions on cortex-a53 ==
// CHECK:      #1 3 4 4 add x2, x2, #1 #0 true 4
// CHECK:      #4 3 {{.*}} subs x1, x1, #1
// CHECK-NEXT: #5 1 {{.*}} b.ne kernel #4 flags 3
// CHECK:      Critical path: 8 cycles, through #0 #1 #3
// CHECK:      Cluster: #0 and #2 are neighbours in memory
// CHECK:      Orders: source order, 12 cycles; topdown, 8 cycles (chosen); bottomup, 8 cycles
// CHECK:      cycle 0 #0 ldr x2, [x0]
// CHECK:      beats #4 by latency: its path is 5 cycles, and the winner's 8
// CHECK:      Timeline, topdown
// CHECK:      after a stall of {{.*}} for an operand
// CHECK:      Resources:
// CHECK:      2 ##{{\.+}} A53LoadStore
.macro bump reg
  add \reg, \reg, #1
.endm
kernel:
  ldr x2, [x0]
  bump x2
  ldr x3, [x0, #8]
  add x4, x2, x3
  subs x1, x1, #1
  b.ne kernel

// RUN: lockstep explain sched %s -o %t.dot && FileCheck %s --check-prefix=DOT < %t.dot
// DOT: digraph schedule {
// DOT: r0n0 -> r0n1 [label="true 4", color=red
// DOT: r0n4 -> r0n4 [label="carried 1"
// DOT: label="\"<script>&amp;\": 2 instructions

// A label is text in the page, which needs nothing from elsewhere.
// RUN: lockstep explain sched %s -o %t.html
// RUN: FileCheck %s --check-prefix=PAGE --implicit-check-not='<script' --implicit-check-not=http < %t.html
// PAGE: class="critical" style="--at:0;--for:4"
// PAGE: Decisions, topdown
// PAGE: &#60;script&#62;&#38;
"<script>&":
  adrp x0, table
  add x0, x0, :lo12:table

// RUN: lockstep explain sched %S/Inputs/sum.ll --function sum --stage before | FileCheck %s --check-prefix=IR
// RUN: lockstep llc -stop-before=machine-scheduler %S/Inputs/sum.ll -o - | lockstep explain sched --stage before \
// RUN:   | FileCheck %s --check-prefix=IR
// IR:     == sum, bb.0, before allocation: 8 instructions on generic ==
// IR:     LDRXui
// IR-NOT: after allocation

// RUN: %exits 2 lockstep explain sched %S/Inputs/sum.ll --function f 2>&1 | grep "defines no function 'f'"
// RUN: %exits 2 lockstep explain sched %s --block other 2>&1 | grep "no region of two or more instructions"
// RUN: echo 'add x0, x1' | %exits 2 lockstep explain sched 2>&1 | grep "<stdin>:1:"
// RUN: %exits 2 lockstep explain sched %s -mcpu=cyclon 2>&1 | grep "did you mean 'cyclone'"
