#pragma once

// A vector of any shape is held in registers whose lanes are 8, 16, 32 or 64 bits wide: its containers. It takes one
// 64-bit register if that is enough, and otherwise as many 128-bit ones as it needs. The lanes after its last are
// padding. They hold anything, so whatever reads across lanes, divides or touches memory must leave them out.
//
// A lane has the narrowest container that holds it. An i1 is the exception: it keeps the container of what it was
// computed from, so that a comparison's result is already the mask that a select of the same width wants.

#include <functional>
#include <vector>

#include "backend/isel/prepare/vectors/registers.hpp"

namespace lockstep::isel::vectors {

using Values = std::vector<ir::Value>;

/// What the bits of a container above its lane hold.
enum class Fill : uint8_t { Unknown, Zero, Sign };

struct Vector {
  ir::TypeId lane;
  unsigned count = 1;
  /// Zero where each lane is a scalar of its own: one of more than 64 bits, or a scalar member of an aggregate.
  unsigned container = 0;
  Fill fill = Fill::Unknown;
  /// Vectors of integers, whatever the lanes are.
  Values parts;

  unsigned part_bits() const {
    return container < 64 && count * container <= half_register_bits ? half_register_bits : register_bits;
  }
  unsigned lanes_in_part() const { return container == 0 ? 1 : part_bits() / container; }
  unsigned part_count() const { return (count + lanes_in_part() - 1) / lanes_in_part(); }
};

/// The vectors and scalars that a value consists of, in the order of `Types::append_scalars`.
using Leaves = std::vector<Vector>;

class VectorBuilder : public RegisterBuilder {
 public:
  using RegisterBuilder::RegisterBuilder;

  /// With no parts yet.
  Vector shape(ir::TypeId lane, unsigned count) const;
  Vector shape(ir::TypeId leaf) const;
  unsigned lane_width(const Vector& vector) const { return types().width(vector.lane); }
  /// Whether its lanes fill their containers.
  bool is_dense(const Vector& vector) const { return vector.container == lane_width(vector); }
  ir::TypeId part_type(const Vector& vector) const { return integers(vector.container, vector.part_bits()); }
  ir::TypeId float_part_type(const Vector& vector) const { return floats(vector.container, vector.part_bits()); }

  std::vector<ir::Scalar> leaf_types(ir::TypeId type) const;
  /// What stands for a value of the function as it was.
  Leaves leaves(ir::Value value);
  Vector vector(ir::Value value) { return leaves(value).front(); }
  void define(ir::InstructionId id, Leaves leaves);
  /// The value of a type that has no vector in it.
  ir::Value assemble(ir::TypeId type, std::span<const Vector> leaves);

  /// Of the shape of `like`, with each part made by `make(index)`.
  Vector map_parts(const Vector& like, Fill fill, const std::function<ir::Value(unsigned)>& make);
  /// The same, with each lane made as a scalar. One that is false, undef or poison may be given any value.
  Vector map_lanes(Vector like, const std::function<ir::Value(unsigned)>& make);
  Vector splat(const Vector& like, ir::Value scalar);
  Vector splat(const Vector& like, int64_t number) { return splat(like, integer(like.lane, number)); }
  ir::Value extract(const Vector& vector, unsigned index);
  Vector insert(Vector vector, unsigned index, ir::Value scalar);

  static bool is_constant(const Vector& vector);
  /// The bits of every lane, if it is a constant whose lanes are equal and have containers.
  std::optional<uint64_t> uniform_bits(const Vector& vector);

  Vector filled(const Vector& vector, Fill fill);
  /// The same lanes, and the same fill, in other containers.
  Vector contained(Vector vector, unsigned container);
  /// Containers twice as wide, with each part made by `widen(part, is_high)` from half of one of the old.
  Vector doubled(const Vector& vector, const std::function<ir::Value(unsigned, bool)>& widen);

 private:
  void append_leaves(ir::Value value, Leaves& leaves);
  Vector halved(const Vector& vector);
  std::optional<uint64_t> container_bits(ir::Value scalar) const;
  ir::Value build_part(const Vector& vector, std::span<const ir::Value> scalars);
  ir::Value splat_part(const Vector& vector, ir::Value scalar);
  ir::Value insert_in_part(ir::Value part, unsigned index, ir::Value scalar);
  ir::Value general_register(ir::Value scalar, unsigned container);

  IdVector<ir::InstructionId, Leaves> leaves_;
};

}  // namespace lockstep::isel::vectors
