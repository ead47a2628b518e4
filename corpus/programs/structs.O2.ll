; ModuleID = 'structs.c'
source_filename = "structs.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.Large = type { [5 x i64], %struct.Tiny }
%struct.Tiny = type { i8, i8, i8 }
%struct.Point = type { float, float, float }
%struct.Node = type { ptr, %struct.Pair }
%struct.Pair = type { i64, i16 }

@last = dso_local local_unnamed_addr global %struct.Large zeroinitializer, align 8

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local i24 @rotate(i64 %0) local_unnamed_addr #0 {
  %2 = trunc i64 %0 to i24
  %3 = tail call i24 @llvm.fshl.i24(i24 %2, i24 %2, i24 16)
  ret i24 %3
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local [2 x i64] @heavier([2 x i64] %0, [2 x i64] %1) local_unnamed_addr #0 {
  %3 = extractvalue [2 x i64] %0, 1
  %4 = extractvalue [2 x i64] %1, 1
  %5 = trunc i64 %3 to i32
  %6 = and i32 %5, 65535
  %7 = trunc i64 %4 to i32
  %8 = and i32 %7, 65535
  %9 = icmp samesign ugt i32 %6, %8
  %10 = select i1 %9, [2 x i64] %0, [2 x i64] %1
  %11 = select i1 %9, i64 %3, i64 %4
  %12 = insertvalue [2 x i64] %10, i64 %11, 1
  ret [2 x i64] %12
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable
define dso_local %struct.Point @cross([3 x float] alignstack(8) %0, [3 x float] alignstack(8) %1, [3 x float] alignstack(8) %2) local_unnamed_addr #0 {
  %4 = extractvalue [3 x float] %0, 0
  %5 = extractvalue [3 x float] %0, 1
  %6 = extractvalue [3 x float] %0, 2
  %7 = extractvalue [3 x float] %1, 0
  %8 = extractvalue [3 x float] %1, 1
  %9 = extractvalue [3 x float] %1, 2
  %10 = extractvalue [3 x float] %2, 0
  %11 = extractvalue [3 x float] %2, 1
  %12 = extractvalue [3 x float] %2, 2
  %13 = fmul float %5, %9
  %14 = fmul float %6, %8
  %15 = fsub float %13, %14
  %16 = fadd float %10, %15
  %17 = fmul float %6, %7
  %18 = fmul float %4, %9
  %19 = fsub float %17, %18
  %20 = fadd float %11, %19
  %21 = fmul float %4, %8
  %22 = fmul float %5, %7
  %23 = fsub float %21, %22
  %24 = fadd float %12, %23
  %25 = insertvalue %struct.Point poison, float %16, 0
  %26 = insertvalue %struct.Point %25, float %20, 1
  %27 = insertvalue %struct.Point %26, float %24, 2
  ret %struct.Point %27
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local void @stir(ptr dead_on_unwind noalias writable writeonly sret(%struct.Large) align 8 captures(none) initializes((0, 48)) %0, ptr dead_on_return noundef captures(none) initializes((40, 43)) %1, i8 noundef %2, i8 noundef %3, i16 noundef %4, i16 noundef %5, i32 noundef %6, i32 noundef %7, [2 x i64] %8, i8 noundef %9, i64 %10) local_unnamed_addr #2 {
  %12 = or i8 %3, 1
  %13 = zext i8 %12 to i64
  %14 = sext i8 %2 to i64
  %15 = sext i16 %4 to i64
  %16 = add nsw i64 %15, %14
  %17 = zext i16 %5 to i64
  %18 = add nsw i64 %16, %17
  %19 = sext i8 %9 to i64
  %20 = add nsw i64 %18, %19
  %21 = load i64, ptr %1, align 8, !tbaa !10
  %22 = mul i64 %21, %13
  %23 = add i64 %20, %22
  store i64 %23, ptr %1, align 8, !tbaa !10
  %24 = getelementptr inbounds nuw i8, ptr %1, i64 8
  %25 = load i64, ptr %24, align 8, !tbaa !10
  %26 = mul i64 %25, %13
  %27 = add i64 %20, %26
  store i64 %27, ptr %24, align 8, !tbaa !10
  %28 = getelementptr inbounds nuw i8, ptr %1, i64 16
  %29 = load i64, ptr %28, align 8, !tbaa !10
  %30 = mul i64 %29, %13
  %31 = add i64 %20, %30
  %32 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %33 = load i64, ptr %32, align 8, !tbaa !10
  %34 = mul i64 %33, %13
  %35 = add i64 %20, %34
  store i64 %35, ptr %32, align 8, !tbaa !10
  %36 = getelementptr inbounds nuw i8, ptr %1, i64 32
  %37 = load i64, ptr %36, align 8, !tbaa !10
  %38 = mul i64 %37, %13
  %39 = add i64 %20, %38
  store i64 %39, ptr %36, align 8, !tbaa !10
  %40 = extractvalue [2 x i64] %8, 1
  %41 = extractvalue [2 x i64] %8, 0
  %42 = sext i32 %6 to i64
  %43 = zext i32 %7 to i64
  %44 = add nsw i64 %43, %42
  %45 = add i64 %44, %41
  %46 = and i64 %40, 65535
  %47 = add i64 %45, %46
  %48 = xor i64 %31, %47
  store i64 %48, ptr %28, align 8, !tbaa !10
  %49 = getelementptr inbounds nuw i8, ptr %1, i64 40
  %50 = and i64 %10, 16777215
  %51 = tail call i24 @rotate(i64 %50)
  store i24 %51, ptr %49, align 8
  tail call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(48) %0, ptr noundef nonnull align 8 dereferenceable(48) %1, i64 48, i1 false), !tbaa.struct !12
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) local_unnamed_addr #4 {
  %3 = alloca [6 x %struct.Node], align 8
  %4 = alloca ptr, align 8
  %5 = alloca %struct.Large, align 8
  %6 = alloca %struct.Large, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #7
  call void @llvm.lifetime.start.p0(ptr nonnull %4)
  store ptr null, ptr %4, align 8, !tbaa !14
  %7 = getelementptr inbounds nuw i8, ptr %3, i64 8
  %8 = trunc i64 %0 to i16
  store i64 %1, ptr %7, align 8, !tbaa !10
  %9 = getelementptr inbounds nuw i8, ptr %3, i64 16
  store i16 %8, ptr %9, align 8, !tbaa !17
  %10 = getelementptr inbounds nuw i8, ptr %3, i64 18
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %10, i8 0, i64 6, i1 false)
  br label %17

