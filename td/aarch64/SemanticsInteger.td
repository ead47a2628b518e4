// Integer data processing, flags and branches.

// The low bit of a condition inverts it, except in nv.
def : SemanticFunction<"holds(cond)", [{
  let n = NZCV[3]; let z = NZCV[2]; let c = NZCV[1]; let v = NZCV[0];
  let tests = concat(true, n == v && !z, n == v, c && !z, v, n, c, z);
  lane(tests, cond[3:1], 1) != (cond[0] && cond != 15)
}]>;

def : SemanticFunction<"shifted(x, shift)", [{
  let kind = shift[7:6]; let amount = shift[5:0];
  kind == 0 ? x << amount : kind == 1 ? x >> amount : kind == 2 ? ashr(x, amount) : rotr(x, amount)
}]>;

def : SemanticFunction<"extended(x, extend)", [{
  let signed = extend[5]; let size = extend[4:3];
  (size == 0 ? widen(x[7:0], signed, 64) : size == 1 ? widen(x[15:0], signed, 64) :
   size == 2 ? widen(x[31:0], signed, 64) : zext(x, 64)) << extend[2:0]
}]>;

def : SemanticFunction<"sum_flags(x, y, carry)", [{
  let bits = width(x);
  let exact = zext(x, bits + 1) + zext(y, bits + 1) + zext(carry, bits + 1);
  let sum = low(exact, bits);
  concat(top(sum), sum == 0, top(exact), top(x) == top(y) && top(sum) != top(x))
}]>;

