// Loads and stores. Memory is little-endian. Only the exclusive and ordered accesses need an aligned address.

defvar AtOffset = "let address = Rn + offset;\n";
defvar PreIndexed = AtOffset # "wback = address;\n";
defvar PostIndexed = "let address = Rn;\nwback = Rn + offset;\n";

// `unprivileged` is the type in the names of LDTR and STTR. In `transfer`, $bits is the size of the access.
multiclass TransferSemantics<string stem, string type, string unprivileged, code bits_, code transfer> {
  defvar action = !subst("$bits", bits_, transfer);
  def : Semantics<[stem # "R" # type # "ui", stem # "UR" # type # "i", stem # "TR" # unprivileged # "i"],
                  AtOffset # action>;
  def : Semantics<[stem # "R" # type # "pre"], PreIndexed # action>;
  def : Semantics<[stem # "R" # type # "post"], PostIndexed # action>;
  def : Semantics<[stem # "R" # type # "ro[WX]"],
                  "let address = Rn + widen(Rm, extend[0], 64) * (scaled[0] ? " # bits_ # " / 8 : 1);\n" # action>;
}

defvar LoadsZeroExtended = "Rt = zext(load(address, $bits), width(Rt));";
defvar LoadsSignExtended = "Rt = sext(load(address, $bits), width(Rt));";
defvar StoresLowBits = "store(address, low(Rt, $bits));";

defm : TransferSemantics<"LD", "[WXBHSDQ]", "[WX]", "width(Rt)", "Rt = load(address, $bits);">;
defm : TransferSemantics<"LD", "BB", "B", "8", LoadsZeroExtended>;
defm : TransferSemantics<"LD", "HH", "H", "16", LoadsZeroExtended>;
defm : TransferSemantics<"LD", "SB[WX]", "SB[WX]", "8", LoadsSignExtended>;
defm : TransferSemantics<"LD", "SH[WX]", "SH[WX]", "16", LoadsSignExtended>;
defm : TransferSemantics<"LD", "SW", "SW", "32", LoadsSignExtended>;
defm : TransferSemantics<"ST", "[WXBHSDQ]", "[WX]", "width(Rt)", "store(address, Rt);">;
defm : TransferSemantics<"ST", "BB", "B", "8", StoresLowBits>;
defm : TransferSemantics<"ST", "HH", "H", "16", StoresLowBits>;

def : Semantics<["LDR[WXSDQ]l"], "Rt = load(PC + label, width(Rt));">;
def : Semantics<["LDRSWl"], "Rt = sext(load(PC + label, 32), 64);">;
def : Semantics<["PRFM.*", "PRFUMi", "DMB", "DSB", "ISB"], "">;

// Pairs.

multiclass PairSemantics<string stem, string type, code transfer> {
  def : Semantics<[stem # "N?P" # type # "i"], AtOffset # transfer>;
  def : Semantics<[stem # "P" # type # "pre"], PreIndexed # transfer>;
  def : Semantics<[stem # "P" # type # "post"], PostIndexed # transfer>;
}

defvar LoadsPair = "Rt = load(address, width(Rt));\nRt2 = load(address + width(Rt) / 8, width(Rt));";
defm : PairSemantics<"LD", "[WXSDQ]", LoadsPair>;
defm : PairSemantics<"LD", "SW", "Rt = sext(load(address, 32), 64);\nRt2 = sext(load(address + 4, 32), 64);">;
defm : PairSemantics<"ST", "[WXSDQ]", "store(address, Rt);\nstore(address + width(Rt) / 8, Rt2);">;

// Exclusive and ordered accesses.

class AlignedAccess<string instructions, code bits_, code transfer>
    : Semantics<[instructions], !subst("$bits", bits_, "let address = Rn;\nFAULT = misaligned(address, $bits);\n" # transfer)>;

// No load can have set the monitor on a misaligned address. Whether the store then faults or only fails is left to the
// implementation; here it fails.
class ExclusiveStore<string instructions, code value> : Semantics<[instructions], "let value = " # value # [{;
let passes = MONITOR && !misaligned(Rn, width(value));
store(Rn, value, passes);
Rs = zext(!passes, 32);
MONITOR = false;}]>;

multiclass SynchronizingSemantics<string type, code bits_> {
  def : AlignedAccess<"LDAR" # type, bits_, LoadsZeroExtended>;
  def : AlignedAccess<"STLR" # type, bits_, StoresLowBits>;
  def : AlignedAccess<"LDA?XR" # type, bits_, LoadsZeroExtended # "\nMONITOR = true;">;
  def : ExclusiveStore<"STL?XR" # type, "low(Rt, " # bits_ # ")">;
}

defm : SynchronizingSemantics<"B", "8">;
defm : SynchronizingSemantics<"H", "16">;
defm : SynchronizingSemantics<"[WX]", "width(Rt)">;
def : AlignedAccess<"LDA?XP[WX]", "2 * width(Rt)", LoadsPair # "\nMONITOR = true;">;
def : ExclusiveStore<"STL?XP[WX]", "concat(Rt2, Rt)">;
def : Semantics<["CLREX"], "MONITOR = false;">;

// Structures. Element i of register r lies at $address, and `elements` is how many are transferred.

multiclass StructureSemantics<string instructions, code position, code elements, code transfer> {
  defvar action = "let size = element(Rt{0});\nfor r in Rt.length { " #
                  !subst("$address", "Rn + " # position # " * size / 8", transfer) # " }";
  def : Semantics<[instructions], action>;
  def : Semantics<[instructions # "_POST"],
                  action # "\nwback = Rn + (Rm.number == 31 ? " # elements # " * size / 8 : Rm);">;
}

multiclass WholeStructures<string form, code position> {
  defvar elements = "Rt.length * count(Rt{0})";
  defm : StructureSemantics<"LD" # form, position, elements, "Rt{r} = each(i, count(Rt{0}), load($address, size));">;
  defm : StructureSemantics<"ST" # form, position, elements,
                            "for i in count(Rt{0}) { store($address, lane(Rt{r}, i)); }">;
}

def : SemanticFunction<"with_lane(vector, at, value)", "each(i, count(vector), i == at ? value : lane(vector, i))">;

defm : WholeStructures<"1(One|Two|Three|Four)v[0-9]+[bhsd]", "(r * count(Rt{0}) + i)">;
defm : WholeStructures<"(2Two|3Three|4Four)v[0-9]+[bhsd]", "(i * Rt.length + r)">;
defm : StructureSemantics<"LD[1-4]i[0-9]+", "r", "Rt.length", "Rt{r} = with_lane(src{r}, lane, load($address, size));">;
defm : StructureSemantics<"ST[1-4]i[0-9]+", "r", "Rt.length", "store($address, lane(Rt{r}, lane));">;
defm : StructureSemantics<"LD[1-4]Rv[0-9]+[bhsd]", "r", "Rt.length",
                          "let value = load($address, size); Rt{r} = each(i, count(Rt{0}), value);">;
