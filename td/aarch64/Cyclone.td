// Cyclone: out of order, and six micro-operations a cycle. The timings, units and queues are those that llvm-mca 22
// reports. As with the Cortex-A53, `lint` holds the model complete.

def CycloneModel : SchedMachineModel {
  let IssueWidth = 6;
  let MicroOpBufferSize = 192;
  let LoadLatency = 4;
  let MispredictPenalty = 16;
}

class CycloneUnit<int units, int queue = -1> : ProcResource<units> {
  let SchedModel = CycloneModel;
  let BufferSize = queue;
}

class CyclonePart<ProcResource whole, int units, int queue = -1> : CycloneUnit<units, queue> {
  let Super = whole;
}

// Four integer pipes and three vector ones, some of which can do more than the rest.
def CycloneInteger : CycloneUnit<4, 48>;
def CycloneShift : CyclonePart<CycloneInteger, 2, 24>;
def CycloneBranch : CyclonePart<CycloneInteger, 2, 24>;
def CycloneIndirect : CyclonePart<CycloneBranch, 1>;
def CycloneMultiply : CyclonePart<CycloneIndirect, 1, 32>;
def CycloneDivideStart : CyclonePart<CycloneBranch, 1, 16>;
def CycloneDivide : CycloneUnit<1>;
def CycloneLoadStore : CycloneUnit<2, 28>;
def CycloneVector : CycloneUnit<3, 48>;
def CycloneVectorMultiply : CyclonePart<CycloneVector, 2, 32>;
def CycloneCompare : CyclonePart<CycloneVectorMultiply, 1, 16>;
def CycloneVectorSlow : CyclonePart<CycloneVector, 1, 16>;
def CycloneFloatDivide : CycloneUnit<2>;

class CycloneWrite<SchedWrite write, list<ProcResourceKind> units, int latency, list<int> held = []>
    : WriteRes<write, units> {
  let SchedModel = CycloneModel;
  let Latency = latency;
  let ReleaseAtCycles = held;
}

class CycloneCost<list<ProcResourceKind> units, int latency, list<int> held = []> : SchedWriteRes<units> {
  let SchedModel = CycloneModel;
  let Latency = latency;
  let ReleaseAtCycles = held;
}

foreach latency = 2...5 in def CycloneVector # latency : CycloneCost<[CycloneVector], latency>;
foreach latency = [3, 4, 5, 8, 10] in def CycloneProduct # latency : CycloneCost<[CycloneVectorMultiply], latency>;
foreach latency = [2, 3, 6] in def CycloneSlow # latency : CycloneCost<[CycloneVectorSlow], latency>;

