; ModuleID = 'crc.c'
source_filename = "crc.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@table = dso_local local_unnamed_addr global [16 x i32] zeroinitializer, align 4
@__const.f.message = private unnamed_addr constant [32 x i8] c"123456789\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00", align 1
@.crctable = private unnamed_addr constant [256 x i16] [i16 0, i16 4129, i16 8258, i16 12387, i16 16516, i16 20645, i16 24774, i16 28903, i16 -32504, i16 -28375, i16 -24246, i16 -20117, i16 -15988, i16 -11859, i16 -7730, i16 -3601, i16 4657, i16 528, i16 12915, i16 8786, i16 21173, i16 17044, i16 29431, i16 25302, i16 -27847, i16 -31976, i16 -19589, i16 -23718, i16 -11331, i16 -15460, i16 -3073, i16 -7202, i16 9314, i16 13379, i16 1056, i16 5121, i16 25830, i16 29895, i16 17572, i16 21637, i16 -23190, i16 -19125, i16 -31448, i16 -27383, i16 -6674, i16 -2609, i16 -14932, i16 -10867, i16 13907, i16 9842, i16 5649, i16 1584, i16 30423, i16 26358, i16 22165, i16 18100, i16 -18597, i16 -22662, i16 -26855, i16 -30920, i16 -2081, i16 -6146, i16 -10339, i16 -14404, i16 18628, i16 22757, i16 26758, i16 30887, i16 2112, i16 6241, i16 10242, i16 14371, i16 -13876, i16 -9747, i16 -5746, i16 -1617, i16 -30392, i16 -26263, i16 -22262, i16 -18133, i16 23285, i16 19156, i16 31415, i16 27286, i16 6769, i16 2640, i16 14899, i16 10770, i16 -9219, i16 -13348, i16 -1089, i16 -5218, i16 -25735, i16 -29864, i16 -17605, i16 -21734, i16 27814, i16 31879, i16 19684, i16 23749, i16 11298, i16 15363, i16 3168, i16 7233, i16 -4690, i16 -625, i16 -12820, i16 -8755, i16 -21206, i16 -17141, i16 -29336, i16 -25271, i16 32407, i16 28342, i16 24277, i16 20212, i16 15891, i16 11826, i16 7761, i16 3696, i16 -97, i16 -4162, i16 -8227, i16 -12292, i16 -16613, i16 -20678, i16 -24743, i16 -28808, i16 -28280, i16 -32343, i16 -20022, i16 -24085, i16 -12020, i16 -16083, i16 -3762, i16 -7825, i16 4224, i16 161, i16 12482, i16 8419, i16 20484, i16 16421, i16 28742, i16 24679, i16 -31815, i16 -27752, i16 -23557, i16 -19494, i16 -15555, i16 -11492, i16 -7297, i16 -3234, i16 689, i16 4752, i16 8947, i16 13010, i16 16949, i16 21012, i16 25207, i16 29270, i16 -18966, i16 -23093, i16 -27224, i16 -31351, i16 -2706, i16 -6833, i16 -10964, i16 -15091, i16 13538, i16 9411, i16 5280, i16 1153, i16 29798, i16 25671, i16 21540, i16 17413, i16 -22565, i16 -18438, i16 -30823, i16 -26696, i16 -6305, i16 -2178, i16 -14563, i16 -10436, i16 9939, i16 14066, i16 1681, i16 5808, i16 26199, i16 30326, i16 17941, i16 22068, i16 -9908, i16 -13971, i16 -1778, i16 -5841, i16 -26168, i16 -30231, i16 -18038, i16 -22101, i16 22596, i16 18533, i16 30726, i16 26663, i16 6336, i16 2273, i16 14466, i16 10403, i16 -13443, i16 -9380, i16 -5313, i16 -1250, i16 -29703, i16 -25640, i16 -21573, i16 -17510, i16 19061, i16 23124, i16 27191, i16 31254, i16 2801, i16 6864, i16 10931, i16 14994, i16 -722, i16 -4849, i16 -8852, i16 -12979, i16 -16982, i16 -21109, i16 -25112, i16 -29239, i16 31782, i16 27655, i16 23652, i16 19525, i16 15522, i16 11395, i16 7392, i16 3265, i16 -4321, i16 -194, i16 -12451, i16 -8324, i16 -20581, i16 -16454, i16 -28711, i16 -24584, i16 28183, i16 32310, i16 20053, i16 24180, i16 11923, i16 16050, i16 3793, i16 7920]

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) local_unnamed_addr #0 {
  %3 = alloca [32 x i8], align 1
  br label %4

