; ModuleID = 'sorting.c'
source_filename = "sorting.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@quick = dso_local local_unnamed_addr global [24 x i32] zeroinitializer, align 4
@heap = dso_local local_unnamed_addr global [24 x i16] zeroinitializer, align 4

; Function Attrs: nounwind uwtable
define dso_local i64 @f(i64 noundef %0, i32 noundef %1) local_unnamed_addr #0 {
  br label %7

3:                                                ; preds = %7
  %4 = and i32 %1, 1
  %5 = icmp eq i32 %4, 0
  %6 = select i1 %5, ptr @ascending, ptr @by_low_byte
  tail call fastcc void @quicksort(i32 noundef 0, i32 noundef 23, ptr noundef nonnull %6)
  br label %20

7:                                                ; preds = %2, %7
  %8 = phi i64 [ 0, %2 ], [ %18, %7 ]
  %9 = phi i64 [ %0, %2 ], [ %11, %7 ]
  %10 = mul i64 %9, 6364136223846793005
  %11 = add i64 %10, 1442695040888963407
  %12 = lshr i64 %11, 32
  %13 = trunc nuw i64 %12 to i32
  %14 = getelementptr inbounds nuw i32, ptr @quick, i64 %8
  store i32 %13, ptr %14, align 4, !tbaa !6
  %15 = lshr i64 %11, 40
  %16 = trunc i64 %15 to i16
  %17 = getelementptr inbounds nuw i16, ptr @heap, i64 %8
  store i16 %16, ptr %17, align 2, !tbaa !10
  %18 = add nuw nsw i64 %8, 1
  %19 = icmp eq i64 %18, 24
  br i1 %19, label %3, label %7, !llvm.loop !12

20:                                               ; preds = %54, %3
  %21 = phi i64 [ 12, %3 ], [ %22, %54 ]
  %22 = add nsw i64 %21, -1
  %23 = getelementptr inbounds nuw i16, ptr @heap, i64 %22
  %24 = load i16, ptr %23, align 2, !tbaa !10
  %25 = trunc i64 %22 to i32
  %26 = shl i32 %25, 1
  %27 = trunc nuw nsw i64 %22 to i32
  br label %28

28:                                               ; preds = %20, %50
  %29 = phi i32 [ %52, %50 ], [ %26, %20 ]
  %30 = phi i32 [ %44, %50 ], [ %27, %20 ]
  %31 = or disjoint i32 %29, 1
  %32 = icmp samesign ult i32 %29, 22
  br i1 %32, label %33, label %43

33:                                               ; preds = %28
  %34 = add nuw nsw i32 %29, 2
  %35 = zext nneg i32 %34 to i64
  %36 = getelementptr inbounds nuw i16, ptr @heap, i64 %35
  %37 = load i16, ptr %36, align 4, !tbaa !10
  %38 = zext nneg i32 %31 to i64
  %39 = getelementptr inbounds nuw i16, ptr @heap, i64 %38
  %40 = load i16, ptr %39, align 2, !tbaa !10
  %41 = icmp sgt i16 %37, %40
  %42 = select i1 %41, i32 %34, i32 %31
  br label %43

43:                                               ; preds = %33, %28
  %44 = phi i32 [ %31, %28 ], [ %42, %33 ]
  %45 = zext nneg i32 %44 to i64
  %46 = getelementptr inbounds nuw i16, ptr @heap, i64 %45
  %47 = load i16, ptr %46, align 2, !tbaa !10
  %48 = icmp sgt i16 %47, %24
  %49 = zext i32 %30 to i64
  br i1 %48, label %50, label %54

50:                                               ; preds = %43
  %51 = getelementptr inbounds nuw i16, ptr @heap, i64 %49
  store i16 %47, ptr %51, align 2, !tbaa !10
  %52 = shl nsw i32 %44, 1
  %53 = icmp ult i32 %52, 24
  br i1 %53, label %28, label %54, !llvm.loop !14

54:                                               ; preds = %50, %43
  %55 = phi i64 [ %49, %43 ], [ %45, %50 ]
  %56 = getelementptr inbounds nuw i16, ptr @heap, i64 %55
  store i16 %24, ptr %56, align 2, !tbaa !10
  %57 = icmp eq i64 %22, 0
  br i1 %57, label %58, label %20, !llvm.loop !15

