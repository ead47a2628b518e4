; ModuleID = 'storage.c'
source_filename = "storage.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@calls = dso_local thread_local local_unnamed_addr global i32 5, align 4
@flags = dso_local global i8 64, align 1
@total = dso_local global i64 0, align 8
@port = dso_local global i16 0, align 4
@.str = private unnamed_addr constant [7 x i8] c"Monday\00", align 1
@.str.1 = private unnamed_addr constant [8 x i8] c"Tuesday\00", align 1
@.str.2 = private unnamed_addr constant [10 x i8] c"Wednesday\00", align 1
@.str.3 = private unnamed_addr constant [9 x i8] c"Thursday\00", align 1
@.str.4 = private unnamed_addr constant [7 x i8] c"Friday\00", align 1
@.str.5 = private unnamed_addr constant [12 x i8] c"the weekend\00", align 1
@switch.table.f.6 = private unnamed_addr constant [5 x ptr] [ptr @.str, ptr @.str.1, ptr @.str.2, ptr @.str.3, ptr @.str.4], align 8

; Function Attrs: nofree noinline norecurse nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i32 @edit_distance(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call i64 @strlen(ptr noundef nonnull dereferenceable(1) %1) #7
  %4 = trunc i64 %3 to i32
  %5 = add i64 %3, 1
  %6 = and i64 %5, 4294967295
  %7 = alloca i32, i64 %6, align 4
  %8 = add i32 %4, 1
  %9 = tail call i32 @llvm.umax.i32(i32 %8, i32 1)
  %10 = zext i32 %9 to i64
  br label %19

11:                                               ; preds = %19
  %12 = load i8, ptr %0, align 1, !tbaa !10
  %13 = icmp eq i8 %12, 0
  br i1 %13, label %52, label %14

14:                                               ; preds = %11
  %15 = icmp eq i32 %4, 0
  %16 = tail call i32 @llvm.umax.i32(i32 %8, i32 2)
  %17 = load i32, ptr %7, align 4, !tbaa !6
  %18 = zext i32 %16 to i64
  br label %25

19:                                               ; preds = %2, %19
  %20 = phi i64 [ 0, %2 ], [ %23, %19 ]
  %21 = getelementptr inbounds nuw i32, ptr %7, i64 %20
  %22 = trunc nuw i64 %20 to i32
  store i32 %22, ptr %21, align 4, !tbaa !6
  %23 = add nuw nsw i64 %20, 1
  %24 = icmp eq i64 %23, %10
  br i1 %24, label %11, label %19, !llvm.loop !11

25:                                               ; preds = %14, %30
  %26 = phi i32 [ %17, %14 ], [ %29, %30 ]
  %27 = phi i8 [ %12, %14 ], [ %32, %30 ]
  %28 = phi ptr [ %0, %14 ], [ %31, %30 ]
  %29 = add i32 %26, 1
  br i1 %15, label %30, label %34

30:                                               ; preds = %34, %25
  %31 = getelementptr inbounds nuw i8, ptr %28, i64 1
  %32 = load i8, ptr %31, align 1, !tbaa !10
  %33 = icmp eq i8 %32, 0
  br i1 %33, label %51, label %25, !llvm.loop !13

34:                                               ; preds = %25, %34
  %35 = phi i32 [ %48, %34 ], [ %29, %25 ]
  %36 = phi i64 [ %49, %34 ], [ 1, %25 ]
  %37 = phi i32 [ %39, %34 ], [ %26, %25 ]
  %38 = getelementptr inbounds nuw i32, ptr %7, i64 %36
  %39 = load i32, ptr %38, align 4, !tbaa !6
  %40 = tail call i32 @llvm.umin.i32(i32 %39, i32 %35)
  %41 = add i32 %40, 1
  %42 = getelementptr i8, ptr %1, i64 %36
  %43 = getelementptr i8, ptr %42, i64 -1
  %44 = load i8, ptr %43, align 1, !tbaa !10
  %45 = icmp ne i8 %27, %44
  %46 = zext i1 %45 to i32
  %47 = add i32 %37, %46
  %48 = tail call i32 @llvm.umin.i32(i32 %47, i32 %41)
  store i32 %48, ptr %38, align 4, !tbaa !6
  %49 = add nuw nsw i64 %36, 1
  %50 = icmp eq i64 %49, %18
  br i1 %50, label %30, label %34, !llvm.loop !14

51:                                               ; preds = %30
  store i32 %29, ptr %7, align 4, !tbaa !6
  br label %52

52:                                               ; preds = %51, %11
  %53 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  %54 = load i32, ptr %53, align 4, !tbaa !6
  %55 = add i32 %54, 1
  store i32 %55, ptr %53, align 4, !tbaa !6
  %56 = and i64 %3, 4294967295
  %57 = getelementptr inbounds nuw i32, ptr %7, i64 %56
  %58 = load i32, ptr %57, align 4, !tbaa !6
  ret i32 %58
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: read)
declare i64 @strlen(ptr noundef captures(none)) local_unnamed_addr #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #3

