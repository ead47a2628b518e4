; ModuleID = 'bit_fields.c'
source_filename = "bit_fields.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.Colour = type { [3 x i8] }
%struct.Record = type { [9 x i8] }
%struct.Header = type { i64 }

@colours = dso_local global [3 x %struct.Colour] zeroinitializer, align 1
@records = dso_local global [2 x %struct.Record] zeroinitializer, align 1
@header = dso_local global %struct.Header zeroinitializer, align 8

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @post(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %4, align 4
  %6 = load ptr, ptr %3, align 8
  %7 = zext i32 %5 to i72
  %8 = load i72, ptr %6, align 1
  %9 = and i72 %7, 15
  %10 = shl i72 %9, 68
  %11 = and i72 %8, 295147905179352825855
  %12 = or i72 %11, %10
  store i72 %12, ptr %6, align 1
  %13 = shl i72 %9, 68
  %14 = ashr i72 %13, 68
  %15 = trunc i72 %14 to i32
  %16 = load ptr, ptr %3, align 8
  %17 = load i72, ptr %16, align 1
  %18 = shl i72 %17, 31
  %19 = ashr i72 %18, 31
  %20 = trunc i72 %19 to i64
  %21 = sdiv i64 %20, 2
  %22 = load ptr, ptr %3, align 8
  %23 = load i72, ptr %22, align 1
  %24 = ashr i72 %23, 68
  %25 = trunc i72 %24 to i32
  %26 = mul nsw i32 %25, 1000
  %27 = sext i32 %26 to i64
  %28 = add nsw i64 %21, %27
  %29 = load ptr, ptr %3, align 8
  %30 = zext i64 %28 to i72
  %31 = load i72, ptr %29, align 1
  %32 = and i72 %30, 2199023255551
  %33 = and i72 %31, -2199023255552
  %34 = or i72 %33, %32
  store i72 %34, ptr %29, align 1
  %35 = shl i72 %32, 31
  %36 = ashr i72 %35, 31
  %37 = trunc i72 %36 to i64
  %38 = load ptr, ptr %3, align 8
  %39 = load i72, ptr %38, align 1
  %40 = lshr i72 %39, 41
  %41 = and i72 %40, 134217727
  %42 = trunc i72 %41 to i32
  %43 = add i32 %42, 1
  %44 = zext i32 %43 to i72
  %45 = load i72, ptr %38, align 1
  %46 = and i72 %44, 134217727
  %47 = shl i72 %46, 41
  %48 = and i72 %45, -295147902980329570305
  %49 = or i72 %48, %47
  store i72 %49, ptr %38, align 1
  %50 = trunc i72 %46 to i32
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i32, align 4
  %5 = alloca i64, align 8
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca i128, align 16
  store i64 %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  store i64 0, ptr %5, align 8
  store i32 0, ptr %6, align 4
  br label %9

9:                                                ; preds = %85, %2
  %10 = load i32, ptr %6, align 4
  %11 = icmp ult i32 %10, 3
  br i1 %11, label %12, label %88

12:                                               ; preds = %9
  %13 = load i64, ptr %3, align 8
  %14 = trunc i64 %13 to i32
  %15 = load i32, ptr %6, align 4
  %16 = lshr i32 %14, %15
  %17 = load i32, ptr %6, align 4
  %18 = zext i32 %17 to i64
  %19 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %18
  %20 = trunc i32 %16 to i24
  %21 = load i24, ptr %19, align 1
  %22 = and i24 %20, 127
  %23 = and i24 %21, -128
  %24 = or i24 %23, %22
  store i24 %24, ptr %19, align 1
  %25 = zext i24 %22 to i32
  %26 = load i32, ptr %6, align 4
  %27 = zext i32 %26 to i64
  %28 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %27
  %29 = load i24, ptr %28, align 1
  %30 = and i24 %29, 127
  %31 = zext i24 %30 to i32
  %32 = mul i32 %31, 9
  %33 = load i32, ptr %6, align 4
  %34 = zext i32 %33 to i64
  %35 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %34
  %36 = trunc i32 %32 to i24
  %37 = load i24, ptr %35, align 1
  %38 = and i24 %36, 1023
  %39 = shl i24 %38, 7
  %40 = and i24 %37, -130945
  %41 = or i24 %40, %39
  store i24 %41, ptr %35, align 1
  %42 = zext i24 %38 to i32
  %43 = load i32, ptr %4, align 4
  %44 = load i32, ptr %6, align 4
  %45 = zext i32 %44 to i64
  %46 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %45
  %47 = load i24, ptr %46, align 1
  %48 = lshr i24 %47, 17
  %49 = zext i24 %48 to i32
  %50 = sub i32 %49, %43
  %51 = trunc i32 %50 to i24
  %52 = load i24, ptr %46, align 1
  %53 = and i24 %51, 127
  %54 = shl i24 %53, 17
  %55 = and i24 %52, 131071
  %56 = or i24 %55, %54
  store i24 %56, ptr %46, align 1
  %57 = zext i24 %53 to i32
  %58 = load i64, ptr %5, align 8
  %59 = mul i64 %58, 1021
  %60 = load i32, ptr %6, align 4
  %61 = zext i32 %60 to i64
  %62 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %61
  %63 = load i24, ptr %62, align 1
  %64 = and i24 %63, 127
  %65 = zext i24 %64 to i32
  %66 = zext i32 %65 to i64
  %67 = add i64 %59, %66
  %68 = load i32, ptr %6, align 4
  %69 = zext i32 %68 to i64
  %70 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %69
  %71 = load i24, ptr %70, align 1
  %72 = lshr i24 %71, 7
  %73 = and i24 %72, 1023
  %74 = zext i24 %73 to i32
  %75 = zext i32 %74 to i64
  %76 = add i64 %67, %75
  %77 = load i32, ptr %6, align 4
  %78 = zext i32 %77 to i64
  %79 = getelementptr inbounds nuw [3 x %struct.Colour], ptr @colours, i64 0, i64 %78
  %80 = load i24, ptr %79, align 1
  %81 = lshr i24 %80, 17
  %82 = zext i24 %81 to i32
  %83 = zext i32 %82 to i64
  %84 = add i64 %76, %83
  store i64 %84, ptr %5, align 8
  br label %85

85:                                               ; preds = %12
  %86 = load i32, ptr %6, align 4
  %87 = add i32 %86, 1
  store i32 %87, ptr %6, align 4
  br label %9, !llvm.loop !6

88:                                               ; preds = %9
  %89 = load i64, ptr %3, align 8
  %90 = zext i64 %89 to i72
  %91 = load i72, ptr getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), align 1
  %92 = and i72 %90, 2199023255551
  %93 = and i72 %91, -2199023255552
  %94 = or i72 %93, %92
  store i72 %94, ptr getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), align 1
  %95 = shl i72 %92, 31
  %96 = ashr i72 %95, 31
  %97 = trunc i72 %96 to i64
  %98 = load i32, ptr %4, align 4
  %99 = zext i32 %98 to i72
  %100 = load i72, ptr getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), align 1
  %101 = and i72 %99, 134217727
  %102 = shl i72 %101, 41
  %103 = and i72 %100, -295147902980329570305
  %104 = or i72 %103, %102
  store i72 %104, ptr getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), align 1
  %105 = trunc i72 %101 to i32
  %106 = load i32, ptr %4, align 4
  call void @post(ptr noundef getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), i32 noundef %106)
  %107 = load i64, ptr %3, align 8
  %108 = and i64 %107, 1
  %109 = getelementptr inbounds nuw [2 x %struct.Record], ptr @records, i64 0, i64 %108
  %110 = load i32, ptr %4, align 4
  %111 = ashr i32 %110, 4
  call void @post(ptr noundef %109, i32 noundef %111)
  %112 = load i64, ptr @header, align 8
  %113 = and i64 %112, -16
  %114 = or i64 %113, 4
  store i64 %114, ptr @header, align 8
  %115 = load i64, ptr %3, align 8
  %116 = trunc i64 %115 to i32
  %117 = lshr i32 %116, 9
  %118 = zext i32 %117 to i64
  %119 = load i64, ptr @header, align 8
  %120 = and i64 %118, 15
  %121 = shl i64 %120, 4
  %122 = and i64 %119, -241
  %123 = or i64 %122, %121
  store i64 %123, ptr @header, align 8
  %124 = trunc i64 %120 to i32
  %125 = load i32, ptr %4, align 4
  %126 = icmp slt i32 %125, 0
  %127 = zext i1 %126 to i64
  %128 = load i64, ptr @header, align 8
  %129 = shl i64 %127, 8
  %130 = and i64 %128, -257
  %131 = or i64 %130, %129
  store i64 %131, ptr @header, align 8
  %132 = trunc i64 %127 to i8
  %133 = trunc i8 %132 to i1
  %134 = load i32, ptr %4, align 4
  %135 = zext i32 %134 to i64
  %136 = load i64, ptr @header, align 8
  %137 = and i64 %135, 8191
  %138 = shl i64 %137, 9
  %139 = and i64 %136, -4193793
  %140 = or i64 %139, %138
  store i64 %140, ptr @header, align 8
  %141 = shl i64 %137, 51
  %142 = ashr i64 %141, 51
  %143 = trunc i64 %142 to i32
  %144 = load i64, ptr %3, align 8
  %145 = lshr i64 %144, 3
  %146 = load i64, ptr @header, align 8
  %147 = and i64 %145, 34359738367
  %148 = shl i64 %147, 22
  %149 = and i64 %146, -144115188071661569
  %150 = or i64 %149, %148
  store i64 %150, ptr @header, align 8
  %151 = load i32, ptr %4, align 4
  %152 = trunc i32 %151 to i19
  %153 = sext i19 %152 to i32
  store i32 %153, ptr %7, align 4
  %154 = load i64, ptr %3, align 8
  %155 = zext i64 %154 to i93
  %156 = mul i93 %155, 19088743
  %157 = load i32, ptr %7, align 4
  %158 = trunc i32 %157 to i19
  %159 = sext i19 %158 to i93
  %160 = add i93 %156, %159
  %161 = zext i93 %160 to i128
  store i128 %161, ptr %8, align 16
  %162 = load i32, ptr %7, align 4
  %163 = trunc i32 %162 to i19
  %164 = sext i19 %163 to i32
  %165 = sdiv i32 %164, 7
  %166 = sext i32 %165 to i64
  %167 = load i128, ptr %8, align 16
  %168 = trunc i128 %167 to i93
  %169 = lshr i93 %168, 40
  %170 = trunc i93 %169 to i64
  %171 = add i64 %166, %170
  %172 = load i64, ptr %5, align 8
  %173 = add i64 %172, %171
  store i64 %173, ptr %5, align 8
  %174 = load i64, ptr %5, align 8
  %175 = load i72, ptr getelementptr inbounds ([2 x %struct.Record], ptr @records, i64 0, i64 1), align 1
  %176 = shl i72 %175, 31
  %177 = ashr i72 %176, 31
  %178 = trunc i72 %177 to i64
  %179 = xor i64 %174, %178
  %180 = load i72, ptr @records, align 1
  %181 = lshr i72 %180, 41
  %182 = and i72 %181, 134217727
  %183 = trunc i72 %182 to i32
  %184 = zext i32 %183 to i64
  %185 = xor i64 %179, %184
  %186 = load i64, ptr @header, align 8
  %187 = shl i64 %186, 42
  %188 = ashr i64 %187, 51
  %189 = trunc i64 %188 to i32
  %190 = sext i32 %189 to i64
  %191 = xor i64 %185, %190
  %192 = load i64, ptr @header, align 8
  %193 = lshr i64 %192, 22
  %194 = and i64 %193, 34359738367
  %195 = xor i64 %191, %194
  %196 = load i64, ptr @header, align 8
  %197 = lshr i64 %196, 8
  %198 = and i64 %197, 1
  %199 = trunc i64 %198 to i1
  %200 = zext i1 %199 to i64
  %201 = xor i64 %195, %200
  ret i64 %201
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 4}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
