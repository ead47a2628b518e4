#include "backend/isel/dag/graph.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace lockstep::isel::dag {
namespace {

constexpr size_t smallest_index = 64;

[[gnu::always_inline]] inline bool is_shareable(const Node& node) {
  if (node.kind == NodeKind::Operation) return is_pure(node.operation()) || node.is_optional_load();
  return node.kind == NodeKind::CopyFromRegister;
}

auto identity(const Node& node) {
  return std::tie(node.kind, node.opcode, node.type, node.bytes, node.chain, node.operand);
}

}  // namespace

void Graph::clear() {
  nodes_.clear();
  nodes_.reserve(smallest_index);
  pool_.clear();
  pool_.reserve(2 * smallest_index);
  index_.assign(smallest_index, {});
  root = {};
}

// An operand node is too cheap to be worth sharing, so it counts by what it holds.
NodeId* Graph::find_slot(const Node& node, std::span<const NodeId> wanted) {
  const auto is_operand = [&](NodeId id) { return nodes_[id].kind == NodeKind::Operand; };
  const auto same = [&](NodeId left, NodeId right) {
    return left == right || (is_operand(left) && is_operand(right) && nodes_[left].operand == nodes_[right].operand);
  };
  uint64_t hash = hash_combine(uint64_t{node.opcode.index} << 48 ^ uint64_t{node.type.bits} << 32 ^ node.chain.index,
                               node.operand.value ^ uint64_t{node.operand.index} << 32);
  for (const NodeId input : wanted)
    hash = hash_combine(hash, is_operand(input) ? nodes_[input].operand.value : input.index);
  for (;; ++hash) {
    NodeId& slot = index_[hash & (index_.size() - 1)];
    if (!slot || (identity(nodes_[slot]) == identity(node) && std::ranges::equal(inputs(slot), wanted, same)))
      return &slot;
  }
}

void Graph::grow_index() {
  index_.assign(4 * index_.size(), {});
  for (const NodeId id : ids()) {
    if (is_shareable(nodes_[id])) *find_slot(nodes_[id], inputs(id)) = id;
  }
}

NodeId Graph::add(const Node& node, std::span<const NodeId> inputs) {
  if (is_shareable(node)) {
    while (2 * size() >= index_.size()) grow_index();
    NodeId* slot = find_slot(node, inputs);
    if (*slot) return *slot;
    *slot = NodeId(size());
  }
  const NodeId id =
      nodes_.add({node.kind, node.is_ordered, node.opcode, node.type, node.bytes, node.chain, node.operand, origin,
                  static_cast<uint32_t>(pool_.size()), static_cast<uint32_t>(inputs.size())});
  for (const NodeId input : inputs) pool_.push_back(input);
  return id;
}

NodeId Graph::token(std::span<const NodeId> chains) {
  return chains.size() == 1 ? chains.front() : add({.kind = NodeKind::TokenFactor}, chains);
}

NodeId Graph::copy_from(mir::VirtualRegister reg, ValueType type, NodeId chain) {
  return add({.kind = NodeKind::CopyFromRegister, .type = type, .chain = chain, .operand = mir::Operand::use(reg)});
}

NodeId Graph::constant(ValueType type, int64_t value) {
  if (is_wide(type)) return make(Generic::SExt, type, {constant(i64, value)});
  return leaf(Generic::Constant, type, mir::Operand::immediate(sign_extend(value, type.bits)));
}

NodeId Graph::compare(ir::Predicate predicate, NodeId left, NodeId right) {
  return make(type(left).is_float() ? Generic::FCmp : Generic::ICmp, i32,
              {left, right, immediate(static_cast<int64_t>(predicate))});
}

NodeId Graph::resize(NodeId value, ValueType to, Generic extension) {
  const ValueType from = type(value);
  if (from == to) return value;
  // The legaliser would take this pair away, at the cost of building the graph again.
  if (extension == Generic::AnyExt && to == i32 && nodes_[value].is(Generic::Trunc) && type(input(value, 0)) == to)
    return input(value, 0);
  if (const std::optional<int64_t> known = is_wide(from) ? std::nullopt : constant_of(value)) {
    const int64_t bits = extension == Generic::SExt ? *known : *known & low_mask(from.bits);
    if (!is_wide(to) || (from != i64 && (bits >= 0 || extension == Generic::SExt))) return constant(to, bits);
  }
  return make(to.bits < from.bits ? Generic::Trunc : extension, to, {value});
}

