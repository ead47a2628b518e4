// Pairs that some cores run as one instruction. A processor lists those that it has, and -mattr changes them.

// An operation with an immediate, or with a register that is not shifted.
class IsPlain<list<string> operations> : CheckAll<[
  CheckOpcode<!listflatten(!foreach(operation, operations, !foreach(form, ["Wri", "Xri", "Wrs", "Xrs"],
                                                                    !cast<Instruction>(operation # form))))>,
  CheckNot<RegShiftedPred.Pred>
]>;

def FuseArithmeticBcc : SimpleFusion<"arith-bcc-fusion", "HasArithmeticBccFusion", "Fuse a compare with its branch",
                                     IsPlain<["ADDS", "SUBS", "ANDS"]>, CheckOpcode<[Bcc]>>;

def FuseArithmeticCbz : SimpleFusion<"arith-cbz-fusion", "HasArithmeticCbzFusion",
                                     "Fuse an operation with the branch that compares its result to zero",
                                     IsPlain<["ADD", "SUB", "AND", "ORR", "EOR"]>,
                                     CheckOpcode<[CBZW, CBZX, CBNZW, CBNZX]>>;

def FuseAES : SimpleFusion<"fuse-aes", "HasFuseAES", "Fuse an AES round with its mixing of columns",
                           CheckOpcode<[AESErr, AESDrr]>, CheckOpcode<[AESMCrr, AESIMCrr]>>;
