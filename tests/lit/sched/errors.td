// Mistakes in a model are refused at their lines. `lint` defines the macro that chooses one.
// DEFINE: %{lint} = %exits 1 lockstep lint %s -I %root/td

include "aarch64/AArch64.td"

def Toy : SchedMachineModel { let CompleteModel = false; }
def : ProcessorModel<"toy", Toy, []>;

let SchedModel = Toy in {
def Unit : ProcResource<1>;
def Quick : SchedWriteRes<[Unit]>;

// RUN: %{lint} -DREGEX | FileCheck %s --check-prefix=REGEX
#ifdef REGEX
// REGEX: errors.td:[[@LINE+1]]:1: error: instregex "ADDWrii" matches no instruction; did you mean "ADDWri"?
def : InstRW<[Quick], (instregex "SUBW", "ADDWrii")>;
#endif

// RUN: %{lint} -DSYNTAX | FileCheck %s --check-prefix=SYNTAX
#ifdef SYNTAX
// SYNTAX: errors.td:[[@LINE+1]]:1: error: invalid regular expression
def : InstRW<[Quick], (instregex "ADD[WX")>;
#endif

// RUN: %{lint} -DOVERLAP | FileCheck %s --check-prefix=OVERLAP
#ifdef OVERLAP
def : InstRW<[Quick], (instregex "ADDW")>;
// OVERLAP: errors.td:[[@LINE+2]]:1: error: two InstRW records of Toy list ADDWri; narrow one
// OVERLAP: errors.td:[[@LINE-2]]:1: note: the other is here
def : InstRW<[Quick], (instrs ADDWri)>;
#endif

// RUN: %{lint} -DTWICE | FileCheck %s --check-prefix=TWICE
#ifdef TWICE
def : WriteRes<WriteI, [Unit]>;
// TWICE: errors.td:[[@LINE+1]]:1: error: Toy has a WriteRes for WriteI already; remove one
def : SchedAlias<WriteI, Quick>;
#endif

// RUN: %{lint} -DCIRCLE | FileCheck %s --check-prefix=CIRCLE
#ifdef CIRCLE
// CIRCLE: error: {{WriteI|Again}} is an alias, a variant or a sequence of itself
def Again : WriteSequence<[Quick, WriteI]>;
def : SchedAlias<WriteI, Again>;
#endif

// RUN: %{lint} -DCYCLES | FileCheck %s --check-prefix=CYCLES
#ifdef CYCLES
// CYCLES: errors.td:[[@LINE+1]]:1: error: there are more cycle counts than resources
def : WriteRes<WriteI, [Unit]> { let ResourceCycles = [1, 2]; }
#endif

// RUN: %{lint} -DPREDICATE | FileCheck %s --check-prefix=PREDICATE
#ifdef PREDICATE
// PREDICATE: errors.td:[[@LINE+1]]:5: error: in Predicate: {{.*}}TII
def InCpp : SchedPredicate<[{ TII->hasShiftedReg(*MI) }]>;
def : SchedAlias<WriteI, SchedWriteVariant<[SchedVar<InCpp, [Quick]>]>>;
#endif
}

// RUN: %{lint} -DORPHAN | FileCheck %s --check-prefix=ORPHAN
#ifdef ORPHAN
// ORPHAN: errors.td:[[@LINE+1]]:1: error: this belongs to no model; put it inside 'let SchedModel = MODEL in { ... }'
def : WriteRes<WriteI, [Unit]>;
#endif

// A model that says it is complete, and is not, does not load.
// RUN: sed 's/CompleteModel = false; }$/CompleteModel = true; }/' %s > %t.td
// RUN: %exits 1 lockstep llc --td %t.td -I %root/td -mcpu=toy %S/Inputs/sum.ll -o %t.s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=COMPLETE
// COMPLETE: error: the complete model Toy has no resources for WriteImm, a write of MOVZWi
// COMPLETE: note: add 'def : WriteRes<WriteImm, [...]>' with SchedModel = Toy
// COMPLETE: note: or 'let CompleteModel = false'

// RUN: %exits 1 lockstep llc --td %s -I %root/td -mcpu=tot %S/Inputs/sum.ll 2>&1 | FileCheck %s --check-prefix=CPU
// CPU: error: unknown processor 'tot' (did you mean 'toy'?); the description has generic, cortex-a53, cyclone, toy
