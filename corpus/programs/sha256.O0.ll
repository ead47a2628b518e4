; ModuleID = 'sha256.c'
source_filename = "sha256.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@state = dso_local global [8 x i32] [i32 1779033703, i32 -1150833019, i32 1013904242, i32 -1521486534, i32 1359893119, i32 -1694144372, i32 528734635, i32 1541459225], align 4
@round_constants = internal constant [64 x i32] [i32 1116352408, i32 1899447441, i32 -1245643825, i32 -373957723, i32 961987163, i32 1508970993, i32 -1841331548, i32 -1424204075, i32 -670586216, i32 310598401, i32 607225278, i32 1426881987, i32 1925078388, i32 -2132889090, i32 -1680079193, i32 -1046744716, i32 -459576895, i32 -272742522, i32 264347078, i32 604807628, i32 770255983, i32 1249150122, i32 1555081692, i32 1996064986, i32 -1740746414, i32 -1473132947, i32 -1341970488, i32 -1084653625, i32 -958395405, i32 -710438585, i32 113926993, i32 338241895, i32 666307205, i32 773529912, i32 1294757372, i32 1396182291, i32 1695183700, i32 1986661051, i32 -2117940946, i32 -1838011259, i32 -1564481375, i32 -1474664885, i32 -1035236496, i32 -949202525, i32 -778901479, i32 -694614492, i32 -200395387, i32 275423344, i32 430227734, i32 506948616, i32 659060556, i32 883997877, i32 958139571, i32 1322822218, i32 1537002063, i32 1747873779, i32 1955562222, i32 2024104815, i32 -2067236844, i32 -1933114872, i32 -1866530822, i32 -1538233109, i32 -1090935817, i32 -965641998], align 4

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  %5 = alloca [8 x i64], align 8
  store i64 %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %6 = load i64, ptr %3, align 8
  store i64 %6, ptr %5, align 8
  %7 = getelementptr inbounds i64, ptr %5, i64 1
  %8 = load i64, ptr %4, align 8
  store i64 %8, ptr %7, align 8
  %9 = getelementptr inbounds i64, ptr %5, i64 2
  store i64 128, ptr %9, align 8
  %10 = getelementptr inbounds i64, ptr %5, i64 3
  store i64 0, ptr %10, align 8
  %11 = getelementptr inbounds i64, ptr %5, i64 4
  store i64 0, ptr %11, align 8
  %12 = getelementptr inbounds i64, ptr %5, i64 5
  store i64 0, ptr %12, align 8
  %13 = getelementptr inbounds i64, ptr %5, i64 6
  store i64 0, ptr %13, align 8
  %14 = getelementptr inbounds i64, ptr %5, i64 7
  store i64 -9223372036854775808, ptr %14, align 8
  %15 = getelementptr inbounds [8 x i64], ptr %5, i64 0, i64 0
  call void @compress(ptr noundef %15)
  %16 = load i32, ptr @state, align 4
  %17 = zext i32 %16 to i64
  %18 = shl i64 %17, 32
  %19 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 1), align 4
  %20 = zext i32 %19 to i64
  %21 = or i64 %18, %20
  ret i64 %21
}

