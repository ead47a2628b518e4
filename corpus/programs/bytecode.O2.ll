; ModuleID = 'bytecode.c'
source_filename = "bytecode.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@variables = dso_local local_unnamed_addr global [3 x i64] zeroinitializer, align 8
@program = internal unnamed_addr constant [53 x i8] c"\01\00\00\01\04\0A+\01\01\00\01\03\0B\02\01\01\02\08\0A\02\09\1C\01\00\0B\00\01\07\0A\0B\00\03\05\00\01\03\02\00\09\D8\0C\00\02\06\02\00\09\D0\0C\0C\01\01\0C", align 1

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) local_unnamed_addr #0 {
  %3 = alloca [8 x i64], align 8
  store i64 %0, ptr @variables, align 8, !tbaa !10
  %4 = and i8 %1, 15
  %5 = add nuw nsw i8 %4, 10
  %6 = zext nneg i8 %5 to i64
  store i64 %6, ptr getelementptr inbounds nuw (i8, ptr @variables, i64 16), align 8, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #2
  br label %7

7:                                                ; preds = %81, %2
  %8 = phi ptr [ @program, %2 ], [ %82, %81 ]
  %9 = phi ptr [ %3, %2 ], [ %83, %81 ]
  %10 = getelementptr inbounds nuw i8, ptr %8, i64 1
  %11 = load i8, ptr %8, align 1, !tbaa !12
  switch i8 %11, label %84 [
    i8 0, label %12
    i8 1, label %17
    i8 2, label %24
    i8 3, label %31
    i8 4, label %36
    i8 5, label %41
    i8 6, label %46
    i8 7, label %51
    i8 8, label %56
    i8 9, label %62
    i8 10, label %67
    i8 11, label %78
  ]

12:                                               ; preds = %7
  %13 = getelementptr inbounds nuw i8, ptr %8, i64 2
  %14 = load i8, ptr %10, align 1, !tbaa !12
  %15 = sext i8 %14 to i64
  %16 = getelementptr inbounds nuw i8, ptr %9, i64 8
  store i64 %15, ptr %16, align 8, !tbaa !10
  br label %81

17:                                               ; preds = %7
  %18 = getelementptr inbounds nuw i8, ptr %8, i64 2
  %19 = load i8, ptr %10, align 1, !tbaa !12
  %20 = sext i8 %19 to i64
  %21 = getelementptr inbounds i64, ptr @variables, i64 %20
  %22 = load i64, ptr %21, align 8, !tbaa !10
  %23 = getelementptr inbounds nuw i8, ptr %9, i64 8
  store i64 %22, ptr %23, align 8, !tbaa !10
  br label %81

24:                                               ; preds = %7
  %25 = getelementptr inbounds i8, ptr %9, i64 -8
  %26 = load i64, ptr %9, align 8, !tbaa !10
  %27 = getelementptr inbounds nuw i8, ptr %8, i64 2
  %28 = load i8, ptr %10, align 1, !tbaa !12
  %29 = sext i8 %28 to i64
  %30 = getelementptr inbounds i64, ptr @variables, i64 %29
  store i64 %26, ptr %30, align 8, !tbaa !10
  br label %81

31:                                               ; preds = %7
  %32 = getelementptr inbounds i8, ptr %9, i64 -8
  %33 = load i64, ptr %9, align 8, !tbaa !10
  %34 = load i64, ptr %32, align 8, !tbaa !10
  %35 = add i64 %34, %33
  store i64 %35, ptr %32, align 8, !tbaa !10
  br label %81

36:                                               ; preds = %7
  %37 = getelementptr inbounds i8, ptr %9, i64 -8
  %38 = load i64, ptr %9, align 8, !tbaa !10
  %39 = load i64, ptr %37, align 8, !tbaa !10
  %40 = sub i64 %39, %38
  store i64 %40, ptr %37, align 8, !tbaa !10
  br label %81

