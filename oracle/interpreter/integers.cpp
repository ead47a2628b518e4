#include "oracle/interpreter/integers.hpp"

#include <type_traits>

#include "oracle/interpreter/narrow_int.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;
namespace flag = ir::flag;

/// An integer of which some bits may be unknown.
template <typename Int>
struct Partial {
  Int bits;
  Int unknown;

  /// As unsigned numbers.
  Int least() const { return bits & ~unknown; }
  Int greatest() const { return bits | unknown; }
  bool may_be(const Int& value) const { return ((bits ^ value) & ~unknown).is_zero(); }
  /// Puts signed numbers in the order of unsigned ones.
  Partial biased() const { return {bits ^ Int::signed_min(bits.width()), unknown}; }
};

template <typename Int>
bool overflows(Opcode opcode, bool is_signed, const Int& left, const Int& right) {
  const bool signs_agree = left.is_negative() == right.is_negative();
  switch (opcode) {
    case Opcode::Add:
      return is_signed ? signs_agree && (left + right).is_negative() != left.is_negative() : (left + right).ult(left);
    case Opcode::Sub:
      return is_signed ? !signs_agree && (left - right).is_negative() != left.is_negative() : left.ult(right);
    case Opcode::Mul:
      if (right.is_zero()) return false;
      if (is_signed && right.is_all_ones()) return left == Int::signed_min(left.width());
      return (is_signed ? (left * right).sdiv(right) : (left * right).udiv(right)) != left;
    default: {
      const unsigned amount = right.at_most(left.width());
      return (is_signed ? left.shl(amount).ashr(amount) : left.shl(amount).lshr(amount)) != left;
    }
  }
}

template <typename Int>
Int wrapping(Opcode opcode, const Int& left, const Int& right) {
  if (opcode == Opcode::Add) return left + right;
  if (opcode == Opcode::Sub) return left - right;
  return opcode == Opcode::Mul ? left * right : left.shl(right.at_most(left.width()));
}

/// Reverses the order of the groups of `group` bits.
template <typename Int>
Int reverse(const Int& value, unsigned group) {
  const Int mask(value.width(), low_mask(group));
  Int reversed(value.width(), 0);
  for (unsigned at = 0; at < value.width(); at += group) reversed = reversed.shl(group) | (value.lshr(at) & mask);
  return reversed;
}

template <typename Int>
class IntegerEvaluator {
 public:
  explicit IntegerEvaluator(const Operation& operation)
      : operation_(operation), width_(operation.width), taint_(operation.taint()), left_(read(0)), right_(read(1)) {}

  bool run() {
    using enum Opcode;
    switch (operation_.opcode) {
      case Add:
      case Sub:
      case Mul: arithmetic(); break;
      case UDiv:
      case SDiv:
      case URem:
      case SRem: return divide();
      case Shl:
      case LShr:
      case AShr: shift(); break;
      case And:
      case Or:
      case Xor: logic(); break;
      case ICmp: compare(); break;
      case Call: intrinsic(); break;
      default: cast();
    }
    return true;
  }

 private:
  Partial<Int> read(size_t index) const {
    const Operand& operand = operation_.operands[index];
    if constexpr (std::is_same_v<Int, NarrowInt>) {
      return {{operand.width, operand.cells->bits}, {operand.width, operand.cells->unknown}};
    } else {
      return {operand.bits(), operand.unknown()};
    }
  }

  void give(const Int& bits, const Int& unknown) const {
    if constexpr (std::is_same_v<Int, NarrowInt>) {
      *operation_.result = make_cell(width_, bits.low(), unknown.low(), taint_);
    } else {
      assign(operation_.result, bits, unknown, taint_);
    }
  }
  /// A result of which every bit may depend on any bit of the operands.
  void give(const Int& bits) const { give(bits, is_known() ? Int(width_, 0) : Int::all_ones(width_)); }

  bool is_known() const { return taint_ == Taint::None; }
  void poison_if(bool certainly, bool possibly) {
    if (certainly || possibly) taint_ = std::max(taint_, certainly ? Taint::Poison : Taint::MaybePoison);
  }
  /// For a condition that was worked out from the chosen bits.
  void poison_if(bool condition) { poison_if(condition && are_operands_known_, !are_operands_known_); }

  void poison_on_wrap() {
    if (operation_.has(flag::nuw)) poison_if(overflows(operation_.opcode, false, left_.bits, right_.bits));
    if (operation_.has(flag::nsw)) poison_if(overflows(operation_.opcode, true, left_.bits, right_.bits));
  }

