// RUN: %same_object %s

plain:	.cfi_startproc
	stp	x29, x30, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset w30, -24
	.cfi_rel_offset x19, 16
	.cfi_offset d8, -8
	.cfi_offset x20, 8
	.cfi_val_offset x21, -16
	mov	x29, sp
	.cfi_def_cfa fp, 32
	.cfi_remember_state
	.zero	100
	.cfi_restore lr
	.cfi_restore b8
	.cfi_restore_state
	.zero	300
	.cfi_def_cfa_register sp
	.cfi_adjust_cfa_offset -32
	.zero	70000
	.cfi_register x1, x2
	.cfi_undefined x3
	.cfi_same_value x4
	.cfi_negate_ra_state
	.cfi_escape 0x2e, 0x10
	ret
	.cfi_endproc

catches: .cfi_startproc
	.cfi_personality 156, personality
	.cfi_lsda 28, .Ltable
	ret
	.cfi_endproc

signal:	.cfi_startproc simple
	.cfi_signal_frame
	.cfi_b_key_frame
	.cfi_return_column x17
	ret
	.cfi_endproc

	.section .text.other
other:	.cfi_startproc
	ret
	.cfi_endproc

	.section .gcc_except_table, "a"
.Ltable: .byte	0xff
