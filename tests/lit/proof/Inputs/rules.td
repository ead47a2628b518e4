include "aarch64/AArch64.td"

let AddedComplexity = 100 in {
  // Wrong only where the register's upper half is not zero.
  def : Pat<(i64 (zext GPR32:$a)), (COPY $a)>;
  // Wrong for one constant in 2^32.
  def : Pat<(mul GPR32:$a, ImmLeaf<i32, "Imm == 1 || Imm == 0x12345677">), (ORRWrs WZR, $a, 0)>;
  // It lets through a number that the instruction cannot hold.
  def : Pat<(sub GPR64:$a, ImmLeaf<i64, "Imm <= 4096">:$n), (SUBXri $a, $n, 0)>;
  def : Pat<(xor GPR64:$a, ImmLeaf<i64, "Imm < 4 && Imm > 8">:$n), (ADDXri $a, $n, 0)>;
  // Right only because the source is poison where they differ.
  def : Pat<(shl GPR32:$a, (and GPR32:$b, 63)), (LSLVWr $a, $b)>;
  // Right, and hard.
  def : Pat<(udiv (udiv GPR32:$a, GPR32:$b), GPR32:$c), (UDIVWr (UDIVWr $a, $c), $b)>;
  // Right, but by the way that products round.
  def : Pat<(fmul f64:$a, FPImmLeaf<f64, "Imm == 0x4000000000000000">), (FADDDrr $a, $a)>;
  // Wrong for one pair of its two immediates.
  def : Pat<(sra (shl GPR64:$a, ShiftAmount<Width64>:$left), ShiftAmount<Width64>:$right),
            (SBFMXri $a, (Compute<"left == 37 && right == 41 ? 5 : right - left & 63", ["left", "right"]> $left, $right),
                     (Compute<"63 - Imm"> $left))>;
}
