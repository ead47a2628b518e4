// The kinds of result and input to which a scheduling model gives latencies.

def WriteImm : SchedWrite;     // move wide
def WriteI : SchedWrite;       // simple integer operation
def WriteISReg : SchedWrite;   // with a shifted register
def WriteIEReg : SchedWrite;   // with an extended register
def WriteIS : SchedWrite;      // shift or bit-field move
def WriteExtr : SchedWrite;    // extract from a pair
def WriteIM32 : SchedWrite;    // multiply
def WriteIM64 : SchedWrite;
def WriteBr : SchedWrite;      // direct branch
def WriteBrReg : SchedWrite;   // indirect branch
def WriteLD : SchedWrite;      // load
def WriteLDIdx : SchedWrite;   // load with a register offset
def WriteLDHi : SchedWrite;    // second register of a pair
def WriteAdr : SchedWrite;     // updated base register
def WriteST : SchedWrite;      // store
def WriteSTIdx : SchedWrite;
def WriteSTP : SchedWrite;
def WriteSTX : SchedWrite;     // status of an exclusive store
def WriteSys : SchedWrite;
def WriteBarrier : SchedWrite;
def WriteHint : SchedWrite;

def WriteF : SchedWrite;       // simple floating-point operation
def WriteFCmp : SchedWrite;
def WriteFCvt : SchedWrite;
def WriteFCopy : SchedWrite;   // move between banks
def WriteFImm : SchedWrite;
def WriteFMul : SchedWrite;
def WriteVd : SchedWrite;      // 64-bit vector operation
def WriteVq : SchedWrite;      // 128-bit vector operation
def WriteVLD : SchedWrite;     // structure load
def WriteVST : SchedWrite;

// Divides and square roots.
def WriteID32 : HighLatencyWrite;
def WriteID64 : HighLatencyWrite;
def WriteFDiv : HighLatencyWrite;

def ReadI : SchedRead;
def ReadISReg : SchedRead;     // the register that is shifted
def ReadIEReg : SchedRead;     // the register that is extended
def ReadIM : SchedRead;        // a factor
def ReadIMA : SchedRead;       // the addend of a multiply
def ReadID : SchedRead;
def ReadExtrHi : SchedRead;    // the upper register of an extract
def ReadAdrBase : SchedRead;   // a base to which a register is added
def ReadST : SchedRead;        // what is stored there

// No instruction of Armv8.0 has these, but a model written for LLVM names them.
def WriteAtomic : SchedWrite;
def ReadVLD : SchedRead;

// For variants.
def RegShiftedPred : MCSchedPredicate<CheckAll<[CheckIsRegOperand<2>, CheckOperands<[{ (shift & 63) != 0 }]>]>>;
def RegExtendedPred : MCSchedPredicate<CheckAll<[CheckIsImmOperand<3>, CheckOperands<[{ extend != 0 }]>,
                                                 CheckNot<CheckIsImmOperand<4>>]>>;
def ScaledIdxPred : SchedPredicate<[{ scaled != 0 }]>;
