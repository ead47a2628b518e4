; ModuleID = 'structs.c'
source_filename = "structs.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.Large = type { [5 x i64], %struct.Tiny }
%struct.Tiny = type { i8, i8, i8 }
%struct.Pair = type { i64, i16 }
%struct.Point = type { float, float, float }
%struct.Node = type { ptr, %struct.Pair }

@last = dso_local global %struct.Large zeroinitializer, align 8

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i24 @rotate(i64 %0) #0 {
  %2 = alloca %struct.Tiny, align 1
  %3 = alloca %struct.Tiny, align 1
  %4 = alloca i24, align 4
  %5 = trunc i64 %0 to i24
  store i24 %5, ptr %3, align 1
  %6 = getelementptr inbounds nuw %struct.Tiny, ptr %2, i32 0, i32 0
  %7 = getelementptr inbounds nuw %struct.Tiny, ptr %3, i32 0, i32 1
  %8 = load i8, ptr %7, align 1
  store i8 %8, ptr %6, align 1
  %9 = getelementptr inbounds nuw %struct.Tiny, ptr %2, i32 0, i32 1
  %10 = getelementptr inbounds nuw %struct.Tiny, ptr %3, i32 0, i32 2
  %11 = load i8, ptr %10, align 1
  store i8 %11, ptr %9, align 1
  %12 = getelementptr inbounds nuw %struct.Tiny, ptr %2, i32 0, i32 2
  %13 = getelementptr inbounds nuw %struct.Tiny, ptr %3, i32 0, i32 0
  %14 = load i8, ptr %13, align 1
  store i8 %14, ptr %12, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %4, ptr align 1 %2, i64 3, i1 false)
  %15 = load i24, ptr %4, align 4
  ret i24 %15
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local [2 x i64] @heavier([2 x i64] %0, [2 x i64] %1) #0 {
  %3 = alloca %struct.Pair, align 8
  %4 = alloca %struct.Pair, align 8
  %5 = alloca %struct.Pair, align 8
  store [2 x i64] %0, ptr %4, align 8
  store [2 x i64] %1, ptr %5, align 8
  %6 = getelementptr inbounds nuw %struct.Pair, ptr %4, i32 0, i32 1
  %7 = load i16, ptr %6, align 8
  %8 = zext i16 %7 to i32
  %9 = getelementptr inbounds nuw %struct.Pair, ptr %5, i32 0, i32 1
  %10 = load i16, ptr %9, align 8
  %11 = zext i16 %10 to i32
  %12 = icmp sgt i32 %8, %11
  br i1 %12, label %13, label %14

13:                                               ; preds = %2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 8 %4, i64 16, i1 false)
  br label %15

14:                                               ; preds = %2
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 8 %5, i64 16, i1 false)
  br label %15

