// In memory, and so through a bitcast, lanes lie bit against bit. No access touches a byte beyond the vector.

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "backend/isel/prepare/values.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;

/// The most lanes of i1 that one container has a bit for.
constexpr unsigned widest_bit_mask = 32;

/// Reads integers of any width, in order, from the bits of others. Past the end it reads zeros.
class BitReader {
 public:
  BitReader(VectorBuilder& builder, Values pieces) : builder_(builder), pieces_(std::move(pieces)) {}

  ir::Value read(unsigned bits) {
    const ir::TypeId type = builder_.integer_type(bits);
    ir::Value field;
    for (unsigned done = 0; done < bits && next_ < pieces_.size();) {
      const ir::Value piece = pieces_[next_];
      const ir::Value rest = builder_.resize(shifted(Opcode::LShr, piece, used_), type, Opcode::ZExt);
      field = field ? builder_.binary(Opcode::Or, field, shifted(Opcode::Shl, rest, done)) : rest;
      const unsigned taken = std::min(bits - done, builder_.width(piece) - used_);
      done += taken;
      used_ = (used_ + taken) % builder_.width(piece);
      if (used_ == 0) ++next_;
    }
    return field;
  }

 private:
  ir::Value shifted(Opcode opcode, ir::Value value, unsigned amount) {
    return amount == 0 ? value : builder_.binary(opcode, value, builder_.integer(builder_.type_of(value), amount));
  }

  VectorBuilder& builder_;
  Values pieces_;
  size_t next_ = 0;
  unsigned used_ = 0;
};

/// Each lane has the bit of its own number.
Vector bit_weights(VectorBuilder& builder, const Vector& like) {
  return builder.map_lanes(like, [&](unsigned index) { return builder.integer(like.lane, uint64_t{1} << index); });
}

/// A mask gives eight bits at a time, as the sum of the weights of its true lanes.
Values pack_mask(VectorBuilder& builder, const Vector& mask) {
  const Vector lanes = convert(builder, Opcode::SExt, mask, builder.integer_type(std::min(mask.container, 32U)));
  Values pieces;
  for (unsigned first = 0; first < mask.count; first += 8) {
    std::vector<Lane> group(std::min(mask.count - first, 8U));
    for (unsigned index = 0; index < group.size(); ++index) group[index] = {&lanes, first + index};
    const Vector like = builder.shape(lanes.lane, group.size());
    const Vector slice = gather(builder, like, group);
    const Vector weights = binary(builder, Opcode::And, slice, bit_weights(builder, like));
    pieces.push_back(builder.resize(reduce(builder, Intrinsic::ReduceAdd, weights), builder.integer_type(group.size()),
                                    Opcode::ZExt));
  }
  return pieces;
}

/// The same registers, as lanes of `bits` bits. The last may reach into the padding.
Vector relaned(VectorBuilder& builder, const Vector& dense, unsigned bits) {
  const Vector like = builder.shape(builder.integer_type(bits), divide_up(dense.count * dense.container, bits));
  return builder.map_parts(like, Fill::Unknown, [&](unsigned index) { return dense.parts[index]; });
}

/// The bits of a vector or a scalar, as integers that together have its width.
Values pack(VectorBuilder& builder, const Vector& vector) {
  if (vector.lane == ir::type::i1 && vector.container != 0) return pack_mask(builder, vector);
  const Vector source =
      builder.is_dense(vector) ? relaned(builder, vector, std::gcd(vector.count * vector.container, 64U)) : vector;
  Values pieces(source.count);
  for (unsigned index = 0; index < source.count; ++index) {
    pieces[index] =
        builder.reinterpret(builder.extract(source, index), builder.integer_type(builder.lane_width(source)));
  }
  return pieces;
}

Vector unpack(VectorBuilder& builder, const Vector& like, Values pieces) {
  BitReader reader(builder, std::move(pieces));
  if (like.lane == ir::type::i1 && like.container != 0 && like.count <= widest_bit_mask) {
    const Vector wide = builder.shape(builder.integer_type(std::max(std::bit_ceil(like.count), 8U)), like.count);
    const Vector weights = bit_weights(builder, wide);
    const Vector bits = binary(builder, Opcode::And, builder.splat(wide, reader.read(wide.container)), weights);
    return compare(builder, ir::Predicate::Eq, bits, weights);
  }
  if (!builder.is_dense(like)) {
    return builder.map_lanes(
        like, [&](unsigned) { return builder.reinterpret(reader.read(builder.lane_width(like)), like.lane); });
  }
  const unsigned total = like.count * like.container;
  const unsigned bits = std::min(std::bit_ceil(total), 64U);
  const Vector words = builder.map_lanes(builder.shape(builder.integer_type(bits), divide_up(total, bits)),
                                         [&](unsigned) { return reader.read(bits); });
  return builder.map_parts(like, Fill::Unknown, [&](unsigned index) { return words.parts[index]; });
}

