#include <algorithm>
#include <bit>

#include "backend/expr/expr.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::expr {
namespace {

uint64_t reverse_bits(uint64_t value, unsigned width) {
  uint64_t result = 0;
  for (unsigned bit = 0; bit < width; ++bit) result = result << 1 | (value >> bit & 1);
  return result;
}

uint64_t rotate_right(uint64_t value, uint64_t amount, unsigned width) {
  amount %= width;
  return amount == 0 ? value : value >> amount | value << (width - amount);
}

uint64_t replicate(uint64_t value, uint64_t size, unsigned width) {
  if (size >= width) return value;
  value &= low_mask(size);
  for (; size != 0 && size < width; size *= 2) value |= value << size;
  return value;
}

// Division by zero gives what SMT-LIB says, so that a solver needs no special case.
uint64_t signed_divide(int64_t left, int64_t right) {
  if (right == 0) return left < 0 ? 1 : ~uint64_t{0};
  return right == -1 ? 0 - static_cast<uint64_t>(left) : left / right;
}

uint64_t signed_remainder(int64_t left, int64_t right) {
  if (right == 0) return left;
  return right == -1 ? 0 : left % right;
}

/// The result may have bits above the node's width.
inline uint64_t apply(const Node* nodes, const Node& node, const uint64_t* values) {
  const uint64_t left = values[node.arguments[0]];
  const uint64_t right = values[node.arguments[1]];
  const auto signed_argument = [&](size_t which) {
    return sign_extend(values[node.arguments[which]], nodes[node.arguments[which]].width);
  };
  switch (node.operation) {
    case Operation::Constant:
    case Operation::Input: break;
    case Operation::Not: return ~left;
    case Operation::Negate: return 0 - left;
    case Operation::CountLeadingZeros: return std::countl_zero(left) - (64 - node.width);
    case Operation::CountTrailingZeros: return std::min<unsigned>(std::countr_zero(left), node.width);
    case Operation::CountOnes: return std::popcount(left);
    case Operation::ReverseBits: return reverse_bits(left, node.width);
    case Operation::Mask: return low_mask(std::min<uint64_t>(left, 64));
    case Operation::ZeroExtend: return left;
    case Operation::SignExtend: return signed_argument(0);
    case Operation::Slice: return left >> node.constant;
    case Operation::Add: return left + right;
    case Operation::Subtract: return left - right;
    case Operation::Multiply: return left * right;
    case Operation::UnsignedDivide: return right == 0 ? ~uint64_t{0} : left / right;
    case Operation::SignedDivide: return signed_divide(signed_argument(0), signed_argument(1));
    case Operation::UnsignedRemainder: return right == 0 ? left : left % right;
    case Operation::SignedRemainder: return signed_remainder(signed_argument(0), signed_argument(1));
    case Operation::And: return left & right;
    case Operation::Or: return left | right;
    case Operation::Xor: return left ^ right;
    case Operation::ShiftLeft: return right < 64 ? left << right : 0;
    case Operation::ShiftRight: return right < 64 ? left >> right : 0;
    case Operation::ShiftRightSigned: return signed_argument(0) >> std::min<uint64_t>(right, 63);
    case Operation::RotateRight: return rotate_right(left, right, node.width);
    case Operation::Replicate: return replicate(left, right, node.width);
    case Operation::Concatenate: return left << nodes[node.arguments[1]].width | right;
    case Operation::Equal: return left == right;
    case Operation::UnsignedLess: return left < right;
    case Operation::SignedLess: return signed_argument(0) < signed_argument(1);
    case Operation::Select: return left != 0 ? right : values[node.arguments[2]];
  }
  return 0;
}

}  // namespace

uint64_t evaluate(std::span<const Node> pool, Expr expression, std::span<const int64_t> inputs) {
  const Node* nodes = pool.data() + expression.first;
  std::array<uint64_t, max_nodes> values;
  uint64_t value = 0;
  for (uint32_t index = 0; index < expression.count; ++index) {
    const Node& node = nodes[index];
    if (node.operation == Operation::Constant) {
      value = node.constant;
    } else {
      value = node.operation == Operation::Input ? inputs[node.constant] : apply(nodes, node, values.data());
      value &= ~uint64_t{0} >> (64 - node.width);
    }
    values[index] = value;
  }
  return value;
}

}  // namespace lockstep::expr
