// Each field of SchedMachineModel, against a model that leaves them all at their defaults.
// DEFINE: %{sched} = lockstep explain sched --td %s -I %root/td

include "aarch64/AArch64.td"

// RUN: echo 'ldr x0, [x1]; udiv x2, x3, x4; add x5, x5, 1' > %t.s
// RUN: %{sched} -mcpu=plain --instruction-info %t.s | FileCheck %s --check-prefix=PLAIN
// PLAIN:      1  4 1.00 LDRXui {{.*}} WriteLD (default)
// PLAIN-NEXT: 1 10 1.00 UDIVXr
// PLAIN-NEXT: 1  1 1.00 ADDXri
def PlainModel : SchedMachineModel;
def : ProcessorModel<"plain", PlainModel, []>;

// RUN: %{sched} -mcpu=figures --instruction-info %t.s | FileCheck %s --check-prefix=FIGURES
// FIGURES:      1  7 0.25 LDRXui
// FIGURES-NEXT: 1 20 0.25 UDIVXr
// FIGURES-NEXT: 1  2 0.25 ADDXri
def FiguresModel : SchedMachineModel {
  let IssueWidth = 4;
  let LoadLatency = 7;
  let HighLatency = 20;
  let MinLatency = 2;
}
def : ProcessorModel<"figures", FiguresModel, []>;

// The floor holds after forwarding too. Four instructions issue in a cycle, and the fifth in the next.
def : ReadAdvance<ReadI, 5> { let SchedModel = FiguresModel; }
// RUN: echo 'add x0, x0, 1; add x1, x1, 1; add x2, x2, 1; add x3, x3, 1; add x4, x4, 1; add x5, x0, 1' \
// RUN:   | %{sched} -mcpu=figures --as-written | FileCheck %s --check-prefix=WIDTH
// WIDTH:      add x5, x0, #1 #0 true 2
// WIDTH:      0 IeR.. #3
// WIDTH-NEXT: 1 .IeR. #4
// WIDTH-NEXT: 2 ..IeR *#5

// In order, the reader of a load holds up all that follows. Out of order it waits aside, while the window has room.
// RUN: echo 'ldr x0, [x1]; add x0, x0, 1; add x2, x2, 1; add x3, x3, 1' > %t.s
// RUN: %{sched} -mcpu=plain --as-written %t.s | FileCheck %s --check-prefix=IN-ORDER
// RUN: %{sched} -mcpu=window --as-written %t.s | FileCheck %s --check-prefix=WINDOW
// IN-ORDER:      4 ....IR.. *#1 {{.*}} after a stall of 3 cycles for an operand
// IN-ORDER-NEXT: 5 .....IR. #2
// WINDOW:      1 .I==eR *#1
// WINDOW-NEXT: 2 ..IR.. #2
// WINDOW-NEXT: 4 ....IR #3 {{.*}} after a stall of 1 cycle for room in the window
def WindowModel : SchedMachineModel { let MicroOpBufferSize = 3; }
def : ProcessorModel<"window", WindowModel, []>;

// Where iterations overlap, the counter that the next one waits for goes first; otherwise the longest path does.
// RUN: echo 'top: ldr x0, [x1]; str x0, [x2]; subs x3, x3, 1; b.ne top' > %t.s
// RUN: %{sched} -mcpu=large-loops %t.s | FileCheck %s --check-prefix=OVERLAP
// RUN: %{sched} -mcpu=small-loops %t.s | FileCheck %s --check-prefix=SERIAL
// RUN: %{sched} -mcpu=large-loops -misched-cyclicpath=false %t.s | FileCheck %s --check-prefix=ACYCLIC
// OVERLAP:      Loop: a cyclic path of 1 cycle, through #2; at least 4 cycles an iteration; iterations overlap
// OVERLAP:      cycle 0 #2 subs
// OVERLAP-NEXT: beats #0 by cyclic path
// SERIAL:       iterations do not overlap
// ACYCLIC-NOT:  Loop:
// SERIAL:       cycle 0 #0 ldr
// ACYCLIC:      cycle 0 #0 ldr
class LoopModel<int size> : SchedMachineModel { let MicroOpBufferSize = 64; let LoopMicroOpBufferSize = size; }
def LargeLoops : LoopModel<4>;
def SmallLoops : LoopModel<3>;
def : ProcessorModel<"large-loops", LargeLoops, []>;
def : ProcessorModel<"small-loops", SmallLoops, []>;

// A dear misprediction puts the compare before a longer path.
// RUN: echo 'ldr x0, [x1]; cmp x2, 1; b.ne away' > %t.s
// RUN: %{sched} -mcpu=plain -misched=converge -misched-topdown %t.s | FileCheck %s --check-prefix=CHEAP
// RUN: %{sched} -mcpu=deep -misched=converge -misched-topdown %t.s | FileCheck %s --check-prefix=DEAR
// CHEAP:     cycle 0 #0 ldr
// DEAR:      Branch: a misprediction costs 40 cycles, so the path to its condition counts 5 cycles longer
// DEAR:      cycle 0 #1 cmp
// DEAR-NEXT: beats #0 by latency: its path is 4 cycles, and the winner's 7
def DeepModel : SchedMachineModel { let MispredictPenalty = 40; let PostRAScheduler = true; }
def : ProcessorModel<"deep", DeepModel, []>;

// RUN: %{sched} -mcpu=deep %S/Inputs/sum.ll | FileCheck %s --check-prefixes=EARLY,LATE
// RUN: %{sched} -mcpu=plain %S/Inputs/sum.ll | FileCheck %s --check-prefix=EARLY \
// RUN:   --implicit-check-not='after allocation'
// EARLY: before allocation
// LATE:  after allocation

// RUN: %exits 2 %{sched} -mcpu=bare %t.s 2>&1 | grep "the processor 'bare' has no scheduling model"
// RUN: lockstep llc --td %s -I %root/td -mcpu=bare %S/Inputs/sum.ll -o %t.bare
// RUN: lockstep llc -enable-misched=false -enable-post-misched=false %S/Inputs/sum.ll -o - | diff - %t.bare
def : Processor<"bare", [FeatureV8A, FeatureNEON]>;
