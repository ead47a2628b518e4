#include "fuzz/gen/constants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "backend/support/bits.hpp"

namespace lockstep::fuzz::gen {
namespace {

using ir::WideInt;

struct FloatFormat {
  unsigned fraction_width;
  int bias;

  int infinite_exponent() const { return 2 * bias + 1; }
};

FloatFormat float_format(unsigned width) {
  if (width == 32) return {23, 127};
  return width == 64 ? FloatFormat{52, 1023} : FloatFormat{112, 16383};
}

template <typename MakeWord>
WideInt from_words(unsigned width, const MakeWord& make_word) {
  std::vector<uint64_t> words(divide_up(width, 64));
  for (uint64_t& word : words) word = make_word();
  return {width, words};
}

/// A repeated, rotated run of ones, as logical instructions encode.
uint64_t logical_immediate(Random& random) {
  const unsigned period = 2U << random.below(6);
  uint64_t value = low_mask(1 + random.below(period - 1));
  for (unsigned filled = period; filled < 64; filled *= 2) value |= value << filled;
  return std::rotl(value, static_cast<int>(random.below(period)));
}

/// Halfwords that wide moves can and cannot skip.
uint64_t mixed_halfwords(Random& random) {
  uint64_t value = 0;
  for (int halfword = 0; halfword < 4; ++halfword) {
    value = value << 16 | random.pick(std::array<uint64_t, 3>{0, 0xffff, random.below(0x10000)});
  }
  return value;
}

/// The constant itself, or what goes with it as a mask goes with a shift.
WideInt choose_relative(unsigned width, uint64_t earlier, Random& random) {
  if (random.one_in(2)) return WideInt::from_signed(width, static_cast<int64_t>(earlier));
  if (earlier >= width) return {width, random.one_in(2) ? uint64_t(std::countr_zero(earlier)) : earlier >> 1};
  switch (random.below(4)) {
    case 0: return WideInt(width, 1).shl(earlier);
    case 1: return WideInt::all_ones(width).shl(earlier);
    case 2: return WideInt::all_ones(width).lshr(earlier);
    default: return {width, width - earlier};
  }
}

WideInt choose_shape(unsigned width, std::span<const uint64_t> earlier, Random& random) {
  const WideInt one(width, 1);
  const auto bit = [&] { return static_cast<unsigned>(random.below(width)); };
  switch (random.below(19)) {
    case 0:
    case 16: return WideInt::from_signed(width, random.between(-2, 2));
    case 1: return WideInt::signed_min(width);
    case 2:
    case 3: return one.shl(bit());
    case 4: return WideInt::all_ones(width).lshr(bit());
    case 5: {
      const WideInt run = WideInt::all_ones(width).lshr(bit());
      return run.shl(bit());
    }
    case 6: return one.shl(random.pick(std::array{7, 8, 12, 15, 16, 24, 31, 32, 63, 64}) % width);
    case 7: return from_words(width, [&] { return logical_immediate(random); });
    case 8: return from_words(width, [&] { return mixed_halfwords(random); });
    case 9: {
      const WideInt twelve_bits(width, random.below(4096));
      return twelve_bits.shl(random.one_in(2) ? 12 : 0);
    }
    case 10: return from_words(width, [&] { return random.next(); });
    case 11: return {width, width};
    case 18: return WideInt(width, 0xff).shl(8 * (bit() / 8));
    case 12:
    case 13:
    case 17:
      if (!earlier.empty()) return choose_relative(width, random.pick(earlier), random);
      [[fallthrough]];
    default: return {width, random.below(33)};
  }
}

}  // namespace

WideInt choose_integer(unsigned width, std::span<const uint64_t> earlier, Random& random) {
  WideInt value = choose_shape(width, earlier, random);
  switch (random.below(10)) {
    case 0: return value + WideInt(width, 1);
    case 1: return value - WideInt(width, 1);
    case 2: return -value;
    case 3: return ~value;
    default: return value;
  }
}

uint64_t choose_edge(unsigned width, std::span<const uint64_t> constants, Random& random) {
  const uint64_t constant = constants.empty() ? 0 : random.pick(constants);
  const std::array<uint64_t, 6> edges = {
      0, uint64_t{1} << (width - 1), uint64_t{1} << random.below(width), constant, constant, width};
  const uint64_t edge = random.pick(edges);
  return edge + random.pick(std::array{0, 0, -1, -1, 1});
}

WideInt choose_float(unsigned width, Random& random) {
  const FloatFormat format = float_format(width);
  const unsigned fraction_width = format.fraction_width;
  // Half are a few leading bits at a small exponent, as fmov encodes.
  WideInt fraction = WideInt(fraction_width, random.one_in(2) ? 0 : random.below(16)).shl(fraction_width - 4);
  int exponent = format.bias + static_cast<int>(random.between(-4, 5));
  switch (random.below(10)) {
    case 0: fraction = WideInt(fraction_width, 0); [[fallthrough]];
    case 1: exponent = 0; break;
    case 2: exponent = format.bias + random.pick(std::array{7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, 127}); break;
    case 3: exponent = random.pick(std::array{1, format.infinite_exponent() - 1, format.infinite_exponent()}); break;
    case 4: fraction = choose_integer(fraction_width, {}, random); break;
    default: break;
  }
  if (exponent == format.infinite_exponent() && !fraction.is_zero()) fraction = WideInt::signed_min(fraction_width);
  const WideInt sign = WideInt(width, random.one_in(3) ? 1 : 0).shl(width - 1);
  return sign | WideInt(width, exponent).shl(fraction_width) | fraction.zext(width);
}

WideInt power_of_two(unsigned width, int exponent) {
  const FloatFormat format = float_format(width);
  return WideInt(width, std::min(format.bias + exponent, format.infinite_exponent())).shl(format.fraction_width);
}

std::string float_text(const WideInt& bits) {
  if (bits.width() == 128) return fmt::format("0xL{:016X}{:016X}", bits.word(0), bits.word(1));
  if (bits.width() == 64) return fmt::format("0x{:016X}", bits.low());
  const double widened = std::bit_cast<float>(static_cast<uint32_t>(bits.low()));
  return fmt::format("0x{:016X}", std::bit_cast<uint64_t>(widened));
}

}  // namespace lockstep::fuzz::gen