; Function Attrs: nofree noinline norecurse nounwind memory(inaccessiblemem: readwrite) uwtable
define dso_local i64 @scatter(i64 noundef %0) local_unnamed_addr #4 {
  %2 = alloca [9000 x i64], align 128
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #7
  %3 = xor i64 %0, -1
  %4 = getelementptr inbounds nuw i8, ptr %2, i64 71992
  store volatile i64 %3, ptr %4, align 8, !tbaa !15
  store volatile i64 %3, ptr %2, align 128, !tbaa !15
  %5 = urem i64 %0, 9000
  %6 = getelementptr inbounds nuw i64, ptr %2, i64 %5
  store volatile i64 %0, ptr %6, align 8, !tbaa !15
  %7 = load volatile i64, ptr %2, align 128, !tbaa !15
  %8 = load volatile i64, ptr %4, align 8, !tbaa !15
  %9 = mul i64 %8, 3
  %10 = add i64 %9, %7
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #7
  ret i64 %10
}

; Function Attrs: nofree norecurse nounwind uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) local_unnamed_addr #5 {
  %3 = urem i8 %1, 7
  %4 = icmp samesign ult i8 %3, 5
  br i1 %4, label %5, label %9

5:                                                ; preds = %2
  %6 = zext nneg i8 %3 to i64
  %7 = getelementptr inbounds nuw ptr, ptr @switch.table.f.6, i64 %6
  %8 = load ptr, ptr %7, align 8
  br label %9

9:                                                ; preds = %2, %5
  %10 = phi ptr [ %8, %5 ], [ @.str.5, %2 ]
  %11 = urem i64 %0, 7
  %12 = icmp samesign ult i64 %11, 5
  br i1 %12, label %13, label %16

13:                                               ; preds = %9
  %14 = getelementptr inbounds nuw ptr, ptr @switch.table.f.6, i64 %11
  %15 = load ptr, ptr %14, align 8
  br label %16

16:                                               ; preds = %9, %13
  %17 = phi ptr [ %15, %13 ], [ @.str.5, %9 ]
  %18 = tail call i32 @edit_distance(ptr noundef nonnull %10, ptr noundef nonnull %17)
  %19 = zext i32 %18 to i64
  %20 = atomicrmw add ptr @total, i64 %19 seq_cst, align 8
  %21 = load atomic i64, ptr @total acquire, align 8
  %22 = mul i64 %21, 7
  %23 = tail call i64 @scatter(i64 noundef %0)
  %24 = add i64 %22, %23
  %25 = cmpxchg ptr @total, i64 %21, i64 %24 seq_cst seq_cst, align 8
  %26 = extractvalue { i64, i1 } %25, 1
  %27 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @calls)
  br i1 %26, label %38, label %28

28:                                               ; preds = %16, %28
  %29 = phi { i64, i1 } [ %36, %28 ], [ %25, %16 ]
  %30 = extractvalue { i64, i1 } %29, 0
  %31 = load i32, ptr %27, align 4, !tbaa !6
  %32 = add i32 %31, 1
  store i32 %32, ptr %27, align 4, !tbaa !6
  %33 = mul i64 %30, 7
  %34 = tail call i64 @scatter(i64 noundef %0)
  %35 = add i64 %33, %34
  %36 = cmpxchg ptr @total, i64 %30, i64 %35 seq_cst seq_cst, align 8
  %37 = extractvalue { i64, i1 } %36, 1
  br i1 %37, label %38, label %28, !llvm.loop !17

38:                                               ; preds = %28, %16
  %39 = atomicrmw or ptr @flags, i8 %1 monotonic, align 1
  fence seq_cst
  %40 = trunc i64 %0 to i16
  store volatile i16 %40, ptr @port, align 4, !tbaa !18
  %41 = load atomic i64, ptr @total seq_cst, align 8, !tbaa !10
  %42 = zext i8 %39 to i64
  %43 = add i64 %41, %42
  %44 = load i32, ptr %27, align 4, !tbaa !6
  %45 = zext i32 %44 to i64
  %46 = add i64 %43, %45
  %47 = load volatile i16, ptr @port, align 4, !tbaa !18
  %48 = sext i16 %47 to i64
  %49 = add i64 %46, %48
  ret i64 %49
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #6

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umax.i32(i32, i32) #6

attributes #0 = { nofree noinline norecurse nounwind memory(readwrite, argmem: read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: read) "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nofree noinline norecurse nounwind memory(inaccessiblemem: readwrite) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #5 = { nofree norecurse nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { nounwind }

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
!10 = !{!8, !8, i64 0}
!11 = distinct !{!11, !12}
!12 = !{!"llvm.loop.mustprogress"}
!13 = distinct !{!13, !12}
!14 = distinct !{!14, !12}
!15 = !{!16, !16, i64 0}
!16 = !{!"long", !8, i64 0}
!17 = distinct !{!17, !12}
!18 = !{!19, !19, i64 0}
!19 = !{!"short", !8, i64 0}
