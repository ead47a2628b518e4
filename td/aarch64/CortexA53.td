// Cortex-A53: in order, and two instructions a cycle.

def CortexA53Model : SchedMachineModel {
  let IssueWidth = 2;
  let LoadLatency = 3;
}

let SchedModel = CortexA53Model in {
  def A53Alu : ProcResource<2>;
  def A53Multiply : ProcResource<1>;
  def A53Divide : ProcResource<1>;
  def A53LoadStore : ProcResource<1>;
  def A53Branch : ProcResource<1>;
  def A53FloatAlu : ProcResource<1>;
  def A53FloatMultiply : ProcResource<1>;
}

class A53Write<SchedWrite write, ProcResource unit, int latency, int held = 1> : WriteRes<write, [unit]> {
  let SchedModel = CortexA53Model;
  let Latency = latency;
  let ReleaseAtCycles = [held];
}

// Latencies are those seen by a dependent instruction, with forwarding.
foreach write = [WriteImm, WriteI] in def : A53Write<write, A53Alu, 1>;
foreach write = [WriteISReg, WriteIEReg, WriteIS, WriteExtr] in def : A53Write<write, A53Alu, 2>;
def : A53Write<WriteIM32, A53Multiply, 3>;
def : A53Write<WriteIM64, A53Multiply, 4>;
def : A53Write<WriteID32, A53Divide, 8, 8>;
def : A53Write<WriteID64, A53Divide, 12, 12>;
foreach write = [WriteBr, WriteBrReg, WriteSys, WriteBarrier, WriteHint] in def : A53Write<write, A53Branch, 1>;

foreach write = [WriteLD, WriteLDIdx] in def : A53Write<write, A53LoadStore, 3>;
def : A53Write<WriteLDHi, A53LoadStore, 4>;
def : A53Write<WriteVLD, A53LoadStore, 5, 2>;
foreach write = [WriteST, WriteSTIdx, WriteSTP] in def : A53Write<write, A53LoadStore, 1>;
def : A53Write<WriteSTX, A53LoadStore, 3>;
def : A53Write<WriteVST, A53LoadStore, 1, 2>;
let SchedModel = CortexA53Model, NumMicroOps = 0 in
def : WriteRes<WriteAdr, []>;

foreach write = [WriteF, WriteFCvt, WriteVd] in def : A53Write<write, A53FloatAlu, 4>;
foreach write = [WriteFCmp, WriteFCopy, WriteFImm] in def : A53Write<write, A53FloatAlu, 3>;
def : A53Write<WriteVq, A53FloatAlu, 4, 2>;
def : A53Write<WriteFMul, A53FloatMultiply, 4>;
def : A53Write<WriteFDiv, A53FloatMultiply, 22, 19>;
