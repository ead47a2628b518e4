; ModuleID = 'varargs.c'
source_filename = "varargs.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.__va_list = type { ptr, ptr, ptr, i32, i32 }

@output = dso_local global [256 x i8] zeroinitializer, align 1
@.str = private unnamed_addr constant [9 x i8] c"lockstep\00", align 1
@.str.1 = private unnamed_addr constant [17 x i8] c"iwdsxcLdddciwdLx\00", align 1
@.str.2 = private unnamed_addr constant [4 x i8] c"iwd\00", align 1
@.str.3 = private unnamed_addr constant [17 x i8] c"0123456789abcdef\00", align 1

; Function Attrs: nofree noinline nosync nounwind uwtable
define dso_local i64 @format_twice(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, ...) local_unnamed_addr #0 {
  %3 = alloca %struct.__va_list, align 8
  %4 = alloca %struct.__va_list, align 8
  %5 = alloca %struct.__va_list, align 8
  %6 = alloca %struct.__va_list, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #8
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #8
  call void @llvm.va_start.p0(ptr nonnull %3)
  call void @llvm.va_copy.p0(ptr nonnull %4, ptr nonnull %3)
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #8
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %5, ptr noundef nonnull align 8 dereferenceable(32) %3, i64 32, i1 false), !tbaa.struct !10
  %7 = call fastcc ptr @format_list(ptr noundef nonnull @output, ptr noundef %0, ptr dead_on_return noundef %5)
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #8
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #8
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(32) %6, ptr noundef nonnull align 8 dereferenceable(32) %4, i64 32, i1 false), !tbaa.struct !10
  %8 = call fastcc ptr @format_list(ptr noundef %7, ptr noundef %1, ptr dead_on_return noundef %6)
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #8
  call void @llvm.va_end.p0(ptr nonnull %4)
  call void @llvm.va_end.p0(ptr nonnull %3)
  %9 = ptrtoint ptr %8 to i64
  %10 = sub i64 %9, ptrtoint (ptr @output to i64)
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #8
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #8
  ret i64 %10
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_copy.p0(ptr, ptr) #2

; Function Attrs: nofree nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc ptr @format_list(ptr noundef %0, ptr noundef readonly captures(none) %1, ptr dead_on_return noundef nonnull captures(none) %2) unnamed_addr #3 {
  %4 = getelementptr inbounds nuw i8, ptr %2, i64 24
  %5 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %6 = getelementptr inbounds nuw i8, ptr %2, i64 28
  %7 = getelementptr inbounds nuw i8, ptr %2, i64 16
  br label %8

8:                                                ; preds = %191, %3
  %9 = phi ptr [ %1, %3 ], [ %193, %191 ]
  %10 = phi ptr [ %0, %3 ], [ %194, %191 ]
  %11 = load i8, ptr %9, align 1, !tbaa !13
  switch i8 %11, label %32 [
    i8 0, label %195
    i8 105, label %12
  ]

12:                                               ; preds = %8
  %13 = load i32, ptr %4, align 8
  %14 = icmp sgt i32 %13, -1
  br i1 %14, label %22, label %15

15:                                               ; preds = %12
  %16 = add nsw i32 %13, 8
  store i32 %16, ptr %4, align 8
  %17 = icmp samesign ult i32 %13, -7
  br i1 %17, label %18, label %22

18:                                               ; preds = %15
  %19 = load ptr, ptr %5, align 8
  %20 = sext i32 %13 to i64
  %21 = getelementptr inbounds i8, ptr %19, i64 %20
  br label %25

22:                                               ; preds = %15, %12
  %23 = load ptr, ptr %2, align 8
  %24 = getelementptr inbounds nuw i8, ptr %23, i64 8
  store ptr %24, ptr %2, align 8
  br label %25

25:                                               ; preds = %22, %18
  %26 = phi ptr [ %21, %18 ], [ %23, %22 ]
  %27 = load i32, ptr %26, align 8, !tbaa !6
  %28 = and i32 %27, 65535
  %29 = zext nneg i32 %28 to i64
  %30 = tail call fastcc ptr @put_number(ptr noundef %10, i64 noundef %29, i32 noundef 10)
  %31 = load i8, ptr %9, align 1, !tbaa !13
  br label %32

