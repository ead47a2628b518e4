// Every A64 instruction is one 32-bit word.
class A64<dag outputs, dag inputs, string mnemonic, string operands> : Instruction {
  let Namespace = "AArch64";
  let Size = 4;
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = mnemonic # !if(!empty(operands), "", "\t" # operands);

  field bits<32> Inst;
  field bits<32> SoftFail = 0;
  field bits<32> IgnoredBits = 0;
}

// What differs between the 32- and 64-bit forms of an integer instruction.
class Width<string letter, int size_> {
  // The W or X in a record's name.
  string suffix = letter;
  int size = size_;
  bit sf = !eq(size_, 64);
  RegisterClass gpr = !cast<RegisterClass>("GPR" # size_);
  RegisterClass gpr_sp = !cast<RegisterClass>("GPR" # size_ # "sp");
  Register zero = !cast<Register>(letter # "ZR");
  string sp = !if(sf, "SP", "WSP");
  Operand any = !cast<Operand>("any" # size_);
  // A bit number in a 6-bit field.
  Operand bit_number = !if(sf, imm0_63, bit_number32);
}

def Width32 : Width<"W", 32>;
def Width64 : Width<"X", 64>;
defvar Widths = [Width32, Width64];
