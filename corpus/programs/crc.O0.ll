; ModuleID = 'crc.c'
source_filename = "crc.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@table = dso_local global [16 x i32] zeroinitializer, align 4
@__const.f.message = private unnamed_addr constant [32 x i8] c"123456789\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", align 1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i8, align 1
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca [32 x i8], align 1
  %9 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i8 %1, ptr %4, align 1
  store i32 0, ptr %5, align 4
  br label %10

10:                                               ; preds = %34, %2
  %11 = load i32, ptr %5, align 4
  %12 = icmp ult i32 %11, 16
  br i1 %12, label %13, label %37

13:                                               ; preds = %10
  %14 = load i32, ptr %5, align 4
  store i32 %14, ptr %6, align 4
  store i32 0, ptr %7, align 4
  br label %15

15:                                               ; preds = %26, %13
  %16 = load i32, ptr %7, align 4
  %17 = icmp slt i32 %16, 4
  br i1 %17, label %18, label %29

18:                                               ; preds = %15
  %19 = load i32, ptr %6, align 4
  %20 = lshr i32 %19, 1
  %21 = load i32, ptr %6, align 4
  %22 = and i32 %21, 1
  %23 = sub i32 0, %22
  %24 = and i32 -306674912, %23
  %25 = xor i32 %20, %24
  store i32 %25, ptr %6, align 4
  br label %26

26:                                               ; preds = %18
  %27 = load i32, ptr %7, align 4
  %28 = add nsw i32 %27, 1
  store i32 %28, ptr %7, align 4
  br label %15, !llvm.loop !6

29:                                               ; preds = %15
  %30 = load i32, ptr %6, align 4
  %31 = load i32, ptr %5, align 4
  %32 = zext i32 %31 to i64
  %33 = getelementptr inbounds nuw [16 x i32], ptr @table, i64 0, i64 %32
  store i32 %30, ptr %33, align 4
  br label %34

34:                                               ; preds = %29
  %35 = load i32, ptr %5, align 4
  %36 = add i32 %35, 1
  store i32 %36, ptr %5, align 4
  br label %10, !llvm.loop !8

