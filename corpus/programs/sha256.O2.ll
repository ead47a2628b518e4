; ModuleID = 'sha256.c'
source_filename = "sha256.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@state = dso_local local_unnamed_addr global [8 x i32] [i32 1779033703, i32 -1150833019, i32 1013904242, i32 -1521486534, i32 1359893119, i32 -1694144372, i32 528734635, i32 1541459225], align 4
@round_constants = internal unnamed_addr constant [64 x i32] [i32 1116352408, i32 1899447441, i32 -1245643825, i32 -373957723, i32 961987163, i32 1508970993, i32 -1841331548, i32 -1424204075, i32 -670586216, i32 310598401, i32 607225278, i32 1426881987, i32 1925078388, i32 -2132889090, i32 -1680079193, i32 -1046744716, i32 -459576895, i32 -272742522, i32 264347078, i32 604807628, i32 770255983, i32 1249150122, i32 1555081692, i32 1996064986, i32 -1740746414, i32 -1473132947, i32 -1341970488, i32 -1084653625, i32 -958395405, i32 -710438585, i32 113926993, i32 338241895, i32 666307205, i32 773529912, i32 1294757372, i32 1396182291, i32 1695183700, i32 1986661051, i32 -2117940946, i32 -1838011259, i32 -1564481375, i32 -1474664885, i32 -1035236496, i32 -949202525, i32 -778901479, i32 -694614492, i32 -200395387, i32 275423344, i32 430227734, i32 506948616, i32 659060556, i32 883997877, i32 958139571, i32 1322822218, i32 1537002063, i32 1747873779, i32 1955562222, i32 2024104815, i32 -2067236844, i32 -1933114872, i32 -1866530822, i32 -1538233109, i32 -1090935817, i32 -965641998], align 4

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = alloca [64 x i32], align 4
  %4 = alloca [8 x i64], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #4
  store i64 %0, ptr %4, align 8, !tbaa !10
  %5 = getelementptr inbounds nuw i8, ptr %4, i64 8
  store i64 %1, ptr %5, align 8, !tbaa !10
  %6 = getelementptr inbounds nuw i8, ptr %4, i64 16
  store i64 128, ptr %6, align 8, !tbaa !10
  %7 = getelementptr inbounds nuw i8, ptr %4, i64 24
  %8 = getelementptr inbounds nuw i8, ptr %4, i64 56
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %7, i8 0, i64 32, i1 false)
  store i64 -9223372036854775808, ptr %8, align 8, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #4
  br label %9

9:                                                ; preds = %9, %2
  %10 = phi i64 [ 0, %2 ], [ %30, %9 ]
  %11 = phi ptr [ %4, %2 ], [ %31, %9 ]
  %12 = load i8, ptr %11, align 1, !tbaa !12
  %13 = zext i8 %12 to i32
  %14 = shl nuw i32 %13, 24
  %15 = getelementptr inbounds nuw i8, ptr %11, i64 1
  %16 = load i8, ptr %15, align 1, !tbaa !12
  %17 = zext i8 %16 to i32
  %18 = shl nuw nsw i32 %17, 16
  %19 = or disjoint i32 %18, %14
  %20 = getelementptr inbounds nuw i8, ptr %11, i64 2
  %21 = load i8, ptr %20, align 1, !tbaa !12
  %22 = zext i8 %21 to i32
  %23 = shl nuw nsw i32 %22, 8
  %24 = or disjoint i32 %19, %23
  %25 = getelementptr inbounds nuw i8, ptr %11, i64 3
  %26 = load i8, ptr %25, align 1, !tbaa !12
  %27 = zext i8 %26 to i32
  %28 = or disjoint i32 %24, %27
  %29 = getelementptr inbounds nuw i32, ptr %3, i64 %10
  store i32 %28, ptr %29, align 4, !tbaa !6
  %30 = add nuw nsw i64 %10, 1
  %31 = getelementptr inbounds nuw i8, ptr %11, i64 4
  %32 = icmp eq i64 %30, 16
  br i1 %32, label %42, label %9, !llvm.loop !13

33:                                               ; preds = %42
  %34 = load i32, ptr @state, align 4, !tbaa !6
  %35 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 4), align 4, !tbaa !6
  %36 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 8), align 4, !tbaa !6
  %37 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 12), align 4, !tbaa !6
  %38 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 16), align 4, !tbaa !6
  %39 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 20), align 4, !tbaa !6
  %40 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 24), align 4, !tbaa !6
  %41 = load i32, ptr getelementptr inbounds nuw (i8, ptr @state, i64 28), align 4, !tbaa !6
  br label %68

