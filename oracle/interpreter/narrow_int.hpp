#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "backend/support/bits.hpp"

namespace lockstep::oracle::interpreter {

/// ir::WideInt's interface for at most 64 bits, so that the semantics are written once and are fast where it counts.
class NarrowInt {
 public:
  NarrowInt(unsigned width, uint64_t value) : bits_(value & low_mask(width)), width_(width) {}
  static NarrowInt all_ones(unsigned width) { return {width, ~uint64_t{0}}; }
  static NarrowInt signed_min(unsigned width) { return {width, uint64_t{1} << (width - 1)}; }
  static NarrowInt signed_max(unsigned width) { return ~signed_min(width); }

  unsigned width() const { return width_; }
  uint64_t low() const { return bits_; }
  bool is_zero() const { return bits_ == 0; }
  bool is_all_ones() const { return bits_ == low_mask(width_); }
  bool is_negative() const { return (bits_ >> (width_ - 1)) != 0; }
  unsigned leading_zeros() const { return width_ - std::bit_width(bits_); }
  unsigned trailing_zeros() const { return bits_ == 0 ? width_ : std::countr_zero(bits_); }
  unsigned population() const { return std::popcount(bits_); }
  uint64_t at_most(uint64_t limit) const { return std::min(bits_, limit); }

  NarrowInt zext(unsigned width) const { return {width, bits_}; }
  NarrowInt sext(unsigned width) const { return {width, static_cast<uint64_t>(as_signed())}; }
  NarrowInt shl(unsigned amount) const { return like(amount < 64 ? bits_ << amount : 0); }
  NarrowInt lshr(unsigned amount) const { return like(amount < 64 ? bits_ >> amount : 0); }
  NarrowInt ashr(unsigned amount) const { return like(as_signed() >> std::min(amount, 63U)); }
  NarrowInt udiv(NarrowInt divisor) const { return like(bits_ / divisor.bits_); }
  NarrowInt urem(NarrowInt divisor) const { return like(bits_ % divisor.bits_); }
  NarrowInt sdiv(NarrowInt divisor) const {
    return divisor.is_all_ones() ? -*this : like(as_signed() / divisor.as_signed());
  }
  bool ult(NarrowInt other) const { return bits_ < other.bits_; }
  bool slt(NarrowInt other) const { return as_signed() < other.as_signed(); }

  NarrowInt operator~() const { return like(~bits_); }
  NarrowInt operator-() const { return like(-bits_); }
  NarrowInt operator+(NarrowInt other) const { return like(bits_ + other.bits_); }
  NarrowInt operator-(NarrowInt other) const { return like(bits_ - other.bits_); }
  NarrowInt operator*(NarrowInt other) const { return like(bits_ * other.bits_); }
  NarrowInt operator&(NarrowInt other) const { return like(bits_ & other.bits_); }
  NarrowInt operator|(NarrowInt other) const { return like(bits_ | other.bits_); }
  NarrowInt operator^(NarrowInt other) const { return like(bits_ ^ other.bits_); }
  friend bool operator==(NarrowInt, NarrowInt) = default;

 private:
  NarrowInt like(uint64_t value) const { return {width_, value}; }
  int64_t as_signed() const { return sign_extend(bits_, width_); }

  uint64_t bits_;
  unsigned width_;
};

}  // namespace lockstep::oracle::interpreter
