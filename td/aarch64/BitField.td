// Bit-field moves and extracts, which also spell the shifts by a constant and the extensions.
//
// With imms >= immr, bits imms:immr of the source go to the bottom of the result. Otherwise its low imms + 1 bits go to
// bit -immr.

class BitFieldMove<Width w, bits<2> opc, dag kept, string mnemonic>
    : A64<(outs w.gpr:$Rd), !con(kept, (ins w.gpr:$Rn, w.bit_number:$immr, w.bit_number:$imms)),
          mnemonic, "$Rd, $Rn, $immr, $imms">,
      Sched<[WriteIS, ReadI]> {
  bits<5> Rd;
  bits<5> Rn;
  bits<6> immr;
  bits<6> imms;
  let Inst = {w.sf, opc, 0b100110, w.sf, immr, imms, Rn, Rd};
}

foreach w = Widths in {
  def SBFM # w.suffix # ri : BitFieldMove<w, 0b00, (ins), "sbfm">;
  let Constraints = "$src = $Rd" in
  def BFM # w.suffix # ri : BitFieldMove<w, 0b01, (ins w.gpr:$src), "bfm">;
  def UBFM # w.suffix # ri : BitFieldMove<w, 0b10, (ins), "ubfm">;

  def EXTR # w.suffix # rri : A64<(outs w.gpr:$Rd), (ins w.gpr:$Rn, w.gpr:$Rm, w.bit_number:$lsb),
                                  "extr", "$Rd, $Rn, $Rm, $lsb">,
                              Sched<[WriteExtr, ReadExtrHi]> {
    bits<5> Rd;
    bits<5> Rn;
    bits<5> Rm;
    bits<6> lsb;
    let Inst = {w.sf, 0b00100111, w.sf, 0, Rm, lsb, Rn, Rd};
  }
}

// `registers` is the instruction with its register operands.
class FieldAlias<Width w, string head, dag registers, string immr, string imms, string lsb, string width, int priority>
    : InstAlias<head # ", $lsb, $width",
                !con(registers, !setdagop((ins immr, imms), !getdagop<Instruction>(registers))), priority> {
  let TextOperands = [TextOperand<"lsb", w.bit_number, lsb>, TextOperand<"width", !if(w.sf, imm1_64, imm1_32), width>];
  let Guard = "lsb + width <= " # w.size;
  let Expected = "a width in [1, " # w.size # " - lsb], so that the field lies within the register";
}

class InsertAlias<Width w, string head, dag registers, int priority = 1>
    : FieldAlias<w, head, registers, "-lsb % " # w.size, "width - 1", "-immr % " # w.size, "imms + 1", priority> {
  let PrintGuard = "imms < immr";
}

class ExtractAlias<Width w, string head, dag registers>
    : FieldAlias<w, head, registers, "lsb", "lsb + width - 1", "immr", "imms - immr + 1", 1>;

foreach w = Widths in {
  defvar SBFM = !cast<Instruction>("SBFM" # w.suffix # "ri");
  defvar BFM = !cast<Instruction>("BFM" # w.suffix # "ri");
  defvar UBFM = !cast<Instruction>("UBFM" # w.suffix # "ri");
  defvar top = !sub(w.size, 1);

  def : InstAlias<"sxtb\t$Rd, $Rn", (SBFM $Rd, GPR32:$Rn, 0, 7), 3>;
  def : InstAlias<"sxth\t$Rd, $Rn", (SBFM $Rd, GPR32:$Rn, 0, 15), 3>;
  // Writing a W register clears the upper half, so the 32-bit form serves for both.
  def : InstAlias<"uxtb\t$Rd, $Rn", (UBFMWri w.gpr:$Rd, $Rn, 0, 7), !if(w.sf, 0, 3)>;
  def : InstAlias<"uxth\t$Rd, $Rn", (UBFMWri w.gpr:$Rd, $Rn, 0, 15), !if(w.sf, 0, 3)>;

  def : InstAlias<"asr\t$Rd, $Rn, $amount", (SBFM $Rd, $Rn, $amount, top), 3>;
  def : InstAlias<"lsr\t$Rd, $Rn, $amount", (UBFM $Rd, $Rn, $amount, top), 3>;
  let TextOperands = [TextOperand<"amount", w.bit_number, top # " - imms">] in
  def : InstAlias<"lsl\t$Rd, $Rn, $amount", (UBFM $Rd, $Rn, "-amount % " # w.size, top # " - amount"), 2>;
  def : InstAlias<"ror\t$Rd, $Rn, $amount", (!cast<Instruction>("EXTR" # w.suffix # "rri") $Rd, $Rn, $Rn, $amount)>;

  def : InsertAlias<w, "sbfiz\t$Rd, $Rn", (SBFM $Rd, $Rn)>;
  def : InsertAlias<w, "ubfiz\t$Rd, $Rn", (UBFM $Rd, $Rn)>;
  def : InsertAlias<w, "bfi\t$Rd, $Rn", (BFM $Rd, $Rd, $Rn)>;
  def : InsertAlias<w, "bfc\t$Rd", (BFM $Rd, $Rd, w.zero), 0>;
  def : ExtractAlias<w, "sbfx\t$Rd, $Rn", (SBFM $Rd, $Rn)>;
  def : ExtractAlias<w, "ubfx\t$Rd, $Rn", (UBFM $Rd, $Rn)>;
  def : ExtractAlias<w, "bfxil\t$Rd, $Rn", (BFM $Rd, $Rd, $Rn)>;
}

def : InstAlias<"sxtw\t$Rd, $Rn", (SBFMXri $Rd, GPR32:$Rn, 0, 31), 3>;
def : ParseAlias<"uxtw\t$Rd, $Rn", (UBFMXri $Rd, GPR32:$Rn, 0, 31)>;

// llvm-mc also reads the source of a 64-bit extension as an X register.
def : ParseAlias<"sxtb\t$Rd, $Rn", (SBFMXri $Rd, $Rn, 0, 7)>;
def : ParseAlias<"sxth\t$Rd, $Rn", (SBFMXri $Rd, $Rn, 0, 15)>;
def : ParseAlias<"sxtw\t$Rd, $Rn", (SBFMXri $Rd, $Rn, 0, 31)>;
def : ParseAlias<"uxtw\t$Rd, $Rn", (UBFMXri $Rd, $Rn, 0, 31)>;
