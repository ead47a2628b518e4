#pragma once

#include <array>
#include <map>
#include <optional>

#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel::vectors {

constexpr unsigned half_register_bits = 64;
constexpr unsigned register_bits = 128;

/// What a constant register holds, lowest byte first. A 64-bit one is there twice.
using Bytes = std::array<uint8_t, register_bits / 8>;

/// Writes operations on vectors that fill one register, in the forms that the rules cover.
///
/// A register may be an IR constant, which stays one so long as it is only looked at or given another type. An
/// operation that reads it has it made first, outside the innermost loop.
class RegisterBuilder : public Rewriter {
 public:
  using Rewriter::Rewriter;

  /// Goes on at the end of `block`. Constants go at the end of `constant_block`, which dominates it.
  void enter(ir::BlockId block, ir::BlockId constant_block);

  ir::TypeId integer_type(unsigned bits) const { return module().types.integer(bits); }
  /// A vector of `bits` bits in all.
  ir::TypeId integers(unsigned lane_bits, unsigned bits = register_bits) const;
  ir::TypeId floats(unsigned lane_bits, unsigned bits = register_bits) const;
  unsigned lane_bits(ir::Value value) const { return types().width(types().lane(type_of(value))); }

  ir::Value constant(ir::TypeId type, const Bytes& bytes);
  ir::Value repeated(ir::TypeId type, uint64_t lane);
  std::optional<Bytes> bytes_of(ir::Value value) const;

  /// The same register as another vector or floating-point type. Bits that it did not have are unspecified.
  ir::Value as(ir::Value value, ir::TypeId type);
  ir::Value as_bytes(ir::Value value) { return as(value, integers(8, width(value))); }
  ir::Value as_whole(ir::Value value) { return as(value, integers(lane_bits(value))); }
  /// The low or the high 64 bits.
  ir::Value half(ir::Value value, bool is_high);
  ir::Value materialize(ir::Value value);

  ir::Value apply(ir::Opcode opcode, ir::TypeId type, std::initializer_list<ir::Value> inputs);
  ir::Value apply(ir::Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs);
  ir::Value apply(ir::Intrinsic which, ir::TypeId type, std::initializer_list<ir::Value> inputs) {
    return apply(which, type, std::span(inputs));
  }
  /// These two leave a constant as it is, for a rule that is known to take it as an immediate.
  ir::Value apply_directly(ir::Opcode opcode, ir::TypeId type, std::span<const ir::Value> inputs);
  ir::Value apply_directly(ir::Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs);

  template <typename Number>
  ir::Value immediate(Number number) const {
    return integer(ir::type::i32, static_cast<int64_t>(number));
  }
  /// And, Or or Xor.
  ir::Value logic(ir::Opcode opcode, ir::Value left, ir::Value right);
  ir::Value invert(ir::Value value);
  ir::Value select_bits(ir::Value mask, ir::Value yes, ir::Value no);
  ir::Value shift(ir::Opcode opcode, ir::Value value, unsigned amount);
  /// Of the two registers together, from the byte `first` on.
  ir::Value window(ir::Value low, ir::Value high, unsigned first);

 private:
  /// An opcode, an intrinsic, a type and up to four inputs.
  using Key = std::array<uint32_t, 7>;

  ir::Value& known(ir::Opcode opcode, ir::Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs);
  ir::Value make_constant(const Bytes& bytes);
  ir::Value load_constant(const Bytes& bytes);

  ir::BlockId constant_block_;
  std::map<std::pair<uint32_t, Bytes>, ir::Value> constants_;
  /// What this block has computed already.
  std::map<Key, ir::Value> computed_;
};

/// Lane `index` of a constant register, and the same to write it.
uint64_t read_lane(const Bytes& bytes, unsigned lane_bits, unsigned index);
void write_lane(Bytes& bytes, unsigned lane_bits, unsigned index, uint64_t value);

}  // namespace lockstep::isel::vectors
