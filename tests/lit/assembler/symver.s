// RUN: %same_object %s

	.globl	defined
	.type	defined, @function
	.symver	defined, api@@V2
	.symver	outside, memcpy@V1
defined: b	outside
