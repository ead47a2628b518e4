// A mature compiler goes wrong where two or three operations meet in a way that its tests never tried. So a tiny
// program spends each of its few instructions on such a meeting, and none on guards or on gathering results.

#include "fuzz/gen/tiny.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

Value mix(FunctionWriter& writer, const Value& left, const Value& right) {
  if (left.type.is_float()) return writer.binary(writer.random.pick(std::array{"fadd", "fsub", "fmul"}), left, right);
  return writer.binary(choose_total_opcode(writer.random), left, right);
}

class TinyWriter {
 public:
  explicit TinyWriter(FunctionWriter& writer)
      : writer_(writer), module_(writer.module), random_(writer.random), start_(writer.mark()) {
    // Leaving out most kinds of step makes the others meet each other, and themselves.
    for (const Step& step : steps) {
      if (module_.has(step.feature) && !random_.one_in(3)) choices_.insert(choices_.end(), step.weight, step.write);
    }
    if (choices_.empty()) choices_.push_back(&TinyWriter::arithmetic);
  }

  Value write() {
    const unsigned end = module_.instruction_count + random_.pick(std::array{1, 2, 2, 3, 3, 3, 4, 4, 5, 6});
    while (module_.instruction_count < end) (this->*random_.pick(choices_))();
    return conclude();
  }

 private:
  using Write = void (TinyWriter::*)();
  struct Step {
    Write write;
    Feature feature;
    unsigned weight;
  };
  static const std::array<Step, 21> steps;

  template <auto statement>
  void borrow() {
    statement(writer_);
  }

  bool wagers() {
    const bool does = module_.has(Feature::Poison) && random_.one_in(2);
    module_.is_partial |= does;
    return does;
  }

  std::string with_flags(std::string_view opcode) {
    std::string_view flags;
    if (opcode == "add" || opcode == "sub" || opcode == "mul" || opcode == "shl" ||
        (opcode == "trunc" && module_.knows(since::flags_of_casts_and_addresses))) {
      flags = random_.pick(std::array{" nsw", " nuw", " nuw nsw"});
    } else if (opcode.ends_with("shr") || opcode.ends_with("div")) {
      flags = " exact";
    } else if ((opcode == "or" || opcode == "zext") && module_.knows(since::disjoint_and_nneg)) {
      flags = opcode == "or" ? " disjoint" : " nneg";
    }
    return fmt::format("{}{}", opcode, !flags.empty() && wagers() ? flags : "");
  }

  Type type() { return random_.one_in(30) ? boolean : writer_.integer_type(any_width); }

  /// Sometimes a second operation of the kind takes the same operands, which tempts a compiler to share their work.
  void write_binary(std::span<const char* const> opcodes, OperandPair operands, bool may_swap) {
    do {
      writer_.publish(writer_.binary(with_flags(random_.pick(opcodes)), operands.left, operands.right));
      if (may_swap && random_.one_in(2)) std::swap(operands.left, operands.right);
    } while (random_.one_in(6));
  }

  void arithmetic() {
    write_binary(std::array{"add", "add", "sub", "sub", "mul"}, choose_operands(writer_, type()), true);
  }
  void logic() { write_binary(std::array{"and", "and", "or", "xor"}, choose_operands(writer_, type()), true); }

  void shift() {
    const Type shifted = type();
    const Value amount =
        random_.one_in(3) && wagers() ? writer_.variable(shifted) : choose_shift_amount(writer_, shifted);
    const Value value = amount.text.starts_with('%') ? writer_.operand(shifted) : writer_.variable(shifted);
    write_binary(std::array{"shl", "shl", "lshr", "ashr"}, {value, amount}, false);
  }

  void division() {
    const bool is_signed = random_.one_in(2);
    const Type divided = writer_.integer_type();
    const OperandPair operands = random_.one_in(4) && wagers() ? choose_operands(writer_, divided)
                                                               : choose_division_operands(writer_, divided, is_signed);
    write_binary(is_signed ? std::array{"sdiv", "srem"} : std::array{"udiv", "urem"}, operands, false);
  }

  void cast() {
    const Value value = writer_.variable(type());
    const Type to = integer(random_.one_in(2) ? 8U << random_.below(4) : random_.pick(module_.widths));
    if (to == value.type) return writer_.publish(narrow(value));
    const char* opcode = to.width < value.type.width ? "trunc" : random_.pick(std::array{"zext", "sext"});
    writer_.publish(writer_.cast(with_flags(opcode), value, to));
  }

