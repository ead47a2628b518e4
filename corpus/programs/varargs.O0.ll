; ModuleID = 'varargs.c'
source_filename = "varargs.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

%struct.__va_list = type { ptr, ptr, ptr, i32, i32 }
%struct.Complex = type { double, double }
%struct.Span = type { ptr, i64 }

@output = dso_local global [256 x i8] zeroinitializer, align 1
@.str = private unnamed_addr constant [9 x i8] c"lockstep\00", align 1
@.str.1 = private unnamed_addr constant [17 x i8] c"iwdsxcLdddciwdLx\00", align 1
@.str.2 = private unnamed_addr constant [4 x i8] c"iwd\00", align 1
@.str.3 = private unnamed_addr constant [17 x i8] c"0123456789abcdef\00", align 1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @format_twice(ptr noundef %0, ptr noundef %1, ...) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca %struct.__va_list, align 8
  %6 = alloca %struct.__va_list, align 8
  %7 = alloca ptr, align 8
  %8 = alloca %struct.__va_list, align 8
  %9 = alloca %struct.__va_list, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  call void @llvm.va_start.p0(ptr %5)
  call void @llvm.va_copy.p0(ptr %6, ptr %5)
  %10 = load ptr, ptr %3, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %8, ptr align 8 %5, i64 32, i1 false)
  %11 = call ptr @format_list(ptr noundef @output, ptr noundef %10, ptr dead_on_return noundef %8)
  %12 = load ptr, ptr %4, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %9, ptr align 8 %6, i64 32, i1 false)
  %13 = call ptr @format_list(ptr noundef %11, ptr noundef %12, ptr dead_on_return noundef %9)
  store ptr %13, ptr %7, align 8
  call void @llvm.va_end.p0(ptr %6)
  call void @llvm.va_end.p0(ptr %5)
  %14 = load ptr, ptr %7, align 8
  %15 = ptrtoint ptr %14 to i64
  %16 = sub i64 %15, ptrtoint (ptr @output to i64)
  ret i64 %16
}

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_copy.p0(ptr, ptr) #1

