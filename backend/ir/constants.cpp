#include "backend/ir/constants.hpp"

#include <algorithm>

#include "backend/support/bits.hpp"

namespace lockstep::ir {
namespace {

uint64_t hash_head(const Constant& row) {
  return hash_combine(hash_combine(static_cast<uint64_t>(row.kind) << 32 | row.type.index, row.count), row.bits);
}

/// Compares all but `first`.
bool same_head(const Constant& one, const Constant& other) {
  return one.kind == other.kind && one.type == other.type && one.bits == other.bits && one.count == other.count &&
         one.opcode == other.opcode && one.has_side_effects == other.has_side_effects;
}

Constant block_address_row(GlobalId function, BlockId block) {
  return {.kind = ConstantKind::BlockAddress, .type = type::ptr, .first = function.index, .bits = block.index};
}

}  // namespace

ConstantId Constants::find(const Constant& row) const {
  return index_.find(hash_combine(hash_head(row), row.first),
                     [&](ConstantId at) { return same_head(rows_[at], row) && rows_[at].first == row.first; });
}

ConstantId Constants::intern(const Constant& row) {
  if (const ConstantId known = find(row)) return known;
  index_.insert(hash_combine(hash_head(row), row.first), ConstantId(rows_.size()));
  return rows_.add(row);
}

template <typename Pool, typename Items>
ConstantId Constants::intern(Constant row, Pool& pool, const Items& items) {
  row.count = items.size();
  const std::string_view raw(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
  const uint64_t hash = hash_combine(hash_head(row), std::hash<std::string_view>()(raw));
  ConstantId id = index_.find(hash, [&](ConstantId at) {
    return same_head(rows_[at], row) && std::equal(items.begin(), items.end(), pool.begin() + rows_[at].first);
  });
  if (!id) {
    // The caller's items may lie in the pool.
    const Pool copy(items.begin(), items.end());
    row.first = pool.size();
    pool.insert(pool.end(), copy.begin(), copy.end());
    id = rows_.add(row);
    index_.insert(hash, id);
  }
  return id;
}

ConstantId Constants::number(ConstantKind kind, TypeId type, const WideInt& bits) {
  if (bits.width() - bits.leading_zeros() <= 64) return number(kind, type, bits.low());
  return intern({.kind = kind, .type = type, .bits = bits.low()}, words_, bits.words().subspan(1));
}

ConstantId Constants::aggregate(TypeId type, std::span<const ConstantId> elements) {
  return intern({.kind = ConstantKind::Aggregate, .type = type}, elements_, elements);
}

ConstantId Constants::bytes(TypeId type, std::string_view bytes) {
  return intern({.kind = ConstantKind::Bytes, .type = type}, bytes_, bytes);
}

ConstantId Constants::address(GlobalId global, int64_t offset) {
  return intern(
      {.kind = ConstantKind::Address, .type = type::ptr, .first = global.index, .bits = static_cast<uint64_t>(offset)});
}

ConstantId Constants::block_address(GlobalId function, BlockId block) {
  return intern(block_address_row(function, block));
}

ConstantId Constants::find_block_address(GlobalId function, BlockId block) const {
  return find(block_address_row(function, block));
}

ConstantId Constants::expression(Opcode opcode, TypeId type, std::span<const ConstantId> operands,
                                 Predicate predicate) {
  return intern(
      {.kind = ConstantKind::Expression, .opcode = opcode, .type = type, .bits = static_cast<uint64_t>(predicate)},
      elements_, operands);
}

ConstantId Constants::inline_assembly(std::string_view constraints, bool has_side_effects) {
  return intern({.kind = ConstantKind::InlineAssembly, .has_side_effects = has_side_effects, .type = type::ptr}, bytes_,
                constraints);
}

ConstantId Constants::metadata(MetadataId node) {
  return intern({.kind = ConstantKind::Metadata, .type = type::metadata, .first = node.index});
}

uint64_t Constants::word(ConstantId id, size_t index) const {
  const Constant& row = rows_[id];
  if (index == 0) return row.bits;
  return index <= row.count ? words_[row.first + index - 1] : 0;
}

std::span<const ConstantId> Constants::elements(ConstantId id) const {
  const Constant& row = rows_[id];
  if (row.kind != ConstantKind::Aggregate && row.kind != ConstantKind::Expression) return {};
  return {elements_.data() + row.first, row.count};
}

std::string_view Constants::bytes(ConstantId id) const { return {bytes_.data() + rows_[id].first, rows_[id].count}; }

}  // namespace lockstep::ir
