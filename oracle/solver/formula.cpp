#include "oracle/solver/formula.hpp"

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::oracle {
namespace {

using expr::Node;
using expr::Wide;
using enum expr::Operation;

bool is_commutative(expr::Operation operation) {
  constexpr std::array commutative = {Add, Multiply, And, Or, Xor, Equal, FloatAdd, FloatMultiply, FloatMultiplyAdd};
  return std::ranges::count(commutative, operation) != 0;
}

}  // namespace

std::optional<uint64_t> Formula::value(Term term) const {
  return nodes_[term].operation == Constant ? std::optional(nodes_[term].constant) : std::nullopt;
}

Term Formula::add(const Node& node) {
  if (nodes_.size() == expr::max_program_nodes) throw Unmodelled("its formula is too large");
  nodes_.push_back(node);
  return nodes_.size() - 1;
}

Term Formula::variable(unsigned width) {
  return variables_.emplace_back(add({Input, static_cast<uint8_t>(width), {}, variables_.size()}));
}

Term Formula::constant(uint64_t value, unsigned width) {
  return make({Constant, static_cast<uint8_t>(width), {}, value & low_mask(width)});
}

Term Formula::make(Node node) {
  std::fill(node.arguments.begin() + argument_count(node.operation), node.arguments.end(), 0);
  if (is_commutative(node.operation)) {
    // A constant goes second.
    const auto rank = [&](Term term) { return std::pair(value(term).has_value(), term); };
    if (rank(node.arguments[1]) < rank(node.arguments[0])) std::swap(node.arguments[0], node.arguments[1]);
  }
  const auto key = std::tuple(node.operation, node.width, node.arguments, node.constant);
  if (const auto known = made_.find(key); known != made_.end()) return known->second;
  std::optional<Term> term = fold(node);
  if (!term) term = simplify(node);
  if (!term) term = lower(*this, node);
  return made_[key] = term ? *term : add(node);
}

std::optional<Term> Formula::fold(const Node& node) {
  if (node.operation == Constant || node.operation == Load) return std::nullopt;
  std::array<Node, 3> arguments;
  std::array<Wide, 3> values = {};
  for (size_t which = 0; which < argument_count(node.operation); ++which) {
    arguments[which] = nodes_[node.arguments[which]];
    if (arguments[which].operation != Constant) return std::nullopt;
    values[which] = arguments[which].constant;
  }
  const Wide result =
      expr::apply(arguments.data(), {node.operation, node.width, {0, 1, 2}, node.constant}, values.data());
  return result >> 64 == 0 ? std::optional(constant(result, node.width)) : std::nullopt;
}

std::optional<Term> Formula::simplify(const Node& node) {
  const auto [first, second, third] = node.arguments;
  switch (node.operation) {
    case Slice: return simplify_slice(node);
    case ZeroExtend:
    case SignExtend: return node.width == width(first) ? std::optional(first) : std::nullopt;
    case Not: return nodes_[first].operation == Not ? std::optional(nodes_[first].arguments[0]) : std::nullopt;
    case Select:
      if (const std::optional<uint64_t> condition = value(first)) return *condition != 0 ? second : third;
      return second == third ? std::optional(second) : std::nullopt;
    case Equal:
      if (first == second) return constant(1, 1);
      break;
    case Xor:
    case Subtract:
      if (first == second) return constant(0, node.width);
      break;
    default: break;
  }
  const std::optional<uint64_t> number = argument_count(node.operation) == 2 ? value(second) : std::nullopt;
  return number ? simplify_with_constant(node, *number) : std::nullopt;
}

std::optional<Term> Formula::simplify_with_constant(const Node& node, uint64_t number) {
  const Term first = node.arguments[0];
  const bool is_ones = number == expr::wide_mask(node.width);
  switch (node.operation) {
    case And:
      if (number == 0) return node.arguments[1];
      return is_ones ? std::optional(first) : std::nullopt;
    case Or:
      if (is_ones) return node.arguments[1];
      break;
    case Xor:
      if (is_ones) return invert(first);
      break;
    case Multiply: return number == 1 ? std::optional(first) : std::nullopt;
    case UnsignedDivide:
      if (!std::has_single_bit(number)) return std::nullopt;
      return apply(ShiftRight, first, constant(std::countr_zero(number), node.width));
    case ShiftRight:
      if (number < node.width) return resize(slice(first, number, node.width - number), node.width);
      break;
    case Add:
    case Subtract:
    case ShiftLeft:
    case ShiftRightSigned:
    case RotateRight: break;
    default: return std::nullopt;
  }
  return number == 0 ? std::optional(first) : std::nullopt;
}

// A slice sinks through all that treats bits apart.
std::optional<Term> Formula::simplify_slice(const Node& node) {
  const Node whole = nodes_[node.arguments[0]];
  const auto [first, second, third] = whole.arguments;
  const unsigned lowest = node.constant;
  const auto part_of = [&](Term term) { return slice(term, lowest, node.width); };
  if (node.width == whole.width) return node.arguments[0];
  switch (whole.operation) {
    case Slice: return slice(first, lowest + whole.constant, node.width);
    case Not: return invert(part_of(first));
    case And:
    case Or:
    case Xor:
    case Select: {
      // Through a chain of these, single bits would multiply the terms and gain nothing.
      if (node.width % 8 != 0 || lowest % 8 != 0) return std::nullopt;
      const Term left = whole.operation == Select ? first : part_of(first);
      const Term right = part_of(second);
      return whole.operation == Select ? select(left, right, part_of(third)) : apply(whole.operation, left, right);
    }
    case ZeroExtend:
    case SignExtend:
      if (lowest < width(first)) {
        return resize(slice(first, lowest, std::min<unsigned>(node.width, width(first) - lowest)), node.width,
                      whole.operation);
      }
      return whole.operation == ZeroExtend ? std::optional(constant(0, node.width)) : std::nullopt;
    case Concatenate: {
      const unsigned border = width(second);
      if (lowest + node.width <= border) return part_of(second);
      if (lowest >= border) return slice(first, lowest - border, node.width);
      const Term low = slice(second, lowest, border - lowest);
      return concatenate(slice(first, 0, lowest + node.width - border), low);
    }
    default: return std::nullopt;
  }
}

Term Formula::apply(Operation operation, Term first, Term second) {
  const bool compares = operation == Equal || operation == UnsignedLess || operation == SignedLess;
  return make({operation, static_cast<uint8_t>(compares ? 1 : width(first)), {first, second}});
}

Term Formula::select(Term condition, Term if_true, Term if_false) {
  return make({Select, nodes_[if_true].width, {condition, if_true, if_false}});
}

Term Formula::slice(Term term, unsigned lowest, unsigned width) {
  return make({Slice, static_cast<uint8_t>(width), {term}, lowest});
}

Term Formula::concatenate(Term high, Term low) {
  return make({Concatenate, static_cast<uint8_t>(width(high) + width(low)), {high, low}});
}

Term Formula::resize(Term term, unsigned wanted, Operation extension) {
  return wanted <= width(term) ? slice(term, 0, wanted) : make({extension, static_cast<uint8_t>(wanted), {term}});
}

std::vector<Term> Formula::include(std::span<const Node> nodes, std::span<const Term> inputs,
                                   const std::function<Term(Term address, unsigned width)>& load) {
  std::vector<Term> terms;
  terms.reserve(nodes.size());
  for (Node node : nodes) {
    for (size_t which = 0; which < argument_count(node.operation); ++which)
      node.arguments[which] = terms[node.arguments[which]];
    if (node.operation == Input) {
      terms.push_back(resize(inputs[node.constant], node.width));
    } else {
      terms.push_back(node.operation == Load && load ? load(node.arguments[0], node.width) : make(node));
    }
  }
  return terms;
}

Term Formula::substitute(Term term, std::span<const Term> replacements) {
  std::vector<Node> needed;
  expr::copy_needed(nodes_, std::array{&term}, needed);
  return include(needed, replacements)[term];
}

void Formula::evaluate(const tables::TargetTables& tables, std::span<const Wide> assignment,
                       std::vector<Wide>& values) const {
  values.resize(nodes_.size());
  for (size_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.operation == Input) {
      values[index] = assignment[node.constant] & expr::wide_mask(node.width);
    } else if (node.operation == Load) {
      values[index] =
          can_encode(tables, tables::CodecId(node.constant), static_cast<int64_t>(values[node.arguments[0]]));
    } else {
      values[index] = expr::apply(nodes_.data(), node, values.data());
    }
  }
}

}  // namespace lockstep::oracle
