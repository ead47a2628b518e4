; ModuleID = 'sorting.c'
source_filename = "sorting.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@quick = dso_local global [24 x i32] zeroinitializer, align 4
@heap = dso_local global [24 x i16] zeroinitializer, align 2

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca i16, align 2
  %9 = alloca i64, align 8
  %10 = alloca i32, align 4
  store i64 %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  store i32 0, ptr %5, align 4
  br label %11

11:                                               ; preds = %30, %2
  %12 = load i32, ptr %5, align 4
  %13 = icmp slt i32 %12, 24
  br i1 %13, label %14, label %33

14:                                               ; preds = %11
  %15 = load i64, ptr %3, align 8
  %16 = mul i64 %15, 6364136223846793005
  %17 = add i64 %16, 1442695040888963407
  store i64 %17, ptr %3, align 8
  %18 = load i64, ptr %3, align 8
  %19 = lshr i64 %18, 32
  %20 = trunc i64 %19 to i32
  %21 = load i32, ptr %5, align 4
  %22 = sext i32 %21 to i64
  %23 = getelementptr inbounds [24 x i32], ptr @quick, i64 0, i64 %22
  store i32 %20, ptr %23, align 4
  %24 = load i64, ptr %3, align 8
  %25 = lshr i64 %24, 40
  %26 = trunc i64 %25 to i16
  %27 = load i32, ptr %5, align 4
  %28 = sext i32 %27 to i64
  %29 = getelementptr inbounds [24 x i16], ptr @heap, i64 0, i64 %28
  store i16 %26, ptr %29, align 2
  br label %30

30:                                               ; preds = %14
  %31 = load i32, ptr %5, align 4
  %32 = add nsw i32 %31, 1
  store i32 %32, ptr %5, align 4
  br label %11, !llvm.loop !6

33:                                               ; preds = %11
  %34 = load i32, ptr %4, align 4
  %35 = and i32 %34, 1
  %36 = icmp ne i32 %35, 0
  %37 = zext i1 %36 to i64
  %38 = select i1 %36, ptr @by_low_byte, ptr @ascending
  call void @quicksort(ptr noundef @quick, i32 noundef 0, i32 noundef 23, ptr noundef %38)
  store i32 12, ptr %6, align 4
  br label %39

39:                                               ; preds = %43, %33
  %40 = load i32, ptr %6, align 4
  %41 = add i32 %40, -1
  store i32 %41, ptr %6, align 4
  %42 = icmp ugt i32 %40, 0
  br i1 %42, label %43, label %45

43:                                               ; preds = %39
  %44 = load i32, ptr %6, align 4
  call void @sift_down(ptr noundef @heap, i32 noundef %44, i32 noundef 24)
  br label %39, !llvm.loop !8

45:                                               ; preds = %39
  store i32 24, ptr %7, align 4
  br label %46

46:                                               ; preds = %50, %45
  %47 = load i32, ptr %7, align 4
  %48 = add i32 %47, -1
  store i32 %48, ptr %7, align 4
  %49 = icmp ugt i32 %48, 0
  br i1 %49, label %50, label %61

50:                                               ; preds = %46
  %51 = load i16, ptr @heap, align 2
  store i16 %51, ptr %8, align 2
  %52 = load i32, ptr %7, align 4
  %53 = zext i32 %52 to i64
  %54 = getelementptr inbounds nuw [24 x i16], ptr @heap, i64 0, i64 %53
  %55 = load i16, ptr %54, align 2
  store i16 %55, ptr @heap, align 2
  %56 = load i16, ptr %8, align 2
  %57 = load i32, ptr %7, align 4
  %58 = zext i32 %57 to i64
  %59 = getelementptr inbounds nuw [24 x i16], ptr @heap, i64 0, i64 %58
  store i16 %56, ptr %59, align 2
  %60 = load i32, ptr %7, align 4
  call void @sift_down(ptr noundef @heap, i32 noundef 0, i32 noundef %60)
  br label %46, !llvm.loop !9

