// What hand-written code takes from GNU as gives the bytes of GNU as.
// RUN: lockstep mc -filetype=obj %s -o %t.o && llvm-objdump -sr -j .text -j .data %t.o > %t.ours
// RUN: aarch64-linux-gnu-as %s -o %t.o && llvm-objdump -sr -j .text -j .data %t.o | diff - %t.ours

// An element that names its whole vector.
sum .req v7
	mov	v0.4s[1], w0
	mov	v0.2D[1], v1.2D[0]
	fmla	v0.4s, v1.4s, sum.4s[3]
	dup	v0.8h, v1.8h[2]

// Numbers that are defined further on, in operands that have no fixup.
start:	stp	x0, x1, [sp, #-frame]!
	and	x0, x1, #frame - 1
	svc	#lane
	svc	#length
	svc	#changing
end:
	.equ	frame, 32
	.equ	lane, frame / 16
length = end - start
	.set	changing, 1
	svc	#changing
	.set	changing, 2
	svc	#changing

// Padding with a pattern.
	.p2alignl 6, 0xd4200000
	.data
	.hword	1
	.balignw 8, 0x1234
	.word	2
	.balignl 32, -2, 4
	.p2alignw 4, 0x5678