NodeId Graph::load(NodeId chain, ValueType type, NodeId address, unsigned bytes, bool is_ordered) {
  const Generic operation = 8 * bytes < type.bits ? Generic::ZExtLoad : Generic::Load;
  return add({.is_ordered = is_ordered,
              .opcode = opcode_of(operation),
              .type = type,
              .bytes = static_cast<uint16_t>(bytes),
              .chain = chain},
             {address});
}

NodeId Graph::store(NodeId chain, NodeId value, NodeId address, unsigned bytes, bool is_ordered) {
  return add({.is_ordered = is_ordered,
              .opcode = opcode_of(Generic::Store),
              .bytes = static_cast<uint16_t>(bytes),
              .chain = chain},
             {value, address});
}

NodeId Graph::half(NodeId value, unsigned index) {
  if (nodes_[value].is(Generic::Merge)) return input(value, index);
  return make(Generic::ExtractPart, ValueType::integer(type(value).bits / 2), {value, immediate(index)});
}

void Graph::split(NodeId value, Generic extension, Nodes& parts) {
  if (!is_wide(type(value))) return parts.push_back(resize(value, register_type(type(value)), extension));
  const size_t end = parts.size() + part_count(type(value));
  const NodeId whole = resize(value, ValueType::integer(std::bit_ceil(type(value).bits)), extension);
  split(half(whole, 0), extension, parts);
  split(half(whole, 1), extension, parts);
  parts.resize(end);
}

NodeId Graph::join(ValueType to, std::span<const NodeId> parts) {
  if (parts.size() == 1) return resize(parts.front(), to, Generic::AnyExt);
  const size_t lower = std::bit_ceil(parts.size()) / 2;
  const ValueType halves = ValueType::integer(64 * lower);
  const NodeId low = join(halves, parts.first(lower));
  const NodeId high = join(halves, parts.subspan(lower));
  return to.is_float() ? make(Generic::Merge, to, {low, high}) : resize(pair(low, high), to, Generic::AnyExt);
}

std::optional<int64_t> Graph::constant_of(NodeId id) const {
  const Node& node = nodes_[id];
  if (node.is(Generic::Constant)) return node.operand.value;
  if (!is_wide(node.type)) return {};
  if (node.is(Generic::SExt)) return constant_of(input(id, 0));
  if (!node.is(Generic::Merge)) return {};
  const std::optional<int64_t> low = constant_of(input(id, 0));
  return low && constant_of(input(id, 1)) == (*low < 0 ? -1 : 0) ? low : std::nullopt;
}

uint64_t Graph::possible_ones(NodeId id, unsigned depth) const {
  constexpr unsigned deepest = 4;
  const Node& node = nodes_[id];
  const uint64_t all = low_mask(node.type.bits);
  if (node.kind != NodeKind::Operation || depth > deepest) return all;
  const auto of = [&](size_t index) { return possible_ones(input(id, index), depth + 1); };
  switch (node.operation()) {
    using enum Generic;
    case Constant: return node.operand.value & all;
    case ICmp:
    case FCmp: return 1;
    case ZExtLoad: return low_mask(8 * node.bytes);
    case ExtractLane:
    case ReduceAdd:
    case ReduceSMin:
    case ReduceSMax:
    case ReduceUMin:
    case ReduceUMax: return low_mask(type(input(id, 0)).bits);
    case ZExt: return of(0);
    case And: return of(0) & of(1);
    case Or:
    case Xor: return of(0) | of(1);
    case Select: return of(1) | of(2);
    case Shl:
    case LShr: {
      const uint64_t amount = constant_of(input(id, 1)).value_or(node.type.bits);
      if (amount >= node.type.bits) return all;
      return (node.is(Shl) ? of(0) << amount : of(0) >> amount) & all;
    }
    default: return all;
  }
}

void Uses::count(const Graph& graph) {
  entries.assign(graph.size());
  entries[graph.root].is_live = true;
  for (size_t index = graph.size(); index-- > 0;) {
    const NodeId id(index);
    const Node& node = graph[id];
    if (!entries[id].is_live) continue;
    if (node.chain) entries[node.chain].is_live = true;
    if (node.is_optional_load() && entries[id].values == 0) continue;
    for (const NodeId input : graph.inputs(id)) {
      entries[input].is_live = true;
      if (node.kind == NodeKind::TokenFactor) continue;
      ++entries[input].values;
      entries[input].user = id;
    }
  }
}

}  // namespace lockstep::isel::dag
