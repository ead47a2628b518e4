; ModuleID = 'computed_goto.c'
source_filename = "computed_goto.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@f.handlers = internal unnamed_addr constant [8 x ptr] [ptr blockaddress(@f, %6), ptr blockaddress(@f, %16), ptr blockaddress(@f, %19), ptr blockaddress(@f, %22), ptr blockaddress(@f, %25), ptr blockaddress(@f, %28), ptr blockaddress(@f, %35), ptr blockaddress(@f, %40)], align 8

; Function Attrs: nofree norecurse nosync nounwind memory(none) uwtable
define dso_local i32 @f(i64 noundef %0, i32 noundef %1) local_unnamed_addr #0 {
  %3 = tail call i64 @llvm.fshl.i64(i64 %0, i64 %0, i64 61)
  %4 = zext i32 %1 to i64
  %5 = xor i64 %3, %4
  br label %48

6:                                                ; preds = %48
  %7 = add i32 %50, %49
  %8 = icmp eq i32 %51, 0
  br i1 %8, label %44, label %9

9:                                                ; preds = %6, %40, %35, %28, %25, %22, %19, %16
  %10 = phi i32 [ %49, %40 ], [ %38, %35 ], [ %17, %16 ], [ %20, %19 ], [ %23, %22 ], [ %26, %25 ], [ %49, %28 ], [ %7, %6 ]
  %11 = phi i32 [ %42, %40 ], [ %50, %35 ], [ %50, %16 ], [ %50, %19 ], [ %50, %22 ], [ %49, %25 ], [ %33, %28 ], [ %50, %6 ]
  %12 = tail call i64 @llvm.fshl.i64(i64 %52, i64 %52, i64 61)
  %13 = zext i32 %10 to i64
  %14 = xor i64 %12, %13
  %15 = add nsw i32 %51, -1
  br label %48

16:                                               ; preds = %48
  %17 = tail call i32 @llvm.fshl.i32(i32 %49, i32 %49, i32 7)
  %18 = icmp eq i32 %51, 0
  br i1 %18, label %44, label %9

19:                                               ; preds = %48
  %20 = sub i32 0, %49
  %21 = icmp eq i32 %51, 0
  br i1 %21, label %44, label %9

22:                                               ; preds = %48
  %23 = mul i32 %49, -1640531535
  %24 = icmp eq i32 %51, 0
  br i1 %24, label %44, label %9

25:                                               ; preds = %48
  %26 = tail call i32 @llvm.bswap.i32(i32 %50)
  %27 = icmp eq i32 %51, 0
  br i1 %27, label %44, label %9

28:                                               ; preds = %48
  %29 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %49)
  %30 = or i32 %49, 1
  %31 = tail call range(i32 0, 32) i32 @llvm.ctlz.i32(i32 %30, i1 true)
  %32 = add i32 %50, %29
  %33 = add i32 %32, %31
  %34 = icmp eq i32 %51, 0
  br i1 %34, label %44, label %9

35:                                               ; preds = %48
  %36 = or i32 %49, 3
  %37 = udiv i32 %50, %36
  %38 = add i32 %37, %49
  %39 = icmp eq i32 %51, 0
  br i1 %39, label %44, label %9

40:                                               ; preds = %48
  %41 = lshr i32 %49, 13
  %42 = xor i32 %50, %41
  %43 = icmp eq i32 %51, 0
  br i1 %43, label %44, label %9

44:                                               ; preds = %40, %35, %28, %25, %22, %19, %16, %6
  %45 = phi i32 [ %49, %40 ], [ %7, %6 ], [ %17, %16 ], [ %20, %19 ], [ %23, %22 ], [ %26, %25 ], [ %49, %28 ], [ %38, %35 ]
  %46 = phi i32 [ %42, %40 ], [ %50, %6 ], [ %50, %16 ], [ %50, %19 ], [ %50, %22 ], [ %49, %25 ], [ %33, %28 ], [ %50, %35 ]
  %47 = xor i32 %46, %45
  ret i32 %47

48:                                               ; preds = %9, %2
  %49 = phi i32 [ %1, %2 ], [ %10, %9 ]
  %50 = phi i32 [ -1640531527, %2 ], [ %11, %9 ]
  %51 = phi i32 [ 20, %2 ], [ %15, %9 ]
  %52 = phi i64 [ %3, %2 ], [ %12, %9 ]
  %53 = phi i64 [ %5, %2 ], [ %14, %9 ]
  %54 = and i64 %53, 7
  %55 = getelementptr inbounds nuw ptr, ptr @f.handlers, i64 %54
  %56 = load ptr, ptr %55, align 8, !tbaa !10
  indirectbr ptr %56, [label %6, label %16, label %19, label %22, label %25, label %28, label %35, label %40]
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bswap.i32(i32) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fshl.i64(i64, i64, i64) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #3

attributes #0 = { nofree norecurse nosync nounwind memory(none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!11 = !{!"any pointer", !8, i64 0}
