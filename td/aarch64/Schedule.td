// The kinds of result and input to which a scheduling model gives latencies.

def WriteImm : SchedWrite;     // move wide
def WriteI : SchedWrite;       // simple integer operation
def WriteISReg : SchedWrite;   // with a shifted register
def WriteIEReg : SchedWrite;   // with an extended register
def WriteIS : SchedWrite;      // shift or bit-field move
def WriteExtr : SchedWrite;    // extract from a pair
def WriteIM32 : SchedWrite;    // multiply
def WriteIM64 : SchedWrite;
def WriteID32 : SchedWrite;    // divide
def WriteID64 : SchedWrite;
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
def WriteFDiv : SchedWrite;
def WriteVd : SchedWrite;      // 64-bit vector operation
def WriteVq : SchedWrite;      // 128-bit vector operation
def WriteVLD : SchedWrite;     // structure load
def WriteVST : SchedWrite;

def ReadI : SchedRead;
def ReadISReg : SchedRead;     // the register that is shifted
def ReadIEReg : SchedRead;     // the register that is extended
def ReadIM : SchedRead;        // a factor
def ReadIMA : SchedRead;       // the addend of a multiply
def ReadID : SchedRead;