  /// Keeps some low bits only, which invites a compiler to simplify what made the others.
  Value narrow(const Value& value) {
    const Type whole = value.type;
    if (whole == boolean) return writer_.convert(value, writer_.integer_type());
    unsigned kept = random_.one_in(4) ? random_.below(whole.width) : 8U << random_.below(3);
    if (kept == 0 || kept >= whole.width) kept = (whole.width + 1) / 2;
    const uint64_t form = random_.below(4);
    if (form == 0) return writer_.binary("and", value, writer_.literal(ir::WideInt::all_ones(kept).zext(whole.width)));
    if (form == 1) {
      const Value amount = writer_.literal(whole, whole.width - kept);
      return writer_.binary(random_.one_in(3) ? "lshr" : "ashr", writer_.binary("shl", value, amount), amount);
    }
    const Value part = writer_.cast("trunc", value, integer(kept));
    return form == 2 ? part : writer_.convert(part, random_.one_in(2) ? whole : i64);
  }

  void idiom() {
    write_idiom(writer_);
    if (!random_.one_in(3)) return;
    const std::vector<Value> results = writer_.take_unused(start_);
    for (const Value& value : results) {
      writer_.publish(&value == &results.back() && value.type.is_integer() ? narrow(value) : value);
    }
  }

  void comparison() {
    if (!module_.knows(since::same_sign) || !random_.one_in(4) || !wagers()) return writer_.publish(condition());
    const auto [left, right] = choose_operands(writer_, type());
    writer_.publish(writer_.compare(fmt::format("samesign {}", choose_integer_predicate(random_)), left, right));
  }

  Value condition() { return random_.one_in(4) ? join_conditions(writer_) : choose_condition(writer_); }

  void partial_intrinsic() {
    const Value value = writer_.variable(type());
    const char* name = random_.pick(std::array{"abs", "ctlz", "cttz"});
    writer_.publish(writer_.intrinsic(name, value.type, {value, writer_.literal(boolean, wagers() ? 1 : 0)}));
  }

  void freeze() {
    const Value value = writer_.variable(type());
    const Value frozen = writer_.compute(value.type, "freeze {:t}", value);
    writer_.derivations.record(frozen, "freeze", {value});
    writer_.publish(frozen);
  }

  void branch() {
    const Value test = condition();
    const Type merged = writer_.scalar_type();
    const auto [left, right] = choose_operands(writer_, merged);
    writer_.publish(choose_by_branch(writer_, test, {left, right}));
  }

  void small_switch() {
    const Value selector = writer_.variable(writer_.integer_type());
    const Type merged = writer_.integer_type();
    const Value otherwise = writer_.operand(merged);
    const Label join = writer_.new_block();
    const std::array arms = {writer_.new_block(), writer_.new_block()};
    std::string cases;
    for (size_t index = 0; const ir::WideInt& value : choose_cases(writer_, selector.type.width, random_.one_in(2))) {
      const Label target = index < arms.size() ? arms[index++] : random_.pick(arms);
      const Value label = writer_.literal(value);
      writer_.derivations.record(writer_.new_value(boolean), "eq", {selector, label});
      fmt::format_to(std::back_inserter(cases), "    {:t}, label %b{}\n", label, target);
    }
    std::string edges = fmt::format("[ {}, %b{} ]", otherwise, writer_.block());
    writer_.emit("switch {:t}, label %b{} [\n{}  ]", selector, join, cases);
    for (const Label arm : arms) {
      writer_.start(arm);
      writer_.emit("br label %b{}", join);
      fmt::format_to(std::back_inserter(edges), ", [ {}, %b{} ]", writer_.constant(merged), arm);
    }
    writer_.start(join);
    writer_.publish(writer_.compute(merged, "phi {} {}", merged, edges));
  }

  /// Accesses of different widths to one small variable, which compilers narrow, merge and forward.
  void access() {
    constexpr uint64_t bytes = 16;
    if (variable_.empty()) {
      variable_ = module_.global_name("g");
      const auto first = static_cast<int64_t>(random_.next());
      fmt::format_to(std::back_inserter(module_.globals),
                     "{} = dso_local global [2 x i64] [i64 {}, i64 {}], align 16\n", variable_, first,
                     static_cast<int64_t>(random_.next()));
    }
    const uint64_t size = random_.one_in(2) ? writer_.integer_type().bytes() : 1U << random_.below(4);
    const Type accessed = integer(8 * size);
    const uint64_t offset = random_.one_in(2) ? 0 : std::min(random_.below(5), bytes - size);
    const std::string address =
        offset == 0 ? variable_ : fmt::format("getelementptr inbounds (i8, ptr {}, i64 {})", variable_, offset);
    const uint64_t alignment = (offset | bytes) & -(offset | bytes);
    if (random_.one_in(2)) {
      return writer_.emit("store {:t}, ptr {}, align {}", writer_.operand(accessed), address, alignment);
    }
    writer_.publish(writer_.compute(accessed, "load {}, ptr {}, align {}", accessed, address, alignment));
  }

