#include "backend/isel/prepare/fold.hpp"

namespace lockstep::isel {
namespace {

std::optional<uint64_t> fold_bits(Generic operation, unsigned width, uint64_t left, uint64_t right) {
  switch (operation) {
    using enum Generic;
    case Add: return left + right;
    case Sub: return left - right;
    case Mul: return left * right;
    case And: return left & right;
    case Or: return left | right;
    case Xor: return left ^ right;
    default: break;
  }
  if (right >= width) return {};
  switch (operation) {
    using enum Generic;
    case Shl: return left << right;
    case LShr: return (left & low_mask(width)) >> right;
    case AShr: return static_cast<int64_t>(left) >> right;
    default: return {};
  }
}

}  // namespace

std::optional<int64_t> fold(Generic operation, ValueType type, int64_t left, int64_t right) {
  const std::optional<uint64_t> bits = fold_bits(operation, type.bits, left, right);
  return bits ? std::optional(sign_extend(*bits, type.bits)) : std::nullopt;
}

// Sign extension keeps the unsigned order too.
bool fold(ir::Predicate predicate, int64_t left, int64_t right) {
  const bool is_less = is_signed(predicate) ? left < right : static_cast<uint64_t>(left) < static_cast<uint64_t>(right);
  switch (as_unsigned(predicate)) {
    using enum ir::Predicate;
    case Eq: return left == right;
    case Ult: return is_less;
    case Ule: return is_less || left == right;
    default: return !fold(inverse(predicate), left, right);
  }
}

}  // namespace lockstep::isel
