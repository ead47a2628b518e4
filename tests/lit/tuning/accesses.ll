; RUN: lockstep llc -O2 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: swap:
; CHECK-NEXT: ldp [[LOW:x[0-9]+]], [[HIGH:x[0-9]+]], [x0]
; CHECK-NEXT: stp [[HIGH]], [[LOW]], [x1]
define void @swap(ptr %from, ptr %to) {
  %from1 = getelementptr i64, ptr %from, i64 1
  %to1 = getelementptr i64, ptr %to, i64 1
  %low = load i64, ptr %from
  %high = load i64, ptr %from1
  store i64 %high, ptr %to
  store i64 %low, ptr %to1
  ret void
}

; CHECK-LABEL: a_store_between_may_alias:
; CHECK-NOT: ldp
; CHECK: ret
define i64 @a_store_between_may_alias(ptr %p, ptr %q) {
  %p1 = getelementptr i64, ptr %p, i64 1
  %low = load i64, ptr %p
  store i64 0, ptr %q
  %high = load i64, ptr %p1
  %r = add i64 %low, %high
  ret i64 %r
}

; CHECK-LABEL: volatile_stays_apart:
; CHECK-NOT: stp
; CHECK: ret
define void @volatile_stays_apart(ptr %p) {
  %p1 = getelementptr i64, ptr %p, i64 1
  store volatile i64 0, ptr %p
  store volatile i64 0, ptr %p1
  ret void
}
