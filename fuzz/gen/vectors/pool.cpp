#include "fuzz/gen/vectors/pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "fuzz/gen/addresses.hpp"

namespace lockstep::fuzz::gen {
namespace {

constexpr unsigned most_bits = 2048;
constexpr unsigned widest_bitcast = 128;

}  // namespace

Type VectorPool::choose_type() {
  Type lane = integer(8U << random.below(4));
  if (random.one_in(6)) lane = random.one_in(3) ? boolean : writer.integer_type();
  if (writer.module.has(Feature::Floats) && random.one_in(2)) lane = writer.float_type();
  unsigned lanes = std::max((64U << random.below(2)) / std::max(std::bit_ceil(lane.width), 8U), 1U);
  if (random.one_in(4)) lanes = random.pick(std::array{1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 12, 13, 16, 17, 32, 48, 64});
  return lane.with_lanes(std::min(lanes, most_bits / lane.width));
}

Value VectorPool::constant(Type type) {
  if (random.one_in(8)) return {type, "zeroinitializer"};
  std::vector<Value> pattern(random.pick(std::array{1U, 1U, 2U, type.lanes, type.lanes}));
  for (Value& lane : pattern) lane = writer.constant(type.lane());
  return literal(type, [&](unsigned index) { return pattern[index % pattern.size()]; });
}

Value VectorPool::shuffle(const Value& left, const Value& right, std::span<const unsigned> mask) {
  const Value choices = literal(i32.with_lanes(mask.size()), [&](unsigned index) {
    return mask[index] < 2 * left.type.lanes ? std::to_string(mask[index]) : "poison";
  });
  return writer.compute(left.type.with_lanes(mask.size()), "shufflevector {:t}, {:t}, {:t}", left, right, choices);
}

Value VectorPool::insert(const Value& vector, const Value& scalar, const Value& index) {
  return writer.compute(vector.type, "insertelement {:t}, {:t}, {:t}", vector, scalar, index);
}

Value VectorPool::make(Type type) {
  constexpr unsigned most_insertions = 4;
  const uint64_t way = random.below(4);
  if (way == 0 && fills_its_bytes(type)) {
    const Pointer source = choose_address(writer, {.size = type.bytes()});
    return writer.compute(type, "load {}, {:t}, align {}", type, source.address, source.alignment);
  }
  if (way == 1 && type.bits() <= 64) return writer.cast("bitcast", scalar(integer(type.bits())), type);

  Value vector{type, "poison"};
  if (way == 2 && type.lanes <= most_insertions) {
    for (unsigned lane = 0; lane < type.lanes; ++lane)
      vector = insert(vector, scalar(type.lane()), {i64, std::to_string(lane)});
    return vector;
  }
  // Lanes that differ, so that one in the wrong place shows: the scalar, spread and then mixed with a constant.
  const bool stays_splat = random.one_in(3);
  const Type spread = stays_splat ? type : integer(type.width).with_lanes(type.lanes);
  vector = insert({spread, "poison"}, scalar(spread.lane()), {i64, "0"});
  vector = shuffle(vector, {spread, "poison"}, std::vector<unsigned>(type.lanes));
  if (stays_splat) return vector;
  const Value noise =
      literal(spread, [&](unsigned) { return ir::WideInt(type.width, random.next()).to_signed_string(); });
  vector = writer.binary(random.pick(std::array{"xor", "add", "mul"}), vector, noise);
  return type.is_float() ? writer.cast(random.one_in(2) ? "bitcast" : "sitofp", vector, type) : vector;
}

Value VectorPool::take() {
  if (entries_.empty()) add(make(choose_type()));
  Entry& entry = random.one_in(5) ? entries_[random.below(entries_.size())] : entries_.back();
  entry.is_used = true;
  return entry.vector;
}

Value VectorPool::operand(Type type) {
  if (random.one_in(4)) return constant(type);
  for (Entry& entry : entries_) {
    if (entry.vector.type != type || random.one_in(2)) continue;
    entry.is_used = true;
    return entry.vector;
  }
  return make(type);
}

void VectorPool::drain() {
  for (const auto& [vector, is_used] : std::exchange(entries_, {})) {
    if (is_used) continue;
    if (vector.type.bits() <= widest_bitcast && !random.one_in(4)) {
      writer.publish(writer.cast("bitcast", vector, integer(vector.type.bits())));
      continue;
    }
    // The bytes after it show a store that is too wide.
    constexpr unsigned margin = 16;
    const std::string name = writer.module.global_name("lanes");
    fmt::format_to(std::back_inserter(writer.module.globals), "{} = global [{} x i8] c\"{}\", align 16\n", name,
                   vector.type.bytes() + margin, std::string(vector.type.bytes() + margin, 'U'));
    writer.emit("store {:t}, ptr {}, align 16", vector, name);
  }
}

}  // namespace lockstep::fuzz::gen