; Function Attrs: noinline nounwind optnone uwtable
define internal void @compress(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca [64 x i32], align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  %13 = alloca i32, align 4
  %14 = alloca i32, align 4
  %15 = alloca i32, align 4
  %16 = alloca i32, align 4
  %17 = alloca i32, align 4
  %18 = alloca i32, align 4
  store ptr %0, ptr %2, align 8
  store i32 0, ptr %4, align 4
  br label %19

19:                                               ; preds = %48, %1
  %20 = load i32, ptr %4, align 4
  %21 = icmp slt i32 %20, 16
  br i1 %21, label %22, label %53

22:                                               ; preds = %19
  %23 = load ptr, ptr %2, align 8
  %24 = getelementptr inbounds i8, ptr %23, i64 0
  %25 = load i8, ptr %24, align 1
  %26 = zext i8 %25 to i32
  %27 = shl i32 %26, 24
  %28 = load ptr, ptr %2, align 8
  %29 = getelementptr inbounds i8, ptr %28, i64 1
  %30 = load i8, ptr %29, align 1
  %31 = zext i8 %30 to i32
  %32 = shl i32 %31, 16
  %33 = or i32 %27, %32
  %34 = load ptr, ptr %2, align 8
  %35 = getelementptr inbounds i8, ptr %34, i64 2
  %36 = load i8, ptr %35, align 1
  %37 = zext i8 %36 to i32
  %38 = shl i32 %37, 8
  %39 = or i32 %33, %38
  %40 = load ptr, ptr %2, align 8
  %41 = getelementptr inbounds i8, ptr %40, i64 3
  %42 = load i8, ptr %41, align 1
  %43 = zext i8 %42 to i32
  %44 = or i32 %39, %43
  %45 = load i32, ptr %4, align 4
  %46 = sext i32 %45 to i64
  %47 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %46
  store i32 %44, ptr %47, align 4
  br label %48

48:                                               ; preds = %22
  %49 = load i32, ptr %4, align 4
  %50 = add nsw i32 %49, 1
  store i32 %50, ptr %4, align 4
  %51 = load ptr, ptr %2, align 8
  %52 = getelementptr inbounds i8, ptr %51, i64 4
  store ptr %52, ptr %2, align 8
  br label %19, !llvm.loop !6

53:                                               ; preds = %19
  store i32 16, ptr %5, align 4
  br label %54

54:                                               ; preds = %100, %53
  %55 = load i32, ptr %5, align 4
  %56 = icmp slt i32 %55, 64
  br i1 %56, label %57, label %103

57:                                               ; preds = %54
  %58 = load i32, ptr %5, align 4
  %59 = sub nsw i32 %58, 15
  %60 = sext i32 %59 to i64
  %61 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %60
  %62 = load i32, ptr %61, align 4
  store i32 %62, ptr %6, align 4
  %63 = load i32, ptr %5, align 4
  %64 = sub nsw i32 %63, 2
  %65 = sext i32 %64 to i64
  %66 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %65
  %67 = load i32, ptr %66, align 4
  store i32 %67, ptr %7, align 4
  %68 = load i32, ptr %5, align 4
  %69 = sub nsw i32 %68, 16
  %70 = sext i32 %69 to i64
  %71 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %70
  %72 = load i32, ptr %71, align 4
  %73 = load i32, ptr %6, align 4
  %74 = call i32 @rotate(i32 noundef %73, i32 noundef 7)
  %75 = load i32, ptr %6, align 4
  %76 = call i32 @rotate(i32 noundef %75, i32 noundef 18)
  %77 = xor i32 %74, %76
  %78 = load i32, ptr %6, align 4
  %79 = lshr i32 %78, 3
  %80 = xor i32 %77, %79
  %81 = add i32 %72, %80
  %82 = load i32, ptr %5, align 4
  %83 = sub nsw i32 %82, 7
  %84 = sext i32 %83 to i64
  %85 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %84
  %86 = load i32, ptr %85, align 4
  %87 = add i32 %81, %86
  %88 = load i32, ptr %7, align 4
  %89 = call i32 @rotate(i32 noundef %88, i32 noundef 17)
  %90 = load i32, ptr %7, align 4
  %91 = call i32 @rotate(i32 noundef %90, i32 noundef 19)
  %92 = xor i32 %89, %91
  %93 = load i32, ptr %7, align 4
  %94 = lshr i32 %93, 10
  %95 = xor i32 %92, %94
  %96 = add i32 %87, %95
  %97 = load i32, ptr %5, align 4
  %98 = sext i32 %97 to i64
  %99 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %98
  store i32 %96, ptr %99, align 4
  br label %100

100:                                              ; preds = %57
  %101 = load i32, ptr %5, align 4
  %102 = add nsw i32 %101, 1
  store i32 %102, ptr %5, align 4
  br label %54, !llvm.loop !8

103:                                              ; preds = %54
  %104 = load i32, ptr @state, align 4
  store i32 %104, ptr %8, align 4
  %105 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 1), align 4
  store i32 %105, ptr %9, align 4
  %106 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 2), align 4
  store i32 %106, ptr %10, align 4
  %107 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 3), align 4
  store i32 %107, ptr %11, align 4
  %108 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 4), align 4
  store i32 %108, ptr %12, align 4
  %109 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 5), align 4
  store i32 %109, ptr %13, align 4
  %110 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 6), align 4
  store i32 %110, ptr %14, align 4
  %111 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 7), align 4
  store i32 %111, ptr %15, align 4
  store i32 0, ptr %16, align 4
  br label %112

112:                                              ; preds = %177, %103
  %113 = load i32, ptr %16, align 4
  %114 = icmp slt i32 %113, 64
  br i1 %114, label %115, label %180

