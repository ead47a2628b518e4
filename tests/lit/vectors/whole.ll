; Vectors inside aggregates, lanes that are addresses or fp128, and the rarer intrinsics on whole vectors.
; RUN: lockstep llc -O0 -verify-machineinstrs -relocation-model=pic -filetype=obj %s -o %t.0.o
; RUN: lockstep llc -O2 -verify-machineinstrs -relocation-model=pic -filetype=obj %s -o %t.2.o
; RUN: for level in 0 2; do \
; RUN:   aarch64-linux-gnu-gcc %t.$level.o -lm -o %t && qemu-aarch64 -L /usr/aarch64-linux-gnu %t | FileCheck %s || exit 1; \
; RUN: done

@format = private constant [5 x i8] c"%ld\0A\00"
@numbers = global [4 x i64] [i64 10, i64 20, i64 30, i64 40]
declare i32 @printf(ptr, ...)

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define {i8, [2 x <3 x i16>], <2 x fp128>} @pass(i1 %keeps, {i8, [2 x <3 x i16>], <2 x fp128>} %value) {
  %result = select i1 %keeps, {i8, [2 x <3 x i16>], <2 x fp128>} %value, {i8, [2 x <3 x i16>], <2 x fp128>} zeroinitializer
  ret {i8, [2 x <3 x i16>], <2 x fp128>} %result
}

define i32 @main() {
  %numbers = load <4 x i64>, ptr @numbers, align 8

  ; CHECK: 30
  %low = icmp ult <4 x i64> %numbers, splat (i64 35)
  %last = call i64 @llvm.experimental.vector.extract.last.active(<4 x i64> %numbers, <4 x i1> %low, i64 -1)
  call void @print(i64 %last)

  ; CHECK-NEXT: -1
  %none = call i64 @llvm.experimental.vector.extract.last.active(<4 x i64> %numbers, <4 x i1> zeroinitializer, i64 -1)
  call void @print(i64 %none)

  ; CHECK-NEXT: 103
  %partial = call <2 x i64> @llvm.vector.partial.reduce.add(<2 x i64> <i64 1, i64 2>, <4 x i64> %numbers)
  %sum = call i64 @llvm.vector.reduce.add(<2 x i64> %partial)
  call void @print(i64 %sum)

  ; CHECK-NEXT: 240000
  %floats = uitofp <4 x i64> %numbers to <4 x float>
  %three = shufflevector <4 x float> %floats, <4 x float> poison, <3 x i32> <i32 3, i32 1, i32 2>
  %product = call reassoc float @llvm.vector.reduce.fmul(float 10.0, <3 x float> %three)
  %whole = fptosi float %product to i64
  call void @print(i64 %whole)

  ; CHECK-NEXT: 40
  %addresses = getelementptr i64, <2 x ptr> <ptr null, ptr @numbers>, <2 x i8> <i8 1, i8 3>
  %address = extractelement <2 x ptr> %addresses, i64 1
  %loaded = load i64, ptr %address
  call void @print(i64 %loaded)

  ; CHECK-NEXT: -15
  %start = insertvalue {i8, [2 x <3 x i16>], <2 x fp128>} zeroinitializer, <3 x i16> <i16 1, i16 2, i16 -3>, 1, 1
  %fives = sitofp <2 x i8> splat (i8 5) to <2 x fp128>
  %sent = insertvalue {i8, [2 x <3 x i16>], <2 x fp128>} %start, <2 x fp128> %fives, 2
  %back = call {i8, [2 x <3 x i16>], <2 x fp128>} @pass(i1 true, {i8, [2 x <3 x i16>], <2 x fp128>} %sent)
  %shorts = extractvalue {i8, [2 x <3 x i16>], <2 x fp128>} %back, 1, 1
  %quads = extractvalue {i8, [2 x <3 x i16>], <2 x fp128>} %back, 2
  %two = shufflevector <3 x i16> %shorts, <3 x i16> poison, <2 x i32> <i32 0, i32 2>
  %wide = sitofp <2 x i16> %two to <2 x fp128>
  %scaled = fmul <2 x fp128> %wide, %quads
  %integers = fptosi <2 x fp128> %scaled to <2 x i64>
  %least = call i64 @llvm.vector.reduce.smin(<2 x i64> %integers)
  call void @print(i64 %least)
  ret i32 0
}