let SchedModel = CycloneModel in {
  // Integers.
  foreach write = [WriteImm, WriteI, WriteAdr] in def : CycloneWrite<write, [CycloneInteger], 1>;
  def : CycloneWrite<WriteIS, [CycloneShift], 1>;
  foreach write = [WriteISReg, WriteIEReg] in def : CycloneWrite<write, [CycloneShift], 2, [2]>;
  def CycloneExtract : WriteSequence<[WriteIS], 2>;
  def : SchedAlias<WriteExtr, CycloneExtract>;
  def : CycloneWrite<WriteIM32, [CycloneMultiply], 4>;
  def : CycloneWrite<WriteIM64, [CycloneMultiply], 5>;
  def : CycloneWrite<WriteID32, [CycloneDivideStart, CycloneDivide], 10, [2, 10]>;
  def : CycloneWrite<WriteID64, [CycloneDivideStart, CycloneDivide], 13, [2, 13]>;
  foreach read = [ReadExtrHi, ReadAdrBase] in def : ReadAdvance<read, 1>;
  def : ReadAdvance<ReadIMA, 4, [WriteIM64]>;

  def : CycloneWrite<WriteBr, [CycloneBranch], 0>;
  def : CycloneWrite<WriteBrReg, [CycloneIndirect], 0>;
  def : CycloneWrite<WriteSys, [], 1>;
  def : CycloneWrite<WriteHint, [], 0>;
  def : CycloneWrite<WriteBarrier, [CycloneLoadStore], 1>;
  def : InstRW<[WriteI], (instrs ISB)>;

  // Memory. An offset in a register goes through a shifter first, and a stored pair is joined in a vector pipe.
  foreach write = [WriteLD, WriteST] in def : CycloneWrite<write, [CycloneLoadStore], 4>;
  def : CycloneWrite<WriteLDHi, [], 4>;
  def CycloneLoadIndexed : WriteSequence<[WriteIS, WriteLD]>;
  def CycloneStoreIndexed : WriteSequence<[WriteIS, WriteST]>;
  def CycloneStorePair : WriteSequence<[WriteVq, WriteST]>;
  def CycloneStoreExclusive : WriteSequence<[WriteST, WriteLD]>;
  def : SchedAlias<WriteLDIdx, CycloneLoadIndexed>;
  def : SchedAlias<WriteSTIdx, CycloneStoreIndexed>;
  def : SchedAlias<WriteSTP, CycloneStorePair>;
  def : SchedAlias<WriteSTX, CycloneStoreExclusive>;
  def : InstRW<[WriteLD], (instrs PRFMroW, PRFMroX)>;
  def : InstRW<[WriteST, WriteST], (instrs STPQi)>;

  // A move between the banks goes through a load/store unit.
  foreach write = [WriteVLD, WriteFCopy] in def : CycloneWrite<write, [CycloneLoadStore], 5>;
  def : SchedAlias<WriteVST, WriteST>;
  def CycloneCopyAndShuffle : WriteSequence<[WriteFCopy, WriteVq]>;
  def CycloneLaneToInteger : WriteSequence<[WriteLD, WriteI]>;
  def CycloneIntegerToFloat : WriteSequence<[WriteFCopy, CycloneVector5]>;
  def : SchedAlias<WriteFCvt, CycloneCopyAndShuffle>;
  def : InstRW<[WriteLD], (instrs FMOVSWr, FMOVDXr, FMOVDXHighr)>;
  def : InstRW<[CycloneCopyAndShuffle], (instregex "(DUP|INS)v")>;
  def : InstRW<[CycloneLaneToInteger], (instregex "(SMOV|UMOV)")>;
  def : InstRW<[CycloneIntegerToFloat], (instregex "(SCVTF|UCVTF)[SU][WX]")>;

  // Floating point.
  foreach write = [WriteF, WriteFImm, WriteVd, WriteVq] in def : CycloneWrite<write, [CycloneVector], 2>;
  def : CycloneWrite<WriteFCmp, [CycloneCompare], 4>;
  def : CycloneWrite<WriteFMul, [CycloneVectorMultiply], 4>;
  def : CycloneWrite<WriteFDiv, [CycloneVectorSlow, CycloneFloatDivide], 17, [2, 17]>;
  def : InstRW<[CycloneVector2], (instrs FCVTDHr, FCVTDSr, FCVTSHr)>;
  def : InstRW<[CycloneVector3], (instregex "F(MAX|MIN)(NM)?([SD]rr|P?v2|P?v4)", "FAC(GE|GT)", "FCM(EQ|GT|LE|LT)")>;
  def : InstRW<[CycloneVector4], (instregex "F(ADD|SUB|ABD).*(Srr|32p?)$", "FCVT(HD|HS|SD)r", "F(MAX|MIN)(NM)?V",
                                            "FRECP(E|X)", "U(RECPE|RSQRTE)")>;
  def : InstRW<[CycloneVector5], (instregex "F(ADD|SUB|ABD).*(Drr|64p?)$")>;
  def : InstRW<[CycloneProduct4], (instregex "FRSQRTE")>;
  def : InstRW<[CycloneProduct5], (instregex "F(MUL|NMUL)Drr", "FMULX?(v2f64|v2i64|64)")>;
  def : InstRW<[CycloneProduct8], (instregex "F(MADD|MSUB|NMADD|NMSUB)S", "FMLA(v1|v2f32|v2i32|v4f32)", "FRECPSv")>;
  def : InstRW<[CycloneProduct10], (instregex "F(MADD|MSUB|NMADD|NMSUB)D", "F(MLA|MLS)v2.64", "FRSQRTSv")>;

  // Integer vectors. An accumulator is needed a cycle later than the factors.
  def CycloneAccumulator : SchedReadAdvance<1, [CycloneProduct4]>;
  def : InstRW<[CycloneVector3], (instregex "(ABS|ADDV|CMEQ|CMGE|CMGT|CMHI|CMHS|CMLE|CMLT|SQABS|SQNEG|SUQADD|USQADD)",
                                            "(S|U)(QADD|QSUB|QRSHL|RSHL|RSHRv|ABD|ADDLV|MAX|MIN)")>;
  def : InstRW<[CycloneVector4], (instregex "(ADDHN|SUBHN|RADDHN|RSUBHN|SHRN|RSHRN)", "(SQ|UQ)(R?SHRU?Nv|XTU?N)")>;
  def : InstRW<[CycloneProduct3], (instregex "(S|U)(ABA|ADALP|R?SRAv)")>;
  def : InstRW<[CycloneProduct4], (instregex "(MULv|SMULLv|UMULLv|SQDMULH|SQDMULLv|SQRDMUL)")>;
  def : InstRW<[CycloneProduct4, CycloneAccumulator], (instregex "(ML|SML|UML|SQDML)[AS]")>;

  def : InstRW<[CycloneSlow2], (instregex "(AES|SHA1H|SHA1SU|SHA256SU0)")>;
  def : InstRW<[CycloneSlow3], (instregex "(PMUL|SHA256SU1)")>;
  def : InstRW<[CycloneSlow6], (instregex "SHA(1C|1M|1P|256H)")>;
}

