; What one block computes and another could fold is folded, by either selector.
; RUN: lockstep llc -O2 -global-isel=0 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: lockstep llc -O2 -global-isel=1 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: offset:
; CHECK-NOT: add
; CHECK: ldr x0, [x0, #40]
define i64 @offset(ptr %p, i1 %c) {
  %field = getelementptr i8, ptr %p, i64 40
  br i1 %c, label %use, label %skip
use:
  %value = load i64, ptr %field
  ret i64 %value
skip:
  ret i64 0
}

; CHECK-LABEL: both:
; CHECK-NOT: cset
; CHECK: cb{{n?}}z w0
; CHECK-NEXT: cmp w1, #7
; CHECK-NEXT: b.
define void @both(i32 %a, i32 %b, ptr %p) {
  %first = icmp ne i32 %a, 0
  %second = icmp ult i32 %b, 7
  %all = select i1 %first, i1 %second, i1 false
  br i1 %all, label %yes, label %no
yes:
  store i32 1, ptr %p
  br label %no
no:
  ret void
}

; CHECK-LABEL: byte_from_another_block:
; CHECK: ldrb
; CHECK-NOT: #0xff
; CHECK: ret
define i32 @byte_from_another_block(ptr %p, i1 %c) {
  %byte = load i8, ptr %p
  br i1 %c, label %use, label %skip
use:
  %wide = zext i8 %byte to i32
  %product = mul i32 %wide, %wide
  br label %skip
skip:
  %r = phi i32 [ %product, %use ], [ 3, %0 ]
  ret i32 %r
}

; CHECK-LABEL: tenth:
; CHECK-NOT: udiv
; CHECK: umull
; CHECK-NEXT: lsr {{.*}}, #35
define i32 @tenth(i32 %x) {
  %r = udiv i32 %x, 10
  ret i32 %r
}
