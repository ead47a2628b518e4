class SchedReadWrite;
class SchedWrite : SchedReadWrite;
class SchedRead : SchedReadWrite;

// An instruction's scheduling class: a write for each result, then a read for each input.
class Sched<list<SchedReadWrite> operands> {
  list<SchedReadWrite> SchedRW = operands;
}

class SchedMachineModel;
def NoSchedModel : SchedMachineModel;
