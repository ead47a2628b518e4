// Branches, calls and returns.

class BranchImmediate<bit links, Operand distance, string mnemonic>
    : A64<(outs), (ins distance:$target), mnemonic, "$target">, Sched<[WriteBr]> {
  bits<26> target;
  let Inst = {links, 0b00101, target};
}

class BranchRegister<bits<2> opc, string mnemonic>
    : A64<(outs), (ins GPR64:$Rn), mnemonic, "$Rn">, Sched<[WriteBrReg]> {
  bits<5> Rn;
  let Inst = {0b110101100, opc, 0b11111000000, Rn, 0b00000};
}

class ExceptionReturn<bit fromDebugState, string mnemonic> : A64<(outs), (ins), mnemonic, "">, Sched<[WriteBrReg]> {
  let Inst = {0b1101011010, fromDebugState, 0b11111000000, 0b11111, 0b00000};
  let hasSideEffects = true;
}

let isCall = true, Defs = [LR] in {
  def BL : BranchImmediate<1, call_target26, "bl">;
  def BLR : BranchRegister<0b01, "blr">;
}

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def B : BranchImmediate<0, branch_target26, "b">;
  let isBranch = true, isIndirectBranch = true in
  def BR : BranchRegister<0b00, "br">;
  let isReturn = true in {
    def RET : BranchRegister<0b10, "ret">;
    def ERET : ExceptionReturn<0, "eret">;
    def DRPS : ExceptionReturn<1, "drps">;
  }
}

def : InstAlias<"ret", (RET LR)>;

class CompareAndBranch<Width w, bit ifNotZero, string mnemonic>
    : A64<(outs), (ins w.gpr:$Rt, branch_target19:$target), mnemonic, "$Rt, $target">, Sched<[WriteBr]> {
  bits<5> Rt;
  bits<19> target;
  let Inst = {w.sf, 0b011010, ifNotZero, target, Rt};
}

// The top bit of the bit's number decides whether the register is written as W or X.
class TestAndBranch<Width w, bit ifNotZero, string mnemonic>
    : A64<(outs), (ins w.gpr:$Rt, !if(w.sf, imm32_63, imm0_31):$number, branch_target14:$target),
          mnemonic, "$Rt, $number, $target">,
      Sched<[WriteBr]> {
  bits<5> Rt;
  bits<5> number;
  bits<14> target;
  let Inst = {w.sf, 0b011011, ifNotZero, number, target, Rt};
}

let isBranch = true, isTerminator = true in {
  def Bcc : A64<(outs), (ins ccode:$cond, branch_target19:$target), "b.$cond", "$target">, Sched<[WriteBr]> {
    bits<4> cond;
    bits<19> target;
    let Inst = {0b01010100, target, 0, cond};
    let Uses = [NZCV];
  }

  foreach w = Widths in {
    def CBZ # w.suffix : CompareAndBranch<w, 0, "cbz">;
    def CBNZ # w.suffix : CompareAndBranch<w, 1, "cbnz">;
    def TBZ # w.suffix : TestAndBranch<w, 0, "tbz">;
    def TBNZ # w.suffix : TestAndBranch<w, 1, "tbnz">;
  }
}

def : ParseAlias<"b$cond\t$target", (Bcc $cond, $target)>;
def : ParseAlias<"tbz\t$Rt, $number, $target", (TBZW GPR64:$Rt, $number, $target)>;
def : ParseAlias<"tbnz\t$Rt, $number, $target", (TBNZW GPR64:$Rt, $number, $target)>;
