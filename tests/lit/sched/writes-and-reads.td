// Resources, writes, reads, overrides, aliases, variants and sequences, each by its effect on a timing.
// DEFINE: %{sched} = lockstep explain sched --td %s -I %root/td

include "aarch64/AArch64.td"

def Toy : SchedMachineModel { let IssueWidth = 4; }
def : ProcessorModel<"toy", Toy, []>;

let SchedModel = Toy in {
  def Port0 : ProcResource<1>;
  def Port1 : ProcResource<1>;
  def Ports : ProcResGroup<[Port0, Port1]>;
  def Memory : ProcResource<3>;
  def Store : ProcResource<1> { let Super = Memory; }

  // RUN: grep '^  // ASM: ' %s | cut -d: -f2- | %{sched} -mcpu=toy --instruction-info | FileCheck %s
  // ASM: add x0, x0, 1
  // CHECK: 1 1 0.50 ADDXri {{.*}} WriteI{{$}}
  def : WriteRes<WriteI, [Ports]>;

  // The two spellings of the cycles held, and a late start.
  // ASM: mul w0, w0, w0; mul x0, x0, x0; udiv x0, x0, x0
  // CHECK-NEXT: 2 3 2.00 MADDWrrr
  // CHECK-NEXT: 1 5 3.00 MADDXrrr
  // CHECK-NEXT: 1 9 4.00 UDIVXr
  def : WriteRes<WriteIM32, [Port0]> { let Latency = 3; let NumMicroOps = 2; let ResourceCycles = [2]; }
  def : WriteRes<WriteIM64, [Port0]> { let Latency = 5; let ReleaseAtCycles = [3]; }
  def : WriteRes<WriteID64, [Port1]> { let Latency = 9; let ReleaseAtCycles = [6]; let AcquireAtCycles = [2]; }

  // A group counts what its members do: Port0 once and either port three times is four turns on two ports.
  // ASM: extr x0, x1, x2, 3
  // CHECK-NEXT: 1 1 2.00 EXTRXrri
  def : WriteRes<WriteExtr, [Port0, Ports]> { let ReleaseAtCycles = [1, 3]; }

  // ASM: ldr x0, [x1]; str x0, [x1]
  // CHECK-NEXT: 1 4 0.33 LDRXui {{.*}} Load{{$}}
  // CHECK-NEXT: 1 1 1.00 STRXui
  def Load : SchedWriteRes<[Memory]> { let Latency = 4; }
  def : SchedAlias<WriteLD, Load>;
  def : WriteRes<WriteST, [Store]>;

  // ASM: ldr x0, [x1, x2]; ldr x0, [x1, x2, lsl 3]; clz x0, x0; rbit w0, w0; rbit x0, x0
  // CHECK-NEXT: 1 4 0.33 LDRXroX {{.*}} Load{{$}}
  // CHECK-NEXT: 2 5 0.50 LDRXroX {{.*}} WriteI + Load{{$}}
  // CHECK-NEXT: 4 10 1.00 CLZXr {{.*}} WriteI + Load + WriteI + Load{{$}}
  // CHECK-NEXT: 1 4 0.33 RBITWr
  // CHECK-NEXT: 1 1 0.50 RBITXr
  def Indexed : SchedWriteVariant<[SchedVar<ScaledIdxPred, [WriteI, WriteLD]>, SchedVar<NoSchedPred, [WriteLD]>]>;
  def : SchedAlias<WriteLDIdx, Indexed>;
  def Twice : WriteSequence<[WriteI, WriteLD], 2>;
  def : InstRW<[Twice], (instrs CLZXr)>;
  def : InstRW<[Load], (sub (instregex "RBIT"), (instrs RBITXr))>;

  // ASM: add x0, x1, x2; add x0, x1, x2, lsl 2; eor x0, x1, x1; orr x0, xzr, x1; add x0, x1, x2, lsl 7
  // CHECK-NEXT: 1 1 0.50 ADDXrs
  // CHECK-NEXT: 1 2 1.00 ADDXrs {{.*}} Shifted{{$}}
  // CHECK-NEXT: 0 0 0.00 EORXrs {{.*}} NoWrite{{$}}
  // CHECK-NEXT: 0 0 0.00 ORRXrs
  // CHECK-NEXT: 1 4 0.33 ADDXrs
  def Shifted : SchedWriteRes<[Port1]> { let Latency = 2; }
  def IsFree : MCSchedPredicate<CheckAny<[CheckAll<[CheckOpcode<[EORXrs]>, CheckSameRegOperand<1, 2>]>,
                                          CheckAll<[CheckRegOperand<1, XZR>, CheckZeroOperand<3>]>]>>;
  def Logic : SchedWriteVariant<[SchedVar<IsFree, [NoWrite]>, SchedVar<SchedPredicate<[{ shift > 4 }]>, [Load]>,
                                 SchedVar<RegShiftedPred, [Shifted]>, SchedVar<NoSchedPred, [WriteI]>]>;
  def : SchedAlias<WriteISReg, Logic>;

  // Each result of a variadic variant has its own latency.
  // RUN: echo 'ldp x0, x1, [x2]; str x0, [x3]; str x1, [x3, 8]' | %{sched} -mcpu=toy | FileCheck %s --check-prefix=PAIR
  // PAIR: str x0, [x3] #0 memory, #0 true 4
  // PAIR: str x1, [x3, #8] #0 memory, #0 true 5
  def Pair : SchedWriteVariant<[SchedVar<NoSchedPred, [Load, WriteIM64]>]> { let Variadic = true; }
  def : InstRW<[Pair], (instrs LDPXi)>;

  // Forwarding: from a listed write, through its alias, and not from another; by a variant; and a negative advance.
  // RUN: echo 'ldr x0, [x9]; mul x1, x9, x9; add x2, x0, 1; add x3, x1, 1; add x4, x9, x1; add x5, x9, x1, lsl 1;' \
  // RUN:   'mul x6, x1, x9' | %{sched} -mcpu=toy | FileCheck %s --check-prefix=FORWARD
  // FORWARD: add x2, x0, #1 #0 true 1
  // FORWARD: add x3, x1, #1 #1 true 5
  // FORWARD: add x4, x9, x1 #1 true 3
  // FORWARD: add x5, x9, x1, lsl #1 #1 true 5
  // FORWARD: mul x6, x1, x9 #1 true 6
  def : ReadAdvance<ReadI, 3, [WriteLD]>;
  def Early : SchedReadAdvance<2>;
  def Second : SchedReadVariant<[SchedVar<RegShiftedPred, [NoReadAdvance]>, SchedVar<NoSchedPred, [Early]>]>;
  def : SchedAlias<ReadISReg, Second>;
  def : ReadAdvance<ReadIM, -1>;

  // The multiply holds one port of the group, and a store holds a unit of its Super.
  // RUN: echo 'mul x0, x0, x0; mul x1, x1, x1; str x2, [x3]' | %{sched} -mcpu=toy --as-written \
  // RUN:   | FileCheck %s --check-prefix=UNITS
  // UNITS:      3 ...IeeeeR {{.*}} after a stall of 2 cycles for Port0
  // UNITS-NEXT: 7 .......IR {{.*}} after a stall of 3 cycles so that results are written in order
  // UNITS:      6 ######... Port0
  // UNITS-NEXT: 1 .......#. Memory.0
  // UNITS-NEXT: 1 .......#. Store

  // RUN: echo 'fdiv d0, d0, d0; fadd d1, d1, d1; fmul d2, d2, d2; fadd d3, d3, d3; fcvt d4, s4; fadd d5, d5, d5;' \
  // RUN:   'fcmp d6, d6; fadd d7, d7, d7' | %{sched} -mcpu=toy --as-written | FileCheck %s --check-prefix=GROUPS
  // GROUPS:      0 I{{.*}} fdiv
  // GROUPS-NEXT: 0 I{{.*}} fadd d1
  // GROUPS-NEXT: 1 .I{{.*}} fmul
  // GROUPS-NEXT: 1 .I{{.*}} fadd d3
  // GROUPS-NEXT: 1 .I{{.*}} fcvt
  // GROUPS-NEXT: 2 ..I{{.*}} fadd d5
  // GROUPS-NEXT: 3 ...I{{.*}} fcmp
  // GROUPS-NEXT: 4 ....I{{.*}} fadd d7
  def : WriteRes<WriteFDiv, []> { let Latency = 12; let RetireOOO = true; }
  def : WriteRes<WriteFMul, []> { let BeginGroup = true; }
  def : WriteRes<WriteFCvt, []> { let EndGroup = true; }
  def : WriteRes<WriteFCmp, []> { let SingleIssue = true; }
}

