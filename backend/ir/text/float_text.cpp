#include "backend/ir/text/float_text.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "backend/support/bits.hpp"

// IR text spells a narrower number as the double of equal value. Conversions are done on the bits, because the host's
// own would quieten a signalling NaN.

namespace lockstep::ir {
namespace {

struct Format {
  unsigned exponent_bits;
  unsigned fraction_bits;

  unsigned width() const { return 1 + exponent_bits + fraction_bits; }
  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
};

constexpr Format double_format{11, 52};

Format format_of(TypeId type) {
  if (type == type::f16) return {5, 10};
  if (type == type::bf16) return {8, 7};
  return type == type::f32 ? Format{8, 23} : double_format;
}

uint64_t widen(Format format, uint64_t bits) {
  const uint64_t sign = bits >> (format.width() - 1) << 63;
  const uint64_t exponent = extract_bits(bits, format.fraction_bits, format.exponent_bits);
  const uint64_t fraction = bits & low_mask(format.fraction_bits);
  if (exponent == low_mask(format.exponent_bits)) {
    return sign | std::bit_cast<uint64_t>(HUGE_VAL) | fraction << (double_format.fraction_bits - format.fraction_bits);
  }
  const uint64_t significand = exponent == 0 ? 2 * fraction : fraction | uint64_t{1} << format.fraction_bits;
  const int scale = static_cast<int>(exponent - format.fraction_bits) - format.bias();
  return sign | std::bit_cast<uint64_t>(std::ldexp(static_cast<double>(significand), scale));
}

std::optional<uint64_t> narrow(Format format, uint64_t bits) {
  const double magnitude = std::fabs(std::bit_cast<double>(bits));
  const int exponent = magnitude == 0 || !std::isfinite(magnitude) ? 0 : std::ilogb(magnitude) + format.bias();
  uint64_t result = extract_bits(bits, double_format.fraction_bits - format.fraction_bits, format.fraction_bits);
  if (!std::isfinite(magnitude)) {
    result |= low_mask(format.exponent_bits) << format.fraction_bits;
  } else if (exponent > 0) {
    result |= (exponent & low_mask(format.exponent_bits)) << format.fraction_bits;
  } else {
    result = static_cast<uint64_t>(std::ldexp(magnitude, format.bias() - 1 + static_cast<int>(format.fraction_bits)));
  }
  result |= bits >> 63 << (format.width() - 1);
  return widen(format, result) == bits ? std::optional(result) : std::nullopt;
}

std::optional<uint64_t> parse_double(std::string_view text) {
  if (text.starts_with("0x")) {
    const std::optional<WideInt> bits = WideInt::parse(64, text.substr(2), 16);
    return bits ? std::optional(bits->low()) : std::nullopt;
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const std::from_chars_result read = std::from_chars(text.data(), text.data() + text.size(), value);
  if (read.ec != std::errc() || read.ptr != text.data() + text.size() || text.find('.') == std::string_view::npos)
    return std::nullopt;
  return std::bit_cast<uint64_t>(value);
}

}  // namespace

std::optional<WideInt> parse_float(TypeId type, std::string_view text) {
  if (type == type::f128) {
    // The low half is written first.
    const std::optional<WideInt> halves =
        text.starts_with("0xL") ? WideInt::parse(128, text.substr(3), 16) : std::nullopt;
    return halves ? std::optional(halves->shl(64) | halves->lshr(64)) : std::nullopt;
  }
  if ((type == type::f16 && text.starts_with("0xH")) || (type == type::bf16 && text.starts_with("0xR"))) {
    return WideInt::parse(16, text.substr(3), 16);
  }
  std::optional<uint64_t> bits = parse_double(text);
  if (bits && type != type::f64) bits = narrow(format_of(type), *bits);
  return bits ? std::optional(WideInt(format_of(type).width(), *bits)) : std::nullopt;
}

std::string print_float(TypeId type, const WideInt& bits) {
  if (type == type::f128) return fmt::format("0xL{:016X}{:016X}", bits.word(0), bits.word(1));
  if (bits.width() == 16) return fmt::format("0x{}{:04X}", type == type::f16 ? 'H' : 'R', bits.low());
  const uint64_t wide = widen(format_of(type), bits.low());
  const std::string decimal = fmt::format("{:e}", std::bit_cast<double>(wide));
  return parse_double(decimal) == wide ? decimal : fmt::format("0x{:016X}", wide);
}

}  // namespace lockstep::ir
