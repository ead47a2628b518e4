; ModuleID = 'storage.c'
source_filename = "storage.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@calls = dso_local thread_local global i32 5, align 4
@flags = dso_local global i8 64, align 1
@total = dso_local global i64 0, align 8
@port = dso_local global i16 0, align 2
@.str = private unnamed_addr constant [7 x i8] c"Monday\00", align 1
@.str.1 = private unnamed_addr constant [8 x i8] c"Tuesday\00", align 1
@.str.2 = private unnamed_addr constant [10 x i8] c"Wednesday\00", align 1
@.str.3 = private unnamed_addr constant [9 x i8] c"Thursday\00", align 1
@.str.4 = private unnamed_addr constant [7 x i8] c"Friday\00", align 1
@.str.5 = private unnamed_addr constant [12 x i8] c"the weekend\00", align 1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @edit_distance(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca ptr, align 8
  %7 = alloca i64, align 8
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %13 = load ptr, ptr %4, align 8
  %14 = call i64 @strlen(ptr noundef %13) #4
  %15 = trunc i64 %14 to i32
  store i32 %15, ptr %5, align 4
  %16 = load i32, ptr %5, align 4
  %17 = add i32 %16, 1
  %18 = zext i32 %17 to i64
  %19 = call ptr @llvm.stacksave.p0()
  store ptr %19, ptr %6, align 8
  %20 = alloca i32, i64 %18, align 4
  store i64 %18, ptr %7, align 8
  store i32 0, ptr %8, align 4
  br label %21

21:                                               ; preds = %30, %2
  %22 = load i32, ptr %8, align 4
  %23 = load i32, ptr %5, align 4
  %24 = icmp ule i32 %22, %23
  br i1 %24, label %25, label %33

25:                                               ; preds = %21
  %26 = load i32, ptr %8, align 4
  %27 = load i32, ptr %8, align 4
  %28 = zext i32 %27 to i64
  %29 = getelementptr inbounds nuw i32, ptr %20, i64 %28
  store i32 %26, ptr %29, align 4
  br label %30

30:                                               ; preds = %25
  %31 = load i32, ptr %8, align 4
  %32 = add i32 %31, 1
  store i32 %32, ptr %8, align 4
  br label %21, !llvm.loop !6

33:                                               ; preds = %21
  br label %34

34:                                               ; preds = %106, %33
  %35 = load ptr, ptr %3, align 8
  %36 = load i8, ptr %35, align 1
  %37 = zext i8 %36 to i32
  %38 = icmp ne i32 %37, 0
  br i1 %38, label %39, label %109

39:                                               ; preds = %34
  %40 = getelementptr inbounds i32, ptr %20, i64 0
  %41 = load i32, ptr %40, align 4
  %42 = add i32 %41, 1
  store i32 %42, ptr %40, align 4
  store i32 %41, ptr %9, align 4
  store i32 1, ptr %10, align 4
  br label %43

43:                                               ; preds = %102, %39
  %44 = load i32, ptr %10, align 4
  %45 = load i32, ptr %5, align 4
  %46 = icmp ule i32 %44, %45
  br i1 %46, label %47, label %105

47:                                               ; preds = %43
  %48 = load i32, ptr %10, align 4
  %49 = zext i32 %48 to i64
  %50 = getelementptr inbounds nuw i32, ptr %20, i64 %49
  %51 = load i32, ptr %50, align 4
  %52 = load i32, ptr %10, align 4
  %53 = sub i32 %52, 1
  %54 = zext i32 %53 to i64
  %55 = getelementptr inbounds nuw i32, ptr %20, i64 %54
  %56 = load i32, ptr %55, align 4
  %57 = icmp ult i32 %51, %56
  br i1 %57, label %58, label %63

58:                                               ; preds = %47
  %59 = load i32, ptr %10, align 4
  %60 = zext i32 %59 to i64
  %61 = getelementptr inbounds nuw i32, ptr %20, i64 %60
  %62 = load i32, ptr %61, align 4
  br label %69

63:                                               ; preds = %47
  %64 = load i32, ptr %10, align 4
  %65 = sub i32 %64, 1
  %66 = zext i32 %65 to i64
  %67 = getelementptr inbounds nuw i32, ptr %20, i64 %66
  %68 = load i32, ptr %67, align 4
  br label %69

69:                                               ; preds = %63, %58
  %70 = phi i32 [ %62, %58 ], [ %68, %63 ]
  %71 = add i32 1, %70
  store i32 %71, ptr %11, align 4
  %72 = load i32, ptr %9, align 4
  %73 = load ptr, ptr %3, align 8
  %74 = load i8, ptr %73, align 1
  %75 = zext i8 %74 to i32
  %76 = load ptr, ptr %4, align 8
  %77 = load i32, ptr %10, align 4
  %78 = sub i32 %77, 1
  %79 = zext i32 %78 to i64
  %80 = getelementptr inbounds nuw i8, ptr %76, i64 %79
  %81 = load i8, ptr %80, align 1
  %82 = zext i8 %81 to i32
  %83 = icmp ne i32 %75, %82
  %84 = zext i1 %83 to i32
  %85 = add i32 %72, %84
  store i32 %85, ptr %12, align 4
  %86 = load i32, ptr %10, align 4
  %87 = zext i32 %86 to i64
  %88 = getelementptr inbounds nuw i32, ptr %20, i64 %87
  %89 = load i32, ptr %88, align 4
  store i32 %89, ptr %9, align 4
  %90 = load i32, ptr %12, align 4
  %91 = load i32, ptr %11, align 4
  %92 = icmp ult i32 %90, %91
  br i1 %92, label %93, label %95

93:                                               ; preds = %69
  %94 = load i32, ptr %12, align 4
  br label %97

95:                                               ; preds = %69
  %96 = load i32, ptr %11, align 4
  br label %97

97:                                               ; preds = %95, %93
  %98 = phi i32 [ %94, %93 ], [ %96, %95 ]
  %99 = load i32, ptr %10, align 4
  %100 = zext i32 %99 to i64
  %101 = getelementptr inbounds nuw i32, ptr %20, i64 %100
  store i32 %98, ptr %101, align 4
  br label %102

102:                                              ; preds = %97
  %103 = load i32, ptr %10, align 4
  %104 = add i32 %103, 1
  store i32 %104, ptr %10, align 4
  br label %43, !llvm.loop !8

105:                                              ; preds = %43
  br label %106

106:                                              ; preds = %105
  %107 = load ptr, ptr %3, align 8
  %108 = getelementptr inbounds nuw i8, ptr %107, i32 1
  store ptr %108, ptr %3, align 8
  br label %34, !llvm.loop !9

109:                                              ; preds = %34
  %110 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  %111 = load i32, ptr %110, align 4
  %112 = add i32 %111, 1
  store i32 %112, ptr %110, align 4
  %113 = load i32, ptr %5, align 4
  %114 = zext i32 %113 to i64
  %115 = getelementptr inbounds nuw i32, ptr %20, i64 %114
  %116 = load i32, ptr %115, align 4
  %117 = load ptr, ptr %6, align 8
  call void @llvm.stackrestore.p0(ptr %117)
  ret i32 %116
}

