#include "backend/isel/prepare/vectors/registers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;

/// The narrowest lanes that are all equal, or the whole register.
unsigned repeating_bits(const Bytes& bytes) {
  size_t period = 1;
  while (period < bytes.size() && !std::equal(bytes.begin() + period, bytes.end(), bytes.begin())) period *= 2;
  return 8 * period;
}

/// Whether moving it through a general register takes no more instructions than loading it.
bool is_short_number(const Bytes& bytes) {
  std::array<uint64_t, 4> pieces{};
  for (unsigned index = 0; index < pieces.size(); ++index) pieces[index] = read_lane(bytes, 16, index);
  return std::max(std::ranges::count(pieces, 0), std::ranges::count(pieces, 0xffff)) >= 2;
}

}  // namespace

uint64_t read_lane(const Bytes& bytes, unsigned lane_bits, unsigned index) {
  uint64_t value = 0;
  for (unsigned bit = 0; bit < lane_bits; bit += 8) value |= uint64_t{bytes[(index * lane_bits + bit) / 8]} << bit;
  return value;
}

void write_lane(Bytes& bytes, unsigned lane_bits, unsigned index, uint64_t value) {
  for (unsigned bit = 0; bit < lane_bits; bit += 8) bytes[(index * lane_bits + bit) / 8] = value >> bit;
}

void RegisterBuilder::enter(ir::BlockId block, ir::BlockId constant_block) {
  set_block(block);
  constant_block_ = constant_block;
  computed_.clear();
}

ir::TypeId RegisterBuilder::integers(unsigned lane_bits, unsigned bits) const {
  return module().types.vector(integer_type(lane_bits), bits / lane_bits);
}

ir::TypeId RegisterBuilder::floats(unsigned lane_bits, unsigned bits) const {
  return module().types.vector(lane_bits == 32 ? ir::type::f32 : ir::type::f64, bits / lane_bits);
}

ir::Value RegisterBuilder::constant(ir::TypeId type, const Bytes& bytes) {
  const ir::TypeId lane = types().element(type);
  const unsigned bits = types().width(lane);
  std::vector<ir::ConstantId> lanes(types().count(type));
  for (unsigned index = 0; index < lanes.size(); ++index) {
    lanes[index] = module().number(lane, ir::WideInt(bits, read_lane(bytes, bits, index)));
  }
  return module().constants.aggregate(type, lanes);
}

ir::Value RegisterBuilder::repeated(ir::TypeId type, uint64_t lane) {
  Bytes bytes{};
  const unsigned bits = types().width(types().element(type));
  for (unsigned index = 0; index < register_bits / bits; ++index) write_lane(bytes, bits, index, lane);
  return constant(type, bytes);
}

std::optional<Bytes> RegisterBuilder::bytes_of(ir::Value value) const {
  if (!value.constant() || !types().is_vector(type_of(value))) return {};
  Bytes bytes{};
  const unsigned bits = lane_bits(value);
  for (unsigned index = 0; index < register_bits / bits; ++index) {
    const ir::ConstantId lane = module().element(value.constant(), index % (width(value) / bits));
    write_lane(bytes, bits, index, module()[lane].bits);
  }
  return bytes;
}

ir::Value RegisterBuilder::as(ir::Value value, ir::TypeId type) {
  if (type_of(value) == type) return value;
  if (const std::optional<Bytes> bytes = types().is_vector(type) ? bytes_of(value) : std::nullopt) {
    return constant(type, *bytes);
  }
  if (const ir::InstructionId id = value.instruction(); id && function()[id].intrinsic() == Intrinsic::Copy) {
    // A copy of a constant is what keeps it out of a loop.
    if (const ir::Value source = function().operands(id)[1]; !source.constant()) return as(source, type);
  }
  return apply(Intrinsic::Copy, type, {value});
}

ir::Value RegisterBuilder::half(ir::Value value, bool is_high) {
  const ir::TypeId type = module().types.vector(types().element(type_of(value)), half_register_bits / lane_bits(value));
  return is_high ? apply(Intrinsic::HighHalf, type, {value}) : as(value, type);
}

ir::Value RegisterBuilder::materialize(ir::Value value) {
  const std::optional<Bytes> bytes = bytes_of(value);
  if (!bytes) return value;
  ir::Value& made = constants_[{constant_block_.index, *bytes}];
  if (!made && constant_block_ == block()) made = make_constant(*bytes);
  if (!made) {
    const ir::BlockId user = block();
    const ir::InstructionId terminator = function().terminator(constant_block_);
    function()[constant_block_].instructions.pop_back();
    set_block(constant_block_);
    made = make_constant(*bytes);
    function()[constant_block_].instructions.push_back(terminator);
    set_block(user);
  }
  return as(made, type_of(value));
}