/// Covers the bytes of a vector in pieces that are powers of two, the larger first.
class Access {
 public:
  Access(VectorBuilder& builder, ir::Value base, uint64_t offset = 0, uint16_t flags = 0)
      : builder_(builder), base_(base), offset_(offset), flags_(flags) {}

  Vector load(const Vector& like) {
    if (like.container == 0 && like.count == 1)
      return builder_.map_lanes(like, [&](unsigned) { return read(like.lane); });
    if (builder_.is_dense(like)) return load_registers(like);
    Values pieces;
    for_each_piece(byte_count(like), 8, [&](unsigned, unsigned bytes) { pieces.push_back(read(integer(bytes))); });
    return unpack(builder_, like, std::move(pieces));
  }

  void store(const Vector& vector) {
    if (vector.container == 0 && vector.count == 1) return write(vector.parts[0]);
    if (builder_.is_dense(vector)) return store_registers(vector);
    BitReader reader(builder_, pack(builder_, vector));
    for_each_piece(byte_count(vector), 8, [&](unsigned, unsigned bytes) { write(reader.read(8 * bytes)); });
  }

 private:
  static constexpr unsigned register_bytes = register_bits / 8;

  template <typename Visit>
  static void for_each_piece(unsigned total, unsigned largest, const Visit& visit) {
    for (unsigned done = 0; done < total;) {
      const unsigned bytes = std::min(std::bit_floor(total - done), largest);
      visit(done, bytes);
      done += bytes;
    }
  }

  unsigned byte_count(const Vector& vector) const { return divide_up(vector.count * builder_.lane_width(vector), 8); }
  ir::TypeId integer(unsigned bytes) const { return builder_.integer_type(8 * bytes); }
  /// The start of a vector register is loaded and stored as the floating-point number of its size.
  static ir::TypeId register_start(unsigned done, unsigned bytes) {
    if (done % register_bytes != 0 || bytes < 4) return {};
    return bytes == 4 ? ir::type::f32 : bytes == 8 ? ir::type::f64 : ir::type::f128;
  }

  ir::Value advance(ir::TypeId type) {
    const uint64_t offset = std::exchange(offset_, offset_ + builder_.types().store_size(type));
    return builder_.byte_offset(base_, builder_.integer(ir::type::i64, offset));
  }
  ir::Value read(ir::TypeId type) { return builder_.load(type, advance(type), 1, flags_); }
  void write(ir::Value value) { builder_.store(value, advance(builder_.type_of(value)), 1, flags_); }

  Vector load_registers(const Vector& like) {
    Values parts;
    for_each_piece(byte_count(like), register_bytes, [&](unsigned done, unsigned bytes) {
      if (const ir::TypeId type = register_start(done, bytes)) return parts.push_back(read(type));
      const ir::TypeId lanes = builder_.integers(8 * bytes);
      const ir::Value piece = read(integer(bytes));
      if (done % register_bytes == 0) return parts.push_back(builder_.apply(Intrinsic::Splat, lanes, {piece}));
      parts.back() =
          builder_.apply(Intrinsic::InsertLane, lanes,
                         {builder_.as(parts.back(), lanes), piece, builder_.immediate(done % register_bytes / bytes)});
    });
    return builder_.map_parts(like, Fill::Unknown, [&](unsigned index) { return parts[index]; });
  }

  void store_registers(const Vector& vector) {
    for_each_piece(byte_count(vector), register_bytes, [&](unsigned done, unsigned bytes) {
      const ir::Value part = vector.parts[done / register_bytes];
      const ir::TypeId type = register_start(done, bytes);
      if (type && (type == ir::type::f128 || !part.constant())) return write(builder_.as(part, type));
      write(builder_.extract(relaned(builder_, vector, 8 * bytes), done / bytes));
    });
  }

  VectorBuilder& builder_;
  ir::Value base_;
  uint64_t offset_;
  uint16_t flags_;
};

/// A copy of a vector on the stack, in which each lane has an address.
class Spilled {
 public:
  Spilled(VectorBuilder& builder, const Vector& vector) : builder_(builder), held_(vector) {
    const bool is_wide = vector.container == 0;
    if (!is_wide && !builder.is_dense(vector)) held_.lane = builder.integer_type(vector.container);
    part_type_ = is_wide ? vector.lane : vector.part_bits() == register_bits ? ir::type::f128 : ir::type::f64;
    slot_ = builder.scratch_slot(builder.module().types.array(part_type_, vector.part_count()));
    for (unsigned index = 0; index < vector.part_count(); ++index) {
      builder.store(builder.as(vector.parts[index], part_type_), part_address(index), 1);
    }
  }

  ir::TypeId lane() const { return held_.lane; }

  /// An index that is out of range gives poison, and must not leave the slot.
  ir::Value lane_address(ir::Value index) const {
    const ir::Value last = builder_.integer(ir::type::i64, held_.count - 1);
    index = builder_.resize(index, ir::type::i64, Opcode::ZExt);
    index = std::has_single_bit(held_.count) ? builder_.binary(Opcode::And, index, last)
                                             : builder_.intrinsic(Intrinsic::UMin, ir::type::i64, {index, last});
    return builder_.element_address(held_.lane, slot_, {&index, 1});
  }

