// Expressions that instruction selectors fold into one instruction, and near misses of them: a fold is most often
// wrong where it fires on something slightly different from what its author had in mind.
//
// An idiom is written in prefix form. A mutation keeps the arity, and leaves divisors and computed amounts alone.
//
//   x y z     variables                 c d   constants               m   a mask of low bits      p   a power of two
//   s t       constant shift amounts    r     the width less s        top the width less one      n   a variable amount
//   zext sext the operand's low part, extended again                  bit a condition as 0 and 1, or 0 and -1
//   cmp       any comparison            high  the upper half of a product of twice the width
//   b B       shifts by one byte and by three                         h   a shift by half the width
//   l L       masks of the low byte, and of every other byte          k   a divisor other than 0 and -1
//   N X       the negation and the complement of n, as amounts        min the least signed number

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

// clang-format off
constexpr std::string_view idioms[] = {
    // Shifted and extended operands.
    "add x shl y s", "sub x ashr y s", "and x lshr y s", "xor x shl y s", "or x ashr y s", "sub 0 shl x s",
    "add x zext y", "sub x sext y", "add x shl sext y s", "sub x shl zext y s", "add x and y m",
    "and x xor y -1", "or x xor shl y s -1", "xor xor x y -1", "xor lshr x s -1", "and xor x -1 xor y -1",
    "bit cmp x shl y s", "bit cmp x zext y", "bit cmp sext x sext y", "bit cmp x sub 0 y", "bit cmp zext x c",
    // Multiplication.
    "add mul x y z", "sub z mul x y", "sub 0 mul x y", "mul sext x sext y", "add z mul zext x zext y",
    "sub z mul sext x sext y", "mul zext x c", "high x y", "high x c", "mul x add p 1", "mul x m", "mul add x 1 y",
    // Bit fields and rotations.
    "and lshr x s m", "lshr shl x s t", "ashr shl x s t", "shl and x m s", "shl lshr x s t", "lshr and x c s",
    "and shl x s c", "shl sext x s", "shl zext x s", "sext lshr x s", "ashr sext x s", "lshr zext x s",
    "or and x xor m -1 and y m", "or and x c and y xor c -1", "or and x xor shl m s -1 shl and y m s", "or and x c d",
    "or shl x s lshr x r", "or shl x s lshr y r", "xor z or lshr x s shl x r", "shl x n", "shl 1 n", "and lshr x n 1",
    "or shl and x m s and lshr x s m", "and x sub x 1", "and x sub 0 x", "xor x and xor x y z",
    // Conditional selection and comparison.
    "select cmp x y z add z 1", "select cmp x y add x 1 z", "select cmp x y z xor x -1", "select cmp x c sub 0 y z",
    "select cmp x y c add c 1", "select cmp x y 1 0", "select cmp x y -1 0", "select cmp x y p 0", "add z bit cmp x y",
    "select cmp x y x y", "select cmp x c x c", "select slt x 0 sub 0 x x", "select cmp x y sub x y sub y x",
    "select eq and x p 0 y z", "select cmp and x y 0 x z", "select cmp add x y 0 x z", "select cmp sub x y 0 sub x y z",
    "select and cmp x y cmp z c x z", "select or cmp x c cmp y d y z", "select sgt x -1 y c", "and z bit cmp x y",
    "select slt x c c select sgt x d d x", "bit ult add x c d", "bit ult add x y x", "bit eq xor x y c",
    "sub xor x ashr x top ashr x top", "and x ashr x top", "lshr x top", "add add x y bit ult add x z x",
    // Byte swaps, and rotations and funnel shifts by a variable.
    "or shl x b lshr x b", "or shl and x l b and lshr x b l", "or shl and x L b and lshr x b L", "or shl x h lshr x h",
    "or or shl x B lshr x B or shl and x shl l b b and lshr x b shl l b", "lshr bswap x h", "bswap shl x b",
    "bswap and bswap x y", "bitreverse lshr bitreverse x s", "or shl x n lshr x N", "or shl x n lshr lshr y 1 X",
    "or shl zext x h zext y", "fshl x x n", "fshr fshl x x s y t", "or fshl x y s shl x s", "bit eq fshl x x y c",
    // Saturation, averages and distances.
    "select ult add x y x -1 add x y", "select ugt x y sub x y 0", "sub umax x y y", "sub x umin x c", "smin smax x c d",
    "umin smax x 0 m", "smax smin add sext x sext y m xor m -1", "umin add zext x zext y m", "sub smax x y smin x y",
    "abs sub sext x sext y", "abs sub zext x zext y", "add and x y lshr xor x y 1", "sub or x y ashr xor x y 1",
    "lshr add add zext x zext y 1 1", "smax x sub 0 x", "sub 0 abs x", "xor add x ashr x top ashr x top", "xor x min",
    "or ashr x top 1", "select sgt x -1 1 -1", "sub bit sgt x y bit slt x y", "add xor x -1 1", "sub xor x -1 y",
    // Counting, and tests that become other tests.
    "bit cmp ctpop x 1", "and ctpop x 1", "lshr ctlz x s", "select eq x 0 c cttz x", "xor ctlz x top", "ctlz zext x",
    "cttz or x p", "bit eq and x sub x 1 0", "bit eq and x y y", "bit eq and x shl 1 n 0", "bit cmp and x c d",
    "bit cmp lshr x s c", "bit cmp shl x s c", "bit eq sext x x", "bit ult add x p shl p 1", "bit cmp sub x y x",
    "bit or eq x c eq x d", "bit and cmp x c cmp y c", "bit or cmp x y cmp x z", "bit cmp umin x y x", "bit cmp mul x c d",
    // Division by constants.
    "bit eq urem x k 0", "bit eq srem x k 0", "bit cmp urem x k c", "bit cmp udiv x k c", "udiv lshr x s k",
    "sdiv sext x k", "udiv zext x k", "urem and x m k", "sub x mul sdiv x k k", "udiv mul x k k", "udiv x shl 1 n",
    // Chains of constants.
    "add add x c d", "sub c add x d", "and and x c d", "xor or x c d", "shl add x c s", "mul add x c d",
    "shl shl x s t", "lshr lshr x s t", "ashr ashr x s t", "sub add x y y", "lshr add zext x zext y s",
    "and or x c d", "or xor x c d", "and xor x c d", "and add x c m", "lshr or x c s", "shl and lshr x s c t",
};