15:                                               ; preds = %14, %13
  %16 = load [2 x i64], ptr %3, align 8
  ret [2 x i64] %16
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local %struct.Point @cross([3 x float] alignstack(8) %0, [3 x float] alignstack(8) %1, [3 x float] alignstack(8) %2) #0 {
  %4 = alloca %struct.Point, align 4
  %5 = alloca %struct.Point, align 4
  %6 = alloca %struct.Point, align 4
  %7 = alloca %struct.Point, align 4
  store [3 x float] %0, ptr %5, align 4
  store [3 x float] %1, ptr %6, align 4
  store [3 x float] %2, ptr %7, align 4
  %8 = getelementptr inbounds nuw %struct.Point, ptr %4, i32 0, i32 0
  %9 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 1
  %10 = load float, ptr %9, align 4
  %11 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 2
  %12 = load float, ptr %11, align 4
  %13 = fmul float %10, %12
  %14 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 2
  %15 = load float, ptr %14, align 4
  %16 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 1
  %17 = load float, ptr %16, align 4
  %18 = fmul float %15, %17
  %19 = fsub float %13, %18
  %20 = getelementptr inbounds nuw %struct.Point, ptr %7, i32 0, i32 0
  %21 = load float, ptr %20, align 4
  %22 = fadd float %19, %21
  store float %22, ptr %8, align 4
  %23 = getelementptr inbounds nuw %struct.Point, ptr %4, i32 0, i32 1
  %24 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 2
  %25 = load float, ptr %24, align 4
  %26 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 0
  %27 = load float, ptr %26, align 4
  %28 = fmul float %25, %27
  %29 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 0
  %30 = load float, ptr %29, align 4
  %31 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 2
  %32 = load float, ptr %31, align 4
  %33 = fmul float %30, %32
  %34 = fsub float %28, %33
  %35 = getelementptr inbounds nuw %struct.Point, ptr %7, i32 0, i32 1
  %36 = load float, ptr %35, align 4
  %37 = fadd float %34, %36
  store float %37, ptr %23, align 4
  %38 = getelementptr inbounds nuw %struct.Point, ptr %4, i32 0, i32 2
  %39 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 0
  %40 = load float, ptr %39, align 4
  %41 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 1
  %42 = load float, ptr %41, align 4
  %43 = fmul float %40, %42
  %44 = getelementptr inbounds nuw %struct.Point, ptr %5, i32 0, i32 1
  %45 = load float, ptr %44, align 4
  %46 = getelementptr inbounds nuw %struct.Point, ptr %6, i32 0, i32 0
  %47 = load float, ptr %46, align 4
  %48 = fmul float %45, %47
  %49 = fsub float %43, %48
  %50 = getelementptr inbounds nuw %struct.Point, ptr %7, i32 0, i32 2
  %51 = load float, ptr %50, align 4
  %52 = fadd float %49, %51
  store float %52, ptr %38, align 4
  %53 = load %struct.Point, ptr %4, align 4
  ret %struct.Point %53
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @stir(ptr dead_on_unwind noalias writable sret(%struct.Large) align 8 %0, ptr dead_on_return noundef %1, i8 noundef %2, i8 noundef %3, i16 noundef %4, i16 noundef %5, i32 noundef %6, i32 noundef %7, [2 x i64] %8, i8 noundef %9, i64 %10) #0 {
  %12 = alloca %struct.Pair, align 8
  %13 = alloca %struct.Tiny, align 1
  %14 = alloca ptr, align 8
  %15 = alloca i8, align 1
  %16 = alloca i8, align 1
  %17 = alloca i16, align 2
  %18 = alloca i16, align 2
  %19 = alloca i32, align 4
  %20 = alloca i32, align 4
  %21 = alloca i8, align 1
  %22 = alloca i32, align 4
  %23 = alloca %struct.Tiny, align 1
  %24 = alloca i64, align 8
  store [2 x i64] %8, ptr %12, align 8
  %25 = trunc i64 %10 to i24
  store i24 %25, ptr %13, align 1
  store ptr %1, ptr %14, align 8
  store i8 %2, ptr %15, align 1
  store i8 %3, ptr %16, align 1
  store i16 %4, ptr %17, align 2
  store i16 %5, ptr %18, align 2
  store i32 %6, ptr %19, align 4
  store i32 %7, ptr %20, align 4
  store i8 %9, ptr %21, align 1
  store i32 0, ptr %22, align 4
  br label %26

26:                                               ; preds = %57, %11
  %27 = load i32, ptr %22, align 4
  %28 = icmp slt i32 %27, 5
  br i1 %28, label %29, label %60

29:                                               ; preds = %26
  %30 = getelementptr inbounds nuw %struct.Large, ptr %1, i32 0, i32 0
  %31 = load i32, ptr %22, align 4
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds [5 x i64], ptr %30, i64 0, i64 %32
  %34 = load i64, ptr %33, align 8
  %35 = load i8, ptr %16, align 1
  %36 = zext i8 %35 to i32
  %37 = or i32 %36, 1
  %38 = zext i32 %37 to i64
  %39 = mul i64 %34, %38
  %40 = load i8, ptr %15, align 1
  %41 = sext i8 %40 to i32
  %42 = load i16, ptr %17, align 2
  %43 = sext i16 %42 to i32
  %44 = add nsw i32 %41, %43
  %45 = load i16, ptr %18, align 2
  %46 = zext i16 %45 to i32
  %47 = add nsw i32 %44, %46
  %48 = load i8, ptr %21, align 1
  %49 = sext i8 %48 to i32
  %50 = add nsw i32 %47, %49
  %51 = sext i32 %50 to i64
  %52 = add i64 %39, %51
  %53 = getelementptr inbounds nuw %struct.Large, ptr %1, i32 0, i32 0
  %54 = load i32, ptr %22, align 4
  %55 = sext i32 %54 to i64
  %56 = getelementptr inbounds [5 x i64], ptr %53, i64 0, i64 %55
  store i64 %52, ptr %56, align 8
  br label %57

57:                                               ; preds = %29
  %58 = load i32, ptr %22, align 4
  %59 = add nsw i32 %58, 1
  store i32 %59, ptr %22, align 4
  br label %26, !llvm.loop !6