32:                                               ; preds = %8, %25
  %33 = phi i8 [ %11, %8 ], [ %31, %25 ]
  %34 = phi ptr [ %10, %8 ], [ %30, %25 ]
  %35 = icmp eq i8 %33, 120
  br i1 %35, label %36, label %54

36:                                               ; preds = %32
  %37 = load i32, ptr %4, align 8
  %38 = icmp sgt i32 %37, -1
  br i1 %38, label %46, label %39

39:                                               ; preds = %36
  %40 = add nsw i32 %37, 8
  store i32 %40, ptr %4, align 8
  %41 = icmp samesign ult i32 %37, -7
  br i1 %41, label %42, label %46

42:                                               ; preds = %39
  %43 = load ptr, ptr %5, align 8
  %44 = sext i32 %37 to i64
  %45 = getelementptr inbounds i8, ptr %43, i64 %44
  br label %49

46:                                               ; preds = %39, %36
  %47 = load ptr, ptr %2, align 8
  %48 = getelementptr inbounds nuw i8, ptr %47, i64 8
  store ptr %48, ptr %2, align 8
  br label %49

49:                                               ; preds = %46, %42
  %50 = phi ptr [ %45, %42 ], [ %47, %46 ]
  %51 = load i64, ptr %50, align 8, !tbaa !14
  %52 = tail call fastcc ptr @put_number(ptr noundef %34, i64 noundef %51, i32 noundef 16)
  %53 = load i8, ptr %9, align 1, !tbaa !13
  br label %54

54:                                               ; preds = %49, %32
  %55 = phi i8 [ %53, %49 ], [ %33, %32 ]
  %56 = phi ptr [ %52, %49 ], [ %34, %32 ]
  %57 = icmp eq i8 %55, 100
  br i1 %57, label %58, label %78

58:                                               ; preds = %54
  %59 = load i32, ptr %6, align 4
  %60 = icmp sgt i32 %59, -1
  br i1 %60, label %68, label %61

61:                                               ; preds = %58
  %62 = add nsw i32 %59, 16
  store i32 %62, ptr %6, align 4
  %63 = icmp samesign ult i32 %59, -15
  br i1 %63, label %64, label %68

64:                                               ; preds = %61
  %65 = load ptr, ptr %7, align 8
  %66 = sext i32 %59 to i64
  %67 = getelementptr inbounds i8, ptr %65, i64 %66
  br label %71

68:                                               ; preds = %61, %58
  %69 = load ptr, ptr %2, align 8
  %70 = getelementptr inbounds nuw i8, ptr %69, i64 8
  store ptr %70, ptr %2, align 8
  br label %71

71:                                               ; preds = %68, %64
  %72 = phi ptr [ %67, %64 ], [ %69, %68 ]
  %73 = load double, ptr %72, align 8, !tbaa !16
  %74 = fmul double %73, 4.000000e+00
  %75 = fptoui double %74 to i64
  %76 = tail call fastcc ptr @put_number(ptr noundef %56, i64 noundef %75, i32 noundef 10)
  %77 = load i8, ptr %9, align 1, !tbaa !13
  br label %78

78:                                               ; preds = %71, %54
  %79 = phi i8 [ %77, %71 ], [ %55, %54 ]
  %80 = phi ptr [ %76, %71 ], [ %56, %54 ]
  %81 = icmp eq i8 %79, 76
  br i1 %81, label %82, label %103

82:                                               ; preds = %78
  %83 = load i32, ptr %6, align 4
  %84 = icmp sgt i32 %83, -1
  br i1 %84, label %92, label %85

85:                                               ; preds = %82
  %86 = add nsw i32 %83, 16
  store i32 %86, ptr %6, align 4
  %87 = icmp samesign ult i32 %83, -15
  br i1 %87, label %88, label %92

