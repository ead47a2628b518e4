; ModuleID = 'floating_point.c'
source_filename = "floating_point.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@solution = dso_local global [3 x double] zeroinitializer, align 8

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i32 noundef %0, i8 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i8, align 1
  %5 = alloca [3 x [4 x double]], align 8
  %6 = alloca double, align 8
  %7 = alloca double, align 8
  %8 = alloca double, align 8
  %9 = alloca i64, align 8
  store i32 %0, ptr %3, align 4
  store i8 %1, ptr %4, align 1
  store double 3.000000e+02, ptr %5, align 8
  %10 = getelementptr inbounds double, ptr %5, i64 1
  %11 = load i8, ptr %4, align 1
  %12 = sitofp i8 %11 to double
  store double %12, ptr %10, align 8
  %13 = getelementptr inbounds double, ptr %5, i64 2
  store double 1.000000e+00, ptr %13, align 8
  %14 = getelementptr inbounds double, ptr %5, i64 3
  %15 = load i32, ptr %3, align 4
  %16 = sitofp i32 %15 to double
  store double %16, ptr %14, align 8
  %17 = getelementptr inbounds [4 x double], ptr %5, i64 1
  store double -2.000000e+00, ptr %17, align 8
  %18 = getelementptr inbounds double, ptr %17, i64 1
  store double 4.005000e+02, ptr %18, align 8
  %19 = getelementptr inbounds double, ptr %17, i64 2
  %20 = load i8, ptr %4, align 1
  %21 = sitofp i8 %20 to double
  store double %21, ptr %19, align 8
  %22 = getelementptr inbounds double, ptr %17, i64 3
  store double 7.000000e+00, ptr %22, align 8
  %23 = getelementptr inbounds [4 x double], ptr %5, i64 2
  %24 = load i8, ptr %4, align 1
  %25 = sitofp i8 %24 to double
  store double %25, ptr %23, align 8
  %26 = getelementptr inbounds double, ptr %23, i64 1
  store double 1.250000e-01, ptr %26, align 8
  %27 = getelementptr inbounds double, ptr %23, i64 2
  store double -5.000000e+02, ptr %27, align 8
  %28 = getelementptr inbounds double, ptr %23, i64 3
  %29 = load i32, ptr %3, align 4
  %30 = sitofp i32 %29 to double
  %31 = fneg double %30
  store double %31, ptr %28, align 8
  %32 = getelementptr inbounds [3 x [4 x double]], ptr %5, i64 0, i64 0
  call void @solve(ptr noundef %32)
  %33 = load double, ptr @solution, align 8
  %34 = load double, ptr @solution, align 8
  %35 = fmul double %33, %34
  %36 = load double, ptr getelementptr inbounds ([3 x double], ptr @solution, i64 0, i64 1), align 8
  %37 = load double, ptr getelementptr inbounds ([3 x double], ptr @solution, i64 0, i64 1), align 8
  %38 = fmul double %36, %37
  %39 = fadd double %35, %38
  %40 = call double @llvm.sqrt.f64(double %39)
  store double %40, ptr %6, align 8
  %41 = load double, ptr @solution, align 8
  %42 = call double @llvm.floor.f64(double %41)
  %43 = load double, ptr getelementptr inbounds ([3 x double], ptr @solution, i64 0, i64 1), align 8
  %44 = call double @llvm.ceil.f64(double %43)
  %45 = fadd double %42, %44
  %46 = load double, ptr getelementptr inbounds ([3 x double], ptr @solution, i64 0, i64 2), align 8
  %47 = call double @llvm.round.f64(double %46)
  %48 = fadd double %45, %47
  store double %48, ptr %7, align 8
  %49 = load double, ptr %6, align 8
  %50 = frem double %49, 3.500000e+00
  %51 = load i8, ptr %4, align 1
  %52 = sitofp i8 %51 to double
  %53 = call double @llvm.copysign.f64(double %50, double %52)
  store double %53, ptr %8, align 8
  %54 = load double, ptr %7, align 8
  %55 = fmul double %54, 1.600000e+01
  %56 = load double, ptr %8, align 8
  %57 = fmul double %56, 1.024000e+03
  %58 = fadd double %55, %57
  %59 = fptosi double %58 to i64
  %60 = load double, ptr %6, align 8
  %61 = call i1 @llvm.is.fpclass.f64(double %60, i32 264)
  %62 = zext i1 %61 to i32
  %63 = sext i32 %62 to i64
  %64 = add i64 %59, %63
  store i64 %64, ptr %9, align 8
  %65 = load i64, ptr %9, align 8
  %66 = mul i64 %65, 41
  %67 = load i8, ptr %4, align 1
  %68 = sext i8 %67 to i32
  %69 = sitofp i32 %68 to float
  %70 = fdiv float %69, 8.000000e+01
  %71 = load i32, ptr %3, align 4
  %72 = srem i32 %71, 100
  %73 = sitofp i32 %72 to float
  %74 = fdiv float %73, 9.000000e+01
  %75 = call i32 @escape_time(float noundef %70, float noundef %74)
  %76 = sext i32 %75 to i64
  %77 = add i64 %66, %76
  store i64 %77, ptr %9, align 8
  %78 = load i64, ptr %9, align 8
  %79 = load i8, ptr %4, align 1
  %80 = sext i8 %79 to i32
  %81 = sitofp i32 %80 to fp128
  %82 = fdiv fp128 %81, 0xL00000000000000004005000000000000
  %83 = call fp128 @exponential(fp128 noundef %82)
  %84 = fmul fp128 %83, 0xL00000000000000004030C6BF52634000
  %85 = fptoui fp128 %84 to i64
  %86 = xor i64 %78, %85
  ret i64 %86
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @solve(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca double, align 8
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca double, align 8
  %9 = alloca i32, align 4
  store ptr %0, ptr %2, align 8
  store i32 0, ptr %3, align 4
  br label %10

10:                                               ; preds = %69, %1
  %11 = load i32, ptr %3, align 4
  %12 = icmp slt i32 %11, 3
  br i1 %12, label %13, label %72

13:                                               ; preds = %10
  %14 = load i32, ptr %3, align 4
  %15 = add nsw i32 %14, 1
  store i32 %15, ptr %4, align 4
  br label %16

16:                                               ; preds = %65, %13
  %17 = load i32, ptr %4, align 4
  %18 = icmp slt i32 %17, 3
  br i1 %18, label %19, label %68

19:                                               ; preds = %16
  %20 = load ptr, ptr %2, align 8
  %21 = load i32, ptr %4, align 4
  %22 = sext i32 %21 to i64
  %23 = getelementptr inbounds [4 x double], ptr %20, i64 %22
  %24 = load i32, ptr %3, align 4
  %25 = sext i32 %24 to i64
  %26 = getelementptr inbounds [4 x double], ptr %23, i64 0, i64 %25
  %27 = load double, ptr %26, align 8
  %28 = load ptr, ptr %2, align 8
  %29 = load i32, ptr %3, align 4
  %30 = sext i32 %29 to i64
  %31 = getelementptr inbounds [4 x double], ptr %28, i64 %30
  %32 = load i32, ptr %3, align 4
  %33 = sext i32 %32 to i64
  %34 = getelementptr inbounds [4 x double], ptr %31, i64 0, i64 %33
  %35 = load double, ptr %34, align 8
  %36 = fdiv double %27, %35
  store double %36, ptr %5, align 8
  %37 = load i32, ptr %3, align 4
  store i32 %37, ptr %6, align 4
  br label %38

38:                                               ; preds = %61, %19
  %39 = load i32, ptr %6, align 4
  %40 = icmp sle i32 %39, 3
  br i1 %40, label %41, label %64

41:                                               ; preds = %38
  %42 = load double, ptr %5, align 8
  %43 = load ptr, ptr %2, align 8
  %44 = load i32, ptr %3, align 4
  %45 = sext i32 %44 to i64
  %46 = getelementptr inbounds [4 x double], ptr %43, i64 %45
  %47 = load i32, ptr %6, align 4
  %48 = sext i32 %47 to i64
  %49 = getelementptr inbounds [4 x double], ptr %46, i64 0, i64 %48
  %50 = load double, ptr %49, align 8
  %51 = fmul double %42, %50
  %52 = load ptr, ptr %2, align 8
  %53 = load i32, ptr %4, align 4
  %54 = sext i32 %53 to i64
  %55 = getelementptr inbounds [4 x double], ptr %52, i64 %54
  %56 = load i32, ptr %6, align 4
  %57 = sext i32 %56 to i64
  %58 = getelementptr inbounds [4 x double], ptr %55, i64 0, i64 %57
  %59 = load double, ptr %58, align 8
  %60 = fsub double %59, %51
  store double %60, ptr %58, align 8
  br label %61

61:                                               ; preds = %41
  %62 = load i32, ptr %6, align 4
  %63 = add nsw i32 %62, 1
  store i32 %63, ptr %6, align 4
  br label %38, !llvm.loop !6

64:                                               ; preds = %38
  br label %65

65:                                               ; preds = %64
  %66 = load i32, ptr %4, align 4
  %67 = add nsw i32 %66, 1
  store i32 %67, ptr %4, align 4
  br label %16, !llvm.loop !8

68:                                               ; preds = %16
  br label %69

69:                                               ; preds = %68
  %70 = load i32, ptr %3, align 4
  %71 = add nsw i32 %70, 1
  store i32 %71, ptr %3, align 4
  br label %10, !llvm.loop !9

72:                                               ; preds = %10
  store i32 3, ptr %7, align 4
  br label %73

73:                                               ; preds = %108, %72
  %74 = load i32, ptr %7, align 4
  %75 = add nsw i32 %74, -1
  store i32 %75, ptr %7, align 4
  %76 = icmp sgt i32 %74, 0
  br i1 %76, label %77, label %122

77:                                               ; preds = %73
  %78 = load ptr, ptr %2, align 8
  %79 = load i32, ptr %7, align 4
  %80 = sext i32 %79 to i64
  %81 = getelementptr inbounds [4 x double], ptr %78, i64 %80
  %82 = getelementptr inbounds [4 x double], ptr %81, i64 0, i64 3
  %83 = load double, ptr %82, align 8
  store double %83, ptr %8, align 8
  %84 = load i32, ptr %7, align 4
  %85 = add nsw i32 %84, 1
  store i32 %85, ptr %9, align 4
  br label %86

86:                                               ; preds = %105, %77
  %87 = load i32, ptr %9, align 4
  %88 = icmp slt i32 %87, 3
  br i1 %88, label %89, label %108

89:                                               ; preds = %86
  %90 = load ptr, ptr %2, align 8
  %91 = load i32, ptr %7, align 4
  %92 = sext i32 %91 to i64
  %93 = getelementptr inbounds [4 x double], ptr %90, i64 %92
  %94 = load i32, ptr %9, align 4
  %95 = sext i32 %94 to i64
  %96 = getelementptr inbounds [4 x double], ptr %93, i64 0, i64 %95
  %97 = load double, ptr %96, align 8
  %98 = fneg double %97
  %99 = load i32, ptr %9, align 4
  %100 = sext i32 %99 to i64
  %101 = getelementptr inbounds [3 x double], ptr @solution, i64 0, i64 %100
  %102 = load double, ptr %101, align 8
  %103 = load double, ptr %8, align 8
  %104 = call double @llvm.fma.f64(double %98, double %102, double %103)
  store double %104, ptr %8, align 8
  br label %105

105:                                              ; preds = %89
  %106 = load i32, ptr %9, align 4
  %107 = add nsw i32 %106, 1
  store i32 %107, ptr %9, align 4
  br label %86, !llvm.loop !10

108:                                              ; preds = %86
  %109 = load double, ptr %8, align 8
  %110 = load ptr, ptr %2, align 8
  %111 = load i32, ptr %7, align 4
  %112 = sext i32 %111 to i64
  %113 = getelementptr inbounds [4 x double], ptr %110, i64 %112
  %114 = load i32, ptr %7, align 4
  %115 = sext i32 %114 to i64
  %116 = getelementptr inbounds [4 x double], ptr %113, i64 0, i64 %115
  %117 = load double, ptr %116, align 8
  %118 = fdiv double %109, %117
  %119 = load i32, ptr %7, align 4
  %120 = sext i32 %119 to i64
  %121 = getelementptr inbounds [3 x double], ptr @solution, i64 0, i64 %120
  store double %118, ptr %121, align 8
  br label %73, !llvm.loop !11

122:                                              ; preds = %73
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.sqrt.f64(double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.floor.f64(double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.ceil.f64(double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.round.f64(double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.copysign.f64(double, double) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.is.fpclass.f64(double, i32 immarg) #1

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @escape_time(float noundef %0, float noundef %1) #0 {
  %3 = alloca float, align 4
  %4 = alloca float, align 4
  %5 = alloca float, align 4
  %6 = alloca float, align 4
  %7 = alloca i32, align 4
  %8 = alloca float, align 4
  store float %0, ptr %3, align 4
  store float %1, ptr %4, align 4
  store float 0.000000e+00, ptr %5, align 4
  store float 0.000000e+00, ptr %6, align 4
  store i32 0, ptr %7, align 4
  br label %9

9:                                                ; preds = %40, %2
  %10 = load i32, ptr %7, align 4
  %11 = icmp slt i32 %10, 20
  br i1 %11, label %12, label %21

12:                                               ; preds = %9
  %13 = load float, ptr %5, align 4
  %14 = load float, ptr %5, align 4
  %15 = fmul float %13, %14
  %16 = load float, ptr %6, align 4
  %17 = load float, ptr %6, align 4
  %18 = fmul float %16, %17
  %19 = fadd float %15, %18
  %20 = fcmp ole float %19, 4.000000e+00
  br label %21

21:                                               ; preds = %12, %9
  %22 = phi i1 [ false, %9 ], [ %20, %12 ]
  br i1 %22, label %23, label %43

23:                                               ; preds = %21
  %24 = load float, ptr %5, align 4
  %25 = load float, ptr %5, align 4
  %26 = fmul float %24, %25
  %27 = load float, ptr %6, align 4
  %28 = load float, ptr %6, align 4
  %29 = fmul float %27, %28
  %30 = fsub float %26, %29
  %31 = load float, ptr %3, align 4
  %32 = fadd float %30, %31
  store float %32, ptr %8, align 4
  %33 = load float, ptr %5, align 4
  %34 = fmul float 2.000000e+00, %33
  %35 = load float, ptr %6, align 4
  %36 = fmul float %34, %35
  %37 = load float, ptr %4, align 4
  %38 = fadd float %36, %37
  store float %38, ptr %6, align 4
  %39 = load float, ptr %8, align 4
  store float %39, ptr %5, align 4
  br label %40

40:                                               ; preds = %23
  %41 = load i32, ptr %7, align 4
  %42 = add nsw i32 %41, 1
  store i32 %42, ptr %7, align 4
  br label %9, !llvm.loop !12

43:                                               ; preds = %21
  %44 = load i32, ptr %7, align 4
  ret i32 %44
}

; Function Attrs: noinline nounwind optnone uwtable
define internal fp128 @exponential(fp128 noundef %0) #0 {
  %2 = alloca fp128, align 16
  %3 = alloca fp128, align 16
  %4 = alloca fp128, align 16
  %5 = alloca i32, align 4
  store fp128 %0, ptr %2, align 16
  store fp128 0xL00000000000000003FFF000000000000, ptr %3, align 16
  store fp128 0xL00000000000000003FFF000000000000, ptr %4, align 16
  store i32 1, ptr %5, align 4
  br label %6

6:                                                ; preds = %28, %1
  %7 = load i32, ptr %5, align 4
  %8 = icmp slt i32 %7, 12
  br i1 %8, label %9, label %17

9:                                                ; preds = %6
  %10 = load fp128, ptr %4, align 16
  %11 = fcmp ogt fp128 %10, 0xL4B2E62D01511F12A3FE112E0BE826D69
  br i1 %11, label %15, label %12

12:                                               ; preds = %9
  %13 = load fp128, ptr %4, align 16
  %14 = fcmp olt fp128 %13, 0xL4B2E62D01511F12ABFE112E0BE826D69
  br label %15

15:                                               ; preds = %12, %9
  %16 = phi i1 [ true, %9 ], [ %14, %12 ]
  br label %17

17:                                               ; preds = %15, %6
  %18 = phi i1 [ false, %6 ], [ %16, %15 ]
  br i1 %18, label %19, label %31

19:                                               ; preds = %17
  %20 = load fp128, ptr %2, align 16
  %21 = load i32, ptr %5, align 4
  %22 = sitofp i32 %21 to fp128
  %23 = fdiv fp128 %20, %22
  %24 = load fp128, ptr %4, align 16
  %25 = fmul fp128 %24, %23
  store fp128 %25, ptr %4, align 16
  %26 = load fp128, ptr %3, align 16
  %27 = fadd fp128 %26, %25
  store fp128 %27, ptr %3, align 16
  br label %28

28:                                               ; preds = %19
  %29 = load i32, ptr %5, align 4
  %30 = add nsw i32 %29, 1
  store i32 %30, ptr %5, align 4
  br label %6, !llvm.loop !13

31:                                               ; preds = %17
  %32 = load fp128, ptr %3, align 16
  ret fp128 %32
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fma.f64(double, double, double) #1

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 4}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
!10 = distinct !{!10, !7}
!11 = distinct !{!11, !7}
!12 = distinct !{!12, !7}
!13 = distinct !{!13, !7}
