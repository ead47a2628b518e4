// Selection patterns, which both selectors share. Together they cover every operation that the legalisers leave.

// The instruction STEM + W or X + FORM, such as ADDWri.
class Sized<string stem, Width w, string form = ""> { Instruction I = !cast<Instruction>(stem # w.suffix # form); }

// An immediate of the result, computed from the captured ones that are named.
class Compute<code function, list<string> parameters = ["Imm"]> : SDNodeXForm<imm, function, parameters>;

// A constant by which a value of this width may be shifted.
class ShiftAmount<Width w> : ImmLeaf<w.gpr.RegTypes[0], "Imm < " # w.size>;
class PowerOfTwo<Width w> : ImmLeaf<w.gpr.RegTypes[0], "popcount(Imm) == 1 && Imm > 1 && clz(Imm) > " # !sub(64, w.size)>;

// The ways to add a constant: each operation with the operands that it takes, and its opposite with their negations.
class AddedConstant<Operand constant_, bit negated_, int shift_> {
  Operand constant = constant_;
  bit negated = negated_;
  int shift = shift_;
  SDNodeXForm encode = Compute<!if(negated_, "-", "") # "Imm >> " # shift_>;
}
defvar AddedConstants = [AddedConstant<addsub_imm, 0, 0>, AddedConstant<addsub_page, 0, 12>,
                         AddedConstant<addsub_negative, 1, 0>, AddedConstant<addsub_negative_page, 1, 12>];

include "aarch64/PatternsInteger.td"
include "aarch64/PatternsBitField.td"
include "aarch64/PatternsConditions.td"
include "aarch64/PatternsMemory.td"
include "aarch64/PatternsFloat.td"
include "aarch64/PatternsVector.td"
include "aarch64/PatternsVectorLanes.td"
