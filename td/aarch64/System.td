// Exceptions, hints, barriers, and access to system registers and operations.

def exception_code : UImm<16> { let Format = "#%#x"; }

class Exception<bits<3> opc, bits<2> level, string mnemonic>
    : A64<(outs), (ins exception_code:$imm), mnemonic, "$imm">, Sched<[WriteSys]> {
  bits<16> imm;
  let Inst = {0b11010100, opc, imm, 0b000, level};
  let hasSideEffects = true;
}

def SVC : Exception<0b000, 0b01, "svc">;
def HVC : Exception<0b000, 0b10, "hvc">;
def SMC : Exception<0b000, 0b11, "smc">;
def BRK : Exception<0b001, 0b00, "brk">;
def HLT : Exception<0b010, 0b00, "hlt">;
foreach level = 1...3 in {
  def DCPS#level : Exception<0b101, level, "dcps" # level>;
  def : InstAlias<"dcps" # level, (!cast<Instruction>("DCPS" # level) 0)>;
}

def UDF : A64<(outs), (ins imm0_65535:$imm), "udf", "$imm">, Sched<[WriteSys]> {
  bits<16> imm;
  let Inst = {0b0000000000000000, imm};
  let hasSideEffects = true;
}

// `selector` is op0:op1:CRn:CRm:op2.
class System<bit reads, dag outputs, dag inputs, string mnemonic, string operands>
    : A64<outputs, inputs, mnemonic, operands>, Sched<[WriteSys]> {
  bits<16> selector;
  bits<5> Rt;
  let Inst = {0b1101010100, reads, selector, Rt};
  let hasSideEffects = true;
}

class WithoutRegister<dag inputs, string mnemonic, string operands> : System<0, (outs), inputs, mnemonic, operands> {
  let Rt = 0b11111;
}

def HINT : WithoutRegister<(ins imm0_127:$imm), "hint", "$imm"> {
  bits<7> imm;
  let selector = {0b00, 0b011, 0b0010, imm};
  let SchedRW = [WriteHint];
}

class NamedHint<string syntax, int number, int priority = 1> : InstAlias<syntax, (HINT number), priority>;
def : NamedHint<"nop", 0>;
def : NamedHint<"yield", 1>;
def : NamedHint<"wfe", 2>;
def : NamedHint<"wfi", 3>;
def : NamedHint<"sev", 4>;
def : NamedHint<"sevl", 5>;
def : NamedHint<"dgh", 6>;
def : NamedHint<"csdb", 20>;

// Hints that later architectures name. They do nothing on Armv8.0, so compilers emit them for it.
let EmitPriority = 0 in {
  def : NamedHint<"xpaclri", 7>;
  def : NamedHint<"pacia1716", 8>;
  def : NamedHint<"pacib1716", 10>;
  def : NamedHint<"autia1716", 12>;
  def : NamedHint<"autib1716", 14>;
  def : NamedHint<"esb", 16>;
  def : NamedHint<"psb\tcsync", 17>;
  def : NamedHint<"tsb\tcsync", 18>;
  def : NamedHint<"clrbhb", 22>;
  defvar signing = ["paciaz", "paciasp", "pacibz", "pacibsp", "autiaz", "autiasp", "autibz", "autibsp"];
  foreach i = !range(signing) in def : NamedHint<signing[i], !add(24, i)>;
  def : NamedHint<"bti", 32>;
  def : NamedHint<"bti\tc", 34>;
  def : NamedHint<"bti\tj", 36>;
  def : NamedHint<"bti\tjc", 38>;
}

def barrier_option : UImm<4> {
  let Names = ["", "oshld", "oshst", "osh", "", "nshld", "nshst", "nsh",
               "", "ishld", "ishst", "ish", "", "ld", "st", "sy"];
  let Expected = "a barrier option such as ish or sy, or an integer in [0, 15]";
}
def isb_option : UImm<4> { let Names = !listconcat(!listsplat("", 15), ["sy"]); }

class Barrier<bits<3> op2, Operand option, string mnemonic> : WithoutRegister<(ins option:$CRm), mnemonic, "$CRm"> {
  bits<4> CRm;
  let selector = {0b00, 0b011, 0b0011, CRm, op2};
  let SchedRW = [WriteBarrier];
  let mayLoad = true;
  let mayStore = true;
}

def CLREX : Barrier<0b010, imm0_15, "clrex">;
def DSB : Barrier<0b100, barrier_option, "dsb">;
def DMB : Barrier<0b101, barrier_option, "dmb">;
def ISB : Barrier<0b110, isb_option, "isb">;
def : InstAlias<"clrex", (CLREX 15)>;
def : InstAlias<"isb", (ISB 15)>;
def : InstAlias<"ssbb", (DSB 0)>;
def : InstAlias<"pssbb", (DSB 4)>;