42:                                               ; preds = %9, %42
  %43 = phi i64 [ %66, %42 ], [ 16, %9 ]
  %44 = getelementptr i32, ptr %3, i64 %43
  %45 = getelementptr i8, ptr %44, i64 -60
  %46 = load i32, ptr %45, align 4, !tbaa !6
  %47 = getelementptr i8, ptr %44, i64 -8
  %48 = load i32, ptr %47, align 4, !tbaa !6
  %49 = getelementptr i8, ptr %44, i64 -64
  %50 = load i32, ptr %49, align 4, !tbaa !6
  %51 = tail call i32 @llvm.fshl.i32(i32 %46, i32 %46, i32 25)
  %52 = tail call i32 @llvm.fshl.i32(i32 %46, i32 %46, i32 14)
  %53 = xor i32 %51, %52
  %54 = lshr i32 %46, 3
  %55 = xor i32 %53, %54
  %56 = add i32 %55, %50
  %57 = getelementptr i8, ptr %44, i64 -28
  %58 = load i32, ptr %57, align 4, !tbaa !6
  %59 = add i32 %56, %58
  %60 = tail call i32 @llvm.fshl.i32(i32 %48, i32 %48, i32 15)
  %61 = tail call i32 @llvm.fshl.i32(i32 %48, i32 %48, i32 13)
  %62 = xor i32 %60, %61
  %63 = lshr i32 %48, 10
  %64 = xor i32 %62, %63
  %65 = add i32 %59, %64
  store i32 %65, ptr %44, align 4, !tbaa !6
  %66 = add nuw nsw i64 %43, 1
  %67 = icmp eq i64 %66, 64
  br i1 %67, label %33, label %42, !llvm.loop !15

68:                                               ; preds = %68, %33
  %69 = phi i64 [ 0, %33 ], [ %107, %68 ]
  %70 = phi i32 [ %41, %33 ], [ %71, %68 ]
  %71 = phi i32 [ %40, %33 ], [ %72, %68 ]
  %72 = phi i32 [ %39, %33 ], [ %73, %68 ]
  %73 = phi i32 [ %38, %33 ], [ %105, %68 ]
  %74 = phi i32 [ %37, %33 ], [ %75, %68 ]
  %75 = phi i32 [ %36, %33 ], [ %76, %68 ]
  %76 = phi i32 [ %35, %33 ], [ %77, %68 ]
  %77 = phi i32 [ %34, %33 ], [ %106, %68 ]
  %78 = tail call i32 @llvm.fshl.i32(i32 %73, i32 %73, i32 26)
  %79 = tail call i32 @llvm.fshl.i32(i32 %73, i32 %73, i32 21)
  %80 = xor i32 %78, %79
  %81 = tail call i32 @llvm.fshl.i32(i32 %73, i32 %73, i32 7)
  %82 = xor i32 %80, %81
  %83 = and i32 %73, %72
  %84 = xor i32 %73, -1
  %85 = and i32 %71, %84
  %86 = or i32 %85, %83
  %87 = getelementptr inbounds nuw i32, ptr @round_constants, i64 %69
  %88 = load i32, ptr %87, align 4, !tbaa !6
  %89 = getelementptr inbounds nuw i32, ptr %3, i64 %69
  %90 = load i32, ptr %89, align 4, !tbaa !6
  %91 = add i32 %86, %70
  %92 = add i32 %91, %82
  %93 = add i32 %92, %88
  %94 = add i32 %93, %90
  %95 = tail call i32 @llvm.fshl.i32(i32 %77, i32 %77, i32 30)
  %96 = tail call i32 @llvm.fshl.i32(i32 %77, i32 %77, i32 19)
  %97 = xor i32 %95, %96
  %98 = tail call i32 @llvm.fshl.i32(i32 %77, i32 %77, i32 10)
  %99 = xor i32 %97, %98
  %100 = xor i32 %76, %75
  %101 = and i32 %100, %77
  %102 = and i32 %76, %75
  %103 = xor i32 %101, %102
  %104 = add i32 %99, %103
  %105 = add i32 %94, %74
  %106 = add i32 %104, %94
  %107 = add nuw nsw i64 %69, 1
  %108 = icmp eq i64 %107, 64
  br i1 %108, label %109, label %68, !llvm.loop !16

109:                                              ; preds = %68
  %110 = add i32 %106, %34
  store i32 %110, ptr @state, align 4, !tbaa !6
  %111 = add i32 %77, %35
  store i32 %111, ptr getelementptr inbounds nuw (i8, ptr @state, i64 4), align 4, !tbaa !6
  %112 = add i32 %76, %36
  store i32 %112, ptr getelementptr inbounds nuw (i8, ptr @state, i64 8), align 4, !tbaa !6
  %113 = add i32 %75, %37
  store i32 %113, ptr getelementptr inbounds nuw (i8, ptr @state, i64 12), align 4, !tbaa !6
  %114 = add i32 %105, %38
  store i32 %114, ptr getelementptr inbounds nuw (i8, ptr @state, i64 16), align 4, !tbaa !6
  %115 = add i32 %73, %39
  store i32 %115, ptr getelementptr inbounds nuw (i8, ptr @state, i64 20), align 4, !tbaa !6
  %116 = add i32 %72, %40
  store i32 %116, ptr getelementptr inbounds nuw (i8, ptr @state, i64 24), align 4, !tbaa !6
  %117 = add i32 %71, %41
  store i32 %117, ptr getelementptr inbounds nuw (i8, ptr @state, i64 28), align 4, !tbaa !6
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #4
  %118 = zext i32 %110 to i64
  %119 = shl nuw i64 %118, 32
  %120 = zext i32 %111 to i64
  %121 = or disjoint i64 %119, %120
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #4
  ret i64 %121
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #2

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { nounwind }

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
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.mustprogress"}
!15 = distinct !{!15, !14}
!16 = distinct !{!16, !14}
