; What clang 14 writes: typed pointers, older intrinsics, and constant expressions that are instructions today.
; RUN: lockstep opt -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mtriple=aarch64-linux-gnu %t.ll -o /dev/null

; CHECK: %node = type { ptr, ptr, [2 x i32] }
%node = type { %node*, i32 (%node*, ...)*, [2 x i32] }

@a = global %node zeroinitializer
@b = extern_weak global i32
; CHECK: @p = global ptr getelementptr (i8, ptr @a, i64 20)
@p = global i8* bitcast (i32* getelementptr inbounds (%node, %node* @a, i32 0, i32 2, i64 1) to i8*)

; CHECK-LABEL: @markers(
; CHECK-NEXT: %slot = alloca i32
; CHECK-NEXT: call void @llvm.lifetime.start.p0(ptr %slot)
; CHECK-NEXT: call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 4, i1 false)
; CHECK-NEXT: ret void
define void @markers() {
  %slot = alloca i32
  %bytes = bitcast i32* %slot to i8*
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %bytes)
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !0, metadata !DIExpression())
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 4, i1 false)
  ret void
}

; One marker that names no alloca takes the others with it.
; CHECK-LABEL: @untraceable(
; CHECK-NOT: lifetime
; CHECK: ret void
define void @untraceable(i1 %c, i8* %other) {
  %slot = alloca i8
  %either = select i1 %c, i8* %slot, i8* %other
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %either)
  call void @llvm.lifetime.end.p0i8(i64 1, i8* %slot)
  ret void
}

; CHECK-LABEL: @operand(
; CHECK-NEXT: %1 = icmp eq ptr @b, null
; CHECK-NEXT: %2 = zext i1 %1 to i32
; CHECK-NEXT: ret i32 %2
define i32 @operand() {
  ret i32 zext (i1 icmp eq (i32* @b, i32* null) to i32)
}

; Both edges bring one value, and a division runs only on its own edge.
; CHECK-LABEL: @edges(
; CHECK-NEXT: entry:
; CHECK-NEXT: switch i32 %n, label %join [
; CHECK-NEXT: i32 1, label %other
; CHECK-NEXT: i32 2, label %join
; CHECK: other:
; CHECK-NEXT: br i1 %c, label %[[EDGE:[0-9]+]], label %exit
; CHECK: phi i64 [ 7, %entry ], [ 7, %entry ], [ %[[QUOTIENT:[0-9]+]], %[[EDGE]] ]
; CHECK: [[EDGE]]:
; CHECK-NEXT: %[[ADDRESS:[0-9]+]] = ptrtoint ptr @b to i64
; CHECK-NEXT: %[[QUOTIENT]] = udiv i64 1, %[[ADDRESS]]
; CHECK-NEXT: br label %join
define i64 @edges(i32 %n, i1 %c) {
entry:
  switch i32 %n, label %join [ i32 1, label %other
                               i32 2, label %join ]
other:
  br i1 %c, label %join, label %exit
join:
  %v = phi i64 [ add (i64 3, i64 4), %entry ], [ 7, %entry ], [ udiv (i64 1, i64 ptrtoint (i32* @b to i64)), %other ]
  ret i64 %v
exit:
  ret i64 0
}

; CHECK-LABEL: @two_edges(
; CHECK: %[[ADDRESS:[0-9]+]] = ptrtoint ptr @a to i64
; CHECK-NEXT: br i1
; CHECK: phi i64 [ %[[ADDRESS]], %entry ], [ %[[ADDRESS]], %entry ]
define i64 @two_edges(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %v = phi i64 [ ptrtoint (%node* @a to i64), %entry ], [ ptrtoint (%node* @a to i64), %entry ]
  ret i64 %v
}

declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture)
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture)
declare void @llvm.memset.p0i8.i64(i8* nocapture writeonly, i8, i64, i1 immarg)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
!0 = !{}
