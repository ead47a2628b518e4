// The operands of the integer instructions.

def imm0_1 : UImm<1>;
def imm0_7 : UImm<3>;
def imm0_15 : UImm<4>;
def imm0_31 : UImm<5>;
def imm0_63 : UImm<6>;
def imm0_127 : UImm<7>;
def imm0_65535 : UImm<16>;
def imm1_32 : ImmRange<1, 32>;
def imm1_64 : ImmRange<1, 64>;
def imm32_63 : ImmRange<32, 63>;
// A 32-bit operation's bit number, in the 6-bit field that it shares with the 64-bit one.
def bit_number32 : UImm<6> { let Max = 31; }

def any32 : AnyValue<32>;
def any64 : AnyValue<64>;
def hex_remark : AnyValue<64> { let Format = "%x"; }
def decimal_remark : AnyValue<64> { let Format = "%d"; }

// Condition codes. The low bit inverts the condition, but for al and nv.
def ccode : Enumeration<4, ["eq", "ne", "hs|cs", "lo|cc", "mi", "pl", "vs", "vc",
                            "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"]> {
  let Expected = "a condition code";
}
def invertible_ccode : Enumeration<4, ccode.Names[0...13]> { let Expected = "a condition code other than al and nv"; }

// Add and subtract immediate: 12 bits, shifted left by 0 or 12.
def addsub_imm : UImm<12> { let Fixup = "add_imm12"; }
def addsub_shift : UImm<1, 12>;

// Move wide: 16 bits, shifted left by a multiple of 16.
def movw_imm : UImm<16> { let Fixup = "movw"; }
def movw_shift32 : UImm<2, 16> { let Max = 16; }
def movw_shift64 : UImm<2, 16>;

// A logical immediate is N:immr:imms. The highest set bit of N:NOT(imms) gives the size of an element, which holds a
// run of imms + 1 ones, rotated right by immr and repeated. A run may not fill its element.
class LogicalImm<int size> : FunctionCodec<13, ""> {
  defvar element = [{
    let code = zext(concat(field[12], ~field[5:0]), 64);
    let size = 1 << (63 - clz(code));
    let ones = (zext(field[5:0], 64) & (size - 1)) + 1;
  }];
  let Value = element # "rotr(replicate(mask(ones), size), zext(field[11:6], 64)) & mask(" # size # ")";
  let Valid = element # "code > 1 && ones != size && size <= " # size;
  let ValueBits = size;
  let Format = "#%x";
  let Expected = "a " # size # "-bit logical immediate: a rotated run of ones, repeated, and not all zeros or all ones";
}
def logical_imm32 : LogicalImm<32>;
def logical_imm64 : LogicalImm<64>;

// A shifted register's shift is kind << 6 | amount.
def arith_shift_kind : Enumeration<2, ["lsl", "lsr", "asr"]>;
def logical_shift_kind : Enumeration<2, ["lsl", "lsr", "asr", "ror"]>;
class Shift<Codec kind, Codec amount> : Composite<(parts kind:$kind, amount:$amount), "$kind $amount">;
def arith_shift32 : Shift<arith_shift_kind, bit_number32>;
def arith_shift64 : Shift<arith_shift_kind, imm0_63>;
def logical_shift32 : Shift<logical_shift_kind, bit_number32>;
def logical_shift64 : Shift<logical_shift_kind, imm0_63>;

// An extended register's extension is kind << 3 | amount.
def extend_amount : ImmRange<0, 4>;
def any_extend_kind : Enumeration<3, ["uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"]>;
def w_extend_kind : Enumeration<3, ["uxtb", "uxth", "uxtw", "", "sxtb", "sxth", "sxtw"]>;
def x_extend_kind : Enumeration<3, ["", "", "", "uxtx", "", "", "", "sxtx"]>;
class Extend<Codec kind> : Composite<(parts kind:$kind, extend_amount:$amount), "$kind{? $amount}">;
def arith_extend32 : Extend<any_extend_kind>;
def arith_extend32to64 : Extend<w_extend_kind>;
def arith_extend64 : Extend<x_extend_kind>;

// Distances in bytes from the instruction, or from its page.
def branch_target19 : PCRelative<19, 4, "pcrel_branch19">;
def branch_target14 : PCRelative<14, 4, "pcrel_branch14">;
def literal_target19 : PCRelative<19, 4, "ldr_pcrel_imm19">;
// Compilers write the names of functions and variables here unquoted, even one called s1 or fp.
let TakesAnySymbol = true in {
  def branch_target26 : PCRelative<26, 4, "pcrel_branch26">;
  def call_target26 : PCRelative<26, 4, "pcrel_call26">;
  def adr_target : PCRelative<21, 1, "pcrel_adr_imm21">;
  def adrp_target : PCRelative<21, 4096, "pcrel_adrp_imm21">;
}

// Memory offsets, in bytes.
def simm9 : SImm<9>;
foreach bytes = [1, 2, 4, 8, 16] in {
  def uimm12s#bytes : UImm<12, bytes> { let Fixup = "ldst_imm12_scale" # bytes; }
  // Set when a register offset is multiplied by the size of the access.
  def index_scaled#bytes : Flag<"#" # !logtwo(bytes)>;
}
foreach bytes = [4, 8, 16] in def simm7s#bytes : SImm<7, bytes>;

// 1 when a register offset is signed.
def index_extend_w : Enumeration<1, ["uxtw", "sxtw"]>;
def index_extend_x : Enumeration<1, ["lsl", "sxtx"]>;

// Type (load, instruction or store), cache level and policy.
def prefetch_op : UImm<5> {
  let Names = ["pldl1keep", "pldl1strm", "pldl2keep", "pldl2strm", "pldl3keep", "pldl3strm", "", "",
               "plil1keep", "plil1strm", "plil2keep", "plil2strm", "plil3keep", "plil3strm", "", "",
               "pstl1keep", "pstl1strm", "pstl2keep", "pstl2strm", "pstl3keep", "pstl3strm"];
  let Expected = "a prefetch operation such as pldl1keep, or an integer in [0, 31]";
}