// clang-format on

constexpr std::array<std::string_view, 3> shifts = {"shl", "lshr", "ashr"};
constexpr std::array<std::string_view, 6> total_opcodes = {"add", "sub", "mul", "and", "or", "xor"};
constexpr std::array<std::string_view, 6> comparisons = {"cmp", "eq", "ult", "ugt", "slt", "sgt"};
constexpr std::array<std::string_view, 4> divisions = {"udiv", "sdiv", "urem", "srem"};
constexpr std::array<std::string_view, 4> extremes = {"smin", "smax", "umin", "umax"};
constexpr std::array<std::string_view, 6> unary_intrinsics = {"abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap"};
constexpr uint64_t mutation_odds = 14;

template <typename Words>
bool is_among(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

class IdiomWriter {
 public:
  IdiomWriter(FunctionWriter& writer, Type type, std::string_view idiom)
      : writer_(writer), random_(writer.random), type_(type), rest_(idiom) {
    first_shift_ = random_.below(random_.one_in(3) ? std::min(type.width, 6U) : type.width);
    part_ = integer(std::min(8U << random_.below(3), (type.width + 1) / 2));
  }

  Value expression() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    if (word.size() == 1 || word == "-1" || word == "top" || word == "min") return leaf(word);
    Value value = operation(word);
    // A second use decides whether a fold may swallow the operation.
    if (!rest_.empty() && random_.one_in(10)) writer_.publish(value);
    return value;
  }

 private:
  bool mutates() { return exact_depth_ == 0 && random_.one_in(mutation_odds); }

  /// Whether the next word is one of those whose near misses are valid amounts too.
  bool starts_with_amount() const {
    return is_among(std::array<std::string_view, 7>{"s", "t", "r", "b", "B", "h", "top"},
                    rest_.substr(0, rest_.find(' ')));
  }

  Value exact_expression() {
    ++exact_depth_;
    Value value = expression();
    --exact_depth_;
    return value;
  }

  Value operation(std::string_view word) {
    Value first = expression();
    if (word == "bit") return writer_.convert(first, type_);
    if (word == "zext" || word == "sext") {
      const Value part = writer_.cast("trunc", first, part_);
      return mutates() ? writer_.convert(part, type_) : writer_.cast(word, part, type_);
    }
    if (is_among(unary_intrinsics, word)) return compute_unary_intrinsic(writer_, word, first);
    // A near miss of an amount or a divisor could be out of range.
    const bool is_partial = is_among(divisions, word) || (is_among(shifts, word) && !starts_with_amount());
    Value second = is_partial ? exact_expression() : expression();
    if (word.starts_with("fsh")) return writer_.intrinsic(word, type_, {first, second, expression()});
    if (is_among(extremes, word))
      return writer_.intrinsic(mutates() ? random_.pick(extremes) : word, type_, {first, second});
    if (is_among(divisions, word)) return writer_.binary(word, first, second);
    if (word == "and" && drops_masks_ && first.type == type_ && random_.one_in(2)) return first;
    if (word == "select") return writer_.select(first, second, expression());
    if (word == "high") return high_product(first, second);
    if (is_among(shifts, word)) return writer_.binary(mutates() ? random_.pick(shifts) : word, first, second);
    const bool commutes = word != "sub" && is_among(total_opcodes, word);
    if (commutes ? random_.one_in(3) : mutates()) std::swap(first, second);
    if (is_among(comparisons, word)) {
      return writer_.compare(word == "cmp" || mutates() ? choose_integer_predicate(random_) : word, first, second);
    }
    return writer_.binary(mutates() ? random_.pick(total_opcodes) : word, first, second);
  }

  Value high_product(const Value& left, const Value& right) {
    if (2 * type_.width > max_arithmetic_width) return writer_.binary("mul", left, right);
    const Type wide = integer(2 * type_.width);
    const char* extension = random_.one_in(2) ? "zext" : "sext";
    const OperandPair factors{writer_.cast(extension, left, wide),
                              mutates() ? writer_.convert(right, wide) : writer_.cast(extension, right, wide)};
    const Value product = writer_.binary("mul", factors.left, factors.right);
    return writer_.cast("trunc", writer_.binary("lshr", product, writer_.literal(wide, type_.width)), type_);
  }

  Value leaf(std::string_view word) {
    auto [bound, is_new] = leaves_.try_emplace(word);
    const bool is_number = word == "0" || word == "1" || word == "-1";
    if (is_new || is_number || mutates()) bound->second = new_leaf(word);
    return bound->second;
  }

  Value new_leaf(std::string_view word) {
    const unsigned width = type_.width;
    const auto amount = [&](uint64_t usual) { return writer_.literal(type_, (mutates() ? usual + 1 : usual) % width); };
    if (word == "top") return amount(width - 1);
    if (word == "min") return writer_.literal(ir::WideInt::signed_min(width));
    switch (word.front()) {
      case 's': return amount(first_shift_);
      case 'r': return amount(width - first_shift_);
      case 't': return amount(random_.one_in(3) ? first_shift_ : random_.below(width));
      case 'b': return amount(8);
      case 'B': return amount(24);
      case 'h': return amount(width / 2);
      case 'k': return choose_divisor(writer_, type_, true);
      case 'N':
        return writer_.binary("and", writer_.binary("sub", {type_, "0"}, leaf("n")),
                              writer_.literal(type_, std::bit_floor(width) - 1));
      case 'X': return writer_.binary("xor", leaf("n"), writer_.literal(type_, std::bit_floor(width) - 1));
      case 'n':
        return writer_.binary("and", writer_.variable(type_), writer_.literal(type_, std::bit_floor(width) - 1));
      default: break;
    }
    if (mutates()) return writer_.operand(type_);
    switch (word.front()) {
      case 'c':
      case 'd': return writer_.constant(type_);
      case 'm': return writer_.literal(ir::WideInt::all_ones(width).lshr(random_.below(width)));
      case 'l': return writer_.literal(type_, 0xff);
      case 'L': return writer_.literal(type_, 0x00ff'00ff'00ff'00ff);
      case 'p': return writer_.literal(ir::WideInt(width, 1).shl(random_.below(width)));
      case '-':
      case '0':
      case '1': return {type_, std::string(word)};
      default: return writer_.variable(type_);
    }
  }

  FunctionWriter& writer_;
  Random& random_;
  Type type_;
  std::string_view rest_;
  uint64_t first_shift_ = 0;
  Type part_;
  bool drops_masks_ = random_.one_in(6);
  unsigned exact_depth_ = 0;
  std::map<std::string_view, Value> leaves_;
};

}  // namespace

void write_idiom(FunctionWriter& writer) {
  Type type = writer.integer_type();
  if (type == boolean || writer.random.one_in(4)) type = writer.random.one_in(2) ? i32 : i64;
  writer.publish(IdiomWriter(writer, type, writer.random.pick(idioms)).expression());
}

}  // namespace lockstep::fuzz::gen
