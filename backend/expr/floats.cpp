// Arithmetic is the host's, in the arguments' own format. Conversions pass through long double, which holds every
// 64-bit integer and every double exactly, so that each rounds once.

#include "backend/expr/floats.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "backend/support/bits.hpp"

namespace lockstep::expr {
namespace {

using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

int exponent_bias(unsigned width) { return static_cast<int>(low_mask(width - fraction_bits(width) - 2)); }

uint64_t infinity(unsigned width) { return low_mask(width - 1) & ~low_mask(fraction_bits(width)); }

Real unpack(uint64_t bits, unsigned width) {
  const unsigned fraction = fraction_bits(width);
  const uint64_t magnitude = bits & low_mask(width - 1);
  if (magnitude > infinity(width)) return std::numeric_limits<Real>::quiet_NaN();
  const uint64_t exponent = std::max<uint64_t>(magnitude >> fraction, 1);
  const auto significand = static_cast<Real>(magnitude - ((exponent - 1) << fraction));
  const Real size = magnitude == infinity(width)
                        ? std::numeric_limits<Real>::infinity()
                        : std::ldexp(significand, static_cast<int>(exponent - fraction) - exponent_bias(width));
  return magnitude == bits ? size : -size;
}

uint64_t pack(Real value, unsigned width) {
  if (std::isnan(value)) return default_nan(width);
  const uint64_t sign = static_cast<uint64_t>(std::signbit(value)) << (width - 1);
  if (value == 0) return sign;
  const int bias = exponent_bias(width);
  const int exponent = std::max(std::ilogb(value), 1 - bias);
  if (exponent > bias) return sign | infinity(width);
  // The hidden bit, or a carry out of the fraction, adds itself to the exponent.
  const Real significand = std::rint(std::ldexp(std::fabs(value), static_cast<int>(fraction_bits(width)) - exponent));
  return sign |
         ((static_cast<uint64_t>(exponent + bias - 1) << fraction_bits(width)) + static_cast<uint64_t>(significand));
}

Real round_to_whole(Real value, Rounding rounding) {
  switch (rounding) {
    case Rounding::NearestEven: return std::rint(value);
    case Rounding::Up: return std::ceil(value);
    case Rounding::Down: return std::floor(value);
    case Rounding::TowardsZero: return std::trunc(value);
    case Rounding::NearestAway: break;
  }
  return std::round(value);
}

uint64_t to_integer(Real value, unsigned width, bool is_signed) {
  if (std::isnan(value)) return 0;
  const auto highest = static_cast<Real>(low_mask(width - (is_signed ? 1 : 0)));
  const Real whole = std::clamp(std::trunc(value), is_signed ? -highest - 1 : 0, highest);
  return is_signed ? static_cast<int64_t>(whole) : static_cast<uint64_t>(whole);
}

template <typename Number, typename Bits>
uint64_t compute(Operation operation, const std::array<uint64_t, 3>& arguments) {
  const auto argument = [&](size_t which) { return std::bit_cast<Number>(static_cast<Bits>(arguments[which])); };
  Number result = 0;
  switch (operation) {
    case Operation::FloatSquareRoot: result = std::sqrt(argument(0)); break;
    case Operation::FloatAdd: result = argument(0) + argument(1); break;
    case Operation::FloatMultiply: result = argument(0) * argument(1); break;
    case Operation::FloatDivide: result = argument(0) / argument(1); break;
    default: result = std::fma(argument(0), argument(1), argument(2));
  }
  return std::isnan(result) ? default_nan(sizeof(Bits) * 8) : std::bit_cast<Bits>(result);
}

}  // namespace

uint64_t apply_float(const Node& node, unsigned argument_width, const std::array<uint64_t, 3>& arguments) {
  const auto real = [&](size_t which) { return unpack(arguments[which], argument_width); };
  switch (node.operation) {
    case Operation::FloatRound: return pack(round_to_whole(real(0), static_cast<Rounding>(node.constant)), node.width);
    case Operation::FloatConvert: return pack(real(0), node.width);
    case Operation::FloatToSigned: return to_integer(real(0), node.width, true);
    case Operation::FloatToUnsigned: return to_integer(real(0), node.width, false);
    case Operation::SignedToFloat:
      return pack(static_cast<Real>(sign_extend(arguments[0], argument_width)), node.width);
    case Operation::UnsignedToFloat: return pack(static_cast<Real>(arguments[0]), node.width);
    case Operation::FloatEqual: return real(0) == real(1);
    case Operation::FloatLess: return real(0) < real(1);
    default:
      return node.width == 32 ? compute<float, uint32_t>(node.operation, arguments)
                              : compute<double, uint64_t>(node.operation, arguments);
  }
}

}  // namespace lockstep::expr
