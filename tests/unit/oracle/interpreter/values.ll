; Flags, poison, undef and the freedoms of floating point. interpreter_test.cpp runs these.

define i8 @nsw_holds() { ; gives 127
  %r = add nsw i8 126, 1
  ret i8 %r
}

define i8 @nsw_wraps() { ; gives poison
  %r = add nsw i8 127, 1
  ret i8 %r
}

define i72 @nuw_wraps() { ; gives poison
  %r = sub nuw i72 0, 1
  ret i72 %r
}

define i128 @wide_product_wraps() { ; gives poison
  %r = mul nsw i128 18446744073709551616, 9223372036854775808
  ret i128 %r
}

define i8 @shift_loses_sign() { ; gives poison
  %r = shl nsw i8 64, 1
  ret i8 %r
}

define i24 @shift_too_far() { ; gives poison
  %r = lshr i24 1, 24
  ret i24 %r
}

define i8 @inexact_shift() { ; gives poison
  %r = ashr exact i8 6, 2
  ret i8 %r
}

define i8 @inexact_quotient() { ; gives poison
  %r = sdiv exact i8 7, 2
  ret i8 %r
}

define i8 @not_disjoint() { ; gives poison
  %r = or disjoint i8 3, 1
  ret i8 %r
}

define i16 @negative() { ; gives poison
  %r = zext nneg i8 -1 to i16
  ret i16 %r
}

define i8 @lossy_truncation() { ; gives poison
  %r = trunc nsw i16 128 to i8
  ret i8 %r
}

define i1 @signs_differ() { ; gives poison
  %r = icmp samesign ult i8 -1, 1
  ret i1 %r
}

define i8 @count_of_zero() { ; gives poison
  %r = call i8 @llvm.ctlz.i8(i8 0, i1 true)
  ret i8 %r
}

define i8 @saturating_shift() { ; gives -128
  %r = call i8 @llvm.sshl.sat.i8(i8 -3, i8 6)
  ret i8 %r
}

define i8 @poison_survives_masking() { ; gives poison
  %r = and i8 poison, 0
  ret i8 %r
}

define i8 @poison_not_chosen() { ; gives 1
  %r = select i1 true, i8 1, i8 poison
  ret i8 %r
}

define i8 @poison_in_another_member() { ; gives 1
  %a = insertvalue { i128, i8 } poison, i8 1, 1
  %r = extractvalue { i128, i8 } %a, 1
  ret i8 %r
}

define i8 @by_zero() { ; gives undefined behaviour: division by zero
  %r = urem i8 1, 0
  ret i8 %r
}

define i8 @quotient_overflows() { ; gives undefined behaviour: signed division overflows
  %r = srem i8 -128, -1
  ret i8 %r
}

define i8 @by_undef() { ; gives undefined behaviour: division by undef
  %r = udiv i8 1, undef
  ret i8 %r
}

define i8 @by_a_choice() { ; gives an unspecified path: whether a division is defined depends on the compiler's choice
  %d = freeze i8 poison
  %r = udiv i8 1, %d
  ret i8 %r
}

define i8 @undef_masked_away() { ; gives 5
  %a = and i8 undef, -16
  %b = or disjoint i8 %a, 5
  %r = and i8 %b, 15
  ret i8 %r
}

define i8 @undef_carries_upwards() { ; gives an unspecified value: the result depends on undef
  %a = and i8 undef, 1
  %b = add i8 %a, 1
  %r = lshr i8 %b, 1
  ret i8 %r
}

define i1 @undef_within_a_range() { ; gives -1
  %a = and i8 undef, 15
  %r = icmp slt i8 %a, 16
  ret i1 %r
}

define i8 @frozen() { ; gives an unspecified value: the result depends on the compiler's choice
  %r = freeze i8 poison
  ret i8 %r
}

define i8 @frozen_then_masked() { ; gives 0
  %a = freeze i8 poison
  %r = and i8 %a, 0
  ret i8 %r
}

define i8 @a_choice_may_wrap() { ; gives an unspecified value: the result depends on what may be poison
  %a = freeze i8 poison
  %b = add nsw i8 %a, 1
  %r = and i8 %b, 0
  ret i8 %r
}

define i8 @either_way() { ; gives 2
  %c = freeze i1 poison
  %a = select i1 %c, i8 2, i8 3
  %r = and i8 %a, 2
  ret i8 %r
}

define i8 @branch_on_poison() { ; gives undefined behaviour: a branch depends on poison
  br i1 poison, label %a, label %a
a:
  ret i8 0
}

define i8 @branch_on_a_choice() { ; gives an unspecified path: a branch depends on the compiler's choice
  %c = freeze i1 undef
  br i1 %c, label %a, label %a
a:
  ret i8 0
}

define i8 @phis_swap() { ; gives 1
  br label %a
a:
  %r = phi i8 [ 1, %0 ], [ %s, %a ]
  %s = phi i8 [ 2, %0 ], [ %r, %a ]
  %n = phi i8 [ 0, %0 ], [ %m, %a ]
  %m = add i8 %n, 1
  %c = icmp eq i8 %m, 3
  br i1 %c, label %b, label %a
b:
  ret i8 %r
}

define double @nan_payload() { ; gives an unspecified value: the result depends on the payload of a NaN
  %r = fdiv double 0.0, 0.0
  ret double %r
}

define i1 @nan_is_still_nan() { ; gives -1
  %a = fadd float 0x7FF4000000000000, 1.0
  %b = fneg float %a
  %r = fcmp uno float %b, 0.0
  ret i1 %r
}

define float @negation_keeps_payload() { ; gives -6291456
  %r = fneg float 0x7FF4000000000000
  ret float %r
}

define float @no_nans() { ; gives poison
  %r = fsub nnan float 0x7FF0000000000000, 0x7FF0000000000000
  ret float %r
}

define float @sign_of_zero() { ; gives an unspecified value: the result depends on the compiler's choice
  %r = fsub nsz float 1.0, 1.0
  ret float %r
}

define float @least_zero() { ; gives an unspecified value: the result depends on the compiler's choice
  %r = call float @llvm.minnum.f32(float 0.0, float -0.0)
  ret float %r
}

define float @fused_or_not() { ; gives an unspecified value: the result depends on the compiler's choice
  %r = call float @llvm.fmuladd.f32(float 4097.0, float 4097.0, float -16785408.0)
  ret float %r
}

define float @fused_either_way() { ; gives 1088421888
  %r = call float @llvm.fmuladd.f32(float 2.0, float 3.0, float 1.0)
  ret float %r
}

define i8 @out_of_range() { ; gives poison
  %r = fptoui float 256.0 to i8
  ret i8 %r
}