60:                                               ; preds = %26
  %61 = load i32, ptr %19, align 4
  %62 = sext i32 %61 to i64
  %63 = load i32, ptr %20, align 4
  %64 = zext i32 %63 to i64
  %65 = add i64 %62, %64
  %66 = getelementptr inbounds nuw %struct.Pair, ptr %12, i32 0, i32 0
  %67 = load i64, ptr %66, align 8
  %68 = add i64 %65, %67
  %69 = getelementptr inbounds nuw %struct.Pair, ptr %12, i32 0, i32 1
  %70 = load i16, ptr %69, align 8
  %71 = zext i16 %70 to i64
  %72 = add i64 %68, %71
  %73 = getelementptr inbounds nuw %struct.Large, ptr %1, i32 0, i32 0
  %74 = getelementptr inbounds [5 x i64], ptr %73, i64 0, i64 2
  %75 = load i64, ptr %74, align 8
  %76 = xor i64 %75, %72
  store i64 %76, ptr %74, align 8
  %77 = getelementptr inbounds nuw %struct.Large, ptr %1, i32 0, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %24, ptr align 1 %13, i64 3, i1 false)
  %78 = load i64, ptr %24, align 8
  %79 = call i24 @rotate(i64 %78)
  store i24 %79, ptr %23, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %77, ptr align 1 %23, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %0, ptr align 8 %1, i64 48, i1 false)
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  %5 = alloca [6 x %struct.Node], align 8
  %6 = alloca ptr, align 8
  %7 = alloca i32, align 4
  %8 = alloca %struct.Pair, align 8
  %9 = alloca ptr, align 8
  %10 = alloca %struct.Pair, align 8
  %11 = alloca ptr, align 8
  %12 = alloca %struct.Pair, align 8
  %13 = alloca %struct.Tiny, align 1
  %14 = alloca %struct.Point, align 4
  %15 = alloca %struct.Point, align 4
  %16 = alloca %struct.Point, align 4
  %17 = alloca %struct.Large, align 8
  %18 = alloca %struct.Large, align 8
  %19 = alloca %struct.Large, align 8
  %20 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  store ptr null, ptr %6, align 8
  store i32 0, ptr %7, align 4
  br label %21

21:                                               ; preds = %76, %2
  %22 = load i32, ptr %7, align 4
  %23 = icmp slt i32 %22, 6
  br i1 %23, label %24, label %79

24:                                               ; preds = %21
  %25 = load i32, ptr %7, align 4
  %26 = sext i32 %25 to i64
  %27 = getelementptr inbounds [6 x %struct.Node], ptr %5, i64 0, i64 %26
  %28 = getelementptr inbounds nuw %struct.Node, ptr %27, i32 0, i32 1
  %29 = getelementptr inbounds nuw %struct.Pair, ptr %8, i32 0, i32 0
  %30 = load i64, ptr %4, align 8
  %31 = load i32, ptr %7, align 4
  %32 = zext i32 %31 to i64
  %33 = lshr i64 %30, %32
  store i64 %33, ptr %29, align 8
  %34 = getelementptr inbounds nuw %struct.Pair, ptr %8, i32 0, i32 1
  %35 = load i64, ptr %3, align 8
  %36 = load i32, ptr %7, align 4
  %37 = mul nsw i32 8, %36
  %38 = zext i32 %37 to i64
  %39 = lshr i64 %35, %38
  %40 = trunc i64 %39 to i16
  store i16 %40, ptr %34, align 8
  %41 = getelementptr i8, ptr %8, i64 10
  call void @llvm.memset.p0.i64(ptr align 2 %41, i8 0, i64 6, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %28, ptr align 8 %8, i64 16, i1 false)
  store ptr %6, ptr %9, align 8
  br label %42

42:                                               ; preds = %61, %24
  %43 = load ptr, ptr %9, align 8
  %44 = load ptr, ptr %43, align 8
  %45 = icmp ne ptr %44, null
  br i1 %45, label %46, label %59

46:                                               ; preds = %42
  %47 = load ptr, ptr %9, align 8
  %48 = load ptr, ptr %47, align 8
  %49 = getelementptr inbounds nuw %struct.Node, ptr %48, i32 0, i32 1
  %50 = getelementptr inbounds nuw %struct.Pair, ptr %49, i32 0, i32 0
  %51 = load i64, ptr %50, align 8
  %52 = load i32, ptr %7, align 4
  %53 = sext i32 %52 to i64
  %54 = getelementptr inbounds [6 x %struct.Node], ptr %5, i64 0, i64 %53
  %55 = getelementptr inbounds nuw %struct.Node, ptr %54, i32 0, i32 1
  %56 = getelementptr inbounds nuw %struct.Pair, ptr %55, i32 0, i32 0
  %57 = load i64, ptr %56, align 8
  %58 = icmp slt i64 %51, %57
  br label %59

