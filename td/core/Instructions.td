def ins;
def outs;
def variable_ops;
// An operand of a pseudo-instruction that may be anything.
def unknown;

// The condition is an Expr of the operands' fields. An error about it points at `operand`.
class UnpredictableIf<code condition, string operand, string reason> {
  code Condition = condition;
  string Operand = operand;
  string Reason = reason;
}

// One that can be encoded also has `bits<N> Inst`, and may have two masks of that width over bits that Inst sets:
// `SoftFail` (a word that differs there is unpredictable) and `IgnoredBits` (it is the same instruction).
class Instruction {
  string Namespace = "";
  dag OutOperandList;
  dag InOperandList;
  // "mnemonic\toperands". $name is an operand, and {?...} is optional: it is printed unless all its operands have their
  // Default. Text after " // " is a remark for the printer.
  string AsmString = "";
  // "$a = $b" ties two registers, and "@earlyclobber $a" keeps a result apart from the inputs; commas separate them.
  string Constraints = "";
  list<Register> Uses = [];
  list<Register> Defs = [];
  list<Predicate> Predicates = [];

  // In bytes.
  int Size = 0;
  string DecoderNamespace = "";
  string DecoderMethod = "";
  list<UnpredictableIf> UnpredictableCases = [];

  list<dag> Pattern = [];
  int AddedComplexity = 0;
  list<SchedReadWrite> SchedRW = ?;

  bit mayLoad = false;
  bit mayStore = false;
  bit hasSideEffects = false;
  bit mayRaiseFPException = false;
  bit isBranch = false;
  bit isIndirectBranch = false;
  bit isCall = false;
  bit isReturn = false;
  bit isTerminator = false;
  bit isBarrier = false;
  bit isCompare = false;
  bit isCommutable = false;
  bit isMoveImm = false;
  bit isMoveReg = false;
  bit isReMaterializable = false;
  bit isAsCheapAsAMove = false;
  // It has no encoding.
  bit isPseudo = false;
  // It can be encoded and printed, but is never decoded or parsed.
  bit isCodeGenOnly = false;
}

// An operand that an alias has and its instruction lacks. To print it, the view computes it from the instruction's.
class TextOperand<string name, DAGOperand codec, code view = ""> {
  string Name = name;
  DAGOperand Codec = codec;
  code View = view;
}

// Another spelling. The result gives each operand of the instruction as one of:
//
//   GPR32:$Rd      an operand of the text. A register of another size stands for the one with its number.
//   $Rd            the same, with the instruction's own codec; a repeated name is the same value again
//   WZR, 31        a constant
//   "31 - shift"   an Expr of the text's operands
//
// Aliases are parsed after the instructions' own spellings, in the order written. They are printed in preference to
// them, the highest priority first, wherever parsing the text would give the same operands. Priority 0 is never
// printed.
class InstAlias<string syntax, dag result, int priority = 1> {
  string AsmString = syntax;
  dag ResultInst = result;
  int EmitPriority = priority;
  list<TextOperand> TextOperands = [];
  // Exprs of the operands, which may name registers. Guard must hold to parse or print, PrintGuard to print.
  code Guard = "";
  code PrintGuard = "";
  // Completes "expected ..." when Guard fails.
  string Expected = "";
  list<Predicate> Predicates = [];
}

class ParseAlias<string syntax, dag result> : InstAlias<syntax, result, 0>;
