#include <array>
#include <bit>

#include "backend/isel/dag/calls.hpp"
#include "backend/isel/dag/passes.hpp"
#include "backend/isel/prepare/library.hpp"

namespace lockstep::isel::dag {
namespace {

using enum Generic;
using ir::Predicate;

enum class Action : uint8_t { Keep, Expand, Library, SplitAccess };

/// What is kept at a legal type, the patterns in the description must cover.
Action action_for(const Graph& graph, NodeId id) {
  const Node& node = graph[id];
  if (node.kind != NodeKind::Operation || node.input_count == 0 || node.type.is_vector()) return Action::Keep;
  const Generic operation = node.operation();
  const ValueType input = graph.type(graph.input(id, 0));
  if (needs_library(operation, node.type, input)) return Action::Library;
  if (operation == FunnelLeft || (operation >= UAddOverflows && operation <= SSubSat)) return Action::Expand;
  if (operation >= SMin && operation <= Abs) return is_wide(node.type) ? Action::Expand : Action::Keep;
  if (operation == FunnelRight)
    return is_legal(node.type) && graph.constant_of(graph.input(id, 2)) ? Action::Keep : Action::Expand;
  if (operation == ZExtLoad && is_legal(node.type) && !std::has_single_bit(node.bytes)) return Action::SplitAccess;
  // The rules store less than a register only from an i32.
  if (operation == Store && (input == i64 ? node.bytes < 8 : input == i32 && node.bytes == 3))
    return Action::SplitAccess;
  return Action::Keep;
}

class OperationLegalizer {
 public:
  OperationLegalizer(Workspace& work, const Node& node, std::span<const NodeId> inputs)
      : work_(work), graph_(work.graph), node_(node), inputs_(inputs), type_(graph_.type(inputs[0])) {}

  NodeId expand() const {
    switch (node_.operation()) {
      case FunnelLeft:
      case FunnelRight: return funnel_shift();
      case SMin: return pick(Predicate::Sle);
      case SMax: return pick(Predicate::Sge);
      case UMin: return pick(Predicate::Ule);
      case UMax: return pick(Predicate::Uge);
      case Abs: return graph_.make(Select, type_, {is_negative(left()), negated(left()), left()});
      case UAddOverflows: return graph_.compare(Predicate::Ugt, left(), graph_.binary(Xor, right(), -1));
      case USubOverflows: return graph_.compare(Predicate::Ugt, right(), left());
      case SAddOverflows: return sign_is_wrong(Add);
      case SSubOverflows: return sign_is_wrong(Sub);
      case UMulOverflows: return product_overflows(ZExt);
      case SMulOverflows: return product_overflows(SExt);
      case UAddSat: return graph_.binary(Add, graph_.binary(UMin, left(), graph_.binary(Xor, right(), -1)), right());
      case USubSat: return graph_.binary(Sub, graph_.binary(UMax, left(), right()), right());
      default: return saturate(node_.is(SAddSat) ? Add : Sub);
    }
  }

  NodeId call() const {
    if (node_.is(FCmp)) return compare_by_calls();
    const auto passed_as = [](ValueType type) { return is_wide(type) ? i128 : register_type(type); };
    const Generic extension = node_.is(UDiv) || node_.is(URem) || node_.is(UiToFp) ? ZExt : SExt;
    Nodes arguments;
    for (const NodeId input : inputs_) arguments.push_back(graph_.resize(input, passed_as(type_), extension));
    const std::string name = library_function(node_.operation(), passed_as(node_.type), passed_as(type_));
    return graph_.resize(call_library(work_, name, passed_as(node_.type), arguments), node_.type, AnyExt);
  }

  // The largest power of two comes first; the next pass splits the rest, if it is still odd.
  Replacement split_access() const {
    const unsigned first = std::bit_floor(node_.bytes);
    const unsigned rest = node_.bytes - first;
    if (node_.is(Store)) {
      const NodeId head =
          graph_.store(node_.chain, graph_.resize(left(), i32, AnyExt), right(), first, node_.is_ordered);
      if (rest == 0) return {head};
      const NodeId tail = graph_.binary(LShr, left(), 8 * first);
      return {graph_.store(head, tail, graph_.offset(right(), first), rest, node_.is_ordered)};
    }
    const NodeId head = graph_.load(node_.chain, node_.type, left(), first, node_.is_ordered);
    const NodeId tail = graph_.load(node_.chain, node_.type, graph_.offset(left(), first), rest, node_.is_ordered);
    return {graph_.binary(Or, head, graph_.binary(Shl, tail, 8 * first)), graph_.token(std::array{head, tail})};
  }

 private:
  NodeId left() const { return inputs_[0]; }
  NodeId right() const { return inputs_[1]; }
  NodeId is_negative(NodeId value) const { return graph_.compare(Predicate::Slt, value, 0); }
  NodeId negated(NodeId value) const { return graph_.binary(Sub, graph_.constant(type_, 0), value); }
  NodeId pick(Predicate keeps_left) const {
    return graph_.select(graph_.compare(keeps_left, left(), right()), left(), right());
  }

  // The result differs in sign from the left input, although the right input pulled the other way or not at all.
  NodeId sign_is_wrong(Generic arithmetic) const {
    const NodeId result = graph_.binary(arithmetic, left(), right());
    const NodeId changed = graph_.binary(Xor, result, left());
    return is_negative(graph_.binary(And, changed, graph_.binary(Xor, arithmetic == Add ? result : left(), right())));
  }

