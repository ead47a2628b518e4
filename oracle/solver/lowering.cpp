// Writes the operations that SMT-LIB lacks, or that a solver is slow on, with the others. A term is made in a statement
// of its own wherever two are needed, since their order decides the formula and C++ leaves that of arguments open.

#include <algorithm>
#include <bit>

#include "backend/expr/floats.hpp"
#include "backend/support/bits.hpp"
#include "oracle/solver/formula.hpp"

namespace lockstep::oracle {
namespace {

using enum expr::Operation;

/// Enough for any count of bits.
constexpr unsigned count_bits = 8;

Term top_bit(Formula& formula, Term term) { return formula.slice(term, formula.width(term) - 1, 1); }

Term with_number(Formula& formula, expr::Operation operation, Term term, uint64_t number) {
  return formula.apply(operation, term, formula.constant(number, formula.width(term)));
}

/// The amount in `width` bits. If it is `limit` or more, so is the result.
Term clamped(Formula& formula, Term amount, unsigned width, unsigned limit) {
  if (formula.width(amount) <= width) return formula.resize(amount, width);
  const Term fits = with_number(formula, UnsignedLess, amount, limit);
  const Term low = formula.slice(amount, 0, width);
  return formula.select(fits, low, formula.constant(limit, width));
}

Term count_zeros(Formula& formula, Term term, bool from_top) {
  const unsigned width = formula.width(term);
  Term count = formula.constant(width, count_bits);
  for (unsigned zeros = width; zeros-- > 0;) {
    const Term bit = formula.slice(term, from_top ? width - 1 - zeros : zeros, 1);
    count = formula.select(bit, formula.constant(zeros, count_bits), count);
  }
  return formula.resize(count, width);
}

/// A tree of sums, each as narrow as it can be.
Term count_ones(Formula& formula, Term term) {
  const unsigned width = formula.width(term);
  if (width == 1) return term;
  const unsigned bits = std::bit_width(width);
  const Term low = formula.resize(count_ones(formula, formula.slice(term, 0, width / 2)), bits);
  return formula.apply(Add, low,
                       formula.resize(count_ones(formula, formula.slice(term, width / 2, width - width / 2)), bits));
}

Term reverse_bits(Formula& formula, Term term) {
  Term result = formula.slice(term, 0, 1);
  for (unsigned bit = 1; bit < formula.width(term); ++bit)
    result = formula.concatenate(result, formula.slice(term, bit, 1));
  return result;
}

Term low_ones(Formula& formula, Term count, unsigned width) {
  return formula.invert(formula.apply(ShiftLeft, formula.invert(formula.constant(0, width)), count));
}

Term rotate_right(Formula& formula, Term term, Term amount) {
  const unsigned width = formula.width(term);
  const Term right = with_number(formula, UnsignedRemainder,
                                 formula.resize(amount, std::max(formula.width(amount), count_bits)), width);
  const Term low = formula.apply(ShiftRight, term, right);
  const Term left = formula.apply(Subtract, formula.constant(width, formula.width(right)), right);
  return formula.either(low, formula.apply(ShiftLeft, term, left));
}

Term replicate(Formula& formula, Term term, Term size) {
  const unsigned width = formula.width(term);
  // Doubling the distance must not wrap.
  Term distance = formula.resize(clamped(formula, size, count_bits, width), 2 * count_bits);
  Term result = formula.both(term, low_ones(formula, distance, width));
  for (unsigned copies = 1; copies < width; copies *= 2) {
    result = formula.either(result, formula.apply(ShiftLeft, result, distance));
    distance = formula.apply(Add, distance, distance);
  }
  return result;
}

Term negated_if(Formula& formula, Term condition, Term term) {
  return formula.select(condition, formula.apply(Negate, term), term);
}

Term signed_divide(Formula& formula, Term left, Term right) {
  const Term left_sign = top_bit(formula, left);
  const Term right_sign = top_bit(formula, right);
  const Term dividend = negated_if(formula, left_sign, left);
  const Term quotient = formula.apply(UnsignedDivide, dividend, negated_if(formula, right_sign, right));
  return negated_if(formula, formula.apply(Xor, left_sign, right_sign), quotient);
}

Term remainder(Formula& formula, expr::Operation division, Term left, Term right) {
  const std::optional<uint64_t> divisor = formula.value(right);
  if (division == UnsignedDivide && divisor && std::has_single_bit(*divisor))
    return with_number(formula, And, left, *divisor - 1);
  return formula.apply(Subtract, left, formula.apply(Multiply, formula.apply(division, left, right), right));
}

Term magnitude(Formula& formula, Term number) { return formula.slice(number, 0, formula.width(number) - 1); }

/// As signed integers these are in the order of the numbers, and both zeros are zero.
Term rank(Formula& formula, Term number) {
  const Term sign = top_bit(formula, number);
  return negated_if(formula, sign, formula.resize(magnitude(formula, number), formula.width(number)));
}

Term compare_floats(Formula& formula, expr::Operation comparison, Term left, Term right) {
  const Term left_nan = is_nan(formula, left);
  const Term ordered = formula.invert(formula.either(left_nan, is_nan(formula, right)));
  const Term left_rank = rank(formula, left);
  return formula.both(ordered, formula.apply(comparison, left_rank, rank(formula, right)));
}

}  // namespace

Term is_nan(Formula& formula, Term number) {
  const unsigned width = formula.width(number);
  const Term infinity = formula.constant(~low_mask(expr::fraction_bits(width)), width - 1);
  return formula.apply(UnsignedLess, infinity, magnitude(formula, number));
}

std::optional<Term> lower(Formula& formula, const expr::Node& node) {
  const Term first = node.arguments[0];
  const Term second = node.arguments[1];
  switch (node.operation) {
    case CountLeadingZeros: return count_zeros(formula, first, true);
    case CountTrailingZeros: return count_zeros(formula, first, false);
    case CountOnes: return formula.resize(count_ones(formula, first), node.width);
    case ReverseBits: return reverse_bits(formula, first);
    case Mask: return low_ones(formula, first, node.width);
    case SignedDivide: return signed_divide(formula, first, second);
    case UnsignedRemainder: return remainder(formula, UnsignedDivide, first, second);
    case SignedRemainder: return remainder(formula, SignedDivide, first, second);
    case RotateRight: return rotate_right(formula, first, second);
    case Replicate: return replicate(formula, first, second);
    case FloatEqual: return compare_floats(formula, Equal, first, second);
    case FloatLess: return compare_floats(formula, SignedLess, first, second);
    case ShiftLeft:
    case ShiftRight:
    case ShiftRightSigned:
      if (formula.width(second) == node.width) return std::nullopt;
      return formula.apply(node.operation, first, clamped(formula, second, node.width, node.width));
    default: return std::nullopt;
  }
}

}  // namespace lockstep::oracle