59:                                               ; preds = %46, %42
  %60 = phi i1 [ false, %42 ], [ %58, %46 ]
  br i1 %60, label %61, label %65

61:                                               ; preds = %59
  %62 = load ptr, ptr %9, align 8
  %63 = load ptr, ptr %62, align 8
  %64 = getelementptr inbounds nuw %struct.Node, ptr %63, i32 0, i32 0
  store ptr %64, ptr %9, align 8
  br label %42, !llvm.loop !8

65:                                               ; preds = %59
  %66 = load ptr, ptr %9, align 8
  %67 = load ptr, ptr %66, align 8
  %68 = load i32, ptr %7, align 4
  %69 = sext i32 %68 to i64
  %70 = getelementptr inbounds [6 x %struct.Node], ptr %5, i64 0, i64 %69
  %71 = getelementptr inbounds nuw %struct.Node, ptr %70, i32 0, i32 0
  store ptr %67, ptr %71, align 8
  %72 = load i32, ptr %7, align 4
  %73 = sext i32 %72 to i64
  %74 = getelementptr inbounds [6 x %struct.Node], ptr %5, i64 0, i64 %73
  %75 = load ptr, ptr %9, align 8
  store ptr %74, ptr %75, align 8
  br label %76

76:                                               ; preds = %65
  %77 = load i32, ptr %7, align 4
  %78 = add nsw i32 %77, 1
  store i32 %78, ptr %7, align 4
  br label %21, !llvm.loop !9

79:                                               ; preds = %21
  %80 = load ptr, ptr %6, align 8
  %81 = getelementptr inbounds nuw %struct.Node, ptr %80, i32 0, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %10, ptr align 8 %81, i64 16, i1 false)
  %82 = load ptr, ptr %6, align 8
  store ptr %82, ptr %11, align 8
  br label %83

83:                                               ; preds = %92, %79
  %84 = load ptr, ptr %11, align 8
  %85 = icmp ne ptr %84, null
  br i1 %85, label %86, label %96

86:                                               ; preds = %83
  %87 = load ptr, ptr %11, align 8
  %88 = getelementptr inbounds nuw %struct.Node, ptr %87, i32 0, i32 1
  %89 = load [2 x i64], ptr %10, align 8
  %90 = load [2 x i64], ptr %88, align 8
  %91 = call [2 x i64] @heavier([2 x i64] %89, [2 x i64] %90)
  store [2 x i64] %91, ptr %12, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %10, ptr align 8 %12, i64 16, i1 false)
  br label %92

92:                                               ; preds = %86
  %93 = load ptr, ptr %11, align 8
  %94 = getelementptr inbounds nuw %struct.Node, ptr %93, i32 0, i32 0
  %95 = load ptr, ptr %94, align 8
  store ptr %95, ptr %11, align 8
  br label %83, !llvm.loop !10