; Function Attrs: nounwind
declare i64 @strlen(ptr noundef) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare ptr @llvm.stacksave.p0() #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.stackrestore.p0(ptr) #2

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @scatter(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca [9000 x i64], align 128
  store i64 %0, ptr %2, align 8
  %4 = load i64, ptr %2, align 8
  %5 = xor i64 %4, -1
  %6 = getelementptr inbounds [9000 x i64], ptr %3, i64 0, i64 8999
  store volatile i64 %5, ptr %6, align 8
  %7 = getelementptr inbounds [9000 x i64], ptr %3, i64 0, i64 0
  store volatile i64 %5, ptr %7, align 128
  %8 = load i64, ptr %2, align 8
  %9 = load i64, ptr %2, align 8
  %10 = urem i64 %9, 9000
  %11 = getelementptr inbounds nuw [9000 x i64], ptr %3, i64 0, i64 %10
  store volatile i64 %8, ptr %11, align 8
  %12 = getelementptr inbounds [9000 x i64], ptr %3, i64 0, i64 0
  %13 = load volatile i64, ptr %12, align 128
  %14 = getelementptr inbounds [9000 x i64], ptr %3, i64 0, i64 8999
  %15 = load volatile i64, ptr %14, align 8
  %16 = mul i64 3, %15
  %17 = add i64 %13, %16
  %18 = getelementptr inbounds [9000 x i64], ptr %3, i64 0, i64 0
  %19 = ptrtoint ptr %18 to i64
  %20 = and i64 %19, 127
  %21 = add i64 %17, %20
  ret i64 %21
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i8, align 1
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  %7 = alloca i64, align 8
  %8 = alloca i64, align 8
  %9 = alloca i64, align 8
  %10 = alloca i8, align 1
  %11 = alloca i8, align 1
  %12 = alloca i8, align 1
  %13 = alloca i8, align 1
  store i64 %0, ptr %3, align 8
  store i8 %1, ptr %4, align 1
  %14 = load i8, ptr %4, align 1
  %15 = zext i8 %14 to i32
  %16 = srem i32 %15, 7
  %17 = call ptr @day_name(i32 noundef %16)
  %18 = load i64, ptr %3, align 8
  %19 = urem i64 %18, 7
  %20 = trunc i64 %19 to i32
  %21 = call ptr @day_name(i32 noundef %20)
  %22 = call i32 @edit_distance(ptr noundef %17, ptr noundef %21)
  %23 = zext i32 %22 to i64
  store i64 %23, ptr %5, align 8
  %24 = load i64, ptr %5, align 8
  %25 = atomicrmw add ptr @total, i64 %24 seq_cst, align 8
  store i64 %25, ptr %6, align 8
  %26 = load i64, ptr %6, align 8
  %27 = load atomic i64, ptr @total acquire, align 8
  store i64 %27, ptr %8, align 8
  %28 = load i64, ptr %8, align 8
  store i64 %28, ptr %7, align 8
  br label %29

29:                                               ; preds = %46, %2
  %30 = load i64, ptr %7, align 8
  %31 = mul i64 %30, 7
  %32 = load i64, ptr %3, align 8
  %33 = call i64 @scatter(i64 noundef %32)
  %34 = add i64 %31, %33
  store i64 %34, ptr %9, align 8
  %35 = load i64, ptr %7, align 8
  %36 = load i64, ptr %9, align 8
  %37 = cmpxchg ptr @total, i64 %35, i64 %36 seq_cst seq_cst, align 8
  %38 = extractvalue { i64, i1 } %37, 0
  %39 = extractvalue { i64, i1 } %37, 1
  br i1 %39, label %41, label %40

40:                                               ; preds = %29
  store i64 %38, ptr %7, align 8
  br label %41

41:                                               ; preds = %40, %29
  %42 = zext i1 %39 to i8
  store i8 %42, ptr %10, align 1
  %43 = load i8, ptr %10, align 1
  %44 = trunc i8 %43 to i1
  %45 = xor i1 %44, true
  br i1 %45, label %46, label %50

46:                                               ; preds = %41
  %47 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  %48 = load i32, ptr %47, align 4
  %49 = add i32 %48, 1
  store i32 %49, ptr %47, align 4
  br label %29, !llvm.loop !10

50:                                               ; preds = %41
  %51 = load i8, ptr %4, align 1
  store i8 %51, ptr %12, align 1
  %52 = load i8, ptr %12, align 1
  %53 = atomicrmw or ptr @flags, i8 %52 monotonic, align 1
  store i8 %53, ptr %13, align 1
  %54 = load i8, ptr %13, align 1
  store i8 %54, ptr %11, align 1
  fence seq_cst
  %55 = load i64, ptr %3, align 8
  %56 = trunc i64 %55 to i16
  store volatile i16 %56, ptr @port, align 2
  %57 = load atomic i64, ptr @total seq_cst, align 8
  %58 = load i8, ptr %11, align 1
  %59 = zext i8 %58 to i64
  %60 = add i64 %57, %59
  %61 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  %62 = load i32, ptr %61, align 4
  %63 = zext i32 %62 to i64
  %64 = add i64 %60, %63
  %65 = load volatile i16, ptr @port, align 2
  %66 = sext i16 %65 to i64
  %67 = add i64 %64, %66
  ret i64 %67
}

; Function Attrs: noinline nounwind optnone uwtable
define internal ptr @day_name(i32 noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  %4 = load i32, ptr %3, align 4
  switch i32 %4, label %10 [
    i32 0, label %5
    i32 1, label %6
    i32 2, label %7
    i32 3, label %8
    i32 4, label %9
  ]

5:                                                ; preds = %1
  store ptr @.str, ptr %2, align 8
  br label %11

6:                                                ; preds = %1
  store ptr @.str.1, ptr %2, align 8
  br label %11

7:                                                ; preds = %1
  store ptr @.str.2, ptr %2, align 8
  br label %11

8:                                                ; preds = %1
  store ptr @.str.3, ptr %2, align 8
  br label %11

9:                                                ; preds = %1
  store ptr @.str.4, ptr %2, align 8
  br label %11

10:                                               ; preds = %1
  store ptr @.str.5, ptr %2, align 8
  br label %11

11:                                               ; preds = %10, %9, %8, %7, %6, %5
  %12 = load ptr, ptr %2, align 8
  ret ptr %12
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nounwind "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #2 = { nocallback nofree nosync nounwind willreturn }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nounwind }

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
