#include "backend/tblgen/records/pool.hpp"

#include <algorithm>
#include <bit>

#include "backend/support/bits.hpp"
#include "backend/tblgen/records/operators.hpp"

namespace lockstep::tblgen {
namespace {

// Template arguments and other variables take different bits, so that filling in a class's arguments skips the
// encodings, which mention only fields.
constexpr uint32_t argument_mention_bits = 22;
constexpr uint32_t other_mention_bits = 8;
// An anonymous name may yet change, so like a variable it holds back the instances that it is an argument of.
constexpr uint32_t mentions_anonymous_name = uint32_t{1} << (argument_mention_bits + other_mention_bits);

uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

uint64_t identity(const Value& value) {
  return value.is(ValueKind::Instance) ? 0 : std::bit_cast<uint64_t>(value.payload);
}

uint32_t own_mentions(Operator operation, const Type* type) {
  if (operation == Operator::AnonymousName) return mentions_anonymous_name | mentions_final;
  const bool looks_up_defs = operation == Operator::Exists || operation == Operator::Instances ||
                             (operation == Operator::Cast && type->is(TypeKind::Record));
  return looks_up_defs ? mentions_final : 0;
}

}  // namespace

Pool::Pool(Guard& guard)
    : guard_(guard),
      bits_{Value{.kind = ValueKind::Bit, .type = types_.bit(), .payload = {.integer = 0}},
            Value{.kind = ValueKind::Bit, .type = types_.bit(), .payload = {.integer = 1}}} {}

void* Pool::allocate(size_t bytes) {
  guard_.charge(bytes);
  return memory_.allocate(bytes, alignof(Value));
}

void Pool::check_list_length(uint64_t length) const {
  if (length > limits::list_length) guard_.fail_limit("a list", limits::list_length, "elements");
}

void Pool::check_size(uint64_t size) const {
  if (size > limits::value_size) guard_.fail_limit("a value", limits::value_size, "operands and characters");
}

const Symbol* Pool::find_symbol(std::string_view text) const {
  return symbols_.find(hash_of(text), [&](const Symbol& symbol) { return symbol.text == text; });
}

const Symbol* Pool::symbol(std::string_view text) {
  const uint64_t hash = hash_of(text);
  const auto make_symbol = [&] {
    check_size(text.size());
    void* memory = allocate(sizeof(Symbol) + text.size());
    char* characters = static_cast<char*>(memory) + sizeof(Symbol);
    std::ranges::copy(text, characters);
    return new (memory) Symbol{{characters, text.size()}, static_cast<uint32_t>(hash)};
  };
  return symbols_.intern(hash, [&](const Symbol& symbol) { return symbol.text == text; }, make_symbol);
}

const Value* Pool::make(const Value& head, Values operands) {
  auto* value = new (allocate(sizeof(Value) + operands.size_bytes())) Value(head);
  std::uninitialized_copy(operands.begin(), operands.end(), reinterpret_cast<const Value**>(value + 1));
  uint64_t size = head.size;
  unsigned depth = 0;
  bool is_concrete = head.is_concrete;
  for (const Value* operand : operands) {
    size += operand->size;
    depth = std::max<unsigned>(depth, operand->depth + 1);
    is_concrete = is_concrete && operand->is_concrete;
    value->mentions |= operand->mentions;
  }
  check_size(size);
  if (depth > limits::evaluation_depth) guard_.fail_limit("a value's nesting", limits::evaluation_depth, "levels");
  value->is_concrete = is_concrete;
  value->depth = depth;
  value->size = size;
  value->operand_count = operands.size();
  return value;
}

const Value* Pool::intern(const Value& head, Values operands) {
  guard_.step(operands.size() / 8);
  uint64_t hash = hash_combine(std::bit_cast<uintptr_t>(head.type) + static_cast<uint64_t>(head.operation), 0);
  hash = hash_combine(hash, identity(head));
  for (const Value* operand : operands) hash = hash_combine(hash, std::bit_cast<uintptr_t>(operand));
  const auto matches = [&](const Value& value) {
    return value.kind == head.kind && value.operation == head.operation && value.type == head.type &&
           identity(value) == identity(head) && std::ranges::equal(value.operands(), operands);
  };
  return values_.intern(hash, matches, [&] { return make(head, operands); });
}

const Value* Pool::integer(int64_t value) {
  return intern({.kind = ValueKind::Int, .type = types_.integer(), .payload = {.integer = value}}, {});
}

const Value* Pool::string(const Symbol* symbol) {
  if (symbol->string == nullptr) {
    const auto size = static_cast<uint32_t>(symbol->text.size());
    symbol->string = make(
        {.kind = ValueKind::String, .size = size, .type = types_.string(), .payload = {.text = &symbol->text}}, {});
  }
  return symbol->string;
}

const Value* Pool::string(std::string_view text, bool is_code) {
  guard_.step(text.size() / 64);
  const Value* plain = string(symbol(text));
  if (!is_code) return plain;
  Value code = *plain;
  code.is_code = true;
  return intern(code, {});
}

const Value* Pool::bits(Values elements) {
  if (elements.size() > limits::bits_width) guard_.fail_limit("a bits value", limits::bits_width, "bits");
  return intern({.kind = ValueKind::Bits, .type = types_.bits(elements.size())}, elements);
}

const Value* Pool::list(const Type* element_type, Values elements) {
  check_list_length(elements.size());
  return intern({.kind = ValueKind::List, .type = types_.list(element_type)}, elements);
}

const Value* Pool::dag(Values operands) { return intern({.kind = ValueKind::Dag, .type = types_.dag()}, operands); }

const Value* Pool::def(const Record* record, const Type* type) {
  return make({.kind = ValueKind::Def, .type = type, .payload = {.record = record}}, {});
}

const Value* Pool::variable(const Symbol* name, const Type* type) {
  if (name->mention == 0) {
    const uint32_t turn = variable_names_++;
    const bool is_argument = name->text.find(':') != std::string_view::npos;
    name->mention =
        1U << (is_argument ? turn % argument_mention_bits : argument_mention_bits + turn % other_mention_bits);
  }
  return intern({.kind = ValueKind::Variable,
                 .is_concrete = false,
                 .mentions = name->mention,
                 .type = type,
                 .payload = {.text = &name->text}},
                {});
}

const Value* Pool::bit_of(const Value* value, size_t index) {
  return intern({.kind = ValueKind::BitOf,
                 .is_concrete = false,
                 .type = types_.bit(),
                 .payload = {.integer = static_cast<int64_t>(index)}},
                {&value, 1});
}

const Value* Pool::field_of(const Value* record, const Symbol* field, const Type* type) {
  return intern({.kind = ValueKind::FieldOf, .is_concrete = false, .type = type, .payload = {.text = &field->text}},
                {&record, 1});
}

const Value* Pool::instance(const Type* class_type, Values arguments, Location location) {
  return intern(
      {.kind = ValueKind::Instance, .is_concrete = false, .type = class_type, .payload = {.integer = location.index}},
      arguments);
}

const Value* Pool::operation(Operator operation, const Type* type, Values operands, const Type* type_argument) {
  return intern({.kind = ValueKind::Operation,
                 .operation = operation,
                 .is_concrete = false,
                 .mentions = own_mentions(operation, type),
                 .type = type,
                 .payload = {.type = type_argument}},
                operands);
}

}  // namespace lockstep::tblgen
