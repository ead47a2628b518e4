; Both selectors share the rules, so each must find the same folds. The gate checks what the code computes.
; RUN: lockstep llc -O2 -global-isel=0 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: lockstep llc -O2 -global-isel -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: add_immediate:
; CHECK-NEXT: add w0, w1, #42
define i32 @add_immediate(i32 %a, i32 %b) {
  %sum = add i32 42, %b
  ret i32 %sum
}

; CHECK-LABEL: add_negative_page:
; CHECK-NEXT: sub x0, x0, #2, lsl #12
define i64 @add_negative_page(i64 %a) {
  %sum = add i64 %a, -8192
  ret i64 %sum
}

; CHECK-LABEL: shifted_complement:
; CHECK-NEXT: bic w0, w0, w1, lsr #3
define i32 @shifted_complement(i32 %a, i32 %b) {
  %shifted = lshr i32 %b, 3
  %inverted = xor i32 %shifted, -1
  %result = and i32 %inverted, %a
  ret i32 %result
}

; CHECK-LABEL: indexed_signed_load:
; CHECK-NEXT: ldrsh x0, [x0, w1, sxtw #1]
define i64 @indexed_signed_load(ptr %base, i32 %index) {
  %address = getelementptr i16, ptr %base, i32 %index
  %half = load i16, ptr %address
  %wide = sext i16 %half to i64
  ret i64 %wide
}

; The load has a second user, which needs its upper bits clear.
; CHECK-LABEL: shared_load:
; CHECK: ldrb
; CHECK: sxtb
define i32 @shared_load(ptr %address) {
  %byte = load i8, ptr %address
  %signed = sext i8 %byte to i32
  %unsigned = zext i8 %byte to i32
  %product = mul i32 %signed, %unsigned
  ret i32 %product
}

; CHECK-LABEL: store_zero:
; CHECK-NEXT: stur wzr, [x0, #-4]
define void @store_zero(ptr %base) {
  %address = getelementptr i32, ptr %base, i64 -1
  store i32 0, ptr %address
  ret void
}

; CHECK-LABEL: unused_loads:
; CHECK-NEXT: ldr {{w[0-9]+}}, [x1]
; CHECK-NEXT: ret
define void @unused_loads(ptr %plain, ptr %device) {
  %dropped = load i32, ptr %plain
  %kept = load volatile i32, ptr %device
  ret void
}

; CHECK-LABEL: field:
; CHECK-NEXT: ubfx x0, x0, #5, #7
define i64 @field(i64 %a) {
  %low = lshr i64 %a, 5
  %field = and i64 %low, 127
  ret i64 %field
}

; CHECK-LABEL: inverted_compare:
; CHECK-NEXT: cmn w0, #5
; CHECK-NEXT: csel x0, x1, x2, ge
define i64 @inverted_compare(i32 %a, i64 %yes, i64 %no) {
  %less = icmp slt i32 %a, -5
  %not = xor i1 %less, true
  %result = select i1 %not, i64 %yes, i64 %no
  ret i64 %result
}

; A W result has a zero upper half, but an argument and a truncation need not.
; CHECK-LABEL: extend_result:
; CHECK-NEXT: eor w0, w0, w1
; CHECK-NEXT: ret
define i64 @extend_result(i32 %a, i32 %b) {
  %mixed = xor i32 %a, %b
  %wide = zext i32 %mixed to i64
  ret i64 %wide
}

; CHECK-LABEL: extend_argument:
; CHECK-NEXT: mov w0, w0
define i64 @extend_argument(i32 %a) {
  %wide = zext i32 %a to i64
  ret i64 %wide
}

; CHECK-LABEL: ordered_and_unequal:
; CHECK-NEXT: fcmp d0, d1
; CHECK-NEXT: fccmp d0, d1, #4, vc
; CHECK-NEXT: cset w0, ne
define i1 @ordered_and_unequal(double %a, double %b) {
  %differ = fcmp one double %a, %b
  ret i1 %differ
}

; The custom inserter splits the block.
; CHECK-LABEL: choose_quad:
; CHECK-NEXT: tb{{n?}}z w0, #0,
define fp128 @choose_quad(i1 %which, fp128 %yes, fp128 %no) {
  %result = select i1 %which, fp128 %yes, fp128 %no
  ret fp128 %result
}

; CHECK-LABEL: dense_switch:
; CHECK: cmp {{w[0-9]+}}, #4
; CHECK: br x
define i32 @dense_switch(i32 %key, i32 %a) {
entry:
  switch i32 %key, label %other [ i32 -1, label %one  i32 0, label %two  i32 2, label %one  i32 3, label %two ]
one:
  ret i32 %a
two:
  ret i32 2
other:
  ret i32 0
}

; CHECK-LABEL: wide_quotient:
; CHECK: bl __divti3
define i100 @wide_quotient(i100 %a, i100 %b) {
  %quotient = sdiv i100 %a, %b
  ret i100 %quotient
}
