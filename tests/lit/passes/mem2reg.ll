; RUN: lockstep opt -S -verify-each -passes=mem2reg %s | FileCheck %s

; CHECK-LABEL: @loop(
; CHECK-NOT: alloca
; CHECK: head:
; CHECK-NEXT: %[[I:[0-9]+]] = phi i32 [ 0, %entry ], [ %next, %body ]
; CHECK-NEXT: %more = icmp slt i32 %[[I]], %n
; CHECK: %next = add i32 %[[I]], 1
; CHECK: ret i32 %[[I]]
define i32 @loop(i32 %n) {
entry:
  %i = alloca i32
  %scratch = alloca i32
  call void @llvm.lifetime.start.p0(ptr %i)
  store i32 0, ptr %i
  br label %head
head:
  %now = load i32, ptr %i
  %more = icmp slt i32 %now, %n
  br i1 %more, label %first, label %exit
first:
  store i32 %now, ptr %scratch
  br label %body
body:
  %again = load i32, ptr %scratch
  %next = add i32 %again, 1
  store i32 %next, ptr %i
  br label %head
exit:
  %last = load i32, ptr %i
  ret i32 %last
}

; CHECK-LABEL: @pinned(
; CHECK-NEXT: %escapes = alloca
; CHECK-NEXT: %volatile = alloca
; CHECK-NEXT: %punned = alloca
; CHECK-NEXT: %several = alloca
define void @pinned(ptr %out) {
  %escapes = alloca ptr
  %volatile = alloca i32
  %punned = alloca i32
  %several = alloca i32, i32 2
  store ptr %escapes, ptr %out
  store volatile i32 1, ptr %volatile
  store i8 1, ptr %punned
  store i32 1, ptr %several
  ret void
}

; CHECK-LABEL: @indirect(
; CHECK-NEXT: ret i32 7
define i32 @indirect() {
  %value = alloca i32
  %holder = alloca ptr
  store ptr %value, ptr %holder
  %pointer = load ptr, ptr %holder
  store i32 7, ptr %pointer
  %result = load i32, ptr %value
  ret i32 %result
}

; CHECK-LABEL: @unset(
; CHECK: phi i32 [ undef, %entry ], [ 1, %set ], [ poison, %never ]
define i32 @unset(i1 %c) {
entry:
  %x = alloca i32
  br i1 %c, label %set, label %join
set:
  store i32 1, ptr %x
  br label %join
never:
  %own = load i32, ptr %x
  store i32 %own, ptr %x
  br label %join
join:
  %result = load i32, ptr %x
  ret i32 %result
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT: alloca
define void @untouched() noinline optnone {
  %x = alloca i32
  ret void
}
