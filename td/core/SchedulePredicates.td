// Questions about one instruction, for variants and fusions. Operands count from 0, results first. A question about an
// operand that the instruction lacks has the answer no.

class MCInstPredicate;

class CheckAll<list<MCInstPredicate> predicates> : MCInstPredicate { list<MCInstPredicate> Predicates = predicates; }
class CheckAny<list<MCInstPredicate> predicates> : MCInstPredicate { list<MCInstPredicate> Predicates = predicates; }
class CheckNot<MCInstPredicate predicate> : MCInstPredicate { MCInstPredicate Pred = predicate; }
def TruePred : CheckAll<[]>;
def FalsePred : CheckAny<[]>;

class CheckOpcode<list<Instruction> opcodes> : MCInstPredicate { list<Instruction> ValidOpcodes = opcodes; }

class MCOperandPredicate<int index, bit isRegister> : MCInstPredicate {
  int OpIndex = index;
  bit IsRegister = isRegister;
}

class CheckIsRegOperand<int index> : MCOperandPredicate<index, true>;
class CheckIsImmOperand<int index> : MCOperandPredicate<index, false>;
class CheckRegOperand<int index, Register reg> : CheckIsRegOperand<index> { Register Reg = reg; }
class CheckSameRegOperand<int first, int second> : CheckIsRegOperand<first> { int SecondIndex = second; }
class CheckImmOperand<int index, int value> : CheckIsImmOperand<index> { int ImmVal = value; }
class CheckZeroOperand<int index> : CheckImmOperand<index, 0>;

// An Expr of the operands, by their names; it may also name registers. LLVM has C++ in its place.
class CheckOperands<code condition> : MCInstPredicate { code Predicate = condition; }

class SchedPredicate<code condition> : SchedPredicateBase {
  code Predicate = condition;
  SchedMachineModel SchedModel = ?;
}

class MCSchedPredicate<MCInstPredicate predicate> : SchedPredicateBase {
  MCInstPredicate Pred = predicate;
  SchedMachineModel SchedModel = ?;
}

// The last choice of a variant.
def NoSchedPred : MCSchedPredicate<TruePred>;

// A feature under which the scheduler keeps two instructions together, where the second reads a result of the first.
class SimpleFusion<string name, string fieldName, string description, MCInstPredicate first, MCInstPredicate second>
    : SubtargetFeature<name, fieldName, "true", description> {
  MCInstPredicate FirstPred = first;
  MCInstPredicate SecondPred = second;
}