88:                                               ; preds = %85
  %89 = load ptr, ptr %7, align 8
  %90 = sext i32 %83 to i64
  %91 = getelementptr inbounds i8, ptr %89, i64 %90
  br label %97

92:                                               ; preds = %85, %82
  %93 = load ptr, ptr %2, align 8
  %94 = getelementptr inbounds nuw i8, ptr %93, i64 15
  %95 = tail call align 16 ptr @llvm.ptrmask.p0.i64(ptr nonnull %94, i64 -16)
  %96 = getelementptr inbounds nuw i8, ptr %95, i64 16
  store ptr %96, ptr %2, align 8
  br label %97

97:                                               ; preds = %92, %88
  %98 = phi ptr [ %91, %88 ], [ %95, %92 ]
  %99 = load fp128, ptr %98, align 16, !tbaa !18
  %100 = fptoui fp128 %99 to i64
  %101 = tail call fastcc ptr @put_number(ptr noundef %80, i64 noundef %100, i32 noundef 10)
  %102 = load i8, ptr %9, align 1, !tbaa !13
  br label %103

103:                                              ; preds = %97, %78
  %104 = phi i8 [ %102, %97 ], [ %79, %78 ]
  %105 = phi ptr [ %101, %97 ], [ %80, %78 ]
  %106 = icmp eq i8 %104, 119
  br i1 %106, label %107, label %131

107:                                              ; preds = %103
  %108 = load i32, ptr %4, align 8
  %109 = icmp sgt i32 %108, -1
  br i1 %109, label %119, label %110

110:                                              ; preds = %107
  %111 = add nsw i32 %108, 15
  %112 = and i32 %111, -16
  %113 = add i32 %112, 16
  store i32 %113, ptr %4, align 8
  %114 = icmp slt i32 %113, 1
  br i1 %114, label %115, label %119

115:                                              ; preds = %110
  %116 = load ptr, ptr %5, align 8
  %117 = sext i32 %112 to i64
  %118 = getelementptr inbounds i8, ptr %116, i64 %117
  br label %124

119:                                              ; preds = %110, %107
  %120 = load ptr, ptr %2, align 8
  %121 = getelementptr inbounds nuw i8, ptr %120, i64 15
  %122 = tail call align 16 ptr @llvm.ptrmask.p0.i64(ptr nonnull %121, i64 -16)
  %123 = getelementptr inbounds nuw i8, ptr %122, i64 16
  store ptr %123, ptr %2, align 8
  br label %124

124:                                              ; preds = %119, %115
  %125 = phi ptr [ %118, %115 ], [ %122, %119 ]
  %126 = load i128, ptr %125, align 8, !tbaa !20
  %127 = lshr i128 %126, 60
  %128 = trunc i128 %127 to i64
  %129 = tail call fastcc ptr @put_number(ptr noundef %105, i64 noundef %128, i32 noundef 16)
  %130 = load i8, ptr %9, align 1, !tbaa !13
  br label %131

131:                                              ; preds = %124, %103
  %132 = phi i8 [ %130, %124 ], [ %104, %103 ]
  %133 = phi ptr [ %129, %124 ], [ %105, %103 ]
  %134 = icmp eq i8 %132, 99
  br i1 %134, label %135, label %160

135:                                              ; preds = %131
  %136 = load i32, ptr %6, align 4
  %137 = icmp sgt i32 %136, -1
  br i1 %137, label %146, label %138

138:                                              ; preds = %135
  %139 = add nsw i32 %136, 32
  store i32 %139, ptr %6, align 4
  %140 = icmp samesign ult i32 %136, -31
  br i1 %140, label %141, label %146

141:                                              ; preds = %138
  %142 = load ptr, ptr %7, align 8
  %143 = sext i32 %136 to i64
  %144 = getelementptr inbounds i8, ptr %142, i64 %143
  %145 = getelementptr inbounds nuw i8, ptr %144, i64 16
  br label %150

146:                                              ; preds = %138, %135
  %147 = load ptr, ptr %2, align 8
  %148 = getelementptr inbounds nuw i8, ptr %147, i64 16
  store ptr %148, ptr %2, align 8
  %149 = getelementptr inbounds nuw i8, ptr %147, i64 8
  br label %150

