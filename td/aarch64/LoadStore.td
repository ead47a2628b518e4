// Loads and stores of one register, and prefetches. Every offset is in bytes.

// What is moved: the bits that select it, its operand and its size in memory.
class Access<bits<2> size_, bit isVector_, bits<2> opc_, DAGOperand data_, bit loads_> {
  bits<2> size = size_;
  bit isVector = isVector_;
  bits<2> opc = opc_;
  DAGOperand data = data_;
  bit loads = loads_;
  bit isPrefetch = !isa<Codec>(data_);
  int bytes = !if(!and(isVector_, opc_{1}), 16, !shl(1, size_));
  dag results = !if(loads_, (outs data_:$Rt), (outs));
  dag sources = !if(loads_, (ins), (ins data_:$Rt));
}

class Transfer<Access a, dag updated, dag address, string mnemonic, string operands>
    : A64<!con(updated, a.results), !con(a.sources, address), mnemonic, "$Rt, " # operands> {
  bits<5> Rt;
  let Inst{4-0} = Rt;
  let mayLoad = a.loads;
  let mayStore = !not(!or(a.loads, a.isPrefetch));
  let hasSideEffects = a.isPrefetch;
  let Predicates = !if(a.isVector, [HasFPARMv8], []);
  let SchedRW = [!if(mayStore, WriteST, WriteLD)];
}

class BasedTransfer<Access a, dag updated, dag offset, string mnemonic, string address>
    : Transfer<a, updated, !con((ins GPR64sp:$Rn), offset), mnemonic, address> {
  bits<5> Rn;
  let Inst{31-30} = a.size;
  let Inst{29-25} = {0b111, a.isVector, 0};
  let Inst{23-22} = a.opc;
  let Inst{9-5} = Rn;
}

