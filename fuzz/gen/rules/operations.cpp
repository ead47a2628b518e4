#include "fuzz/gen/rules/operations.hpp"

#include <algorithm>
#include <array>

#include "backend/ir/instruction.hpp"
#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

using enum Generic;

enum class Form : uint8_t { Binary, Cast, Intrinsic, Count, Overflow };

struct Spelling {
  Generic operation;
  Form form;
  std::string_view name;
};

// clang-format off
constexpr Spelling spellings[] = {
    {Add, Form::Binary, "add"}, {Sub, Form::Binary, "sub"}, {Mul, Form::Binary, "mul"}, {UDiv, Form::Binary, "udiv"},
    {SDiv, Form::Binary, "sdiv"}, {URem, Form::Binary, "urem"}, {SRem, Form::Binary, "srem"}, {And, Form::Binary, "and"},
    {Or, Form::Binary, "or"}, {Xor, Form::Binary, "xor"}, {Shl, Form::Binary, "shl"}, {LShr, Form::Binary, "lshr"},
    {AShr, Form::Binary, "ashr"}, {FAdd, Form::Binary, "fadd"}, {FSub, Form::Binary, "fsub"},
    {FMul, Form::Binary, "fmul"}, {FDiv, Form::Binary, "fdiv"}, {FRem, Form::Binary, "frem"},

    {Trunc, Form::Cast, "trunc"}, {ZExt, Form::Cast, "zext"}, {SExt, Form::Cast, "sext"},
    {Bitcast, Form::Cast, "bitcast"}, {FpExt, Form::Cast, "fpext"}, {FpTrunc, Form::Cast, "fptrunc"},
    {FpToSi, Form::Cast, "fptosi"}, {FpToUi, Form::Cast, "fptoui"}, {SiToFp, Form::Cast, "sitofp"},
    {UiToFp, Form::Cast, "uitofp"},

    {FunnelLeft, Form::Intrinsic, "fshl"}, {FunnelRight, Form::Intrinsic, "fshr"}, {SMin, Form::Intrinsic, "smin"},
    {SMax, Form::Intrinsic, "smax"}, {UMin, Form::Intrinsic, "umin"}, {UMax, Form::Intrinsic, "umax"},
    {UAddSat, Form::Intrinsic, "uadd.sat"}, {SAddSat, Form::Intrinsic, "sadd.sat"},
    {USubSat, Form::Intrinsic, "usub.sat"}, {SSubSat, Form::Intrinsic, "ssub.sat"}, {Fma, Form::Intrinsic, "fma"},
    {FAbs, Form::Intrinsic, "fabs"}, {FSqrt, Form::Intrinsic, "sqrt"}, {FCopySign, Form::Intrinsic, "copysign"},
    {FMinNum, Form::Intrinsic, "minnum"}, {FMaxNum, Form::Intrinsic, "maxnum"}, {FMinimum, Form::Intrinsic, "minimum"},
    {FMaximum, Form::Intrinsic, "maximum"}, {FFloor, Form::Intrinsic, "floor"}, {FCeil, Form::Intrinsic, "ceil"},
    {FTrunc, Form::Intrinsic, "trunc"}, {FRound, Form::Intrinsic, "round"}, {FRoundEven, Form::Intrinsic, "roundeven"},
    {FRint, Form::Intrinsic, "rint"}, {FNearbyInt, Form::Intrinsic, "nearbyint"},

    {Abs, Form::Count, "abs"}, {Ctlz, Form::Count, "ctlz"}, {Cttz, Form::Count, "cttz"}, {Ctpop, Form::Count, "ctpop"},
    {ByteSwap, Form::Count, "bswap"}, {BitReverse, Form::Count, "bitreverse"},

    {UAddOverflows, Form::Overflow, "uadd"}, {SAddOverflows, Form::Overflow, "sadd"},
    {USubOverflows, Form::Overflow, "usub"}, {SSubOverflows, Form::Overflow, "ssub"},
    {UMulOverflows, Form::Overflow, "umul"}, {SMulOverflows, Form::Overflow, "smul"},
};
// clang-format on

