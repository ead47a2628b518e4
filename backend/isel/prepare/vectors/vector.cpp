#include "backend/isel/prepare/vectors/vector.hpp"

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;

bool is_undefined(const ir::Module& module, ir::Value value) {
  if (!value.constant()) return !value;
  const ir::ConstantKind kind = module[value.constant()].kind;
  return kind == ir::ConstantKind::Undef || kind == ir::ConstantKind::Poison;
}

}  // namespace

Vector VectorBuilder::shape(ir::TypeId lane, unsigned count) const {
  const unsigned bits = types().width(lane);
  if (bits == 1) return {lane, count, std::clamp(register_bits / std::bit_ceil(count), 8U, 64U)};
  return {lane, count, bits > 64 ? 0 : std::max(std::bit_ceil(bits), 8U)};
}

Vector VectorBuilder::shape(ir::TypeId leaf) const {
  return types().is_vector(leaf) ? shape(types().element(leaf), types().count(leaf)) : Vector{leaf};
}

std::vector<ir::Scalar> VectorBuilder::leaf_types(ir::TypeId type) const {
  std::vector<ir::Scalar> scalars;
  types().append_scalars(type, scalars);
  return scalars;
}

Leaves VectorBuilder::leaves(ir::Value value) {
  Leaves all;
  append_leaves(value, all);
  return all;
}

void VectorBuilder::append_leaves(ir::Value value, Leaves& leaves) {
  const ir::TypeId type = type_of(value);
  const auto member = [&](unsigned index) -> ir::Value {
    return value.constant() ? module().element(value.constant(), index) : extract_value(value, index);
  };
  if (types().has_vector(type) && !value.constant()) {
    const Leaves& known = leaves_[value.instruction()];
    leaves.insert(leaves.end(), known.begin(), known.end());
  } else if (types().is_vector(type)) {
    leaves.push_back(map_lanes(shape(type), member));
  } else if (!types().is_aggregate(type)) {
    leaves.push_back({.lane = type, .parts = {value}});
  } else if (types().scalar_count(type) != 0) {
    for (unsigned index = 0; index < types().count(type); ++index) append_leaves(member(index), leaves);
  }
}

void VectorBuilder::define(ir::InstructionId id, Leaves leaves) {
  if (id.index >= leaves_.size()) leaves_.resize(id.index + 1);
  leaves_[id] = std::move(leaves);
}

ir::Value VectorBuilder::assemble(ir::TypeId type, std::span<const Vector> leaves) {
  if (!types().is_aggregate(type)) return leaves.front().parts.front();
  ir::Value whole = module().zero(type);
  for (unsigned index = 0; types().scalar_count(type) != 0 && index < types().count(type); ++index) {
    const ir::Value member = assemble(types().member(type, index), leaves.subspan(types().scalars_before(type, index)));
    whole = insert_value(whole, member, index);
  }
  return whole;
}

Vector VectorBuilder::map_parts(const Vector& like, Fill fill, const std::function<ir::Value(unsigned)>& make) {
  Vector result{like.lane, like.count, like.container, fill};
  for (unsigned index = 0; index < like.part_count(); ++index) result.parts.push_back(as(make(index), part_type(like)));
  return result;
}

Vector VectorBuilder::map_lanes(Vector like, const std::function<ir::Value(unsigned)>& make) {
  like.parts.clear();
  Values scalars;
  bool is_signed = true;
  for (unsigned index = 0; index < like.count; ++index) {
    const ir::Value scalar = make(index);
    if (like.container == 0) {
      like.parts.push_back(scalar ? scalar : module().zero(like.lane));
      continue;
    }
    scalars.push_back(is_undefined(module(), scalar) ? ir::Value() : scalar);
    is_signed = is_signed && (like.lane == ir::type::i1 || !scalars.back() || container_bits(scalar));
    if (scalars.size() < like.lanes_in_part() && index + 1 < like.count) continue;
    like.parts.push_back(build_part(like, scalars));
    scalars.clear();
  }
  like.fill = is_signed ? Fill::Sign : Fill::Unknown;
  return like;
}