class ScaledOffset<Access a, string mnemonic>
    : BasedTransfer<a, (outs), (ins !cast<Operand>("uimm12s" # a.bytes):$offset), mnemonic, "[$Rn{?, $offset}]"> {
  bits<12> offset;
  let Inst{24} = 1;
  let Inst{21-10} = offset;
}

class ByteOffset<Access a, bits<2> mode, string mnemonic, string address = "[$Rn{?, $offset}]", dag updated = (outs)>
    : BasedTransfer<a, updated, (ins simm9:$offset), mnemonic, address> {
  bits<9> offset;
  let Inst{24} = 0;
  let Inst{21-10} = {0, offset, mode};
}

class WritebackOf<string data>
    : UnpredictableIf<data # " == Rn && Rn != 31", data, "the base register is both transferred and written back">;

class Indexed<Access a, bits<2> mode, string mnemonic, string address>
    : ByteOffset<a, mode, mnemonic, address, (outs GPR64sp:$wback)> {
  let Constraints = "$Rn = $wback";
  let UnpredictableCases = !if(a.isVector, [], [WritebackOf<"Rt">]);
  let SchedRW = [WriteAdr, !if(a.loads, WriteLD, WriteST)];
}

class RegisterOffset<Access a, Width w, string mnemonic>
    : BasedTransfer<a, (outs), (ins w.gpr:$Rm, !if(w.sf, index_extend_x, index_extend_w):$extend,
                                    !cast<Operand>("index_scaled" # a.bytes):$scaled),
                    mnemonic, !if(w.sf, "[$Rn, $Rm{?, $extend $scaled}]", "[$Rn, $Rm, $extend{? $scaled}]")> {
  bits<5> Rm;
  bits<1> extend;
  bits<1> scaled;
  let Inst{24} = 0;
  let Inst{21-10} = {1, Rm, extend, 1, w.sf, scaled, 0b10};
  let SchedRW = !if(mayStore, [WriteSTIdx, ReadST, ReadAdrBase], [WriteLDIdx, ReadAdrBase]);
}

// The records are named as in LDRXui and LDURXi: `stem` or `unscaledStem`, then `type`, then the addressing mode.
// NAME is empty; a record name that mentions it gets no prefix from the defm.
multiclass AddressingModes<string stem, string unscaledStem, string type, Access a, string letters> {
  defvar mnemonic = !tolower(stem) # letters;
  defvar unscaled = unscaledStem # type # "i";
  def stem # type # ui # NAME : ScaledOffset<a, mnemonic>;
  def unscaled # NAME : ByteOffset<a, 0b00, !tolower(unscaledStem) # letters>;
  def : ParseAlias<mnemonic # "\t$Rt, [$Rn, $offset]", (!cast<Instruction>(unscaled) $Rt, $Rn, $offset)>;
  if !not(a.isPrefetch) then {
    def stem # type # post # NAME : Indexed<a, 0b01, mnemonic, "[$Rn], $offset">;
    def stem # type # pre # NAME : Indexed<a, 0b11, mnemonic, "[$Rn, $offset]!">;
  }
  foreach w = Widths in {
    defvar name = stem # type # "ro" # w.suffix;
    def name # NAME : RegisterOffset<a, w, mnemonic>;
    if !gt(a.bytes, 1) then
      def : ParseAlias<mnemonic # "\t$Rt, [$Rn, $Rm, $extend #0]",
                       (!cast<Instruction>(name) $Rt, $Rn, $Rm, $extend, 0)>;
    if w.sf then
      def : InstAlias<mnemonic # "\t$Rt, [$Rn, $Rm, sxtx]", (!cast<Instruction>(name) $Rt, $Rn, $Rm, 1, 0)>;
  }
}

multiclass Load<string type, bits<2> size, bits<2> opc, RegisterClass data, string letters = ""> {
  defvar access = Access<size, 0, opc, data, 1>;
  defm NAME : AddressingModes<"LDR", "LDUR", type, access, letters>;
  def LDTR # !subst("BB", "B", !subst("HH", "H", type)) # i # NAME : ByteOffset<access, 0b10, "ldtr" # letters>;
}

multiclass LoadAndStore<string type, bits<2> size, RegisterClass data, string letters = "">
    : Load<type, size, 0b01, data, letters> {
  defvar access = Access<size, 0, 0b00, data, 0>;
  defm NAME : AddressingModes<"STR", "STUR", type, access, letters>;
  def STTR # !substr(type, 0, 1) # i # NAME : ByteOffset<access, 0b10, "sttr" # letters>;
}

multiclass VectorLoadAndStore<string type, bits<2> size, bit is128, RegisterClass data> {
  defm NAME : AddressingModes<"LDR", "LDUR", type, Access<size, 1, {is128, 1}, data, 1>, "">;
  defm NAME : AddressingModes<"STR", "STUR", type, Access<size, 1, {is128, 0}, data, 0>, "">;
}

defm "" : LoadAndStore<"BB", 0b00, GPR32, "b">;
defm "" : LoadAndStore<"HH", 0b01, GPR32, "h">;
defm "" : LoadAndStore<"W", 0b10, GPR32>;
defm "" : LoadAndStore<"X", 0b11, GPR64>;

defm "" : Load<"SBW", 0b00, 0b11, GPR32, "sb">;
defm "" : Load<"SBX", 0b00, 0b10, GPR64, "sb">;
defm "" : Load<"SHW", 0b01, 0b11, GPR32, "sh">;
defm "" : Load<"SHX", 0b01, 0b10, GPR64, "sh">;
defm "" : Load<"SW", 0b10, 0b10, GPR64, "sw">;

defm "" : VectorLoadAndStore<"B", 0b00, 0, FPR8>;
defm "" : VectorLoadAndStore<"H", 0b01, 0, FPR16>;
defm "" : VectorLoadAndStore<"S", 0b10, 0, FPR32>;
defm "" : VectorLoadAndStore<"D", 0b11, 0, FPR64>;
defm "" : VectorLoadAndStore<"Q", 0b00, 1, FPR128>;

defm "" : AddressingModes<"PRFM", "PRFUM", "", Access<0b11, 0, 0b10, prefetch_op, 0>, "">;

class Literal<bits<2> opc, bit isVector, DAGOperand data, string mnemonic>
    : Transfer<Access<0, isVector, 0, data, !not(!isa<Codec>(data))>, (outs), (ins literal_target19:$label), mnemonic,
               "$label"> {
  bits<19> label;
  let Inst{31-5} = {opc, 0b011, isVector, 0b00, label};
}

def LDRWl : Literal<0b00, 0, GPR32, "ldr">;
def LDRXl : Literal<0b01, 0, GPR64, "ldr">;
def LDRSWl : Literal<0b10, 0, GPR64, "ldrsw">;
def PRFMl : Literal<0b11, 0, prefetch_op, "prfm">;
def LDRSl : Literal<0b00, 1, FPR32, "ldr">;
def LDRDl : Literal<0b01, 1, FPR64, "ldr">;
def LDRQl : Literal<0b10, 1, FPR128, "ldr">;

// A later architecture gives the register-offset prefetches of type 3 this name, and spreads its operation over the
// bits that choose the extension.
def range_prefetch_op : UImm<6> { let Names = ["pldkeep", "pstkeep", "", "", "pldstrm", "pststrm"]; }

foreach w = Widths in
  def : InstAlias<"rprfm\t$op, $Rm, [$Rn]",
                  (!cast<Instruction>("PRFMro" # w.suffix) "24 | op & 7", $Rn, GPR64:$Rm, "op >> 5", "op[3]"), 2> {
    let TextOperands = [TextOperand<"op", range_prefetch_op,
                                    "extend << 5 | " # !if(w.sf, 16, 0) # " | scaled << 3 | Rt & 7">];
    let Guard = "op[4] == " # !if(w.sf, 1, 0);
  }