11:                                               ; preds = %97, %101
  store ptr %99, ptr %90, align 8, !tbaa !19
  store ptr %90, ptr %98, align 8, !tbaa !14
  %12 = load ptr, ptr %4, align 8, !tbaa !14
  %13 = getelementptr inbounds nuw i8, ptr %12, i64 8
  %14 = load i64, ptr %13, align 8, !tbaa !10
  %15 = getelementptr inbounds nuw i8, ptr %12, i64 16
  %16 = load i64, ptr %15, align 8
  br label %144

17:                                               ; preds = %21, %2
  %18 = phi ptr [ %4, %2 ], [ %19, %21 ]
  %19 = load ptr, ptr %18, align 8, !tbaa !14
  %20 = icmp eq ptr %19, null
  br i1 %20, label %25, label %21

21:                                               ; preds = %17
  %22 = getelementptr inbounds nuw i8, ptr %19, i64 8
  %23 = load i64, ptr %22, align 8, !tbaa !22
  %24 = icmp slt i64 %23, %1
  br i1 %24, label %17, label %25, !llvm.loop !23

25:                                               ; preds = %17, %21
  store ptr %19, ptr %3, align 8, !tbaa !19
  store ptr %3, ptr %18, align 8, !tbaa !14
  %26 = getelementptr inbounds nuw i8, ptr %3, i64 24
  %27 = getelementptr inbounds nuw i8, ptr %3, i64 32
  %28 = lshr i64 %1, 1
  %29 = lshr i64 %0, 8
  %30 = trunc i64 %29 to i16
  store i64 %28, ptr %27, align 8, !tbaa !10
  %31 = getelementptr inbounds nuw i8, ptr %3, i64 40
  store i16 %30, ptr %31, align 8, !tbaa !17
  %32 = getelementptr inbounds nuw i8, ptr %3, i64 42
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %32, i8 0, i64 6, i1 false)
  br label %33

