; args:
; expect: 0
; An indirect branch must tell its targets apart, even where one of them is an empty block.
@labels0 = private constant [2 x ptr] [ptr blockaddress(@f, %b8), ptr blockaddress(@f, %b7)]

define i32 @f() {
b0:
  indirectbr ptr blockaddress(@f, %b2), [ label %b2, label %b1 ]

b2:
  br label %b1

b1:
  %v55 = getelementptr ptr, ptr @labels0, i64 1
  %v56 = load ptr, ptr %v55, align 8
  indirectbr ptr %v56, [ label %b8, label %b7 ]

b8:
  br label %b7

b7:
  %v52 = phi i32 [ 0, %b1 ], [ 1071644672, %b8 ]
  ret i32 %v52
}
