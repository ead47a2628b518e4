#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/hash_index.hpp"
#include "backend/ir/ids.hpp"
#include "backend/ir/instruction.hpp"
#include "backend/ir/wide_int.hpp"

namespace lockstep::ir {

enum class ConstantKind : uint8_t {
  Integer,
  /// Held as its IEEE bits.
  Float,
  /// null, or the zeroinitializer of an aggregate or a vector. A zero number is an Integer or a Float.
  Zero,
  Undef,
  Poison,
  /// A structure, an array or a vector, by its elements.
  Aggregate,
  /// An array of i8, by its bytes.
  Bytes,
  /// A global plus a byte offset.
  Address,
  BlockAddress,
  /// An operation on addresses; its getelementptr is over bytes. Only in initialisers, never in an instruction.
  Expression,
  /// Only as a callee. The template is empty, and the constraints are its bytes.
  InlineAssembly,
  /// Only as the argument of an intrinsic.
  Metadata,
};

struct Constant {
  ConstantKind kind = ConstantKind::Poison;
  /// Of an Expression.
  Opcode opcode = Opcode::Unreachable;
  /// Of InlineAssembly.
  bool has_side_effects = false;
  TypeId type;
  /// Where the words, elements or bytes lie in their pool; otherwise see the accessors.
  uint32_t first = 0;
  uint32_t count = 0;
  /// The low 64 bits of an Integer or a Float, zero-extended.
  uint64_t bits = 0;

  /// Of an Address or a BlockAddress.
  GlobalId global() const { return GlobalId(first); }
  int64_t offset() const { return static_cast<int64_t>(bits); }
  BlockId block() const { return BlockId(bits); }
  MetadataId metadata() const { return MetadataId(first); }
  Predicate predicate() const { return static_cast<Predicate>(bits); }
};

/// A module's interned constants. Making one may move the references and spans returned earlier.
/// `Module::integer`, `number` and `zero` make the ones that depend on what the type is.
class Constants {
 public:
  /// `kind` is Integer or Float, and `bits` has the width of the type.
  ConstantId number(ConstantKind kind, TypeId type, const WideInt& bits);
  ConstantId number(ConstantKind kind, TypeId type, uint64_t bits) { return intern({kind, {}, {}, type, 0, 0, bits}); }
  ConstantId zero(TypeId type) { return intern({.kind = ConstantKind::Zero, .type = type}); }
  ConstantId undef(TypeId type) { return intern({.kind = ConstantKind::Undef, .type = type}); }
  ConstantId poison(TypeId type) { return intern({.kind = ConstantKind::Poison, .type = type}); }
  ConstantId aggregate(TypeId type, std::span<const ConstantId> elements);
  ConstantId bytes(TypeId type, std::string_view bytes);
  ConstantId address(GlobalId global, int64_t offset = 0);
  ConstantId block_address(GlobalId function, BlockId block);
  ConstantId expression(Opcode opcode, TypeId type, std::span<const ConstantId> operands, Predicate predicate = {});
  ConstantId inline_assembly(std::string_view constraints, bool has_side_effects);
  ConstantId metadata(MetadataId node);

  const Constant& operator[](ConstantId id) const { return rows_[id]; }
  /// A constant comes after those that it is made of.
  IdRange<ConstantId> ids() const { return rows_.ids(); }
  size_t size() const { return rows_.size(); }
  /// False if the block's address has never been taken.
  ConstantId find_block_address(GlobalId function, BlockId block) const;
  /// 64 bits of an Integer or a Float, counting from the lowest; zero past the end.
  uint64_t word(ConstantId id, size_t index) const;
  /// Of an Aggregate or an Expression; empty for any other.
  std::span<const ConstantId> elements(ConstantId id) const;
  /// Of Bytes or InlineAssembly.
  std::string_view bytes(ConstantId id) const;

 private:
  ConstantId find(const Constant& row) const;
  ConstantId intern(const Constant& row);
  template <typename Pool, typename Items>
  ConstantId intern(Constant row, Pool& pool, const Items& items);

  IdVector<ConstantId, Constant> rows_;
  /// All but the lowest word of each number that does not fit in one.
  std::vector<uint64_t> words_;
  std::vector<ConstantId> elements_;
  std::string bytes_;
  HashIndex<ConstantId> index_;
};

}  // namespace lockstep::ir