; Function Attrs: noinline nounwind optnone uwtable
define internal ptr @format_list(ptr noundef %0, ptr noundef %1, ptr dead_on_return noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca %struct.Complex, align 8
  %8 = alloca [2 x double], align 8
  %9 = alloca %struct.Span, align 8
  %10 = alloca i64, align 8
  store ptr %0, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store ptr %2, ptr %6, align 8
  br label %11

11:                                               ; preds = %231, %3
  %12 = load ptr, ptr %5, align 8
  %13 = load i8, ptr %12, align 1
  %14 = zext i8 %13 to i32
  %15 = icmp ne i32 %14, 0
  br i1 %15, label %16, label %236

16:                                               ; preds = %11
  %17 = load ptr, ptr %5, align 8
  %18 = load i8, ptr %17, align 1
  %19 = zext i8 %18 to i32
  %20 = icmp eq i32 %19, 105
  br i1 %20, label %21, label %43

21:                                               ; preds = %16
  %22 = load ptr, ptr %4, align 8
  %23 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 3
  %24 = load i32, ptr %23, align 8
  %25 = icmp sge i32 %24, 0
  br i1 %25, label %33, label %26

26:                                               ; preds = %21
  %27 = add i32 %24, 8
  store i32 %27, ptr %23, align 8
  %28 = icmp sle i32 %27, 0
  br i1 %28, label %29, label %33

29:                                               ; preds = %26
  %30 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 1
  %31 = load ptr, ptr %30, align 8
  %32 = getelementptr inbounds i8, ptr %31, i32 %24
  br label %37

33:                                               ; preds = %26, %21
  %34 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %35 = load ptr, ptr %34, align 8
  %36 = getelementptr inbounds i8, ptr %35, i64 8
  store ptr %36, ptr %34, align 8
  br label %37

37:                                               ; preds = %33, %29
  %38 = phi ptr [ %32, %29 ], [ %35, %33 ]
  %39 = load i32, ptr %38, align 8
  %40 = trunc i32 %39 to i16
  %41 = zext i16 %40 to i64
  %42 = call ptr @put_number(ptr noundef %22, i64 noundef %41, i32 noundef 10)
  store ptr %42, ptr %4, align 8
  br label %43

43:                                               ; preds = %37, %16
  %44 = load ptr, ptr %5, align 8
  %45 = load i8, ptr %44, align 1
  %46 = zext i8 %45 to i32
  %47 = icmp eq i32 %46, 120
  br i1 %47, label %48, label %68

48:                                               ; preds = %43
  %49 = load ptr, ptr %4, align 8
  %50 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 3
  %51 = load i32, ptr %50, align 8
  %52 = icmp sge i32 %51, 0
  br i1 %52, label %60, label %53

53:                                               ; preds = %48
  %54 = add i32 %51, 8
  store i32 %54, ptr %50, align 8
  %55 = icmp sle i32 %54, 0
  br i1 %55, label %56, label %60

56:                                               ; preds = %53
  %57 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 1
  %58 = load ptr, ptr %57, align 8
  %59 = getelementptr inbounds i8, ptr %58, i32 %51
  br label %64

60:                                               ; preds = %53, %48
  %61 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %62 = load ptr, ptr %61, align 8
  %63 = getelementptr inbounds i8, ptr %62, i64 8
  store ptr %63, ptr %61, align 8
  br label %64

64:                                               ; preds = %60, %56
  %65 = phi ptr [ %59, %56 ], [ %62, %60 ]
  %66 = load i64, ptr %65, align 8
  %67 = call ptr @put_number(ptr noundef %49, i64 noundef %66, i32 noundef 16)
  store ptr %67, ptr %4, align 8
  br label %68

68:                                               ; preds = %64, %43
  %69 = load ptr, ptr %5, align 8
  %70 = load i8, ptr %69, align 1
  %71 = zext i8 %70 to i32
  %72 = icmp eq i32 %71, 100
  br i1 %72, label %73, label %95

73:                                               ; preds = %68
  %74 = load ptr, ptr %4, align 8
  %75 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 4
  %76 = load i32, ptr %75, align 4
  %77 = icmp sge i32 %76, 0
  br i1 %77, label %85, label %78

78:                                               ; preds = %73
  %79 = add i32 %76, 16
  store i32 %79, ptr %75, align 4
  %80 = icmp sle i32 %79, 0
  br i1 %80, label %81, label %85

81:                                               ; preds = %78
  %82 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 2
  %83 = load ptr, ptr %82, align 8
  %84 = getelementptr inbounds i8, ptr %83, i32 %76
  br label %89

85:                                               ; preds = %78, %73
  %86 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %87 = load ptr, ptr %86, align 8
  %88 = getelementptr inbounds i8, ptr %87, i64 8
  store ptr %88, ptr %86, align 8
  br label %89

89:                                               ; preds = %85, %81
  %90 = phi ptr [ %84, %81 ], [ %87, %85 ]
  %91 = load double, ptr %90, align 8
  %92 = fmul double %91, 4.000000e+00
  %93 = fptoui double %92 to i64
  %94 = call ptr @put_number(ptr noundef %74, i64 noundef %93, i32 noundef 10)
  store ptr %94, ptr %4, align 8
  br label %95

95:                                               ; preds = %89, %68
  %96 = load ptr, ptr %5, align 8
  %97 = load i8, ptr %96, align 1
  %98 = zext i8 %97 to i32
  %99 = icmp eq i32 %98, 76
  br i1 %99, label %100, label %123

100:                                              ; preds = %95
  %101 = load ptr, ptr %4, align 8
  %102 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 4
  %103 = load i32, ptr %102, align 4
  %104 = icmp sge i32 %103, 0
  br i1 %104, label %112, label %105

105:                                              ; preds = %100
  %106 = add i32 %103, 16
  store i32 %106, ptr %102, align 4
  %107 = icmp sle i32 %106, 0
  br i1 %107, label %108, label %112

108:                                              ; preds = %105
  %109 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 2
  %110 = load ptr, ptr %109, align 8
  %111 = getelementptr inbounds i8, ptr %110, i32 %103
  br label %118

112:                                              ; preds = %105, %100
  %113 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %114 = load ptr, ptr %113, align 8
  %115 = getelementptr inbounds i8, ptr %114, i32 15
  %116 = call ptr @llvm.ptrmask.p0.i64(ptr %115, i64 -16)
  %117 = getelementptr inbounds i8, ptr %116, i64 16
  store ptr %117, ptr %113, align 8
  br label %118

118:                                              ; preds = %112, %108
  %119 = phi ptr [ %111, %108 ], [ %116, %112 ]
  %120 = load fp128, ptr %119, align 16
  %121 = fptoui fp128 %120 to i64
  %122 = call ptr @put_number(ptr noundef %101, i64 noundef %121, i32 noundef 10)
  store ptr %122, ptr %4, align 8
  br label %123

123:                                              ; preds = %118, %95
  %124 = load ptr, ptr %5, align 8
  %125 = load i8, ptr %124, align 1
  %126 = zext i8 %125 to i32
  %127 = icmp eq i32 %126, 119
  br i1 %127, label %128, label %154

128:                                              ; preds = %123
  %129 = load ptr, ptr %4, align 8
  %130 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 3
  %131 = load i32, ptr %130, align 8
  %132 = icmp sge i32 %131, 0
  br i1 %132, label %142, label %133

133:                                              ; preds = %128
  %134 = add i32 %131, 15
  %135 = and i32 %134, -16
  %136 = add i32 %135, 16
  store i32 %136, ptr %130, align 8
  %137 = icmp sle i32 %136, 0
  br i1 %137, label %138, label %142

138:                                              ; preds = %133
  %139 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 1
  %140 = load ptr, ptr %139, align 8
  %141 = getelementptr inbounds i8, ptr %140, i32 %135
  br label %148

142:                                              ; preds = %133, %128
  %143 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %144 = load ptr, ptr %143, align 8
  %145 = getelementptr inbounds i8, ptr %144, i32 15
  %146 = call ptr @llvm.ptrmask.p0.i64(ptr %145, i64 -16)
  %147 = getelementptr inbounds i8, ptr %146, i64 16
  store ptr %147, ptr %143, align 8
  br label %148

148:                                              ; preds = %142, %138
  %149 = phi ptr [ %141, %138 ], [ %146, %142 ]
  %150 = load i128, ptr %149, align 8
  %151 = lshr i128 %150, 60
  %152 = trunc i128 %151 to i64
  %153 = call ptr @put_number(ptr noundef %129, i64 noundef %152, i32 noundef 16)
  store ptr %153, ptr %4, align 8
  br label %154

154:                                              ; preds = %148, %123
  %155 = load ptr, ptr %5, align 8
  %156 = load i8, ptr %155, align 1
  %157 = zext i8 %156 to i32
  %158 = icmp eq i32 %157, 99
  br i1 %158, label %159, label %191

159:                                              ; preds = %154
  %160 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 4
  %161 = load i32, ptr %160, align 4
  %162 = icmp sge i32 %161, 0
  br i1 %162, label %176, label %163

163:                                              ; preds = %159
  %164 = add i32 %161, 32
  store i32 %164, ptr %160, align 4
  %165 = icmp sle i32 %164, 0
  br i1 %165, label %166, label %176

166:                                              ; preds = %163
  %167 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 2
  %168 = load ptr, ptr %167, align 8
  %169 = getelementptr inbounds i8, ptr %168, i32 %161
  %170 = getelementptr inbounds i8, ptr %169, i64 0
  %171 = getelementptr inbounds [2 x double], ptr %8, i64 0, i64 0
  %172 = load double, ptr %170, align 16
  store double %172, ptr %171, align 8
  %173 = getelementptr inbounds i8, ptr %169, i64 16
  %174 = getelementptr inbounds [2 x double], ptr %8, i64 0, i64 1
  %175 = load double, ptr %173, align 16
  store double %175, ptr %174, align 8
  br label %180

176:                                              ; preds = %163, %159
  %177 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %178 = load ptr, ptr %177, align 8
  %179 = getelementptr inbounds i8, ptr %178, i64 16
  store ptr %179, ptr %177, align 8
  br label %180

180:                                              ; preds = %176, %166
  %181 = phi ptr [ %8, %166 ], [ %178, %176 ]
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %7, ptr align 8 %181, i64 16, i1 false)
  %182 = load ptr, ptr %4, align 8
  %183 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 0
  %184 = load double, ptr %183, align 8
  %185 = getelementptr inbounds nuw %struct.Complex, ptr %7, i32 0, i32 1
  %186 = load double, ptr %185, align 8
  %187 = fmul double 2.000000e+00, %186
  %188 = fadd double %184, %187
  %189 = fptoui double %188 to i64
  %190 = call ptr @put_number(ptr noundef %182, i64 noundef %189, i32 noundef 10)
  store ptr %190, ptr %4, align 8
  br label %191

