#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/instruction.hpp"
#include "backend/mir/verifier.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::mir {
namespace {

using Kind = Operand::Kind;
using tables::Generic;

/// One character for each operand. A capital is a result, and '*' repeats what follows it any number of times.
///   t, i, f   any type, an integer, a floating-point type; all of these in one instruction are the same
///   a, j, g   the same three, free to differ
///   p  i64    #  immediate    b  block    s  slot    @  symbol
std::string_view signature(Generic operation) {
  switch (operation) {
    using enum Generic;
    case Phi: return "T*tb";
    case Copy:
    case Bitcast: return "Aa";
    case ImplicitDef: return "A";
    case Arguments: return "*A";
    case Constant: return "I#";
    case FConstant: return "F#";
    case FrameIndex: return "Ps";
    case GlobalValue: return "P@";
    case FunnelLeft:
    case FunnelRight: return "Iiii";
    case ICmp: return "Jii#";
    case FCmp: return "Jff#";
    case Select: return "Tjtt";
    case Trunc:
    case ZExt:
    case SExt:
    case AnyExt: return "Jj";
    case SExtInReg: return "Ii#";
    case Merge: return "Aj*j";
    case ExtractPart: return "Ja#";
    case Abs:
    case Ctlz:
    case Cttz:
    case Ctpop:
    case ByteSwap:
    case BitReverse: return "Ii";
    case UAddOverflows:
    case SAddOverflows:
    case USubOverflows:
    case SSubOverflows:
    case UMulOverflows:
    case SMulOverflows: return "Jii";
    case FAdd:
    case FSub:
    case FMul:
    case FDiv:
    case FRem:
    case FCopySign:
    case FMinNum:
    case FMaxNum:
    case FMinimum:
    case FMaximum: return "Fff";
    case Fma: return "Ffff";
    case FNeg:
    case FAbs:
    case FSqrt:
    case FFloor:
    case FCeil:
    case FTrunc:
    case FRound:
    case FRoundEven:
    case FRint:
    case FNearbyInt: return "Ff";
    case FpExt:
    case FpTrunc: return "Gg";
    case FpToSi:
    case FpToUi: return "Jg";
    case SiToFp:
    case UiToFp: return "Gj";
    case Crc32:
    case Crc32C: return "Iij#";
    case Splat:
    case ReduceAdd:
    case ReduceSMin:
    case ReduceSMax:
    case ReduceUMin:
    case ReduceUMax: return "Jj";
    case SplatLane:
    case ExtractLane: return "Jj#";
    case InsertLane: return "Iij#";
    case CopyLane: return "Iii##";
    case HighHalf: return "Aa";
    case Permute:
    case ByteWindow:
    case ICmpMask: return "Iii#";
    case ReverseLanes: return "Ii#";
    case Lookup: return "Iji";
    case LookupOr: return "Iiji";
    case FCmpMask: return "Jff#";
    case BitSelect: return "Iiii";
    case UMulLong:
    case SMulLong: return "Jii";
    case Load:
    case AtomicLoad: return "Ap";
    case SExtLoad:
    case ZExtLoad: return "Jp";
    case Store:
    case AtomicStore: return "ap";
    case AtomicRmw: return "Ipi#";
    case CompareExchange: return "Ipii";
    case Fence:
    case Barrier: return "";
    case Prefetch: return "p###";
    case StackAlloc: return "Pp#";
    case StackSave:
    case FrameAddress: return "P";
    case StackRestore:
    case BranchIndirect: return "p";
    case Trap: return "#";
    case Branch: return "b";
    case BranchIf: return "jb";
    case BranchTable: return "p#";
    default: return "Iii";
  }
}

bool is_symbol(const Operand& operand) {
  return operand.kind == Kind::Global || operand.kind == Kind::Library || operand.kind == Kind::BlockAddress;
}

/// Gives what the operand should have been, or nothing if it is that.
std::string_view match(const Function& function, char letter, const Operand& operand, tables::ValueType& shared) {
  const auto unless = [](bool holds, std::string_view wanted) { return holds ? "" : wanted; };
  const bool is_result = letter >= 'A' && letter <= 'Z';
  if (operand.is_def != is_result) return is_result ? "a result" : "an input";
  switch (letter) {
    case '#': return unless(operand.kind == Kind::Immediate, "an immediate");
    case 'b': return unless(operand.kind == Kind::Block, "a block");
    case 's': return unless(operand.kind == Kind::Slot, "a stack slot");
    case '@': return unless(is_symbol(operand), "a symbol");
    default: break;
  }
  if (!operand.is_virtual()) return "a virtual register";
  const tables::ValueType type = function.registers[operand.reg()].type;
  const char kind = is_result ? static_cast<char>(letter - 'A' + 'a') : letter;
  if (kind == 'p') return unless(type == tables::ValueType::integer(64), "an i64");
  if ((kind == 'i' || kind == 'j') && !type.is_integer()) return "an integer";
  if ((kind == 'f' || kind == 'g') && !type.is_float()) return "a floating-point value";
  if (kind != 't' && kind != 'i' && kind != 'f') return {};
  if (shared.bits == 0) shared = type;
  return unless(type == shared, "of the same type as the others");
}

std::string check_signature(const Function& function, Generic operation, std::span<const Operand> operands,
                            Stage stage) {
  const std::string_view whole = signature(operation);
  const std::string_view head = whole.substr(0, std::ranges::find(whole, '*') - whole.begin());
  const std::string_view tail = whole.substr(std::min(head.size() + 1, whole.size()));
  if (operands.size() < head.size() ||
      (tail.empty() ? operands.size() > head.size() : (operands.size() - head.size()) % tail.size() != 0)) {
    return tail.empty() ? fmt::format("takes {} operands", head.size()) : "lacks an operand";
  }
  tables::ValueType shared;
  for (size_t index = 0; index < operands.size(); ++index) {
    // Selection leaves the bits in place, and drops the instructions that only changed their type.
    if (stage >= Stage::Selected) shared = {};
    const char letter = index < head.size() ? head[index] : tail[(index - head.size()) % tail.size()];
    const std::string_view wanted = match(function, letter, operands[index], shared);
    if (!wanted.empty()) return fmt::format("needs operand {} to be {}", index, wanted);
    if (bool{operands[index].fixed} != (operation == Generic::Arguments)) {
      return fmt::format("needs operand {} to have {} fixed register", index, operands[index].fixed ? "no" : "a");
    }
  }
  return {};
}

/// The widths and immediates of an instruction that has its signature.
bool makes_sense(const Function& function, InstructionId id) {
  const std::span<const Operand> operands = function.operands(id);
  const auto bits = [&](size_t index) { return function.registers[operands[index].reg()].type.total_bits(); };
  const auto last_within = [&](auto least, auto most) {
    return operands.back().value >= static_cast<int64_t>(least) && operands.back().value <= static_cast<int64_t>(most);
  };
  const unsigned bytes = function.instructions[id].memory.bytes;
  switch (tables::as_generic(function.instructions[id].opcode)) {
    using enum Generic;
    case ICmp: return last_within(ir::Predicate::Eq, ir::Predicate::Sle);
    case FCmp: return last_within(ir::Predicate::FFalse, ir::Predicate::FTrue);
    case Trunc:
    case FpTrunc: return bits(0) < bits(1);
    case ZExt:
    case SExt:
    case AnyExt:
    case FpExt: return bits(0) > bits(1);
    case Bitcast: return bits(0) == bits(1);
    case SExtInReg: return last_within(1, bits(0));
    case Merge: return operands.size() - 1 == divide_up(bits(0), 64);
    case ExtractPart: return last_within(0, divide_up(bits(1), 64) - 1);
    case SExtLoad:
    case ZExtLoad:
    case AtomicLoad:
    case AtomicStore:
    case CompareExchange: return std::has_single_bit(bytes);
    case AtomicRmw: return std::has_single_bit(bytes) && last_within(ir::RmwOperation::Xchg, ir::RmwOperation::UMin);
    case StackAlloc: return std::has_single_bit(static_cast<uint64_t>(operands.back().value));
    case BranchTable: return last_within(0, function.jump_tables.size() - 1);
    default: return true;
  }
}

std::string check_allocated_generic(Generic operation, std::span<const Operand> operands, Stage stage) {
  const size_t count = operation == Generic::Copy ? 2 : operation == Generic::ImplicitDef ? 1 : operands.size();
  if (operands.size() != count) return fmt::format("takes {} operands", count);
  const bool may_spill =
      operation == Generic::Copy && stage == Stage::Allocated && operands[0].kind != operands[1].kind;
  for (size_t index = 0; index < count; ++index) {
    const bool is_place = operands[index].kind == Kind::Physical || (may_spill && operands[index].kind == Kind::Slot);
    if (!is_place) return fmt::format("needs operand {} to be a physical register", index);
    if (operands[index].is_def != (operation != Generic::Copy || index == 0)) return "has the wrong number of results";
  }
  return {};
}

std::string check_generic(const Function& function, InstructionId id, Stage stage) {
  const Generic operation = tables::as_generic(function.instructions[id].opcode);
  const Stage last = operation == Generic::Phi         ? Stage::Finalized
                     : operation <= Generic::Arguments ? Stage::Framed
                                                       : Stage::Banked;
  if (stage > last) return "cannot be left at this stage";
  if (stage >= Stage::Allocated) return check_allocated_generic(operation, function.operands(id), stage);
  std::string complaint = check_signature(function, operation, function.operands(id), stage);
  if (complaint.empty() && !makes_sense(function, id))
    return "has a width, an access size or an immediate out of range";
  return complaint;
}

/// What is wrong with an operand of a described instruction.
enum class Misfit : uint8_t { None, Direction, Fixed, Untied, Class, Bank, Value };

Misfit match_register(const Function& function, const Operand& operand, tables::RegisterClass wanted, Stage stage,
                      const tables::TargetTables& tables) {
  if (operand.kind == Kind::Physical && tables.contains(wanted, operand.physical_register())) return Misfit::None;
  if (!operand.is_virtual() || stage >= Stage::Allocated) return Misfit::Class;
  return stage < Stage::Banked || function.registers[operand.reg()].bank == tables[wanted].bank ? Misfit::None
                                                                                                : Misfit::Bank;
}

Misfit match_described(const Function& function, InstructionId id, size_t index, Stage stage,
                       const tables::TargetTables& tables) {
  const tables::InstructionRow& instruction = tables[function.instructions[id].opcode];
  const std::span<const tables::OperandRow> rows = instruction.operands.of(tables.operands);
  const std::span<const Operand> operands = function.operands(id);
  const Operand& operand = operands[index];
  const tables::OperandRow& row = rows[index];
  if (operand.is_def != (index < instruction.output_count)) return Misfit::Direction;
  if (operand.fixed) return Misfit::Fixed;

  const bool accesses_memory =
      instruction.has(tables::InstructionFlag::MayLoad) || instruction.has(tables::InstructionFlag::MayStore);
  const bool has_slot_base = stage < Stage::Framed && accesses_memory && instruction.size != 0 && rows.size() == 3 &&
                             operands[1].kind == Kind::Slot && operands[2].kind == Kind::Immediate &&
                             !rows[2].register_class;
  if (has_slot_base && index != 0 && index >= instruction.output_count) return Misfit::None;
  if (row.register_class) {
    const bool is_tied = row.tied_to >= 0 && (stage >= Stage::Allocated || !operand.is_virtual());
    if (is_tied && (operands[row.tied_to].kind != operand.kind || operands[row.tied_to].index != operand.index)) {
      return Misfit::Untied;
    }
    return match_register(function, operand, row.register_class, stage, tables);
  }
  if (instruction.size == 0) return Misfit::None;
  const tables::CodecRow& codec = tables[row.codec];
  if (operand.kind == Kind::Immediate && tables::can_encode(tables, row.codec, operand.value)) return Misfit::None;
  const bool is_label =
      instruction.has(tables::InstructionFlag::Branch) ? operand.kind == Kind::Block : is_symbol(operand);
  const bool takes_label = codec.pc_relative || (!tables[codec.fixup].empty() && index + 1 == operands.size());
  return takes_label && is_label ? Misfit::None : Misfit::Value;
}

/// What the operand should have been.
std::string describe(Misfit misfit, const Operand& operand, const tables::OperandRow& row,
                     const tables::TargetTables& tables) {
  switch (misfit) {
    case Misfit::Direction: return operand.is_def ? "an input" : "a result";
    case Misfit::Fixed: return "free of a fixed register";
    case Misfit::Untied: return fmt::format("the same register as operand {}", row.tied_to);
    case Misfit::Class: return fmt::format("a register of class {}", tables.name(row.register_class));
    case Misfit::Bank: return fmt::format("in the bank of class {}", tables.name(row.register_class));
    default: return tables::describe_values(tables, tables[row.codec]);
  }
}

std::string check_described(const Function& function, InstructionId id, Stage stage,
                            const tables::TargetTables& tables) {
  const tables::InstructionRow& row = tables[function.instructions[id].opcode];
  const std::span<const Operand> operands = function.operands(id);
  const size_t count = row.operands.count;
  if (operands.size() < count || (operands.size() > count && !row.has(tables::InstructionFlag::Variadic))) {
    return fmt::format("takes {} operands", count);
  }
  for (size_t index = 0; index < count; ++index) {
    const Misfit misfit = match_described(function, id, index, stage, tables);
    if (misfit == Misfit::None) continue;
    return fmt::format("needs operand {} to be {}", index,
                       describe(misfit, operands[index], row.operands.of(tables.operands)[index], tables));
  }
  for (size_t index = count; index < operands.size(); ++index) {
    const bool is_placed =
        stage >= Stage::Allocated ? operands[index].kind == Kind::Physical : bool{operands[index].fixed};
    if (!is_placed) return fmt::format("needs operand {} to have a fixed register", index);
  }
  return {};
}

}  // namespace

std::string check_operands(const Function& function, InstructionId id, Stage stage,
                           const tables::TargetTables& tables) {
  return is_generic(function.instructions[id].opcode) ? check_generic(function, id, stage)
                                                      : check_described(function, id, stage, tables);
}

}  // namespace lockstep::mir