  void arithmetic() {
    poison_on_wrap();
    // Carries run upwards only.
    const Int unknown = left_.unknown | right_.unknown;
    give(wrapping(operation_.opcode, left_.bits, right_.bits), unknown | -unknown);
  }

  bool divide() {
    const Opcode opcode = operation_.opcode;
    const bool is_signed = opcode == Opcode::SDiv || opcode == Opcode::SRem;
    const Taint divisor = operation_.operands[1].taint();
    if (divisor == Taint::Poison) undefined_behavior("division by poison");
    const bool may_be_zero = right_.may_be(Int(width_, 0));
    if (may_be_zero && right_.unknown.is_zero()) undefined_behavior("division by zero");
    if (may_be_zero && divisor == Taint::Undef) undefined_behavior("division by undef");
    const bool may_overflow =
        is_signed && left_.may_be(Int::signed_min(width_)) && right_.may_be(Int::all_ones(width_));
    if (may_overflow && (is_known() || (divisor == Taint::None && taint_ == Taint::Poison))) {
      undefined_behavior(is_known() ? "signed division overflows" : "signed division of poison by -1");
    }
    const Int by = right_.bits.is_zero() ? Int(width_, 1) : right_.bits;
    const Int quotient = is_signed ? left_.bits.sdiv(by) : left_.bits.udiv(by);
    const Int remainder = left_.bits - quotient * by;
    if (operation_.has(flag::exact)) poison_if(!remainder.is_zero());
    give(opcode == Opcode::UDiv || opcode == Opcode::SDiv ? quotient : remainder);
    return !may_be_zero && !may_overflow;
  }

  void poison_on_large_shift() {
    poison_if(right_.least().at_most(width_) == width_, right_.greatest().at_most(width_) == width_);
  }

  void shift() {
    const Opcode opcode = operation_.opcode;
    const unsigned amount = right_.bits.at_most(width_);
    const auto shifted = [&](const Int& value) {
      return opcode == Opcode::Shl    ? value.shl(amount)
             : opcode == Opcode::LShr ? value.lshr(amount)
                                      : value.ashr(amount);
    };
    poison_on_large_shift();
    poison_on_wrap();
    if (operation_.has(flag::exact)) poison_if(left_.bits.trailing_zeros() < amount);
    give(shifted(left_.bits), right_.unknown.is_zero() ? shifted(left_.unknown) : Int::all_ones(width_));
  }

  void logic() {
    const Int unknown = left_.unknown | right_.unknown;
    if (operation_.has(flag::disjoint)) {
      poison_if(!(left_.least() & right_.least()).is_zero(), !(left_.greatest() & right_.greatest()).is_zero());
    }
    switch (operation_.opcode) {
      case Opcode::And: give(left_.bits & right_.bits, unknown & left_.greatest() & right_.greatest()); break;
      case Opcode::Or: give(left_.bits | right_.bits, unknown & ~left_.least() & ~right_.least()); break;
      default: give(left_.bits ^ right_.bits, unknown);
    }
  }

  void compare() {
    using enum Predicate;
    const Predicate predicate = operation_.predicate();
    if (operation_.has(flag::samesign)) {
      const bool are_signs_known = !(left_.unknown | right_.unknown).is_negative();
      poison_if(are_signs_known && left_.bits.is_negative() != right_.bits.is_negative(), !are_signs_known);
    }
    if (predicate == Eq || predicate == Ne) {
      const bool must_differ = !((left_.bits ^ right_.bits) & ~(left_.unknown | right_.unknown)).is_zero();
      give(Int(1, (left_.bits == right_.bits) == (predicate == Eq)), Int(1, !are_operands_known_ && !must_differ));
      return;
    }
    // Every order is "below" or its negation, with the operands one way round or the other.
    Partial<Int> lower = predicate >= Sgt ? left_.biased() : left_;
    Partial<Int> upper = predicate >= Sgt ? right_.biased() : right_;
    if (predicate == Ugt || predicate == Sgt || predicate == Ule || predicate == Sle) std::swap(lower, upper);
    const bool is_negated = predicate == Uge || predicate == Sge || predicate == Ule || predicate == Sle;
    const bool is_open = lower.least().ult(upper.greatest()) != lower.greatest().ult(upper.least());
    give(Int(1, lower.bits.ult(upper.bits) != is_negated), Int(1, is_open));
  }

