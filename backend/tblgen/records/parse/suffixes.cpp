// What may follow a value: bit selections, slices, fields and pastes; and the ranges that the first two are made of.

#include <algorithm>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/parse/values.hpp"
#include "backend/tblgen/records/print.hpp"

namespace lockstep::tblgen {
namespace {

bool has_type(const Value& value, TypeKind kind) { return value.type != nullptr && value.type->is(kind); }

// The records whose fields a value is known to have.
std::span<const Record* const> field_owners(const Value& value) {
  if (value.is(ValueKind::Def)) return {&value.payload.record, 1};
  return has_type(value, TypeKind::Record) ? value.type->classes : std::span<const Record* const>();
}

}  // namespace

// Null if no range follows. `1-5` is read as the two numbers 1 and -5.
const Value* ValueParser::parse_range_end() {
  if (tokens_.accept(TokenKind::Ellipsis) || tokens_.accept(TokenKind::Minus)) return parse_value();
  if (!tokens_.at(TokenKind::Integer)) return nullptr;
  if (tokens_.current().integer > 0 || tokens_.current().integer == INT64_MIN)
    tokens_.fail("a range cannot be negative");
  return pool_.integer(-tokens_.take().integer);
}

void ValueParser::parse_range(const Value* first, Location location, std::vector<int64_t>& numbers) {
  const auto bound = [&](const Value& value) {
    if (!value.is(ValueKind::Int))
      tokens_.fail(location, fmt::format("expected a known integer or a range, but found {}", describe(value)));
    if (value.integer() < 0) tokens_.fail(location, "a range cannot be negative");
    return value.integer();
  };
  const int64_t start = bound(*first);
  const Value* last = parse_range_end();
  const int64_t end = last == nullptr ? start : bound(*last);
  pool_.check_list_length(numbers.size() + std::abs(end - start) + 1);
  for (int64_t number = start; number != end; number += start < end ? 1 : -1) numbers.push_back(number);
  numbers.push_back(end);
}

std::vector<int64_t> ValueParser::parse_ranges(TokenKind closer) {
  std::vector<int64_t> numbers;
  do {
    const Location location = tokens_.location();
    parse_range(parse_value(), location, numbers);
  } while (tokens_.accept(TokenKind::Comma));
  tokens_.expect(closer, "after the range");
  return numbers;
}

std::vector<uint32_t> ValueParser::parse_bit_positions(TokenKind closer) {
  const Location location = tokens_.location();
  const std::vector<int64_t> numbers = parse_ranges(closer);
  if (std::max<size_t>(std::ranges::max(numbers) + size_t{1}, numbers.size()) > limits::bits_width) {
    tokens_.fail(location, fmt::format("the range is past the limit of {} bits", limits::bits_width));
  }
  return {numbers.rbegin(), numbers.rend()};
}

const Value* ValueParser::parse_iteration_list() {
  const Location location = tokens_.location();
  std::vector<int64_t> numbers;
  if (tokens_.accept(TokenKind::LeftBrace)) {
    numbers = parse_ranges(TokenKind::RightBrace);
  } else {
    const Value* first = parse_value();
    if (has_type(*first, TypeKind::List)) return first;
    parse_range(first, location, numbers);
  }
  ValueList elements;
  for (const int64_t number : numbers) elements.push_back(pool_.integer(number));
  return pool_.list(types_.integer(), elements.values());
}

const Value* ValueParser::parse_bit_selection(const Value* value) {
  const Location location = tokens_.take().location;
  if (!value->is(ValueKind::Int) && !has_type(*value, TypeKind::Bits)) {
    tokens_.fail(location,
                 fmt::format("bits are selected from bits or a known integer, not from {}", describe(*value)));
  }
  const size_t width = value->is(ValueKind::Int) ? 64 : value->type->width;
  ValueList bits;
  for (const uint32_t position : parse_bit_positions(TokenKind::RightBrace)) {
    if (position >= width) tokens_.fail(location, fmt::format("{} has no bit {}", describe(*value), position));
    bits.push_back(select_bit(pool_, value, position));
  }
  return pool_.bits(bits.values());
}

const Value* ValueParser::parse_slice(const Value* list) {
  if (!has_type(*list, TypeKind::List))
    tokens_.fail(fmt::format("only a list can be indexed, not {}", describe(*list)));
  tokens_.take();
  const Type* indices_type = types_.list(types_.integer());
  const Value* indices = nullptr;
  ValueList pending;
  const auto append = [&](const Value* more) {
    indices = indices == nullptr ? more : apply(Operator::ListConcat, indices_type, {indices, more});
  };
  const auto flush = [&] {
    if (!pending.empty()) append(pool_.list(types_.integer(), pending.values()));
    pending.clear();
  };
  do {
    const Location location = tokens_.location();
    const Value* item = parse_value();
    const Value* last = parse_range_end();
    const bool is_valid = last == nullptr ? item->type == indices_type || item->type == types_.integer()
                                          : item->type == types_.integer() && last->type == types_.integer();
    if (!is_valid) tokens_.fail(location, "an index is an int, a range of ints or a list<int>");
    if (last != nullptr) item = apply(Operator::Span, indices_type, {item, last});
    if (item->type == types_.integer()) {
      const bool is_alone = indices == nullptr && pending.empty() && tokens_.accept(TokenKind::RightSquare);
      if (is_alone) return apply(Operator::Element, list->type->element, {list, item});
      pending.push_back(item);
    } else if (last != nullptr && item->is(ValueKind::List)) {
      pending.append(item->elements());
      pool_.check_list_length(pending.size());
    } else {
      flush();
      append(item);
    }
  } while (tokens_.accept(TokenKind::Comma) && !tokens_.at(TokenKind::RightSquare));
  tokens_.expect(TokenKind::RightSquare, "after the indices");
  flush();
  return apply(Operator::Slice, list->type, {list, indices});
}

const Value* ValueParser::parse_field_access(const Value* record) {
  tokens_.take();
  const Token token = tokens_.expect_identifier("a field name after '.'");
  const Symbol* name = pool_.symbol(token.text);
  for (const Record* owner : field_owners(*record)) {
    if (const std::optional<uint32_t> index = owner->layout->find(name, owner->field_count)) {
      return fold_field(database_, record, name, (*owner->layout)[*index].type);
    }
  }
  NearestName nearest(token.text);
  for (const Record* owner : field_owners(*record)) {
    for (const std::string_view field : owner->field_names()) nearest.offer(field);
  }
  tokens_.fail(token.location,
               fmt::format("{} has no field '{}'{}", describe(*record), token.text, suggestion(nearest)));
}

const Value* ValueParser::as_string(const Value* value, Location location) {
  if (value->is(ValueKind::Unset)) tokens_.fail(location, "'?' cannot be pasted");
  return value->type == types_.string() ? value : apply(Operator::Cast, types_.string(), {value});
}

const Value* ValueParser::parse_paste(const Value* left, const Type* expected) {
  const Location location = tokens_.take().location;
  const bool is_trailing =
      tokens_.at(TokenKind::Colon) || tokens_.at(TokenKind::Semicolon) || tokens_.at(TokenKind::LeftBrace);
  if (!has_type(*left, TypeKind::List)) {
    left = as_string(left, location);
    const Value* right = is_trailing ? pool_.string("") : as_string(parse_value(nullptr, Mode::Name), location);
    return apply(Operator::StrConcat, types_.string(), {left, right});
  }
  if (is_trailing) return left;
  const Value* right = parse_value(expected != nullptr ? expected : left->type);
  if (!has_type(*right, TypeKind::List))
    tokens_.fail(location, fmt::format("a list cannot be pasted to {}", describe(*right)));
  return apply(Operator::ListConcat, left->type, {left, right});
}

}  // namespace lockstep::tblgen
