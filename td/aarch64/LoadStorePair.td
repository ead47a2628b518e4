// Loads and stores of two registers, and the exclusive and ordered accesses.

def LoadsOneRegisterTwice : UnpredictableIf<"Rt == Rt2", "Rt2", "both values are loaded into one register">;

class Pair<bits<2> opc, bit isVector, bits<2> mode, bit loads, RegisterClass data, int bytes, string mnemonic,
           string address>
    : A64<!con(!if(mode{0}, (outs GPR64sp:$wback), (outs)), !if(loads, (outs data:$Rt, data:$Rt2), (outs))),
          !con(!if(loads, (ins), (ins data:$Rt, data:$Rt2)),
               (ins GPR64sp:$Rn, !cast<Operand>("simm7s" # bytes):$offset)),
          mnemonic, "$Rt, $Rt2, " # address> {
  bits<5> Rt;
  bits<5> Rt2;
  bits<5> Rn;
  bits<7> offset;
  let Inst = {opc, 0b101, isVector, 0, mode, loads, offset, Rt2, Rn, Rt};

  defvar writesBack = mode{0};
  let Constraints = !if(writesBack, "$Rn = $wback", "");
  let UnpredictableCases = !listconcat(
      !if(loads, [LoadsOneRegisterTwice], []<UnpredictableIf>),
      !if(!and(writesBack, !not(isVector)), [WritebackOf<"Rt">, WritebackOf<"Rt2">], []<UnpredictableIf>));
  let mayLoad = loads;
  let mayStore = !not(loads);
  let Predicates = !if(isVector, [HasFPARMv8], []);
  let SchedRW = !listconcat(!if(writesBack, [WriteAdr], []<SchedWrite>), !if(loads, [WriteLD, WriteLDHi], [WriteSTP]));
}

multiclass PairModes<bits<2> opc, bit isVector, bit loads, RegisterClass data, int bytes, string mnemonic> {
  def i : Pair<opc, isVector, 0b10, loads, data, bytes, mnemonic, "[$Rn{?, $offset}]">;
  def post : Pair<opc, isVector, 0b01, loads, data, bytes, mnemonic, "[$Rn], $offset">;
  def pre : Pair<opc, isVector, 0b11, loads, data, bytes, mnemonic, "[$Rn, $offset]!">;
}

multiclass Pairs<bits<2> opc, bit isVector, RegisterClass data> {
  defvar bytes = !div(data.Size, 8);
  defm LDP # NAME : PairModes<opc, isVector, 1, data, bytes, "ldp">;
  defm STP # NAME : PairModes<opc, isVector, 0, data, bytes, "stp">;
  def LDNP # NAME # i : Pair<opc, isVector, 0b00, 1, data, bytes, "ldnp", "[$Rn{?, $offset}]">;
  def STNP # NAME # i : Pair<opc, isVector, 0b00, 0, data, bytes, "stnp", "[$Rn{?, $offset}]">;
}

defm W : Pairs<0b00, 0, GPR32>;
defm X : Pairs<0b10, 0, GPR64>;
defm S : Pairs<0b00, 1, FPR32>;
defm D : Pairs<0b01, 1, FPR64>;
defm Q : Pairs<0b10, 1, FPR128>;
defm LDPSW : PairModes<0b01, 0, 1, GPR64, 4, "ldpsw">;

// The address may be written with an offset of zero. A register field that a form does not use should be all ones.
class Synchronizing<bits<2> size, bit isExclusive, bit loads, bit isPair, bit isOrdered, dag outputs, dag inputs,
                    string mnemonic, string registers>
    : A64<outputs, !con(inputs, (ins GPR64sp:$Rn)), mnemonic, registers # ", [$Rn{?, #0}]"> {
  bits<5> Rs;
  bits<5> Rt;
  bits<5> Rt2;
  bits<5> Rn;
  defvar hasStatus = !and(isExclusive, !not(loads));
  let Inst{31-21} = {size, 0b001000, !not(isExclusive), loads, isPair};
  let Inst{20-16} = !if(hasStatus, Rs, 0b11111);
  let Inst{15} = isOrdered;
  let Inst{14-10} = !if(isPair, Rt2, 0b11111);
  let Inst{9-0} = {Rn, Rt};
  let SoftFail{20-16} = !if(hasStatus, 0b00000, 0b11111);
  let SoftFail{14-10} = !if(isPair, 0b00000, 0b11111);
  let mayLoad = loads;
  let mayStore = !not(loads);
  let hasSideEffects = true;
}

class StatusIs<string other, string role, string unless = "">
    : UnpredictableIf<"Rs == " # other # unless, "Rs", "the status register is also " # role>;
def StatusIsBase : StatusIs<"Rn", "the base", " && Rn != 31">;
def StatusIsSource : StatusIs<"Rt", "stored">;
def StatusIsSecondSource : StatusIs<"Rt2", "stored">;

multiclass Exclusives<bits<2> size, RegisterClass data, string letter = ""> {
  foreach isOrdered = [0, 1] in {
    defvar load = !if(isOrdered, "LDAX", "LDX");
    defvar store = !if(isOrdered, "STLX", "STX");
    def load # "R" # NAME : Synchronizing<size, 1, 1, 0, isOrdered, (outs data:$Rt), (ins),
                                        !tolower(load) # "r" # letter, "$Rt">, Sched<[WriteLD]>;
    let Constraints = "@earlyclobber $Rs", UnpredictableCases = [StatusIsSource, StatusIsBase] in
    def store # "R" # NAME : Synchronizing<size, 1, 0, 0, isOrdered, (outs GPR32:$Rs), (ins data:$Rt),
                                         !tolower(store) # "r" # letter, "$Rs, $Rt">, Sched<[WriteSTX]>;
    if size{1} then {
      let UnpredictableCases = [LoadsOneRegisterTwice] in
      def load # "P" # NAME : Synchronizing<size, 1, 1, 1, isOrdered, (outs data:$Rt, data:$Rt2), (ins),
                                          !tolower(load) # "p", "$Rt, $Rt2">, Sched<[WriteLD, WriteLDHi]>;
      let Constraints = "@earlyclobber $Rs",
          UnpredictableCases = [StatusIsSource, StatusIsSecondSource, StatusIsBase] in
      def store # "P" # NAME : Synchronizing<size, 1, 0, 1, isOrdered, (outs GPR32:$Rs), (ins data:$Rt, data:$Rt2),
                                           !tolower(store) # "p", "$Rs, $Rt, $Rt2">, Sched<[WriteSTX]>;
    }
  }
  def LDAR # NAME : Synchronizing<size, 0, 1, 0, 1, (outs data:$Rt), (ins), "ldar" # letter, "$Rt">, Sched<[WriteLD]>;
  def STLR # NAME : Synchronizing<size, 0, 0, 0, 1, (outs), (ins data:$Rt), "stlr" # letter, "$Rt">, Sched<[WriteST]>;
}

defm B : Exclusives<0b00, GPR32, "b">;
defm H : Exclusives<0b01, GPR32, "h">;
defm W : Exclusives<0b10, GPR32>;
defm X : Exclusives<0b11, GPR64>;