191:                                              ; preds = %180, %154
  %192 = load ptr, ptr %5, align 8
  %193 = load i8, ptr %192, align 1
  %194 = zext i8 %193 to i32
  %195 = icmp eq i32 %194, 115
  br i1 %195, label %196, label %230

196:                                              ; preds = %191
  %197 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 3
  %198 = load i32, ptr %197, align 8
  %199 = icmp sge i32 %198, 0
  br i1 %199, label %207, label %200

200:                                              ; preds = %196
  %201 = add i32 %198, 16
  store i32 %201, ptr %197, align 8
  %202 = icmp sle i32 %201, 0
  br i1 %202, label %203, label %207

203:                                              ; preds = %200
  %204 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 1
  %205 = load ptr, ptr %204, align 8
  %206 = getelementptr inbounds i8, ptr %205, i32 %198
  br label %211

207:                                              ; preds = %200, %196
  %208 = getelementptr inbounds nuw %struct.__va_list, ptr %2, i32 0, i32 0
  %209 = load ptr, ptr %208, align 8
  %210 = getelementptr inbounds i8, ptr %209, i64 16
  store ptr %210, ptr %208, align 8
  br label %211

211:                                              ; preds = %207, %203
  %212 = phi ptr [ %206, %203 ], [ %209, %207 ]
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %9, ptr align 8 %212, i64 16, i1 false)
  store i64 0, ptr %10, align 8
  br label %213

