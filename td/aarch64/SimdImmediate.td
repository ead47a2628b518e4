// Advanced SIMD instructions that spread eight immediate bits over a register.

def imm0_255 : UImm<8>;
def byte_shift16 : UImm<1, 8>;
def byte_shift32 : UImm<2, 8>;
def ones_shift : UImm<1, 8> { let Bias = 8; }

// Each bit stands for a byte.
def byte_mask : FunctionCodec<8, !interleave(
    !foreach(i, !range(8), "((zext(field[" # i # "], 64) * 0xff) << " # !mul(i, 8) # ")"), " | ")> {
  let Format = "#%#016x";
  let Expected = "a 64-bit number in which each byte is 0x00 or 0xff";
}

class ModifiedImmediate<Shape s, bit op, bits<4> mode, Operand codec, string mnemonic, bit keeps = false,
                        dag shiftOperand = (ins), string shiftText = "">
    : Simd<s, op, s.reg, keeps, !con((ins codec:$imm), shiftOperand), mnemonic,
           "$Rd" # s.arrangement # ", $imm" # shiftText> {
  bits<8> imm;
  let Inst{24-5} = {0b100000, imm{7-5}, mode, 0b01, imm{4-0}};
  let isMoveImm = !not(keeps);
  let isReMaterializable = !not(keeps);
}

// `combines` is set for those that change the register's bits, and clear for those that replace them.
multiclass ShiftedByte<bit inverts, bit combines, string mnemonic> {
  foreach s = VectorsHS in
    def s.name : ModifiedImmediate<s, inverts, {0b000, combines}, imm0_255, mnemonic, combines,
                                   (ins !cast<Operand>("byte_shift" # s.element_bits):$shift), "{?, lsl $shift}"> {
      bits<2> shift;
      let Inst{15-13} = !if(!eq(s.size, 1), {0b10, shift{0}}, {0, shift});
    }
}

defm MOVI : ShiftedByte<0, 0, "movi">;
defm MVNI : ShiftedByte<1, 0, "mvni">;
defm ORR : ShiftedByte<0, 1, "orr">;
defm BIC : ShiftedByte<1, 1, "bic">;

// Ones are shifted in.
class OnesShiftedByte<Shape s, bit inverts, string mnemonic>
    : ModifiedImmediate<s, inverts, 0b1100, imm0_255, mnemonic, false, (ins ones_shift:$shift), ", msl $shift"> {
  bits<1> shift;
  let Inst{12} = shift;
}

def MOVIv2s_msl : OnesShiftedByte<V2S, 0, "movi">;
def MOVIv4s_msl : OnesShiftedByte<V4S, 0, "movi">;
def MVNIv2s_msl : OnesShiftedByte<V2S, 1, "mvni">;
def MVNIv4s_msl : OnesShiftedByte<V4S, 1, "mvni">;

def MOVIv8b_ns : ModifiedImmediate<V8B, 0, 0b1110, imm0_255, "movi">;
def MOVIv16b_ns : ModifiedImmediate<V16B, 0, 0b1110, imm0_255, "movi">;
def MOVIv2d_ns : ModifiedImmediate<V2D, 1, 0b1110, byte_mask, "movi">;
// It is written as a scalar, but encoded as a vector of one element.
def MOVID : ModifiedImmediate<ScalarD, 1, 0b1110, byte_mask, "movi"> { let Inst{30, 28} = 0b00; }

def FMOVv2f32_ns : ModifiedImmediate<V2S, 0, 0b1111, fpimm32, "fmov">;
def FMOVv4f32_ns : ModifiedImmediate<V4S, 0, 0b1111, fpimm32, "fmov">;
def FMOVv2f64_ns : ModifiedImmediate<V2D, 1, 0b1111, fpimm64, "fmov">;
