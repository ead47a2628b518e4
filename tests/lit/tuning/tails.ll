; RUN: lockstep llc -O2 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: lockstep llc -O0 %s -o - | FileCheck %s --check-prefix=O0

declare i64 @g(i64)
declare i64 @nine(i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare void @fail(i32, i32, i32) noreturn

; CHECK-LABEL: marked:
; CHECK-NEXT: b g
; O0-LABEL: marked:
; O0: bl g
define i64 @marked(i64 %x) {
  %r = tail call i64 @g(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: unmarked:
; CHECK: bl g
define i64 @unmarked(i64 %x) {
  %r = call i64 @g(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: returns_something_else:
; CHECK: bl g
define i64 @returns_something_else(i64 %x) {
  %r = tail call i64 @g(i64 %x)
  ret i64 %x
}

; CHECK-LABEL: argument_on_the_stack:
; CHECK: bl nine
define i64 @argument_on_the_stack(i64 %x) {
  %r = tail call i64 @nine(i64 %x, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8)
  ret i64 %r
}

; CHECK-LABEL: target_in_a_saved_register:
; CHECK: mov x17, x19
; CHECK: ldr x19
; CHECK: br x17
define i64 @target_in_a_saved_register(ptr %target) {
  %x = call i64 @g(i64 0)
  %r = tail call i64 %target(i64 %x)
  ret i64 %r
}

; CHECK-LABEL: one_failure:
; CHECK: ret
; CHECK: bl fail
; CHECK-NOT: bl fail
define void @one_failure(i1 %a, i1 %b) {
  br i1 %a, label %first, label %next
first:
  call void @fail(i32 1, i32 2, i32 3)
  unreachable
next:
  br i1 %b, label %second, label %done
second:
  call void @fail(i32 1, i32 2, i32 3)
  unreachable
done:
  ret void
}

; CHECK-LABEL: keeps_its_frame:
; CHECK: bl g
define i64 @keeps_its_frame(i64 %x) "disable-tail-calls"="true" {
  %r = tail call i64 @g(i64 %x)
  ret i64 %r
}