213:                                              ; preds = %226, %211
  %214 = load i64, ptr %10, align 8
  %215 = getelementptr inbounds nuw %struct.Span, ptr %9, i32 0, i32 1
  %216 = load i64, ptr %215, align 8
  %217 = icmp slt i64 %214, %216
  br i1 %217, label %218, label %229

218:                                              ; preds = %213
  %219 = getelementptr inbounds nuw %struct.Span, ptr %9, i32 0, i32 0
  %220 = load ptr, ptr %219, align 8
  %221 = load i64, ptr %10, align 8
  %222 = getelementptr inbounds i8, ptr %220, i64 %221
  %223 = load i8, ptr %222, align 1
  %224 = load ptr, ptr %4, align 8
  %225 = getelementptr inbounds nuw i8, ptr %224, i32 1
  store ptr %225, ptr %4, align 8
  store i8 %223, ptr %224, align 1
  br label %226

226:                                              ; preds = %218
  %227 = load i64, ptr %10, align 8
  %228 = add nsw i64 %227, 1
  store i64 %228, ptr %10, align 8
  br label %213, !llvm.loop !6

229:                                              ; preds = %213
  br label %230

230:                                              ; preds = %229, %191
  br label %231

231:                                              ; preds = %230
  %232 = load ptr, ptr %5, align 8
  %233 = getelementptr inbounds nuw i8, ptr %232, i32 1
  store ptr %233, ptr %5, align 8
  %234 = load ptr, ptr %4, align 8
  %235 = getelementptr inbounds nuw i8, ptr %234, i32 1
  store ptr %235, ptr %4, align 8
  store i8 32, ptr %234, align 1
  br label %11, !llvm.loop !8

