#include "backend/aarch64/costs.hpp"

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"

namespace lockstep::aarch64 {
namespace {

/// Whether it is one rotated run of ones, repeated: then it comes back to itself after its period, with two changes.
bool is_logical_immediate(uint64_t value) {
  const int changes = std::popcount(value ^ std::rotr(value, 1));
  return changes >= 2 && std::has_single_bit(static_cast<unsigned>(changes)) &&
         std::rotr(value, 128 / changes) == value;
}

/// A movz or a movn, and a movk for each other half-word; or one orr.
unsigned materialization_cost(uint64_t value, unsigned register_width) {
  unsigned not_zero = 0;
  unsigned not_ones = 0;
  for (unsigned lowest = 0; lowest < register_width; lowest += 16) {
    not_zero += extract_bits(value, lowest, 16) != 0;
    not_ones += extract_bits(~value, lowest, 16) != 0;
  }
  return std::min(not_zero, is_logical_immediate(value) ? 1 : std::max(not_ones, 1U));
}

bool is_arithmetic_immediate(uint64_t magnitude) {
  return fits_unsigned(magnitude, 12) || (magnitude & ~0xfff000) == 0;
}

}  // namespace

unsigned Costs::constant_cost(const ir::Instruction& user, size_t operand, const ir::WideInt& value) const {
  const bool is_narrow = value.width() <= 32;
  const auto number = static_cast<uint64_t>(value.signed_low());
  // A 32-bit pattern is judged as though it filled the register twice.
  const uint64_t pattern = is_narrow ? number << 32 | (number & low_mask(32)) : number;
  bool is_free = false;
  using enum ir::Opcode;
  switch (user.opcode) {
    case Add:
    case Sub:
    case ICmp: is_free = is_arithmetic_immediate(number) || is_arithmetic_immediate(-number); break;
    case And:
    case Or:
    case Xor: is_free = is_logical_immediate(pattern); break;
    case Mul: is_free = value.population() == 1; break;
    case UDiv:
    case SDiv:
    case URem:
    case SRem:
    case Shl:
    case LShr:
    case AShr: is_free = operand == 1; break;
    default: break;
  }
  if (is_free) return 0;
  unsigned cost = materialization_cost(pattern, is_narrow ? 32 : 64);
  for (const uint64_t word : value.words().subspan(1)) cost += materialization_cost(word, 64);
  return cost;
}

}  // namespace lockstep::aarch64