// In an out-of-order core, three multiplies wait for a load: in the window, in a queue of two, or not at all.
// RUN: echo 'ldr x0, [x1]; mul x2, x0, x0; mul x3, x0, x0; mul x4, x0, x0' > %t.s
// RUN: %{sched} -mcpu=shared --as-written %t.s | FileCheck %s --check-prefix=SHARED
// RUN: %{sched} -mcpu=queued --as-written %t.s | FileCheck %s --check-prefix=QUEUED
// RUN: %{sched} -mcpu=unbuffered --as-written %t.s | FileCheck %s --check-prefix=UNBUFFERED
// SHARED:     0 I=====eR {{.*}}#3
// QUEUED:     4 ....I=eR {{.*}}#3 {{.*}} for room in the queue of queuedUnit
// UNBUFFERED: 4 ....IR.. {{.*}}#1 {{.*}} for an operand
// UNBUFFERED: 6 ......IR {{.*}}#3
multiclass Buffered<int size> {
  def Model : SchedMachineModel { let IssueWidth = 4; let MicroOpBufferSize = 32; }
  let SchedModel = !cast<SchedMachineModel>(NAME # "Model") in {
    def Unit : ProcResource<1> { let BufferSize = size; }
    def : WriteRes<WriteIM64, [!cast<ProcResource>(NAME # "Unit")]>;
  }
  def : ProcessorModel<NAME, !cast<SchedMachineModel>(NAME # "Model"), []>;
}
defm shared : Buffered<-1>;
defm queued : Buffered<2>;
defm unbuffered : Buffered<0>;
