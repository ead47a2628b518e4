#include "fuzz/gen/derivations.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "backend/support/bits.hpp"
#include "fuzz/gen/constants.hpp"

namespace lockstep::fuzz::gen {

// clang-format off
enum class Derivations::Operation : uint8_t {
  Unknown, Parameter, Opaque, Add, Sub, Mul, UDiv, SDiv, URem, SRem, And, Or, Xor, Shl, LShr, AShr, Resize, SExt,
  Bitcast, Select, ByteSwap, Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge,
};
// clang-format on

namespace {

using Operation = Derivations::Operation;
using enum Derivations::Operation;

constexpr unsigned goals_per_decision = 4;

Operation find_operation(std::string_view name) {
  constexpr std::pair<std::string_view, Operation> operations[] = {
      {"add", Add},       {"sub", Sub},        {"mul", Mul},        {"and", And},      {"or", Or},
      {"xor", Xor},       {"shl", Shl},        {"lshr", LShr},      {"ashr", AShr},    {"trunc", Resize},
      {"zext", Resize},   {"sext", SExt},      {"udiv", UDiv},      {"sdiv", SDiv},    {"urem", URem},
      {"srem", SRem},     {"eq", Eq},          {"ne", Ne},          {"ult", Ult},      {"ule", Ule},
      {"ugt", Ugt},       {"uge", Uge},        {"slt", Slt},        {"sle", Sle},      {"sgt", Sgt},
      {"sge", Sge},       {"uadd.sat", Add},   {"sadd.sat", Add},   {"usub.sat", Sub}, {"ssub.sat", Sub},
      {"select", Select}, {"bswap", ByteSwap}, {"bitcast", Bitcast}};
  name = name.substr(0, name.find(' '));
  const auto* found = std::ranges::find(operations, name, &std::pair<std::string_view, Operation>::first);
  return found == std::end(operations) ? Opaque : found->second;
}

bool is_comparison(Operation operation) { return operation >= Eq; }

uint64_t swap_bytes(uint64_t value, unsigned width) { return __builtin_bswap64(value) >> (64 - width); }

uint64_t apply(Operation operation, unsigned width, uint64_t left, uint64_t right, uint64_t third) {
  const int64_t signed_left = sign_extend(left, width);
  const int64_t signed_right = sign_extend(right, width);
  const bool divides = right != 0 && signed_right != -1;
  switch (operation) {
    case Add: return left + right;
    case Sub: return left - right;
    case Mul: return left * right;
    case UDiv: return divides ? left / right : 0;
    case SDiv: return divides ? signed_left / signed_right : 0;
    case URem: return divides ? left % right : 0;
    case SRem: return divides ? signed_left % signed_right : 0;
    case And: return left & right;
    case Or: return left | right;
    case Xor: return left ^ right;
    case Shl: return left << right % 64;
    case LShr: return left >> right % 64;
    case AShr: return signed_left >> right % 64;
    case SExt: return signed_left;
    case Select: return left != 0 ? right : third;
    case ByteSwap: return swap_bytes(left, width);
    case Eq:
    case Ne: return (left == right) == (operation == Eq) ? 1 : 0;
    case Ult:
    case Uge: return (left < right) == (operation == Ult) ? 1 : 0;
    case Ugt:
    case Ule: return (left > right) == (operation == Ugt) ? 1 : 0;
    case Slt:
    case Sge: return (signed_left < signed_right) == (operation == Slt) ? 1 : 0;
    case Sgt:
    case Sle: return (signed_left > signed_right) == (operation == Sgt) ? 1 : 0;
    default: return left;
  }
}

/// `old` with the bits of `mask` taken from `wanted`.
uint64_t blend(uint64_t old, uint64_t wanted, uint64_t mask) { return (old & ~mask) | (wanted & mask); }

}  // namespace

/// Walks from a value to one argument, working out at each step what an operand must be.
class Derivations::Solver {
 public:
  Solver(const Derivations& owner, std::span<uint64_t> registers, Random& random)
      : owner_(owner), registers_(registers), random_(random) {}

  void solve(Operand target, uint64_t wanted) {
    if (!owner_.is_steerable(target)) return;
    const Node& node = owner_.nodes_[target.node];
    wanted &= low_mask(node.width);
    if (node.operation == Parameter) {
      uint64_t& argument = registers_[node.operands[0].constant];
      argument = blend(argument, wanted, low_mask(node.width));
    } else if (node.operation == Select) {
      const bool takes_first = random_.one_in(2);
      solve(node.operands[0], takes_first ? 1 : 0);
      solve(node.operands[takes_first ? 1 : 2], wanted);
    } else {
      const size_t side = choose_side(node);
      solve(node.operands[side], invert(node, side, wanted));
    }
  }

  size_t choose_side(const Node& node) {
    return owner_.is_steerable(node.operands[1]) && (!owner_.is_steerable(node.operands[0]) || random_.one_in(2)) ? 1
                                                                                                                  : 0;
  }