// The value is op1:op2.
class ProcessorState<string name, bits<3> op1, bits<3> op2> : NamedValue<name, !or(!shl(op1, 3), op2)>;
def : ProcessorState<"SPSel", 0, 5>;
def : ProcessorState<"DAIFSet", 3, 6>;
def : ProcessorState<"DAIFClr", 3, 7>;
def pstate_field : Enumeration<6> { let NameClass = "ProcessorState"; }

def MSRpstateImm4 : WithoutRegister<(ins pstate_field:$state, imm0_15:$imm), "msr", "$state, $imm"> {
  bits<6> state;
  bits<4> imm;
  let selector = {0b00, state{5-3}, 0b0100, imm, state{2-0}};
}

// System registers. The value of the operand is the whole selector.

class SystemRegisterOperand<int fieldBits, string names = ""> : UImm<fieldBits> {
  let Format = "S<2>_<3>_C<4>_C<4>_<3>";
  let NameClass = names;
}

let Bias = 0x8000 in {
  let Expected = "a readable system register, or S<op0>_<op1>_C<n>_C<m>_<op2>" in
  def readable_register : SystemRegisterOperand<15, "Readable">;
  let Expected = "a writable system register, or S<op0>_<op1>_C<n>_C<m>_<op2>" in
  def writable_register : SystemRegisterOperand<15, "Writable">;
}

def MRS : System<1, (outs GPR64:$Rt), (ins readable_register:$name), "mrs", "$Rt, $name"> {
  bits<15> name;
  let selector = {1, name};
}

def MSR : System<0, (outs), (ins writable_register:$name, GPR64:$Rt), "msr", "$name, $Rt"> {
  bits<15> name;
  let selector = {1, name};
}

// With op0 = 0 there are no registers, but assemblers and disassemblers agree to spell the unallocated words as if
// there were. With the zero register, those are what the hints, barriers and processor-state fields leave.
def unallocated_source : SystemRegisterOperand<14> { let Expected = readable_register.Expected; }
def unallocated_selector : SystemRegisterOperand<14> { let Expected = writable_register.Expected; }
def unallocated_selector_zero : SystemRegisterOperand<14> {
  let Valid = [{
    let op1 = field[13:11];
    let CRn = field[10:7];
    let op2 = field[2:0];
    let hint = op1 == 3 && CRn == 2;
    let barrier = op1 == 3 && CRn == 3 && (op2 == 2 || op2 >= 4 && op2 <= 6);
    let state = CRn == 4 && (op1 == 0 && op2 == 5 || op1 == 3 && op2 >= 6);
    !(hint || barrier || state)
  }];
  let Expected = writable_register.Expected;
}

def MRSop0 : System<1, (outs GPR64:$Rt), (ins unallocated_source:$name), "mrs", "$Rt, $name"> {
  bits<14> name;
  let selector = {0b00, name};
}

def MSRop0 : System<0, (outs), (ins unallocated_selector:$name, GPR64common:$Rt), "msr", "$name, $Rt"> {
  bits<14> name;
  let selector = {0b00, name};
}

def MSRop0z : WithoutRegister<(ins unallocated_selector_zero:$name), "msr", "$name, xzr"> {
  bits<14> name;
  let selector = {0b00, name};
}

// That spelling is also read for the words that are allocated.
class GenericSpelling<dag result, code guard> : ParseAlias<"msr\t$name, xzr", result> {
  let TextOperands = [TextOperand<"name", unallocated_selector>];
  let Guard = guard;
  let Expected = writable_register.Expected;
}
class GenericBarrier<Instruction barrier, int op2>
    : GenericSpelling<(barrier "name[6:3]"), "name[13:11] == 3 && name[10:7] == 3 && name[2:0] == " # op2>;

def : GenericSpelling<(HINT "name[6:0]"), "name[13:11] == 3 && name[10:7] == 2">;
def : GenericBarrier<CLREX, 2>;
def : GenericBarrier<DSB, 4>;
def : GenericBarrier<DMB, 5>;
def : GenericBarrier<ISB, 6>;
def : GenericSpelling<(MSRpstateImm4 "concat(name[13:11], name[2:0])", "name[6:3]"), "name[10:7] == 4">;

// Later names that llvm-mc prints for some of the unallocated words whatever the architecture.
class LaterState<string syntax, int op1, int CRm, int op2>
    : InstAlias<syntax, (MSRop0z Selector<0, op1, 4, CRm, op2>.value)>;
foreach on = [0, 1] in {
  defvar mnemonic = !if(on, "smstart", "smstop");
  def : LaterState<mnemonic # "\tsm", 3, !add(2, on), 3>;
  def : LaterState<mnemonic # "\tza", 3, !add(4, on), 3>;
  def : LaterState<mnemonic, 3, !add(6, on), 3>;
  def : LaterState<"msr\tPM, #" # on, 1, !add(2, on), 0>;
}

// Cache, address-translation and TLB operations.

