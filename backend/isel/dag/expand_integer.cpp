#include <array>
#include <stdexcept>

#include "backend/isel/dag/calls.hpp"
#include "backend/isel/dag/passes.hpp"

namespace lockstep::isel::dag {
namespace {

using enum Generic;
using ir::Predicate;

class Expander {
 public:
  Expander(Workspace& work, const Node& node, std::span<const NodeId> inputs)
      : work_(work), graph_(work.graph), node_(node), inputs_(inputs), half_(ValueType::integer(node.type.bits / 2)) {}

  Replacement expand() {
    switch (node_.operation()) {
      case Load:
      case ZExtLoad: return load();
      case Store: return store();
      case CompareExchange: return compare_exchange();
      default: return {value()};
    }
  }

 private:
  NodeId low(size_t input) const { return graph_.half(inputs_[input], 0); }
  NodeId high(size_t input) const { return graph_.half(inputs_[input], 1); }
  NodeId unary(NodeId input) const { return graph_.make(node_.operation(), half_, {input}); }
  NodeId zero() const { return graph_.constant(half_, 0); }
  NodeId signs(NodeId half) const { return graph_.binary(AShr, half, half_.bits - 1); }

  /// The halves are made in this order, whatever order the compiler gives to arguments.
  NodeId pair(std::array<NodeId, 2> halves) const { return graph_.pair(halves[0], halves[1]); }
  NodeId on_halves(Generic operation, unsigned left, unsigned right) const {
    const NodeId first = graph_.half(inputs_[0], left);
    return graph_.binary(operation, first, graph_.half(inputs_[1], right));
  }

  NodeId value() {
    const Generic operation = node_.operation();
    switch (operation) {
      case Merge: return graph_.add(node_, inputs_);
      case ExtractPart: return graph_.half(inputs_[0], graph_[inputs_[1]].operand.value);
      case Bitcast:
        return node_.type.is_float() ? graph_.make(Merge, node_.type, {low(0), high(0)}) : pair({low(0), high(0)});
      case Trunc: return graph_.resize(low(0), node_.type, AnyExt);
      case AnyExt:
      case ZExt:
      case SExt: return extend();
      case And:
      case Or:
      case Xor: return pair({on_halves(operation, 0, 0), on_halves(operation, 1, 1)});
      case Select:
        return pair({graph_.make(Select, half_, {inputs_[0], low(1), low(2)}),
                     graph_.make(Select, half_, {inputs_[0], high(1), high(2)})});
      case Add:
      case Sub: return add_or_subtract();
      case Mul: return multiply();
      case UMulHigh: return multiply_high();
      case Shl:
      case LShr:
      case AShr: return shift();
      case ICmp: return compare();
      case Ctpop: return pair({graph_.make(Add, half_, {unary(low(0)), unary(high(0))}), zero()});
      case Ctlz: return count_zeros({high(0), low(0)});
      case Cttz: return count_zeros({low(0), high(0)});
      case ByteSwap:
      case BitReverse: return pair({unary(high(0)), unary(low(0))});
      default:
        throw std::logic_error("no way to expand " + std::string(tables::generic_names[node_.opcode.index].node));
    }
  }

  NodeId extend() const {
    const NodeId bottom = graph_.resize(inputs_[0], half_, node_.operation());
    if (!node_.is(SExt)) return pair({bottom, zero()});
    const std::optional<int64_t> known = graph_.constant_of(bottom);
    return pair({bottom, known ? graph_.constant(half_, *known < 0 ? -1 : 0) : signs(bottom)});
  }

  NodeId add_or_subtract() const {
    const NodeId bottom = on_halves(node_.operation(), 0, 0);
    const NodeId before = low(0);
    const NodeId carry =
        node_.is(Add) ? graph_.compare(Predicate::Ult, bottom, before) : graph_.compare(Predicate::Ult, before, low(1));
    const NodeId top = on_halves(node_.operation(), 1, 1);
    return pair({bottom, graph_.binary(node_.operation(), top, graph_.resize(carry, half_, ZExt))});
  }

  NodeId multiply() const {
    NodeId top = on_halves(UMulHigh, 0, 0);
    top = graph_.binary(Add, top, on_halves(Mul, 0, 1));
    top = graph_.binary(Add, top, on_halves(Mul, 1, 0));
    return pair({on_halves(Mul, 0, 0), top});
  }

  // The sums are of the whole width, and the next pass expands them.
  NodeId multiply_high() const {
    const auto product_plus = [&](unsigned left, unsigned right, NodeId addend) {
      const NodeId product = pair({on_halves(Mul, left, right), on_halves(UMulHigh, left, right)});
      return graph_.binary(Add, product, pair({addend, zero()}));
    };
    const NodeId first = product_plus(0, 1, on_halves(UMulHigh, 0, 0));
    const NodeId second = product_plus(1, 0, graph_.half(first, 0));
    const NodeId third = product_plus(1, 1, graph_.half(first, 1));
    return graph_.binary(Add, third, pair({graph_.half(second, 1), zero()}));
  }