multiclass AddSubSemantics<string form, code operand> {
  defvar head = "let operand = " # operand # ";\n";
  def : Semantics<["ADD" # form], head # "Rd = Rn + operand;">;
  def : Semantics<["SUB" # form], head # "Rd = Rn - operand;">;
  def : Semantics<["ADDS" # form], head # "Rd = Rn + operand;\nNZCV = sum_flags(Rn, operand, false);">;
  def : Semantics<["SUBS" # form], head # "Rd = Rn - operand;\nNZCV = sum_flags(Rn, ~operand, true);">;
}

defm : AddSubSemantics<"[WX]ri", "low(imm << shift, width(Rd))">;
defm : AddSubSemantics<"[WX]rs", "shifted(Rm, shift)">;
defm : AddSubSemantics<"[WX]rx(64)?", "low(extended(Rm, extend), width(Rd))">;

multiclass CarrySemantics<string stem, code operand> {
  defvar sum = "Rd = Rn + " # operand # " + zext(NZCV[1], width(Rd));";
  def : Semantics<[stem # "[WX]r"], sum>;
  def : Semantics<[stem # "S[WX]r"], sum # "\nNZCV = sum_flags(Rn, " # operand # ", NZCV[1]);">;
}

defm : CarrySemantics<"ADC", "Rm">;
defm : CarrySemantics<"SBC", "~Rm">;

def : Semantics<["ADR"], "Rd = PC + label;">;
def : Semantics<["ADRP"], "Rd = (PC & ~0xfff) + label;">;

// Logic and wide moves.

multiclass LogicalSemantics<string form, list<string> stems, code operand> {
  def : Semantics<[stems[0] # form], "Rd = Rn & " # operand # ";">;
  def : Semantics<[stems[1] # form], "Rd = Rn | " # operand # ";">;
  def : Semantics<[stems[2] # form], "Rd = Rn ^ " # operand # ";">;
  def : Semantics<[stems[0] # "S" # form], "let result = Rn & " # operand # ";\nRd = result;\n" #
                                           "NZCV = concat(top(result), result == 0, false, false);">;
}

defm : LogicalSemantics<"[WX]ri", ["AND", "ORR", "EOR"], "low(imm, width(Rd))">;
defm : LogicalSemantics<"[WX]rs", ["AND", "ORR", "EOR"], "shifted(Rm, shift)">;
defm : LogicalSemantics<"[WX]rs", ["BIC", "ORN", "EON"], "~shifted(Rm, shift)">;

def : Semantics<["MOVZ[WX]i"], "Rd = low(imm << shift, width(Rd));">;
def : Semantics<["MOVN[WX]i"], "Rd = ~low(imm << shift, width(Rd));">;
def : Semantics<["MOVK[WX]i"], "Rd = src & ~(0xffff << shift) | low(imm << shift, width(Rd));">;

// Bit fields.

// Where bits imms:0 of the source land when it is rotated right by immr, less any that pass below the field.
def : SemanticFunction<"field_mask(immr, imms, bits)",
                       "low(imms >= immr ? mask(imms - immr + 1) : mask(imms + 1) << (bits - immr), bits)">;

def : Semantics<["UBFM[WX]ri"], "Rd = rotr(Rn, immr) & field_mask(immr, imms, width(Rd));">;
def : Semantics<["BFM[WX]ri"], [{
  let field = field_mask(immr, imms, width(Rd));
  Rd = src & ~field | rotr(Rn, immr) & field;
}]>;
def : Semantics<["SBFM[WX]ri"], [{
  let above = width(Rd) - 1 - imms;
  let value = ashr(Rn << above, above);
  Rd = imms >= immr ? ashr(value, immr) : value << (width(Rd) - immr);
}]>;
def : Semantics<["EXTR[WX]rri"], "Rd = low(concat(Rn, Rm) >> lsb, width(Rd));">;

// One, two and three sources.

// The elements of `size` bits, in reverse order within each group of `group` bits.
def : SemanticFunction<"reverse_groups(x, size, group)",
                       "each(i, width(x) / size, lane(x, i ^ (group / size - 1), size))">;
def : SemanticFunction<"leading_signs(x)", "clz(x ^ ashr(x, 1)) - 1">;

def : Semantics<["RBIT[WX]r"], "Rd = reverse(Rn);">;
def : Semantics<["REV16[WX]r"], "Rd = reverse_groups(Rn, 8, 16);">;
def : Semantics<["REV32Xr"], "Rd = reverse_groups(Rn, 8, 32);">;
def : Semantics<["REV[WX]r"], "Rd = reverse_groups(Rn, 8, width(Rn));">;
def : Semantics<["CLZ[WX]r"], "Rd = clz(Rn);">;
def : Semantics<["CLS[WX]r"], "Rd = leading_signs(Rn);">;

def : Semantics<["LSLV[WX]r"], "Rd = Rn << (Rm & (width(Rd) - 1));">;
def : Semantics<["LSRV[WX]r"], "Rd = Rn >> (Rm & (width(Rd) - 1));">;
def : Semantics<["ASRV[WX]r"], "Rd = ashr(Rn, Rm & (width(Rd) - 1));">;
def : Semantics<["RORV[WX]r"], "Rd = rotr(Rn, Rm);">;
def : Semantics<["UDIV[WX]r"], "Rd = Rm == 0 ? 0 : Rn / Rm;">;
def : Semantics<["SDIV[WX]r"], "Rd = Rm == 0 ? 0 : sdiv(Rn, Rm);">;

// The polynomial is written with its lowest power highest.
def : SemanticFunction<"checksum(start, data, polynomial)",
                       "fold(i, width(data), crc = start, crc >> 1 ^ (crc[0] != data[i] ? polynomial : 0))">;

foreach size = 0...3 in {
  defvar form = !substr("BHWX", size, 1) # "rr";
  defvar head = "Rd = checksum(Rn, low(Rm, " # !shl(8, size) # "), ";
  def : Semantics<["CRC32" # form], head # "0xedb88320);">;
  def : Semantics<["CRC32C" # form], head # "0x82f63b78);">;
}

def : Semantics<["MADD[WX]rrr"], "Rd = Ra + Rn * Rm;">;
def : Semantics<["MSUB[WX]rrr"], "Rd = Ra - Rn * Rm;">;
def : Semantics<["SMADDLrrr"], "Rd = Ra + sext(Rn, 64) * sext(Rm, 64);">;
def : Semantics<["SMSUBLrrr"], "Rd = Ra - sext(Rn, 64) * sext(Rm, 64);">;
def : Semantics<["UMADDLrrr"], "Rd = Ra + zext(Rn, 64) * zext(Rm, 64);">;
def : Semantics<["UMSUBLrrr"], "Rd = Ra - zext(Rn, 64) * zext(Rm, 64);">;
def : Semantics<["SMULHrr"], "Rd = (sext(Rn, 128) * sext(Rm, 128))[127:64];">;
def : Semantics<["UMULHrr"], "Rd = (zext(Rn, 128) * zext(Rm, 128))[127:64];">;

// Conditions. The second operand of a conditional compare is a register or an immediate.

def : Semantics<["CSEL[WX]r", "FCSEL[SD]rrr"], "Rd = holds(cond) ? Rn : Rm;">;
def : Semantics<["CSINC[WX]r"], "Rd = holds(cond) ? Rn : Rm + 1;">;
def : Semantics<["CSINV[WX]r"], "Rd = holds(cond) ? Rn : ~Rm;">;
def : Semantics<["CSNEG[WX]r"], "Rd = holds(cond) ? Rn : -Rm;">;
def : Semantics<["CCMN[WX][ri]"], "NZCV = holds(cond) ? sum_flags(Rn, low(Rm, width(Rn)), false) : nzcv[3:0];">;
def : Semantics<["CCMP[WX][ri]"], "NZCV = holds(cond) ? sum_flags(Rn, ~low(Rm, width(Rn)), true) : nzcv[3:0];">;

// Branches.

class BranchWhen<string instructions, code condition>
    : Semantics<[instructions], "PC = " # condition # " ? PC + target : PC + 4;">;

def : Semantics<["B"], "PC = PC + target;">;
def : Semantics<["BL"], "LR = PC + 4;\nPC = PC + target;">;
def : Semantics<["BR", "RET"], "PC = Rn;">;
def : Semantics<["BLR"], "LR = PC + 4;\nPC = Rn;">;
def : BranchWhen<"Bcc", "holds(cond)">;
def : BranchWhen<"CBZ[WX]", "Rt == 0">;
def : BranchWhen<"CBNZ[WX]", "Rt != 0">;
def : BranchWhen<"TBZ[WX]", "!lane(Rt, number, 1)">;
def : BranchWhen<"TBNZ[WX]", "lane(Rt, number, 1)">;

def : Semantics<["BRK", "UDF"], "FAULT = true;">;