  void cast() {
    const unsigned from = left_.bits.width();
    if (operation_.has(flag::nneg)) poison_if(left_.least().is_negative(), left_.greatest().is_negative());
    if (operation_.has(flag::nuw))
      poison_if(!left_.least().lshr(width_).is_zero(), !left_.greatest().lshr(width_).is_zero());
    if (operation_.has(flag::nsw)) poison_if(left_.bits.zext(width_).sext(from) != left_.bits);
    if (operation_.opcode == Opcode::SExt) {
      give(left_.bits.sext(width_), left_.unknown.sext(width_));
    } else {
      give(left_.bits.zext(width_), left_.unknown.zext(width_));
    }
  }

  void intrinsic() {
    using enum Intrinsic;
    const Int& left = left_.bits;
    const Int& right = right_.bits;
    const Intrinsic which = operation_.intrinsic();
    if ((which == Abs || which == Ctlz || which == Cttz) && !right.is_zero()) {
      const bool may_be_edge = left_.may_be(which == Abs ? Int::signed_min(width_) : Int(width_, 0));
      poison_if(may_be_edge && is_known(), may_be_edge);
    }
    switch (which) {
      case SMin: give(left.slt(right) ? left : right); break;
      case SMax: give(right.slt(left) ? left : right); break;
      case UMin: give(left.ult(right) ? left : right); break;
      case UMax: give(right.ult(left) ? left : right); break;
      case Abs: give(left.is_negative() ? -left : left); break;
      case SCmp: give(Int(width_, right.slt(left)) - Int(width_, left.slt(right))); break;
      case UCmp: give(Int(width_, right.ult(left)) - Int(width_, left.ult(right))); break;
      case Ctlz: give(Int(width_, left.leading_zeros())); break;
      case Cttz: give(Int(width_, left.trailing_zeros())); break;
      case Ctpop: give(Int(width_, left.population())); break;
      case ByteSwap: give(reverse(left, 8), reverse(left_.unknown, 8)); break;
      case BitReverse: give(reverse(left, 1), reverse(left_.unknown, 1)); break;
      case FunnelLeft:
      case FunnelRight: funnel_shift(which == FunnelLeft); break;
      case UAddWithOverflow:
      case SAddWithOverflow: with_overflow(Opcode::Add, which == SAddWithOverflow); break;
      case USubWithOverflow:
      case SSubWithOverflow: with_overflow(Opcode::Sub, which == SSubWithOverflow); break;
      case UMulWithOverflow:
      case SMulWithOverflow: with_overflow(Opcode::Mul, which == SMulWithOverflow); break;
      case UAddSat:
      case SAddSat: saturate(Opcode::Add, which == SAddSat); break;
      case USubSat:
      case SSubSat: saturate(Opcode::Sub, which == SSubSat); break;
      default: saturate(Opcode::Shl, which == SShlSat);
    }
  }

  void funnel_shift(bool is_left) {
    const Partial<Int> count = read(2);
    const unsigned amount = count.bits.urem(Int(width_, width_)).low();
    const unsigned up = is_left ? amount : width_ - amount;
    const auto join = [&](const Int& high, const Int& low) { return high.shl(up) | low.lshr(width_ - up); };
    give(join(left_.bits, right_.bits),
         count.unknown.is_zero() ? join(left_.unknown, right_.unknown) : Int::all_ones(width_));
  }

  void with_overflow(Opcode opcode, bool is_signed) {
    give(wrapping(opcode, left_.bits, right_.bits));
    operation_.result[cell_count(width_)] =
        make_cell(1, overflows(opcode, is_signed, left_.bits, right_.bits), !is_known(), taint_);
  }

  void saturate(Opcode opcode, bool is_signed) {
    if (opcode == Opcode::Shl) poison_on_large_shift();
    if (!overflows(opcode, is_signed, left_.bits, right_.bits)) {
      give(wrapping(opcode, left_.bits, right_.bits));
    } else if (is_signed) {
      give(left_.bits.is_negative() ? Int::signed_min(width_) : Int::signed_max(width_));
    } else {
      give(opcode == Opcode::Sub ? Int(width_, 0) : Int::all_ones(width_));
    }
  }

  const Operation& operation_;
  unsigned width_;
  Taint taint_;
  const bool are_operands_known_ = taint_ == Taint::None;
  Partial<Int> left_;
  Partial<Int> right_;
};

}  // namespace

bool evaluate_integer(const Operation& operation) {
  const bool is_narrow = operation.width <= 64 && operation.operands[0].width <= 64;
  return is_narrow ? IntegerEvaluator<NarrowInt>(operation).run() : IntegerEvaluator<ir::WideInt>(operation).run();
}

}  // namespace lockstep::oracle::interpreter
