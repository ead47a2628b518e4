; ModuleID = 'floating_point.c'
source_filename = "floating_point.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@solution = dso_local local_unnamed_addr global [3 x double] zeroinitializer, align 8

; Function Attrs: nofree norecurse nosync nounwind memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i32 noundef %0, i8 noundef %1) local_unnamed_addr #0 {
  %3 = sitofp i8 %1 to double
  %4 = sitofp i32 %0 to double
  %5 = fneg double %4
  %6 = fmul double %3, 0x3F7B4E81B4E81B4F
  %7 = fadd double %6, 4.005000e+02
  %8 = fadd double %3, 0x3F7B4E81B4E81B4F
  %9 = fmul double %4, 0x3F7B4E81B4E81B4F
  %10 = fadd double %9, 7.000000e+00
  %11 = fdiv double %3, 3.000000e+02
  %12 = fmul double %11, %3
  %13 = fsub double 1.250000e-01, %12
  %14 = fsub double -5.000000e+02, %11
  %15 = fmul double %11, %4
  %16 = fsub double %5, %15
  %17 = fdiv double %13, %7
  %18 = fmul double %8, %17
  %19 = fsub double %14, %18
  %20 = fmul double %10, %17
  %21 = fsub double %16, %20
  %22 = fdiv double %21, %19
  store double %22, ptr getelementptr inbounds nuw (i8, ptr @solution, i64 16), align 8, !tbaa !10
  %23 = fneg double %8
  %24 = tail call double @llvm.fma.f64(double %23, double %22, double %10)
  %25 = fdiv double %24, %7
  store double %25, ptr getelementptr inbounds nuw (i8, ptr @solution, i64 8), align 8, !tbaa !10
  %26 = fneg double %3
  %27 = tail call double @llvm.fma.f64(double %26, double %25, double %4)
  %28 = fsub double %27, %22
  %29 = fdiv double %28, 3.000000e+02
  store double %29, ptr @solution, align 8, !tbaa !10
  %30 = sitofp i8 %1 to float
  %31 = fdiv float %30, 8.000000e+01
  %32 = srem i32 %0, 100
  %33 = sitofp i32 %32 to float
  %34 = fdiv float %33, 9.000000e+01
  br label %35

35:                                               ; preds = %43, %2
  %36 = phi float [ 0.000000e+00, %2 ], [ %45, %43 ]
  %37 = phi i32 [ 0, %2 ], [ %49, %43 ]
  %38 = phi float [ 0.000000e+00, %2 ], [ %48, %43 ]
  %39 = fmul float %36, %36
  %40 = fmul float %38, %38
  %41 = fadd float %39, %40
  %42 = fcmp ugt float %41, 4.000000e+00
  br i1 %42, label %51, label %43

43:                                               ; preds = %35
  %44 = fsub float %39, %40
  %45 = fadd float %31, %44
  %46 = fmul float %36, 2.000000e+00
  %47 = fmul float %46, %38
  %48 = fadd float %34, %47
  %49 = add nuw nsw i32 %37, 1
  %50 = icmp eq i32 %49, 20
  br i1 %50, label %51, label %35, !llvm.loop !12

51:                                               ; preds = %35, %43
  %52 = phi i32 [ 20, %43 ], [ %37, %35 ]
  %53 = sitofp i8 %1 to fp128
  %54 = fmul fp128 %53, 0xL00000000000000003FF9000000000000
  br label %55

55:                                               ; preds = %55, %51
  %56 = phi i32 [ 1, %51 ], [ %63, %55 ]
  %57 = phi fp128 [ 0xL00000000000000003FFF000000000000, %51 ], [ %61, %55 ]
  %58 = phi fp128 [ 0xL00000000000000003FFF000000000000, %51 ], [ %62, %55 ]
  %59 = uitofp nneg i32 %56 to fp128
  %60 = fdiv fp128 %54, %59
  %61 = fmul fp128 %57, %60
  %62 = fadd fp128 %58, %61
  %63 = add nuw nsw i32 %56, 1
  %64 = icmp samesign ult i32 %56, 11
  %65 = tail call fp128 @llvm.fabs.f128(fp128 %61)
  %66 = fcmp ogt fp128 %65, 0xL4B2E62D01511F12A3FE112E0BE826D69
  %67 = select i1 %64, i1 %66, i1 false
  br i1 %67, label %55, label %68, !llvm.loop !14

68:                                               ; preds = %55
  %69 = tail call double @llvm.floor.f64(double %29)
  %70 = tail call double @llvm.ceil.f64(double %25)
  %71 = fadd double %70, %69
  %72 = tail call double @llvm.round.f64(double %22)
  %73 = fadd double %72, %71
  %74 = fmul double %73, 1.600000e+01
  %75 = fmul double %29, %29
  %76 = fmul double %25, %25
  %77 = fadd double %76, %75
  %78 = tail call double @llvm.sqrt.f64(double %77)
  %79 = frem double %78, 3.500000e+00
  %80 = tail call double @llvm.copysign.f64(double %79, double %3)
  %81 = fmul double %80, 1.024000e+03
  %82 = fadd double %74, %81
  %83 = fptosi double %82 to i64
  %84 = tail call i1 @llvm.is.fpclass.f64(double %78, i32 256)
  %85 = zext i1 %84 to i64
  %86 = add i64 %83, %85
  %87 = mul i64 %86, 41
  %88 = zext nneg i32 %52 to i64
  %89 = add i64 %87, %88
  %90 = fmul fp128 %62, 0xL00000000000000004030C6BF52634000
  %91 = fptoui fp128 %90 to i64
  %92 = xor i64 %89, %91
  ret i64 %92
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.sqrt.f64(double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.floor.f64(double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.ceil.f64(double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.round.f64(double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.copysign.f64(double, double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.is.fpclass.f64(double, i32 immarg) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fma.f64(double, double, double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare fp128 @llvm.fabs.f128(fp128) #2

attributes #0 = { nofree norecurse nosync nounwind memory(write, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}
!llvm.errno.tbaa = !{!6}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 4}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{!7, !7, i64 0}
!7 = !{!"int", !8, i64 0}
!8 = !{!"omnipotent char", !9, i64 0}
!9 = !{!"Simple C/C++ TBAA"}
!10 = !{!11, !11, i64 0}
!11 = !{!"double", !8, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = distinct !{!14, !13}