  // Bits leave the `source` half and enter the other one.
  NodeId shift() const {
    const bool is_left = node_.is(Shl);
    const auto arrange = [&](NodeId source, NodeId other) {
      return is_left ? pair({source, other}) : pair({other, source});
    };
    const NodeId source = is_left ? low(0) : high(0);
    const NodeId fill = node_.is(AShr) ? signs(source) : zero();
    const NodeId amount = low(1);
    const std::optional<int64_t> known = graph_.constant_of(amount);
    const NodeId within =
        known ? graph_.constant(half_, *known & (half_.bits - 1)) : graph_.binary(And, amount, half_.bits - 1);
    const NodeId moved = graph_.constant_of(within) == 0 ? source : graph_.binary(node_.operation(), source, within);
    if (known && (*known & half_.bits) != 0) return arrange(fill, moved);
    const NodeId joined = graph_.make(is_left ? FunnelLeft : FunnelRight, half_, {high(0), low(0), within});
    if (known) return arrange(moved, joined);
    const NodeId is_far = graph_.compare(Predicate::Ne, graph_.binary(And, amount, half_.bits), 0);
    const NodeId new_source = graph_.select(is_far, fill, moved);
    return arrange(new_source, graph_.select(is_far, moved, joined));
  }

  NodeId compare() const {
    const auto predicate = static_cast<Predicate>(graph_[inputs_[2]].operand.value);
    const auto of_halves = [&](Predicate test, unsigned index) {
      const NodeId left = graph_.half(inputs_[0], index);
      return graph_.compare(test, left, graph_.half(inputs_[1], index));
    };
    if (is_equality(predicate))
      return graph_.make(predicate == Predicate::Eq ? And : Or, i32,
                         {of_halves(predicate, 0), of_halves(predicate, 1)});
    return graph_.make(Select, i32,
                       {of_halves(Predicate::Eq, 1), of_halves(as_unsigned(predicate), 0), of_halves(predicate, 1)});
  }

  /// The count starts in the first half.
  NodeId count_zeros(std::array<NodeId, 2> halves) const {
    const NodeId count = graph_.make(Select, half_,
                                     {graph_.compare(Predicate::Ne, halves[0], 0), unary(halves[0]),
                                      graph_.binary(Add, unary(halves[1]), half_.bits)});
    return pair({count, zero()});
  }

  Replacement load() const {
    const unsigned step = half_.bits / 8;
    const NodeId bottom =
        graph_.load(node_.chain, half_, inputs_[0], std::min<unsigned>(node_.bytes, step), node_.is_ordered);
    if (node_.bytes <= step) return {pair({bottom, zero()}), bottom};
    const NodeId top =
        graph_.load(node_.chain, half_, graph_.offset(inputs_[0], step), node_.bytes - step, node_.is_ordered);
    return {pair({bottom, top}), graph_.token(std::array{bottom, top})};
  }

  Replacement store() const {
    const unsigned step = graph_.type(inputs_[0]).bits / 16;
    const NodeId bottom =
        graph_.store(node_.chain, low(0), inputs_[1], std::min<unsigned>(node_.bytes, step), node_.is_ordered);
    if (node_.bytes <= step) return {bottom};
    const NodeId address = graph_.offset(inputs_[1], step);
    return {graph_.store(bottom, high(0), address, node_.bytes - step, node_.is_ordered)};
  }

  Replacement compare_exchange() const {
    const std::array old{add_register(work_, i64), add_register(work_, i64)};
    Node machine = node_;
    machine.kind = NodeKind::Machine;
    machine.opcode = work_.context.target.compare_exchange_pair;
    machine.type = {};
    const NodeId exchange =
        graph_.add(machine, {graph_.operand(mir::Operand::def(old[0])), graph_.operand(mir::Operand::def(old[1])),
                             inputs_[0], low(1), high(1), low(2), high(2)});
    return {pair({graph_.copy_from(old[0], i64, exchange), graph_.copy_from(old[1], i64, exchange)}), exchange};
  }

  Workspace& work_;
  Graph& graph_;
  const Node& node_;
  std::span<const NodeId> inputs_;
  /// Of the result.
  ValueType half_;
};

}  // namespace

Replacement expand_integer(Workspace& work, const Node& node, std::span<const NodeId> inputs) {
  return Expander(work, node, inputs).expand();
}

}  // namespace lockstep::isel::dag
