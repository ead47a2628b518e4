; RUN: lockstep opt -disable-output -passes='print<domtree>,print<loops>' %s 2>&1 | FileCheck %s
; CHECK-DAG: %inner is dominated by %outer
; CHECK-DAG: %left is dominated by %latch
; CHECK-DAG: %right is dominated by %latch
; CHECK: print<loops> of @nest:
; CHECK-NEXT: %outer is in the loop of %outer at depth 1
; CHECK-NEXT: %inner is in the loop of %inner at depth 2
; CHECK-NEXT: %latch is in the loop of %outer at depth 1
; CHECK-NOT: loop

; Only the constant that takes several instructions to build leaves the loops.
; RUN: lockstep opt -S -verify-each -passes=consthoist %s | FileCheck %s --check-prefix=HOIST
; HOIST: entry:
; HOIST-NEXT: %0 = bitcast i64 81985529216486895 to i64
; HOIST-NEXT: br
; HOIST: mul i64 %x, %0
; HOIST-NEXT: and i64 %a, 71777214294589695
; HOIST-NEXT: add i64 %b, 16773120
; HOIST-NEXT: udiv i64 %c, 81985529216486895
; HOIST: xor i64 %d, %0
; HOIST: ret i64 81985529216486895

; An analysis is kept until a change outdates it.
; RUN: lockstep opt -disable-output -debug-pass-manager -passes=consthoist,mem2reg,unreachableblockelim,consthoist %s \
; RUN:   2>&1 | FileCheck %s --check-prefix=CACHE
; CACHE: Running pass: consthoist on nest
; CACHE-NEXT: Running analysis: ControlFlowAnalysis
; CACHE-NEXT: Running analysis: DominatorTreeAnalysis
; CACHE-NEXT: Running analysis: LoopAnalysis
; CACHE-NEXT: Running pass: mem2reg
; CACHE-NEXT: Running analysis: DefUseAnalysis
; CACHE-NEXT: Running pass: unreachableblockelim
; CACHE-NEXT: Invalidating analysis: DefUseAnalysis
; CACHE-NEXT: Invalidating analysis: ControlFlowAnalysis
; CACHE-NEXT: Invalidating analysis: DominatorTreeAnalysis
; CACHE-NEXT: Invalidating analysis: LoopAnalysis
; CACHE-NEXT: Running pass: consthoist
; CACHE-NEXT: Running analysis: ControlFlowAnalysis

define i64 @nest(i64 %x, i1 %p) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %a = mul i64 %x, 81985529216486895
  %b = and i64 %a, 71777214294589695
  %c = add i64 %b, 16773120
  %d = udiv i64 %c, 81985529216486895
  br i1 %p, label %inner, label %latch
latch:
  %e = xor i64 %d, 81985529216486895
  switch i64 %e, label %outer [ i64 0, label %left
                                i64 1, label %right ]
; A cycle with two ways in.
left:
  br label %right
right:
  br i1 %p, label %left, label %exit
never:
  br label %inner
exit:
  ret i64 81985529216486895
}
