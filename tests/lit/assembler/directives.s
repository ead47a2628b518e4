// Sections, symbols, alignment and data give llvm-mc's object, and so does our own listing of them.
// RUN: %same_object %s -I %S/Inputs -defsym given=7
// RUN: lockstep mc %s -I %S/Inputs -defsym given=7 -o %t.s
// RUN: %same_object %t.s

	.file	"directives.c"
	.ident	"one"
	.ident	"two"
	.globl	function, versioned
	.type	function, @function
	.protected function
	.variant_pcs function
function:
	ldr	x0, =0x123456789
	ldr	w1, =0x12345678
	ldr	x2, =0x123456789
	ldr	x3, =0x50000
	ldr	x4, =function + 8
	.p2align 4
	ret
	.p2align 6, , 8
	.ltorg
	ldr	x5, =later
	.inst	0xd503201f, 0xd65f03c0
	.balign	16, 0x55
	.size	function, . - function
	.set	same_function, function
versioned: bl	weak_alias
	.weakref weak_alias, weak_target

	.data
	.byte	1, -128, 255, 'a', given
	.hword	0x1234, -1
	.align	2
	.word	1 << 31, 7 / 2, -7 % 4, 1 | 2 ^ 3, 3 > 2, !0, ~0
	.quad	0xffffffffffffffff, 0b101, 017
	.octa	0x0123456789abcdef0011223344556677, 5
	.float	1.5, -0.1, 1e10, inf, 3
	.double	0.1, -2.5e-300, 0x1.8p1, nan
	.ascii	"a\tb\\\"\101\x42", "c;d//e"
	.asciz	"", "x"
	.string	"\377\0"
	.uleb128 0, 127, 128, 0xffffffffffffffff, far - near
	.sleb128 -1, 63, 64, -65, near - far
near:	.zero	200
	.space	3, 0xaa
	.skip	end_of_pair - pair
	.fill	3, 2, 0x1234
	.fill	2, 8, 7
far:	.org	far + 5, 1
	. = . + 3
pair:	.2byte	1
	.4byte	2
end_of_pair:
	.incbin	"included.s", 3, 8
	.include "included.s"
"a name with spaces":
	.8byte	"a name with spaces"
	count = 1
	.byte	count
	.set	count, count + 1
	.byte	count
	.equiv	later, 0x1122334455

	.comm	shared, 24, 8
	.local	private
	.comm	private, 3, 4
	.lcomm	other, 5
	.type	unique, %gnu_unique_object
	.internal unique
unique:	.word	0

	.section .text.inline, "axG", @progbits, inline, comdat
	.weak	inline
inline:	b	function
	.pushsection .rodata.inline, "aG", %progbits, inline, comdat
	.word	1
	.section .note.mine, "a", @note
	.word	2
	.previous
	.word	3
	.popsection
	ret
	.section .meta, "aoR", @progbits, function, unique, 1
	.byte	1
	.section .meta, "a", @progbits, unique, 2
	.byte	2
	.section .sizes, "aoG", @progbits, .text, only_a_name
	.xword	.data + 4, . - .sizes
	.section .init_array.100
	.xword	function
	.section .note.GNU-stack, "", @progbits
