#include <array>

#include "backend/isel/prepare/library.hpp"
#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;
using ir::WideInt;

/// An IEEE 754 binary format.
struct Format {
  unsigned width;
  unsigned fraction_bits = width == 32 ? 23 : width == 64 ? 52 : 112;
  unsigned bias = (1U << (width - fraction_bits - 2)) - 1;

  /// Infinity, where it is too large.
  WideInt power_of_two(unsigned exponent) const {
    return WideInt(width, bias + std::min(exponent, bias + 1)).shl(fraction_bits);
  }
  WideInt infinity() const { return power_of_two(bias + 1); }
  WideInt sign() const { return WideInt::signed_min(width); }
};

// Read as unsigned numbers, the members of each class are one interval for each sign.
ir::Value test_class(Rewriter& rewriter) {
  const Format format{rewriter.width(rewriter.operands[0])};
  const WideInt one(format.width, 1);
  const WideInt least_quiet = format.infinity() + one.shl(format.fraction_bits - 1);
  const std::array starts{WideInt(format.width, 0), one,        one.shl(format.fraction_bits), format.infinity(),
                          format.infinity() + one,  least_quiet};
  // The bits of the class mask for zero, subnormal, normal, infinite, signalling and quiet: positive, then negative.
  constexpr std::array<unsigned, 12> class_bits{6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1};
  const int64_t mask = *rewriter.module().signed_value(rewriter.operands[1]);
  const auto is_wanted = [&](size_t interval) {
    return interval < class_bits.size() && (mask >> class_bits[interval] & 1) != 0;
  };
  const auto start = [&](size_t interval) {
    return starts[interval % starts.size()] + format.sign() * WideInt(format.width, interval / starts.size());
  };

  const ir::TypeId type = rewriter.module().types.integer(format.width);
  const ir::Value bits = rewriter.reinterpret(rewriter.operands[0], type);
  ir::Value result;
  for (size_t end = 0; end < class_bits.size(); ++end) {
    const size_t first = end;
    while (is_wanted(end)) ++end;
    if (end == first) continue;
    const ir::Value above = rewriter.binary(Opcode::Sub, bits, rewriter.module().number(type, start(first)));
    const ir::Value inside =
        rewriter.compare(Predicate::Ule, above, rewriter.module().number(type, start(end) - start(first) - one));
    result = result ? rewriter.binary(Opcode::Or, result, inside) : inside;
  }
  return result ? result : rewriter.integer(ir::type::i1, 0);
}

ir::Value convert_saturating(Rewriter& rewriter, bool is_signed) {
  ir::Module& module = rewriter.module();
  const ir::Value value = rewriter.operands[0];
  const ir::TypeId type = rewriter.original.type;
  const unsigned width = module.types.width(type);
  const Format format{rewriter.width(value)};
  const WideInt bound = format.power_of_two(is_signed ? width - 1 : width);

  ir::Value result = rewriter.cast(is_signed ? Opcode::FpToSi : Opcode::FpToUi, value, type);
  const auto override_if = [&](Predicate predicate, const WideInt& limit, const WideInt& answer) {
    const ir::Value beyond = rewriter.compare(predicate, value, module.number(rewriter.type_of(value), limit));
    result = rewriter.select(beyond, module.number(type, answer), result);
  };
  override_if(Predicate::FOge, bound, is_signed ? WideInt::signed_max(width) : WideInt::all_ones(width));
  if (is_signed) override_if(Predicate::FOle, bound | format.sign(), WideInt::signed_min(width));
  override_if(is_signed ? Predicate::FUno : Predicate::FUle, WideInt(format.width, 0), WideInt(width, 0));
  return result;
}

ir::Value call_math(Rewriter& rewriter, Intrinsic function, std::span<const ir::Value> arguments) {
  const ir::TypeId type = rewriter.type_of(arguments.front());
  return rewriter.call_library(math_function(base_name(function), rewriter.types().width(type)), type, arguments);
}

ir::Value make_pair(Rewriter& rewriter, ir::Value first, ir::Value second) {
  const ir::Value half = rewriter.insert_value(rewriter.module().zero(rewriter.original.type), first, 0);
  return rewriter.insert_value(half, second, 1);
}

/// frexp and modf return their second result through a pointer.
ir::Value split_number(Rewriter& rewriter, ir::TypeId stored) {
  const ir::Value slot = rewriter.temporary(stored);
  const ir::Value first = call_math(rewriter, rewriter.original.intrinsic(), std::array{rewriter.operands[0], slot});
  const ir::TypeId second = rewriter.types().member(rewriter.original.type, 1);
  return make_pair(rewriter, first, rewriter.resize(rewriter.load(stored, slot), second, Opcode::SExt));
}

ir::Value exponent_as_int(Rewriter& rewriter) {
  ir::Value exponent = rewriter.operands[1];
  if (const ir::TypeId type = rewriter.type_of(exponent); rewriter.width(exponent) > 32) {
    if (rewriter.original.intrinsic() == Intrinsic::PowI) rewriter.refuse("llvm.powi with an exponent wider than i32");
    exponent = rewriter.intrinsic(Intrinsic::SMin, type, {exponent, rewriter.integer(type, INT32_MAX)});
    exponent = rewriter.intrinsic(Intrinsic::SMax, type, {exponent, rewriter.integer(type, INT32_MIN)});
  }
  return rewriter.resize(exponent, ir::type::i32, Opcode::SExt);
}

}  // namespace

Expansion expand_float_intrinsic(Rewriter& rewriter) {
  const std::vector<ir::Value>& operands = rewriter.operands;
  const Intrinsic intrinsic = rewriter.original.intrinsic();
  const ir::TypeId type = rewriter.type_of(operands[0]);
  const auto round_to_integer = [&](Intrinsic rounding) {
    return rewriter.cast(Opcode::FpToSi, rewriter.intrinsic(rounding, type, operands), rewriter.original.type);
  };
  switch (intrinsic) {
    using enum Intrinsic;
    case FMulAdd:
      if (type != ir::type::f128) return {};
      return rewriter.binary(Opcode::FAdd, rewriter.binary(Opcode::FMul, operands[0], operands[1]), operands[2]);
    case Canonicalize: {
      const ir::Value one = rewriter.module().number(type, Format{rewriter.types().width(type)}.power_of_two(0));
      return rewriter.binary(Opcode::FMul, operands[0], one);
    }
    case LRound:
    case LLRound: return round_to_integer(Round);
    case LRint:
    case LLRint: return round_to_integer(Rint);
    case FpToSiSat:
    case FpToUiSat: return convert_saturating(rewriter, intrinsic == FpToSiSat);
    case IsFpClass: return test_class(rewriter);
    case PowI: {
      const std::string name = "__powi" + std::string(machine_mode(value_type(rewriter.types(), type))) + "2";
      return rewriter.call_library(name, type, {operands[0], exponent_as_int(rewriter)});
    }
    case Ldexp: return call_math(rewriter, Ldexp, std::array{operands[0], exponent_as_int(rewriter)});
    case Frexp: return split_number(rewriter, ir::type::i32);
    case Modf: return split_number(rewriter, type);
    case SinCos: {
      const ir::Value sine = call_math(rewriter, Sin, operands);
      return make_pair(rewriter, sine, call_math(rewriter, Cos, operands));
    }
    default:
      if (operation_of(intrinsic)) return {};
      return call_math(rewriter, intrinsic, operands);
  }
}

}  // namespace lockstep::isel
