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

@counters = internal global [4 x i32] zeroinitializer
@bytes = internal global [8 x i8] zeroinitializer

; CHECK-LABEL: page_offset:
; CHECK-NEXT: adrp [[PAGE:x[0-9]+]], counters+4
; CHECK-NEXT: ldr w0, [[[PAGE]], :lo12:counters+4]
define i32 @page_offset() {
  %r = load i32, ptr getelementptr (i32, ptr @counters, i64 1)
  ret i32 %r
}

; CHECK-LABEL: page_offset_needs_alignment:
; CHECK: add {{.*}}, :lo12:bytes
define i32 @page_offset_needs_alignment() {
  %r = load i32, ptr @bytes, align 1
  ret i32 %r
}

; CHECK-LABEL: a_signal_fence_keeps_the_order:
; CHECK-NEXT: str x1, [x0]
; CHECK-NEXT: str x3, [x0, #64]
; CHECK-NEXT: str x2, [x0, #8]
define void @a_signal_fence_keeps_the_order(ptr %p, i64 %a, i64 %b, i64 %flag) {
  %next = getelementptr i8, ptr %p, i64 8
  %far = getelementptr i8, ptr %p, i64 64
  store i64 %a, ptr %p
  fence syncscope("singlethread") seq_cst
  store i64 %flag, ptr %far
  call void asm sideeffect "", "~{memory}"()
  store i64 %b, ptr %next
  ret void
}