96:                                               ; preds = %83
  %97 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 0
  %98 = load i64, ptr %3, align 8
  %99 = trunc i64 %98 to i8
  store i8 %99, ptr %97, align 1
  %100 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 1
  %101 = load i64, ptr %3, align 8
  %102 = lshr i64 %101, 8
  %103 = trunc i64 %102 to i8
  store i8 %103, ptr %100, align 1
  %104 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 2
  %105 = load i64, ptr %4, align 8
  %106 = trunc i64 %105 to i8
  store i8 %106, ptr %104, align 1
  %107 = getelementptr inbounds nuw %struct.Point, ptr %14, i32 0, i32 0
  %108 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 0
  %109 = load i8, ptr %108, align 1
  %110 = sitofp i8 %109 to float
  store float %110, ptr %107, align 4
  %111 = getelementptr inbounds nuw %struct.Point, ptr %14, i32 0, i32 1
  %112 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 1
  %113 = load i8, ptr %112, align 1
  %114 = sitofp i8 %113 to float
  store float %114, ptr %111, align 4
  %115 = getelementptr inbounds nuw %struct.Point, ptr %14, i32 0, i32 2
  %116 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 2
  %117 = load i8, ptr %116, align 1
  %118 = sitofp i8 %117 to float
  store float %118, ptr %115, align 4
  %119 = getelementptr inbounds nuw %struct.Point, ptr %16, i32 0, i32 0
  store float 1.500000e+00, ptr %119, align 4
  %120 = getelementptr inbounds nuw %struct.Point, ptr %16, i32 0, i32 1
  store float -2.000000e+00, ptr %120, align 4
  %121 = getelementptr inbounds nuw %struct.Point, ptr %16, i32 0, i32 2
  store float 2.500000e-01, ptr %121, align 4
  %122 = load [3 x float], ptr %14, align 4
  %123 = load [3 x float], ptr %16, align 4
  %124 = load [3 x float], ptr %14, align 4
  %125 = call %struct.Point @cross([3 x float] alignstack(8) %122, [3 x float] alignstack(8) %123, [3 x float] alignstack(8) %124)
  %126 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 0
  %127 = extractvalue %struct.Point %125, 0
  store float %127, ptr %126, align 4
  %128 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 1
  %129 = extractvalue %struct.Point %125, 1
  store float %129, ptr %128, align 4
  %130 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 2
  %131 = extractvalue %struct.Point %125, 2
  store float %131, ptr %130, align 4
  %132 = getelementptr inbounds nuw %struct.Large, ptr %17, i32 0, i32 0
  %133 = load i64, ptr %3, align 8
  store i64 %133, ptr %132, align 8
  %134 = getelementptr inbounds i64, ptr %132, i64 1
  %135 = load i64, ptr %4, align 8
  store i64 %135, ptr %134, align 8
  %136 = getelementptr inbounds i64, ptr %132, i64 2
  store i64 3, ptr %136, align 8
  %137 = getelementptr inbounds i64, ptr %132, i64 3
  store i64 4, ptr %137, align 8
  %138 = getelementptr inbounds i64, ptr %132, i64 4
  store i64 5, ptr %138, align 8
  %139 = getelementptr inbounds nuw %struct.Large, ptr %17, i32 0, i32 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %139, ptr align 1 %13, i64 3, i1 false)
  %140 = getelementptr i8, ptr %17, i64 43
  call void @llvm.memset.p0.i64(ptr align 1 %140, i8 0, i64 5, i1 false)
  %141 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 0
  %142 = load i8, ptr %141, align 1
  %143 = load i64, ptr %4, align 8
  %144 = trunc i64 %143 to i8
  %145 = load i64, ptr %3, align 8
  %146 = trunc i64 %145 to i16
  %147 = load i64, ptr %4, align 8
  %148 = trunc i64 %147 to i16
  %149 = load i64, ptr %3, align 8
  %150 = trunc i64 %149 to i32
  %151 = load i64, ptr %4, align 8
  %152 = trunc i64 %151 to i32
  %153 = getelementptr inbounds nuw %struct.Tiny, ptr %13, i32 0, i32 2
  %154 = load i8, ptr %153, align 1
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %19, ptr align 8 %17, i64 48, i1 false)
  %155 = load [2 x i64], ptr %10, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %20, ptr align 1 %13, i64 3, i1 false)
  %156 = load i64, ptr %20, align 8
  call void @stir(ptr dead_on_unwind writable sret(%struct.Large) align 8 %18, ptr dead_on_return noundef %19, i8 noundef %142, i8 noundef %144, i16 noundef %146, i16 noundef %148, i32 noundef %150, i32 noundef %152, [2 x i64] %155, i8 noundef %154, i64 %156)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 @last, ptr align 8 %18, i64 48, i1 false)
  %157 = load i64, ptr getelementptr inbounds ([5 x i64], ptr @last, i64 0, i64 2), align 8
  %158 = getelementptr inbounds nuw %struct.Large, ptr %17, i32 0, i32 0
  %159 = getelementptr inbounds [5 x i64], ptr %158, i64 0, i64 0
  %160 = load i64, ptr %159, align 8
  %161 = add i64 %157, %160
  %162 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 0
  %163 = load float, ptr %162, align 4
  %164 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 1
  %165 = load float, ptr %164, align 4
  %166 = fmul float 3.000000e+00, %165
  %167 = fadd float %163, %166
  %168 = getelementptr inbounds nuw %struct.Point, ptr %15, i32 0, i32 2
  %169 = load float, ptr %168, align 4
  %170 = fsub float %167, %169
  %171 = fptosi float %170 to i64
  %172 = add i64 %161, %171
  %173 = load i8, ptr getelementptr inbounds nuw (%struct.Tiny, ptr getelementptr inbounds nuw (%struct.Large, ptr @last, i32 0, i32 1), i32 0, i32 2), align 2
  %174 = sext i8 %173 to i64
  %175 = add i64 %172, %174
  ret i64 %175
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }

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
