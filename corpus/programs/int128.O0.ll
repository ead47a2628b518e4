; ModuleID = 'int128.c'
source_filename = "int128.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@generator = dso_local global i128 9600629759793949339, align 16

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i128 @clamp(i32 noundef %0, i128 noundef %1, i128 noundef %2, i128 noundef %3, i128 noundef %4) #0 {
  %6 = alloca i32, align 4
  %7 = alloca i128, align 16
  %8 = alloca i128, align 16
  %9 = alloca i128, align 16
  %10 = alloca i128, align 16
  store i32 %0, ptr %6, align 4
  store i128 %1, ptr %7, align 16
  store i128 %2, ptr %8, align 16
  store i128 %3, ptr %9, align 16
  store i128 %4, ptr %10, align 16
  %11 = load i128, ptr %7, align 16
  %12 = load i32, ptr %6, align 4
  %13 = zext i32 %12 to i128
  %14 = ashr i128 %11, %13
  %15 = load i128, ptr %10, align 16
  %16 = sub nsw i128 %14, %15
  store i128 %16, ptr %7, align 16
  %17 = load i128, ptr %7, align 16
  %18 = load i128, ptr %8, align 16
  %19 = icmp slt i128 %17, %18
  br i1 %19, label %20, label %22

20:                                               ; preds = %5
  %21 = load i128, ptr %8, align 16
  br label %32

22:                                               ; preds = %5
  %23 = load i128, ptr %7, align 16
  %24 = load i128, ptr %9, align 16
  %25 = icmp sgt i128 %23, %24
  br i1 %25, label %26, label %28

26:                                               ; preds = %22
  %27 = load i128, ptr %9, align 16
  br label %30

28:                                               ; preds = %22
  %29 = load i128, ptr %7, align 16
  br label %30

30:                                               ; preds = %28, %26
  %31 = phi i128 [ %27, %26 ], [ %29, %28 ]
  br label %32

32:                                               ; preds = %30, %20
  %33 = phi i128 [ %21, %20 ], [ %31, %30 ]
  ret i128 %33
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  %5 = alloca i128, align 16
  %6 = alloca i128, align 16
  %7 = alloca i128, align 16
  %8 = alloca i64, align 8
  %9 = alloca i128, align 16
  store i64 %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %10 = load i128, ptr @generator, align 16
  %11 = load i64, ptr %3, align 8
  %12 = zext i64 %11 to i128
  %13 = add i128 %10, %12
  %14 = mul i128 %13, 47026247687942121848144207491837523525
  %15 = load i64, ptr %4, align 8
  %16 = zext i64 %15 to i128
  %17 = add i128 %14, %16
  store i128 %17, ptr @generator, align 16
  %18 = load i128, ptr @generator, align 16
  %19 = sdiv i128 %18, 4
  store i128 %19, ptr %5, align 16
  %20 = load i64, ptr %4, align 8
  %21 = or i64 %20, 1
  %22 = sext i64 %21 to i128
  %23 = mul nsw i128 %22, 3
  store i128 %23, ptr %6, align 16
  %24 = load i128, ptr %5, align 16
  %25 = load i128, ptr %6, align 16
  %26 = sdiv i128 %24, %25
  %27 = load i128, ptr %5, align 16
  %28 = load i128, ptr %6, align 16
  %29 = srem i128 %27, %28
  %30 = xor i128 %26, %29
  %31 = load i128, ptr @generator, align 16
  %32 = load i64, ptr %3, align 8
  %33 = and i64 %32, 127
  %34 = zext i64 %33 to i128
  %35 = shl i128 %31, %34
  %36 = xor i128 %30, %35
  store i128 %36, ptr %7, align 16
  %37 = load i64, ptr %4, align 8
  %38 = and i64 %37, 127
  %39 = trunc i64 %38 to i32
  %40 = load i128, ptr %5, align 16
  %41 = load i128, ptr %6, align 16
  %42 = call i128 @clamp(i32 noundef %39, i128 noundef %40, i128 noundef -1267650600228229401496703205376, i128 noundef 1237940039285380274899124224, i128 noundef %41)
  %43 = load i128, ptr %7, align 16
  %44 = add i128 %43, %42
  store i128 %44, ptr %7, align 16
  %45 = load i64, ptr %3, align 8
  %46 = load i64, ptr %4, align 8
  %47 = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %45, i64 %46)
  %48 = extractvalue { i64, i1 } %47, 1
  %49 = extractvalue { i64, i1 } %47, 0
  store i64 %49, ptr %8, align 8
  br i1 %48, label %50, label %51

50:                                               ; preds = %2
  br label %53