37:                                               ; preds = %10
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %8, ptr align 1 @__const.f.message, i64 32, i1 false)
  %38 = getelementptr inbounds [32 x i8], ptr %8, i64 0, i64 0
  %39 = getelementptr inbounds i8, ptr %38, i64 9
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %39, ptr align 8 %3, i64 8, i1 false)
  %40 = load i8, ptr %4, align 1
  %41 = zext i8 %40 to i32
  %42 = srem i32 %41, 24
  %43 = add nsw i32 9, %42
  %44 = sext i32 %43 to i64
  store i64 %44, ptr %9, align 8
  %45 = getelementptr inbounds [32 x i8], ptr %8, i64 0, i64 0
  %46 = load i64, ptr %9, align 8
  %47 = call i32 @crc32(ptr noundef %45, i64 noundef %46)
  %48 = zext i32 %47 to i64
  %49 = shl i64 %48, 32
  %50 = getelementptr inbounds [32 x i8], ptr %8, i64 0, i64 0
  %51 = load i64, ptr %9, align 8
  %52 = call i32 @adler32(ptr noundef %50, i64 noundef %51)
  %53 = zext i32 %52 to i64
  %54 = or i64 %49, %53
  %55 = getelementptr inbounds [32 x i8], ptr %8, i64 0, i64 0
  %56 = load i64, ptr %9, align 8
  %57 = call i16 @crc16(ptr noundef %55, i64 noundef %56)
  %58 = zext i16 %57 to i64
  %59 = xor i64 %54, %58
  ret i64 %59
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @crc32(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  store i32 -1, ptr %5, align 4
  br label %6

6:                                                ; preds = %10, %2
  %7 = load i64, ptr %4, align 8
  %8 = add i64 %7, -1
  store i64 %8, ptr %4, align 8
  %9 = icmp ugt i64 %7, 0
  br i1 %9, label %10, label %33

10:                                               ; preds = %6
  %11 = load ptr, ptr %3, align 8
  %12 = getelementptr inbounds nuw i8, ptr %11, i32 1
  store ptr %12, ptr %3, align 8
  %13 = load i8, ptr %11, align 1
  %14 = zext i8 %13 to i32
  %15 = load i32, ptr %5, align 4
  %16 = xor i32 %15, %14
  store i32 %16, ptr %5, align 4
  %17 = load i32, ptr %5, align 4
  %18 = and i32 %17, 15
  %19 = zext i32 %18 to i64
  %20 = getelementptr inbounds nuw [16 x i32], ptr @table, i64 0, i64 %19
  %21 = load i32, ptr %20, align 4
  %22 = load i32, ptr %5, align 4
  %23 = lshr i32 %22, 4
  %24 = xor i32 %21, %23
  store i32 %24, ptr %5, align 4
  %25 = load i32, ptr %5, align 4
  %26 = and i32 %25, 15
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds nuw [16 x i32], ptr @table, i64 0, i64 %27
  %29 = load i32, ptr %28, align 4
  %30 = load i32, ptr %5, align 4
  %31 = lshr i32 %30, 4
  %32 = xor i32 %29, %31
  store i32 %32, ptr %5, align 4
  br label %6, !llvm.loop !9

33:                                               ; preds = %6
  %34 = load i32, ptr %5, align 4
  %35 = xor i32 %34, -1
  ret i32 %35
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @adler32(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  store i32 1, ptr %5, align 4
  store i32 0, ptr %6, align 4
  %8 = load ptr, ptr %3, align 8
  %9 = load i64, ptr %4, align 8
  %10 = getelementptr inbounds nuw i8, ptr %8, i64 %9
  store ptr %10, ptr %7, align 8
  br label %11

11:                                               ; preds = %26, %2
  %12 = load ptr, ptr %3, align 8
  %13 = load ptr, ptr %7, align 8
  %14 = icmp ne ptr %12, %13
  br i1 %14, label %15, label %29

15:                                               ; preds = %11
  %16 = load i32, ptr %5, align 4
  %17 = load ptr, ptr %3, align 8
  %18 = load i8, ptr %17, align 1
  %19 = zext i8 %18 to i32
  %20 = add i32 %16, %19
  %21 = urem i32 %20, 65521
  store i32 %21, ptr %5, align 4
  %22 = load i32, ptr %6, align 4
  %23 = load i32, ptr %5, align 4
  %24 = add i32 %22, %23
  %25 = urem i32 %24, 65521
  store i32 %25, ptr %6, align 4
  br label %26

26:                                               ; preds = %15
  %27 = load ptr, ptr %3, align 8
  %28 = getelementptr inbounds nuw i8, ptr %27, i32 1
  store ptr %28, ptr %3, align 8
  br label %11, !llvm.loop !10

29:                                               ; preds = %11
  %30 = load i32, ptr %6, align 4
  %31 = shl i32 %30, 16
  %32 = load i32, ptr %5, align 4
  %33 = or i32 %31, %32
  ret i32 %33
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i16 @crc16(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i16, align 2
  %6 = alloca i64, align 8
  %7 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  store i16 -1, ptr %5, align 2
  store i64 0, ptr %6, align 8
  br label %8

8:                                                ; preds = %49, %2
  %9 = load i64, ptr %6, align 8
  %10 = load i64, ptr %4, align 8
  %11 = icmp ult i64 %9, %10
  br i1 %11, label %12, label %52

12:                                               ; preds = %8
  %13 = load ptr, ptr %3, align 8
  %14 = load i64, ptr %6, align 8
  %15 = getelementptr inbounds nuw i8, ptr %13, i64 %14
  %16 = load i8, ptr %15, align 1
  %17 = zext i8 %16 to i32
  %18 = shl i32 %17, 8
  %19 = trunc i32 %18 to i16
  %20 = zext i16 %19 to i32
  %21 = load i16, ptr %5, align 2
  %22 = zext i16 %21 to i32
  %23 = xor i32 %22, %20
  %24 = trunc i32 %23 to i16
  store i16 %24, ptr %5, align 2
  store i32 0, ptr %7, align 4
  br label %25

25:                                               ; preds = %45, %12
  %26 = load i32, ptr %7, align 4
  %27 = icmp slt i32 %26, 8
  br i1 %27, label %28, label %48

28:                                               ; preds = %25
  %29 = load i16, ptr %5, align 2
  %30 = zext i16 %29 to i32
  %31 = and i32 %30, 32768
  %32 = icmp ne i32 %31, 0
  br i1 %32, label %33, label %38

33:                                               ; preds = %28
  %34 = load i16, ptr %5, align 2
  %35 = zext i16 %34 to i32
  %36 = shl i32 %35, 1
  %37 = xor i32 %36, 4129
  br label %42

38:                                               ; preds = %28
  %39 = load i16, ptr %5, align 2
  %40 = zext i16 %39 to i32
  %41 = shl i32 %40, 1
  br label %42

42:                                               ; preds = %38, %33
  %43 = phi i32 [ %37, %33 ], [ %41, %38 ]
  %44 = trunc i32 %43 to i16
  store i16 %44, ptr %5, align 2
  br label %45

45:                                               ; preds = %42
  %46 = load i32, ptr %7, align 4
  %47 = add nsw i32 %46, 1
  store i32 %47, ptr %7, align 4
  br label %25, !llvm.loop !11

48:                                               ; preds = %25
  br label %49

49:                                               ; preds = %48
  %50 = load i64, ptr %6, align 8
  %51 = add i64 %50, 1
  store i64 %51, ptr %6, align 8
  br label %8, !llvm.loop !12

52:                                               ; preds = %8
  %53 = load i16, ptr %5, align 2
  ret i16 %53
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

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
