#pragma once

#include "backend/isel/prepare/vectors/vector.hpp"

// The operations of the IR, on vectors of any shape. Each goes lane by lane where no instruction serves.

namespace lockstep::isel::vectors {

// arithmetic.cpp

Vector binary(VectorBuilder& builder, ir::Opcode opcode, Vector left, Vector right);
Vector binary(VectorBuilder& builder, ir::Opcode opcode, const Vector& left, int64_t right);
Vector negate_floats(VectorBuilder& builder, const Vector& vector);
Vector compare(VectorBuilder& builder, ir::Predicate predicate, Vector left, Vector right);
Vector select(VectorBuilder& builder, const Vector& condition, Vector yes, Vector no);
/// Any cast but bitcast.
Vector convert(VectorBuilder& builder, ir::Opcode opcode, const Vector& vector, ir::TypeId lane);

// widening.cpp

/// Of dense lanes of at most 32 bits, in lanes twice as wide.
Vector multiply_long(VectorBuilder& builder, bool is_signed, const Vector& left, const Vector& right);
/// Add, Sub or Mul. It looks at how the operands were computed, for both may be narrower than their type.
Vector arithmetic(VectorBuilder& builder, ir::Opcode opcode, ir::Value left, ir::Value right);
/// The absolute value, if it is of a difference of such operands.
std::optional<Vector> narrow_distance(VectorBuilder& builder, ir::Value difference);
/// A division or remainder. Nothing unless the divisor is one constant that shifts and products can stand for.
std::optional<Vector> divide_by_constant(VectorBuilder& builder, ir::Opcode opcode, const Vector& dividend,
                                         const Vector& divisor);

// intrinsics.cpp

/// Of dense lanes.
Vector absolute(VectorBuilder& builder, const Vector& vector);
/// A minimum or a maximum.
Vector choose(VectorBuilder& builder, ir::Intrinsic which, const Vector& left, const Vector& right);
/// The call in `builder.original`.
Leaves expand_intrinsic(VectorBuilder& builder);

// reductions.cpp

/// `which` is one of llvm.vector.reduce.*, whose lanes may be combined in any order.
ir::Value reduce(VectorBuilder& builder, ir::Intrinsic which, Vector vector);
/// The call in `builder.original`, if it combines lanes.
std::optional<Vector> expand_reduction(VectorBuilder& builder);
/// Whether an instruction asks if any, or all, of the bits of a vector of i1 are set, by way of a bitcast.
bool is_mask_test(const VectorBuilder& builder, ir::InstructionId id);
/// One in `builder.original`.
ir::Value test_mask(VectorBuilder& builder);

// shuffles.cpp

struct Lane {
  /// Null where any value will do.
  const Vector* source = nullptr;
  unsigned index = 0;
};

/// The sources have the containers of `like`.
Vector gather(VectorBuilder& builder, const Vector& like, std::span<const Lane> lanes);
/// The shufflevector in `builder.original`.
Vector expand_shuffle(VectorBuilder& builder);

// memory.cpp

Leaves load(VectorBuilder& builder, ir::TypeId type, ir::Value address, uint16_t flags = 0);
void store(VectorBuilder& builder, ir::TypeId type, const Leaves& leaves, ir::Value address, uint16_t flags = 0);
/// Either side may be a scalar.
Vector bitcast(VectorBuilder& builder, const Vector& from, ir::TypeId type);
ir::Value extract_at(VectorBuilder& builder, const Vector& vector, ir::Value index);
Vector insert_at(VectorBuilder& builder, Vector vector, ir::Value index, ir::Value scalar);
/// The getelementptr in `builder.original`.
Vector element_addresses(VectorBuilder& builder);

}  // namespace lockstep::isel::vectors