/// Sign-extended. Nothing unless the scalar is a number.
std::optional<uint64_t> VectorBuilder::container_bits(ir::Value scalar) const {
  if (!scalar.constant()) return {};
  const ir::Constant& row = module()[scalar.constant()];
  if (row.kind > ir::ConstantKind::Zero) return {};
  return sign_extend(row.bits, width(scalar));
}

// The start is all the numbers, or else the first scalar in every lane. Spare lanes repeat, as that is cheaper to make.
ir::Value VectorBuilder::build_part(const Vector& vector, std::span<const ir::Value> scalars) {
  const auto is_number = [&](ir::Value scalar) { return container_bits(scalar).has_value(); };
  const auto number = std::ranges::find_if(scalars, is_number);
  const auto first = std::ranges::find_if(scalars, [](ir::Value scalar) { return static_cast<bool>(scalar); });
  if (first == scalars.end()) return repeated(part_type(vector), 0);
  ir::Value part;
  ir::Value everywhere;
  if (number == scalars.end()) {
    everywhere = *first;
    part = splat_part(vector, everywhere);
  } else {
    Bytes bytes{};
    for (unsigned index = 0; index < vector.lanes_in_part(); ++index) {
      const ir::Value scalar = scalars[index % scalars.size()];
      write_lane(bytes, vector.container, index, *container_bits(is_number(scalar) ? scalar : *number));
    }
    part = constant(part_type(vector), bytes);
  }
  for (unsigned index = 0; index < scalars.size(); ++index) {
    const ir::Value scalar = scalars[index];
    if (scalar && scalar != everywhere && !is_number(scalar)) part = insert_in_part(part, index, scalar);
  }
  return part;
}

/// The selectors widen an odd integer themselves, but an i1 must fill its container.
ir::Value VectorBuilder::general_register(ir::Value scalar, unsigned container) {
  if (type_of(scalar) == ir::type::ptr) return reinterpret(scalar, ir::type::i64);
  return type_of(scalar) == ir::type::i1 ? cast(Opcode::SExt, scalar, integer_type(std::max(container, 32U))) : scalar;
}

ir::Value VectorBuilder::splat_part(const Vector& vector, ir::Value scalar) {
  if (types().is_float(vector.lane)) {
    return apply(Intrinsic::SplatLane, part_type(vector), {as(scalar, integers(vector.container)), immediate(0)});
  }
  return apply(Intrinsic::Splat, part_type(vector), {general_register(scalar, vector.container)});
}

ir::Value VectorBuilder::insert_in_part(ir::Value part, unsigned index, ir::Value scalar) {
  const ir::Value whole = as_whole(part);
  const ir::TypeId type = type_of(whole);
  const ir::Value result =
      types().is_float(type_of(scalar))
          ? apply(Intrinsic::CopyLane, type, {whole, as(scalar, type), immediate(index), immediate(0)})
          : apply(Intrinsic::InsertLane, type, {whole, general_register(scalar, lane_bits(part)), immediate(index)});
  return as(result, type_of(part));
}

Vector VectorBuilder::splat(const Vector& like, ir::Value scalar) {
  return map_lanes(like, [&](unsigned) { return scalar; });
}

ir::Value VectorBuilder::extract(const Vector& vector, unsigned index) {
  const ir::Value part = vector.parts[index / vector.lanes_in_part()];
  if (vector.container == 0) return part;
  index %= vector.lanes_in_part();
  const unsigned bits = lane_width(vector);
  const ir::TypeId number_type = vector.lane == ir::type::ptr ? ir::type::i64 : vector.lane;
  if (const std::optional<Bytes> bytes = bytes_of(part)) {
    const ir::WideInt number(bits, read_lane(*bytes, vector.container, index));
    return reinterpret(module().number(number_type, number), vector.lane);
  }
  const ir::Value whole = as_whole(part);
  if (types().is_float(vector.lane)) {
    return as(index == 0 ? whole : apply(Intrinsic::SplatLane, type_of(whole), {whole, immediate(index)}), vector.lane);
  }
  const ir::Value held =
      apply(Intrinsic::ExtractLane, integer_type(std::max(vector.container, 32U)), {whole, immediate(index)});
  return reinterpret(resize(held, number_type, Opcode::ZExt), vector.lane);
}

