// Loads, stores, atomics and the stack.

// An address, and the operands of the instructions that take it. `form` ends their names.
class Addressing<dag address_, string form_, dag operands_> {
  dag address = address_;
  string form = form_;
  dag operands = operands_;
}

// An `add` that is not commuted: an address has its constant on the right.
def displaced : SDNode<"ISD::ADD", SDTIntBinOp>;
def : GINodeEquiv<G_ADD, displaced>;

class AddressingsOf<int bytes> {
  defvar Offset = !cast<Operand>("uimm12s" # bytes);
  defvar unscaled = [
    Addressing<(i64 GPR64:$base), "ui", (ins $base, 0)>,
    Addressing<(i64 frameindex:$slot), "ui", (ins $slot, 0)>,
    Addressing<(displaced GPR64:$base, Offset:$offset), "ui", (ins $base, $offset)>,
    Addressing<(displaced frameindex:$slot, Offset:$offset), "ui", (ins $slot, $offset)>,
    Addressing<(displaced GPR64:$base, simm9:$offset), "i", (ins $base, $offset)>,
    Addressing<(add GPR64:$base, GPR64:$index), "roX", (ins $base, $index, 0, 0)>,
    Addressing<(add GPR64:$base, (zext GPR32:$index)), "roW", (ins $base, $index, 0, 0)>,
    Addressing<(add GPR64:$base, (sext GPR32:$index)), "roW", (ins $base, $index, 1, 0)>];
  defvar scale = !logtwo(bytes);
  defvar scaled = [
    Addressing<(add GPR64:$base, (shl GPR64:$index, scale)), "roX", (ins $base, $index, 0, 1)>,
    Addressing<(add GPR64:$base, (shl (zext GPR32:$index), scale)), "roW", (ins $base, $index, 0, 1)>,
    Addressing<(add GPR64:$base, (shl (sext GPR32:$index), scale)), "roW", (ins $base, $index, 1, 1)>];
  list<Addressing> all = !if(!eq(bytes, 1), unscaled, unscaled # scaled);
}

// LDRXui, LDURXi, STRBBroW and so on.
class Addressed<string direction, string type, Addressing a> {
  Instruction I = !cast<Instruction>(direction # !if(!eq(a.form, "i"), "UR", "R") # type # a.form);
}

// With `widens`, the instruction writes a W register, which gives an i64 its zero upper half.
multiclass Loads<SDPatternOperator access, ValueType result, int bytes, string type, bit widens = false> {
  foreach a = AddressingsOf<bytes>.all in {
    defvar instruction = !setdagop(a.operands, Addressed<"LD", type, a>.I);
    def : Pat<(result (access a.address)), !if(widens, (COPY instruction), instruction)>;
  }
}

multiclass Stores<SDPatternOperator access, ValueType value, int bytes, string type> {
  foreach a = AddressingsOf<bytes>.all in
    def : Pat<(access value:$value, a.address), !setdagop(!con((ins $value), a.operands), Addressed<"ST", type, a>.I)>;
}

multiclass WholeRegister<ValueType value, string type>
    : Loads<load, value, !div(value.Size, 8), type>, Stores<store, value, !div(value.Size, 8), type>;

defm : WholeRegister<i32, "W">;
defm : WholeRegister<i64, "X">;
defm : WholeRegister<f32, "S">;
defm : WholeRegister<f64, "D">;
defm : WholeRegister<f128, "Q">;
defm : Stores<truncstorei8, i32, 1, "BB">;
defm : Stores<truncstorei16, i32, 2, "HH">;
defm : Loads<zextloadi8, i32, 1, "BB">;
defm : Loads<zextloadi16, i32, 2, "HH">;
defm : Loads<zextloadi8, i64, 1, "BB", widens = true>;
defm : Loads<zextloadi16, i64, 2, "HH", widens = true>;
defm : Loads<zextloadi32, i64, 4, "W", widens = true>;
defm : Loads<sextloadi8, i32, 1, "SBW">;
defm : Loads<sextloadi16, i32, 2, "SHW">;
defm : Loads<sextloadi8, i64, 1, "SBX">;
defm : Loads<sextloadi16, i64, 2, "SHX">;
defm : Loads<sextloadi32, i64, 4, "SW">;

// Each update is as strongly ordered as any can ask for.
foreach size = 0...3 in {
  defvar bytes = !shl(1, size);
  defvar bits_ = !mul(8, bytes);
  defvar w = !if(!eq(bytes, 8), Width64, Width32);
  defvar R = w.gpr;
  defvar T = R.RegTypes[0];
  defvar LDAR = !cast<Instruction>("LDAR" # !substr("BHWX", size, 1));
  defvar STLR = !cast<Instruction>("STLR" # !substr("BHWX", size, 1));
  defvar UPDATE = !cast<Instruction>("ATOMIC_RMW" # w.size);
  defvar SWAP = !cast<Instruction>("CMP_SWAP" # w.size);
  defvar acquire = !cast<SDPatternOperator>("atomic_load_" # bits_);
  defvar release = !cast<SDPatternOperator>("atomic_store_" # bits_);
  defvar update = !cast<SDPatternOperator>("atomic_rmw_i" # bits_);
  defvar swap = !cast<SDPatternOperator>("atomic_cmp_swap_i" # bits_);

  def : Pat<(T (acquire GPR64:$address)), (LDAR $address)>;
  def : Pat<(release R:$value, GPR64:$address), (STLR $value, $address)>;
  def : Pat<(update GPR64:$address, R:$value, timm:$operation), (UPDATE $address, $value, $operation, bytes)>;
  def : Pat<(swap GPR64:$address, R:$expected, R:$new), (SWAP $address, $expected, $new, bytes)>;
}

defvar InnerShareable = 0b1011;
def : Pat<(atomic_fence), (DMB InnerShareable)>;
def : Pat<(membarrier), (BARRIER)>;

// Locality 3 is the nearest cache, and 0 is streaming.
def PrefetchOperation
    : Compute<"(writes & 1) << 4 | (~data & 1) << 3 | (locality == 0 ? 1 : (3 - locality & 3) << 1)",
              ["writes", "locality", "data"]>;
def : Pat<(prefetch GPR64:$address, timm:$writes, timm:$locality, timm:$data),
          (PRFMui (PrefetchOperation $writes, $locality, $data), $address, 0)>;

def : Pat<(dynamic_stackalloc GPR64:$bytes, timm:$alignment), (STACK_ALLOC $bytes, $alignment)>;
def : Pat<(i64 (stacksave)), (STACK_SAVE)>;
def : Pat<(stackrestore GPR64:$saved), (STACK_RESTORE $saved)>;
def : Pat<(i64 (frameaddr)), (FRAME_RECORD)>;
