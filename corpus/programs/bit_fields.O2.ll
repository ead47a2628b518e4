; ModuleID = 'bit_fields.c'
source_filename = "bit_fields.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.Colour = type { [3 x i8] }
%struct.Record = type { [9 x i8] }
%struct.Header = type { i64 }

@colours = dso_local local_unnamed_addr global [3 x %struct.Colour] zeroinitializer, align 4
@records = dso_local global [2 x %struct.Record] zeroinitializer, align 16
@header = dso_local local_unnamed_addr global %struct.Header zeroinitializer, align 8

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable
define dso_local void @post(ptr noundef captures(none) %0, i32 noundef %1) local_unnamed_addr #0 {
  %3 = load i72, ptr %0, align 1
  %4 = and i32 %1, 15
  %5 = zext nneg i32 %4 to i72
  %6 = shl nuw i72 %5, 68
  %7 = shl i72 %3, 31
  %8 = ashr exact i72 %7, 31
  %9 = trunc nsw i72 %8 to i64
  %10 = sdiv i64 %9, 2
  %11 = ashr exact i72 %6, 68
  %12 = trunc nsw i72 %11 to i64
  %13 = mul nsw i64 %12, 1000
  %14 = add nsw i64 %10, %13
  %15 = lshr i72 %3, 41
  %16 = trunc nuw nsw i72 %15 to i32
  %17 = add nuw i32 %16, 1
  %18 = and i32 %17, 134217727
  %19 = zext nneg i32 %18 to i72
  %20 = shl nuw nsw i72 %19, 41
  %21 = and i64 %14, 2199023255551
  %22 = zext nneg i64 %21 to i72
  %23 = or disjoint i72 %20, %22
  %24 = or disjoint i72 %23, %6
  store i72 %24, ptr %0, align 1
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local i64 @f(i64 noundef %0, i32 noundef %1) local_unnamed_addr #1 {
  %3 = trunc i64 %0 to i32
  %4 = trunc i64 %0 to i24
  %5 = load i24, ptr @colours, align 4
  %6 = and i24 %4, 127
  %7 = and i32 %3, 127
  %8 = mul nuw nsw i32 %7, 9
  %9 = trunc nuw nsw i32 %8 to i24
  %10 = shl nuw nsw i24 %9, 7
  %11 = and i24 %10, 130944
  %12 = lshr i24 %5, 17
  %13 = zext nneg i24 %12 to i32
  %14 = sub i32 %13, %1
  %15 = trunc i32 %14 to i24
  %16 = shl i24 %15, 17
  %17 = or disjoint i24 %6, %11
  %18 = or disjoint i24 %16, %17
  store i24 %18, ptr @colours, align 4
  %19 = and i64 %0, 127
  %20 = and i32 %8, 1023
  %21 = zext nneg i32 %20 to i64
  %22 = add nuw nsw i64 %19, %21
  %23 = and i32 %14, 127
  %24 = zext nneg i32 %23 to i64
  %25 = add nuw nsw i64 %22, %24
  %26 = lshr i32 %3, 1
  %27 = trunc i32 %26 to i24
  %28 = load i24, ptr getelementptr inbounds nuw (i8, ptr @colours, i64 3), align 1
  %29 = and i24 %27, 127
  %30 = and i32 %26, 127
  %31 = mul nuw nsw i32 %30, 9
  %32 = trunc nuw nsw i32 %31 to i24
  %33 = shl nuw nsw i24 %32, 7
  %34 = and i24 %33, 130944
  %35 = lshr i24 %28, 17
  %36 = zext nneg i24 %35 to i32
  %37 = sub i32 %36, %1
  %38 = trunc i32 %37 to i24
  %39 = shl i24 %38, 17
  %40 = or disjoint i24 %29, %34
  %41 = or disjoint i24 %39, %40
  store i24 %41, ptr getelementptr inbounds nuw (i8, ptr @colours, i64 3), align 1
  %42 = mul nuw nsw i64 %25, 1021
  %43 = zext nneg i32 %30 to i64
  %44 = add nuw nsw i64 %42, %43
  %45 = and i32 %31, 1023
  %46 = zext nneg i32 %45 to i64
  %47 = add nuw nsw i64 %44, %46
  %48 = and i32 %37, 127
  %49 = zext nneg i32 %48 to i64
  %50 = add nuw nsw i64 %47, %49
  %51 = lshr i32 %3, 2
  %52 = trunc i32 %51 to i24
  %53 = load i24, ptr getelementptr inbounds nuw (i8, ptr @colours, i64 6), align 2
  %54 = and i24 %52, 127
  %55 = and i32 %51, 127
  %56 = mul nuw nsw i32 %55, 9
  %57 = trunc nuw nsw i32 %56 to i24
  %58 = shl nuw nsw i24 %57, 7
  %59 = and i24 %58, 130944
  %60 = lshr i24 %53, 17
  %61 = zext nneg i24 %60 to i32
  %62 = sub i32 %61, %1
  %63 = trunc i32 %62 to i24
  %64 = shl i24 %63, 17
  %65 = or disjoint i24 %54, %59
  %66 = or disjoint i24 %64, %65
  store i24 %66, ptr getelementptr inbounds nuw (i8, ptr @colours, i64 6), align 2
  %67 = mul nuw nsw i64 %50, 1021
  %68 = zext nneg i32 %55 to i64
  %69 = add nuw nsw i64 %67, %68
  %70 = and i32 %56, 1023
  %71 = zext nneg i32 %70 to i64
  %72 = add nuw nsw i64 %69, %71
  %73 = and i32 %62, 127
  %74 = zext nneg i32 %73 to i64
  %75 = add nuw nsw i64 %72, %74
  %76 = load i72, ptr getelementptr inbounds nuw (i8, ptr @records, i64 9), align 1
  %77 = and i72 %76, -295147905179352825856
  %78 = and i32 %1, 134217727
  %79 = zext nneg i32 %78 to i72
  %80 = shl nuw nsw i72 %79, 41
  %81 = and i64 %0, 2199023255551
  %82 = zext nneg i64 %81 to i72
  %83 = or disjoint i72 %77, %82
  %84 = or disjoint i72 %83, %80
  store i72 %84, ptr getelementptr inbounds nuw (i8, ptr @records, i64 9), align 1
  tail call void @post(ptr noundef nonnull getelementptr inbounds nuw (i8, ptr @records, i64 9), i32 noundef %1)
  %85 = and i64 %0, 1
  %86 = getelementptr inbounds nuw %struct.Record, ptr @records, i64 %85
  %87 = ashr i32 %1, 4
  tail call void @post(ptr noundef nonnull %86, i32 noundef %87)
  %88 = load i64, ptr @header, align 8
  %89 = and i64 %88, -144115188075855872
  %90 = lshr i64 %0, 5
  %91 = and i64 %90, 240
  %92 = lshr i32 %1, 23
  %93 = and i32 %92, 256
  %94 = zext nneg i32 %93 to i64
  %95 = shl i32 %1, 9
  %96 = shl i64 %0, 19
  %97 = and i64 %96, 144115188071661568
  %98 = and i32 %95, 4193792
  %99 = zext nneg i32 %98 to i64
  %100 = or disjoint i64 %91, %97
  %101 = or disjoint i64 %100, %94
  %102 = or disjoint i64 %101, %89
  %103 = or disjoint i64 %102, %99
  %104 = or disjoint i64 %103, 4
  store i64 %104, ptr @header, align 8
  %105 = trunc i32 %1 to i19
  %106 = shl i32 %1, 13
  %107 = ashr exact i32 %106, 13
  %108 = zext i64 %0 to i93
  %109 = mul nuw nsw i93 %108, 19088743
  %110 = sext i19 %105 to i93
  %111 = add nsw i93 %109, %110
  %112 = sdiv i32 %107, 7
  %113 = sext i32 %112 to i64
  %114 = lshr i93 %111, 40
  %115 = trunc nuw nsw i93 %114 to i64
  %116 = add nsw i64 %115, %113
  %117 = add nsw i64 %116, %75
  %118 = load i72, ptr getelementptr inbounds nuw (i8, ptr @records, i64 9), align 1
  %119 = shl i72 %118, 31
  %120 = ashr exact i72 %119, 31
  %121 = trunc nsw i72 %120 to i64
  %122 = load i72, ptr @records, align 16
  %123 = lshr i72 %122, 41
  %124 = trunc nuw nsw i72 %123 to i64
  %125 = and i64 %124, 134217727
  %126 = shl nuw i64 %99, 42
  %127 = ashr exact i64 %126, 51
  %128 = lshr i64 %96, 22
  %129 = and i64 %128, 34359738367
  %130 = lshr i32 %1, 31
  %131 = zext nneg i32 %130 to i64
  %132 = xor i64 %129, %131
  %133 = xor i64 %132, %127
  %134 = xor i64 %133, %117
  %135 = xor i64 %134, %121
  %136 = xor i64 %135, %125
  ret i64 %136
}

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }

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