33:                                               ; preds = %37, %25
  %34 = phi ptr [ %4, %25 ], [ %35, %37 ]
  %35 = load ptr, ptr %34, align 8, !tbaa !14
  %36 = icmp eq ptr %35, null
  br i1 %36, label %41, label %37

37:                                               ; preds = %33
  %38 = getelementptr inbounds nuw i8, ptr %35, i64 8
  %39 = load i64, ptr %38, align 8, !tbaa !22
  %40 = icmp slt i64 %39, %28
  br i1 %40, label %33, label %41, !llvm.loop !23

41:                                               ; preds = %37, %33
  store ptr %35, ptr %26, align 8, !tbaa !19
  store ptr %26, ptr %34, align 8, !tbaa !14
  %42 = getelementptr inbounds nuw i8, ptr %3, i64 48
  %43 = getelementptr inbounds nuw i8, ptr %3, i64 56
  %44 = lshr i64 %1, 2
  %45 = lshr i64 %0, 16
  %46 = trunc i64 %45 to i16
  store i64 %44, ptr %43, align 8, !tbaa !10
  %47 = getelementptr inbounds nuw i8, ptr %3, i64 64
  store i16 %46, ptr %47, align 8, !tbaa !17
  %48 = getelementptr inbounds nuw i8, ptr %3, i64 66
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %48, i8 0, i64 6, i1 false)
  br label %49

49:                                               ; preds = %53, %41
  %50 = phi ptr [ %4, %41 ], [ %51, %53 ]
  %51 = load ptr, ptr %50, align 8, !tbaa !14
  %52 = icmp eq ptr %51, null
  br i1 %52, label %57, label %53

53:                                               ; preds = %49
  %54 = getelementptr inbounds nuw i8, ptr %51, i64 8
  %55 = load i64, ptr %54, align 8, !tbaa !22
  %56 = icmp slt i64 %55, %44
  br i1 %56, label %49, label %57, !llvm.loop !23

57:                                               ; preds = %53, %49
  store ptr %51, ptr %42, align 8, !tbaa !19
  store ptr %42, ptr %50, align 8, !tbaa !14
  %58 = getelementptr inbounds nuw i8, ptr %3, i64 72
  %59 = getelementptr inbounds nuw i8, ptr %3, i64 80
  %60 = lshr i64 %1, 3
  %61 = lshr i64 %0, 24
  %62 = trunc i64 %61 to i16
  store i64 %60, ptr %59, align 8, !tbaa !10
  %63 = getelementptr inbounds nuw i8, ptr %3, i64 88
  store i16 %62, ptr %63, align 8, !tbaa !17
  %64 = getelementptr inbounds nuw i8, ptr %3, i64 90
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %64, i8 0, i64 6, i1 false)
  br label %65

65:                                               ; preds = %69, %57
  %66 = phi ptr [ %4, %57 ], [ %67, %69 ]
  %67 = load ptr, ptr %66, align 8, !tbaa !14
  %68 = icmp eq ptr %67, null
  br i1 %68, label %73, label %69

69:                                               ; preds = %65
  %70 = getelementptr inbounds nuw i8, ptr %67, i64 8
  %71 = load i64, ptr %70, align 8, !tbaa !22
  %72 = icmp slt i64 %71, %60
  br i1 %72, label %65, label %73, !llvm.loop !23

73:                                               ; preds = %69, %65
  store ptr %67, ptr %58, align 8, !tbaa !19
  store ptr %58, ptr %66, align 8, !tbaa !14
  %74 = getelementptr inbounds nuw i8, ptr %3, i64 96
  %75 = getelementptr inbounds nuw i8, ptr %3, i64 104
  %76 = lshr i64 %1, 4
  %77 = lshr i64 %0, 32
  %78 = trunc i64 %77 to i16
  store i64 %76, ptr %75, align 8, !tbaa !10
  %79 = getelementptr inbounds nuw i8, ptr %3, i64 112
  store i16 %78, ptr %79, align 8, !tbaa !17
  %80 = getelementptr inbounds nuw i8, ptr %3, i64 114
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %80, i8 0, i64 6, i1 false)
  br label %81

