#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backend/expr/parser.hpp"

namespace lockstep::expr {

struct FloatSpelling {
  /// What the arguments or the result are. Only the formats that are Computed have arithmetic.
  enum class Kind : uint8_t { Computed, Stored, Integer, Condition };

  std::string_view text;
  Operation operation;
  Kind arguments = Kind::Computed;
  /// One that is Stored or Integer has its width as a last argument.
  Kind result = Kind::Computed;
  Rounding rounding = Rounding::NearestEven;
};

namespace {

constexpr uint64_t max_repeats = 128;

constexpr Spelling functions[] = {
    {"clz", Operation::CountLeadingZeros, Form::Unary},
    {"ctz", Operation::CountTrailingZeros, Form::Unary},
    {"popcount", Operation::CountOnes, Form::Unary},
    {"reverse", Operation::ReverseBits, Form::Unary},
    {"mask", Operation::Mask, Form::Unary},
    {"zext", Operation::ZeroExtend, Form::Extend},
    {"sext", Operation::SignExtend, Form::Extend},
    {"sdiv", Operation::SignedDivide, Form::Arithmetic},
    {"srem", Operation::SignedRemainder, Form::Arithmetic},
    {"ashr", Operation::ShiftRightSigned, Form::Shift},
    {"rotr", Operation::RotateRight, Form::Shift},
    {"replicate", Operation::Replicate, Form::Shift},
    {"concat", Operation::Concatenate, Form::Concatenate},
    {"slt", Operation::SignedLess, Form::Compare},
    {"sgt", Operation::SignedLess, Form::Compare, 0, true},
    {"sle", Operation::SignedLess, Form::Compare, 0, true, true},
    {"sge", Operation::SignedLess, Form::Compare, 0, false, true},
};

using enum FloatSpelling::Kind;
constexpr FloatSpelling float_functions[] = {
    {"fadd", Operation::FloatAdd},
    {"fmul", Operation::FloatMultiply},
    {"fdiv", Operation::FloatDivide},
    {"fsqrt", Operation::FloatSquareRoot},
    {"fma", Operation::FloatMultiplyAdd},
    {"feq", Operation::FloatEqual, Stored, Condition},
    {"flt", Operation::FloatLess, Stored, Condition},
    {"round_even", Operation::FloatRound},
    {"round_up", Operation::FloatRound, Computed, Computed, Rounding::Up},
    {"round_down", Operation::FloatRound, Computed, Computed, Rounding::Down},
    {"round_to_zero", Operation::FloatRound, Computed, Computed, Rounding::TowardsZero},
    {"round_away", Operation::FloatRound, Computed, Computed, Rounding::NearestAway},
    {"fconvert", Operation::FloatConvert, Stored, Stored},
    {"ftosi", Operation::FloatToSigned, Stored, Integer},
    {"ftoui", Operation::FloatToUnsigned, Stored, Integer},
    {"sitof", Operation::SignedToFloat, Integer, Stored},
    {"uitof", Operation::UnsignedToFloat, Integer, Stored},
};

void check_width(FloatSpelling::Kind kind, uint64_t width, size_t offset) {
  const bool is_computed = width == 32 || width == 64;
  if (kind == Integer ? width >= 1 && width <= 64 : is_computed || (kind == Stored && width == 16)) return;
  constexpr std::string_view allowed[] = {"32 or 64", "16, 32 or 64", "1 to 64"};
  throw SyntaxError(offset,
                    fmt::format("expected {} bits here, and not {}", allowed[static_cast<size_t>(kind)], width));
}

std::string_view name_of(const Function& function) { return function.head.substr(0, function.head.find('(')); }

}  // namespace

Term Parser::next_argument() {
  expect(",");
  return parse_argument();
}

Term Parser::parse_call(std::string_view name, size_t start) {
  if (const auto* function = std::ranges::find(functions, name, &Spelling::text); function != std::end(functions)) {
    Term value = parse_argument();
    if (function->form == Form::Unary) return builder_.unary(function->operation, value);
    do {
      value = combine(*function, value, next_argument());
    } while (function->form == Form::Concatenate && rest().starts_with(','));
    return value;
  }
  NearestName nearest(name);
  if (program_signature_ != nullptr) {
    if (const std::optional<Term> value = parse_program_call(name, start)) return *value;
    for (const FloatSpelling& known : float_functions) nearest.offer(known.text);
    for (const Function& known : program_signature_->functions) nearest.offer(name_of(known));
  }
  for (const Spelling& known : functions) nearest.offer(known.text);
  fail_unknown(start, "function", name, nearest);
}

std::optional<Term> Parser::parse_program_call(std::string_view name, size_t start) {
  if (name == "width" || name == "count" || name == "element") return parse_shape(name, start);
  if (name == "lane") return parse_lane();
  if (name == "each") return parse_each();
  if (name == "fold") return parse_fold();
  if (name == "load") return parse_load(start);
  const auto* primitive = std::ranges::find(float_functions, name, &FloatSpelling::text);
  if (primitive != std::end(float_functions)) return parse_float(*primitive, start);
  const std::span<const Function> defined = program_signature_->functions;
  const auto found = std::ranges::find_if(defined, [&](const Function& function) {
    return function.head.starts_with(name) && name_of(function).size() == name.size();
  });
  if (found == defined.end()) return std::nullopt;
  return parse_defined(found - defined.begin(), start);
}

// The body sees its parameters and the inputs, but nothing that the caller has bound.
Term Parser::parse_defined(uint32_t number, size_t start) {
  const Function& function = program_signature_->functions[number];
  if (std::ranges::count(program_.called, number) == 0) program_.called.push_back(number);
  std::vector<Binding> scope;
  std::string_view names = function.head.substr(name_of(function).size());
  for (size_t next = 0; (next = names.find_first_not_of("(, )")) != std::string_view::npos;) {
    const std::string_view parameter = names.substr(next, names.find_first_of(", )", next) - next);
    names.remove_prefix(next + parameter.size());
    scope.push_back(make_binding(parameter, scope.empty() ? parse_argument() : next_argument()));
  }
  std::swap(scope, bindings_);
  const std::string_view caller = std::exchange(text_, function.body);
  const size_t resume = std::exchange(position_, 0);
  Term result;
  try {
    result = parse_argument();
    if (!rest().empty()) fail("expected an operator or the end of the function");
  } catch (const SyntaxError& error) {
    const std::string_view message = error.what();
    throw SyntaxError(start,
                      message.starts_with("in ") ? error.what() : fmt::format("in {}: {}", function.head, message));
  }
  std::swap(scope, bindings_);
  text_ = caller;
  position_ = resume;
  return result;
}

Term Parser::parse_float(const FloatSpelling& spelling, size_t start) {
  const Term first = builder_.settle(parse_argument());
  const unsigned width = builder_.width(first);
  check_width(spelling.arguments, width, first.offset);
  Node node{spelling.operation, static_cast<uint8_t>(width), {first.node}, static_cast<uint64_t>(spelling.rounding)};
  for (size_t which = 1; which < argument_count(spelling.operation); ++which) {
    node.arguments[which] = builder_.require(next_argument(), width).node;
  }
  if (spelling.result == Condition) node.width = 1;
  if (spelling.result == Stored || spelling.result == Integer) {
    const Term wanted = next_argument();
    check_width(spelling.result, builder_.number(wanted), wanted.offset);
    node.width = builder_.number(wanted);
  }
  return builder_.make(node, start);
}

// An output cannot be read, but its shape can be asked for.
Term Parser::parse_shape(std::string_view property, size_t start) {
  const size_t argument = position_;
  const std::span<const Input> outputs = program_signature_->outputs;
  const std::string name = peek_word().empty() ? "" : parse_name();
  const auto output = std::ranges::find(outputs, name, &Input::name);
  Input shape;
  if (output != outputs.end() && rest().starts_with(')') && std::ranges::count(bindings_, name, &Binding::name) == 0) {
    shape = *output;
  } else {
    position_ = argument;
    const Term value = builder_.settle(parse_argument());
    shape = {.width = builder_.width(value), .element = value.element};
  }
  const unsigned element = shape.element != 0 ? shape.element : shape.width;
  if (property == "count") return builder_.constant(shape.width / element, start);
  return builder_.constant(property == "width" ? shape.width : element, start);
}

Term Parser::parse_lane() {
  const Term vector = builder_.settle(parse_argument());
  const Term index = next_argument();
  const unsigned width = builder_.width(vector);
  uint64_t bits = vector.element != 0 ? vector.element : width;
  if (rest().starts_with(',')) bits = builder_.number(next_argument());
  if (bits == 0 || bits > width) fail(fmt::format("a lane of this value has from 1 to {} bits", width));
  if (const std::optional<uint64_t> number = builder_.known(index)) {
    if (*number >= width / bits) throw SyntaxError(index.offset, fmt::format("there is no lane {}", *number));
    return builder_.slice(vector, (*number + 1) * bits - 1, *number * bits);
  }
  const Term distance = builder_.arithmetic(Operation::Multiply, builder_.extend(Operation::ZeroExtend, index, 64),
                                            builder_.constant(bits, index.offset));
  return builder_.slice(builder_.shift(Operation::ShiftRight, vector, distance), bits - 1, 0);
}

Term Parser::parse_load(size_t start) {
  const Term address = builder_.require(parse_argument(), 64);
  const Term size = next_argument();
  const auto width = static_cast<uint8_t>(whole_bytes(builder_.number(size), size.offset));
  return builder_.make({Operation::Load, width, {address.node}}, start);
}

uint64_t Parser::parse_count() {
  const Term term = parse_argument();
  const uint64_t count = builder_.number(term);
  if (count == 0 || count > max_repeats) {
    throw SyntaxError(term.offset, fmt::format("a loop runs from 1 to {} times, and not {}", max_repeats, count));
  }
  return count;
}

void Parser::repeat(std::string_view name, uint64_t count, const std::function<void()>& body) {
  const size_t start = position_;
  const size_t outer = bindings_.size();
  for (uint64_t index = 0; index < count; ++index) {
    position_ = start;
    bindings_.push_back({.name = name, .number = index});
    body();
    bindings_.resize(outer);
  }
}

Term Parser::parse_each() {
  const std::string_view name = parse_word();
  expect(",");
  Term vector;
  repeat(name, parse_count(), [&] {
    const Term lane = builder_.settle(next_argument());
    if (vector.element != 0) builder_.require(lane, vector.element);
    vector = vector.element == 0 ? lane : builder_.concatenate(lane, vector);
    vector.element = builder_.width(lane);
  });
  return vector;
}

Term Parser::parse_fold() {
  const std::string_view name = parse_word();
  expect(",");
  const uint64_t count = parse_count();
  expect(",");
  const std::string_view total_name = parse_word();
  expect("=");
  Term total = parse_argument();
  repeat(name, count, [&] {
    bindings_.push_back(make_binding(total_name, total));
    total = next_argument();
  });
  return total;
}

}  // namespace lockstep::expr
