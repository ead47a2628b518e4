class SchedReadWrite;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;

// An instruction's scheduling class: a write for each result, then a read for each input.
class Sched<list<SchedReadWrite> operands> {
  list<SchedReadWrite> SchedRW = operands;
}

class SchedMachineModel {
  // Micro-operations in a cycle.
  int IssueWidth = 1;
  // Of a load for whose write the model has no WriteRes. Any other such write takes one cycle.
  int LoadLatency = 4;
  // A processor with no model is left unscheduled.
  bit NoModel = false;
}

let NoModel = true in
def NoSchedModel : SchedMachineModel;

// A WriteRes belongs to the model in its SchedModel field. So does a resource, and to any model that uses it.
class ProcResourceUnits<int units> {
  int NumUnits = units;
  SchedMachineModel SchedModel = ?;
}

// Some identical units. An instruction takes whichever is free first.
class ProcResource<int units> : ProcResourceUnits<units>;

// What a write costs in one model. A figure above 255 counts as 255.
class WriteRes<SchedWrite write, list<ProcResourceUnits> resources> {
  SchedWrite WriteType = write;
  list<ProcResourceUnits> ProcResources = resources;
  // How long each resource is held; one cycle where the list stops short.
  list<int> ReleaseAtCycles = [];
  // Cycles until the result can be read.
  int Latency = 1;
  int NumMicroOps = 1;
  SchedMachineModel SchedModel = ?;
}
