// Cortex-A53: in order, and two instructions a cycle. The timings are those that llvm-mca 22 reports.
//
// `lint` holds the model complete. It does not state CompleteModel, so that a description which adds an instruction
// still loads before that is timed.

def CortexA53Model : SchedMachineModel {
  let IssueWidth = 2;
  let MicroOpBufferSize = 0;
  let LoadLatency = 3;
  let MispredictPenalty = 9;
  let PostRAScheduler = true;
}

class A53Write<SchedWrite write, ProcResource unit, int latency, int held = 1> : WriteRes<write, [unit]> {
  let SchedModel = CortexA53Model;
  let Latency = latency;
  let ReleaseAtCycles = [held];
}

class A53Cost<ProcResource unit, int latency, int held = 1> : SchedWriteRes<[unit]> {
  let SchedModel = CortexA53Model;
  let Latency = latency;
  let ReleaseAtCycles = [held];
}

// Each pattern names structure loads or stores, which may also update their base.
multiclass A53Structures<int transfers, list<string> patterns> {
  def NAME : A53Cost<!cast<ProcResource>("A53LoadStore"), !add(3, transfers), transfers>;
  foreach each = patterns in let SchedModel = CortexA53Model in {
    def : InstRW<[!cast<SchedWrite>(NAME)], (instregex each # "$")>;
    def : InstRW<[WriteAdr, !cast<SchedWrite>(NAME)], (instregex each # "_POST")>;
  }
}

let SchedModel = CortexA53Model in {
  def A53Alu : ProcResource<2>;
  def A53Multiply : ProcResource<1>;
  def A53Divide : ProcResource<1>;
  def A53LoadStore : ProcResource<1>;
  def A53Branch : ProcResource<1>;
  def A53FloatAlu : ProcResource<1>;
  def A53FloatMultiply : ProcResource<1>;

  // Integers. These latencies are to the end of the pipeline; most readers have the result sooner.
  foreach write = [WriteImm, WriteI, WriteISReg, WriteIEReg, WriteExtr] in def : A53Write<write, A53Alu, 3>;
  def : A53Write<WriteIS, A53Alu, 2>;
  foreach write = [WriteIM32, WriteIM64] in def : A53Write<write, A53Multiply, 4>;
  foreach write = [WriteID32, WriteID64] in def : A53Write<write, A53Divide, 4>;
  foreach write = [WriteBr, WriteBrReg, WriteSys, WriteBarrier, WriteHint] in def : A53Write<write, A53Branch, 1>;

  // Forwarding. The shifter, the multiplier and the divider need their inputs a stage before the adder does.
  defvar forwarded = [WriteImm, WriteI, WriteISReg, WriteIEReg, WriteIS, WriteIM32, WriteIM64, WriteID32, WriteID64];
  def A53ToAdder : SchedReadAdvance<2, forwarded>;
  def A53ToShifter : SchedReadAdvance<1, forwarded>;
  def A53Shifted : SchedReadVariant<[SchedVar<RegShiftedPred, [A53ToShifter]>, SchedVar<NoSchedPred, [A53ToAdder]>]>;
  def A53Extended : SchedReadVariant<[SchedVar<RegExtendedPred, [A53ToShifter]>, SchedVar<NoSchedPred, [A53ToAdder]>]>;
  def : SchedAlias<ReadISReg, A53Shifted>;
  def : SchedAlias<ReadIEReg, A53Extended>;
  foreach read = [ReadI, ReadIMA] in def : ReadAdvance<read, 2, forwarded>;
  foreach read = [ReadIM, ReadID] in def : ReadAdvance<read, 1, forwarded>;

  // Memory.
  foreach write = [WriteLD, WriteLDIdx, WriteLDHi, WriteVLD, WriteST, WriteSTIdx, WriteSTP, WriteVST] in
    def : A53Write<write, A53LoadStore, 4>;
  def : WriteRes<WriteAdr, []>;
  def A53StoreExclusive : WriteSequence<[WriteST, WriteLD]>;
  def : SchedAlias<WriteSTX, A53StoreExclusive>;

  // Floating point and vectors.
  foreach write = [WriteF, WriteFCmp, WriteFCvt, WriteFCopy, WriteFImm, WriteVd, WriteVq] in
    def : A53Write<write, A53FloatAlu, 6>;
  def : A53Write<WriteFMul, A53FloatMultiply, 6>;
  def : A53Write<WriteFDiv, A53FloatMultiply, 33, 29>;

  def A53MultiplyAdd : A53Cost<A53FloatMultiply, 10>;
  def A53DivideSingle : A53Cost<A53FloatMultiply, 18, 14>;
  def A53RootSingle : A53Cost<A53FloatMultiply, 17, 13>;
  def A53RootDouble : A53Cost<A53FloatMultiply, 32, 28>;
  def : InstRW<[A53MultiplyAdd], (instregex "F(MADD|MSUB|NMADD|NMSUB|MLA|MLS)")>;
  def : InstRW<[A53DivideSingle], (instrs FDIVSrr, FDIVv2f32, FDIVv4f32)>;
  def : InstRW<[WriteFDiv], (instrs FDIVv2f64)>;
  def : InstRW<[A53RootSingle], (instregex "(FSQRT|FRSQRT|URSQRT).*32$")>;
  def : InstRW<[A53RootDouble], (instregex "(FSQRT|FRSQRT).*64$")>;
}

// Structures, by the cycles for which they hold the unit. Any other takes one.
defm A53Structure2 : A53Structures<2, ["LD(1Two|3R|4R)v[0-9]+.", "LD2Twov(8b|4h|2s)", "(LD3|LD4|ST3|ST4)i[0-9]+",
                                       "ST1(Three|Four)v[0-9]+.", "ST2Twov(16b|8h|4s|2d)", "ST(3Three|4Four)v2d"]>;
defm A53Structure3 : A53Structures<3, ["LD1Threev[0-9]+.", "LD3Threev2d", "ST(3Three|4Four)v[0-9]+[bhs]"]>;
defm A53Structure4 : A53Structures<4, ["LD1Fourv[0-9]+.", "LD2Twov(16b|8h|4s|2d)", "LD3Threev[0-9]+[bhs]",
                                       "LD4Fourv2d"]>;
defm A53Structure5 : A53Structures<5, ["LD4Fourv[0-9]+[bhs]"]>;
