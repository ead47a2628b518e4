#include "backend/expr/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/expr/parse.hpp"
#include "backend/expr/program.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::expr {
namespace {

constexpr uint8_t usual_width = 64;

}  // namespace

Term Builder::make(Node node, size_t offset) {
  if (nodes_.size() == limits_.nodes) {
    throw SyntaxError(offset, fmt::format("an expression may have at most {} operations and values", limits_.nodes));
  }
  known_.push_back(fold(node));
  nodes_.push_back(node);
  offsets_.push_back(offset);
  return {static_cast<NodeIndex>(nodes_.size() - 1), offset};
}

std::optional<uint64_t> Builder::fold(Node node) const {
  if (node.operation == Operation::Constant) return node.constant;
  if (node.width != 0) return std::nullopt;
  constexpr std::array<Node, 3> arguments = {Node{.width = usual_width}, Node{.width = usual_width},
                                             Node{.width = usual_width}};
  std::array<Wide, 3> values = {};
  for (size_t which = 0; which < argument_count(node.operation); ++which) {
    const std::optional<uint64_t> value = known_[node.arguments[which]];
    if (!value) return std::nullopt;
    values[which] = *value;
  }
  return apply(arguments.data(), {node.operation, usual_width, {0, 1, 2}}, values.data());
}

Term Builder::constant(uint64_t value, size_t offset) { return make({.constant = value}, offset); }

Term Builder::input(size_t number, unsigned width, size_t offset) {
  return make({Operation::Input, static_cast<uint8_t>(width), {}, number}, offset);
}

Term Builder::require(Term term, unsigned wanted) {
  Node& node = nodes_[term.node];
  if (node.width == wanted) return term;
  if (node.width != 0) {
    const char* remedy = wanted == 1 ? "compare it with something" : "use zext, sext or a slice";
    throw SyntaxError(term.offset, fmt::format("this has {} bits where {} {} needed: {}", node.width, wanted,
                                               wanted == 1 ? "is" : "are", remedy));
  }
  if (!fits_unsigned(node.constant, wanted)) {
    throw SyntaxError(term.offset, fmt::format("{} does not fit in {} bits", node.constant, wanted));
  }
  node.width = wanted;
  if (wanted != usual_width && node.operation != Operation::Constant) known_[term.node].reset();
  for (size_t which = 0; which < argument_count(node.operation); ++which) {
    const Term argument{node.arguments[which], offsets_[node.arguments[which]]};
    if (width(argument) == 0) require(argument, wanted);
  }
  return term;
}

Term Builder::settle(Term term) { return width(term) == 0 ? require(term, usual_width) : term; }

unsigned Builder::unify(Term left, Term right) {
  const unsigned common = width(left) != 0 ? width(left) : width(right);
  require(left, common);
  require(right, common);
  return common;
}

uint64_t Builder::number(Term term) const {
  const std::optional<uint64_t> value = known(term);
  if (!value) throw SyntaxError(term.offset, "expected a number");
  return *value;
}

Term Builder::unary(Operation operation, Term argument) {
  return make({operation, nodes_[argument.node].width, {argument.node}}, argument.offset);
}

Term Builder::arithmetic(Operation operation, Term left, Term right) {
  return make({operation, static_cast<uint8_t>(unify(left, right)), {left.node, right.node}}, left.offset);
}

Term Builder::shift(Operation operation, Term value, Term amount) {
  return make({operation, nodes_[value.node].width, {value.node, settle(amount).node}}, value.offset);
}

Term Builder::compare(Operation operation, Term left, Term right) {
  unify(left, right);
  return make({operation, 1, {settle(left).node, settle(right).node}}, left.offset);
}

Term Builder::select(Term condition, Term if_true, Term if_false) {
  require(condition, 1);
  const auto common = static_cast<uint8_t>(unify(if_true, if_false));
  return make({Operation::Select, common, {condition.node, if_true.node, if_false.node}}, condition.offset);
}

Term Builder::extend(Operation operation, Term value, uint64_t wanted) {
  if (wanted == 0 || wanted > limits_.width || wanted < width(value)) {
    throw SyntaxError(value.offset, fmt::format("this can be extended to from {} to {} bits, and not to {}",
                                                std::max(width(value), 1U), limits_.width, wanted));
  }
  if (width(value) == 0) {
    const std::optional<uint64_t> plain = known(value);
    return require(plain && fits_unsigned(*plain, wanted) ? constant(*plain, value.offset) : value, wanted);
  }
  return make({operation, static_cast<uint8_t>(wanted), {value.node}}, value.offset);
}

Term Builder::slice(Term value, uint64_t highest, uint64_t lowest) {
  if (lowest > highest || highest >= width(settle(value))) {
    throw SyntaxError(value.offset, fmt::format("[{}:{}] is no slice of [{}:0]", highest, lowest, width(value) - 1));
  }
  return make({Operation::Slice, static_cast<uint8_t>(highest - lowest + 1), {value.node}, lowest}, value.offset);
}

Term Builder::concatenate(Term high, Term low) {
  for (const Term part : {high, low}) {
    if (width(part) == 0) throw SyntaxError(part.offset, "concat needs this number's width: write zext(number, bits)");
  }
  const unsigned total = width(high) + width(low);
  if (total > limits_.width)
    throw SyntaxError(low.offset, fmt::format("this makes {} bits, and the limit is {}", total, limits_.width));
  return make({Operation::Concatenate, static_cast<uint8_t>(total), {high.node, low.node}}, high.offset);
}

Expr Builder::finish(std::span<NodeIndex* const> roots, std::vector<Node>& pool) const {
  return copy_needed(nodes_, roots, pool);
}

}  // namespace lockstep::expr