61:                                               ; preds = %46
  store i64 0, ptr %9, align 8
  store i32 0, ptr %10, align 4
  br label %62

62:                                               ; preds = %80, %61
  %63 = load i32, ptr %10, align 4
  %64 = icmp slt i32 %63, 24
  br i1 %64, label %65, label %83

65:                                               ; preds = %62
  %66 = load i64, ptr %9, align 8
  %67 = mul i64 %66, 31
  %68 = load i32, ptr %10, align 4
  %69 = sext i32 %68 to i64
  %70 = getelementptr inbounds [24 x i32], ptr @quick, i64 0, i64 %69
  %71 = load i32, ptr %70, align 4
  %72 = sext i32 %71 to i64
  %73 = add i64 %67, %72
  %74 = load i32, ptr %10, align 4
  %75 = sext i32 %74 to i64
  %76 = getelementptr inbounds [24 x i16], ptr @heap, i64 0, i64 %75
  %77 = load i16, ptr %76, align 2
  %78 = sext i16 %77 to i64
  %79 = sub i64 %73, %78
  store i64 %79, ptr %9, align 8
  br label %80

80:                                               ; preds = %65
  %81 = load i32, ptr %10, align 4
  %82 = add nsw i32 %81, 1
  store i32 %82, ptr %10, align 4
  br label %62, !llvm.loop !10

83:                                               ; preds = %62
  %84 = load i64, ptr %9, align 8
  ret i64 %84
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @quicksort(ptr noundef %0, i32 noundef %1, i32 noundef %2, ptr noundef %3) #0 {
  %5 = alloca ptr, align 8
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 8
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  store ptr %0, ptr %5, align 8
  store i32 %1, ptr %6, align 4
  store i32 %2, ptr %7, align 4
  store ptr %3, ptr %8, align 8
  %13 = load i32, ptr %6, align 4
  %14 = load i32, ptr %7, align 4
  %15 = icmp sge i32 %13, %14
  br i1 %15, label %16, label %17

16:                                               ; preds = %4
  br label %98

17:                                               ; preds = %4
  %18 = load ptr, ptr %5, align 8
  %19 = load i32, ptr %6, align 4
  %20 = load i32, ptr %7, align 4
  %21 = load i32, ptr %6, align 4
  %22 = sub nsw i32 %20, %21
  %23 = sdiv i32 %22, 2
  %24 = add nsw i32 %19, %23
  %25 = sext i32 %24 to i64
  %26 = getelementptr inbounds i32, ptr %18, i64 %25
  %27 = load i32, ptr %26, align 4
  store i32 %27, ptr %9, align 4
  %28 = load i32, ptr %6, align 4
  store i32 %28, ptr %10, align 4
  %29 = load i32, ptr %7, align 4
  store i32 %29, ptr %11, align 4
  br label %30

30:                                               ; preds = %67, %17
  %31 = load i32, ptr %10, align 4
  %32 = load i32, ptr %11, align 4
  %33 = icmp sle i32 %31, %32
  br i1 %33, label %34, label %89

34:                                               ; preds = %30
  br label %35

35:                                               ; preds = %45, %34
  %36 = load ptr, ptr %8, align 8
  %37 = load ptr, ptr %5, align 8
  %38 = load i32, ptr %10, align 4
  %39 = sext i32 %38 to i64
  %40 = getelementptr inbounds i32, ptr %37, i64 %39
  %41 = load i32, ptr %40, align 4
  %42 = load i32, ptr %9, align 4
  %43 = call i32 %36(i32 noundef %41, i32 noundef %42)
  %44 = icmp slt i32 %43, 0
  br i1 %44, label %45, label %48

45:                                               ; preds = %35
  %46 = load i32, ptr %10, align 4
  %47 = add nsw i32 %46, 1
  store i32 %47, ptr %10, align 4
  br label %35, !llvm.loop !11

