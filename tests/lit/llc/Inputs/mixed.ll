@"odd name\0A" = global [4 x i64] zeroinitializer

define i128 @"wide \22one\22"(ptr %p, i128 %a, i24 %b) {
  %pair = cmpxchg ptr %p, i128 %a, i128 -5 seq_cst seq_cst
  %old = extractvalue { i128, i1 } %pair, 0
  %wide = sext i24 %b to i128
  %quotient = sdiv i128 %old, %wide
  ret i128 %quotient
}

define double @table(i32 %n, double %x, ptr %p) {
entry:
  %slot = alloca i64, align 64
  switch i32 %n, label %end [ i32 0, label %a  i32 1, label %b  i32 2, label %loop  i32 3, label %a  i32 4, label %b
                              i32 5, label %loop  i32 6, label %end ]
a:
  %byte = atomicrmw max ptr %p, i8 -3 monotonic
  %real = sitofp i8 %byte to double
  br label %loop
b:
  store volatile i64 -9223372036854775808, ptr getelementptr (i8, ptr @"odd name\0A", i64 8)
  store ptr %slot, ptr %p
  br label %end
loop:
  %y = phi double [ %x, %entry ], [ %x, %entry ], [ %real, %a ], [ %z, %loop ]
  %z = frem double %y, 2.5
  %again = fcmp ogt double %z, 1.0
  br i1 %again, label %loop, label %end
end:
  %result = phi double [ undef, %entry ], [ undef, %entry ], [ -0.0, %b ], [ %z, %loop ]
  ret double %result
}
