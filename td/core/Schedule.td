// Machine models, in LLVM's vocabulary. An instruction names its writes and reads, and each model says what they cost.
// docs/scheduling.md shows the effect of every field. A latency or a count of cycles above 255 counts as 255.

class Predicate;

class SchedReadWrite;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;

// Of a divide or a square root: in a model that says nothing of it, it takes HighLatency.
class HighLatencyWrite : SchedWrite;

// A read with no advance.
def ReadDefault : SchedRead;

// An instruction's scheduling class: a write for each result, then a read for each register that it reads.
class Sched<list<SchedReadWrite> operands> {
  list<SchedReadWrite> SchedRW = operands;
}

// A negative figure asks for the default.
class SchedMachineModel {
  // Micro-operations in a cycle.
  int IssueWidth = 1;
  // 0 or 1 for an in-order core. Otherwise, how many micro-operations an out-of-order one has in flight.
  int MicroOpBufferSize = 0;
  // If not 0, only a loop of at most this many micro-operations is trusted to overlap its iterations.
  int LoopMicroOpBufferSize = 0;
  // A floor on every latency, forwarded or not.
  int MinLatency = 0;
  // For writes of which the model says nothing: that of a load, and a HighLatencyWrite. Any other takes one cycle.
  int LoadLatency = 4;
  int HighLatency = 10;
  // The greater it is, the earlier the condition of a branch is computed.
  int MispredictPenalty = 10;
  // Whether to schedule again after register allocation.
  bit PostRAScheduler = false;
  // If true, a description in which the model cannot time some instruction does not load; if unset, `lint` objects.
  bit CompleteModel = ?;
  // An instruction with one of these predicates need not be timed.
  list<Predicate> UnsupportedFeatures = [];
  // If false, two InstRW records may list one instruction, and the later wins.
  bit FullInstRWOverlapCheck = true;
  // A processor with no model is left unscheduled.
  bit NoModel = false;
}

let NoModel = true in
def NoSchedModel : SchedMachineModel;

// A resource belongs to the model in its SchedModel field, and to any model that uses it.
class ProcResourceKind {
  // In an out-of-order core, how many instructions may wait for it before dispatch stops. With 0 an instruction is not
  // dispatched until it can start, and with -1 there is no limit but MicroOpBufferSize.
  int BufferSize = -1;
  SchedMachineModel SchedModel = ?;
}

class ProcResourceUnits<int units> : ProcResourceKind {
  int NumUnits = units;
  // A wider resource that this is part of. To hold a unit of this is also to hold one of that.
  ProcResourceKind Super = ?;
}

// Some identical units. An instruction takes whichever is free first.
class ProcResource<int units> : ProcResourceUnits<units>;

// Any one unit of any of the members.
class ProcResGroup<list<ProcResource> resources> : ProcResourceKind {
  list<ProcResource> Resources = resources;
}

class ProcWriteResources<list<ProcResourceKind> resources> {
  list<ProcResourceKind> ProcResources = resources;
  // Each resource is held for the difference of these. Where a list stops short, they are 1 and 0.
  list<int> ReleaseAtCycles = [];
  list<int> AcquireAtCycles = [];
  // The older name of ReleaseAtCycles.
  list<int> ResourceCycles = [];
  // Cycles until the result can be read.
  int Latency = 1;
  int NumMicroOps = 1;
  // It must be the first of its cycle, the last, or both.
  bit BeginGroup = false;
  bit EndGroup = false;
  bit SingleIssue = false;
  // An in-order core writes results in order, so a quick instruction waits behind a slow one, unless either has this.
  bit RetireOOO = false;
  // The processor lacks it: the model is complete without it, and the defaults apply.
  bit Unsupported = false;
  SchedMachineModel SchedModel = ?;
}

// What one of the target's writes costs in a model.
class WriteRes<SchedWrite write, list<ProcResourceKind> resources> : ProcWriteResources<resources> {
  SchedWrite WriteType = write;
}

// A new write together with its cost, for an InstRW, an alias or a variant.
class SchedWriteRes<list<ProcResourceKind> resources> : SchedWrite, ProcWriteResources<resources>;

// Forwarding: the read may come so many cycles sooner after one of the writes, or after any if none is listed.
class ProcReadAdvance<int cycles, list<SchedWrite> writes = []> {
  int Cycles = cycles;
  list<SchedWrite> ValidWrites = writes;
  bit Unsupported = false;
  SchedMachineModel SchedModel = ?;
}

class ReadAdvance<SchedRead read, int cycles, list<SchedWrite> writes = []> : ProcReadAdvance<cycles, writes> {
  SchedRead ReadType = read;
}

class SchedReadAdvance<int cycles, list<SchedWrite> writes = []> : SchedRead, ProcReadAdvance<cycles, writes>;

def NoReadAdvance : SchedReadAdvance<0>;
def NoWrite : SchedWriteRes<[]> { let Latency = 0; let NumMicroOps = 0; }

// One write made of several, all `repeat` times over. Their latencies, micro-operations and resources add.
class WriteSequence<list<SchedWrite> writes, int repeat = 1> : SchedWrite {
  list<SchedWrite> Writes = writes;
  int Repeat = repeat;
  SchedMachineModel SchedModel = ?;
}

// core/SchedulePredicates.td has the kinds.
class SchedPredicateBase;

class SchedVar<SchedPredicateBase predicate, list<SchedReadWrite> selected> {
  SchedPredicateBase Predicate = predicate;
  list<SchedReadWrite> Selected = selected;
}

// The first choice whose predicate holds. Several writes in a choice are a sequence, unless the variant is Variadic:
// then they are for several results.
class SchedVariant<list<SchedVar> variants> {
  list<SchedVar> Variants = variants;
  bit Variadic = false;
  SchedMachineModel SchedModel = ?;
}

class SchedWriteVariant<list<SchedVar> variants> : SchedWrite, SchedVariant<variants>;
class SchedReadVariant<list<SchedVar> variants> : SchedRead, SchedVariant<variants>;

// In one model, `match` stands for `alias`. With no SchedModel it is of the alias's model.
class SchedAlias<SchedReadWrite match, SchedReadWrite alias> {
  SchedReadWrite MatchRW = match;
  SchedReadWrite AliasRW = alias;
  SchedMachineModel SchedModel = ?;
}

// (instrs ADDWri, SUBWri), and (instregex "LDP.*i$"), which matches from the start of a record's name. They combine
// with add, sub and `and`.
def instrs;
def instregex;

// In one model, replaces the scheduling class of some instructions.
class InstRW<list<SchedReadWrite> operands, dag instructions> {
  list<SchedReadWrite> OperandReadWrites = operands;
  dag Instrs = instructions;
  SchedMachineModel SchedModel = ?;
}