150:                                              ; preds = %146, %141
  %151 = phi ptr [ %145, %141 ], [ %149, %146 ]
  %152 = phi ptr [ %144, %141 ], [ %147, %146 ]
  %153 = load double, ptr %152, align 8
  %154 = load double, ptr %151, align 8
  %155 = fmul double %154, 2.000000e+00
  %156 = fadd double %153, %155
  %157 = fptoui double %156 to i64
  %158 = tail call fastcc ptr @put_number(ptr noundef %133, i64 noundef %157, i32 noundef 10)
  %159 = load i8, ptr %9, align 1, !tbaa !13
  br label %160

160:                                              ; preds = %150, %131
  %161 = phi i8 [ %159, %150 ], [ %132, %131 ]
  %162 = phi ptr [ %158, %150 ], [ %133, %131 ]
  %163 = icmp eq i8 %161, 115
  br i1 %163, label %164, label %191

164:                                              ; preds = %160
  %165 = load i32, ptr %4, align 8
  %166 = icmp sgt i32 %165, -1
  br i1 %166, label %174, label %167

167:                                              ; preds = %164
  %168 = add nsw i32 %165, 16
  store i32 %168, ptr %4, align 8
  %169 = icmp samesign ult i32 %165, -15
  br i1 %169, label %170, label %174

170:                                              ; preds = %167
  %171 = load ptr, ptr %5, align 8
  %172 = sext i32 %165 to i64
  %173 = getelementptr inbounds i8, ptr %171, i64 %172
  br label %177

174:                                              ; preds = %167, %164
  %175 = load ptr, ptr %2, align 8
  %176 = getelementptr inbounds nuw i8, ptr %175, i64 16
  store ptr %176, ptr %2, align 8
  br label %177

177:                                              ; preds = %174, %170
  %178 = phi ptr [ %173, %170 ], [ %175, %174 ]
  %179 = load ptr, ptr %178, align 8, !tbaa !22
  %180 = getelementptr inbounds nuw i8, ptr %178, i64 8
  %181 = load i64, ptr %180, align 8, !tbaa !14
  %182 = icmp sgt i64 %181, 0
  br i1 %182, label %183, label %191

183:                                              ; preds = %177, %183
  %184 = phi i64 [ %189, %183 ], [ 0, %177 ]
  %185 = phi ptr [ %188, %183 ], [ %162, %177 ]
  %186 = getelementptr inbounds nuw i8, ptr %179, i64 %184
  %187 = load i8, ptr %186, align 1, !tbaa !13
  %188 = getelementptr inbounds nuw i8, ptr %185, i64 1
  store i8 %187, ptr %185, align 1, !tbaa !13
  %189 = add nuw nsw i64 %184, 1
  %190 = icmp eq i64 %189, %181
  br i1 %190, label %191, label %183, !llvm.loop !24

191:                                              ; preds = %183, %177, %160
  %192 = phi ptr [ %162, %160 ], [ %162, %177 ], [ %188, %183 ]
  %193 = getelementptr inbounds nuw i8, ptr %9, i64 1
  %194 = getelementptr inbounds nuw i8, ptr %192, i64 1
  store i8 32, ptr %192, align 1, !tbaa !13
  br label %8, !llvm.loop !26

195:                                              ; preds = %8
  ret ptr %10
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #2