58:                                               ; preds = %54
  %59 = load i16, ptr @heap, align 4, !tbaa !10
  %60 = load i16, ptr getelementptr inbounds nuw (i8, ptr @heap, i64 46), align 2, !tbaa !10
  store i16 %60, ptr @heap, align 4, !tbaa !10
  store i16 %59, ptr getelementptr inbounds nuw (i8, ptr @heap, i64 46), align 2, !tbaa !10
  br label %61

61:                                               ; preds = %58, %92
  %62 = phi i16 [ %60, %58 ], [ %98, %92 ]
  %63 = phi i64 [ 23, %58 ], [ %95, %92 ]
  br label %64

64:                                               ; preds = %61, %86
  %65 = phi i32 [ %89, %86 ], [ 1, %61 ]
  %66 = phi i32 [ %88, %86 ], [ 0, %61 ]
  %67 = phi i32 [ %80, %86 ], [ 0, %61 ]
  %68 = add nuw i32 %66, 2
  %69 = zext i32 %68 to i64
  %70 = icmp samesign ugt i64 %63, %69
  br i1 %70, label %71, label %79

71:                                               ; preds = %64
  %72 = getelementptr inbounds nuw i16, ptr @heap, i64 %69
  %73 = load i16, ptr %72, align 4, !tbaa !10
  %74 = zext i32 %65 to i64
  %75 = getelementptr inbounds nuw i16, ptr @heap, i64 %74
  %76 = load i16, ptr %75, align 2, !tbaa !10
  %77 = icmp sgt i16 %73, %76
  %78 = select i1 %77, i32 %68, i32 %65
  br label %79

79:                                               ; preds = %71, %64
  %80 = phi i32 [ %65, %64 ], [ %78, %71 ]
  %81 = zext i32 %80 to i64
  %82 = getelementptr inbounds nuw i16, ptr @heap, i64 %81
  %83 = load i16, ptr %82, align 2, !tbaa !10
  %84 = icmp sgt i16 %83, %62
  %85 = zext i32 %67 to i64
  br i1 %84, label %86, label %92

86:                                               ; preds = %79
  %87 = getelementptr inbounds nuw i16, ptr @heap, i64 %85
  store i16 %83, ptr %87, align 2, !tbaa !10
  %88 = shl i32 %80, 1
  %89 = or disjoint i32 %88, 1
  %90 = zext i32 %89 to i64
  %91 = icmp samesign ugt i64 %63, %90
  br i1 %91, label %64, label %92, !llvm.loop !14

92:                                               ; preds = %86, %79
  %93 = phi i64 [ %85, %79 ], [ %81, %86 ]
  %94 = getelementptr inbounds nuw i16, ptr @heap, i64 %93
  store i16 %62, ptr %94, align 2, !tbaa !10
  %95 = add nsw i64 %63, -1
  %96 = load i16, ptr @heap, align 4, !tbaa !10
  %97 = getelementptr inbounds nuw i16, ptr @heap, i64 %95
  %98 = load i16, ptr %97, align 2, !tbaa !10
  store i16 %98, ptr @heap, align 4, !tbaa !10
  store i16 %96, ptr %97, align 2, !tbaa !10
  %99 = icmp eq i64 %95, 1
  br i1 %99, label %100, label %61

100:                                              ; preds = %92
  store i16 %98, ptr @heap, align 4, !tbaa !10
  br label %102

101:                                              ; preds = %102
  ret i64 %113

102:                                              ; preds = %100, %102
  %103 = phi i64 [ 0, %100 ], [ %114, %102 ]
  %104 = phi i64 [ 0, %100 ], [ %113, %102 ]
  %105 = mul i64 %104, 31
  %106 = getelementptr inbounds nuw i32, ptr @quick, i64 %103
  %107 = load i32, ptr %106, align 4, !tbaa !6
  %108 = sext i32 %107 to i64
  %109 = add i64 %105, %108
  %110 = getelementptr inbounds nuw i16, ptr @heap, i64 %103
  %111 = load i16, ptr %110, align 2, !tbaa !10
  %112 = sext i16 %111 to i64
  %113 = sub i64 %109, %112
  %114 = add nuw nsw i64 %103, 1
  %115 = icmp eq i64 %114, 24
  br i1 %115, label %101, label %102, !llvm.loop !16
}

