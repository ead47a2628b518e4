#pragma once

// The legaliser walks the function once, definitions before uses. An instruction that is not legal is replaced by
// others, which pass through the same rules as they are built, so an action may use any operation on any type.
//
// A value of an illegal type is then held in legal `parts`: one if it is narrow, and 64-bit ones, lowest first, if it
// is wide. The bits above its width are unspecified, and an operation that would read them clears them first.

#include <array>

#include "backend/isel/abi/context.hpp"
#include "backend/isel/gisel/builder.hpp"

namespace lockstep::isel::gisel {

/// A generic instruction, copied out of the function's pools, which building moves.
struct Operation {
  Generic opcode;
  Register result;
  /// Of the result, and of the first input. Of kind None where there is no such value.
  ValueType type;
  ValueType input_type;
  mir::MemoryAccess memory;
  size_t input_count = 0;
  std::array<mir::Operand, 4> inputs;

  Register operator[](size_t index) const { return inputs[index].reg(); }
  ir::Predicate predicate() const { return static_cast<ir::Predicate>(inputs[2].value); }
};

class Legalizer : public Builder {
 public:
  Legalizer(const Context& context, mir::Function& function)
      : Builder(function), target(context.target), context_(context) {}

  const Target& target;

  void run();

  /// One legal part of a value.
  Register part(Register value, size_t index = 0) const;
  Registers parts(Register value) const;
  /// The last part, with the bits above the value's width filled in as `extension` says.
  Register top_part(Register value, Generic extension);
  /// Unlike `constant_of`, it sees through a value that has been replaced by its part.
  std::optional<uint64_t> known_amount(Register value) const;

  /// One access of 1 to 8 bytes, in as many pieces as it takes. A load zero-extends.
  Register load_bytes(ValueType type, Register address, int64_t first, mir::MemoryAccess access);
  void store_bytes(Register value, Register address, int64_t first, mir::MemoryAccess access);

 private:
  void insert(mir::InstructionId id) override;
  Operation read(mir::InstructionId id) const;
  void note(Rewrite action, const Operation& operation) const;
  void keep(mir::InstructionId id);
  void replace(Register value, std::span<const Register> legal_parts);
  void split_phi(mir::InstructionId id);
  void complete_phis();

  struct SplitPhi {
    mir::InstructionId id;
    size_t part;
  };

  static constexpr uint32_t unreplaced = UINT32_MAX;
  const Context& context_;
  IdVector<Register, uint32_t> first_parts_;
  Registers part_pool_;
  std::vector<SplitPhi> phis_;
};

// The actions. Each returns what stands for the result, if there is one.

/// Does the operation in the next larger legal type.
Register widen_scalar(Legalizer& legalizer, const Operation& operation);
/// Does the operation on 64-bit parts.
Registers narrow_scalar(Legalizer& legalizer, const Operation& operation);
/// Says the same with simpler operations on the same type.
Register lower(Legalizer& legalizer, const Operation& operation);
Register lower_to_library(Legalizer& legalizer, const Operation& operation);

}  // namespace lockstep::isel::gisel
