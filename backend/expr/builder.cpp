#include "backend/expr/builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/expr/parse.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::expr {
namespace {

constexpr unsigned widest = 64;

size_t argument_count(Operation operation) {
  if (operation <= Operation::Input) return 0;
  if (operation <= Operation::Slice) return 1;
  return operation == Operation::Select ? 3 : 2;
}

}  // namespace

Term Builder::add(Node node, size_t offset) {
  if (nodes_.size() == max_nodes) {
    throw SyntaxError(offset, fmt::format("an expression may have at most {} operations and values", max_nodes));
  }
  nodes_.push_back(node);
  offsets_.push_back(offset);
  return {static_cast<uint8_t>(nodes_.size() - 1), offset};
}

Term Builder::constant(uint64_t value, size_t offset) { return add({.constant = value}, offset); }

Term Builder::input(size_t number, unsigned width, size_t offset) {
  return add({Operation::Input, static_cast<uint8_t>(width), {}, number}, offset);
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
  for (size_t which = 0; which < argument_count(node.operation); ++which) {
    const Term argument{node.arguments[which], offsets_[node.arguments[which]]};
    if (width(argument) == 0) require(argument, wanted);
  }
  return term;
}

Term Builder::settle(Term term) { return width(term) == 0 ? require(term, widest) : term; }

unsigned Builder::unify(Term left, Term right) {
  const unsigned common = width(left) != 0 ? width(left) : width(right);
  require(left, common);
  require(right, common);
  return common;
}

uint64_t Builder::number(Term term) const {
  if (nodes_[term.node].operation != Operation::Constant) throw SyntaxError(term.offset, "expected a number");
  return nodes_[term.node].constant;
}

Term Builder::unary(Operation operation, Term argument) {
  return add({operation, nodes_[argument.node].width, {argument.node}}, argument.offset);
}

Term Builder::arithmetic(Operation operation, Term left, Term right) {
  return add({operation, static_cast<uint8_t>(unify(left, right)), {left.node, right.node}}, left.offset);
}

Term Builder::shift(Operation operation, Term value, Term amount) {
  return add({operation, nodes_[value.node].width, {value.node, settle(amount).node}}, value.offset);
}

Term Builder::compare(Operation operation, Term left, Term right) {
  unify(left, right);
  return add({operation, 1, {settle(left).node, settle(right).node}}, left.offset);
}

Term Builder::select(Term condition, Term if_true, Term if_false) {
  require(condition, 1);
  const auto common = static_cast<uint8_t>(unify(if_true, if_false));
  return add({Operation::Select, common, {condition.node, if_true.node, if_false.node}}, condition.offset);
}

Term Builder::extend(Operation operation, Term value, uint64_t wanted) {
  if (wanted == 0 || wanted > widest || wanted < width(value)) {
    throw SyntaxError(value.offset, fmt::format("this can be extended to from {} to {} bits, and not to {}",
                                                std::max(width(value), 1U), widest, wanted));
  }
  if (width(value) == 0) return require(value, wanted);
  return add({operation, static_cast<uint8_t>(wanted), {value.node}}, value.offset);
}

Term Builder::slice(Term value, uint64_t highest, uint64_t lowest) {
  if (lowest > highest || highest >= width(settle(value))) {
    throw SyntaxError(value.offset, fmt::format("[{}:{}] is no slice of [{}:0]", highest, lowest, width(value) - 1));
  }
  return add({Operation::Slice, static_cast<uint8_t>(highest - lowest + 1), {value.node}, lowest}, value.offset);
}

Term Builder::concatenate(Term high, Term low) {
  for (const Term part : {high, low}) {
    if (width(part) == 0) throw SyntaxError(part.offset, "concat needs this number's width: write zext(number, bits)");
  }
  const unsigned total = width(high) + width(low);
  if (total > widest) throw SyntaxError(low.offset, fmt::format("this makes {} bits, and the limit is 64", total));
  return add({Operation::Concatenate, static_cast<uint8_t>(total), {high.node, low.node}}, high.offset);
}

Expr Builder::finish(Term result, std::vector<Node>& pool) const {
  std::array<bool, max_nodes> needed = {};
  needed[result.node] = true;
  for (size_t index = result.node; index > 0; --index) {
    if (!needed[index]) continue;
    for (size_t which = 0; which < argument_count(nodes_[index].operation); ++which) {
      needed[nodes_[index].arguments[which]] = true;
    }
  }
  Expr expression{.first = static_cast<uint32_t>(pool.size())};
  std::array<uint8_t, max_nodes> renumbered = {};
  for (size_t index = 0; index <= result.node; ++index) {
    if (!needed[index]) continue;
    Node node = nodes_[index];
    for (uint8_t& argument : node.arguments) argument = renumbered[argument];
    renumbered[index] = expression.count++;
    pool.push_back(node);
  }
  return expression;
}

}  // namespace lockstep::expr
