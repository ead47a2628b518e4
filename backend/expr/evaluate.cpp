// One evaluator for two sizes of word: 64 bits for the expressions in the tables, which the assembler runs for every
// line, and 128 bits for programs.

#include <algorithm>
#include <bit>
#include <type_traits>

#include "backend/expr/floats.hpp"
#include "backend/expr/program.hpp"

namespace lockstep::expr {
namespace {

template <typename Word>
constexpr unsigned word_bits = sizeof(Word) * 8;

template <typename Word>
using Signed = std::conditional_t<std::is_same_v<Word, Wide>, __int128_t, int64_t>;

uint64_t high_half(Wide value) { return value >> 64; }

unsigned significant_bits(Wide value) {
  return high_half(value) != 0 ? 64 + std::bit_width(high_half(value)) : std::bit_width<uint64_t>(value);
}

unsigned count_ones(Wide value) { return std::popcount(high_half(value)) + std::popcount<uint64_t>(value); }

template <typename Word>
Word ones(Word count) {
  return count >= word_bits<Word> ? ~Word{0} : (Word{1} << count) - 1;
}

template <typename Word>
Word reverse_bits(Word value, unsigned width) {
  Word result = 0;
  for (unsigned bit = 0; bit < width; ++bit) result = result << 1 | (value >> bit & 1);
  return result;
}

template <typename Word>
Word rotate_right(Word value, Word amount, unsigned width) {
  amount %= width;
  return amount == 0 ? value : value >> amount | value << (width - amount);
}

template <typename Word>
Word replicate(Word value, Word size, unsigned width) {
  if (size >= width) return value;
  value &= ones(size);
  for (; size != 0 && size < width; size *= 2) value |= value << size;
  return value;
}

// Division by zero gives what SMT-LIB says, so that a solver needs no special case.
template <typename Word>
Word signed_divide(Signed<Word> left, Signed<Word> right) {
  if (right == 0) return left < 0 ? 1 : ~Word{0};
  return right == -1 ? 0 - static_cast<Word>(left) : left / right;
}

template <typename Word>
Word signed_remainder(Signed<Word> left, Signed<Word> right) {
  if (right == 0) return left;
  return right == -1 ? 0 : left % right;
}

/// The result may have bits above the node's width.
template <typename Word>
inline Word compute(const Node* nodes, const Node& node, const Word* values) {
  constexpr unsigned bits = word_bits<Word>;
  const Word left = values[node.arguments[0]];
  const Word right = values[node.arguments[1]];
  const auto signed_argument = [&](size_t which) {
    const unsigned spare = bits - nodes[node.arguments[which]].width;
    return static_cast<Signed<Word>>(values[node.arguments[which]] << spare) >> spare;
  };
  switch (node.operation) {
    case Operation::Constant: return node.constant;
    case Operation::Not: return ~left;
    case Operation::Negate: return 0 - left;
    case Operation::CountLeadingZeros: return node.width - significant_bits(left);
    case Operation::CountTrailingZeros: return left == 0 ? node.width : significant_bits(left & (0 - left)) - 1;
    case Operation::CountOnes: return count_ones(left);
    case Operation::ReverseBits: return reverse_bits(left, node.width);
    case Operation::Mask: return ones(left);
    case Operation::ZeroExtend: return left;
    case Operation::SignExtend: return signed_argument(0);
    case Operation::Slice: return left >> node.constant;
    case Operation::Add: return left + right;
    case Operation::Subtract: return left - right;
    case Operation::Multiply: return left * right;
    case Operation::UnsignedDivide: return right == 0 ? ~Word{0} : left / right;
    case Operation::SignedDivide: return signed_divide<Word>(signed_argument(0), signed_argument(1));
    case Operation::UnsignedRemainder: return right == 0 ? left : left % right;
    case Operation::SignedRemainder: return signed_remainder<Word>(signed_argument(0), signed_argument(1));
    case Operation::And: return left & right;
    case Operation::Or: return left | right;
    case Operation::Xor: return left ^ right;
    case Operation::ShiftLeft: return right < bits ? left << right : 0;
    case Operation::ShiftRight: return right < bits ? left >> right : 0;
    case Operation::ShiftRightSigned: return signed_argument(0) >> std::min<Word>(right, bits - 1);
    case Operation::RotateRight: return rotate_right(left, right, node.width);
    case Operation::Replicate: return replicate(left, right, node.width);
    case Operation::Concatenate: return left << nodes[node.arguments[1]].width | right;
    case Operation::Equal: return left == right;
    case Operation::UnsignedLess: return left < right;
    case Operation::SignedLess: return signed_argument(0) < signed_argument(1);
    case Operation::Select: return left != 0 ? right : values[node.arguments[2]];
    default:
      return apply_float(node, nodes[node.arguments[0]].width,
                         {static_cast<uint64_t>(left), static_cast<uint64_t>(right),
                          static_cast<uint64_t>(values[node.arguments[2]])});
  }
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
      value = node.operation == Operation::Input ? inputs[node.constant] : compute(nodes, node, values.data());
      value &= ~uint64_t{0} >> (64 - node.width);
    }
    values[index] = value;
  }
  return value;
}

Wide apply(const Node* nodes, const Node& node, const Wide* values) {
  return compute(nodes, node, values) & wide_mask(node.width);
}

void evaluate(std::span<const Node> nodes, std::span<const Wide> inputs, const LoadFunction& load,
              std::vector<Wide>& values) {
  values.resize(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    if (node.operation == Operation::Input) {
      values[index] = inputs[node.constant] & wide_mask(node.width);
    } else if (node.operation == Operation::Load) {
      values[index] = load(static_cast<uint64_t>(values[node.arguments[0]]), node.width / 8);
    } else {
      values[index] = apply(nodes.data(), node, values.data());
    }
  }
}

}  // namespace lockstep::expr