48:                                               ; preds = %35
  br label %49

49:                                               ; preds = %59, %48
  %50 = load ptr, ptr %8, align 8
  %51 = load ptr, ptr %5, align 8
  %52 = load i32, ptr %11, align 4
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds i32, ptr %51, i64 %53
  %55 = load i32, ptr %54, align 4
  %56 = load i32, ptr %9, align 4
  %57 = call i32 %50(i32 noundef %55, i32 noundef %56)
  %58 = icmp sgt i32 %57, 0
  br i1 %58, label %59, label %62

59:                                               ; preds = %49
  %60 = load i32, ptr %11, align 4
  %61 = add nsw i32 %60, -1
  store i32 %61, ptr %11, align 4
  br label %49, !llvm.loop !12

62:                                               ; preds = %49
  %63 = load i32, ptr %10, align 4
  %64 = load i32, ptr %11, align 4
  %65 = icmp sgt i32 %63, %64
  br i1 %65, label %66, label %67

66:                                               ; preds = %62
  br label %89

67:                                               ; preds = %62
  %68 = load ptr, ptr %5, align 8
  %69 = load i32, ptr %10, align 4
  %70 = sext i32 %69 to i64
  %71 = getelementptr inbounds i32, ptr %68, i64 %70
  %72 = load i32, ptr %71, align 4
  store i32 %72, ptr %12, align 4
  %73 = load ptr, ptr %5, align 8
  %74 = load i32, ptr %11, align 4
  %75 = sext i32 %74 to i64
  %76 = getelementptr inbounds i32, ptr %73, i64 %75
  %77 = load i32, ptr %76, align 4
  %78 = load ptr, ptr %5, align 8
  %79 = load i32, ptr %10, align 4
  %80 = add nsw i32 %79, 1
  store i32 %80, ptr %10, align 4
  %81 = sext i32 %79 to i64
  %82 = getelementptr inbounds i32, ptr %78, i64 %81
  store i32 %77, ptr %82, align 4
  %83 = load i32, ptr %12, align 4
  %84 = load ptr, ptr %5, align 8
  %85 = load i32, ptr %11, align 4
  %86 = add nsw i32 %85, -1
  store i32 %86, ptr %11, align 4
  %87 = sext i32 %85 to i64
  %88 = getelementptr inbounds i32, ptr %84, i64 %87
  store i32 %83, ptr %88, align 4
  br label %30, !llvm.loop !13

89:                                               ; preds = %66, %30
  %90 = load ptr, ptr %5, align 8
  %91 = load i32, ptr %6, align 4
  %92 = load i32, ptr %11, align 4
  %93 = load ptr, ptr %8, align 8
  call void @quicksort(ptr noundef %90, i32 noundef %91, i32 noundef %92, ptr noundef %93)
  %94 = load ptr, ptr %5, align 8
  %95 = load i32, ptr %10, align 4
  %96 = load i32, ptr %7, align 4
  %97 = load ptr, ptr %8, align 8
  call void @quicksort(ptr noundef %94, i32 noundef %95, i32 noundef %96, ptr noundef %97)
  br label %98