Vector VectorBuilder::insert(Vector vector, unsigned index, ir::Value scalar) {
  ir::Value& part = vector.parts[index / vector.lanes_in_part()];
  part = vector.container == 0 ? scalar : insert_in_part(part, index % vector.lanes_in_part(), scalar);
  if (vector.lane != ir::type::i1 || vector.fill != Fill::Sign) vector.fill = Fill::Unknown;
  return vector;
}

bool VectorBuilder::is_constant(const Vector& vector) {
  return vector.container != 0 &&
         std::ranges::all_of(vector.parts, [](ir::Value part) { return static_cast<bool>(part.constant()); });
}

std::optional<uint64_t> VectorBuilder::uniform_bits(const Vector& vector) {
  if (!is_constant(vector)) return {};
  const auto bits_at = [&](unsigned index) {
    const ir::ConstantId part = vector.parts[index / vector.lanes_in_part()].constant();
    return module()[module().element(part, index % vector.lanes_in_part())].bits & low_mask(lane_width(vector));
  };
  for (unsigned index = 1; index < vector.count; ++index) {
    if (bits_at(index) != bits_at(0)) return {};
  }
  return bits_at(0);
}

Vector VectorBuilder::filled(const Vector& vector, Fill fill) {
  if (fill == Fill::Unknown || fill == vector.fill) return vector;
  const unsigned spare = vector.container - lane_width(vector);
  return map_parts(vector, fill, [&](unsigned index) {
    const ir::Value part = vector.parts[index];
    if (spare == 0) return part;
    if (fill == Fill::Zero) return logic(Opcode::And, part, repeated(type_of(part), low_mask(lane_width(vector))));
    return shift(Opcode::AShr, shift(Opcode::Shl, part, spare), spare);
  });
}

Vector VectorBuilder::doubled(const Vector& vector, const std::function<ir::Value(unsigned, bool)>& widen) {
  const Vector like{vector.lane, vector.count, 2 * vector.container};
  return map_parts(like, vector.fill, [&](unsigned index) { return widen(index / 2, index % 2 != 0); });
}

Vector VectorBuilder::halved(const Vector& vector) {
  const Vector like{vector.lane, vector.count, vector.container / 2};
  const ir::TypeId type = part_type(like);
  return map_parts(like, vector.fill, [&](unsigned index) {
    if (vector.parts.size() == 1) return apply(Opcode::Trunc, type, {as_whole(vector.parts[0])});
    const ir::Value second = vector.parts[std::min<size_t>(2 * index + 1, vector.parts.size() - 1)];
    return apply(Intrinsic::Permute, type,
                 {as(vector.parts[2 * index], type), as(second, type), immediate(tables::Permutation::UnzipEven)});
  });
}

Vector VectorBuilder::contained(Vector vector, unsigned container) {
  if (vector.container != container && vector.lane == ir::type::i1 && vector.fill == Fill::Sign &&
      is_constant(vector)) {
    return map_lanes({vector.lane, vector.count, container}, [&](unsigned index) { return extract(vector, index); });
  }
  while (vector.container > container) vector = halved(vector);
  while (vector.container < container) {
    vector = doubled(vector, [&](unsigned index, bool is_high) {
      return apply(vector.fill == Fill::Sign ? Opcode::SExt : Opcode::ZExt, integers(2 * vector.container),
                   {half(vector.parts[index], is_high)});
    });
  }
  return vector;
}

}  // namespace lockstep::isel::vectors