41:                                               ; preds = %7
  %42 = getelementptr inbounds i8, ptr %9, i64 -8
  %43 = load i64, ptr %9, align 8, !tbaa !10
  %44 = load i64, ptr %42, align 8, !tbaa !10
  %45 = mul i64 %44, %43
  store i64 %45, ptr %42, align 8, !tbaa !10
  br label %81

46:                                               ; preds = %7
  %47 = getelementptr inbounds i8, ptr %9, i64 -8
  %48 = load i64, ptr %9, align 8, !tbaa !10
  %49 = load i64, ptr %47, align 8, !tbaa !10
  %50 = udiv i64 %49, %48
  store i64 %50, ptr %47, align 8, !tbaa !10
  br label %81

51:                                               ; preds = %7
  %52 = getelementptr inbounds i8, ptr %9, i64 -8
  %53 = load i64, ptr %9, align 8, !tbaa !10
  %54 = load i64, ptr %52, align 8, !tbaa !10
  %55 = and i64 %54, %53
  store i64 %55, ptr %52, align 8, !tbaa !10
  br label %81

56:                                               ; preds = %7
  %57 = getelementptr inbounds i8, ptr %9, i64 -8
  %58 = load i64, ptr %57, align 8, !tbaa !10
  %59 = load i64, ptr %9, align 8, !tbaa !10
  %60 = icmp eq i64 %58, %59
  %61 = zext i1 %60 to i64
  store i64 %61, ptr %57, align 8, !tbaa !10
  br label %81

62:                                               ; preds = %7
  %63 = load i8, ptr %10, align 1, !tbaa !12
  %64 = sext i8 %63 to i64
  %65 = getelementptr i8, ptr %10, i64 %64
  %66 = getelementptr i8, ptr %65, i64 1
  br label %81

67:                                               ; preds = %7
  %68 = getelementptr inbounds i8, ptr %9, i64 -8
  %69 = load i64, ptr %9, align 8, !tbaa !10
  %70 = icmp eq i64 %69, 0
  br i1 %70, label %71, label %75

71:                                               ; preds = %67
  %72 = load i8, ptr %10, align 1, !tbaa !12
  %73 = sext i8 %72 to i64
  %74 = add nsw i64 %73, 1
  br label %75

75:                                               ; preds = %71, %67
  %76 = phi i64 [ %74, %71 ], [ 1, %67 ]
  %77 = getelementptr inbounds i8, ptr %10, i64 %76
  br label %81

78:                                               ; preds = %7
  %79 = load i64, ptr %9, align 8, !tbaa !10
  %80 = getelementptr inbounds nuw i8, ptr %9, i64 8
  store i64 %79, ptr %80, align 8, !tbaa !10
  br label %81

81:                                               ; preds = %78, %75, %62, %56, %51, %46, %41, %36, %31, %24, %17, %12
  %82 = phi ptr [ %13, %12 ], [ %18, %17 ], [ %27, %24 ], [ %10, %31 ], [ %10, %36 ], [ %10, %41 ], [ %10, %46 ], [ %10, %51 ], [ %10, %56 ], [ %66, %62 ], [ %77, %75 ], [ %10, %78 ]
  %83 = phi ptr [ %16, %12 ], [ %23, %17 ], [ %25, %24 ], [ %32, %31 ], [ %37, %36 ], [ %42, %41 ], [ %47, %46 ], [ %52, %51 ], [ %57, %56 ], [ %9, %62 ], [ %68, %75 ], [ %80, %78 ]
  br label %7

84:                                               ; preds = %7
  %85 = load i64, ptr %9, align 8, !tbaa !10
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #2
  %86 = load i64, ptr @variables, align 8, !tbaa !10
  %87 = shl i64 %86, 8
  %88 = xor i64 %87, %85
  ret i64 %88
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }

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
!11 = !{!"long", !8, i64 0}
!12 = !{!8, !8, i64 0}
