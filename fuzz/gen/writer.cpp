#include "fuzz/gen/writer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fuzz/gen/constants.hpp"

namespace lockstep::fuzz::gen {

void ModuleWriter::declare(std::string text) {
  if (std::ranges::find(declarations, text) == declarations.end()) declarations.push_back(std::move(text));
}

FunctionWriter::FunctionWriter(ModuleWriter& owner, std::string function_name, unsigned initial_depth)
    : module(owner), random(owner.random), name(std::move(function_name)), depth(initial_depth) {
  start(new_block());
}

Value FunctionWriter::new_value(Type type) {
  return {.type = type, .text = "%v" + std::to_string(value_count_++), .has_exact_bits = !type.is_float()};
}

void FunctionWriter::append(std::string& text, std::string_view result, fmt::string_view format,
                            fmt::format_args arguments) {
  text += "  ";
  if (!result.empty()) (text += result) += " = ";
  fmt::vformat_to(std::back_inserter(text), format, arguments);
  text += '\n';
  ++module.instruction_count;
}

void FunctionWriter::prepend(Label block, const Value& result, std::string_view instruction) {
  append(blocks_[block].head, result.text, "{}", fmt::make_format_args(instruction));
}

Value FunctionWriter::binary(std::string_view opcode, const Value& left, const Value& right) {
  Value result = compute(left.type, "{} {:t}, {}", opcode, left, right);
  derivations.record(result, opcode, {left, right});
  return result;
}

Value FunctionWriter::compare(std::string_view predicate, const Value& left, const Value& right) {
  Value result = compute(boolean.with_lanes(left.type.lanes), "{}cmp {} {:t}, {}", left.type.is_float() ? 'f' : 'i',
                         predicate, left, right);
  derivations.record(result, predicate.substr(predicate.rfind(' ') + 1), {left, right});
  return result;
}

Value FunctionWriter::select(const Value& condition, const Value& if_true, const Value& if_false) {
  Value result = compute(if_true.type, "select {:t}, {:t}, {:t}", condition, if_true, if_false);
  result.has_exact_bits = if_true.has_exact_bits && if_false.has_exact_bits;
  derivations.record(result, "select", {condition, if_true, if_false});
  return result;
}

Value FunctionWriter::cast(std::string_view opcode, const Value& value, Type type) {
  Value result = compute(type, "{} {:t} to {}", opcode, value, type);
  result.has_exact_bits |= value.type.is_integer();
  derivations.record(result, opcode, {value});
  return result;
}

std::string FunctionWriter::call_intrinsic(std::string_view result, std::string_view full_name,
                                           std::span<const Value> arguments) {
  std::string types;
  std::string values;
  for (const Value& argument : arguments) {
    const char* separator = types.empty() ? "" : ", ";
    (types += separator) += argument.type.name();
    fmt::format_to(std::back_inserter(values), "{}{:t}", separator, argument);
  }
  module.declare(fmt::format("declare {} @llvm.{}({})\n", result, full_name, types));
  std::string result_name = result == "void" ? "" : new_value(boolean).text;
  append(blocks_[block_].body, result_name, "call {} @llvm.{}({})", fmt::make_format_args(result, full_name, values));
  return result_name;
}

Value FunctionWriter::intrinsic(std::string_view base_name, Type result, std::initializer_list<Value> arguments) {
  Value value{.type = result,
              .text = call_intrinsic(result.name(), fmt::format("{}.{}", base_name, result.suffix()), arguments),
              .has_exact_bits = !result.is_float()};
  derivations.record(value, base_name, arguments);
  return value;
}

Label FunctionWriter::new_block() {
  blocks_.emplace_back();
  return blocks_.size() - 1;
}

void FunctionWriter::start(Label block) {
  block_ = block;
  layout_.push_back(block);
}

std::string FunctionWriter::body() {
  if (random.one_in(4)) {
    for (size_t place = 2; place < layout_.size(); ++place) std::swap(layout_[place], layout_[1 + random.below(place)]);
  }
  std::string text;
  for (const Label label : layout_) {
    fmt::format_to(std::back_inserter(text), "b{}:\n{}{}", label, blocks_[label].head, blocks_[label].body);
  }
  return text;
}

/// Prefers the newest values, and those not yet used, so that operations form chains for selectors to fold. It avoids
/// the one just taken, since most operations on two equal operands are constant.
template <typename Predicate>
FunctionWriter::Published* FunctionWriter::choose(const Predicate& accepts) {
  Published* chosen = nullptr;
  uint64_t total_weight = 0;
  uint64_t recency = 8;
  for (size_t index = values_.size(); index-- > 0;) {
    Published& candidate = values_[index];
    if (!accepts(candidate.value.type)) continue;
    const uint64_t weight = index == last_taken_ ? 1 : recency * (candidate.is_used ? 2 : 8);
    recency = (recency + 1) / 2;
    total_weight += weight;
    if (random.below(total_weight) < weight) chosen = &candidate;
  }
  return chosen;
}

Type FunctionWriter::integer_type(unsigned max_width) {
  if (!random.one_in(4)) {
    const auto fits = [&](Type type) { return type.is_integer() && type.width > 1 && type.width <= max_width; };
    if (const Published* recent = choose(fits)) return recent->value.type;
  }
  return integer(std::min(random.pick(module.widths), max_width));
}

Type FunctionWriter::float_type() {
  if (!random.one_in(4)) {
    if (const Published* recent = choose([](Type type) { return type.is_float(); })) return recent->value.type;
  }
  return floating(32U << random.below(module.has(Feature::Quads) ? 3 : 2));
}

Type FunctionWriter::scalar_type() {
  if (module.has(Feature::Floats) && random.one_in(3)) return float_type();
  return random.one_in(12) ? boolean : integer_type();
}

Value FunctionWriter::literal(Type type, int64_t value) { return literal(ir::WideInt::from_signed(type.width, value)); }

Value FunctionWriter::literal(const ir::WideInt& value) {
  if (value.width() == 1) return {boolean, value.is_zero() ? "false" : "true"};
  module.constants.push_back(value.signed_low());
  if (value.width() <= 64) return {integer(value.width()), std::to_string(value.signed_low())};
  module.constants.push_back(value.word(1));
  return {integer(value.width()), value.to_signed_string()};
}

Value FunctionWriter::constant(Type type) {
  if (type.is_integer()) return literal(choose_integer(type.width, module.constants, random));
  const ir::WideInt bits = choose_float(type.width, random);
  module.constants.push_back(bits.words().back());
  return {type, float_text(bits)};
}

Value FunctionWriter::variable(Type type) {
  Published* source = random.one_in(12) ? nullptr : choose([&](Type other) { return other == type; });
  if (source == nullptr) source = choose([](Type /*any*/) { return true; });
  if (source == nullptr) return constant(type);
  source->is_used = true;
  last_taken_ = source - values_.data();
  if (source->value.type == type) return source->value;
  values_.push_back({.value = convert(source->value, type), .is_used = true});
  return values_.back().value;
}

Value FunctionWriter::operand(Type type) {
  return random.one_in(type == boolean ? 8 : 3) ? constant(type) : variable(type);
}

Value FunctionWriter::convert(const Value& value, Type type) {
  const Type from = value.type;
  if (from == type) return value;
  if (from.is_float() && type.is_float()) return cast(from.width < type.width ? "fpext" : "fptrunc", value, type);
  if (from.is_float()) return convert(cast("bitcast", with_exact_bits(value), integer(from.width)), type);
  if (type.is_integer()) {
    if (from.width > type.width) return cast("trunc", value, type);
    return cast(random.one_in(2) ? "zext" : "sext", value, type);
  }
  if (from.width > max_arithmetic_width || random.one_in(from.width == type.width ? 2 : 8)) {
    return cast("bitcast", convert(value, integer(type.width)), type);
  }
  return cast(random.one_in(2) ? "uitofp" : "sitofp", value, type);
}

Value FunctionWriter::with_exact_bits(const Value& value) {
  if (value.has_exact_bits) return value;
  Value result =
      select(compare("ord", value, value), value, {value.type, float_text(power_of_two(value.type.width, 3))});
  result.has_exact_bits = true;
  return result;
}

void FunctionWriter::publish(Value value) { values_.push_back({.value = std::move(value)}); }

void FunctionWriter::restore(Mark mark) {
  values_.resize(mark.values);
  pointers.resize(mark.pointers);
}

/// Brings the bits that would be cut off down onto the others.
Value FunctionWriter::fold_to(const Value& value, Type type) {
  Value bits = convert(value, integer(value.type.width));
  constexpr unsigned narrowest_fold = 32;
  while (bits.type.width > std::max(type.width, narrowest_fold)) {
    const Type half = integer(std::max(type.width, (bits.type.width + 1) / 2));
    const Value high = cast("trunc", binary("lshr", bits, literal(bits.type, half.width)), half);
    bits = binary("add", cast("trunc", bits, half), high);
  }
  return convert(bits, type);
}

std::vector<Value> FunctionWriter::take_unused(Mark mark) {
  std::vector<Value> unused;
  for (size_t index = mark.values; index < values_.size(); ++index) {
    if (!std::exchange(values_[index].is_used, true)) unused.push_back(values_[index].value);
  }
  return unused;
}

Value FunctionWriter::gather(Mark mark, Type type) {
  std::vector<Value> unused = take_unused(mark);
  if (unused.empty()) return operand(type);
  if (unused.size() == 1 && unused.front().type == type) return unused.front();
  const Type bits = integer(type.width);
  Value total = fold_to(unused.back(), bits);
  for (unused.pop_back(); !unused.empty(); unused.pop_back()) {
    const Value next = fold_to(unused.back(), bits);
    total = binary(random.pick(std::array{"add", "sub", "xor"}), total, next);
  }
  return type.is_float() ? cast("bitcast", total, type) : total;
}

Type FunctionWriter::gathering_type(Mark mark) const {
  unsigned widest = 0;
  for (const Published& published : std::span(values_).subspan(mark.values)) {
    if (!published.is_used) widest = std::max(widest, published.value.type.width);
  }
  return integer(std::min(widest == 0 ? module.widths.front() : widest, 64U));
}

}  // namespace lockstep::fuzz::gen