ir::Value RegisterBuilder::make_constant(const Bytes& bytes) {
  const bool is_byte_mask = std::ranges::all_of(bytes, [](uint8_t byte) { return byte == 0 || byte == UINT8_MAX; });
  const unsigned bits = std::max(repeating_bits(bytes), is_byte_mask ? 64U : 8U);
  if (bits == register_bits || (bits == 64 && !is_byte_mask && !is_short_number(bytes))) return load_constant(bytes);
  return intrinsic(Intrinsic::Copy, integers(bits), {constant(integers(bits), bytes)});
}

ir::Value RegisterBuilder::load_constant(const Bytes& bytes) {
  const std::array words{read_lane(bytes, 64, 0), read_lane(bytes, 64, 1)};
  const std::string name = fmt::format("lockstep.vector.{:016x}{:016x}", words[1], words[0]);
  if (!module().find_global(name)) {
    module().add_global({.name = name,
                         .linkage = ir::Linkage::Private,
                         .unnamed_address = ir::UnnamedAddress::Global,
                         .is_constant = true,
                         .type = ir::type::f128,
                         .initializer = module().number(ir::type::f128, ir::WideInt(register_bits, words))});
  }
  return load(ir::type::f128, module().constants.address(module().find_global(name)));
}

ir::Value& RegisterBuilder::known(Opcode opcode, Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs) {
  Key key{static_cast<uint32_t>(opcode), static_cast<uint32_t>(which), type.index};
  std::ranges::transform(inputs, key.begin() + 3, &ir::Value::bits);
  return computed_[key];
}

ir::Value RegisterBuilder::apply_directly(Opcode opcode, ir::TypeId type, std::span<const ir::Value> inputs) {
  ir::Value& result = known(opcode, Intrinsic::None, type, inputs);
  if (!result) result = append({.opcode = opcode, .type = type}, inputs);
  return result;
}

ir::Value RegisterBuilder::apply_directly(Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs) {
  ir::Value& result = known(Opcode::Call, which, type, inputs);
  if (!result) result = intrinsic(which, type, inputs);
  return result;
}

ir::Value RegisterBuilder::apply(Opcode opcode, ir::TypeId type, std::initializer_list<ir::Value> inputs) {
  std::vector<ir::Value> made(inputs);
  for (ir::Value& input : made) input = materialize(input);
  return apply_directly(opcode, type, made);
}

ir::Value RegisterBuilder::apply(Intrinsic which, ir::TypeId type, std::span<const ir::Value> inputs) {
  std::vector<ir::Value> made(inputs.begin(), inputs.end());
  for (ir::Value& input : made) input = materialize(input);
  return apply_directly(which, type, made);
}

ir::Value RegisterBuilder::logic(Opcode opcode, ir::Value left, ir::Value right) {
  const ir::TypeId bytes = integers(8, width(left));
  return as(apply(opcode, bytes, {as(left, bytes), as(right, bytes)}), type_of(left));
}

ir::Value RegisterBuilder::invert(ir::Value value) {
  const ir::TypeId bytes = integers(8, width(value));
  const std::array inputs{materialize(as(value, bytes)), repeated(bytes, UINT8_MAX)};
  return as(apply_directly(Opcode::Xor, bytes, inputs), type_of(value));
}

ir::Value RegisterBuilder::select_bits(ir::Value mask, ir::Value yes, ir::Value no) {
  const ir::TypeId bytes = integers(8, width(yes));
  return as(apply(Intrinsic::BitSelect, bytes, {as(mask, bytes), as(yes, bytes), as(no, bytes)}), type_of(yes));
}

ir::Value RegisterBuilder::shift(Opcode opcode, ir::Value value, unsigned amount) {
  if (amount == 0) return value;
  return apply_directly(opcode, type_of(value), std::array{materialize(value), repeated(type_of(value), amount)});
}

ir::Value RegisterBuilder::window(ir::Value low, ir::Value high, unsigned first) {
  const ir::TypeId bytes = integers(8, width(low));
  return as(apply(Intrinsic::ByteWindow, bytes, {as(low, bytes), as(high, bytes), immediate(first)}), type_of(low));
}

}  // namespace lockstep::isel::vectors