4:                                                ; preds = %2, %4
  %5 = phi i64 [ 0, %2 ], [ %25, %4 ]
  %6 = trunc nuw nsw i64 %5 to i32
  %7 = lshr i32 %6, 4
  %8 = and i32 %6, 1
  %9 = icmp eq i32 %8, 0
  %10 = select i1 %9, i32 0, i32 498536548
  %11 = xor i32 %10, %7
  %12 = and i32 %6, 2
  %13 = icmp eq i32 %12, 0
  %14 = select i1 %13, i32 0, i32 997073096
  %15 = xor i32 %14, %11
  %16 = and i32 %6, 4
  %17 = icmp eq i32 %16, 0
  %18 = select i1 %17, i32 0, i32 1994146192
  %19 = xor i32 %18, %15
  %20 = and i32 %6, 8
  %21 = icmp eq i32 %20, 0
  %22 = select i1 %21, i32 0, i32 -306674912
  %23 = xor i32 %22, %19
  %24 = getelementptr inbounds nuw i32, ptr @table, i64 %5
  store i32 %23, ptr %24, align 4, !tbaa !6
  %25 = add nuw nsw i64 %5, 1
  %26 = icmp eq i64 %25, 16
  br i1 %26, label %27, label %4, !llvm.loop !10

27:                                               ; preds = %4
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #3
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 1 dereferenceable(32) %3, ptr noundef nonnull align 1 dereferenceable(32) @__const.f.message, i64 32, i1 false)
  %28 = getelementptr inbounds nuw i8, ptr %3, i64 9
  store i64 %0, ptr %28, align 1
  %29 = urem i8 %1, 24
  %30 = add nuw nsw i8 %29, 9
  %31 = zext nneg i8 %30 to i64
  br label %32

32:                                               ; preds = %32, %27
  %33 = phi i32 [ -1, %27 ], [ %52, %32 ]
  %34 = phi i64 [ %31, %27 ], [ %36, %32 ]
  %35 = phi ptr [ %3, %27 ], [ %37, %32 ]
  %36 = add nsw i64 %34, -1
  %37 = getelementptr inbounds nuw i8, ptr %35, i64 1
  %38 = load i8, ptr %35, align 1, !tbaa !12
  %39 = zext i8 %38 to i32
  %40 = xor i32 %33, %39
  %41 = and i32 %40, 15
  %42 = zext nneg i32 %41 to i64
  %43 = getelementptr inbounds nuw i32, ptr @table, i64 %42
  %44 = load i32, ptr %43, align 4, !tbaa !6
  %45 = lshr i32 %40, 4
  %46 = xor i32 %45, %44
  %47 = and i32 %46, 15
  %48 = zext nneg i32 %47 to i64
  %49 = getelementptr inbounds nuw i32, ptr @table, i64 %48
  %50 = load i32, ptr %49, align 4, !tbaa !6
  %51 = lshr i32 %46, 4
  %52 = xor i32 %51, %50
  %53 = icmp eq i64 %36, 0
  br i1 %53, label %54, label %32, !llvm.loop !13

54:                                               ; preds = %32
  %55 = getelementptr inbounds nuw i8, ptr %3, i64 %31
  br label %56

56:                                               ; preds = %56, %54
  %57 = phi ptr [ %66, %56 ], [ %3, %54 ]
  %58 = phi i32 [ %65, %56 ], [ 0, %54 ]
  %59 = phi i32 [ %63, %56 ], [ 1, %54 ]
  %60 = load i8, ptr %57, align 1, !tbaa !12
  %61 = zext i8 %60 to i32
  %62 = add nuw nsw i32 %59, %61
  %63 = urem i32 %62, 65521
  %64 = add nuw nsw i32 %63, %58
  %65 = urem i32 %64, 65521
  %66 = getelementptr inbounds nuw i8, ptr %57, i64 1
  %67 = icmp eq ptr %66, %55
  br i1 %67, label %68, label %56, !llvm.loop !14

68:                                               ; preds = %56, %68
  %69 = phi i64 [ %81, %68 ], [ 0, %56 ]
  %70 = phi i16 [ %80, %68 ], [ -1, %56 ]
  %71 = getelementptr inbounds nuw i8, ptr %3, i64 %69
  %72 = load i8, ptr %71, align 1, !tbaa !12
  %73 = shl i16 %70, 8
  %74 = lshr i16 %70, 8
  %75 = trunc nuw i16 %74 to i8
  %76 = xor i8 %72, %75
  %77 = zext i8 %76 to i64
  %78 = getelementptr inbounds nuw i16, ptr @.crctable, i64 %77
  %79 = load i16, ptr %78, align 2
  %80 = xor i16 %79, %73
  %81 = add nuw nsw i64 %69, 1
  %82 = icmp eq i64 %81, %31
  br i1 %82, label %83, label %68, !llvm.loop !15

83:                                               ; preds = %68
  %84 = xor i32 %52, -1
  %85 = zext i32 %84 to i64
  %86 = shl nuw i64 %85, 32
  %87 = shl nuw i32 %65, 16
  %88 = or disjoint i32 %87, %63
  %89 = zext i32 %88 to i64
  %90 = or disjoint i64 %86, %89
  %91 = zext i16 %80 to i64
  %92 = xor i64 %90, %91
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #3
  ret i64 %92
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { nofree norecurse nosync nounwind memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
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
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!8, !8, i64 0}
!13 = distinct !{!13, !11}
!14 = distinct !{!14, !11}
!15 = distinct !{!15, !11}
