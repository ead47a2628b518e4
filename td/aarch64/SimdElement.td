// Advanced SIMD instructions that name one element of a register.

// Multiplications by an element. The lane takes the bits H:L:M from the top, and Rm has M only if the lane leaves it.

class ByElement<Shape s, bit u, bits<4> opcode, string mnemonic, Shape result, bit keeps>
    : SimdOn<s, u, result, keeps, s, mnemonic,
             (ins !if(!eq(s.size, 1), V128_lo, V128):$Rm, !cast<Operand>("lane" # s.element_bits):$lane),
             ", $Rm." # s.letter # "[$lane]"> {
  bits<5> Rm;
  bits<3> lane;
  let Inst{24-22} = {1, s.size{1-0}};
  let Inst{11, 21-16} = !cond(!eq(s.size, 1): {lane, Rm{3-0}},
                              !eq(s.size, 2): {lane{1-0}, Rm},
                              !eq(s.size, 3): {lane{0}, 0, Rm});
  let Inst{15-12} = opcode;
  let Inst{10} = 0;
}

multiclass Indexed<bit u, bits<4> opcode, string mnemonic, list<Shape> shapes, bit keeps = false> {
  foreach s = shapes in def s.name # _indexed : ByElement<s, u, opcode, mnemonic, s, keeps>;
}

multiclass IndexedLong<bit u, bits<4> opcode, string mnemonic, list<Shape> shapes, bit keeps = false> {
  foreach s = shapes in
    def !if(s.scalar, s.wide.name, s.name) # _indexed : ByElement<s, u, opcode, mnemonic # s.half, s.wide, keeps>;
}

defm MLA : Indexed<1, 0b0000, "mla", VectorsHS, keeps=true>;
defm MLS : Indexed<1, 0b0100, "mls", VectorsHS, keeps=true>;
defm MUL : Indexed<0, 0b1000, "mul", VectorsHS>;
defm SQDMULH : Indexed<0, 0b1100, "sqdmulh", ShapesHS>;
defm SQRDMULH : Indexed<0, 0b1101, "sqrdmulh", ShapesHS>;

let mayRaiseFPException = true in {
  defm FMLA : Indexed<0, 0b0001, "fmla", ShapesSD, keeps=true>;
  defm FMLS : Indexed<0, 0b0101, "fmls", ShapesSD, keeps=true>;
  defm FMUL : Indexed<0, 0b1001, "fmul", ShapesSD>;
  defm FMULX : Indexed<1, 0b1001, "fmulx", ShapesSD>;
}

defm SMLAL : IndexedLong<0, 0b0010, "smlal", VectorsHS, keeps=true>;
defm UMLAL : IndexedLong<1, 0b0010, "umlal", VectorsHS, keeps=true>;
defm SQDMLAL : IndexedLong<0, 0b0011, "sqdmlal", ShapesHS, keeps=true>;
defm SMLSL : IndexedLong<0, 0b0110, "smlsl", VectorsHS, keeps=true>;
defm UMLSL : IndexedLong<1, 0b0110, "umlsl", VectorsHS, keeps=true>;
defm SQDMLSL : IndexedLong<0, 0b0111, "sqdmlsl", ShapesHS, keeps=true>;
defm SMULL : IndexedLong<0, 0b1010, "smull", VectorsHS>;
defm UMULL : IndexedLong<1, 0b1010, "umull", VectorsHS>;
defm SQDMULL : IndexedLong<0, 0b1011, "sqdmull", ShapesHS>;

// Copies. The last set bit of a 5-bit field gives the size of `element`, and the bits above it give the lane.

class Copy<Shape form, bit u, bits<4> opcode, Shape element, DAGOperand result, bit keeps, dag sources, string mnemonic,
           string operands>
    : Simd<form, u, result, keeps, sources, mnemonic, operands> {
  bits<5> Rn;
  bits<4> lane;
  let Inst{24-21} = 0;
  let Inst{20-16} = !cond(!eq(element.size, 0): {lane, 0b1},
                          !eq(element.size, 1): {lane{2-0}, 0b10},
                          !eq(element.size, 2): {lane{1-0}, 0b100},
                          !eq(element.size, 3): {lane{0}, 0b1000});
  let Inst{15-5} = {0, opcode, 1, Rn};
}

class FromLane<Shape form, bits<4> opcode, Shape element, DAGOperand result, string mnemonic, string arrangement = "">
    : Copy<form, 0, opcode, element, result, false, (ins V128:$Rn, !cast<Operand>("lane" # element.element_bits):$lane),
           mnemonic, "$Rd" # arrangement # ", $Rn." # element.letter # "[$lane]">;

class MoveFromLane<string instruction, Shape element>
    : SimdAlias<"mov\t$Rd, $Rn." # element.letter # "[$lane]", (!cast<Instruction>(instruction) $Rd, $Rn, $lane), 1>;

foreach s = Vectors in {
  def DUP # s.name # "lane" : FromLane<s, 0b0000, s, s.reg, "dup", s.arrangement>;

  let SchedRW = [WriteFCopy] in
  def DUP # s.name # "gpr" : Copy<s, 0, 0b0001, s, s.reg, false, (ins !if(!eq(s.size, 3), GPR64, GPR32):$Rn), "dup",
                                  "$Rd" # s.arrangement # ", $Rn"> {
    let lane = 0;
    let IgnoredBits{20-17} = !and(!shl(0b1111, s.size), 0b1111);
  }
}

foreach e = Scalars in {
  defvar name = "i" # e.element_bits;
  defvar index = !cast<Operand>("lane" # e.element_bits);
  defvar isDouble = !eq(e.size, 3);
  defvar gpr = !if(isDouble, GPR64, GPR32);
  defvar toLane = "$Rd." # e.letter # "[$lane], $Rn";
  defvar betweenLanes = toLane # "." # e.letter # "[$from]";

  def DUP # name : FromLane<e, 0b0000, e, e.reg, "dup">;
  def : MoveFromLane<"DUP" # name, e>;

  // Q is set for a 64-bit general register.
  let SchedRW = [WriteFCopy] in {
    if !lt(e.size, 2) then def SMOVv # name # to32 : FromLane<V8B, 0b0101, e, GPR32, "smov">;
    if !lt(e.size, 3) then def SMOVv # name # to64 : FromLane<V16B, 0b0101, e, GPR64, "smov">;
    def UMOVv # name : FromLane<!if(isDouble, V16B, V8B), 0b0111, e, gpr, "umov">;
    def INSv # name # "gpr" : Copy<V16B, 0, 0b0011, e, V128, true, (ins index:$lane, gpr:$Rn), "ins", toLane>;
  }
  if !ge(e.size, 2) then def : MoveFromLane<"UMOVv" # name, e>;
  def : SimdAlias<"mov\t" # toLane, (!cast<Instruction>("INSv" # name # "gpr") $Rd, $Rd, $lane, $Rn), 1>;

  def INSv # name # "lane"
      : Copy<V16B, 1, ?, e, V128, true, (ins index:$lane, V128:$Rn, index:$from), "ins", betweenLanes> {
    bits<4> from;
    let Inst{14-11} = !cond(!eq(e.size, 0): from,
                            !eq(e.size, 1): {from{2-0}, 0b0},
                            !eq(e.size, 2): {from{1-0}, 0b00},
                            !eq(e.size, 3): {from{0}, 0b000});
    let IgnoredBits{14-11} = !sub(!shl(1, e.size), 1);
  }
  def : SimdAlias<"mov\t" # betweenLanes, (!cast<Instruction>("INSv" # name # "lane") $Rd, $Rd, $lane, $Rn, $from), 1>;
}
