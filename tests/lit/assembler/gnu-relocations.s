// Relocation operators that llvm-mc lacks give the instructions and relocations of GNU as.
// RUN: lockstep mc -filetype=obj %s -o %t.o && llvm-objdump -dr %t.o > %t.ours
// RUN: aarch64-linux-gnu-as %s -o %t.o && llvm-objdump -dr %t.o | diff - %t.ours

	adrp	x0, :pg_hi21:outside
	adrp	x0, :tlsgd:variable
	adr	x0, :tlsgd:variable
	add	x0, x0, :tlsgd_lo12:variable
	movz	x0, #:tlsgd_g1:variable
	movk	x0, #:tlsgd_g0_nc:variable
	adrp	x0, :tlsldm:variable
	adr	x0, :tlsldm:variable
	add	x0, x0, :tlsldm_lo12_nc:variable
	adr	x0, :tlsdesc:variable
	ldr	x0, :tlsdesc:variable
	movz	x0, #:gotoff_g1:outside
	movk	x0, #:gotoff_g0_nc:outside
	ldr	x0, [x0, #:gotoff_lo15:outside]
	movi	v0.16b, 0xffffffffffffff96
