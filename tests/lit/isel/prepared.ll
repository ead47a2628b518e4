; What preparation rewrites and the program generator does not make, run through both selectors.
; RUN: lockstep llc -O0 -verify-machineinstrs -filetype=obj %s -o %t.0.o
; RUN: lockstep llc -O2 -verify-machineinstrs -filetype=obj %s -o %t.2.o
; RUN: aarch64-linux-gnu-gcc -static %t.0.o -lm -o %t.0 && qemu-aarch64 %t.0 | FileCheck %s
; RUN: aarch64-linux-gnu-gcc -static %t.2.o -lm -o %t.2 && qemu-aarch64 %t.2 | FileCheck %s

@integer = private constant [5 x i8] c"%ld\0A\00"
@real = private constant [4 x i8] c"%g\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @integer, i64 %value)
  ret void
}

define void @show_real(double %value) {
  call i32 (ptr, ...) @printf(ptr @real, double %value)
  ret void
}

define i64 @two_indirect_branches(i1 %first, i1 %low) {
entry:
  %target = select i1 %low, ptr blockaddress(@two_indirect_branches, %small), ptr blockaddress(@two_indirect_branches, %large)
  br i1 %first, label %one, label %two
one:
  indirectbr ptr %target, [label %small, label %large]
two:
  indirectbr ptr %target, [label %large, label %small]
small:
  %units = phi i64 [1, %one], [2, %two]
  ret i64 %units
large:
  %tens = phi i64 [10, %one], [20, %two]
  ret i64 %tens
}

define i32 @main() {
  ; CHECK: {{^}}1{{$}}
  ; CHECK-NEXT: {{^}}2{{$}}
  ; CHECK-NEXT: {{^}}10{{$}}
  ; CHECK-NEXT: {{^}}20{{$}}
  %a = call i64 @two_indirect_branches(i1 true, i1 true)
  call void @show(i64 %a)
  %b = call i64 @two_indirect_branches(i1 false, i1 true)
  call void @show(i64 %b)
  %c = call i64 @two_indirect_branches(i1 true, i1 false)
  call void @show(i64 %c)
  %d = call i64 @two_indirect_branches(i1 false, i1 false)
  call void @show(i64 %d)

  ; Each output of an empty template holds the input that is tied to it.
  ; CHECK-NEXT: {{^}}7{{$}}
  ; CHECK-NEXT: {{^}}9{{$}}
  %slot = alloca i64
  %tied = call { i64, i64 } asm sideeffect "", "=r,=*rm,=r,2,0,1,~{memory}"(ptr elementtype(i64) %slot, i64 7, i64 8, i64 9)
  %second = extractvalue { i64, i64 } %tied, 1
  call void @show(i64 %second)
  %stored = load i64, ptr %slot
  call void @show(i64 %stored)

  ; CHECK-NEXT: {{^}}0.75{{$}}
  ; CHECK-NEXT: {{^}}4{{$}}
  %split = call { double, i64 } @llvm.frexp.f64.i64(double 12.0)
  %fraction = extractvalue { double, i64 } %split, 0
  call void @show_real(double %fraction)
  %exponent = extractvalue { double, i64 } %split, 1
  call void @show(i64 %exponent)

  ; An exponent beyond an int still overflows.
  ; CHECK-NEXT: {{^}}inf{{$}}
  %huge = call double @llvm.ldexp.f64.i64(double 1.0, i64 4294967296)
  call void @show_real(double %huge)

  ; CHECK-NEXT: {{^}}3.5{{$}}
  store double 1.25, ptr %slot
  %old = atomicrmw fadd ptr %slot, double 2.25 seq_cst
  %new = load atomic double, ptr %slot acquire, align 8
  call void @show_real(double %new)
  ret i32 0
}

declare { double, i64 } @llvm.frexp.f64.i64(double)
declare double @llvm.ldexp.f64.i64(double, i64)
