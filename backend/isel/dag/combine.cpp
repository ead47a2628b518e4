// Each legal node is simplified as the graph is rebuilt, so its inputs have been simplified already. No combine leans
// on poison: each holds for whatever bits the machine computes, which is why freeze needs no node.

#include <bit>

#include "backend/isel/dag/passes.hpp"
#include "backend/isel/prepare/fold.hpp"

namespace lockstep::isel::dag {
namespace {

using enum Generic;
using enum Rewrite;
using ir::Predicate;

class Combiner {
 public:
  explicit Combiner(Workspace& work) : work_(work), graph_(work.graph) { work.is_absorbed.assign(work.graph.size()); }

  NodeId combine(NodeId id, const Node& node, std::span<const NodeId> inputs) {
    current_ = id;
    if (work_.is_absorbed[id] != 0) return by(ExtendLoad, inputs[0]);
    if (node.kind != NodeKind::Operation || node.type.is_vector()) return graph_.add(node, inputs);
    const Generic operation = node.operation();
    if (is_plain_load(operation)) return graph_.add(absorb_extensions(id, node), inputs);
    if (operation >= Add && operation <= AShr) return binary(operation, inputs[0], inputs[1]);
    if (operation >= Trunc && operation <= AnyExt) return cast(operation, node.type, inputs[0]);
    if (operation == ICmp)
      return compare(static_cast<Predicate>(graph_[inputs[2]].operand.value), inputs[0], inputs[1]);
    if (operation == Select) {
      if (inputs[1] == inputs[2]) return by(SameArms, inputs[1]);
      if (const std::optional<int64_t> known = graph_.constant_of(inputs[0]))
        return by(FoldSelect, inputs[2 - (*known & 1)]);
    }
    if (operation == SExtInReg && fits_unsigned(graph_.possible_ones(inputs[0]), graph_[inputs[1]].operand.value - 1))
      return by(NeedlessSignExtension, inputs[0]);
    return graph_.add(node, inputs);
  }

 private:
  /// Notes that a combine applies to the current node, and hands on what replaces it.
  NodeId by(Rewrite combine, NodeId simpler = {}) const {
    work_.note(combine, current_);
    return simpler;
  }

  /// Makes a load do the extensions that are all that uses it.
  Node absorb_extensions(NodeId id, Node load) {
    const Graph& previous = work_.previous;
    for (; work_.uses[id].values == 1; work_.is_absorbed[id] = 1) {
      id = work_.uses[id].user;
      const Node& user = previous[id];
      if (user.is(SExtInReg) && previous[previous.input(id, 1)].operand.value == 8 * load.bytes) {
        load.opcode = opcode_of(SExtLoad);
      } else if (user.is(SExt) || user.is(AnyExt) || (user.is(ZExt) && !load.is(SExtLoad))) {
        if (load.is(Load)) load.opcode = opcode_of(user.is(SExt) ? SExtLoad : ZExtLoad);
      } else {
        break;
      }
      load.type = user.type;
    }
    return load;
  }

  NodeId binary(Generic operation, NodeId left, int64_t right) {
    return binary(operation, left, graph_.constant(graph_.type(left), right));
  }

  NodeId binary(Generic operation, NodeId left, NodeId right) {
    if (is_commutative(operation) && graph_.constant_of(left)) {
      by(MoveConstantRight);
      std::swap(left, right);
    }
    const ValueType type = graph_.type(left);
    const std::optional<int64_t> known = graph_.constant_of(right);
    if (!known) return graph_.binary(operation, left, right);
    if (const std::optional<int64_t> other = graph_.constant_of(left)) {
      if (const std::optional<int64_t> result = fold(operation, type, *other, *known))
        return by(FoldArithmetic, graph_.constant(type, *result));
    }
    const NodeId simpler = with_constant(operation, left, *known & low_mask(type.bits));
    return simpler ? simpler : graph_.binary(operation, left, right);
  }

  /// False if there is nothing simpler.
  NodeId with_constant(Generic operation, NodeId value, uint64_t bits) {
    if (bits == 0 && (operation == And || (operation >= Mul && operation <= SMulHigh)))
      return by(ZeroAbsorbs, graph_.constant(graph_.type(value), 0));
    if (bits == 0) return operation >= UDiv && operation <= SRem ? NodeId() : by(ZeroIsNeutral, value);
    if (operation == Sub) return by(NegateSubtrahend, binary(Add, value, -bits));
    if (operation == And && (graph_.possible_ones(value) & ~bits) == 0) return by(NeedlessMask, value);
    if (operation == Xor && bits == 1 && is_comparison(value)) return by(InvertCompare, negate(value));
    if (std::has_single_bit(bits)) {
      if (operation == URem) return by(RemainderByPower, binary(And, value, bits - 1));
      if (operation == Mul) return by(MultiplyByPower, binary(Shl, value, std::countr_zero(bits)));
      if (operation == UDiv) return by(DivideByPower, binary(LShr, value, std::countr_zero(bits)));
    }
    const bool is_associative = operation == Add || operation == Mul || (operation >= And && operation <= Xor);
    if (!is_associative || !graph_[value].is(operation) || !graph_.constant_of(graph_.input(value, 1))) return {};
    const NodeId inner = graph_.input(value, 0);
    return by(Reassociate, binary(operation, inner, binary(operation, graph_.input(value, 1), bits)));
  }

  bool is_comparison(NodeId value) const { return graph_[value].is(ICmp) || graph_[value].is(FCmp); }

  NodeId negate(NodeId comparison) {
    const auto predicate = static_cast<Predicate>(graph_[graph_.input(comparison, 2)].operand.value);
    return graph_.compare(inverse(predicate), graph_.input(comparison, 0), graph_.input(comparison, 1));
  }

  NodeId compare(Predicate predicate, NodeId left, NodeId right) {
    const std::optional<int64_t> known = graph_.constant_of(right);
    if (const std::optional<int64_t> other = graph_.constant_of(left)) {
      return known ? by(FoldCompare, graph_.constant(i32, fold(predicate, *other, *known) ? 1 : 0))
                   : by(SwapCompare, compare(swapped(predicate), right, left));
    }
    if (known == 0 && is_equality(predicate) && is_comparison(left))
      return by(CompareOfCompare, predicate == Predicate::Ne ? left : negate(left));
    return graph_.compare(predicate, left, right);
  }

  NodeId cast(Generic operation, ValueType type, NodeId value) {
    const bool is_extended = graph_[value].is(ZExt) || graph_[value].is(SExt) || graph_[value].is(AnyExt);
    if (operation == Trunc && is_extended) return by(TruncateExtension, graph_.input(value, 0));
    if (graph_[value].is(Trunc) && operation == AnyExt) return by(ExtendTruncation, graph_.input(value, 0));
    if (graph_[value].is(Trunc) && operation == ZExt)
      return by(ExtendTruncation, binary(And, graph_.input(value, 0), low_mask(32)));
    return graph_.resize(value, type, operation);
  }

  Workspace& work_;
  Graph& graph_;
  NodeId current_;
};

}  // namespace

void combine(Workspace& work) {
  Combiner combiner(work);
  work.rebuild([&](NodeId id, const Node& node, std::span<const NodeId> inputs) {
    return Replacement{combiner.combine(id, node, inputs)};
  });
}

}  // namespace lockstep::isel::dag