51:                                               ; preds = %2
  %52 = load i64, ptr %8, align 8
  br label %53

53:                                               ; preds = %51, %50
  %54 = phi i64 [ 7, %50 ], [ %52, %51 ]
  %55 = zext i64 %54 to i128
  %56 = load i128, ptr %7, align 16
  %57 = add i128 %56, %55
  store i128 %57, ptr %7, align 16
  %58 = load i128, ptr %7, align 16
  %59 = load i128, ptr @generator, align 16
  %60 = call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %58, i128 %59)
  %61 = extractvalue { i128, i1 } %60, 1
  %62 = extractvalue { i128, i1 } %60, 0
  store i128 %62, ptr %9, align 16
  br i1 %61, label %63, label %66

63:                                               ; preds = %53
  %64 = load i128, ptr %9, align 16
  %65 = xor i128 %64, -1
  br label %69

66:                                               ; preds = %53
  %67 = load i128, ptr %9, align 16
  %68 = lshr i128 %67, 3
  br label %69

69:                                               ; preds = %66, %63
  %70 = phi i128 [ %65, %63 ], [ %68, %66 ]
  %71 = load i128, ptr %7, align 16
  %72 = xor i128 %71, %70
  store i128 %72, ptr %7, align 16
  %73 = load i128, ptr %5, align 16
  %74 = sitofp i128 %73 to double
  %75 = fdiv double %74, 3.000000e+00
  %76 = fptosi double %75 to i128
  %77 = load i128, ptr %7, align 16
  %78 = add i128 %77, %76
  store i128 %78, ptr %7, align 16
  %79 = load i128, ptr %7, align 16
  %80 = lshr i128 %79, 64
  %81 = trunc i128 %80 to i64
  %82 = load i128, ptr %7, align 16
  %83 = trunc i128 %82 to i64
  %84 = xor i64 %81, %83
  %85 = load i64, ptr %3, align 8
  %86 = load i64, ptr %4, align 8
  %87 = trunc i64 %86 to i16
  %88 = call i64 @power(i64 noundef %85, i16 noundef %87, i64 noundef -59)
  %89 = xor i64 %84, %88
  ret i64 %89
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i128, i1 } @llvm.uadd.with.overflow.i128(i128, i128) #1

; Function Attrs: noinline nounwind optnone uwtable
define internal i64 @power(i64 noundef %0, i16 noundef %1, i64 noundef %2) #0 {
  %4 = alloca i64, align 8
  %5 = alloca i16, align 2
  %6 = alloca i64, align 8
  %7 = alloca i64, align 8
  store i64 %0, ptr %4, align 8
  store i16 %1, ptr %5, align 2
  store i64 %2, ptr %6, align 8
  store i64 1, ptr %7, align 8
  br label %8

8:                                                ; preds = %28, %3
  %9 = load i16, ptr %5, align 2
  %10 = zext i16 %9 to i32
  %11 = icmp ne i32 %10, 0
  br i1 %11, label %12, label %42

12:                                               ; preds = %8
  %13 = load i16, ptr %5, align 2
  %14 = zext i16 %13 to i32
  %15 = and i32 %14, 1
  %16 = icmp ne i32 %15, 0
  br i1 %16, label %17, label %27

17:                                               ; preds = %12
  %18 = load i64, ptr %7, align 8
  %19 = zext i64 %18 to i128
  %20 = load i64, ptr %4, align 8
  %21 = zext i64 %20 to i128
  %22 = mul i128 %19, %21
  %23 = load i64, ptr %6, align 8
  %24 = zext i64 %23 to i128
  %25 = urem i128 %22, %24
  %26 = trunc i128 %25 to i64
  store i64 %26, ptr %7, align 8
  br label %27

27:                                               ; preds = %17, %12
  br label %28

28:                                               ; preds = %27
  %29 = load i16, ptr %5, align 2
  %30 = zext i16 %29 to i32
  %31 = ashr i32 %30, 1
  %32 = trunc i32 %31 to i16
  store i16 %32, ptr %5, align 2
  %33 = load i64, ptr %4, align 8
  %34 = zext i64 %33 to i128
  %35 = load i64, ptr %4, align 8
  %36 = zext i64 %35 to i128
  %37 = mul i128 %34, %36
  %38 = load i64, ptr %6, align 8
  %39 = zext i64 %38 to i128
  %40 = urem i128 %37, %39
  %41 = trunc i128 %40 to i64
  store i64 %41, ptr %4, align 8
  br label %8, !llvm.loop !6

42:                                               ; preds = %8
  %43 = load i64, ptr %7, align 8
  ret i64 %43
}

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
