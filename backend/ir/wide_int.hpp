#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::ir {

/// A two's-complement integer of any width from 1 up. Up to 128 bits it allocates nothing. The bits above the width
/// are always zero, and both operands of an operation have the same width.
class WideInt {
 public:
  WideInt() = default;
  /// Truncates or zero-extends.
  WideInt(unsigned width, uint64_t value);
  /// The words are lowest first. Truncates or zero-extends.
  WideInt(unsigned width, std::span<const uint64_t> words);
  static WideInt from_signed(unsigned width, int64_t value);
  static WideInt all_ones(unsigned width) { return from_signed(width, -1); }
  static WideInt signed_min(unsigned width) { return WideInt(width, 1).shl(width - 1); }
  static WideInt signed_max(unsigned width) { return ~signed_min(width); }
  /// Reads digits of base 10 or 16 after an optional '-'. Empty unless the number fits as signed or as unsigned.
  static std::optional<WideInt> parse(unsigned width, std::string_view text, unsigned base = 10);

  unsigned width() const { return width_; }
  std::span<const uint64_t> words() const { return {large_.empty() ? small_.data() : large_.data(), word_count()}; }
  /// Zero past the last word.
  uint64_t word(size_t index) const { return index < word_count() ? words()[index] : 0; }
  uint64_t low() const { return word(0); }
  /// Sign-extended, or truncated, to 64 bits.
  int64_t signed_low() const;
  bool bit(unsigned index) const { return (word(index / 64) >> (index % 64) & 1) != 0; }
  bool is_zero() const { return leading_zeros() == width_; }
  bool is_all_ones() const { return population() == width_; }
  bool is_negative() const { return bit(width_ - 1); }
  unsigned leading_zeros() const;
  unsigned trailing_zeros() const;
  unsigned population() const;
  /// The value, or `limit` if it is larger.
  uint64_t at_most(uint64_t limit) const;

  /// Both truncate where `width` is smaller.
  WideInt zext(unsigned width) const { return {width, words()}; }
  WideInt sext(unsigned width) const;
  /// Any amount is allowed.
  WideInt shl(unsigned amount) const;
  WideInt lshr(unsigned amount) const;
  WideInt ashr(unsigned amount) const;
  /// The divisor is not zero.
  WideInt udiv(const WideInt& divisor) const;
  WideInt sdiv(const WideInt& divisor) const;
  WideInt urem(const WideInt& divisor) const { return *this - udiv(divisor) * divisor; }
  WideInt srem(const WideInt& divisor) const { return *this - sdiv(divisor) * divisor; }
  bool ult(const WideInt& other) const;
  bool slt(const WideInt& other) const { return is_negative() != other.is_negative() ? is_negative() : ult(other); }

  WideInt operator~() const;
  WideInt operator-() const { return WideInt(width_, 0) - *this; }
  WideInt operator+(const WideInt& other) const;
  WideInt operator-(const WideInt& other) const;
  WideInt operator*(const WideInt& other) const;
  WideInt operator&(const WideInt& other) const;
  WideInt operator|(const WideInt& other) const;
  WideInt operator^(const WideInt& other) const;
  friend bool operator==(const WideInt&, const WideInt&) = default;

  std::string to_unsigned_string() const;
  std::string to_signed_string() const;

 private:
  size_t word_count() const { return (width_ + 63) / 64; }
  uint64_t* data() { return large_.empty() ? small_.data() : large_.data(); }
  /// The integer of this width whose words, lowest first, are `make_word(index)`.
  template <typename MakeWord>
  WideInt generate(const MakeWord& make_word) const;

  unsigned width_ = 1;
  std::array<uint64_t, 2> small_{};
  std::vector<uint64_t> large_;
};

}  // namespace lockstep::ir
