; The instructions that vectorised C should get, in both selectors.
; RUN: lockstep llc -O2 -global-isel=0 %s -o - | FileCheck %s
; RUN: lockstep llc -O2 -global-isel=1 %s -o - | FileCheck %s

; CHECK-LABEL: dot:
; CHECK-DAG: smlal v{{.*}}.4h
; CHECK-DAG: smlal2 v{{.*}}.8h
; CHECK: addv
define i32 @dot(<8 x i32> %sum, <8 x i16> %a, <8 x i16> %b) {
  %x = sext <8 x i16> %a to <8 x i32>
  %y = sext <8 x i16> %b to <8 x i32>
  %product = mul <8 x i32> %x, %y
  %next = add <8 x i32> %product, %sum
  %total = call i32 @llvm.vector.reduce.add(<8 x i32> %next)
  ret i32 %total
}

; CHECK-LABEL: choose:
; CHECK: cmgt [[MASK:v[0-9]+]].4s, v1.4s, v0.4s
; CHECK-NEXT: bsl [[MASK]].16b, v2.16b, v3.16b
define <4 x float> @choose(<4 x i32> %a, <4 x i32> %b, <4 x float> %yes, <4 x float> %no) {
  %less = icmp slt <4 x i32> %a, %b
  %chosen = select <4 x i1> %less, <4 x float> %yes, <4 x float> %no
  ret <4 x float> %chosen
}

; CHECK-LABEL: every_fourth:
; CHECK-COUNT-3: {{zip|uzp}}
; CHECK-NOT: tbl
define <4 x i32> @every_fourth(<16 x i32> %v) {
  %picked = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 2, i32 6, i32 10, i32 14>
  ret <4 x i32> %picked
}

; CHECK-LABEL: tenth:
; CHECK-NOT: udiv
; CHECK: umull2
; CHECK-NOT: udiv
; CHECK: ushr v0.4s, v{{[0-9]+}}.4s, #3
define <4 x i32> @tenth(<4 x i32> %v) {
  %quotient = udiv <4 x i32> %v, splat (i32 10)
  ret <4 x i32> %quotient
}

; CHECK-LABEL: constant_before_loop:
; CHECK: movi v{{[0-9]+}}.8h, #77
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-NOT: movi
; CHECK: [[LOOP]]
define void @constant_before_loop(ptr %start, ptr %end) {
entry:
  br label %loop
loop:
  %at = phi ptr [%start, %entry], [%next, %loop]
  %old = load <8 x i16>, ptr %at
  %new = mul <8 x i16> %old, splat (i16 77)
  store <8 x i16> %new, ptr %at
  %next = getelementptr i8, ptr %at, i64 16
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Variable indices into vectors of one size share a stack slot.
; CHECK-LABEL: three_lanes:
; CHECK: sub sp, sp, #16
define i32 @three_lanes(<4 x i32> %a, <4 x i32> %b, i32 %i, i32 %j) {
  %x = extractelement <4 x i32> %a, i32 %i
  %changed = insertelement <4 x i32> %b, i32 %x, i32 %j
  %y = extractelement <4 x i32> %changed, i32 %i
  ret i32 %y
}