115:                                              ; preds = %112
  %116 = load i32, ptr %15, align 4
  %117 = load i32, ptr %12, align 4
  %118 = call i32 @rotate(i32 noundef %117, i32 noundef 6)
  %119 = load i32, ptr %12, align 4
  %120 = call i32 @rotate(i32 noundef %119, i32 noundef 11)
  %121 = xor i32 %118, %120
  %122 = load i32, ptr %12, align 4
  %123 = call i32 @rotate(i32 noundef %122, i32 noundef 25)
  %124 = xor i32 %121, %123
  %125 = add i32 %116, %124
  %126 = load i32, ptr %12, align 4
  %127 = load i32, ptr %13, align 4
  %128 = and i32 %126, %127
  %129 = load i32, ptr %12, align 4
  %130 = xor i32 %129, -1
  %131 = load i32, ptr %14, align 4
  %132 = and i32 %130, %131
  %133 = xor i32 %128, %132
  %134 = add i32 %125, %133
  %135 = load i32, ptr %16, align 4
  %136 = sext i32 %135 to i64
  %137 = getelementptr inbounds [64 x i32], ptr @round_constants, i64 0, i64 %136
  %138 = load i32, ptr %137, align 4
  %139 = add i32 %134, %138
  %140 = load i32, ptr %16, align 4
  %141 = sext i32 %140 to i64
  %142 = getelementptr inbounds [64 x i32], ptr %3, i64 0, i64 %141
  %143 = load i32, ptr %142, align 4
  %144 = add i32 %139, %143
  store i32 %144, ptr %17, align 4
  %145 = load i32, ptr %8, align 4
  %146 = call i32 @rotate(i32 noundef %145, i32 noundef 2)
  %147 = load i32, ptr %8, align 4
  %148 = call i32 @rotate(i32 noundef %147, i32 noundef 13)
  %149 = xor i32 %146, %148
  %150 = load i32, ptr %8, align 4
  %151 = call i32 @rotate(i32 noundef %150, i32 noundef 22)
  %152 = xor i32 %149, %151
  %153 = load i32, ptr %8, align 4
  %154 = load i32, ptr %9, align 4
  %155 = and i32 %153, %154
  %156 = load i32, ptr %8, align 4
  %157 = load i32, ptr %10, align 4
  %158 = and i32 %156, %157
  %159 = xor i32 %155, %158
  %160 = load i32, ptr %9, align 4
  %161 = load i32, ptr %10, align 4
  %162 = and i32 %160, %161
  %163 = xor i32 %159, %162
  %164 = add i32 %152, %163
  store i32 %164, ptr %18, align 4
  %165 = load i32, ptr %14, align 4
  store i32 %165, ptr %15, align 4
  %166 = load i32, ptr %13, align 4
  store i32 %166, ptr %14, align 4
  %167 = load i32, ptr %12, align 4
  store i32 %167, ptr %13, align 4
  %168 = load i32, ptr %11, align 4
  %169 = load i32, ptr %17, align 4
  %170 = add i32 %168, %169
  store i32 %170, ptr %12, align 4
  %171 = load i32, ptr %10, align 4
  store i32 %171, ptr %11, align 4
  %172 = load i32, ptr %9, align 4
  store i32 %172, ptr %10, align 4
  %173 = load i32, ptr %8, align 4
  store i32 %173, ptr %9, align 4
  %174 = load i32, ptr %17, align 4
  %175 = load i32, ptr %18, align 4
  %176 = add i32 %174, %175
  store i32 %176, ptr %8, align 4
  br label %177

177:                                              ; preds = %115
  %178 = load i32, ptr %16, align 4
  %179 = add nsw i32 %178, 1
  store i32 %179, ptr %16, align 4
  br label %112, !llvm.loop !9

180:                                              ; preds = %112
  %181 = load i32, ptr %8, align 4
  %182 = load i32, ptr @state, align 4
  %183 = add i32 %182, %181
  store i32 %183, ptr @state, align 4
  %184 = load i32, ptr %9, align 4
  %185 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 1), align 4
  %186 = add i32 %185, %184
  store i32 %186, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 1), align 4
  %187 = load i32, ptr %10, align 4
  %188 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 2), align 4
  %189 = add i32 %188, %187
  store i32 %189, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 2), align 4
  %190 = load i32, ptr %11, align 4
  %191 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 3), align 4
  %192 = add i32 %191, %190
  store i32 %192, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 3), align 4
  %193 = load i32, ptr %12, align 4
  %194 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 4), align 4
  %195 = add i32 %194, %193
  store i32 %195, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 4), align 4
  %196 = load i32, ptr %13, align 4
  %197 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 5), align 4
  %198 = add i32 %197, %196
  store i32 %198, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 5), align 4
  %199 = load i32, ptr %14, align 4
  %200 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 6), align 4
  %201 = add i32 %200, %199
  store i32 %201, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 6), align 4
  %202 = load i32, ptr %15, align 4
  %203 = load i32, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 7), align 4
  %204 = add i32 %203, %202
  store i32 %204, ptr getelementptr inbounds ([8 x i32], ptr @state, i64 0, i64 7), align 4
  ret void
}

; Function Attrs: noinline nounwind optnone uwtable
define internal i32 @rotate(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %0, ptr %3, align 4
  store i32 %1, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load i32, ptr %4, align 4
  %7 = lshr i32 %5, %6
  %8 = load i32, ptr %3, align 4
  %9 = load i32, ptr %4, align 4
  %10 = sub i32 32, %9
  %11 = shl i32 %8, %10
  %12 = or i32 %7, %11
  ret i32 %12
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
!8 = distinct !{!8, !7}
!9 = distinct !{!9, !7}
