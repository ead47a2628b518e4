#include "backend/ir/instruction.hpp"

#include <array>

namespace lockstep::ir {

std::string_view keyword(Opcode opcode) {
#define LOCKSTEP_KEYWORD(name, text) std::string_view(text),
  static constexpr std::array keywords = {LOCKSTEP_IR_OPCODES(LOCKSTEP_KEYWORD)};
#undef LOCKSTEP_KEYWORD
  return keywords.at(static_cast<size_t>(opcode));
}

std::string_view keyword(Predicate predicate) {
  static constexpr std::array<std::string_view, 16> floating = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                                "one",   "ord", "uno", "ueq", "ugt", "uge",
                                                                "ult",   "ule", "une", "true"};
  static constexpr std::array<std::string_view, 10> integer = {"eq",  "ne",  "ugt", "uge", "ult",
                                                               "ule", "sgt", "sge", "slt", "sle"};
  const auto number = static_cast<size_t>(predicate);
  return predicate < Predicate::Eq ? floating.at(number) : integer.at(number - static_cast<size_t>(Predicate::Eq));
}

std::string_view keyword(Ordering ordering) {
  static constexpr std::array<std::string_view, 7> keywords = {"",        "unordered", "monotonic", "acquire",
                                                               "release", "acq_rel",   "seq_cst"};
  return keywords.at(static_cast<size_t>(ordering));
}

std::string_view keyword(RmwOperation operation) {
  static constexpr std::array<std::string_view, 15> keywords = {
      "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin"};
  return keywords.at(static_cast<size_t>(operation));
}

uint16_t allowed_flags(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
    case Add:
    case Sub:
    case Mul:
    case Shl:
    case Trunc: return flag::nuw | flag::nsw;
    case UDiv:
    case SDiv:
    case LShr:
    case AShr: return flag::exact;
    case Or: return flag::disjoint;
    case ZExt:
    case UiToFp: return flag::nneg;
    case ICmp: return flag::samesign;
    case GetElementPtr: return flag::inbounds | flag::nuw | flag::nsw;
    case Load:
    case Store:
    case AtomicRmw: return flag::is_volatile;
    case CmpXchg: return flag::is_volatile | flag::weak;
    case FNeg:
    case FpTrunc:
    case FpExt:
    case FCmp:
    case Select:
    case Phi:
    case Call: return flag::fast;
    default: return is_float_binary(opcode) ? flag::fast : 0;
  }
}

}  // namespace lockstep::ir
