// A promoted value has unspecified bits above its old width, and an expanded one is a BUILD_PAIR of its halves. One
// pass takes each type one step, so i200 becomes i256, then i128 twice, then i64 four times.

#include <array>
#include <bit>

#include "backend/isel/dag/passes.hpp"

namespace lockstep::isel::dag {
namespace {

using enum Generic;

ValueType promoted(ValueType type) {
  return is_legal(type) ? type : ValueType::integer(std::max(32U, std::bit_ceil(unsigned{type.bits})));
}

/// Whether the node's result, or one of its inputs, has a type for which `test` holds.
template <typename Test>
bool has_type(const Graph& graph, NodeId id, const Test& test) {
  return graph[id].kind == NodeKind::Operation &&
         (test(graph.type(id)) ||
          std::ranges::any_of(graph.inputs(id), [&](NodeId input) { return test(graph.type(input)); }));
}

class Promoter {
 public:
  Promoter(Workspace& work, NodeId id, const Node& node, std::span<const NodeId> inputs)
      : graph_(work.graph),
        previous_(work.previous),
        id_(id),
        node_(node),
        inputs_(inputs),
        type_(promoted(node.type)) {}

  NodeId promote() {
    const unsigned spare = type_.bits - node_.type.bits;
    switch (node_.operation()) {
      case Constant: return graph_.constant(type_, node_.type == i1 ? -node_.operand.value : node_.operand.value);
      case Trunc:
      case AnyExt: return graph_.resize(inputs_[0], type_, AnyExt);
      case ZExt:
      case SExt: return graph_.resize(extended(0, node_.operation()), type_, node_.operation());
      case Shl: return rebuild(AnyExt, ZExt);
      case AShr: return rebuild(SExt, ZExt);
      case ICmp:
        return is_signed(static_cast<ir::Predicate>(graph_[inputs_[2]].operand.value)) ? rebuild(SExt, SExt)
                                                                                       : rebuild(ZExt, ZExt);
      case LShr:
      case UDiv:
      case URem:
      case UMin:
      case UMax:
      case UiToFp:
      case Ctpop: return rebuild(ZExt, ZExt);
      case SDiv:
      case SRem:
      case SMin:
      case SMax:
      case SiToFp:
      case Abs: return rebuild(SExt, SExt);
      // For the counts, a one just outside the value stops the count of a zero.
      case Ctlz:
        return graph_.make(Ctlz, type_, {graph_.binary(Or, graph_.binary(Shl, inputs_[0], spare), bit(spare - 1))});
      case Cttz: return graph_.make(Cttz, type_, {graph_.binary(Or, inputs_[0], bit(node_.type.bits))});
      case ByteSwap:
      case BitReverse: return graph_.make(node_.operation(), type_, {graph_.binary(Shl, inputs_[0], spare)});
      case Load: return graph_.load(node_.chain, type_, inputs_[0], node_.bytes, node_.is_ordered);
      case Store: return rebuild(8 * node_.bytes > old_width(0) ? ZExt : AnyExt, AnyExt);
      default: return rebuild(AnyExt, AnyExt);
    }
  }

 private:
  unsigned old_width(size_t index) const { return previous_.type(previous_.input(id_, index)).bits; }

  NodeId bit(unsigned number) const {
    return is_wide(type_) ? graph_.binary(Shl, graph_.constant(type_, 1), number)
                          : graph_.constant(type_, uint64_t{1} << number);
  }

  /// An input, with the bits above its old width filled in.
  NodeId extended(size_t index, Generic extension) const {
    const NodeId value = inputs_[index];
    const ValueType type = graph_.type(value);
    const unsigned width = old_width(index);
    if (extension == AnyExt || width == type.bits) return value;
    const std::optional<int64_t> known = graph_.constant_of(value);
    if (is_wide(type)) {
      if (known && (*known >= 0 || extension == SExt)) return value;
      return graph_.binary(extension == SExt ? AShr : LShr, graph_.binary(Shl, value, type.bits - width),
                           type.bits - width);
    }
    if (known) return graph_.constant(type, extension == SExt ? sign_extend(*known, width) : *known & low_mask(width));
    if (extension == SExt) return graph_.make(SExtInReg, type, {value, graph_.immediate(width)});
    return fits_unsigned(graph_.possible_ones(value), width) ? value : graph_.binary(And, value, low_mask(width));
  }

  NodeId rebuild(Generic first, Generic second) const {
    std::array<NodeId, 4> inputs;
    for (size_t index = 0; index < inputs_.size(); ++index)
      inputs.at(index) = extended(index, index == 0 ? first : second);
    Node wider = node_;
    wider.type = type_;
    return graph_.add(wider, std::span(inputs).first(inputs_.size()));
  }

  Graph& graph_;
  const Graph& previous_;
  NodeId id_;
  const Node& node_;
  std::span<const NodeId> inputs_;
  ValueType type_;
};

}  // namespace

bool legalize_types(Workspace& work) {
  const auto is_illegal = [](ValueType type) { return !is_legal(type); };
  if (!work.any_live_node([&](NodeId id) { return is_illegal(work.graph.type(id)); })) return false;
  work.rebuild([&](NodeId id, const Node& node, std::span<const NodeId> inputs) -> Replacement {
    if (!has_type(work.previous, id, is_illegal)) return {work.graph.add(node, inputs)};
    if (has_type(work.previous, id, [](ValueType type) { return promoted(type) != type; })) {
      work.note(Rewrite::Widen, id);
      return {Promoter(work, id, node, inputs).promote()};
    }
    work.note(Rewrite::Narrow, id);
    return expand_integer(work, node, inputs);
  });
  return true;
}

}  // namespace lockstep::isel::dag
