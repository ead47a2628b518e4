// Instructions that the selectors emit and that are expanded after register allocation. An expansion may use x16 and
// x17, which are never allocated. An `unknown` operand is a symbol, a stack slot or a number of any size.

class Pseudo<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let isPseudo = true;
}

// Constants and addresses. The allocator computes them again rather than spill them.
let isReMaterializable = true in {
  def MOVi32imm : Pseudo<(outs GPR32:$Rd), (ins unknown:$value)>;
  def MOVi64imm : Pseudo<(outs GPR64:$Rd), (ins unknown:$value)>;
  def MOVaddr : Pseudo<(outs GPR64:$Rd), (ins unknown:$symbol)>, Sched<[WriteI]>;
  def FRAMEaddr : Pseudo<(outs GPR64:$Rd), (ins unknown:$slot, unknown:$offset)>;
}

// Arguments and results follow as further operands, each with a fixed register.
let isCall = true, mayLoad = true, mayStore = true, hasSideEffects = true, Defs = [NZCV] in {
  def CALL : Pseudo<(outs), (ins unknown:$callee, variable_ops)>;
  def CALLindirect : Pseudo<(outs), (ins GPR64:$callee, variable_ops)>;
}

let isTerminator = true, isBarrier = true in {
  let isReturn = true in {
    def RETURN : Pseudo<(outs), (ins variable_ops)>;
    // Made after allocation, when the arguments are in their registers.
    def TAIL_CALL : Pseudo<(outs), (ins unknown:$callee)>;
    def TAIL_CALLindirect : Pseudo<(outs), (ins GPR64:$callee)>;
  }
  let isBranch = true, isIndirectBranch = true in
  def JUMP_TABLE : Pseudo<(outs), (ins GPR64:$index, unknown:$table)>;
}

let hasSideEffects = true in {
  def STACK_ALLOC : Pseudo<(outs GPR64:$Rd), (ins GPR64:$bytes, unknown:$alignment)>;
  def STACK_SAVE : Pseudo<(outs GPR64:$Rd), (ins)>;
  def STACK_RESTORE : Pseudo<(outs), (ins GPR64:$Rn)>;
  let mayLoad = true, mayStore = true in
  def BARRIER : Pseudo<(outs), (ins)>;
}

def FRAME_RECORD : Pseudo<(outs GPR64:$Rd), (ins)>;

// Loops of exclusive accesses. They stay whole until after allocation, because a spill inside one would clear the
// monitor. A loop reads its inputs again after it has written its result.
class AtomicUpdate<RegisterClass Value>
    : Pseudo<(outs Value:$old), (ins GPR64:$address, Value:$value, unknown:$operation, unknown:$bytes)>;
class CompareAndSwap<RegisterClass Value>
    : Pseudo<(outs Value:$old), (ins GPR64:$address, Value:$expected, Value:$new, unknown:$bytes)>;

let mayLoad = true, mayStore = true, hasSideEffects = true, Defs = [NZCV] in {
  let Constraints = "@earlyclobber $old" in {
    def ATOMIC_RMW32 : AtomicUpdate<GPR32>;
    def ATOMIC_RMW64 : AtomicUpdate<GPR64>;
    def CMP_SWAP32 : CompareAndSwap<GPR32>;
    def CMP_SWAP64 : CompareAndSwap<GPR64>;
  }
  let Constraints = "@earlyclobber $oldLo, @earlyclobber $oldHi" in
  def CMP_SWAP128 : Pseudo<(outs GPR64:$oldLo, GPR64:$oldHi),
                           (ins GPR64:$address, GPR64:$expectedLo, GPR64:$expectedHi, GPR64:$newLo, GPR64:$newHi)>;
}
