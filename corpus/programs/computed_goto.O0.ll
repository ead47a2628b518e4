; ModuleID = 'computed_goto.c'
source_filename = "computed_goto.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@f.handlers = internal constant [8 x ptr] [ptr blockaddress(@f, %27), ptr blockaddress(@f, %50), ptr blockaddress(@f, %75), ptr blockaddress(@f, %97), ptr blockaddress(@f, %119), ptr blockaddress(@f, %143), ptr blockaddress(@f, %171), ptr blockaddress(@f, %197)], align 8

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @f(i64 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  store i64 %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  store i32 -1640531527, ptr %5, align 4
  store i32 21, ptr %6, align 4
  br label %8

8:                                                ; preds = %2
  %9 = load i32, ptr %6, align 4
  %10 = add nsw i32 %9, -1
  store i32 %10, ptr %6, align 4
  %11 = icmp eq i32 %9, 0
  br i1 %11, label %12, label %13

12:                                               ; preds = %8
  br label %221

13:                                               ; preds = %8
  %14 = load i64, ptr %3, align 8
  %15 = lshr i64 %14, 3
  %16 = load i64, ptr %3, align 8
  %17 = shl i64 %16, 61
  %18 = or i64 %15, %17
  store i64 %18, ptr %3, align 8
  %19 = load i64, ptr %3, align 8
  %20 = load i32, ptr %4, align 4
  %21 = zext i32 %20 to i64
  %22 = xor i64 %19, %21
  %23 = and i64 %22, 7
  %24 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %23
  %25 = load ptr, ptr %24, align 8
  br label %225

26:                                               ; No predecessors!
  br label %27

27:                                               ; preds = %26, %225
  %28 = load i32, ptr %5, align 4
  %29 = load i32, ptr %4, align 4
  %30 = add i32 %29, %28
  store i32 %30, ptr %4, align 4
  br label %31

31:                                               ; preds = %27
  %32 = load i32, ptr %6, align 4
  %33 = add nsw i32 %32, -1
  store i32 %33, ptr %6, align 4
  %34 = icmp eq i32 %32, 0
  br i1 %34, label %35, label %36

35:                                               ; preds = %31
  br label %221

36:                                               ; preds = %31
  %37 = load i64, ptr %3, align 8
  %38 = lshr i64 %37, 3
  %39 = load i64, ptr %3, align 8
  %40 = shl i64 %39, 61
  %41 = or i64 %38, %40
  store i64 %41, ptr %3, align 8
  %42 = load i64, ptr %3, align 8
  %43 = load i32, ptr %4, align 4
  %44 = zext i32 %43 to i64
  %45 = xor i64 %42, %44
  %46 = and i64 %45, 7
  %47 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %46
  %48 = load ptr, ptr %47, align 8
  br label %225

49:                                               ; No predecessors!
  br label %50

50:                                               ; preds = %49, %225
  %51 = load i32, ptr %4, align 4
  %52 = shl i32 %51, 7
  %53 = load i32, ptr %4, align 4
  %54 = lshr i32 %53, 25
  %55 = or i32 %52, %54
  store i32 %55, ptr %4, align 4
  br label %56

56:                                               ; preds = %50
  %57 = load i32, ptr %6, align 4
  %58 = add nsw i32 %57, -1
  store i32 %58, ptr %6, align 4
  %59 = icmp eq i32 %57, 0
  br i1 %59, label %60, label %61

60:                                               ; preds = %56
  br label %221

61:                                               ; preds = %56
  %62 = load i64, ptr %3, align 8
  %63 = lshr i64 %62, 3
  %64 = load i64, ptr %3, align 8
  %65 = shl i64 %64, 61
  %66 = or i64 %63, %65
  store i64 %66, ptr %3, align 8
  %67 = load i64, ptr %3, align 8
  %68 = load i32, ptr %4, align 4
  %69 = zext i32 %68 to i64
  %70 = xor i64 %67, %69
  %71 = and i64 %70, 7
  %72 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %71
  %73 = load ptr, ptr %72, align 8
  br label %225

74:                                               ; No predecessors!
  br label %75

75:                                               ; preds = %74, %225
  %76 = load i32, ptr %4, align 4
  %77 = sub i32 0, %76
  store i32 %77, ptr %4, align 4
  br label %78

78:                                               ; preds = %75
  %79 = load i32, ptr %6, align 4
  %80 = add nsw i32 %79, -1
  store i32 %80, ptr %6, align 4
  %81 = icmp eq i32 %79, 0
  br i1 %81, label %82, label %83

82:                                               ; preds = %78
  br label %221

83:                                               ; preds = %78
  %84 = load i64, ptr %3, align 8
  %85 = lshr i64 %84, 3
  %86 = load i64, ptr %3, align 8
  %87 = shl i64 %86, 61
  %88 = or i64 %85, %87
  store i64 %88, ptr %3, align 8
  %89 = load i64, ptr %3, align 8
  %90 = load i32, ptr %4, align 4
  %91 = zext i32 %90 to i64
  %92 = xor i64 %89, %91
  %93 = and i64 %92, 7
  %94 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %93
  %95 = load ptr, ptr %94, align 8
  br label %225

96:                                               ; No predecessors!
  br label %97

97:                                               ; preds = %96, %225
  %98 = load i32, ptr %4, align 4
  %99 = mul i32 %98, -1640531535
  store i32 %99, ptr %4, align 4
  br label %100

100:                                              ; preds = %97
  %101 = load i32, ptr %6, align 4
  %102 = add nsw i32 %101, -1
  store i32 %102, ptr %6, align 4
  %103 = icmp eq i32 %101, 0
  br i1 %103, label %104, label %105

104:                                              ; preds = %100
  br label %221

105:                                              ; preds = %100
  %106 = load i64, ptr %3, align 8
  %107 = lshr i64 %106, 3
  %108 = load i64, ptr %3, align 8
  %109 = shl i64 %108, 61
  %110 = or i64 %107, %109
  store i64 %110, ptr %3, align 8
  %111 = load i64, ptr %3, align 8
  %112 = load i32, ptr %4, align 4
  %113 = zext i32 %112 to i64
  %114 = xor i64 %111, %113
  %115 = and i64 %114, 7
  %116 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %115
  %117 = load ptr, ptr %116, align 8
  br label %225

118:                                              ; No predecessors!
  br label %119

119:                                              ; preds = %118, %225
  %120 = load i32, ptr %4, align 4
  store i32 %120, ptr %7, align 4
  %121 = load i32, ptr %5, align 4
  %122 = call i32 @llvm.bswap.i32(i32 %121)
  store i32 %122, ptr %4, align 4
  %123 = load i32, ptr %7, align 4
  store i32 %123, ptr %5, align 4
  br label %124

124:                                              ; preds = %119
  %125 = load i32, ptr %6, align 4
  %126 = add nsw i32 %125, -1
  store i32 %126, ptr %6, align 4
  %127 = icmp eq i32 %125, 0
  br i1 %127, label %128, label %129

128:                                              ; preds = %124
  br label %221

129:                                              ; preds = %124
  %130 = load i64, ptr %3, align 8
  %131 = lshr i64 %130, 3
  %132 = load i64, ptr %3, align 8
  %133 = shl i64 %132, 61
  %134 = or i64 %131, %133
  store i64 %134, ptr %3, align 8
  %135 = load i64, ptr %3, align 8
  %136 = load i32, ptr %4, align 4
  %137 = zext i32 %136 to i64
  %138 = xor i64 %135, %137
  %139 = and i64 %138, 7
  %140 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %139
  %141 = load ptr, ptr %140, align 8
  br label %225

142:                                              ; No predecessors!
  br label %143

143:                                              ; preds = %142, %225
  %144 = load i32, ptr %4, align 4
  %145 = call i32 @llvm.ctpop.i32(i32 %144)
  %146 = load i32, ptr %4, align 4
  %147 = or i32 %146, 1
  %148 = call i32 @llvm.ctlz.i32(i32 %147, i1 false)
  %149 = add i32 %145, %148
  %150 = load i32, ptr %5, align 4
  %151 = add i32 %150, %149
  store i32 %151, ptr %5, align 4
  br label %152

152:                                              ; preds = %143
  %153 = load i32, ptr %6, align 4
  %154 = add nsw i32 %153, -1
  store i32 %154, ptr %6, align 4
  %155 = icmp eq i32 %153, 0
  br i1 %155, label %156, label %157

156:                                              ; preds = %152
  br label %221

157:                                              ; preds = %152
  %158 = load i64, ptr %3, align 8
  %159 = lshr i64 %158, 3
  %160 = load i64, ptr %3, align 8
  %161 = shl i64 %160, 61
  %162 = or i64 %159, %161
  store i64 %162, ptr %3, align 8
  %163 = load i64, ptr %3, align 8
  %164 = load i32, ptr %4, align 4
  %165 = zext i32 %164 to i64
  %166 = xor i64 %163, %165
  %167 = and i64 %166, 7
  %168 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %167
  %169 = load ptr, ptr %168, align 8
  br label %225

170:                                              ; No predecessors!
  br label %171

171:                                              ; preds = %170, %225
  %172 = load i32, ptr %5, align 4
  %173 = load i32, ptr %4, align 4
  %174 = or i32 %173, 3
  %175 = udiv i32 %172, %174
  %176 = load i32, ptr %4, align 4
  %177 = add i32 %176, %175
  store i32 %177, ptr %4, align 4
  br label %178

178:                                              ; preds = %171
  %179 = load i32, ptr %6, align 4
  %180 = add nsw i32 %179, -1
  store i32 %180, ptr %6, align 4
  %181 = icmp eq i32 %179, 0
  br i1 %181, label %182, label %183

182:                                              ; preds = %178
  br label %221

183:                                              ; preds = %178
  %184 = load i64, ptr %3, align 8
  %185 = lshr i64 %184, 3
  %186 = load i64, ptr %3, align 8
  %187 = shl i64 %186, 61
  %188 = or i64 %185, %187
  store i64 %188, ptr %3, align 8
  %189 = load i64, ptr %3, align 8
  %190 = load i32, ptr %4, align 4
  %191 = zext i32 %190 to i64
  %192 = xor i64 %189, %191
  %193 = and i64 %192, 7
  %194 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %193
  %195 = load ptr, ptr %194, align 8
  br label %225

196:                                              ; No predecessors!
  br label %197

197:                                              ; preds = %196, %225
  %198 = load i32, ptr %4, align 4
  %199 = lshr i32 %198, 13
  %200 = load i32, ptr %5, align 4
  %201 = xor i32 %200, %199
  store i32 %201, ptr %5, align 4
  br label %202

202:                                              ; preds = %197
  %203 = load i32, ptr %6, align 4
  %204 = add nsw i32 %203, -1
  store i32 %204, ptr %6, align 4
  %205 = icmp eq i32 %203, 0
  br i1 %205, label %206, label %207

206:                                              ; preds = %202
  br label %221

207:                                              ; preds = %202
  %208 = load i64, ptr %3, align 8
  %209 = lshr i64 %208, 3
  %210 = load i64, ptr %3, align 8
  %211 = shl i64 %210, 61
  %212 = or i64 %209, %211
  store i64 %212, ptr %3, align 8
  %213 = load i64, ptr %3, align 8
  %214 = load i32, ptr %4, align 4
  %215 = zext i32 %214 to i64
  %216 = xor i64 %213, %215
  %217 = and i64 %216, 7
  %218 = getelementptr inbounds nuw [8 x ptr], ptr @f.handlers, i64 0, i64 %217
  %219 = load ptr, ptr %218, align 8
  br label %225

220:                                              ; No predecessors!
  br label %221

221:                                              ; preds = %220, %206, %182, %156, %128, %104, %82, %60, %35, %12
  %222 = load i32, ptr %4, align 4
  %223 = load i32, ptr %5, align 4
  %224 = xor i32 %222, %223
  ret i32 %224

225:                                              ; preds = %207, %183, %157, %129, %105, %83, %61, %36, %13
  %226 = phi ptr [ %25, %13 ], [ %48, %36 ], [ %73, %61 ], [ %95, %83 ], [ %117, %105 ], [ %141, %129 ], [ %169, %157 ], [ %195, %183 ], [ %219, %207 ]
  indirectbr ptr %226, [label %27, label %50, label %75, label %97, label %119, label %143, label %171, label %197]
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bswap.i32(i32) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 4}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
