; Lanes, their packing, and poison that stays in its lane. interpreter_test.cpp runs these.

@nibbles = global <4 x i4> <i4 1, i4 2, i4 3, i4 4>
@triples = global <2 x i24> <i24 1, i24 258>
@table = global [4 x i8] c"\0A\14\1E\28"

define i32 @lanes_do_not_carry() { ; gives 67305984
  %sum = add <4 x i8> <i8 255, i8 1, i8 2, i8 3>, splat (i8 1)
  %r = bitcast <4 x i8> %sum to i32
  ret i32 %r
}

define i8 @poison_stays_in_its_lane() { ; gives 2
  %sum = add nsw <2 x i8> <i8 127, i8 1>, splat (i8 1)
  %r = extractelement <2 x i8> %sum, i32 1
  ret i8 %r
}

define i16 @bitcast_joins_poison() { ; gives poison
  %r = bitcast <2 x i8> <i8 1, i8 poison> to i16
  ret i16 %r
}

define i8 @bitcast_splits_lanes_across_others() { ; gives 51
  %bytes = bitcast <4 x i6> <i6 -13, i6 0, i6 0, i6 poison> to <3 x i8>
  %r = extractelement <3 x i8> %bytes, i32 0
  ret i8 %r
}

define i8 @index_past_the_end() { ; gives poison
  %r = extractelement <3 x i8> zeroinitializer, i64 3
  ret i8 %r
}

define i8 @insertion_past_the_end() { ; gives poison
  %all = insertelement <3 x i8> zeroinitializer, i8 1, i64 4
  %r = extractelement <3 x i8> %all, i32 0
  ret i8 %r
}

define i8 @one_lane_divides_by_zero() { ; gives undefined behaviour: division by zero
  %all = udiv <2 x i8> splat (i8 4), <i8 1, i8 0>
  ret i8 0
}

define i24 @shuffle() { ; gives 197124
  %picked = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> <i8 3, i8 4>, <3 x i32> <i32 3, i32 1, i32 2>
  %r = bitcast <3 x i8> %picked to i24
  ret i24 %r
}

define i8 @shuffle_leaves_a_lane_open() { ; gives poison
  %picked = shufflevector <2 x i8> <i8 1, i8 2>, <2 x i8> poison, <2 x i32> <i32 0, i32 poison>
  %r = extractelement <2 x i8> %picked, i32 1
  ret i8 %r
}

define i8 @masks_are_bits() { ; gives 5
  %mask = icmp slt <3 x i32> <i32 -1, i32 1, i32 -2>, zeroinitializer
  %bits = bitcast <3 x i1> %mask to i3
  %r = zext i3 %bits to i8
  ret i8 %r
}

define i16 @select_by_lane() { ; gives 1025
  %chosen = select <2 x i1> <i1 true, i1 false>, <2 x i8> <i8 1, i8 poison>, <2 x i8> <i8 3, i8 4>
  %r = bitcast <2 x i8> %chosen to i16
  ret i16 %r
}

define i16 @narrow_lanes_are_packed_in_memory() { ; gives 17185
  %r = load i16, ptr @nibbles, align 1
  ret i16 %r
}

define i8 @odd_lanes_have_no_padding() { ; gives 2
  %r = load i8, ptr getelementptr (i8, ptr @triples, i64 3)
  ret i8 %r
}

define i1 @a_mask_survives_memory() { ; gives -1
  %slot = alloca <13 x i1>
  %mask = insertelement <13 x i1> zeroinitializer, i1 true, i32 12
  store <13 x i1> %mask, ptr %slot
  %back = load <13 x i1>, ptr %slot
  %r = extractelement <13 x i1> %back, i32 12
  ret i1 %r
}

define i8 @pointers_keep_their_object() { ; gives 40
  %all = getelementptr inbounds i8, ptr @table, <2 x i64> <i64 0, i64 3>
  %last = extractelement <2 x ptr> %all, i32 1
  %r = load i8, ptr %last
  ret i8 %r
}

define i2 @overflow_by_lane() { ; gives -2
  %pair = call { <2 x i8>, <2 x i1> } @llvm.uadd.with.overflow.v2i8(<2 x i8> <i8 1, i8 255>, <2 x i8> splat (i8 1))
  %mask = extractvalue { <2 x i8>, <2 x i1> } %pair, 1
  %r = bitcast <2 x i1> %mask to i2
  ret i2 %r
}

define i8 @signed_maximum() { ; gives 7
  %r = call i8 @llvm.vector.reduce.smax.v3i8(<3 x i8> <i8 -1, i8 7, i8 -128>)
  ret i8 %r
}

; Adding the last two first would give 0.
define i32 @sums_go_in_order() { ; gives 1
  %sum = call float @llvm.vector.reduce.fadd.v2f32(float 0x4330000000000000, <2 x float> <float 0xC330000000000000, float 1.0>)
  %r = fptosi float %sum to i32
  ret i32 %r
}

define i32 @unless_they_may_be_reordered() { ; gives an unspecified value: the result depends on the compiler's choice
  %sum = call reassoc float @llvm.vector.reduce.fadd.v2f32(float 0x4330000000000000, <2 x float> <float 0xC330000000000000, float 1.0>)
  %r = bitcast float %sum to i32
  ret i32 %r
}

; The check values of both polynomials, over "123456789": 0xcbf43926 and 0xe3069283.
define i32 @crc32() { ; gives -873187034
  %a = call i32 @llvm.aarch64.crc32x(i32 -1, i64 4050765991979987505)
  %b = call i32 @llvm.aarch64.crc32b(i32 %a, i32 313)
  %r = xor i32 %b, -1
  ret i32 %r
}

define i32 @crc32c() { ; gives -486108541
  %a = call i32 @llvm.aarch64.crc32cx(i32 -1, i64 4050765991979987505)
  %b = call i32 @llvm.aarch64.crc32cb(i32 %a, i32 57)
  %r = xor i32 %b, -1
  ret i32 %r
}

define i64 @signed_long_product() { ; gives -4294967296
  %all = call <2 x i64> @llvm.aarch64.neon.smull.v2i64(<2 x i32> splat (i32 2), <2 x i32> <i32 1, i32 -2147483648>)
  %r = extractelement <2 x i64> %all, i32 1
  ret i64 %r
}

define i8 @last_active_lane() { ; gives 2
  %r = call i8 @llvm.experimental.vector.extract.last.active.v3i8(<3 x i8> <i8 1, i8 2, i8 3>, <3 x i1> <i1 1, i1 1, i1 0>, i8 9)
  ret i8 %r
}
