#include "oracle/interpreter/floats.hpp"

#include <bit>
#include <cmath>

// Everything but fma is computed in binary128 and then rounded. With 113 bits, more than twice a double's 53, rounding
// twice gives the correctly rounded sum, product, quotient and square root.

namespace lockstep::oracle::interpreter {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::WideInt;
using Bits = __uint128_t;
namespace flag = ir::flag;

constexpr unsigned signalling_nan = 0x1;
constexpr unsigned quiet_nan = 0x2;
constexpr unsigned any_nan = signalling_nan | quiet_nan;
constexpr unsigned any_infinity = 0x204;
constexpr unsigned any_zero = 0x60;
constexpr unsigned any_class = 0x3ff;
/// The flags that let the compiler compute something else.
constexpr uint16_t rewriting_flags = flag::reassoc | flag::arcp | flag::contract | flag::afn;
/// Scaling by more than this overflows or underflows any number.
constexpr int64_t largest_scale = 1 << 16;

struct Format {
  explicit Format(unsigned width)
      : sign(Bits{1} << (width - 1)),
        quiet(Bits{1} << (width == 32   ? 22
                          : width == 64 ? 51
                                        : 111)) {
    if (width == 16) throw Stop{Outcome::Unsupported, "arithmetic on half and bfloat is not interpreted"};
  }