; Function Attrs: nounwind uwtable
define internal fastcc void @quicksort(i32 noundef %0, i32 noundef %1, ptr noundef readonly captures(none) %2) unnamed_addr #0 {
  %4 = icmp slt i32 %0, %1
  br i1 %4, label %5, label %47

5:                                                ; preds = %3, %43
  %6 = phi i32 [ %45, %43 ], [ %0, %3 ]
  %7 = sub nsw i32 %1, %6
  %8 = lshr i32 %7, 1
  %9 = add nsw i32 %8, %6
  %10 = sext i32 %9 to i64
  %11 = getelementptr inbounds i32, ptr @quick, i64 %10
  %12 = load i32, ptr %11, align 4, !tbaa !6
  br label %13

13:                                               ; preds = %5, %37
  %14 = phi i32 [ %6, %5 ], [ %40, %37 ]
  %15 = phi i32 [ %1, %5 ], [ %41, %37 ]
  %16 = sext i32 %14 to i64
  br label %17

17:                                               ; preds = %17, %13
  %18 = phi i64 [ %23, %17 ], [ %16, %13 ]
  %19 = getelementptr inbounds i32, ptr @quick, i64 %18
  %20 = load i32, ptr %19, align 4, !tbaa !6
  %21 = tail call i32 %2(i32 noundef %20, i32 noundef %12) #3, !callees !17
  %22 = icmp slt i32 %21, 0
  %23 = add nsw i64 %18, 1
  br i1 %22, label %17, label %24, !llvm.loop !18

24:                                               ; preds = %17
  %25 = sext i32 %15 to i64
  br label %26

26:                                               ; preds = %26, %24
  %27 = phi i64 [ %32, %26 ], [ %25, %24 ]
  %28 = getelementptr inbounds i32, ptr @quick, i64 %27
  %29 = load i32, ptr %28, align 4, !tbaa !6
  %30 = tail call i32 %2(i32 noundef %29, i32 noundef %12) #3, !callees !17
  %31 = icmp sgt i32 %30, 0
  %32 = add nsw i64 %27, -1
  br i1 %31, label %26, label %33, !llvm.loop !19

33:                                               ; preds = %26
  %34 = trunc nsw i64 %18 to i32
  %35 = trunc nsw i64 %27 to i32
  %36 = icmp sgt i64 %18, %27
  br i1 %36, label %43, label %37

37:                                               ; preds = %33
  %38 = load i32, ptr %19, align 4, !tbaa !6
  %39 = load i32, ptr %28, align 4, !tbaa !6
  %40 = add nsw i32 %34, 1
  store i32 %39, ptr %19, align 4, !tbaa !6
  %41 = add nsw i32 %35, -1
  store i32 %38, ptr %28, align 4, !tbaa !6
  %42 = icmp sgt i32 %41, %34
  br i1 %42, label %13, label %43, !llvm.loop !20

43:                                               ; preds = %33, %37
  %44 = phi i32 [ %35, %33 ], [ %41, %37 ]
  %45 = phi i32 [ %34, %33 ], [ %40, %37 ]
  tail call fastcc void @quicksort(i32 noundef %6, i32 noundef %44, ptr noundef %2)
  %46 = icmp slt i32 %45, %1
  br i1 %46, label %5, label %47

47:                                               ; preds = %43, %3
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define internal range(i32 -255, 256) i32 @by_low_byte(i32 noundef %0, i32 noundef %1) #1 {
  %3 = and i32 %0, 255
  %4 = and i32 %1, 255
  %5 = sub nsw i32 %3, %4
  ret i32 %5
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define internal noundef range(i32 -1, 2) i32 @ascending(i32 noundef %0, i32 noundef %1) #1 {
  %3 = tail call i32 @llvm.scmp.i32.i32(i32 %0, i32 %1)
  ret i32 %3
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i32 -1, 2) i32 @llvm.scmp.i32.i32(i32, i32) #2

attributes #0 = { nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind }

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
!11 = !{!"short", !8, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
!14 = distinct !{!14, !13}
!15 = distinct !{!15, !13}
!16 = distinct !{!16, !13}
!17 = !{ptr @ascending, ptr @by_low_byte}
!18 = distinct !{!18, !13}
!19 = distinct !{!19, !13}
!20 = distinct !{!20, !13}
