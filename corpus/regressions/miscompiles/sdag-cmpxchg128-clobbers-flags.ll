; args: 18446744073692774400 13225519997624697079
; expect: 1
; llc 22 -O2 puts the loop of the cmpxchg, which compares, between the adds and the csinv of the saturating addition.
@cell = global i128 5, align 16

define i64 @f(i64 %other, i64 %x) {
  %sum = call i64 @llvm.uadd.sat.i64(i64 19, i64 %x)
  %low = trunc i64 %sum to i32
  %wide = sext i32 %low to i64
  %sign = ashr i64 %wide, 63
  %differs = icmp ne i64 %sum, %sign
  %first = select i1 %differs, i64 -1, i64 0
  %pair = cmpxchg ptr @cell, i128 61831, i128 61831 seq_cst seq_cst, align 16
  %swapped = extractvalue { i128, i1 } %pair, 1
  %flag = zext i1 %swapped to i64
  %same = icmp eq i64 %flag, %other
  %second = sext i1 %same to i64
  %out = sub i64 %second, %first
  ret i64 %out
}

declare i64 @llvm.uadd.sat.i64(i64, i64)
