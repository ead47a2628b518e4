; ModuleID = 'int128.c'
source_filename = "int128.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@generator = dso_local local_unnamed_addr global i128 9600629759793949339, align 16

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local i128 @clamp(i32 noundef %0, i128 noundef %1, i128 noundef %2, i128 noundef %3, i128 noundef %4) local_unnamed_addr #0 {
  %6 = zext nneg i32 %0 to i128
  %7 = ashr i128 %1, %6
  %8 = sub nsw i128 %7, %4
  %9 = icmp slt i128 %8, %2
  %10 = tail call i128 @llvm.smin.i128(i128 %8, i128 %3)
  %11 = select i1 %9, i128 %2, i128 %10
  ret i128 %11
}

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) local_unnamed_addr #1 {
  %3 = load i128, ptr @generator, align 16, !tbaa !10
  %4 = zext i64 %0 to i128
  %5 = add i128 %3, %4
  %6 = mul i128 %5, 47026247687942121848144207491837523525
  %7 = zext i64 %1 to i128
  %8 = add i128 %6, %7
  store i128 %8, ptr @generator, align 16, !tbaa !10
  %9 = trunc i64 %1 to i16
  %10 = icmp eq i16 %9, 0
  br i1 %10, label %33, label %11

11:                                               ; preds = %2, %25
  %12 = phi i64 [ %27, %25 ], [ 1, %2 ]
  %13 = phi i64 [ %31, %25 ], [ %0, %2 ]
  %14 = phi i16 [ %28, %25 ], [ %9, %2 ]
  %15 = and i16 %14, 1
  %16 = icmp eq i16 %15, 0
  br i1 %16, label %17, label %19

17:                                               ; preds = %11
  %18 = zext i64 %13 to i128
  br label %25

19:                                               ; preds = %11
  %20 = zext i64 %12 to i128
  %21 = zext i64 %13 to i128
  %22 = mul nuw i128 %21, %20
  %23 = urem i128 %22, 18446744073709551557
  %24 = trunc nuw i128 %23 to i64
  br label %25

25:                                               ; preds = %19, %17
  %26 = phi i128 [ %18, %17 ], [ %21, %19 ]
  %27 = phi i64 [ %12, %17 ], [ %24, %19 ]
  %28 = lshr i16 %14, 1
  %29 = mul nuw i128 %26, %26
  %30 = urem i128 %29, 18446744073709551557
  %31 = trunc nuw i128 %30 to i64
  %32 = icmp eq i16 %28, 0
  br i1 %32, label %33, label %11, !llvm.loop !12

33:                                               ; preds = %25, %2
  %34 = phi i64 [ 1, %2 ], [ %27, %25 ]
  %35 = sdiv i128 %8, 4
  %36 = or i64 %1, 1
  %37 = sext i64 %36 to i128
  %38 = mul nsw i128 %37, 3
  %39 = sdiv i128 %35, %38
  %40 = mul i128 %39, %38
  %41 = sub i128 %35, %40
  %42 = and i64 %0, 127
  %43 = zext nneg i64 %42 to i128
  %44 = shl i128 %8, %43
  %45 = xor i128 %39, %44
  %46 = xor i128 %45, %41
  %47 = trunc i64 %1 to i32
  %48 = and i32 %47, 127
  %49 = tail call i128 @clamp(i32 noundef %48, i128 noundef %35, i128 noundef -1267650600228229401496703205376, i128 noundef 1237940039285380274899124224, i128 noundef %38)
  %50 = tail call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %0, i64 %1)
  %51 = extractvalue { i64, i1 } %50, 1
  %52 = extractvalue { i64, i1 } %50, 0
  %53 = zext i64 %52 to i128
  %54 = select i1 %51, i128 7, i128 %53
  %55 = add i128 %49, %54
  %56 = add i128 %55, %46
  %57 = tail call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %56, i128 %8)
  %58 = extractvalue { i128, i1 } %57, 1
  %59 = extractvalue { i128, i1 } %57, 0
  %60 = xor i128 %59, -1
  %61 = lshr i128 %59, 3
  %62 = select i1 %58, i128 %60, i128 %61
  %63 = xor i128 %62, %56
  %64 = sitofp i128 %35 to double
  %65 = fdiv double %64, 3.000000e+00
  %66 = fptosi double %65 to i128
  %67 = add i128 %63, %66
  %68 = lshr i128 %67, 64
  %69 = xor i128 %68, %67
  %70 = trunc i128 %69 to i64
  %71 = xor i64 %34, %70
  ret i64 %71
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64) #2

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i128, i1 } @llvm.uadd.with.overflow.i128(i128, i128) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i128 @llvm.smin.i128(i128, i128) #3

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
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
!11 = !{!"__int128", !8, i64 0}
!12 = distinct !{!12, !13}
!13 = !{!"llvm.loop.mustprogress"}
