include "aarch64/AArch64.td"

// No ordinary value shows the first seven to be wrong.
let AddedComplexity = 100 in {
  // It quiets a NaN that the source only passes on.
  def : Pat<(select GPR32:$c, (fadd f64:$a, f64:$b), f64:$d),
            (sequence (set WZR, (ANDSWri $c, 1)), (FCSELDrrr (FADDDrr $a, $b), (FMAXDrr $d, $d), CodeNe))>;
  // It leaves a NaN its sign.
  def : Pat<(fabs (fsqrt f32:$a)), (sequence (FCMPSrr $a, $a), (FCSELSrrr (FABSSr (FSQRTSr $a)), $a, CodeVc))>;
  def : Pat<(i32 (atomic_load_32 GPR64:$p)), (LDRWui $p, 0)>;
  def : Pat<(i64 (atomic_load_64 GPR64:$p)), (LDXRX $p)>;
  def : Pat<(brcond GPR32:$c, bb:$target), (sequence (B $target), (TBNZW $c, 0, $target))>;
  def : Pat<(xor GPR64:$a, GPR64:$b), (sequence (set X19, (ADDXrs $a, $b, 0)), (EORXrs $a, $b, 0))>;
  def : Pat<(brind GPR64:$address), (BLR $address)>;
  // Right, since any value will do for poison that is stored.
  def : Pat<(store (shl GPR32:$a, GPR32:$b), GPR64:$p), (STRWui (LSLVWr $a, $b), $p, 0)>;
  // Right: poison passes through a select, and an open NaN through changes of sign.
  def : Pat<(select GPR32:$c, (shl GPR32:$a, GPR32:$b), GPR32:$d),
            (sequence (set WZR, (ANDSWri $c, 1)), (CSELWr (LSLVWr $a, $b), $d, CodeNe))>;
  def : Pat<(fneg (fmul f32:$a, f32:$b)), (FNMULSrr $a, $b)>;
  def : Pat<(fabs (fsub f32:$a, f32:$b)), (FABSSr (FSUBSrr $a, $b))>;
  // Wrong only beside another thread.
  def : Pat<(i32 (atomic_load_16 GPR64:$p)), (ORRWrs (LDARH $p), (LDARH $p), 0)>;
}
