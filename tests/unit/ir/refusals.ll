; Each paragraph is a module, and is refused at the marked line with a message that holds those words.
; reader_test.cpp reads them.

target triple = "x86_64-pc-linux-gnu" ; error: the target "x86_64-pc-linux-gnu" is not supported

target triple = "arm64-apple-macosx" ; error: is not supported

target datalayout = "E-m:e" ; error: only little-endian

module asm "nop" ; error: inline assembly is not supported

int main() {} ; error: expected a definition or a declaration

@g = global i4097 0 ; error: from 1 to 4096 bits

@g = global [2000000000000 x i8] zeroinitializer ; error: at most 2^40 bytes

@g = global x86_fp80 zeroinitializer ; error: the type 'x86_fp80' is not supported

@g = global <vscale x 4 x i32> zeroinitializer ; error: scalable vectors are not supported

@g = addrspace(1) global i8 0 ; error: address spaces other than 0

@g = global float 0.1 ; error: a constant that 'float' holds exactly

@g = global [2 x i8] [i8 1] ; error: has 2 elements, not 1

@g = global [2 x i8] c"abc" ; error: this has type '[3 x i8]', not '[2 x i8]'

@g = global [1 x i8] c"a ; error: this string is never closed

@g = global i8 0, align 3 ; error: a power of two

@g = global i8 0, !dbg !7 ; error: '!7' is never defined

@g = common global i8 1 ; error: must be zero

@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 2) ; error: no relocation can express

@g = ifunc void (), ptr @g ; error: ifunc is not supported

@g = alias i8, ptr @g ; error: an alias must come to a variable or a function

@counter = global ptr @countr ; error: did you mean '@counter'?

@g = global i8 0
@g = global i8 0 ; error: 'g' is defined twice

%t = type { %t } ; error: a structure cannot hold

@g = global %missing zeroinitializer ; error: no type is named '%missing'

declare swiftcc void @f() ; error: the calling convention 'swiftcc' is not supported

declare void @f(ptr inalloca(i8)) ; error: the attribute 'inalloca' is not supported

declare void @f(float signext) ; error: need an integer

declare void @f([5000 x i8]) ; error: at most 4096 scalars

@g = global ptr blockaddress(@f, %a) ; error: never defined
define void @f() { ret void }

define void @f(i32 %x, ptr %p) {
  invoke void @f() to label %a unwind label %a ; error: exceptions ('invoke') are not supported
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = va_arg ptr %p, i32 ; error: 'va_arg' is not supported
  ret void
}

define void @f(i32 %x, ptr %p) {
  call void asm "nop", ""() ; error: inline assembly is not supported
  ret void
}

define void @f(i32 %x, ptr %p) {
  call void @llvm.aarch64.hint(i32 0) ; error: the intrinsic 'llvm.aarch64.hint' is not supported
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = call i32 @llvm.ctpop.i32(i64 0) ; error: cannot have the type 'i32 (i64)'
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = call i24 @llvm.bswap.i24(i24 0) ; error: cannot have the type
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = call i32 @llvm.abs.i32(i32 %x, i1 undef) ; error: argument 2 of 'llvm.abs.i32' must be a constant
  ret void
}

define void @f(i32 %x, ptr %p) {
  call void @llvm.va_start.p0(ptr %p) ; error: a variadic function
  ret void
}

define void @f(i32 %x, ptr %p) {
  call void (i32) %p(i64 0) ; error: the arguments do not match
  ret void
}

define void @f(i32 %x, ptr %p) {
  call void %p() [ "deopt"() ] ; error: operand bundles are not supported
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = add i64 %x, 1 ; error: '%x' has type 'i32', not 'i64'
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = add i32 %y, 1 ; error: '%y' is never defined
  ret void
}

define void @f(i32 %x, ptr %p) {
  %x = add i32 1, 1 ; error: 'x' is defined twice
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = add i32 %v, 1 ; error: not defined on every path
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = fadd i32 %x, %x ; error: 'fadd' needs floating-point operands
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = zext i32 %x to i8 ; error: 'zext' cannot convert 'i32' to 'i8'
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = select i32 %x, i8 0, i8 0 ; error: 'select' needs an i1
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = store i32 0, ptr %p ; error: no result to name
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = load i32, i32 %x ; error: 'load' needs a pointer
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = load atomic i32, ptr %p release, align 4 ; error: an ordering that does not release
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = atomicrmw add ptr %p, i24 0 seq_cst ; error: to be atomic
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = getelementptr { i8 }, ptr %p, i32 0, i32 %x ; error: index 2 selects nothing
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = extractvalue { i8 } poison, 1 ; error: has no member 1
  ret void
}

define void @f(i32 %x, ptr %p) {
  ret i32 0 ; error: the function returns 'void', not 'i32'
  ret void
}

define void @f(i32 %x, ptr %p) {
  %v = add i32 1, 1
a: ; error: must end with a terminator
  ret void
}

define void @f(i32 %x, ptr %p) {
  br label %0 ; error: nothing may branch to the entry block
  ret void
}

define void @f(i32 %x, ptr %p) {
  switch i32 %x, label %a [ i32 1, label %a i32 1, label %a ] ; error: the case 1 appears twice
a:
  ret void
}

define void @f(i32 %x, ptr %p) {
  br i1 true, label %a, label %a
a:
  %v = phi i32 [ 0, %0 ] ; error: has 1 inputs, but 2 edges
  ret void
}

define void @f(i32 %x, ptr %p) {
  br i1 true, label %a, label %a
a:
  %v = phi i32 [ 0, %0 ], [ 1, %0 ] ; error: two different values
  ret void
}

define void @f(i32 %x, ptr %p) {
  br label %a
a:
  %v = phi i32 [ 0, %a ] ; error: no edge is left
  ret void
}

define void @f(i32 %x, ptr %p) {
  br label %a
a:
  fence acquire
  %v = phi i32 [ 0, %0 ] ; error: must come before
  ret void
}

define void @f(i32 %x, ptr %p) {
  br i1 true, label %a, label %b
a:
  %v = freeze i32 %x
  br label %b
b:
  %w = freeze i32 %v ; error: not defined on every path
  ret void
}
