#include "backend/tblgen/records/convert.hpp"

#include "backend/support/bits.hpp"
#include "backend/tblgen/records/operators.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {
namespace {

const Value* spread_bits(Pool& pool, const Value* value, size_t width) {
  ValueList bits;
  for (size_t index = 0; index < width; ++index) bits.push_back(select_bit(pool, value, index));
  return pool.bits(bits.values());
}

const Value* convert_integer(Pool& pool, const Value* value, const Type* type) {
  const int64_t number = value->integer();
  if (type->is(TypeKind::Bit)) return number == 0 || number == 1 ? pool.bit(number == 1) : nullptr;
  if (!type->is(TypeKind::Bits)) return nullptr;
  const bool fits = fits_unsigned(number, type->width) || (type->width != 0 && fits_signed(number, type->width));
  return fits ? spread_bits(pool, value, type->width) : nullptr;
}

const Value* convert_list(Pool& pool, const Value* list, const Type* element_type) {
  ValueList elements(list->elements());
  for (const Value*& element : elements) {
    element = convert(pool, element, element_type);
    if (element == nullptr) return nullptr;
  }
  return pool.list(element_type, elements.values());
}

}  // namespace

std::optional<int64_t> known_integer(const Value& value) {
  if (value.is(ValueKind::Int) || value.is(ValueKind::Bit)) return value.integer();
  if (!value.is(ValueKind::Bits)) return std::nullopt;
  uint64_t number = 0;
  for (size_t index = value.operand_count; index-- > 0;) {
    const Value& bit = *value.elements()[index];
    if (!bit.is(ValueKind::Bit)) return std::nullopt;
    number = number << 1 | bit.integer();
  }
  return static_cast<int64_t>(number);
}

const Value* select_bit(Pool& pool, const Value* value, size_t index) {
  if (value->is(ValueKind::Bits) && index < value->operand_count) return value->elements()[index];
  if (value->is(ValueKind::Int)) return pool.bit(index < 64 && extract_bits(value->integer(), index, 1) != 0);
  if (value->is(ValueKind::Unset) || value->type->is(TypeKind::Bit)) return value;
  return pool.bit_of(value, index);
}

const Value* convert(Pool& pool, const Value* value, const Type* type) {
  if (value->type == type || value->is(ValueKind::Unset)) return value;
  if (value->is(ValueKind::Int)) return convert_integer(pool, value, type);
  if (value->is(ValueKind::List)) return type->is(TypeKind::List) ? convert_list(pool, value, type->element) : nullptr;
  if (type->is(TypeKind::Int)) {
    const std::optional<int64_t> number = known_integer(*value);
    return number ? pool.integer(*number) : nullptr;
  }
  if (value->is(ValueKind::Bits)) {
    return type->is(TypeKind::Bit) && value->operand_count == 1 ? value->elements()[0] : nullptr;
  }
  if (value->type->is(TypeKind::Bit) && type->is(TypeKind::Bits) && type->width == 1) return pool.bits({&value, 1});
  return is_subtype(*value->type, *type) ? value : nullptr;
}

const Value* coerce(Pool& pool, const Value* value, const Type* type) {
  if (value->type == type || value->is(ValueKind::Unset) || is_subtype(*value->type, *type)) return value;
  if (const Value* converted = convert(pool, value, type)) return converted;
  return is_convertible(*value->type, *type) ? pool.operation(Operator::Cast, type, {&value, 1}, type) : nullptr;
}

const Value* coerce_for_field(Pool& pool, const Value* value, const Type* type) {
  value = coerce(pool, value, type);
  if (value == nullptr || !type->is(TypeKind::Bits) || value->is(ValueKind::Bits)) return value;
  return spread_bits(pool, value, type->width);
}

}  // namespace lockstep::tblgen
