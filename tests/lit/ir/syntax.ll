; All that is read comes back: LLVM makes the same module of our output as of this file.
; RUN: lockstep opt -S %s -o %t.ll
; RUN: opt -S < %s | grep -v '^target datalayout' > %t.theirs
; RUN: opt -S < %t.ll | grep -v '^target datalayout' | diff %t.theirs -
; RUN: lockstep opt -S %t.ll | diff %t.ll -

source_filename = "a \22quoted\22 name.c"
target triple = "aarch64-unknown-linux-gnu"

%pair = type { i8, %"inner type" }
%"inner type" = type <{ i16, [3 x i24] }>
%unknown = type opaque

$shared = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\00\FF\\", align 1
@"a name" = dso_local global %pair { i8 -1, %"inner type" <{ i16 2, [3 x i24] [i24 1, i24 undef, i24 poison] }> }
@wide = internal global i200 -803469022129495137770981046170581301261101496891396417650688, section "s", align 64
@floats = global { half, bfloat, float, float, double, fp128 } { half 0xH3C00, bfloat 1.5, float 0x7FF4000000000000, float 0x36A0000000000000, double -1.0e-300, fp128 0xL00000000000000013FFF000000000000 }
@declared = external hidden global %unknown
@optional = extern_weak global i32
@local = thread_local(initialexec) global i32 0
@tentative = common global [1000000000 x i8] zeroinitializer
@shared = linkonce_odr global ptr getelementptr (i8, ptr @wide, i64 -3), comdat
@relative = constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @0 to i64), i64 ptrtoint (ptr @relative to i64)) to i32)]
@labels = global ptr blockaddress(@control, %there)
@lanes = global <4 x i1> <i1 true, i1 false, i1 undef, i1 true>
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @memory, ptr null }]
@other = weak alias i8, getelementptr (i8, ptr @wide, i64 1)
@same = alias i32, ptr @local

define internal fastcc noundef signext i8 @integers(i8 zeroext range(i8 -2, 7) %a, i64 %0) unnamed_addr #0 section "t" align 16 {
  %sum = add nuw nsw i8 %a, 1
  %2 = udiv exact i8 %sum, 3
  %3 = or disjoint i8 %2, 64
  %4 = zext nneg i8 %3 to i64
  %5 = icmp samesign ult i64 %4, %0
  %"odd name" = trunc nuw i64 %0 to i8
  %6 = select i1 %5, i8 %"odd name", i8 undef
  %7 = freeze i8 %6
  ret i8 %7
}

define double @reals(float nofpclass(nan ninf) %x, fp128 %q) {
  %1 = fpext float %x to double
  %2 = fadd fast double %1, 1.0
  %3 = fneg nnan nsz double %2
  %4 = fcmp ninf ult fp128 %q, %q
  %5 = uitofp nneg i1 %4 to double
  %6 = tail call contract double @llvm.fmuladd.f64(double %3, double %5, double 0x7FF8000000000001)
  ret double %6
}

define void @memory(ptr sret(%pair) align 8 %out, ptr byval(i64) %in, ...) {
  %slot = alloca %pair, i64 3, align 32
  %1 = getelementptr inbounds nuw %pair, ptr %slot, i64 1, i32 1, i32 1, i8 2
  %2 = getelementptr nusw i8, ptr %1, i64 -1
  %3 = load atomic volatile i32, ptr %2 syncscope("singlethread") acquire, align 4, !range !1
  store volatile i32 %3, ptr %out, align 1
  %4 = atomicrmw umax ptr %in, i64 1 seq_cst, align 8
  %5 = cmpxchg weak ptr %in, i64 %4, i64 0 acq_rel monotonic, align 8
  %6 = extractvalue { i64, i1 } %5, 1
  %7 = insertvalue { [2 x i1] } poison, i1 %6, 0, 1
  fence release
  %8 = call i32 (ptr, ...) @variadic(ptr noundef nonnull dereferenceable(4) @0, [2 x double] alignstack(8) zeroinitializer) #1
  %9 = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %8)
  ret void
}

define i32 @control(i32 %n, ptr %to) {
entry:
  switch i32 %n, label %there [
    i32 1, label %join
    i32 -2, label %join
  ], !prof !2

there:
  indirectbr ptr %to, [label %there, label %join]

join:
  %value = phi i32 [ 1, %entry ], [ 1, %entry ], [ %n, %there ]
  ret i32 %value

never:
  unreachable
}

define i32 @vectors(<4 x i32> %v, ptr %p) {
  %1 = add <4 x i32> %v, splat (i32 1)
  %2 = shufflevector <4 x i32> %1, <4 x i32> poison, <2 x i32> <i32 3, i32 poison>
  %3 = insertelement <2 x i32> %2, i32 5, i64 1
  %4 = getelementptr i32, ptr %p, <2 x i32> %3
  %5 = icmp eq <2 x ptr> %4, zeroinitializer
  %6 = bitcast <2 x i1> %5 to i2
  %7 = extractelement <4 x i32> %v, i2 %6
  %8 = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)
  ret i32 %8
}

declare i32 @variadic(ptr readonly captures(none), ...)
declare double @llvm.fmuladd.f64(double, double, double)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)

attributes #0 = { nounwind memory(argmem: read) uwtable(sync) "frame-pointer"="non-leaf" "flag" }
attributes #1 = { cold }

!llvm.ident = !{!0}
!0 = !{!"a compiler"}
!1 = !{i32 0, i32 10}
!2 = !{!"branch_weights", i32 1, i32 2, i32 3}
