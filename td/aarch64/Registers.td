def sub_32 : SubRegIndex<32>;
def bsub : SubRegIndex<8>;
def hsub : SubRegIndex<16>;
def ssub : SubRegIndex<32>;
def dsub : SubRegIndex<64>;
foreach i = 0...3 in {
  def dsub#i : SubRegIndex<64, !mul(i, 64)>;
  def qsub#i : SubRegIndex<128, !mul(i, 128)>;
}

class AArch64Reg<string name, int number, int dwarf, list<Register> parts = [], list<SubRegIndex> indices = []>
    : Register<name> {
  let HWEncoding = number;
  let DwarfNumbers = [dwarf];
  let SubRegs = parts;
  let SubRegIndices = indices;
}

class AArch64Class<list<ValueType> types, int size, dag members, string expected>
    : RegisterClass<"AArch64", types, size, members> {
  let Size = size;
  let Expected = expected;
}

// General registers. Number 31 is the stack pointer or the zero register, as the operand's class decides.

class XReg<string name, Register low, list<string> otherNames = []>
    : AArch64Reg<name, !cast<int>(low.HWEncoding), low.DwarfNumbers[0], [low], [sub_32]> {
  let OtherNames = otherNames;
}

foreach i = 0...30 in def W#i : AArch64Reg<"w"#i, i, i>;
def WSP : AArch64Reg<"wsp", 31, 31>;
def WZR : AArch64Reg<"wzr", 31, -1> { let OtherNames = ["w31"]; }

foreach i = 0...28 in
  def X#i : XReg<"x"#i, !cast<Register>("W"#i), !cond(!eq(i, 16): ["ip0"], !eq(i, 17): ["ip1"], true: []<string>)>;
def FP : XReg<"x29", W29, ["fp"]>;
def LR : XReg<"x30", W30, ["lr"]>;
def SP : XReg<"sp", WSP>;
def XZR : XReg<"xzr", WZR, ["x31"]>;

def NZCV : AArch64Reg<"nzcv", 0, -1>;
def FPCR : AArch64Reg<"fpcr", 0, -1>;

def GPR32common : AArch64Class<[i32], 32, (sequence "W%u", 0, 30), "a register w0-w30">;
def GPR32 : AArch64Class<[i32], 32, (add GPR32common, WZR), "a register w0-w30 or wzr">;
def GPR32sp : AArch64Class<[i32], 32, (add GPR32common, WSP), "a register w0-w30 or wsp">;
def GPR64common : AArch64Class<[i64], 64, (add (sequence "X%u", 0, 28), FP, LR), "a register x0-x30">;
def GPR64 : AArch64Class<[i64], 64, (add GPR64common, XZR), "a register x0-x30 or xzr">;
def GPR64sp : AArch64Class<[i64], 64, (add GPR64common, SP), "a register x0-x30 or sp">;

let isAllocatable = false in
def CCR : AArch64Class<[i32], 32, (add NZCV), "">;

// Floating-point and vector registers. A 64- or 128-bit one is also called vN, as is a list that starts with it.

def vreg : RegAltNameIndex;

class FPReg<string prefix, int number, list<Register> parts = [], list<SubRegIndex> indices = []>
    : AArch64Reg<prefix#number, number, !add(number, 64), parts, indices> {
  let AltNames = ["v"#number];
  let RegAltNameIndices = [vreg];
}

foreach i = 0...31 in def B#i : FPReg<"b", i>;
foreach i = 0...31 in def H#i : FPReg<"h", i, [!cast<Register>("B"#i)], [bsub]>;
foreach i = 0...31 in def S#i : FPReg<"s", i, [!cast<Register>("H"#i)], [hsub]>;
foreach i = 0...31 in def D#i : FPReg<"d", i, [!cast<Register>("S"#i)], [ssub]>;
foreach i = 0...31 in def Q#i : FPReg<"q", i, [!cast<Register>("D"#i)], [dsub]>;

defvar Vectors64 = [v8i8, v4i16, v2i32, v2f32];
defvar Vectors128 = [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64];

def FPR8 : AArch64Class<[i8], 8, (sequence "B%u", 0, 31), "a register b0-b31">;
def FPR16 : AArch64Class<[f16, i16], 16, (sequence "H%u", 0, 31), "a register h0-h31">;
def FPR32 : AArch64Class<[f32, i32], 32, (sequence "S%u", 0, 31), "a register s0-s31">;
def FPR64 : AArch64Class<[f64, i64] # Vectors64, 64, (sequence "D%u", 0, 31), "a register d0-d31">;
def FPR128 : AArch64Class<[f128] # Vectors128, 128, (sequence "Q%u", 0, 31), "a register q0-q31">;
def FPR128_lo : AArch64Class<[f128] # Vectors128, 128, (trunc FPR128, 16), "a register q0-q15">;

// The name of the list of consecutive registers that starts at `first`: Q31_Q0.
class ListMembers<string prefix, int length, int first> {
  list<string> names = !foreach(i, !range(length), prefix # !and(!add(first, i), 31));
  string name = !interleave(names, "_");
}

foreach prefix = ["D", "Q"] in foreach length = 2...4 in {
  foreach first = 0...31 in {
    defvar members = ListMembers<prefix, length, first>;
    def members.name : FPReg<"v", first, !foreach(name, members.names, !cast<Register>(name)),
                             !foreach(i, !range(length), !cast<SubRegIndex>(!tolower(prefix) # "sub" # i))> {
      let DwarfNumbers = [];
    }
  }
  defvar lists = !foreach(first, !range(32), !cast<Register>(ListMembers<prefix, length, first>.name));
  def !interleave(!listsplat(prefix, length), "")
      : AArch64Class<[untyped], !mul(length, !if(!eq(prefix, "D"), 64, 128)), !dag(add, lists, ?), "">;
}

def GPRRegBank : RegisterBank<"GPR", [GPR32, GPR32sp, GPR64, GPR64sp]>;
def FPRRegBank : RegisterBank<"FPR", [FPR8, FPR16, FPR32, FPR64, FPR128, DD, DDD, DDDD, QQ, QQQ, QQQQ]>;
def CCRegBank : RegisterBank<"CC", [CCR]>;

// In an AsmString, an arrangement follows the operand: "$Vd.8b" is "v0.8b", and "$Vt.b[$lane]" is "{ v0.b, v1.b }[3]".
class VectorOperand<RegisterClass registers, string expected = "a vector register v0-v31">
    : RegisterOperand<registers> {
  let AltName = vreg;
  let Expected = expected;
}

class VectorList<RegisterClass registers, int length> : VectorOperand<registers> {
  let ListLength = length;
}

def V64 : VectorOperand<FPR64>;
def V128 : VectorOperand<FPR128>;
def V128_lo : VectorOperand<FPR128_lo, "a vector register v0-v15">;

def VecListOne64 : VectorList<FPR64, 1>;
def VecListTwo64 : VectorList<DD, 2>;
def VecListThree64 : VectorList<DDD, 3>;
def VecListFour64 : VectorList<DDDD, 4>;
def VecListOne128 : VectorList<FPR128, 1>;
def VecListTwo128 : VectorList<QQ, 2>;
def VecListThree128 : VectorList<QQQ, 3>;
def VecListFour128 : VectorList<QQQQ, 4>;