Value write_spelled(FunctionWriter& writer, const Spelling& spelling, Type type, std::span<const Value> inputs) {
  switch (spelling.form) {
    case Form::Binary: return writer.binary(spelling.name, inputs[0], inputs[1]);
    case Form::Cast: return writer.cast(spelling.name, inputs[0], type);
    case Form::Count: return compute_unary_intrinsic(writer, spelling.name, inputs[0]);
    case Form::Overflow: return compute_with_overflow(writer, spelling.name, {inputs[0], inputs[1]}).right;
    case Form::Intrinsic: break;
  }
  const std::string name = fmt::format("{}.{}", spelling.name, type.suffix());
  return {type, writer.call_intrinsic(type.name(), name, inputs), !type.is_float()};
}

Value high_product(FunctionWriter& writer, std::string_view extension, std::span<const Value> inputs) {
  const Type type = inputs[0].type;
  const Type wide = integer(2 * type.width).with_lanes(type.lanes);
  const OperandPair factors{writer.cast(extension, inputs[0], wide), writer.cast(extension, inputs[1], wide)};
  const Value product = writer.binary("mul", factors.left, factors.right);
  return writer.cast("trunc", writer.binary("lshr", product, repeat(writer, wide, type.width)), type);
}

Value join_halves(FunctionWriter& writer, Type type, std::span<const Value> halves) {
  const Type whole = integer(type.bits());
  const Value high = writer.binary("shl", writer.cast("zext", halves[1], whole), repeat(writer, whole, 64));
  return writer.cast("bitcast", writer.binary("or", high, writer.cast("zext", halves[0], whole)), type);
}

Value take_half(FunctionWriter& writer, const Value& value, int64_t index) {
  const Value whole = writer.cast("bitcast", value, integer(value.type.bits()));
  return writer.cast("trunc", writer.binary("lshr", whole, repeat(writer, whole.type, 64 * index)), i64);
}

}  // namespace

Value repeat(FunctionWriter& writer, Type type, int64_t number) {
  const Value lane = type.is_float() ? Value{type.lane(), float_text({type.width, static_cast<uint64_t>(number)})}
                                     : writer.literal(type.lane(), number);
  return type.lanes == 0 ? lane : Value{type, fmt::format("splat ({:t})", lane)};
}

Value resize(FunctionWriter& writer, const Value& value, Type type, std::string_view extension) {
  return value.type == type ? value : writer.cast(type.width < value.type.width ? "trunc" : extension, value, type);
}

std::optional<Value> write_operation(FunctionWriter& writer, const Term& term, std::span<const Value> inputs) {
  const Generic operation = *term.operation;
  const auto* spelling = std::ranges::find(spellings, operation, &Spelling::operation);
  if (spelling != std::end(spellings)) return write_spelled(writer, *spelling, term.type, inputs);
  const int64_t immediate = term.immediates.empty() ? 0 : term.immediates[0];
  switch (operation) {
    case Constant:
    case FConstant: return repeat(writer, term.type, immediate);
    case UMulHigh: return high_product(writer, "zext", inputs);
    case SMulHigh: return high_product(writer, "sext", inputs);
    case RotateRight: {
      // An amount that is known from the start makes a funnel shift, so a constant one must be left for a combine.
      const Value amount =
          inputs[1].text.starts_with('%') ? inputs[1] : writer.binary("xor", inputs[1], repeat(writer, term.type, 0));
      return writer.intrinsic("fshr", term.type, {inputs[0], inputs[0], amount});
    }
    case ICmp:
    case FCmp: return writer.compare(keyword(static_cast<ir::Predicate>(immediate)), inputs[0], inputs[1]);
    case Select: return writer.select(inputs[0], inputs[1], inputs[2]);
    case SExtInReg:
      return writer.cast("sext", writer.cast("trunc", inputs[0], integer(immediate).with_lanes(term.type.lanes)),
                         term.type);
    case Merge: return join_halves(writer, term.type, inputs);
    case ExtractPart: return take_half(writer, inputs[0], immediate);
    case FNeg: return writer.compute(term.type, "fneg {:t}", inputs[0]);
    case Crc32:
    case Crc32C: {
      constexpr std::string_view sizes = "bh?w???x";
      const std::string name =
          fmt::format("aarch64.crc32{}{}", operation == Crc32C ? "c" : "", sizes.at(immediate - 1));
      const std::array arguments = {inputs[0], resize(writer, inputs[1], immediate == 8 ? i64 : i32)};
      return Value{i32, writer.call_intrinsic("i32", name, arguments)};
    }
    default: return write_lane_operation(writer, term, inputs);
  }
}

}  // namespace lockstep::fuzz::gen
