; RUN: lockstep llc -O2 -global-isel=0 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: lockstep llc -O2 -global-isel=1 -verify-machineinstrs %s -o - | FileCheck %s

; The constant is made once, the pointer steps with the load, and the loop ends in its only branch.
; CHECK-LABEL: hash:
; CHECK: movk
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK-NEXT: ldrb {{w[0-9]+}}, [x0], #1
; CHECK-NOT: mov
; CHECK: b.ne [[LOOP]]
define i32 @hash(ptr %start, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %start, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %mixed, %loop ]
  %byte = load i8, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  %wide = zext i8 %byte to i32
  %joined = xor i32 %sum, %wide
  %mixed = mul i32 %joined, 16777619
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret i32 %mixed
}