// A structure load or store is some transfers of 16 bytes and some shuffles. Each may also update its base.
multiclass CycloneStructures<int transfers, int shuffles, int latency, list<string> patterns> {
  let NumMicroOps = !add(transfers, shuffles) in
  def NAME : CycloneCost<[CycloneLoadStore, CycloneVector], latency, [transfers, shuffles]>;
  foreach each = patterns in let SchedModel = CycloneModel in {
    def : InstRW<[!cast<SchedWrite>(NAME)], (instregex each # "$")>;
    def : InstRW<[WriteAdr, !cast<SchedWrite>(NAME)], (instregex each # "_POST")>;
  }
}

defm CycloneLoad20 : CycloneStructures<2, 0, 5, ["LD1(Three|Four)v(8b|4h|2s|1d)", "LD1Twov(16b|8h|4s|2d)"]>;
defm CycloneLoad30 : CycloneStructures<3, 0, 5, ["LD1Threev(16b|8h|4s|2d)"]>;
defm CycloneLoad40 : CycloneStructures<4, 0, 5, ["LD1Fourv(16b|8h|4s|2d)"]>;
defm CycloneLoad11 : CycloneStructures<1, 1, 7, ["LD1(Rv[0-9]+.|i[0-9]+)"]>;
defm CycloneLoad12 : CycloneStructures<1, 2, 7, ["LD2(Rv[0-9]+.|i[0-9]+)", "LD2Twov(8b|4h|2s|1d)"]>;
defm CycloneLoad22 : CycloneStructures<2, 2, 7, ["LD2Twov(16b|8h|4s|2d)"]>;
defm CycloneLoad13 : CycloneStructures<1, 3, 7, ["LD3(Rv[0-9]+[bhs]|i8|i16|i32)"]>;
defm CycloneLoad23 : CycloneStructures<2, 3, 7, ["LD3(Rv.d|i64)", "LD3Threev(8b|4h|2s|1d)"]>;
defm CycloneLoad33 : CycloneStructures<3, 3, 7, ["LD3Threev(16b|8h|4s|2d)"]>;
defm CycloneLoad14 : CycloneStructures<1, 4, 7, ["LD4(Rv[0-9]+[bhs]|i8|i16|i32)"]>;
defm CycloneLoad24 : CycloneStructures<2, 4, 7, ["LD4(Rv.d|i64)", "LD4Fourv(8b|4h|2s|1d)"]>;
defm CycloneLoad48 : CycloneStructures<4, 8, 9, ["LD4Fourv(16b|8h|4s|2d)"]>;

defm CycloneStore20 : CycloneStructures<2, 0, 4, ["ST1Twov(16b|8h|4s|2d)"]>;
defm CycloneStore30 : CycloneStructures<3, 0, 4, ["ST1Threev(16b|8h|4s|2d)"]>;
defm CycloneStore40 : CycloneStructures<4, 0, 4, ["ST1Fourv(16b|8h|4s|2d)"]>;
defm CycloneStore11 : CycloneStructures<1, 1, 6, ["ST(1Two|2Two)v(8b|4h|2s|1d)", "ST(1|2)i[0-9]+", "ST3i(8|16|32)"]>;
defm CycloneStore21 : CycloneStructures<2, 1, 6, ["ST1Threev(8b|4h|2s|1d)"]>;
defm CycloneStore22 : CycloneStructures<2, 2, 6, ["ST(1Four|3Three)v(8b|4h|2s|1d)", "ST2Twov(16b|8h|4s|2d)",
                                                  "ST(3|4)i64"]>;
defm CycloneStore33 : CycloneStructures<3, 3, 6, ["ST3Threev(16b|8h|4s|2d)"]>;
defm CycloneStore12 : CycloneStructures<1, 2, 8, ["ST4i(8|16|32)"]>;
defm CycloneStore24 : CycloneStructures<2, 4, 8, ["ST4Fourv(8b|4h|2s|1d)"]>;
defm CycloneStore48 : CycloneStructures<4, 8, 8, ["ST4Fourv(16b|8h|4s|2d)"]>;
