; ModuleID = 'bytecode.c'
source_filename = "bytecode.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@variables = dso_local global [3 x i64] zeroinitializer, align 8
@program = internal constant [53 x i8] c"\01\00\00\01\04\0A+\01\01\00\01\03\0B\02\01\01\02\08\0A\02\09\1C\01\00\0B\00\01\07\0A\0B\00\03\05\00\01\03\02\00\09\D8\0C\00\02\06\02\00\09\D0\0C\0C\01\01\0C", align 1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i8, align 1
  %5 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i8 %1, ptr %4, align 1
  %6 = load i64, ptr %3, align 8
  store i64 %6, ptr @variables, align 8
  %7 = load i8, ptr %4, align 1
  %8 = zext i8 %7 to i32
  %9 = srem i32 %8, 16
  %10 = add nsw i32 10, %9
  %11 = sext i32 %10 to i64
  store i64 %11, ptr getelementptr inbounds ([3 x i64], ptr @variables, i64 0, i64 2), align 8
  %12 = call i64 @execute(ptr noundef @program)
  store i64 %12, ptr %5, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load i64, ptr @variables, align 8
  %15 = shl i64 %14, 8
  %16 = xor i64 %13, %15
  ret i64 %16
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i64 @execute(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca [8 x i64], align 8
  %4 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %5 = getelementptr inbounds [8 x i64], ptr %3, i64 0, i64 0
  store ptr %5, ptr %4, align 8
  br label %6

6:                                                ; preds = %135, %1
  %7 = load ptr, ptr %2, align 8
  %8 = getelementptr inbounds nuw i8, ptr %7, i32 1
  store ptr %8, ptr %2, align 8
  %9 = load i8, ptr %7, align 1
  %10 = sext i8 %9 to i32
  switch i32 %10, label %132 [
    i32 0, label %11
    i32 1, label %18
    i32 2, label %27
    i32 3, label %36
    i32 4, label %46
    i32 5, label %56
    i32 6, label %66
    i32 7, label %76
    i32 8, label %86
    i32 9, label %100
    i32 10, label %108
    i32 11, label %124
  ]

11:                                               ; preds = %6
  %12 = load ptr, ptr %2, align 8
  %13 = getelementptr inbounds nuw i8, ptr %12, i32 1
  store ptr %13, ptr %2, align 8
  %14 = load i8, ptr %12, align 1
  %15 = sext i8 %14 to i64
  %16 = load ptr, ptr %4, align 8
  %17 = getelementptr inbounds nuw i64, ptr %16, i32 1
  store ptr %17, ptr %4, align 8
  store i64 %15, ptr %17, align 8
  br label %135

18:                                               ; preds = %6
  %19 = load ptr, ptr %2, align 8
  %20 = getelementptr inbounds nuw i8, ptr %19, i32 1
  store ptr %20, ptr %2, align 8
  %21 = load i8, ptr %19, align 1
  %22 = sext i8 %21 to i64
  %23 = getelementptr inbounds [3 x i64], ptr @variables, i64 0, i64 %22
  %24 = load i64, ptr %23, align 8
  %25 = load ptr, ptr %4, align 8
  %26 = getelementptr inbounds nuw i64, ptr %25, i32 1
  store ptr %26, ptr %4, align 8
  store i64 %24, ptr %26, align 8
  br label %135

27:                                               ; preds = %6
  %28 = load ptr, ptr %4, align 8
  %29 = getelementptr inbounds i64, ptr %28, i32 -1
  store ptr %29, ptr %4, align 8
  %30 = load i64, ptr %28, align 8
  %31 = load ptr, ptr %2, align 8
  %32 = getelementptr inbounds nuw i8, ptr %31, i32 1
  store ptr %32, ptr %2, align 8
  %33 = load i8, ptr %31, align 1
  %34 = sext i8 %33 to i64
  %35 = getelementptr inbounds [3 x i64], ptr @variables, i64 0, i64 %34
  store i64 %30, ptr %35, align 8
  br label %135

36:                                               ; preds = %6
  %37 = load ptr, ptr %4, align 8
  %38 = getelementptr inbounds i64, ptr %37, i32 -1
  store ptr %38, ptr %4, align 8
  %39 = load ptr, ptr %4, align 8
  %40 = getelementptr inbounds i64, ptr %39, i64 1
  %41 = load i64, ptr %40, align 8
  %42 = load ptr, ptr %4, align 8
  %43 = getelementptr inbounds i64, ptr %42, i64 0
  %44 = load i64, ptr %43, align 8
  %45 = add i64 %44, %41
  store i64 %45, ptr %43, align 8
  br label %135

46:                                               ; preds = %6
  %47 = load ptr, ptr %4, align 8
  %48 = getelementptr inbounds i64, ptr %47, i32 -1
  store ptr %48, ptr %4, align 8
  %49 = load ptr, ptr %4, align 8
  %50 = getelementptr inbounds i64, ptr %49, i64 1
  %51 = load i64, ptr %50, align 8
  %52 = load ptr, ptr %4, align 8
  %53 = getelementptr inbounds i64, ptr %52, i64 0
  %54 = load i64, ptr %53, align 8
  %55 = sub i64 %54, %51
  store i64 %55, ptr %53, align 8
  br label %135

56:                                               ; preds = %6
  %57 = load ptr, ptr %4, align 8
  %58 = getelementptr inbounds i64, ptr %57, i32 -1
  store ptr %58, ptr %4, align 8
  %59 = load ptr, ptr %4, align 8
  %60 = getelementptr inbounds i64, ptr %59, i64 1
  %61 = load i64, ptr %60, align 8
  %62 = load ptr, ptr %4, align 8
  %63 = getelementptr inbounds i64, ptr %62, i64 0
  %64 = load i64, ptr %63, align 8
  %65 = mul i64 %64, %61
  store i64 %65, ptr %63, align 8
  br label %135

66:                                               ; preds = %6
  %67 = load ptr, ptr %4, align 8
  %68 = getelementptr inbounds i64, ptr %67, i32 -1
  store ptr %68, ptr %4, align 8
  %69 = load ptr, ptr %4, align 8
  %70 = getelementptr inbounds i64, ptr %69, i64 1
  %71 = load i64, ptr %70, align 8
  %72 = load ptr, ptr %4, align 8
  %73 = getelementptr inbounds i64, ptr %72, i64 0
  %74 = load i64, ptr %73, align 8
  %75 = udiv i64 %74, %71
  store i64 %75, ptr %73, align 8
  br label %135

76:                                               ; preds = %6
  %77 = load ptr, ptr %4, align 8
  %78 = getelementptr inbounds i64, ptr %77, i32 -1
  store ptr %78, ptr %4, align 8
  %79 = load ptr, ptr %4, align 8
  %80 = getelementptr inbounds i64, ptr %79, i64 1
  %81 = load i64, ptr %80, align 8
  %82 = load ptr, ptr %4, align 8
  %83 = getelementptr inbounds i64, ptr %82, i64 0
  %84 = load i64, ptr %83, align 8
  %85 = and i64 %84, %81
  store i64 %85, ptr %83, align 8
  br label %135

86:                                               ; preds = %6
  %87 = load ptr, ptr %4, align 8
  %88 = getelementptr inbounds i64, ptr %87, i32 -1
  store ptr %88, ptr %4, align 8
  %89 = load ptr, ptr %4, align 8
  %90 = getelementptr inbounds i64, ptr %89, i64 0
  %91 = load i64, ptr %90, align 8
  %92 = load ptr, ptr %4, align 8
  %93 = getelementptr inbounds i64, ptr %92, i64 1
  %94 = load i64, ptr %93, align 8
  %95 = icmp eq i64 %91, %94
  %96 = zext i1 %95 to i32
  %97 = sext i32 %96 to i64
  %98 = load ptr, ptr %4, align 8
  %99 = getelementptr inbounds i64, ptr %98, i64 0
  store i64 %97, ptr %99, align 8
  br label %135

100:                                              ; preds = %6
  %101 = load ptr, ptr %2, align 8
  %102 = load i8, ptr %101, align 1
  %103 = sext i8 %102 to i32
  %104 = add nsw i32 %103, 1
  %105 = load ptr, ptr %2, align 8
  %106 = sext i32 %104 to i64
  %107 = getelementptr inbounds i8, ptr %105, i64 %106
  store ptr %107, ptr %2, align 8
  br label %135

108:                                              ; preds = %6
  %109 = load ptr, ptr %4, align 8
  %110 = getelementptr inbounds i64, ptr %109, i32 -1
  store ptr %110, ptr %4, align 8
  %111 = load i64, ptr %109, align 8
  %112 = icmp eq i64 %111, 0
  br i1 %112, label %113, label %118

113:                                              ; preds = %108
  %114 = load ptr, ptr %2, align 8
  %115 = load i8, ptr %114, align 1
  %116 = sext i8 %115 to i32
  %117 = add nsw i32 %116, 1
  br label %119

118:                                              ; preds = %108
  br label %119

119:                                              ; preds = %118, %113
  %120 = phi i32 [ %117, %113 ], [ 1, %118 ]
  %121 = load ptr, ptr %2, align 8
  %122 = sext i32 %120 to i64
  %123 = getelementptr inbounds i8, ptr %121, i64 %122
  store ptr %123, ptr %2, align 8
  br label %135

124:                                              ; preds = %6
  %125 = load ptr, ptr %4, align 8
  %126 = getelementptr inbounds i64, ptr %125, i64 0
  %127 = load i64, ptr %126, align 8
  %128 = load ptr, ptr %4, align 8
  %129 = getelementptr inbounds i64, ptr %128, i64 1
  store i64 %127, ptr %129, align 8
  %130 = load ptr, ptr %4, align 8
  %131 = getelementptr inbounds nuw i64, ptr %130, i32 1
  store ptr %131, ptr %4, align 8
  br label %135

132:                                              ; preds = %6
  %133 = load ptr, ptr %4, align 8
  %134 = load i64, ptr %133, align 8
  ret i64 %134

135:                                              ; preds = %124, %119, %100, %86, %76, %66, %56, %46, %36, %27, %18, %11
  br label %6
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