98:                                               ; preds = %89, %16
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @by_low_byte(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = trunc i32 %5 to i8
  %7 = zext i8 %6 to i32
  %8 = load i32, ptr %4, align 4
  %9 = trunc i32 %8 to i8
  %10 = zext i8 %9 to i32
  %11 = sub nsw i32 %7, %10
  ret i32 %11
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @ascending(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = icmp sgt i32 %5, %6
  %8 = zext i1 %7 to i32
  %9 = load i32, ptr %3, align 4
  %10 = load i32, ptr %4, align 4
  %11 = icmp slt i32 %9, %10
  %12 = zext i1 %11 to i32
  %13 = sub nsw i32 %8, %12
  ret i32 %13
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @sift_down(ptr noundef %0, i32 noundef %1, i32 noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i16, align 2
  %8 = alloca i32, align 4
  store ptr %0, ptr %4, align 8
  store i32 %1, ptr %5, align 4
  store i32 %2, ptr %6, align 4
  %9 = load ptr, ptr %4, align 8
  %10 = load i32, ptr %5, align 4
  %11 = zext i32 %10 to i64
  %12 = getelementptr inbounds nuw i16, ptr %9, i64 %11
  %13 = load i16, ptr %12, align 2
  store i16 %13, ptr %7, align 2
  br label %14

14:                                               ; preds = %64, %3
  %15 = load i32, ptr %5, align 4
  %16 = mul i32 2, %15
  %17 = add i32 %16, 1
  store i32 %17, ptr %8, align 4
  %18 = load i32, ptr %6, align 4
  %19 = icmp ult i32 %17, %18
  br i1 %19, label %20, label %66

20:                                               ; preds = %14
  %21 = load i32, ptr %8, align 4
  %22 = add i32 %21, 1
  %23 = load i32, ptr %6, align 4
  %24 = icmp ult i32 %22, %23
  br i1 %24, label %25, label %43

25:                                               ; preds = %20
  %26 = load ptr, ptr %4, align 8
  %27 = load i32, ptr %8, align 4
  %28 = add i32 %27, 1
  %29 = zext i32 %28 to i64
  %30 = getelementptr inbounds nuw i16, ptr %26, i64 %29
  %31 = load i16, ptr %30, align 2
  %32 = sext i16 %31 to i32
  %33 = load ptr, ptr %4, align 8
  %34 = load i32, ptr %8, align 4
  %35 = zext i32 %34 to i64
  %36 = getelementptr inbounds nuw i16, ptr %33, i64 %35
  %37 = load i16, ptr %36, align 2
  %38 = sext i16 %37 to i32
  %39 = icmp sgt i32 %32, %38
  br i1 %39, label %40, label %43

40:                                               ; preds = %25
  %41 = load i32, ptr %8, align 4
  %42 = add i32 %41, 1
  store i32 %42, ptr %8, align 4
  br label %43

43:                                               ; preds = %40, %25, %20
  %44 = load ptr, ptr %4, align 8
  %45 = load i32, ptr %8, align 4
  %46 = zext i32 %45 to i64
  %47 = getelementptr inbounds nuw i16, ptr %44, i64 %46
  %48 = load i16, ptr %47, align 2
  %49 = sext i16 %48 to i32
  %50 = load i16, ptr %7, align 2
  %51 = sext i16 %50 to i32
  %52 = icmp sle i32 %49, %51
  br i1 %52, label %53, label %54

53:                                               ; preds = %43
  br label %66

54:                                               ; preds = %43
  %55 = load ptr, ptr %4, align 8
  %56 = load i32, ptr %8, align 4
  %57 = zext i32 %56 to i64
  %58 = getelementptr inbounds nuw i16, ptr %55, i64 %57
  %59 = load i16, ptr %58, align 2
  %60 = load ptr, ptr %4, align 8
  %61 = load i32, ptr %5, align 4
  %62 = zext i32 %61 to i64
  %63 = getelementptr inbounds nuw i16, ptr %60, i64 %62
  store i16 %59, ptr %63, align 2
  br label %64

64:                                               ; preds = %54
  %65 = load i32, ptr %8, align 4
  store i32 %65, ptr %5, align 4
  br label %14, !llvm.loop !14

66:                                               ; preds = %53, %14
  %67 = load i16, ptr %7, align 2
  %68 = load ptr, ptr %4, align 8
  %69 = load i32, ptr %5, align 4
  %70 = zext i32 %69 to i64
  %71 = getelementptr inbounds nuw i16, ptr %68, i64 %70
  store i16 %67, ptr %71, align 2
  ret void
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }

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
!14 = distinct !{!14, !7}