; Function Attrs: nofree nosync nounwind uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) local_unnamed_addr #5 {
  %3 = zext i8 %1 to i32
  %4 = urem i8 %1, 9
  %5 = zext nneg i8 %4 to i64
  %6 = uitofp i8 %1 to double
  %7 = zext i64 %0 to i128
  %8 = shl nuw nsw i128 %7, 9
  %9 = fadd double %6, 2.500000e-01
  %10 = uitofp i8 %1 to fp128
  %11 = trunc i64 %0 to i32
  %12 = xor i64 %0, -1
  %13 = zext i64 %12 to i128
  %14 = lshr i64 %0, 20
  %15 = insertvalue [2 x i64] [i64 ptrtoint (ptr @.str to i64), i64 poison], i64 %5, 1
  %16 = insertvalue [2 x double] poison, double %6, 0
  %17 = insertvalue [2 x double] %16, double 5.000000e-01, 1
  %18 = tail call i64 (ptr, ptr, ...) @format_twice(ptr noundef nonnull @.str.1, ptr noundef nonnull @.str.2, i32 noundef %3, i128 noundef %8, double noundef %9, [2 x i64] %15, i64 noundef %0, [2 x double] alignstack(8) %17, fp128 noundef %10, double noundef 1.000000e+00, double noundef 2.500000e+00, double noundef 3.750000e+00, [2 x double] alignstack(8) %17, i32 noundef %11, i128 noundef %13, double noundef 4.000000e+00, fp128 noundef 0xL00000000000000004012E84800000000, i64 noundef %14)
  %19 = icmp sgt i64 %18, 0
  br i1 %19, label %22, label %20

20:                                               ; preds = %22, %2
  %21 = phi i64 [ 0, %2 ], [ %29, %22 ]
  ret i64 %21

22:                                               ; preds = %2, %22
  %23 = phi i64 [ %30, %22 ], [ 0, %2 ]
  %24 = phi i64 [ %29, %22 ], [ 0, %2 ]
  %25 = mul i64 %24, 33
  %26 = getelementptr inbounds nuw i8, ptr @output, i64 %23
  %27 = load i8, ptr %26, align 1, !tbaa !13
  %28 = zext i8 %27 to i64
  %29 = add i64 %25, %28
  %30 = add nuw nsw i64 %23, 1
  %31 = icmp eq i64 %30, %18
  br i1 %31, label %20, label %22, !llvm.loop !27
}

; Function Attrs: nofree nosync nounwind memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define internal fastcc nonnull ptr @put_number(ptr noundef %0, i64 noundef %1, i32 noundef range(i32 10, 17) %2) unnamed_addr #6 {
  %4 = zext nneg i32 %2 to i64
  %5 = icmp ult i64 %1, %4
  br i1 %5, label %9, label %6

6:                                                ; preds = %3
  %7 = udiv i64 %1, %4
  %8 = tail call fastcc ptr @put_number(ptr noundef %0, i64 noundef %7, i32 noundef %2)
  br label %9

9:                                                ; preds = %6, %3
  %10 = phi ptr [ %8, %6 ], [ %0, %3 ]
  %11 = urem i64 %1, %4
  %12 = getelementptr inbounds nuw i8, ptr @.str.3, i64 %11
  %13 = load i8, ptr %12, align 1, !tbaa !13
  store i8 %13, ptr %10, align 1, !tbaa !13
  %14 = getelementptr inbounds nuw i8, ptr %10, i64 1
  ret ptr %14
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #7

attributes #0 = { nofree noinline nosync nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #3 = { nofree nosync nounwind memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #4 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #5 = { nofree nosync nounwind uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #6 = { nofree nosync nounwind memory(write, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #7 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { nounwind }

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
!10 = !{i64 0, i64 8, !11, i64 8, i64 8, !11, i64 16, i64 8, !11, i64 24, i64 4, !6, i64 28, i64 4, !6}
!11 = !{!12, !12, i64 0}
!12 = !{!"any pointer", !8, i64 0}
!13 = !{!8, !8, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"long", !8, i64 0}
!16 = !{!17, !17, i64 0}
!17 = !{!"double", !8, i64 0}
!18 = !{!19, !19, i64 0}
!19 = !{!"long double", !8, i64 0}
!20 = !{!21, !21, i64 0}
!21 = !{!"__int128", !8, i64 0}
!22 = !{!23, !23, i64 0}
!23 = !{!"p1 omnipotent char", !12, i64 0}
!24 = distinct !{!24, !25}
!25 = !{!"llvm.loop.mustprogress"}
!26 = distinct !{!26, !25}
!27 = distinct !{!27, !25}