def control_register : Enumeration<4, !foreach(i, !range(16), "c" # i)> { let Expected = "one of c0-c15"; }

class SystemOperation<bit reads, dag outputs, dag source, string mnemonic, string operands>
    : System<reads, outputs, !con((ins imm0_7:$op1, control_register:$Cn, control_register:$Cm, imm0_7:$op2), source),
             mnemonic, operands> {
  bits<3> op1;
  bits<4> Cn;
  bits<4> Cm;
  bits<3> op2;
  let selector = {0b01, op1, Cn, Cm, op2};
}

def SYSxt : SystemOperation<0, (outs), (ins GPR64:$Rt), "sys", "$op1, $Cn, $Cm, $op2, $Rt">;
def SYSLxt : SystemOperation<1, (outs GPR64:$Rt), (ins), "sysl", "$Rt, $op1, $Cn, $Cm, $op2">;
def : InstAlias<"sys\t$op1, $Cn, $Cm, $op2", (SYSxt $op1, $Cn, $Cm, $op2, XZR)>;

class Operation<string syntax, int op1, int Cn, int Cm, int op2> : InstAlias<syntax, (SYSxt op1, Cn, Cm, op2, XZR), 2>;
class OperationOn<string syntax, int op1, int Cn, int Cm, int op2>
    : InstAlias<syntax # ", $Rt", (SYSxt op1, Cn, Cm, op2, $Rt), 2>;

def : Operation<"ic\tialluis", 0, 7, 1, 0>;
def : Operation<"ic\tiallu", 0, 7, 5, 0>;
def : OperationOn<"ic\tivau", 3, 7, 5, 1>;

def : OperationOn<"dc\tzva", 3, 7, 4, 1>;
def : OperationOn<"dc\tivac", 0, 7, 6, 1>;
def : OperationOn<"dc\tisw", 0, 7, 6, 2>;
def : OperationOn<"dc\tcvac", 3, 7, 10, 1>;
def : OperationOn<"dc\tcsw", 0, 7, 10, 2>;
def : OperationOn<"dc\tcvau", 3, 7, 11, 1>;
def : OperationOn<"dc\tcivac", 3, 7, 14, 1>;
def : OperationOn<"dc\tcisw", 0, 7, 14, 2>;

foreach writes = [0, 1] in {
  defvar access = !if(writes, "w", "r");
  foreach level = 1...3 in def : OperationOn<"at\ts1e" # level # access, LevelOp1[level], 7, 8, writes>;
  def : OperationOn<"at\ts1e0" # access, 0, 7, 8, !add(2, writes)>;
  def : OperationOn<"at\ts12e1" # access, 4, 7, 8, !add(4, writes)>;
  def : OperationOn<"at\ts12e0" # access, 4, 7, 8, !add(6, writes)>;
}

foreach shared = [0, 1] in {
  defvar is = !if(shared, "is", "");
  defvar Cm = !if(shared, 3, 7);
  foreach level = 1...3 in {
    def : Operation<"tlbi\t" # !if(!eq(level, 1), "vm", "") # "alle" # level # is, LevelOp1[level], 8, Cm, 0>;
    def : OperationOn<"tlbi\tvae" # level # is, LevelOp1[level], 8, Cm, 1>;
    def : OperationOn<"tlbi\tvale" # level # is, LevelOp1[level], 8, Cm, 5>;
  }
  def : OperationOn<"tlbi\taside1" # is, 0, 8, Cm, 2>;
  def : OperationOn<"tlbi\tvaae1" # is, 0, 8, Cm, 3>;
  def : OperationOn<"tlbi\tvaale1" # is, 0, 8, Cm, 7>;
  def : Operation<"tlbi\talle1" # is, 4, 8, Cm, 4>;
  def : Operation<"tlbi\tvmalls12e1" # is, 4, 8, Cm, 6>;
  def : OperationOn<"tlbi\tipas2e1" # is, 4, 8, !sub(Cm, 3), 1>;
  def : OperationOn<"tlbi\tipas2le1" # is, 4, 8, !sub(Cm, 3), 5>;
}

// Later names that llvm-mc prints whatever the architecture.
foreach level = 1...3 in def : OperationOn<"at\ts1e" # level # "a", LevelOp1[level], 7, 9, 2>;
def : InstAlias<"apas\t$Rt", (SYSxt 6, 7, 0, 0, $Rt), 2>;

// With op0 = 1, the generic spelling of a system register is that of an operation.
foreach reads = [0, 1] in {
  defvar operation = (ins "name >> 11 & 7", "name >> 7 & 15", "name >> 3 & 15", "name & 7");
  def selector_of_operation # reads : SystemRegisterOperand<14> {
    let Bias = 0x4000;
    let Expected = !if(reads, readable_register.Expected, writable_register.Expected);
  }
  let TextOperands = [TextOperand<"name", !cast<Operand>("selector_of_operation" # reads)>] in
  def : ParseAlias<!if(reads, "mrs\t$Rt, $name", "msr\t$name, $Rt"),
                   !if(reads, !setdagop(!con((ins $Rt), operation), SYSLxt),
                       !setdagop(!con(operation, (ins $Rt)), SYSxt))>;
}