  NodeId saturate(Generic arithmetic) const {
    const NodeId largest = type_ == i1 ? graph_.constant(i1, 0) : graph_.binary(LShr, graph_.constant(type_, -1), 1);
    const NodeId bound = graph_.binary(Xor, graph_.binary(AShr, left(), type_.bits - 1), largest);
    return graph_.make(Select, type_, {sign_is_wrong(arithmetic), bound, graph_.binary(arithmetic, left(), right())});
  }

  NodeId product_overflows(Generic extension) const {
    if (type_ == i64 && extension == SExt) {
      const NodeId signs = graph_.binary(AShr, graph_.binary(Mul, left(), right()), 63);
      return graph_.compare(Predicate::Ne, graph_.binary(SMulHigh, left(), right()), signs);
    }
    const ValueType doubled = ValueType::integer(2 * type_.bits);
    const NodeId product = graph_.make(
        Mul, doubled, {graph_.resize(left(), doubled, extension), graph_.resize(right(), doubled, extension)});
    const NodeId upper = graph_.resize(graph_.binary(LShr, product, type_.bits), type_, AnyExt);
    if (extension == ZExt) return graph_.compare(Predicate::Ne, upper, 0);
    return graph_.compare(Predicate::Ne, upper,
                          graph_.binary(AShr, graph_.resize(product, type_, AnyExt), type_.bits - 1));
  }

  // The library divides no more than 128 bits, so this sums the remainders of the words, each times its weight.
  NodeId modulo_width(NodeId amount) const {
    if (std::has_single_bit(type_.bits)) return graph_.binary(And, amount, type_.bits - 1);
    if (!is_wide(type_)) return graph_.binary(URem, amount, type_.bits);
    Nodes words;
    graph_.split(amount, ZExt, words);
    NodeId sum = graph_.constant(i64, 0);
    __uint128_t weight = 1;
    for (const NodeId word : words) {
      sum = graph_.binary(Add, sum,
                          graph_.binary(Mul, graph_.binary(URem, word, type_.bits), static_cast<int64_t>(weight)));
      weight = (weight << 64) % type_.bits;
    }
    return graph_.resize(graph_.binary(URem, sum, type_.bits), type_, ZExt);
  }

  NodeId funnel_shift() const {
    const bool is_left = node_.is(FunnelLeft);
    const NodeId unshifted = is_left ? left() : right();
    if (type_ == i1) return unshifted;
    const auto blend = [&](NodeId up, NodeId down) {
      return graph_.make(Or, type_, {graph_.binary(Shl, left(), up), graph_.binary(LShr, right(), down)});
    };
    if (const std::optional<int64_t> known = graph_.constant_of(inputs_[2]);
        known && (*known >= 0 || !is_wide(type_))) {
      const int64_t amount = (*known & low_mask(type_.bits)) % type_.bits;
      if (amount == 0) return unshifted;
      const int64_t down = is_left ? type_.bits - amount : amount;
      const NodeId by = graph_.constant(type_, down);
      return is_legal(type_) ? graph_.make(FunnelRight, type_, {left(), right(), by})
                             : blend(graph_.constant(type_, type_.bits - down), by);
    }
    if (left() == right() && is_legal(type_))
      return graph_.binary(RotateRight, left(), is_left ? negated(inputs_[2]) : inputs_[2]);
    // When the amount is zero, the other shift is by the whole width, and its result is not chosen.
    const NodeId amount = modulo_width(inputs_[2]);
    const NodeId rest = graph_.binary(Sub, graph_.constant(type_, type_.bits), amount);
    const NodeId blended = is_left ? blend(amount, rest) : blend(rest, amount);
    return graph_.select(graph_.compare(Predicate::Eq, amount, 0), unshifted, blended);
  }

  NodeId compare_by_calls() const {
    NodeId any = graph_.constant(i32, 0);
    for (const auto& [function, predicate] : soft_tests(static_cast<Predicate>(graph_[inputs_[2]].operand.value))) {
      any = graph_.binary(Or, graph_.compare(predicate, call_library(work_, function, i32, inputs_.first(2)), 0), any);
    }
    return any;
  }

  Workspace& work_;
  Graph& graph_;
  const Node& node_;
  std::span<const NodeId> inputs_;
  /// Of the first input.
  ValueType type_;
};

}  // namespace

bool legalize_operations(Workspace& work) {
  if (!work.any_live_node([&](NodeId id) { return action_for(work.graph, id) != Action::Keep; })) return false;
  work.rebuild([&](NodeId id, const Node& node, std::span<const NodeId> inputs) -> Replacement {
    switch (action_for(work.previous, id)) {
      case Action::Expand: work.note(Rewrite::Lower, id); return {OperationLegalizer(work, node, inputs).expand()};
      case Action::Library: work.note(Rewrite::Library, id); return {OperationLegalizer(work, node, inputs).call()};
      case Action::SplitAccess:
        work.note(Rewrite::SplitAccess, id);
        return OperationLegalizer(work, node, inputs).split_access();
      default: return {work.graph.add(node, inputs)};
    }
  });
  return true;
}

}  // namespace lockstep::isel::dag