236:                                              ; preds = %11
  %237 = load ptr, ptr %4, align 8
  ret ptr %237
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i64 @f(i64 noundef %0, i8 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i8, align 1
  %5 = alloca %struct.Span, align 8
  %6 = alloca %struct.Complex, align 8
  %7 = alloca i64, align 8
  %8 = alloca i64, align 8
  %9 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i8 %1, ptr %4, align 1
  %10 = getelementptr inbounds nuw %struct.Span, ptr %5, i32 0, i32 0
  store ptr @.str, ptr %10, align 8
  %11 = getelementptr inbounds nuw %struct.Span, ptr %5, i32 0, i32 1
  %12 = load i8, ptr %4, align 1
  %13 = zext i8 %12 to i32
  %14 = srem i32 %13, 9
  %15 = sext i32 %14 to i64
  store i64 %15, ptr %11, align 8
  %16 = getelementptr inbounds nuw %struct.Complex, ptr %6, i32 0, i32 0
  %17 = load i8, ptr %4, align 1
  %18 = uitofp i8 %17 to double
  store double %18, ptr %16, align 8
  %19 = getelementptr inbounds nuw %struct.Complex, ptr %6, i32 0, i32 1
  store double 5.000000e-01, ptr %19, align 8
  %20 = load i8, ptr %4, align 1
  %21 = zext i8 %20 to i32
  %22 = load i64, ptr %3, align 8
  %23 = zext i64 %22 to i128
  %24 = shl i128 %23, 9
  %25 = load i8, ptr %4, align 1
  %26 = zext i8 %25 to i32
  %27 = sitofp i32 %26 to double
  %28 = fadd double %27, 2.500000e-01
  %29 = load i64, ptr %3, align 8
  %30 = load i8, ptr %4, align 1
  %31 = uitofp i8 %30 to fp128
  %32 = load i64, ptr %3, align 8
  %33 = trunc i64 %32 to i32
  %34 = load i64, ptr %3, align 8
  %35 = xor i64 %34, -1
  %36 = zext i64 %35 to i128
  %37 = load i64, ptr %3, align 8
  %38 = lshr i64 %37, 20
  %39 = load [2 x i64], ptr %5, align 8
  %40 = load [2 x double], ptr %6, align 8
  %41 = load [2 x double], ptr %6, align 8
  %42 = call i64 (ptr, ptr, ...) @format_twice(ptr noundef @.str.1, ptr noundef @.str.2, i32 noundef %21, i128 noundef %24, double noundef %28, [2 x i64] %39, i64 noundef %29, [2 x double] alignstack(8) %40, fp128 noundef %31, double noundef 1.000000e+00, double noundef 2.500000e+00, double noundef 3.750000e+00, [2 x double] alignstack(8) %41, i32 noundef %33, i128 noundef %36, double noundef 4.000000e+00, fp128 noundef 0xL00000000000000004012E84800000000, i64 noundef %38)
  store i64 %42, ptr %7, align 8
  store i64 0, ptr %8, align 8
  store i64 0, ptr %9, align 8
  br label %43

43:                                               ; preds = %55, %2
  %44 = load i64, ptr %9, align 8
  %45 = load i64, ptr %7, align 8
  %46 = icmp slt i64 %44, %45
  br i1 %46, label %47, label %58

47:                                               ; preds = %43
  %48 = load i64, ptr %8, align 8
  %49 = mul i64 %48, 33
  %50 = load i64, ptr %9, align 8
  %51 = getelementptr inbounds [256 x i8], ptr @output, i64 0, i64 %50
  %52 = load i8, ptr %51, align 1
  %53 = zext i8 %52 to i64
  %54 = add i64 %49, %53
  store i64 %54, ptr %8, align 8
  br label %55

55:                                               ; preds = %47
  %56 = load i64, ptr %9, align 8
  %57 = add nsw i64 %56, 1
  store i64 %57, ptr %9, align 8
  br label %43, !llvm.loop !9

58:                                               ; preds = %43
  %59 = load i64, ptr %8, align 8
  ret i64 %59
}

; Function Attrs: noinline nounwind optnone uwtable
define internal ptr @put_number(ptr noundef %0, i64 noundef %1, i32 noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca i32, align 4
  store ptr %0, ptr %4, align 8
  store i64 %1, ptr %5, align 8
  store i32 %2, ptr %6, align 4
  %7 = load i64, ptr %5, align 8
  %8 = load i32, ptr %6, align 4
  %9 = zext i32 %8 to i64
  %10 = icmp uge i64 %7, %9
  br i1 %10, label %11, label %19

11:                                               ; preds = %3
  %12 = load ptr, ptr %4, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load i32, ptr %6, align 4
  %15 = zext i32 %14 to i64
  %16 = udiv i64 %13, %15
  %17 = load i32, ptr %6, align 4
  %18 = call ptr @put_number(ptr noundef %12, i64 noundef %16, i32 noundef %17)
  store ptr %18, ptr %4, align 8
  br label %19

19:                                               ; preds = %11, %3
  %20 = load i64, ptr %5, align 8
  %21 = load i32, ptr %6, align 4
  %22 = zext i32 %21 to i64
  %23 = urem i64 %20, %22
  %24 = getelementptr inbounds nuw [17 x i8], ptr @.str.3, i64 0, i64 %23
  %25 = load i8, ptr %24, align 1
  %26 = load ptr, ptr %4, align 8
  store i8 %25, ptr %26, align 1
  %27 = load ptr, ptr %4, align 8
  %28 = getelementptr inbounds i8, ptr %27, i64 1
  ret ptr %28
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64) #3

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="non-leaf-no-reserve" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nocallback nofree nosync nounwind willreturn }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