 private:
  uint64_t invert(const Node& node, size_t side, uint64_t wanted) {
    const uint64_t other = owner_.value_of(node.operands[1 - side]);
    // With no stray bits, a shift or a division is exact.
    const uint64_t old = random_.one_in(2) ? owner_.value_of(node.operands[side]) : 0;
    const unsigned amount = other % 64;
    const int64_t signed_other = sign_extend(other, node.operand_width);
    if (is_comparison(node.operation)) return nearest_with_outcome(node, side, other, wanted);
    if (side == 1 && node.operation >= Shl && node.operation <= AShr) return random_.below(node.width);
    if (side == 1 && node.operation >= UDiv && node.operation <= SRem) return wanted;
    switch (node.operation) {
      case Add: return wanted - other;
      case Sub: return side == 0 ? wanted + other : other - wanted;
      case Mul: return signed_other == 0 || signed_other == -1 ? -wanted : quotient(node, wanted, other);
      case UDiv:
      case SDiv: return wanted * other + (old == 0 ? 0 : other - 1);
      case URem:
      case SRem: return wanted + other * random_.between(node.operation == SRem ? -2 : 0, 2);
      case And: return blend(old, wanted, other);
      case Or: return blend(wanted, old, other);
      case Xor: return wanted ^ other;
      case Shl: return blend(old, wanted >> amount, low_mask(node.width) >> amount);
      case LShr:
      case AShr: return blend(wanted << amount, old, low_mask(amount));
      case Resize: return blend(old, wanted, low_mask(node.width));
      case ByteSwap: return swap_bytes(wanted, node.width);
      default: return wanted;
    }
  }

  /// A factor whose product is just short of `wanted`, or just past it.
  uint64_t quotient(const Node& node, uint64_t wanted, uint64_t factor) {
    return apply(random_.one_in(2) ? UDiv : SDiv, node.width, wanted, factor, 0) + random_.below(2);
  }

  uint64_t nearest_with_outcome(const Node& node, size_t side, uint64_t other, uint64_t outcome) {
    const int64_t first_step = random_.one_in(2) ? 1 : -1;
    for (const int64_t step : {int64_t{0}, first_step, -first_step}) {
      const uint64_t candidate = (other + step) & low_mask(node.operand_width);
      const auto [left, right] = side == 0 ? std::pair(candidate, other) : std::pair(other, candidate);
      if (apply(node.operation, node.operand_width, left, right, 0) == outcome) return candidate;
    }
    return other;
  }

  const Derivations& owner_;
  std::span<uint64_t> registers_;
  Random& random_;
};

Derivations::Node* Derivations::add(const Value& value) {
  uint32_t number = 0;
  std::from_chars(value.text.data() + 2, value.text.data() + value.text.size(), number);
  if (number >= nodes_.size()) nodes_.resize(number + size_t{1});
  nodes_[number].width = std::min(value.type.width, 64U);
  return &nodes_[number];
}

Derivations::Operand Derivations::operand_for(const Value& value) const {
  const char* const end = value.text.data() + value.text.size();
  if (value.text.starts_with("%v")) {
    uint32_t number = no_node;
    std::from_chars(value.text.data() + 2, end, number);
    return {number < nodes_.size() ? number : no_node};
  }
  int64_t constant = value.text == "true" ? 1 : 0;
  std::from_chars(value.text.data(), end, constant);
  return {.constant = constant & low_mask(value.type.width)};
}

uint64_t Derivations::value_of(Operand operand) const {
  return operand.node == no_node ? operand.constant : nodes_[operand.node].value;
}

void Derivations::record_parameter(const Value& parameter, size_t register_number) {
  Node* const node = add(parameter);
  node->operation = Parameter;
  node->is_steerable = true;
  node->operands[0].constant = register_number;
}

void Derivations::record(const Value& result, std::string_view name, std::initializer_list<Value> operands) {
  if (operands.size() == 0 || operands.size() > 3 || result.type.lanes != 0) return;
  if (const Type first = operands.begin()->type; !first.is_integer() || first.lanes != 0) return;
  Node* const node = add(result);
  node->operation = find_operation(name);
  node->operand_width = std::min(operands.begin()->type.width, 64U);
  std::ranges::transform(operands, node->operands.begin(), [&](const Value& value) { return operand_for(value); });
  node->is_steerable = std::ranges::any_of(node->operands, [&](Operand operand) { return is_steerable(operand); });
  if (!node->is_steerable) return;
  const bool decides = is_comparison(node->operation) || node->operation == Bitcast;
  goals_.insert(goals_.end(), decides ? goals_per_decision : 1, node - nodes_.data());
}

void Derivations::evaluate(std::span<const uint64_t> registers) {
  for (Node& node : nodes_) {
    const auto& [first, second, third] = node.operands;
    node.value = node.operation == Parameter
                     ? registers[first.constant]
                     : apply(node.operation, node.operand_width, value_of(first), value_of(second), value_of(third));
    node.value &= low_mask(node.width);
  }
}

void Derivations::steer(std::span<uint64_t> registers, std::span<const uint64_t> constants, Random& random) {
  if (goals_.empty()) return;
  evaluate(registers);
  const Operand goal{random.pick(goals_)};
  const Node& node = nodes_[goal.node];
  Solver solver(*this, registers, random);
  if (node.operation == Bitcast && (node.width == 32 || node.width == 64)) {
    return solver.solve(goal, choose_float(node.width, random).low());
  }
  const size_t side = solver.choose_side(node);
  if (is_comparison(node.operation) || random.one_in(4)) {
    return solver.solve(node.operands[side], value_of(node.operands[1 - side]) + random.between(-1, 1));
  }
  if (random.one_in(2)) return solver.solve(goal, choose_edge(node.width, constants, random));
  solver.solve(node.operands[side], choose_edge(node.operand_width, constants, random));
}

}  // namespace lockstep::fuzz::gen
