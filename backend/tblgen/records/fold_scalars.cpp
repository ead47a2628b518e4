#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cctype>

#include "backend/tblgen/records/convert.hpp"
#include "backend/tblgen/records/fold.hpp"
#include "backend/tblgen/records/regular_expression.hpp"

namespace lockstep::tblgen {
namespace {

int64_t divide(const Guard& guard, int64_t left, int64_t right) {
  if (right == 0) guard.fail("!div divides by zero");
  if (left == INT64_MIN && right == -1) guard.fail("!div overflows: the least integer is divided by -1");
  return left / right;
}

int64_t shift_amount(const Guard& guard, int64_t amount) {
  if (amount < 0 || amount > 63) guard.fail(fmt::format("a shift by {} is outside 0...63", amount));
  return amount;
}

// Unsigned, so that overflow wraps.
uint64_t calculate(const Guard& guard, Operator operation, int64_t left, int64_t right) {
  const auto bits = static_cast<uint64_t>(left);
  switch (operation) {
    case Operator::Add: return bits + right;
    case Operator::Sub: return bits - right;
    case Operator::Mul: return bits * right;
    case Operator::Div: return divide(guard, left, right);
    case Operator::And: return bits & right;
    case Operator::Or: return bits | right;
    case Operator::Xor: return bits ^ right;
    case Operator::Shl: return bits << shift_amount(guard, right);
    case Operator::Sra: return left >> shift_amount(guard, right);
    case Operator::Srl: return bits >> shift_amount(guard, right);
    case Operator::Not: return left == 0 ? 1 : 0;
    default: break;
  }
  if (left <= 0) guard.fail(fmt::format("!logtwo needs a positive number, not {}", left));
  return std::bit_width(bits) - 1;
}

bool satisfies(Operator comparison, std::strong_ordering order) {
  switch (comparison) {
    case Operator::Eq: return std::is_eq(order);
    case Operator::Ne: return std::is_neq(order);
    case Operator::Lt: return std::is_lt(order);
    case Operator::Le: return std::is_lteq(order);
    case Operator::Gt: return std::is_gt(order);
    default: return std::is_gteq(order);
  }
}

const Value* interleave(Pool& pool, const Value& list, const Value& separator) {
  if (!list.is(ValueKind::List) || !separator.is(ValueKind::String)) return nullptr;
  pool.check_size(list.elements().size() * separator.text().size());
  std::string text;
  bool is_code = false;
  for (size_t index = 0; index < list.elements().size(); ++index) {
    const Value& element = *list.elements()[index];
    if (index != 0) text += separator.text();
    is_code = is_code || (index != 0 && element.is_code);
    if (element.is(ValueKind::String)) {
      text += element.text();
    } else if (const std::optional<int64_t> number = known_integer(element)) {
      text += std::to_string(*number);
    } else {
      return nullptr;
    }
  }
  return pool.string(text, is_code);
}

size_t start_within(const Guard& guard, Operator operation, std::string_view text, int64_t start) {
  if (start < 0 || static_cast<size_t>(start) > text.size()) {
    guard.fail(fmt::format("!{} starts at {}, which is outside 0...{}", name_of(operation), start, text.size()));
  }
  return start;
}

const Value* substring(Database& database, const Application& substr) {
  const std::optional<int64_t> start = known_integer(substr[1]);
  const std::optional<int64_t> length = known_integer(substr[2]);
  if (!start || !length) return nullptr;
  const size_t offset = start_within(database.guard, Operator::Substr, substr[0].text(), *start);
  if (*length < 0) database.guard.fail(fmt::format("!substr has the negative length {}", *length));
  return database.pool.string(substr[0].text().substr(offset, *length), substr[0].is_code);
}

const Value* find(Database& database, const Application& find) {
  const std::optional<int64_t> start = known_integer(find[2]);
  if (!start) return nullptr;
  const std::string_view text = find[0].text();
  const size_t position = text.find(find[1].text(), start_within(database.guard, Operator::Find, text, *start));
  return database.pool.integer(position == std::string_view::npos ? -1 : static_cast<int64_t>(position));
}

const Value* replace_all(Database& database, std::string_view target, std::string_view replacement,
                         std::string_view text) {
  if (target.empty()) database.guard.fail("!subst cannot replace the empty string");
  std::string result;
  for (size_t found = text.find(target); found != std::string_view::npos; found = text.find(target)) {
    result.append(text.substr(0, found)).append(replacement);
    database.pool.check_size(result.size());
    text.remove_prefix(found + target.size());
  }
  return database.pool.string(result.append(text));
}

const Value* change_case(Pool& pool, std::string_view text, bool to_upper) {
  std::string result(text);
  for (char& character : result) {
    const auto byte = static_cast<unsigned char>(character);
    character = static_cast<char>(to_upper ? std::toupper(byte) : std::tolower(byte));
  }
  return pool.string(result);
}

const Value* match(Database& database, std::string_view text, std::string_view pattern) {
  const RegularExpression expression{std::string(pattern)};
  if (!expression.fault().empty()) database.guard.fail(expression.fault());
  return database.pool.bit(expression.matches(text));
}

const Value* concatenate(Pool& pool, const Value& left, const Value& right) {
  std::string text;
  text.reserve(left.text().size() + right.text().size());
  return pool.string(text.append(left.text()).append(right.text()), left.is_code || right.is_code);
}

}  // namespace

const Value* fold_number(Database& database, const Application& application) {
  const std::optional<int64_t> left = known_integer(application[0]);
  const std::optional<int64_t> right = known_integer(*application.operands.back());
  if (!left || !right) return nullptr;
  return database.pool.integer(static_cast<int64_t>(calculate(database.guard, application.operation, *left, *right)));
}

const Value* fold_comparison(Pool& pool, Operator operation, const Value& left, const Value& right) {
  if (left.is(ValueKind::String) && right.is(ValueKind::String)) {
    return pool.bit(satisfies(operation, left.text() <=> right.text()));
  }
  if (left.is(ValueKind::Def) && right.is(ValueKind::Def))
    return pool.bit((&left == &right) == (operation == Operator::Eq));
  const std::optional<int64_t> left_number = known_integer(left);
  const std::optional<int64_t> right_number = known_integer(right);
  return left_number && right_number ? pool.bit(satisfies(operation, *left_number <=> *right_number)) : nullptr;
}

const Value* fold_string(Database& database, const Application& application) {
  Pool& pool = database.pool;
  const Operator operation = application.operation;
  const Value& first = application[0];
  if (operation == Operator::Interleave) return interleave(pool, first, application[1]);
  if (!first.is(ValueKind::String)) return nullptr;
  if (operation == Operator::Substr) return substring(database, application);
  if (application.operands.size() == 1) return change_case(pool, first.text(), operation == Operator::ToUpper);
  const Value& second = application[1];
  if (!second.is(ValueKind::String)) return nullptr;
  switch (operation) {
    case Operator::Find: return find(database, application);
    case Operator::Match: return match(database, first.text(), second.text());
    case Operator::Subst: return replace_all(database, first.text(), second.text(), application[2].text());
    default: return concatenate(pool, first, second);
  }
}

}  // namespace lockstep::tblgen
