// Bitwise operations and wide moves, and the spellings of `mov` that choose between them.

defvar OpcodeAnds = 0b11;

class Logical<Width w, bits<2> opc, RegisterClass result, dag inputs, string mnemonic, string operands>
    : A64<(outs result:$Rd), inputs, mnemonic, "$Rd, $Rn, " # operands> {
  bits<5> Rd;
  bits<5> Rn;
  let Inst{31-29} = {w.sf, opc};
  let Inst{9-0} = {Rn, Rd};
  let Defs = !if(!eq(opc, OpcodeAnds), [NZCV], []);
}

multiclass LogicalShifted<bits<2> opc, bit invertsSource, string mnemonic> {
  foreach w = Widths in
    def w.suffix # rs : Logical<w, opc, w.gpr,
                                (ins w.gpr:$Rn, w.gpr:$Rm, !cast<Operand>("logical_shift" # w.size):$shift),
                                mnemonic, "$Rm{?, $shift}">,
                        Sched<[WriteISReg, ReadI, ReadISReg]> {
      bits<5> Rm;
      bits<8> shift;
      let Inst{28-10} = {0b01010, shift{7-6}, invertsSource, Rm, shift{5-0}};
    }
}

// With an immediate, the `inverted` mnemonic is this operation on the complement.
multiclass LogicalForms<bits<2> opc, string mnemonic, string inverted> : LogicalShifted<opc, 0, mnemonic> {
  foreach w = Widths in {
    def w.suffix # ri : Logical<w, opc, !if(!eq(opc, OpcodeAnds), w.gpr, w.gpr_sp),
                                (ins w.gpr:$Rn, !cast<Operand>("logical_imm" # w.size):$imm), mnemonic, "$imm">,
                        Sched<[WriteI, ReadI]> {
      bits<13> imm;
      let Inst{28-10} = {0b100100, imm};
    }
    // The complement of a logical immediate is one too.
    let TextOperands = [TextOperand<"value", !cast<Operand>("logical_imm" # w.size)>] in
    def : ParseAlias<inverted # "\t$Rd, $Rn, $value",
                     (!cast<Instruction>(NAME # w.suffix # "ri") $Rd, $Rn, "~value & mask(" # w.size # ")")>;
  }
}

defm AND : LogicalForms<0b00, "and", "bic">;
defm ORR : LogicalForms<0b01, "orr", "orn">;
defm EOR : LogicalForms<0b10, "eor", "eon">;
defm ANDS : LogicalForms<OpcodeAnds, "ands", "bics">;
defm BIC : LogicalShifted<0b00, 1, "bic">;
defm ORN : LogicalShifted<0b01, 1, "orn">;
defm EON : LogicalShifted<0b10, 1, "eon">;
defm BICS : LogicalShifted<OpcodeAnds, 1, "bics">;

class MoveWide<Width w, bits<2> opc, dag kept, string mnemonic>
    : A64<(outs w.gpr:$Rd), !con(kept, (ins movw_imm:$imm, !cast<Operand>("movw_shift" # w.size):$shift)),
          mnemonic, "$Rd, $imm{?, lsl $shift}">,
      Sched<[WriteImm, ReadI]> {
  bits<5> Rd;
  bits<16> imm;
  bits<2> shift;
  let Inst = {w.sf, opc, 0b100101, shift, imm, Rd};
}

foreach w = Widths in {
  let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in {
    def MOVZ # w.suffix # i : MoveWide<w, 0b10, (ins), "movz">;
    def MOVN # w.suffix # i : MoveWide<w, 0b00, (ins), "movn">;
  }
  let Constraints = "$src = $Rd" in
  def MOVK # w.suffix # i : MoveWide<w, 0b11, (ins w.gpr:$src), "movk">;
}

// Exprs about the one 16-bit group in which a wide move could place `value`: that of its lowest set bit.
class Group<string value> {
  string shift = "(ctz(" # value # ") & 48)";
  string imm = "(" # value # ") >> " # shift;
  string fits = "(" # imm # " <= 0xffff)";
}

// A value that is not yet known can only be left to a fixup of movz.
def movw_symbol : UImm<16> {
  let Fixup = movw_imm.Fixup;
  let Expected = "a symbol";
}

// `mov` with an immediate is the first of movz, movn and orr that can make it.
class MoveImmediate<Width w, dag result, string view> : InstAlias<"mov\t$Rd, $value // =$hex", result> {
  let TextOperands = [TextOperand<"value", w.any, view>, TextOperand<"hex", hex_remark, "value">];
  let Expected = "a value that one instruction can make: 16 bits at a multiple of 16, their complement, "
                 "or a logical immediate";
}

foreach w = Widths in {
  defvar all = " & mask(" # w.size # ")";
  defvar plain = Group<"value">;
  defvar inverse = Group<"~value" # all>;
  defvar ORRri = !cast<Instruction>("ORR" # w.suffix # "ri");

  let Guard = plain.fits in
  def : MoveImmediate<w, (!cast<Instruction>("MOVZ" # w.suffix # "i") $Rd, plain.imm, plain.shift), "imm << shift">;
  let Guard = inverse.fits, PrintGuard = "!" # plain.fits in
  def : MoveImmediate<w, (!cast<Instruction>("MOVN" # w.suffix # "i") $Rd, inverse.imm, inverse.shift),
                      "~(imm << shift)" # all>;
  let PrintGuard = "!" # plain.fits # " && !" # inverse.fits in
  def : MoveImmediate<w, (ORRri $Rd, w.zero, "value"), "imm">;

  def : ParseAlias<"mov\t$Rd, $imm", (!cast<Instruction>("MOVZ" # w.suffix # "i") $Rd, movw_symbol:$imm, 0)>;

  def : InstAlias<"mov\t$Rd, $Rm", (!cast<Instruction>("ORR" # w.suffix # "rs") $Rd, w.zero, $Rm, 0)>;
  def : InstAlias<"mvn\t$Rd, $Rm{?, $shift}", (!cast<Instruction>("ORN" # w.suffix # "rs") $Rd, w.zero, $Rm, $shift)>;
  def : InstAlias<"tst\t$Rn, $imm", (!cast<Instruction>("ANDS" # w.suffix # "ri") w.zero, $Rn, $imm)>;
  def : InstAlias<"tst\t$Rn, $Rm{?, $shift}", (!cast<Instruction>("ANDS" # w.suffix # "rs") w.zero, $Rn, $Rm, $shift)>;
}