81:                                               ; preds = %85, %73
  %82 = phi ptr [ %4, %73 ], [ %83, %85 ]
  %83 = load ptr, ptr %82, align 8, !tbaa !14
  %84 = icmp eq ptr %83, null
  br i1 %84, label %89, label %85

85:                                               ; preds = %81
  %86 = getelementptr inbounds nuw i8, ptr %83, i64 8
  %87 = load i64, ptr %86, align 8, !tbaa !22
  %88 = icmp slt i64 %87, %76
  br i1 %88, label %81, label %89, !llvm.loop !23

89:                                               ; preds = %85, %81
  store ptr %83, ptr %74, align 8, !tbaa !19
  store ptr %74, ptr %82, align 8, !tbaa !14
  %90 = getelementptr inbounds nuw i8, ptr %3, i64 120
  %91 = getelementptr inbounds nuw i8, ptr %3, i64 128
  %92 = lshr i64 %1, 5
  %93 = lshr i64 %0, 40
  %94 = trunc i64 %93 to i16
  store i64 %92, ptr %91, align 8, !tbaa !10
  %95 = getelementptr inbounds nuw i8, ptr %3, i64 136
  store i16 %94, ptr %95, align 8, !tbaa !17
  %96 = getelementptr inbounds nuw i8, ptr %3, i64 138
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 2 dereferenceable(6) %96, i8 0, i64 6, i1 false)
  br label %97

97:                                               ; preds = %101, %89
  %98 = phi ptr [ %4, %89 ], [ %99, %101 ]
  %99 = load ptr, ptr %98, align 8, !tbaa !14
  %100 = icmp eq ptr %99, null
  br i1 %100, label %11, label %101

101:                                              ; preds = %97
  %102 = getelementptr inbounds nuw i8, ptr %99, i64 8
  %103 = load i64, ptr %102, align 8, !tbaa !22
  %104 = icmp slt i64 %103, %92
  br i1 %104, label %97, label %11, !llvm.loop !23

105:                                              ; preds = %144
  %106 = trunc i64 %0 to i8
  %107 = trunc i64 %29 to i8
  %108 = trunc i64 %1 to i8
  %109 = sitofp i8 %106 to float
  %110 = sitofp i8 %107 to float
  %111 = sitofp i8 %108 to float
  %112 = insertvalue [3 x float] poison, float %109, 0
  %113 = insertvalue [3 x float] %112, float %110, 1
  %114 = insertvalue [3 x float] %113, float %111, 2
  %115 = call %struct.Point @cross([3 x float] alignstack(8) %114, [3 x float] alignstack(8) [float 1.500000e+00, float -2.000000e+00, float 2.500000e-01], [3 x float] alignstack(8) %114)
  %116 = extractvalue %struct.Point %115, 0
  %117 = extractvalue %struct.Point %115, 1
  %118 = extractvalue %struct.Point %115, 2
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #7
  %119 = trunc i64 %1 to i16
  %120 = trunc i64 %0 to i32
  %121 = trunc i64 %1 to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #7
  store i64 %0, ptr %6, align 8
  %122 = getelementptr inbounds nuw i8, ptr %6, i64 8
  store i64 %1, ptr %122, align 8
  %123 = getelementptr inbounds nuw i8, ptr %6, i64 16
  store i64 3, ptr %123, align 8
  %124 = getelementptr inbounds nuw i8, ptr %6, i64 24
  store i64 4, ptr %124, align 8
  %125 = getelementptr inbounds nuw i8, ptr %6, i64 32
  store i64 5, ptr %125, align 8, !tbaa !13
  %126 = getelementptr inbounds nuw i8, ptr %6, i64 40
  store i8 %106, ptr %126, align 8, !tbaa !13
  %127 = getelementptr inbounds nuw i8, ptr %6, i64 41
  store i8 %107, ptr %127, align 1, !tbaa !13
  %128 = getelementptr inbounds nuw i8, ptr %6, i64 42
  store i8 %108, ptr %128, align 2, !tbaa !13
  %129 = getelementptr inbounds nuw i8, ptr %6, i64 43
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(5) %129, i8 0, i64 5, i1 false)
  %130 = shl i64 %1, 16
  %131 = and i64 %0, 65535
  %132 = and i64 %130, 16711680
  %133 = or disjoint i64 %132, %131
  call void @stir(ptr dead_on_unwind nonnull writable sret(%struct.Large) align 8 %5, ptr dead_on_return noundef nonnull %6, i8 noundef %106, i8 noundef %108, i16 noundef %8, i16 noundef %119, i32 noundef %120, i32 noundef %121, [2 x i64] %156, i8 noundef %108, i64 %133)
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #7
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(48) @last, ptr noundef nonnull align 8 dereferenceable(48) %5, i64 48, i1 false), !tbaa.struct !12
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #7
  %134 = load i64, ptr getelementptr inbounds nuw (i8, ptr @last, i64 16), align 8, !tbaa !10
  %135 = fmul float %117, 3.000000e+00
  %136 = fadd float %116, %135
  %137 = fsub float %136, %118
  %138 = fptosi float %137 to i64
  %139 = load i8, ptr getelementptr inbounds nuw (i8, ptr @last, i64 42), align 2, !tbaa !25
  %140 = sext i8 %139 to i64
  %141 = add i64 %0, %138
  %142 = add i64 %141, %134
  %143 = add i64 %142, %140
  call void @llvm.lifetime.end.p0(ptr nonnull %4)
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #7
  ret i64 %143

