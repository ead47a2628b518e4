// Add and subtract, with and without flags, and what is spelled with them: compare, negate and move to or from SP.

class AddSub<Width w, bit isSub, bit setsFlags, RegisterClass result, dag inputs, string mnemonic, string operands>
    : A64<(outs result:$Rd), inputs, mnemonic, "$Rd, $Rn, " # operands> {
  bits<5> Rd;
  bits<5> Rn;
  let Inst{31-29} = {w.sf, isSub, setsFlags};
  let Inst{9-0} = {Rn, Rd};
  let Defs = !if(setsFlags, [NZCV], []);
  let isCompare = setsFlags;
}

class AddSubImmediate<Width w, bit isSub, bit setsFlags, string mnemonic>
    : AddSub<w, isSub, setsFlags, !if(setsFlags, w.gpr, w.gpr_sp),
             (ins w.gpr_sp:$Rn, addsub_imm:$imm, addsub_shift:$shift), mnemonic, "$imm{?, lsl $shift}">,
      Sched<[WriteI, ReadI]> {
  bits<12> imm;
  bits<1> shift;
  let Inst{28-10} = {0b100010, shift, imm};
}

class AddSubShifted<Width w, bit isSub, bit setsFlags, string mnemonic>
    : AddSub<w, isSub, setsFlags, w.gpr, (ins w.gpr:$Rn, w.gpr:$Rm, !cast<Operand>("arith_shift" # w.size):$shift),
             mnemonic, "$Rm{?, $shift}">,
      Sched<[WriteISReg, ReadI, ReadISReg]> {
  bits<5> Rm;
  bits<8> shift;
  let Inst{28-10} = {0b01011, shift{7-6}, 0, Rm, shift{5-0}};
}

class AddSubExtended<Width w, bit isSub, bit setsFlags, string mnemonic, RegisterClass source, Operand extension>
    : AddSub<w, isSub, setsFlags, !if(setsFlags, w.gpr, w.gpr_sp),
             (ins w.gpr_sp:$Rn, source:$Rm, extension:$extend), mnemonic, "$Rm, $extend">,
      Sched<[WriteIEReg, ReadI, ReadIEReg]> {
  bits<5> Rm;
  bits<6> extend;
  let Inst{28-10} = {0b01011001, Rm, extend};
}

// Immediates that the assembler rewrites: a multiple of 4096 is shifted, and a negative one changes the operation.
def addsub_page : UImm<12, 4096>;
def addsub_negative : UImm<12, -1> { let Max = -1; }
def addsub_negative_page : UImm<12, -4096> { let Max = -4096; }

// `head` is the text before the last source, and `operands` gives the instruction's result and first source.
multiclass RewrittenImmediates<string head, string oppositeHead, dag operands> {
  defvar instruction = !getdagop<Instruction>(operands);
  let TextOperands = [TextOperand<"value", addsub_page>] in
  def : ParseAlias<head # ", $value", !con(operands, (instruction "value >> 12", 12))>;
  let TextOperands = [TextOperand<"value", addsub_negative>] in
  def : ParseAlias<oppositeHead # ", $value{?, lsl $shift}", !con(operands, (instruction "-value", $shift))>;
  let TextOperands = [TextOperand<"value", addsub_negative_page>] in
  def : ParseAlias<oppositeHead # ", $value", !con(operands, (instruction "-value >> 12", 12))>;
}

// The remark gives the value of a shifted immediate.
class ShiftedImmediateAlias<string head, dag operands, int priority>
    : InstAlias<head # ", $imm, lsl #12 // =$value",
                !con(operands, !setdagop((ins $imm, 12), !getdagop<Instruction>(operands))), priority> {
  let TextOperands = [TextOperand<"value", decimal_remark, "imm << 12">];
}

// Next to the stack pointer, the extension that changes nothing is written as a shift.
class StackPointerAlias<Width w, string head, dag operands, int priority>
    : InstAlias<head # ", $Rm{?, lsl $amount}",
                !con(operands, !setdagop((ins $Rm, !if(w.sf, "24", "16") # " | amount"),
                                         !getdagop<Instruction>(operands))), priority> {
  let TextOperands = [TextOperand<"amount", extend_amount, "extend & 7">];
  let Guard = "Rd == " # w.sp # " || Rn == " # w.sp;
  let Expected = "an extension such as uxtw or sxtx: lsl, or none, needs the stack pointer as an operand";
}

multiclass AddSubForms<bit isSub, bit setsFlags, string mnemonic, string opposite, string compare = "",
                       string oppositeCompare = ""> {
  foreach w = Widths in {
    def w.suffix # ri : AddSubImmediate<w, isSub, setsFlags, mnemonic>;
    def w.suffix # rs : AddSubShifted<w, isSub, setsFlags, mnemonic>;
  }
  def Wrx : AddSubExtended<Width32, isSub, setsFlags, mnemonic, GPR32, arith_extend32>;
  def Xrx : AddSubExtended<Width64, isSub, setsFlags, mnemonic, GPR32, arith_extend32to64>;
  def Xrx64 : AddSubExtended<Width64, isSub, setsFlags, mnemonic, GPR64, arith_extend64>;

  foreach w = Widths in {
    defvar ri = !cast<Instruction>(NAME # w.suffix # "ri");
    defvar rs = !cast<Instruction>(NAME # w.suffix # "rs");
    defvar rx = !cast<Instruction>(NAME # w.suffix # !if(w.sf, "rx64", "rx"));
    def : ShiftedImmediateAlias<mnemonic # "\t$Rd, $Rn", (ri $Rd, $Rn), 1>;
    def : StackPointerAlias<w, mnemonic # "\t$Rd, $Rn", (rx $Rd, $Rn), 1>;
    defm : RewrittenImmediates<mnemonic # "\t$Rd, $Rn", opposite # "\t$Rd, $Rn", (ri $Rd, $Rn)>;
    if isSub then
      def : InstAlias<"neg" # !if(setsFlags, "s", "") # "\t$Rd, $Rm{?, $shift}", (rs $Rd, w.zero, $Rm, $shift)>;
    if setsFlags then {
      def : InstAlias<compare # "\t$Rn, $imm{?, lsl $shift}", (ri w.zero, $Rn, $imm, $shift), 2>;
      def : ShiftedImmediateAlias<compare # "\t$Rn", (ri w.zero, $Rn), 3>;
      def : InstAlias<compare # "\t$Rn, $Rm{?, $shift}", (rs w.zero, $Rn, $Rm, $shift), 2>;
      def : InstAlias<compare # "\t$Rn, $Rm, $extend", (rx w.zero, $Rn, $Rm, $extend), 2>;
      def : StackPointerAlias<w, compare # "\t$Rn", (rx w.zero, $Rn), 3>;
      defm : RewrittenImmediates<compare # "\t$Rn", oppositeCompare # "\t$Rn", (ri w.zero, $Rn)>;
    }
  }
  if setsFlags then
    def : InstAlias<compare # "\t$Rn, $Rm, $extend", (!cast<Instruction>(NAME # "Xrx") XZR, $Rn, $Rm, $extend), 2>;
}

defm ADD : AddSubForms<0, 0, "add", "sub">;
defm SUB : AddSubForms<1, 0, "sub", "add">;
defm ADDS : AddSubForms<0, 1, "adds", "subs", "cmn", "cmp">;
defm SUBS : AddSubForms<1, 1, "subs", "adds", "cmp", "cmn">;

foreach w = Widths in
  def : InstAlias<"mov\t$Rd, $Rn", (!cast<Instruction>("ADD" # w.suffix # "ri") $Rd, $Rn, 0, 0)> {
    let Guard = "Rd == " # w.sp # " || Rn == " # w.sp;
  }

multiclass AddSubCarry<bit isSub, bit setsFlags, string mnemonic, string negate = ""> {
  foreach w = Widths in {
    def w.suffix # r : AddSub<w, isSub, setsFlags, w.gpr, (ins w.gpr:$Rn, w.gpr:$Rm), mnemonic, "$Rm">,
                       Sched<[WriteI, ReadI, ReadI]> {
      bits<5> Rm;
      let Inst{28-10} = {0b11010000, Rm, 0b000000};
      let Uses = [NZCV];
      let isCompare = false;
    }
    if isSub then
      def : InstAlias<negate # "\t$Rd, $Rm", (!cast<Instruction>(NAME # w.suffix # "r") $Rd, w.zero, $Rm)>;
  }
}

defm ADC : AddSubCarry<0, 0, "adc">;
defm ADCS : AddSubCarry<0, 1, "adcs">;
defm SBC : AddSubCarry<1, 0, "sbc", "ngc">;
defm SBCS : AddSubCarry<1, 1, "sbcs", "ngcs">;

class AddressOfLabel<bit isPage, Operand target, string mnemonic>
    : A64<(outs GPR64:$Rd), (ins target:$label), mnemonic, "$Rd, $label">, Sched<[WriteI]> {
  bits<5> Rd;
  bits<21> label;
  let Inst = {isPage, label{1-0}, 0b10000, label{20-2}, Rd};
  let isReMaterializable = true;
}

def ADR : AddressOfLabel<0, adr_target, "adr">;
def ADRP : AddressOfLabel<1, adrp_target, "adrp">;