  Bits sign;
  Bits quiet;
  Bits fraction = 2 * quiet - 1;
  Bits exponent = sign - 1 - fraction;
  Bits all = sign | exponent | fraction;
};

Bits gather_bits(const Operand& operand, uint64_t Cell::* field) {
  return (operand.width > 64 ? Bits{operand.cells[1].*field} << 64 : 0) | operand.cells[0].*field;
}

WideInt widen(unsigned width, Bits bits) {
  return {width, std::array{static_cast<uint64_t>(bits), static_cast<uint64_t>(bits >> 64)}};
}

Bits round_to(unsigned width, Quad value) {
  if (width == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return width == 64 ? std::bit_cast<uint64_t>(static_cast<double>(value)) : std::bit_cast<Bits>(value);
}

Quad from_bits(unsigned width, Bits bits) {
  if (width == 32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return width == 64 ? std::bit_cast<double>(static_cast<uint64_t>(bits)) : std::bit_cast<Quad>(bits);
}

unsigned excluded_classes(uint16_t flags) {
  return ((flags & flag::nnan) != 0 ? any_nan : 0) | ((flags & flag::ninf) != 0 ? any_infinity : 0);
}

bool is_nan(Quad value) { return __builtin_isnan(value) != 0; }
bool is_finite(Quad value) { return !is_nan(value * 0); }

/// The integer part of a finite number, in enough bits for one more than `width` and a sign; nothing if it needs more.
std::optional<WideInt> integer_part(Quad value, unsigned width) {
  int exponent = 0;
  const Quad magnitude = quad::copysign(value, 1);
  quad::frexp(magnitude, &exponent);
  if (!is_finite(value) || exponent > static_cast<int>(width)) return std::nullopt;
  const int shift = std::max(exponent - 128, 0);
  const WideInt whole = widen(width + 2, static_cast<Bits>(quad::ldexp(magnitude, -shift))).shl(shift);
  return value < 0 ? -whole : whole;
}

class FloatEvaluator {
 public:
  explicit FloatEvaluator(const Operation& operation) : operation_(operation), width_(operation.width) {}

  void run() {
    using enum Opcode;
    if (operation_.opcode == UiToFp || operation_.opcode == SiToFp) {
      from_integer();
      return;
    }
    read_operands();
    switch (operation_.opcode) {
      case FAdd: give(numbers_[0] + numbers_[1]); break;
      case FSub: give(numbers_[0] - numbers_[1]); break;
      case FMul: give(numbers_[0] * numbers_[1]); break;
      case FDiv: give(numbers_[0] / numbers_[1]); break;
      case FRem: give(quad::fmod(numbers_[0], numbers_[1])); break;
      case FNeg: set_sign(~bits(0), unknown(0)); break;
      case FpTrunc:
      case FpExt: give(numbers_[0]); break;
      case FpToUi:
      case FpToSi: to_integer(numbers_[0], operation_.opcode == FpToSi, Taint::Poison); break;
      case FCmp: compare(); break;
      default: intrinsic();
    }
  }

 private:
  Bits bits(size_t index) const { return gather_bits(operation_.operands[index], &Cell::bits); }
  Bits unknown(size_t index) const { return gather_bits(operation_.operands[index], &Cell::unknown); }
  void raise(Taint taint) { taint_ = std::max(taint_, taint); }

  void read_operands() {
    const Intrinsic intrinsic = operation_.intrinsic();
    const bool takes_integer =
        intrinsic == Intrinsic::Ldexp || intrinsic == Intrinsic::PowI || intrinsic == Intrinsic::IsFpClass;
    if (takes_integer) raise(operation_.operands[1].taint());
    const unsigned excluded = excluded_classes(operation_.flags);
    for (size_t index = 0; index < (takes_integer ? 1 : numbers_.size()); ++index) {
      const Operand& operand = operation_.operands[index];
      const unsigned classes = possible_classes(operand);
      numbers_[index] = to_quad(operand);
      classes_ |= classes;
      // Which NaN it is changes only which NaN comes out.
      if ((classes & ~any_nan) != 0) raise(operand.taint());
      if ((classes & excluded) != 0) raise((classes & ~excluded) == 0 ? Taint::Poison : Taint::MaybePoison);
    }
  }

  void give_bits(Cell* cells, Bits value, Bits unknown, Taint taint, bool is_nan = false) const {
    const bool takes_sign_of_zero = operation_.opcode == Opcode::FDiv || operation_.intrinsic() == Intrinsic::CopySign;
    if (operation_.has(flag::nsz) && (classes_ & any_zero) != 0 && takes_sign_of_zero) {
      unknown |= Format(width_).sign;
      taint = std::max(taint, Taint::Choice);
    }
    assign(cells, widen(width_, value), widen(width_, unknown), taint);
    cells->is_nan = is_nan && taint < Taint::MaybePoison;
    apply_flags(cells, width_, operation_.flags);
  }

  void give(Quad value, Cell* cells = nullptr) {
    const Format format(width_);
    if (cells == nullptr) cells = operation_.result;
    if (operation_.has(rewriting_flags)) raise(Taint::Choice);
    if (taint_ != Taint::None || !is_nan(value)) {
      give_bits(cells, round_to(width_, value), taint_ == Taint::None ? 0 : format.all, taint_);
      return;
    }
    // A NaN comes out quiet, except that a signalling one may pass through unchanged.
    const Bits payload = (classes_ & signalling_nan) != 0 ? format.fraction : format.quiet - 1;
    give_bits(cells, format.exponent | format.quiet, format.sign | payload, Taint::NanPayload, true);
  }

  /// For the functions that a library need not round correctly.
  void give_roughly(Quad value, Cell* cells = nullptr) {
    raise(Taint::Choice);
    give(value, cells);
  }

  void give_integer(const WideInt& value, Cell* cells) const {
    assign(cells, value, WideInt(value.width(), 0), Taint::None);
    spoil(cells, value.width(), taint_);
  }

  /// The first operand with the sign of other bits. These operations keep a NaN's payload.
  void set_sign(Bits source, Bits source_unknown) const {
    const Bits sign = Format(width_).sign;
    give_bits(operation_.result, (bits(0) & ~sign) | (source & sign), (unknown(0) & ~sign) | (source_unknown & sign),
              std::max(taint_, operation_.taint()), operation_.operands[0].cells->is_nan);
  }

  void compare() const {
    const unsigned relation = numbers_[0] == numbers_[1]  ? 1
                              : numbers_[0] > numbers_[1] ? 2
                              : numbers_[0] < numbers_[1] ? 4
                                                          : 8;
    give_integer(WideInt(1, (operation_.modifier & relation) != 0), operation_.result);
  }

  void test_class() {
    const unsigned wanted = operation_.operands[1].cells->bits;
    const bool is_open = (classes_ & wanted) != 0 && (classes_ & ~wanted) != 0;
    *operation_.result = make_cell(1, (classes_ & wanted) != 0, is_open, operation_.taint());
  }

  void from_integer() {
    const Operand& operand = operation_.operands[0];
    const WideInt value = operand.bits();
    raise(operand.taint());
    if (operation_.has(flag::nneg) && (value | operand.unknown()).is_negative()) {
      raise(operand.unknown().is_negative() ? Taint::MaybePoison : Taint::Poison);
    }
    const bool is_negative = operation_.opcode == Opcode::SiToFp && value.is_negative();
    const WideInt magnitude = is_negative ? -value : value;
    // Of the bits below the top 128, only whether any is set matters to the rounding.
    const unsigned shift = std::max(magnitude.width() - magnitude.leading_zeros(), 128U) - 128;
    const WideInt top = magnitude.lshr(shift);
    const Bits kept = Bits{top.word(1)} << 64 | top.word(0) | (magnitude.trailing_zeros() < shift ? 1 : 0);
    const Quad rounded = width_ == 32   ? Quad{static_cast<float>(kept)}
                         : width_ == 64 ? Quad{static_cast<double>(kept)}
                                        : static_cast<Quad>(kept);
    give(quad::ldexp(is_negative ? -rounded : rounded, static_cast<int>(shift)));
  }

  /// Out of range, the result saturates and has the taint `otherwise`.
  void to_integer(Quad value, bool is_signed, Taint otherwise) {
    const std::optional<WideInt> whole = integer_part(value, width_);
    const auto extend = [&](const WideInt& bits) { return is_signed ? bits.sext(width_ + 2) : bits.zext(width_ + 2); };
    const bool fits = whole && extend(whole->zext(width_)) == *whole;
    if (taint_ != Taint::None && otherwise == Taint::Poison) {
      raise(Taint::MaybePoison);
    } else if (!fits) {
      raise(otherwise);
    }
    const WideInt greatest = is_signed ? WideInt::signed_max(width_) : WideInt::all_ones(width_);
    give_integer(fits            ? whole->zext(width_)
                 : is_nan(value) ? WideInt(width_, 0)
                 : value < 0     ? ~greatest
                                 : greatest,
                 operation_.result);
  }

  Quad fused() const {
    const auto in = [&]<typename Number>(Number) {
      return std::fma(static_cast<Number>(numbers_[0]), static_cast<Number>(numbers_[1]),
                      static_cast<Number>(numbers_[2]));
    };
    return width_ == 32   ? Quad{in(0.0F)}
           : width_ == 64 ? Quad{in(0.0)}
                          : quad::fma(numbers_[0], numbers_[1], numbers_[2]);
  }

  void multiply_add() {
    const Quad together = fused();
    const Quad apart = from_bits(width_, round_to(width_, numbers_[0] * numbers_[1])) + numbers_[2];
    if (round_to(width_, together) != round_to(width_, apart) && !(is_nan(together) && is_nan(apart)))
      raise(Taint::Choice);
    give(together);
  }

  void extreme(bool is_least, bool prefers_numbers) {
    const Quad left = numbers_[0];
    const Quad right = numbers_[1];
    const bool are_opposite_zeros = left == right && bits(0) != bits(1);
    if (prefers_numbers && (are_opposite_zeros || (classes_ & signalling_nan) != 0)) raise(Taint::Choice);
    if (is_nan(left) || is_nan(right)) {
      give(is_nan(left) == prefers_numbers ? right : left);
    } else {
      give(are_opposite_zeros ? quad::copysign(0, is_least ? -1 : 1) : (left < right) == is_least ? left : right);
    }
  }

  int scale() const {
    const WideInt value = operation_.operands[1].bits();
    const auto magnitude = static_cast<int>((value.is_negative() ? -value : value).at_most(largest_scale));
    return value.is_negative() ? -magnitude : magnitude;
  }

  void split(Intrinsic which) {
    Cell* second = operation_.result + cell_count(width_);
    Quad whole = 0;
    int exponent = 0;
    if (which == Intrinsic::SinCos) {
      give_roughly(quad::sin(numbers_[0]));
      give_roughly(quad::cos(numbers_[0]), second);
    } else if (which == Intrinsic::Modf) {
      give(quad::modf(numbers_[0], &whole));
      give(whole, second);
    } else {
      give(quad::frexp(numbers_[0], &exponent));
      if (!is_finite(numbers_[0])) raise(Taint::Choice);
      give_integer(WideInt::from_signed(operation_.second_width, exponent), second);
    }
  }

  void intrinsic() {
    using enum Intrinsic;
    const Intrinsic which = operation_.intrinsic();
    const Quad value = numbers_[0];
    switch (which) {
      case FAbs: set_sign(0, 0); break;
      case CopySign: set_sign(bits(1), unknown(1)); break;
      case Sqrt: give(quad::sqrt(value)); break;
      case Fma: give(fused()); break;
      case FMulAdd: multiply_add(); break;
      case Canonicalize: give(value); break;
      case MinNum:
      case MaxNum: extreme(which == MinNum, true); break;
      case Minimum:
      case Maximum: extreme(which == Minimum, false); break;
      case Floor: give(quad::floor(value)); break;
      case Ceil: give(quad::ceil(value)); break;
      case Trunc: give(quad::trunc(value)); break;
      case Round: give(quad::round(value)); break;
      case RoundEven:
      case Rint:
      case NearbyInt: give(quad::roundeven(value)); break;
      case LRound:
      case LLRound: to_integer(quad::round(value), true, Taint::Choice); break;
      case LRint:
      case LLRint: to_integer(quad::roundeven(value), true, Taint::Choice); break;
      case FpToSiSat:
      case FpToUiSat: to_integer(value, which == FpToSiSat, Taint::None); break;
      case IsFpClass: test_class(); break;
      case Ldexp: give(quad::ldexp(value, scale())); break;
      case Frexp:
      case Modf:
      case SinCos: split(which); break;
      case PowI: give_roughly(quad::pow(value, operation_.operands[1].bits().signed_low())); break;
      default: give_roughly(transcendental(which, value, numbers_[1]));
    }
  }

  static Quad transcendental(Intrinsic which, Quad value, Quad second) {
    using enum Intrinsic;
    switch (which) {
      case Sin: return quad::sin(value);
      case Cos: return quad::cos(value);
      case Tan: return quad::tan(value);
      case Asin: return quad::asin(value);
      case Acos: return quad::acos(value);
      case Atan: return quad::atan(value);
      case Atan2: return quad::atan2(value, second);
      case Sinh: return quad::sinh(value);
      case Cosh: return quad::cosh(value);
      case Tanh: return quad::tanh(value);
      case Exp: return quad::exp(value);
      case Exp2: return quad::exp2(value);
      case Exp10: return quad::exp10(value);
      case Log: return quad::log(value);
      case Log2: return quad::log2(value);
      case Log10: return quad::log10(value);
      default: return quad::pow(value, second);
    }
  }

  const Operation& operation_;
  unsigned width_;
  std::array<Quad, 3> numbers_{};
  /// All that any operand may be in.
  unsigned classes_ = 0;
  Taint taint_ = Taint::None;
};

}  // namespace

void evaluate_float(const Operation& operation) { FloatEvaluator(operation).run(); }

Quad to_quad(const Operand& operand) { return from_bits(operand.width, gather_bits(operand, &Cell::bits)); }

unsigned possible_classes(const Operand& operand) {
  const Format format(operand.width);
  const Bits unknown = gather_bits(operand, &Cell::unknown);
  const Bits ones = gather_bits(operand, &Cell::bits) & ~unknown;
  const bool is_special = (ones & format.exponent) == format.exponent;
  if (is_special && ((ones & format.fraction) != 0 || operand.cells->is_nan)) {
    return (unknown & format.quiet) != 0 ? any_nan : (ones & format.quiet) != 0 ? quiet_nan : signalling_nan;
  }
  if ((unknown & ~format.sign) != 0) return any_class;
  // The classes lie in order on either side of the zeros, which are bits 5 and 6.
  const unsigned distance = is_special ? 3 : (ones & format.exponent) != 0 ? 2 : (ones & format.fraction) != 0 ? 1 : 0;
  return (((ones | unknown) & format.sign) != 0 ? 0x20 >> distance : 0) |
         ((ones & format.sign) == 0 ? 0x40 << distance : 0);
}

void apply_flags(Cell* cells, unsigned width, uint16_t flags) {
  exclude_classes(cells, width, excluded_classes(flags));
  const Operand value{cells, width};
  if ((flags & flag::nsz) != 0 && (possible_classes(value) & any_zero) != 0) {
    assign(cells, value.bits(), value.unknown() | WideInt::signed_min(width), std::max(value.taint(), Taint::Choice));
  }
}

void exclude_classes(Cell* cells, unsigned width, unsigned classes) {
  if (classes == 0) return;
  const unsigned possible = possible_classes({cells, width});
  if ((possible & classes) != 0) spoil(cells, width, (possible & ~classes) == 0 ? Taint::Poison : Taint::MaybePoison);
}

}  // namespace lockstep::oracle::interpreter
