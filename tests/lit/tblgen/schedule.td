// RUN: %exits 1 lockstep lint -I %llvm_include %s | FileCheck %s --implicit-check-not=error:

include "llvm/Target/Target.td"

def ToyInstructions : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstructions; }
def R0 : Register<"r0">;
def Word : RegisterClass<"Toy", [i32], 32, (add R0)>;
def HasVectors : Predicate<"true">;

def Strict : SchedMachineModel { let UnsupportedFeatures = [HasVectors]; }
def Lax : SchedMachineModel { let CompleteModel = false; }
def Unused : SchedMachineModel;
def : ProcessorModel<"strict", Strict, []>;
def : ProcessorModel<"lax", Lax, []>;

def WriteAdd : SchedWrite;
def WriteAliased : SchedWrite;
def WriteForgotten : SchedWrite;
def WriteTwice : WriteSequence<[WriteAdd, WriteAliased]>;
def WriteBroken : WriteSequence<[WriteAdd, WriteForgotten]>;
def Slow : SchedWriteRes<[]> { let SchedModel = Strict; }
def : SchedAlias<WriteAliased, Slow>;
def : WriteRes<WriteAdd, []> { let SchedModel = Strict; }
def : WriteRes<WriteForgotten, []> { let SchedModel = Lax; }

class Op : Instruction {
  let Namespace = "Toy";
  let OutOperandList = (outs);
  let InOperandList = (ins);
}

def ADD : Op, Sched<[WriteAdd]>;
def ALIASED : Op, Sched<[WriteTwice]>;
def FREE : Op, Sched<[]>;
def OVERRIDDEN : Op, Sched<[WriteForgotten]>;
def VECTOR : Op { let Predicates = [HasVectors]; }
def MARKER : Op { let hasNoSchedulingInfo = true; }
def MUL8 : Op;
def MU : Op;
def SHIFTleft : Op;
def DIV : Op;

// CHECK: schedule.td:[[@LINE+1]]:5: error: MUL8high has no scheduling information in the complete model Strict
def MUL8high : Op;
// CHECK: schedule.td:[[@LINE+1]]:5: error: VSHIFT has no scheduling information
def VSHIFT : Op;
// CHECK: schedule.td:[[@LINE+1]]:5: error: ELSEWHERE has no scheduling information
def ELSEWHERE : Op, Sched<[]>;
// CHECK: schedule.td:[[@LINE+1]]:5: error: the complete model Strict has no resources for WriteForgotten, a write of LOAD and 1 more
def LOAD : Op, Sched<[WriteForgotten]>;
def STORE : Op, Sched<[WriteBroken]>;

let SchedModel = Strict in {
  def : InstRW<[Slow], (instrs OVERRIDDEN, COPY)>;
  def : InstRW<[Slow], (instregex "^MUL?[0-9]*$", "SHIFT|DIV")>;
}
def : InstRW<[WriteAdd], (instrs ELSEWHERE, VSHIFT)> { let SchedModel = Lax; }
