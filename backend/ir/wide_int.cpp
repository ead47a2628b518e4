#include "backend/ir/wide_int.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "backend/support/bits.hpp"

namespace lockstep::ir {
namespace {

/// Divides in place, and returns the remainder.
uint64_t divide_by_word(std::span<uint64_t> words, uint64_t divisor) {
  __uint128_t remainder = 0;
  for (size_t index = words.size(); index-- > 0;) {
    remainder = remainder << 64 | words[index];
    words[index] = static_cast<uint64_t>(remainder / divisor);
    remainder %= divisor;
  }
  return static_cast<uint64_t>(remainder);
}

__uint128_t low_two_words(const WideInt& value) { return __uint128_t{value.word(1)} << 64 | value.word(0); }

}  // namespace

WideInt::WideInt(unsigned width, uint64_t value) : width_(width) {
  if (word_count() > small_.size()) large_.resize(word_count());
  data()[0] = value & low_mask(width);
}

WideInt::WideInt(unsigned width, std::span<const uint64_t> words) : width_(width) {
  const size_t count = word_count();
  if (count > small_.size()) large_.resize(count);
  for (size_t index = 0; index < std::min(count, words.size()); ++index) data()[index] = words[index];
  data()[count - 1] &= low_mask(width - (count - 1) * 64);
}

template <typename MakeWord>
WideInt WideInt::generate(const MakeWord& make_word) const {
  WideInt result(width_, 0);
  const size_t count = word_count();
  for (size_t index = 0; index < count; ++index) result.data()[index] = make_word(index);
  result.data()[count - 1] &= low_mask(width_ - (count - 1) * 64);
  return result;
}

WideInt WideInt::from_signed(unsigned width, int64_t value) {
  return WideInt(width, 0).generate([&](size_t index) { return index == 0 ? value : value >> 63; });
}

std::optional<WideInt> WideInt::parse(unsigned width, std::string_view text, unsigned base) {
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  constexpr unsigned spare_bits = 5;
  const unsigned room = width + spare_bits;
  // So many digits of either base fit in a word.
  const std::string_view head = text.substr(0, base == 10 ? 19 : 16);
  uint64_t leading = 0;
  if (std::from_chars(head.data(), head.data() + head.size(), leading, static_cast<int>(base)).ptr !=
          head.data() + head.size() ||
      !fits_unsigned(leading, width))
    return std::nullopt;
  WideInt value(room, leading);
  for (const char& character : text.substr(head.size())) {
    unsigned digit = 0;
    if (std::from_chars(&character, &character + 1, digit, static_cast<int>(base)).ec != std::errc())
      return std::nullopt;
    value = value * WideInt(room, base) + WideInt(room, digit);
    if (value.leading_zeros() < spare_bits) return std::nullopt;
  }
  value = value.zext(width);
  if (!is_negative) return value;
  if (signed_min(width).ult(value)) return std::nullopt;
  return -value;
}

int64_t WideInt::signed_low() const { return sign_extend(low(), std::min(width_, 64U)); }

unsigned WideInt::leading_zeros() const {
  for (size_t index = word_count(); index-- > 0;) {
    if (word(index) != 0) return width_ - index * 64 - std::bit_width(word(index));
  }
  return width_;
}

unsigned WideInt::trailing_zeros() const {
  for (size_t index = 0; index < word_count(); ++index) {
    if (word(index) != 0) return index * 64 + std::countr_zero(word(index));
  }
  return width_;
}

unsigned WideInt::population() const {
  unsigned count = 0;
  for (const uint64_t part : words()) count += std::popcount(part);
  return count;
}

uint64_t WideInt::at_most(uint64_t limit) const {
  return width_ - leading_zeros() > 64 ? limit : std::min(low(), limit);
}

WideInt WideInt::sext(unsigned width) const { return is_negative() ? ~(~*this).zext(width) : zext(width); }

WideInt WideInt::shl(unsigned amount) const {
  const unsigned bits = amount % 64;
  return generate([&](size_t index) {
    // An index below zero wraps to one past the end, where every word is zero.
    const size_t from = index - amount / 64;
    return word(from) << bits | (bits == 0 ? 0 : word(from - 1) >> (64 - bits));
  });
}

WideInt WideInt::lshr(unsigned amount) const {
  const unsigned bits = amount % 64;
  return generate([&](size_t index) {
    const size_t from = index + amount / 64;
    return word(from) >> bits | (bits == 0 ? 0 : word(from + 1) << (64 - bits));
  });
}

WideInt WideInt::ashr(unsigned amount) const { return is_negative() ? ~(~*this).lshr(amount) : lshr(amount); }

WideInt WideInt::udiv(const WideInt& divisor) const {
  if (width_ <= 128) {
    const __uint128_t quotient = low_two_words(*this) / low_two_words(divisor);
    return generate([&](size_t index) { return static_cast<uint64_t>(quotient >> (index * 64)); });
  }
  WideInt quotient(width_, 0);
  WideInt remainder = *this;
  for (int shift = static_cast<int>(divisor.leading_zeros() - leading_zeros()); shift >= 0; --shift) {
    const WideInt shifted = divisor.shl(shift);
    if (remainder.ult(shifted)) continue;
    remainder = remainder - shifted;
    quotient.data()[shift / 64] |= uint64_t{1} << (shift % 64);
  }
  return quotient;
}

WideInt WideInt::sdiv(const WideInt& divisor) const {
  const WideInt magnitude = (is_negative() ? -*this : *this).udiv(divisor.is_negative() ? -divisor : divisor);
  return is_negative() != divisor.is_negative() ? -magnitude : magnitude;
}

bool WideInt::ult(const WideInt& other) const {
  for (size_t index = word_count(); index-- > 0;) {
    if (word(index) != other.word(index)) return word(index) < other.word(index);
  }
  return false;
}

WideInt WideInt::operator~() const {
  return generate([&](size_t index) { return ~word(index); });
}

WideInt WideInt::operator+(const WideInt& other) const {
  __uint128_t sum = 0;
  return generate([&](size_t index) {
    sum = (sum >> 64) + word(index) + other.word(index);
    return static_cast<uint64_t>(sum);
  });
}

WideInt WideInt::operator-(const WideInt& other) const { return ~(~*this + other); }

WideInt WideInt::operator*(const WideInt& other) const {
  const size_t count = word_count();
  WideInt product(width_, 0);
  for (size_t row = 0; row < count; ++row) {
    if (other.word(row) == 0) continue;
    __uint128_t sum = 0;
    for (size_t column = row; column < count; ++column) {
      sum = (sum >> 64) + product.data()[column] + __uint128_t{word(column - row)} * other.word(row);
      product.data()[column] = static_cast<uint64_t>(sum);
    }
  }
  return {width_, product.words()};
}

WideInt WideInt::operator&(const WideInt& other) const {
  return generate([&](size_t index) { return word(index) & other.word(index); });
}

WideInt WideInt::operator|(const WideInt& other) const {
  return generate([&](size_t index) { return word(index) | other.word(index); });
}

WideInt WideInt::operator^(const WideInt& other) const {
  return generate([&](size_t index) { return word(index) ^ other.word(index); });
}

std::string WideInt::to_unsigned_string() const {
  if (width_ <= 64) return std::to_string(low());
  WideInt rest = *this;
  std::string digits;
  do {
    digits += static_cast<char>('0' + divide_by_word({rest.data(), word_count()}, 10));
  } while (!rest.is_zero());
  return {digits.rbegin(), digits.rend()};
}

std::string WideInt::to_signed_string() const {
  return is_negative() ? "-" + (-*this).to_unsigned_string() : to_unsigned_string();
}

}  // namespace lockstep::ir