144:                                              ; preds = %11, %144
  %145 = phi i64 [ %158, %144 ], [ %16, %11 ]
  %146 = phi i64 [ %157, %144 ], [ %14, %11 ]
  %147 = phi ptr [ %159, %144 ], [ %12, %11 ]
  %148 = getelementptr inbounds nuw i8, ptr %147, i64 8
  %149 = insertvalue [2 x i64] poison, i64 %146, 0
  %150 = insertvalue [2 x i64] %149, i64 %145, 1
  %151 = load i64, ptr %148, align 8
  %152 = insertvalue [2 x i64] poison, i64 %151, 0
  %153 = getelementptr inbounds nuw i8, ptr %147, i64 16
  %154 = load i64, ptr %153, align 8
  %155 = insertvalue [2 x i64] %152, i64 %154, 1
  %156 = call [2 x i64] @heavier([2 x i64] %150, [2 x i64] %155)
  %157 = extractvalue [2 x i64] %156, 0
  %158 = extractvalue [2 x i64] %156, 1
  %159 = load ptr, ptr %147, align 8, !tbaa !19
  %160 = icmp eq ptr %159, null
  br i1 %160, label %105, label %144, !llvm.loop !28
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i24 @llvm.fshl.i24(i24, i24, i24) #6

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nofree norecurse nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #5 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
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
!10 = !{!11, !11, i64 0}
!11 = !{!"long", !8, i64 0}
!12 = !{i64 0, i64 40, !13, i64 40, i64 1, !13, i64 41, i64 1, !13, i64 42, i64 1, !13}
!13 = !{!8, !8, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"p1 _ZTS4Node", !16, i64 0}
!16 = !{!"any pointer", !8, i64 0}
!17 = !{!18, !18, i64 0}
!18 = !{!"short", !8, i64 0}
!19 = !{!20, !15, i64 0}
!20 = !{!"Node", !15, i64 0, !21, i64 8}
!21 = !{!"Pair", !11, i64 0, !18, i64 8}
!22 = !{!20, !11, i64 8}
!23 = distinct !{!23, !24}
!24 = !{!"llvm.loop.mustprogress"}
!25 = !{!26, !8, i64 42}
!26 = !{!"Large", !8, i64 0, !27, i64 40}
!27 = !{!"Tiny", !8, i64 0, !8, i64 1, !8, i64 2}
!28 = distinct !{!28, !24}
