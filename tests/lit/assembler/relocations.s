// Every kind of reference, to every kind of symbol, gives llvm-mc's bytes, relocations and symbols.
// RUN: %same_object %s

	.globl	global
	.hidden	hidden
	.globl	hidden
	.weak	weak, weak_undefined
	.type	indirect, %gnu_indirect_function
	.set	alias, local + 4
	.set	outside_alias, undefined
local:	nop
global:	nop
hidden:	nop
weak:	nop
indirect: nop

	.irp	target, local, global, hidden, weak, indirect, alias, outside_alias, undefined, weak_undefined, datum+8, .Lstring, .Lstring+4
	b	\target
	bl	\target
	b.ne	\target
	cbz	x1, \target
	tbnz	x2, #40, \target
	adr	x3, \target
	ldr	x4, \target
	prfm	pldl1keep, \target
	adrp	x5, \target
	add	x5, x5, :lo12:\target
	ldrb	w0, [x5, :lo12:\target]
	strh	w0, [x5, #:lo12:\target]
	ldr	s0, [x5, :lo12:\target]
	ldr	x0, [x5, :LO12:\target]
	str	q0, [x5, :lo12:\target]
	movz	x6, #:abs_g3:\target
	movk	x6, #:abs_g2_nc:\target
	movk	x6, #:abs_g1_nc:\target
	movk	x6, #:abs_g0_nc:\target
	.endr

	.irp	target, local, global, undefined
	adrp	x0, :got:\target
	ldr	x0, [x0, :got_lo12:\target]
	ldr	x0, [x0, #:gotpage_lo15:\target]
	adrp	x0, :pg_hi21_nc:\target
	.endr

	ldr	x0, :got:undefined

	.irp	operator, abs_g0, abs_g1, abs_g2, abs_g0_s, abs_g1_s, abs_g2_s, prel_g0, prel_g1, prel_g2, prel_g3
	movz	x0, #:\operator:undefined
	.endr
	.irp	operator, prel_g0_nc, prel_g1_nc, prel_g2_nc
	movk	x0, #:\operator:undefined
	.endr

	.irp	base, tprel, dtprel
	.irp	variable, thread_local, thread_undefined
	add	x0, x0, :\base\()_hi12:\variable
	add	x0, x0, #:\base\()_hi12:\variable, lsl #12
	.irp	low, lo12, lo12_nc
	add	x0, x0, :\base\()_\low:\variable
	.irp	register, b0, h0, w0, x0, q0
	ldr	\register, [x0, :\base\()_\low:\variable]
	.endr
	.endr
	movz	x0, #:\base\()_g2:\variable
	movz	x0, #:\base\()_g1:\variable
	movz	x0, #:\base\()_g0:\variable
	movk	x0, #:\base\()_g1_nc:\variable
	movk	x0, #:\base\()_g0_nc:\variable
	.endr
	.endr

	.irp	variable, thread_local, thread_undefined
	adrp	x0, :gottprel:\variable
	ldr	x0, [x0, :gottprel_lo12:\variable]
	ldr	x0, :gottprel:\variable
	movz	x0, #:gottprel_g1:\variable
	movk	x0, #:gottprel_g0_nc:\variable
	adrp	x0, :tlsdesc:\variable
	ldr	x1, [x0, :tlsdesc_lo12:\variable]
	add	x0, x0, :tlsdesc_lo12:\variable
	.tlsdesccall \variable
	blr	x1
	.endr

	// Numbers that are known only later.
	ldr	x0, [x1, #(2f - 1f) * 2]
	mov	x0, #later
	mov	x0, #-later
	movz	x0, #:abs_g1:large
	movk	x0, #:abs_g0_nc:large
	add	x0, x0, #(2f - 1f)
1:	nop
2:
	later = 24
	large = 0x12345678

	.data
	.p2align 3
	.xword	local, global + 1, undefined - 2, alias, .Lstring, .Lstring + 1
datum:	.word	local, undefined - ., global - datum + 4, undefined@PLT - .
	.hword	undefined, local - .
	.byte	(2b - local) / 64, 3f - datum
	.xword	undefined - .
3:
	.section .rodata.str1.1, "aMS", @progbits, 1
	.asciz	"first"
.Lstring: .asciz "second"
	.section .tbss, "awT", @nobits
thread_local: .zero 16
