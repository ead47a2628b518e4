#include "backend/isel/prepare/library.hpp"

#include <fmt/core.h>

#include <array>

namespace lockstep::isel {
namespace {

struct SoftComparison {
  std::array<SoftTest, 2> tests;
  size_t count = tests[0].function.empty() ? 0 : tests[1].function.empty() ? 1 : 2;
};

// On a NaN, __lttf2 and __letf2 return a positive number, and __gttf2 and __getf2 a negative one.
constexpr SoftTest equal{"__eqtf2", ir::Predicate::Eq};
constexpr SoftTest greater{"__gttf2", ir::Predicate::Sgt};
constexpr SoftTest less{"__lttf2", ir::Predicate::Slt};
constexpr SoftTest ordered{"__unordtf2", ir::Predicate::Eq};
constexpr SoftTest unordered{"__unordtf2", ir::Predicate::Ne};

constexpr std::array soft_comparisons{
    SoftComparison{},                                           // false
    SoftComparison{{equal}},                                    // oeq
    SoftComparison{{greater}},                                  // ogt
    SoftComparison{{SoftTest{"__getf2", ir::Predicate::Sge}}},  // oge
    SoftComparison{{less}},                                     // olt
    SoftComparison{{SoftTest{"__letf2", ir::Predicate::Sle}}},  // ole
    SoftComparison{{less, greater}},                            // one
    SoftComparison{{ordered}},                                  // ord
    SoftComparison{{unordered}},                                // uno
    SoftComparison{{unordered, equal}},                         // ueq
    SoftComparison{{SoftTest{"__letf2", ir::Predicate::Sgt}}},  // ugt
    SoftComparison{{SoftTest{"__lttf2", ir::Predicate::Sge}}},  // uge
    SoftComparison{{SoftTest{"__getf2", ir::Predicate::Slt}}},  // ult
    SoftComparison{{SoftTest{"__gttf2", ir::Predicate::Sle}}},  // ule
    SoftComparison{{SoftTest{"__netf2", ir::Predicate::Ne}}},   // une
    SoftComparison{{ordered, unordered}},                       // true
};

std::string_view math_name(Generic operation) {
  switch (operation) {
    using enum Generic;
    case FRem: return "fmod";
    case Fma: return "fma";
    case FSqrt: return "sqrt";
    case FMinNum: return "fmin";
    case FMaxNum: return "fmax";
    case FMinimum: return "fminimum";
    case FMaximum: return "fmaximum";
    case FFloor: return "floor";
    case FCeil: return "ceil";
    case FTrunc: return "trunc";
    case FRound: return "round";
    case FRoundEven: return "roundeven";
    case FRint: return "rint";
    case FNearbyInt: return "nearbyint";
    default: return {};
  }
}

/// {0} is the mode of the input, and {1} that of the result.
std::string_view runtime_name(Generic operation) {
  switch (operation) {
    using enum Generic;
    case UDiv: return "__udiv{0}3";
    case SDiv: return "__div{0}3";
    case URem: return "__umod{0}3";
    case SRem: return "__mod{0}3";
    case FAdd: return "__add{0}3";
    case FSub: return "__sub{0}3";
    case FMul: return "__mul{0}3";
    case FDiv: return "__div{0}3";
    case FpExt: return "__extend{0}{1}2";
    case FpTrunc: return "__trunc{0}{1}2";
    case FpToSi: return "__fix{0}{1}";
    case FpToUi: return "__fixuns{0}{1}";
    case SiToFp: return "__float{0}{1}";
    case UiToFp: return "__floatun{0}{1}";
    default: return {};
  }
}

}  // namespace

std::string math_function(std::string_view name, unsigned float_bits) {
  return fmt::format("{}{}", name, float_bits == 32 ? "f" : float_bits == 64 ? "" : "l");
}

std::string_view machine_mode(ValueType type) {
  if (type.is_float()) return type.bits == 32 ? "sf" : type.bits == 64 ? "df" : "tf";
  return type.bits == 32 ? "si" : type.bits == 64 ? "di" : "ti";
}

bool has_library_function(Generic operation) {
  return operation == Generic::FCmp || !math_name(operation).empty() || !runtime_name(operation).empty();
}

std::string library_function(Generic operation, ValueType result, ValueType input) {
  if (!math_name(operation).empty()) return math_function(math_name(operation), result.bits);
  return fmt::format(fmt::runtime(runtime_name(operation)), machine_mode(input), machine_mode(result));
}

std::span<const SoftTest> soft_tests(ir::Predicate predicate) {
  const SoftComparison& comparison = soft_comparisons.at(static_cast<size_t>(predicate));
  return std::span(comparison.tests).first(comparison.count);
}

}  // namespace lockstep::isel
