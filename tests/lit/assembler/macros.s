// RUN: %same_object %s
// RUN: lockstep mc %s | FileCheck %s

	.macro	push first:req, second=xzr
	stp	\first, \second, [sp, #-16]!
	.endm
	push	x0, x1
	push	x2
	push	second=x4, first=x3
	push	x5 x6
// CHECK:      stp x0, x1, [sp, #-16]!
// CHECK-NEXT: stp x2, xzr, [sp, #-16]!
// CHECK-NEXT: stp x3, x4, [sp, #-16]!
// CHECK-NEXT: stp x5, x6, [sp, #-16]!

	.macro	twice, operation, operands:vararg
	.rept	2
	\operation \operands
	.endr
	.endm
	twice	ldr, x0, [x1, #8]
// CHECK-COUNT-2: ldr x0, [x1, #8]

	.macro	count_down number
	.if	\number == 0
	.exitm
	.endif
	mov	w0, #\number
	count_down "(\number - 1)"
	.endm
	count_down 2
// CHECK-NEXT: mov w0, #2
// CHECK-NEXT: mov w0, #1

	.macro	vector_sum destination, source, shape
	add	\destination\().\shape, \destination\().\shape, \source\().\shape
.Lafter\@:
	.endm
total	.req	v7
index	.req	w3
	vector_sum total, v1, 4s
	vector_sum v2, total, 8b
	add	INDEX, index, #1
	.unreq	index
	.purgem	vector_sum
// CHECK-NEXT: add v7.4s, v7.4s, v1.4s
// CHECK:      add v2.8b, v2.8b, v7.8b
// CHECK:      add w3, w3, #1

	.irpc	digit, 123
	.ifc	\digit, 1
	neg	x\digit, x\digit
	.elseif	\digit == 2
	mvn	x\digit, x\digit
	.else
	.ifdef	nowhere
	this is never read
	.else
	clz	x\digit, x\digit
	.endif
	.endif
	.endr
// CHECK-NEXT: neg x1, x1
// CHECK-NEXT: mvn x2, x2
// CHECK-NEXT: clz x3, x3

	.rept	2
1:	subs	x0, x0, #1 ; b.ne 1b ; b 1f
	.endr
1:
.Ltmp0:	b	.Ltmp0
	.ifb
	.ifnes	"a", "b"
	ret
	.endif
	.endif
// CHECK: ret
	.end
	this is never read
