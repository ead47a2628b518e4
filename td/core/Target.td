// The classes from which a target is described. docs/description.md explains them.

include "core/ValueTypes.td"
include "core/Registers.td"
include "core/Operands.td"
include "core/Schedule.td"
include "core/Subtarget.td"
include "core/Instructions.td"
include "core/SchedulePredicates.td"
include "core/SelectionDAG.td"
include "core/GenericOpcodes.td"
include "core/Semantics.td"
include "core/GenericSemantics.td"

class InstrInfo;

class Target {
  InstrInfo InstructionSet;
}
