// Loads and stores of structures: 1 to 4 registers, whose elements are interleaved in memory.

// Bits 30, 24, 21 and 15-10 are left to the subclasses. A load of one lane keeps the others.
class StructureAccess<bit loads, bit isPost, DAGOperand registers, dag laneOperand, string mnemonic, string listText>
    : A64<!con(!if(isPost, (outs GPR64sp:$wback), (outs)), !if(loads, (outs registers:$Rt), (outs))),
          !con(!cond(!not(loads): (ins registers:$Rt), !empty(laneOperand): (ins), true: (ins registers:$src)),
               laneOperand, (ins GPR64sp:$Rn), !if(isPost, (ins GPR64:$Rm), (ins))),
          mnemonic, listText # ", [$Rn]" # !if(isPost, ", $Rm", "")>,
      Sched<!listconcat(!if(isPost, [WriteAdr], []<SchedWrite>), [!if(loads, WriteVLD, WriteVST)])>,
      Requires<[HasNEON]> {
  bits<5> Rt;
  bits<5> Rn;
  bits<5> Rm;
  let Inst{31, 29-25} = 0b000110;
  let Inst{23-22} = {isPost, loads};
  let Inst{20-16} = !if(isPost, Rm, 0b00000);
  let Inst{9-0} = {Rn, Rt};

  defvar keeps = !and(loads, !not(!empty(laneOperand)));
  let Constraints = !interleave(!listconcat(!if(isPost, ["$Rn = $wback"], []<string>),
                                            !if(keeps, ["$src = $Rt"], []<string>)), ", ");
  let mayLoad = loads;
  let mayStore = !not(loads);
}

// With register 31 as the step, the base moves past the bytes that were transferred.
class ImmediateStep<string instruction, dag registers, int bytes, string mnemonic, string listText>
    : SimdAlias<mnemonic # "\t" # listText # ", [$Rn], #" # bytes,
                !setdagop(!con((ins $Rn), registers, (ins $Rn, XZR)), !cast<Instruction>(instruction)), 1>;

// Every lane of `count` registers, from `bytes` of memory. `opcode` is bits 24, 21 and 15-12.
multiclass WholeRegisters<bit loads, bits<6> opcode, int count, Shape s, int bytes, string mnemonic> {
  defvar name = NAME # "v" # !substr(s.arrangement, 1);
  defvar registers = RegisterList<count, s.q>.reg;
  defvar listText = "$Rt" # s.arrangement;
  foreach isPost = [false, true] in
    def name # !if(isPost, "_POST", "") : StructureAccess<loads, isPost, registers, (ins), mnemonic, listText> {
      let Inst{30, 24, 21, 15-10} = {s.q, opcode, s.size{1-0}};
    }
  def : ImmediateStep<name # "_POST", (ins $Rt), bytes, mnemonic, listText>;
}

// `members` is the number of elements in a structure.
multiclass Multiple<int members, int count, bits<4> opcode> {
  foreach s = Vectors # !if(!eq(members, 1), [V1D], []<Shape>) in {
    defm LD # NAME : WholeRegisters<1, {0b00, opcode}, count, s, !mul(count, s.bytes), "ld" # members>;
    defm ST # NAME : WholeRegisters<0, {0b00, opcode}, count, s, !mul(count, s.bytes), "st" # members>;
  }
}

defm "1One" : Multiple<1, 1, 0b0111>;
defm "1Two" : Multiple<1, 2, 0b1010>;
defm "1Three" : Multiple<1, 3, 0b0110>;
defm "1Four" : Multiple<1, 4, 0b0010>;
defm "2Two" : Multiple<2, 2, 0b1000>;
defm "3Three" : Multiple<3, 3, 0b0100>;
defm "4Four" : Multiple<4, 4, 0b0000>;

// One structure, in one lane. `extra` is one less than its number of elements.
multiclass OneLane<bit loads, bits<2> extra, Shape e, string mnemonic> {
  defvar name = NAME # "i" # e.element_bits;
  defvar registers = RegisterList<!add(extra, 1), true>.reg;
  defvar listText = "$Rt." # e.letter # "[$lane]";
  foreach isPost = [false, true] in
    def name # !if(isPost, "_POST", "")
        : StructureAccess<loads, isPost, registers, (ins !cast<Operand>("lane" # e.element_bits):$lane), mnemonic,
                          listText> {
      bits<4> lane;
      let Inst{24, 13, 21} = {1, extra};
      let Inst{15-14, 30, 12-10} = !cond(!eq(e.size, 0): {0b00, lane},
                                         !eq(e.size, 1): {0b01, lane{2-0}, 0b0},
                                         !eq(e.size, 2): {0b10, lane{1-0}, 0b00},
                                         !eq(e.size, 3): {0b10, lane{0}, 0b001});
    }
  def : ImmediateStep<name # "_POST", !if(loads, (ins $Rt, $Rt, $lane), (ins $Rt, $lane)),
                      !mul(!add(extra, 1), e.bytes), mnemonic, listText>;
}

foreach members = 1...4 in {
  defvar extra = !cast<bits<2>>(!sub(members, 1));
  foreach e = Scalars in {
    defm LD # members : OneLane<1, extra, e, "ld" # members>;
    defm ST # members : OneLane<0, extra, e, "st" # members>;
  }
  // One structure, repeated in every lane.
  foreach s = Vectors # [V1D] in
    defm LD # members # R
        : WholeRegisters<1, {1, extra{0}, 0b11, extra{1}, 0}, members, s, !shl(members, s.size), "ld" # members # "r">;
}