  Vector reload(const Vector& like) const {
    const auto read = [&](unsigned index) { return builder_.load(part_type_, part_address(index), 1); };
    return like.container == 0 ? builder_.map_lanes(like, read) : builder_.map_parts(like, Fill::Unknown, read);
  }

 private:
  ir::Value part_address(unsigned index) const {
    return builder_.byte_offset(slot_, builder_.integer(ir::type::i64, index * builder_.types().size(part_type_)));
  }

  VectorBuilder& builder_;
  Vector held_;
  ir::TypeId part_type_;
  ir::Value slot_;
};

/// Nothing unless the index is a constant. One that is out of range gives poison, so any lane will do.
std::optional<unsigned> known_index(const VectorBuilder& builder, const Vector& vector, ir::Value index) {
  if (!builder.module().signed_value(index)) return {};
  return builder.module().bits(index.constant()).at_most(vector.count - 1);
}

}  // namespace

Leaves load(VectorBuilder& builder, ir::TypeId type, ir::Value address, uint16_t flags) {
  Leaves leaves;
  for (const ir::Scalar& leaf : builder.leaf_types(type)) {
    leaves.push_back(Access(builder, address, leaf.offset, flags).load(builder.shape(leaf.type)));
  }
  return leaves;
}

void store(VectorBuilder& builder, ir::TypeId type, const Leaves& leaves, ir::Value address, uint16_t flags) {
  auto next = leaves.begin();
  for (const ir::Scalar& leaf : builder.leaf_types(type)) Access(builder, address, leaf.offset, flags).store(*next++);
}

Vector bitcast(VectorBuilder& builder, const Vector& from, ir::TypeId type) {
  const Vector like = builder.shape(type);
  const auto is_one_float = [&](const Vector& vector) {
    return vector.container == 0 && vector.count == 1 && builder.types().is_float(vector.lane);
  };
  if (builder.is_dense(like) && (builder.is_dense(from) || is_one_float(from))) {
    return builder.map_parts(like, Fill::Unknown, [&](unsigned index) { return from.parts[index]; });
  }
  if (builder.is_dense(from) && is_one_float(like)) return builder.vector(builder.as(from.parts[0], like.lane));
  return unpack(builder, like, pack(builder, from));
}

ir::Value extract_at(VectorBuilder& builder, const Vector& vector, ir::Value index) {
  if (const std::optional<unsigned> known = known_index(builder, vector, index)) return builder.extract(vector, *known);
  const Spilled spilled(builder, vector);
  return builder.resize(builder.load(spilled.lane(), spilled.lane_address(index), 1), vector.lane, Opcode::ZExt);
}

Vector insert_at(VectorBuilder& builder, Vector vector, ir::Value index, ir::Value scalar) {
  if (const std::optional<unsigned> known = known_index(builder, vector, index)) {
    return builder.insert(std::move(vector), *known, scalar);
  }
  const Spilled spilled(builder, vector);
  const ir::Value held = builder.resize(scalar, spilled.lane(), Opcode::ZExt);
  builder.store(held, spilled.lane_address(index), 1);
  return spilled.reload(vector);
}

Vector element_addresses(VectorBuilder& builder) {
  const Vector like = builder.shape(ir::type::i64, builder.types().count(builder.original.type));
  const auto as_offsets = [&](ir::Value value, Opcode opcode) {
    if (builder.types().is_vector(builder.type_of(value))) {
      return convert(builder, builder.lane_bits(value) > 64 ? Opcode::Trunc : opcode, builder.vector(value), like.lane);
    }
    const bool is_base = opcode == Opcode::PtrToInt;
    return builder.splat(like,
                         is_base ? builder.reinterpret(value, like.lane) : builder.resize(value, like.lane, opcode));
  };

  // A member of a structure may be named by a vector of equal constants.
  Values operands = builder.operands;
  for (ir::Value& index : std::span(operands).subspan(1)) {
    if (index.constant() && builder.uniform_bits(builder.vector(index)))
      index = builder.extract(builder.vector(index), 0);
  }
  AddressTerms terms;
  terms.read(builder.module(), builder.original, operands);
  Vector addresses = as_offsets(operands[0], Opcode::PtrToInt);
  for (const auto& [index, scale] : terms.indices) {
    const Vector steps = as_offsets(index, Opcode::SExt);
    addresses = binary(builder, Opcode::Add, addresses,
                       std::has_single_bit(scale) ? binary(builder, Opcode::Shl, steps, std::countr_zero(scale))
                                                  : binary(builder, Opcode::Mul, steps, scale));
  }
  if (terms.offset != 0) addresses = binary(builder, Opcode::Add, addresses, terms.offset);
  addresses.lane = ir::type::ptr;
  return addresses;
}

}  // namespace lockstep::isel::vectors
