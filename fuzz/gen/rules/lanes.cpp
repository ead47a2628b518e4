#include <array>

#include "backend/ir/instruction.hpp"
#include "fuzz/gen/rules/operations.hpp"

namespace lockstep::fuzz::gen {
namespace {

using enum Generic;

/// The lane of both operands together that a lane of the result takes.
uint64_t permuted_lane(tables::Permutation permutation, uint64_t lane, uint64_t lanes) {
  const uint64_t second = lane % 2 * lanes;
  switch (permutation) {
    using enum tables::Permutation;
    case ZipLow: return second + lane / 2;
    case ZipHigh: return second + (lanes + lane) / 2;
    case UnzipEven: return 2 * lane;
    case UnzipOdd: return 2 * lane + 1;
    case TransposeEven: return second + (lane & ~1U);
    case TransposeOdd: break;
  }
  return second + (lane | 1);
}

uint64_t source_lane(const Term& term, uint64_t lane) {
  const uint64_t lanes = term.type.lanes;
  const uint64_t immediate = term.immediates.empty() ? 0 : term.immediates[0];
  switch (*term.operation) {
    case CopyLane: return lane == immediate ? lanes + term.immediates[1] : lane;
    case HighHalf: return lanes + lane;
    case Permute: return permuted_lane(static_cast<tables::Permutation>(immediate), lane, lanes);
    case ByteWindow: return immediate + lane;
    case ReverseLanes: return lane ^ (immediate / term.type.width - 1);
    default: return immediate;
  }
}

Value shuffle(FunctionWriter& writer, const Term& term, const Value& first, const Value& second) {
  std::string mask;
  for (uint64_t lane = 0; lane < term.type.lanes; ++lane) {
    fmt::format_to(std::back_inserter(mask), "{}i32 {}", lane == 0 ? "" : ", ", source_lane(term, lane));
  }
  return writer.compute(term.type, "shufflevector {:t}, {:t}, {} <{}>", first, second, i32.with_lanes(term.type.lanes),
                        mask);
}

Value insert(FunctionWriter& writer, const Value& vector, const Value& scalar, int64_t lane) {
  const Value narrowed = resize(writer, scalar, vector.type.lane());
  return writer.compute(vector.type, "insertelement {:t}, {:t}, i32 {}", vector, narrowed, lane);
}

Value call(FunctionWriter& writer, std::string_view name, Type named, Type result, std::span<const Value> inputs) {
  return {result, writer.call_intrinsic(result.name(), fmt::format("{}.{}", name, named.suffix()), inputs)};
}

}  // namespace

std::optional<Value> write_lane_operation(FunctionWriter& writer, const Term& term, std::span<const Value> inputs) {
  const Type type = term.type;
  const Generic operation = *term.operation;
  if (operation >= ReduceAdd && operation <= ReduceUMax) {
    constexpr std::array names = {"add", "smin", "smax", "umin", "umax"};
    const char* name = names[static_cast<size_t>(operation) - static_cast<size_t>(ReduceAdd)];
    const Type reduced = inputs[0].type;
    return resize(writer, call(writer, fmt::format("vector.reduce.{}", name), reduced, reduced.lane(), inputs), type);
  }
  switch (operation) {
    case Splat: return shuffle(writer, term, insert(writer, {type, "poison"}, inputs[0], 0), {type, "poison"});
    case SplatLane:
    case HighHalf:
    case ReverseLanes: return shuffle(writer, term, inputs[0], {inputs[0].type, "poison"});
    case CopyLane:
    case Permute:
    case ByteWindow: return shuffle(writer, term, inputs[0], inputs[1]);
    case ExtractLane:
      return resize(writer,
                    writer.compute(inputs[0].type.lane(), "extractelement {:t}, i32 {}", inputs[0], term.immediates[0]),
                    type);
    case InsertLane: return insert(writer, inputs[0], inputs[1], term.immediates[0]);
    case Lookup: return call(writer, "aarch64.neon.tbl1", type, type, inputs);
    case LookupOr: return call(writer, "aarch64.neon.tbx1", type, type, inputs);
    case UMulLong: return call(writer, "aarch64.neon.umull", type, type, inputs);
    case SMulLong: return call(writer, "aarch64.neon.smull", type, type, inputs);
    case ICmpMask:
    case FCmpMask: {
      const std::string_view predicate = keyword(static_cast<ir::Predicate>(term.immediates[0]));
      return writer.cast("sext", writer.compare(predicate, inputs[0], inputs[1]), type);
    }
    case BitSelect:
      return writer.select(writer.compare("slt", inputs[0], repeat(writer, type, 0)), inputs[1], inputs[2]);
    default: return {};
  }
}

}  // namespace lockstep::fuzz::gen
