// Advanced SIMD and cryptography.
//
// The scalar instructions are encoded as the vector ones are, with Q and bit 28 set. So a scalar is one more Shape,
// and each instruction is an opcode with the list of shapes that it allows.

// Lane numbers, and shifts by an immediate, for elements of 8 to 64 bits.
foreach size = 0...3 in {
  defvar width = !shl(8, size);
  def lane#width : UImm<!sub(4, size)> { let Format = "%d"; }
  def left_shift#width : UImm<!add(3, size)>;
  def right_shift#width : CountDown<!add(3, size), width>;
}

// What a register holds: `count` elements of 8 << size bits.
class Shape<int size_, int count, bit isScalar = false> {
  bits<2> size = !and(size_, 3);
  int element_bits = !shl(8, size_);
  int bytes = !shl(count, size_);
  bit scalar = isScalar;
  bit q = !or(isScalar, !eq(bytes, 16));
  DAGOperand reg = !cast<DAGOperand>(!cond(isScalar: "FPR" # element_bits, q: "V128", true: "V64"));

  string letter = !substr("bhsdq", size_, 1);
  // What follows the register in the text.
  string arrangement = !if(isScalar, "", "." # count # letter);
  // As in the records' names.
  string name = "v" # count # "i" # element_bits;
  string float_name = "v" # count # "f" # element_bits;

  // An instruction that widens or narrows uses half of this shape's register. The upper half adds 2 to the mnemonic.
  bit is_upper = !and(q, !not(isScalar));
  string half = !if(is_upper, "2", "");
  Shape wide = ?;
}

def ScalarD : Shape<3, 1, isScalar=true>;
let wide = ScalarD in def ScalarS : Shape<2, 1, isScalar=true>;
let wide = ScalarS in def ScalarH : Shape<1, 1, isScalar=true>;
let wide = ScalarH in def ScalarB : Shape<0, 1, isScalar=true>;

def V1Q : Shape<4, 1>;
let wide = V1Q in { def V1D : Shape<3, 1>; def V2D : Shape<3, 2>; }
let wide = V2D in { def V2S : Shape<2, 2>; def V4S : Shape<2, 4>; }
let wide = V4S in { def V4H : Shape<1, 4>; def V8H : Shape<1, 8>; }
let wide = V8H in { def V8B : Shape<0, 8>; def V16B : Shape<0, 16>; }

// Named for the element sizes that they have.
defvar VectorsB = [V8B, V16B];
defvar VectorsS = [V2S, V4S];
defvar VectorsHS = [V4H, V8H] # VectorsS;
defvar VectorsBHS = VectorsB # VectorsHS;
defvar VectorsSD = VectorsS # [V2D];
defvar Vectors = VectorsBHS # [V2D];
defvar ScalarsHS = [ScalarH, ScalarS];
defvar ScalarsBHS = [ScalarB] # ScalarsHS;
defvar ScalarsSD = [ScalarS, ScalarD];
defvar Scalars = ScalarsBHS # [ScalarD];
defvar VectorsAndD = Vectors # [ScalarD];
defvar AllShapes = Vectors # Scalars;
defvar ShapesHS = VectorsHS # ScalarsHS;
defvar ShapesBHS = VectorsBHS # ScalarsBHS;
defvar ShapesSD = VectorsSD # ScalarsSD;

class RegisterList<int length, bit q> {
  defvar words = ["One", "Two", "Three", "Four"];
  string word = words[!sub(length, 1)];
  DAGOperand reg = !cast<DAGOperand>("VecList" # word # !if(q, "128", "64"));
}

// `form` gives the Q and scalar bits. An instruction that `keeps` its destination also reads it: to accumulate into it,
// or to leave part of it alone.
class Simd<Shape form, bit u, DAGOperand result, bit keeps, dag sources, string mnemonic, string operands>
    : A64<(outs result:$Rd), !con(!if(keeps, (ins result:$src), (ins)), sources), mnemonic, operands>,
      Sched<[!if(!or(form.is_upper, !eq(result, V128)), WriteVq, WriteVd)]>, Requires<[HasNEON]> {
  bits<5> Rd;
  let Inst{31-25} = {0, form.q, u, form.scalar, 0b111};
  let Inst{4-0} = Rd;
  let Constraints = !if(keeps, "$src = $Rd", "");
}

// The same, where the result and the first source are whole registers.
class SimdOn<Shape form, bit u, Shape result, bit keeps, Shape first, string mnemonic, dag rest = (ins),
             string restText = "">
    : Simd<form, u, result.reg, keeps, !con((ins first.reg:$Rn), rest), mnemonic,
           "$Rd" # result.arrangement # ", $Rn" # first.arrangement # restText> {
  bits<5> Rn;
  let Inst{9-5} = Rn;
}

class SimdAlias<string syntax, dag result, int priority = 0> : InstAlias<syntax, result, priority>, Requires<[HasNEON]>;

include "aarch64/SimdThreeRegister.td"
include "aarch64/SimdTwoRegister.td"
include "aarch64/SimdShift.td"
include "aarch64/SimdElement.td"
include "aarch64/SimdImmediate.td"
include "aarch64/SimdStructure.td"
include "aarch64/Cryptography.td"
