#pragma once

#include <cstdint>

#include "backend/support/id.hpp"

namespace lockstep::ir {

using TypeId = Id<struct TypeTag>;
using ConstantId = Id<struct ConstantTag>;
using GlobalId = Id<struct GlobalTag>;
using FunctionId = Id<struct FunctionTag>;
using BlockId = Id<struct BlockTag>;
using InstructionId = Id<struct InstructionTag>;
using AttributesId = Id<struct AttributesTag>;
using SignatureId = Id<struct SignatureTag>;
using MetadataId = Id<struct MetadataTag>;
using AttachmentsId = Id<struct AttachmentsTag>;
/// A byte offset into the module's source. False for whatever was built in memory.
using Position = Id<struct PositionTag>;

/// An operand. Constants belong to the module, and the rest to one function. A default-constructed value is false.
class Value {
 public:
  enum class Kind : uint8_t { Instruction, Argument, Constant, Block };
  static constexpr unsigned index_bits = 30;

  constexpr Value() = default;
  constexpr Value(InstructionId id) : Value(Kind::Instruction, id.index) {}
  constexpr Value(ConstantId id) : Value(Kind::Constant, id.index) {}
  constexpr Value(BlockId id) : Value(Kind::Block, id.index) {}
  static constexpr Value argument(uint32_t number) { return {Kind::Argument, number}; }

  constexpr Kind kind() const { return static_cast<Kind>(bits_ >> index_bits); }
  constexpr uint32_t index() const { return bits_ & ((1U << index_bits) - 1); }
  constexpr uint32_t bits() const { return bits_; }
  constexpr bool is_argument() const { return kind() == Kind::Argument; }
  /// Each of these three is false for a value of another kind.
  constexpr InstructionId instruction() const { return as<InstructionId>(Kind::Instruction); }
  constexpr ConstantId constant() const { return as<ConstantId>(Kind::Constant); }
  constexpr BlockId block() const { return *this ? as<BlockId>(Kind::Block) : BlockId(); }

  constexpr explicit operator bool() const { return bits_ != none; }
  friend constexpr auto operator<=>(Value, Value) = default;

 private:
  static constexpr uint32_t none = ~uint32_t{0};

  constexpr Value(Kind kind, uint32_t index)
      : bits_(index == none ? none : static_cast<uint32_t>(kind) << index_bits | index) {}
  template <typename IdType>
  constexpr IdType as(Kind wanted) const {
    return kind() == wanted ? IdType(index()) : IdType();
  }

  uint32_t bits_ = none;
};

/// A piece of the module's pool of text: see `Module::text`.
struct Text {
  uint32_t offset = 0;
  uint32_t size = 0;
};

}  // namespace lockstep::ir