  /// Any statement of the larger programs.
  void statement() { write_statements(writer_, 1); }

  Value choose(const Value& test, const Value& left, const Value& right) {
    const bool branches = module_.has(Feature::Branches) && random_.one_in(2);
    return branches ? choose_by_branch(writer_, test, {left, right}) : writer_.select(test, left, right);
  }

  /// What joins the loose ends is as much under test as they are.
  Value conclude() {
    std::vector<Value> loose = writer_.take_unused(start_);
    if (loose.empty()) return writer_.variable(writer_.integer_type());
    Value result = loose.back();
    for (loose.pop_back(); !loose.empty(); loose.pop_back()) {
      Value other = loose.back();
      if (result.type == boolean) std::swap(result, other);
      if (other.type == boolean && result.type != boolean && !random_.one_in(4)) {
        result = choose(other, result, writer_.operand(result.type));
        continue;
      }
      other = writer_.convert(other, result.type);
      if (random_.one_in(2)) std::swap(result, other);
      result = random_.one_in(3) ? choose(choose_condition(writer_), result, other) : mix(writer_, result, other);
    }
    if (result.type == boolean && random_.one_in(2)) {
      const auto [left, right] = choose_operands(writer_, writer_.integer_type());
      result = choose(result, left, right);
    }
    return result;
  }

  FunctionWriter& writer_;
  ModuleWriter& module_;
  Random& random_;
  FunctionWriter::Mark start_;
  std::vector<Write> choices_;
  std::string variable_;
};

const std::array<TinyWriter::Step, 21> TinyWriter::steps = {{
    {&TinyWriter::arithmetic, Feature::Arithmetic, 6},
    {&TinyWriter::logic, Feature::Arithmetic, 8},
    {&TinyWriter::shift, Feature::Arithmetic, 8},
    {&TinyWriter::cast, Feature::Arithmetic, 6},
    {&TinyWriter::comparison, Feature::Arithmetic, 4},
    {&TinyWriter::borrow<write_select>, Feature::Arithmetic, 4},
    {&TinyWriter::borrow<write_sibling_operations>, Feature::Arithmetic, 1},
    {&TinyWriter::statement, Feature::Arithmetic, 3},
    {&TinyWriter::division, Feature::Division, 10},
    {&TinyWriter::borrow<write_integer_intrinsic>, Feature::Intrinsics, 14},
    {&TinyWriter::borrow<write_overflow_intrinsic>, Feature::Intrinsics, 6},
    {&TinyWriter::partial_intrinsic, Feature::Intrinsics, 2},
    {&TinyWriter::idiom, Feature::Idioms, 20},
    {&TinyWriter::freeze, Feature::Poison, 2},
    {&TinyWriter::borrow<write_guarded_poison>, Feature::Poison, 4},
    {&TinyWriter::borrow<write_float_arithmetic>, Feature::Floats, 8},
    {&TinyWriter::borrow<write_float_intrinsic>, Feature::Floats, 8},
    {&TinyWriter::borrow<write_float_conversion>, Feature::Floats, 8},
    {&TinyWriter::access, Feature::Memory, 24},
    {&TinyWriter::branch, Feature::Branches, 12},
    {&TinyWriter::small_switch, Feature::Switches, 12},
}};

}  // namespace

Value choose_by_branch(FunctionWriter& writer, const Value& test, std::array<Value, 2> values) {
  const Label join = writer.new_block();
  const std::array arms = {writer.new_block(), writer.random.one_in(2) ? join : writer.new_block()};
  std::array sources = {arms[0], writer.block()};
  const size_t taken = writer.random.below(2);
  writer.emit("br {:t}, label %b{}, label %b{}", test, arms[taken], arms[1 - taken]);
  for (size_t arm = 0; arm < arms.size() && arms[arm] != join; ++arm) {
    const FunctionWriter::Mark mark = writer.mark();
    writer.start(sources[arm] = arms[arm]);
    if (values[arm].type.is_integer() && !writer.random.one_in(3))
      values[arm] = mix(writer, values[arm], writer.operand(values[arm].type));
    writer.emit("br label %b{}", join);
    writer.restore(mark);
  }
  writer.start(join);
  const Type type = values[0].type;
  return writer.compute(type, "phi {} [ {}, %b{} ], [ {}, %b{} ]", type, values[0], sources[0], values[1], sources[1]);
}

Value write_tiny_body(FunctionWriter& writer) { return TinyWriter(writer).write(); }

}  // namespace lockstep::fuzz::gen
