; Blocks whose addresses are taken have different addresses, even when they are empty or cannot be reached.
; RUN: lockstep llc -O0 -verify-machineinstrs -filetype=obj %s -o %t.o && aarch64-linux-gnu-gcc %t.o -o %t.exe
; RUN: %exits 15 qemu-aarch64 -L /usr/aarch64-linux-gnu %t.exe
; RUN: lockstep llc -O2 -verify-machineinstrs %s -o %t.s && aarch64-linux-gnu-gcc %t.s -o %t.exe
; RUN: %exits 15 qemu-aarch64 -L /usr/aarch64-linux-gnu %t.exe

@labels = global [5 x ptr] [ptr blockaddress(@f, %first), ptr blockaddress(@f, %second), ptr blockaddress(@f, %last),
                            ptr blockaddress(@f, %lost), ptr blockaddress(@f, %also_lost)]

define void @f(ptr %target) {
  indirectbr ptr %target, [label %first, label %second, label %last]
first:
  br label %second
second:
  br label %last
last:
  ret void
lost:
  ret void
also_lost:
  ret void
}

; Bit N of the result says that labels N and N + 1 differ.
define i32 @main() {
entry:
  br label %loop
loop:
  %n = phi i32 [ 0, %entry ], [ %next, %loop ]
  %bits = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add i32 %n, 1
  %p = getelementptr ptr, ptr @labels, i32 %n
  %q = getelementptr ptr, ptr @labels, i32 %next
  %a = load volatile ptr, ptr %p
  %b = load volatile ptr, ptr %q
  %differ = icmp ne ptr %a, %b
  %bit = zext i1 %differ to i32
  %placed = shl i32 %bit, %n
  %more = or i32 %bits, %placed
  %again = icmp ult i32 %next, 4
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

; A comment names a block of a function that has been emitted already.
; RUN: lockstep llc -asm-verbose %s -o - | FileCheck %s
; CHECK: ret ptr blockaddress(@f, %first)
define ptr @later() {
  ret ptr blockaddress(@f, %first)
}
