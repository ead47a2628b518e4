// Each register of a shuffle's result is made alone, from the registers that its lanes come from. The ways to make it
// are tried from the cheapest: one instruction, then a permutation of two such, then moves of single lanes or table
// lookups, whichever are fewer. Lanes that move together are first merged into wider ones.

#include <algorithm>
#include <map>

#include "backend/isel/prepare/vectors/operations.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using tables::Permutation;

/// A lane of a register. The register is false where any value will do.
struct Pick {
  ir::Value source;
  unsigned index = 0;
};

/// What each lane of one register must hold.
struct Wanted {
  unsigned lane_bits;
  std::vector<Pick> picks;

  unsigned count() const { return picks.size(); }
  unsigned bits() const { return lane_bits * count(); }

  Values sources() const {
    Values distinct;
    for (const Pick& pick : picks) {
      if (pick.source && std::ranges::count(distinct, pick.source) == 0) distinct.push_back(pick.source);
    }
    return distinct;
  }

  /// The same in lanes twice as wide, if they move in aligned pairs.
  std::optional<Wanted> merged() const {
    if (count() == 2) return {};
    Wanted wider{2 * lane_bits, std::vector<Pick>(count() / 2)};
    for (unsigned index = 0; index < count(); ++index) {
      const Pick& pick = picks[index];
      Pick& pair = wider.picks[index / 2];
      if (!pick.source) continue;
      if (pick.index % 2 != index % 2 || (pair.source && (pair.source != pick.source || pair.index != pick.index / 2)))
        return {};
      pair = {pick.source, pick.index / 2};
    }
    return wider;
  }
};

/// One instruction, or none.
struct Step {
  enum class Kind : uint8_t { Same, Splat, Reverse, Permute, Window };

  Kind kind;
  /// The lane, the lanes in a group, the Permutation or the first lane.
  unsigned number = 0;
  std::array<ir::Value, 2> inputs;

  /// Where a lane of the result comes from, counting through both inputs.
  unsigned origin(unsigned index, unsigned count) const {
    switch (kind) {
      case Kind::Same: return index;
      case Kind::Splat: return number;
      case Kind::Reverse: return index ^ (number - 1);
      case Kind::Window: return index + number;
      default: break;
    }
    const unsigned variant = number % 2;
    const auto family = static_cast<Permutation>(number - variant);
    if (family == Permutation::UnzipEven) return 2 * index + variant;
    return index % 2 * count +
           (family == Permutation::ZipLow ? variant * count / 2 + index / 2 : index / 2 * 2 + variant);
  }

  /// Chooses the inputs with which it makes what is wanted, if there are any.
  bool fit(const Wanted& wanted) {
    for (unsigned index = 0; index < wanted.count(); ++index) {
      const Pick& pick = wanted.picks[index];
      if (!pick.source) continue;
      const unsigned from = origin(index, wanted.count());
      ir::Value& input = inputs[from / wanted.count()];
      if (pick.index != from % wanted.count() || (input && input != pick.source)) return false;
      input = pick.source;
    }
    if (!inputs[0]) inputs[0] = inputs[1];
    if (!inputs[1]) inputs[1] = inputs[0];
    return static_cast<bool>(inputs[0]);
  }
};

/// With two lanes, the other permutations are the same as the zips.
unsigned permutation_count(const Wanted& wanted) {
  return static_cast<unsigned>(wanted.count() == 2 ? Permutation::ZipHigh : Permutation::TransposeOdd) + 1;
}

std::optional<Step> find_step(const Wanted& wanted) {
  Step step{};
  const auto fits = [&](Step::Kind kind, unsigned number) { return (step = {kind, number}).fit(wanted); };
  if (fits(Step::Kind::Same, 0)) return step;
  for (unsigned lane = 0; lane < wanted.count(); ++lane) {
    if (fits(Step::Kind::Splat, lane)) return step;
  }
  for (unsigned group = 2; group * wanted.lane_bits <= half_register_bits; group *= 2) {
    if (fits(Step::Kind::Reverse, group)) return step;
  }
  for (unsigned kind = 0; kind < permutation_count(wanted); ++kind) {
    if (fits(Step::Kind::Permute, kind)) return step;
  }
  for (unsigned first = 1; first < wanted.count(); ++first) {
    if (fits(Step::Kind::Window, first)) return step;
  }
  return {};
}

ir::Value emit(VectorBuilder& builder, const Wanted& wanted, const Step& step) {
  const ir::TypeId type = builder.integers(wanted.lane_bits, wanted.bits());
  const ir::Value first = builder.as(step.inputs[0], type);
  const ir::Value second = builder.as(step.inputs[1], type);
  switch (step.kind) {
    using enum Step::Kind;
    case Splat:
      return builder.apply(Intrinsic::SplatLane, type, {builder.as_whole(first), builder.immediate(step.number)});
    case Reverse:
      return builder.apply(Intrinsic::ReverseLanes, type, {first, builder.immediate(step.number * wanted.lane_bits)});
    case Permute: return builder.apply(Intrinsic::Permute, type, {first, second, builder.immediate(step.number)});
    case Window: return builder.window(first, second, step.number * wanted.lane_bits / 8);
    default: return first;
  }
}

/// Interleaving four vectors, or taking them apart, is two rounds of permutations.
ir::Value permute_twice(VectorBuilder& builder, const Wanted& wanted) {
  const unsigned count = wanted.count();
  for (unsigned kind = 0; kind < permutation_count(wanted); ++kind) {
    Step last{Step::Kind::Permute, kind};
    std::array<Wanted, 2> inputs;
    inputs.fill({wanted.lane_bits, std::vector<Pick>(count)});
    for (unsigned index = 0; index < count; ++index) {
      const unsigned from = last.origin(index, count);
      inputs[from / count].picks[from % count] = wanted.picks[index];
    }
    const std::optional<Step> first = find_step(inputs[0]);
    const std::optional<Step> second = find_step(inputs[1]);
    if (!first || !second) continue;
    last.inputs = {emit(builder, wanted, *first), emit(builder, wanted, *second)};
    return emit(builder, wanted, last);
  }
  return {};
}

/// The lanes that are not already in their places in `base`.
std::vector<unsigned> misplaced_lanes(const Wanted& wanted, ir::Value base) {
  std::vector<unsigned> lanes;
  for (unsigned index = 0; index < wanted.count(); ++index) {
    const Pick& pick = wanted.picks[index];
    if (pick.source && (pick.source != base || pick.index != index)) lanes.push_back(index);
  }
  return lanes;
}

ir::Value move_lanes(VectorBuilder& builder, const Wanted& wanted, ir::Value base) {
  const ir::TypeId type = builder.integers(wanted.lane_bits);
  ir::Value result = builder.as(base, type);
  for (const unsigned index : misplaced_lanes(wanted, base)) {
    const Pick& pick = wanted.picks[index];
    result =
        builder.apply(Intrinsic::CopyLane, type,
                      {result, builder.as(pick.source, type), builder.immediate(index), builder.immediate(pick.index)});
  }
  return result;
}

ir::Value look_up(VectorBuilder& builder, const Wanted& wanted) {
  const ir::TypeId type = builder.integers(8, wanted.bits());
  const unsigned lane_bytes = wanted.lane_bits / 8;
  ir::Value result;
  for (const ir::Value source : wanted.sources()) {
    Bytes indices{};
    for (unsigned byte = 0; byte < wanted.bits() / 8; ++byte) {
      const Pick& pick = wanted.picks[byte / lane_bytes];
      indices[byte] = pick.source == source ? pick.index * lane_bytes + byte % lane_bytes : UINT8_MAX;
    }
    const ir::Value table = builder.as(source, builder.integers(8));
    result = result ? builder.apply(Intrinsic::NeonTbx1, type, {result, table, builder.constant(type, indices)})
                    : builder.apply(Intrinsic::NeonTbl1, type, {table, builder.constant(type, indices)});
  }
  return result;
}

ir::Value arrange(VectorBuilder& builder, const Wanted& wanted) {
  std::vector<Wanted> widths{wanted};
  while (std::optional<Wanted> wider = widths.back().merged()) widths.push_back(std::move(*wider));
  std::ranges::reverse(widths);
  for (const Wanted& each : widths) {
    if (const std::optional<Step> step = find_step(each)) return emit(builder, each, *step);
  }

  const Wanted& widest = widths.front();
  const Values sources = widest.sources();
  const auto moves = [&](ir::Value base) { return misplaced_lanes(widest, base).size(); };
  const ir::Value base = std::ranges::min(sources, {}, moves);
  const bool is_scattered = sources.size() > 2 && moves(base) > 2;
  if (const ir::Value result = is_scattered ? permute_twice(builder, widest) : ir::Value()) return result;
  // A lookup for each source also needs its indices.
  if (moves(base) <= std::max<size_t>(sources.size(), 2)) return move_lanes(builder, widest, base);
  return look_up(builder, widest);
}

ir::Value gather_part(VectorBuilder& builder, const Vector& like, std::span<const Lane> lanes) {
  Wanted wanted{like.container};
  unsigned bits = like.part_bits();
  for (const Lane& lane : lanes) {
    if (lane.source == nullptr) {
      wanted.picks.emplace_back();
      continue;
    }
    const unsigned count = lane.source->lanes_in_part();
    wanted.picks.push_back({lane.source->parts[lane.index / count], lane.index % count});
    bits = std::max(bits, lane.source->part_bits());
  }
  wanted.picks.resize(bits / like.container);
  if (wanted.sources().empty()) return builder.repeated(builder.part_type(like), 0);
  // Widening instructions can read the upper half where it is.
  if (Step upper{Step::Kind::Window, like.lanes_in_part()}; like.part_bits() < bits && upper.fit(wanted)) {
    return builder.half(upper.inputs[0], true);
  }
  return arrange(builder, wanted);
}

/// A lane of a vector of the function as it was. It looks through the shuffles that only join or cut vectors.
Pick trace(VectorBuilder& builder, std::span<const ir::Value> operands, unsigned index, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  ir::Module& module = builder.module();
  const std::optional<int64_t> chosen = module.signed_value(module.element(operands[2].constant(), index));
  if (!chosen) return {};
  const unsigned count = module.types.count(builder.type_of(operands[0]));
  const Pick pick{operands[*chosen / count], static_cast<unsigned>(*chosen % count)};
  if (const ir::ConstantId constant = pick.source.constant()) {
    // A lane that is only undef must still be filled as the others are.
    return module[module.element(constant, pick.index)].kind == ir::ConstantKind::Poison ? Pick() : pick;
  }
  if (builder.function()[pick.source.instruction()].opcode != ir::Opcode::ShuffleVector || depth == deepest)
    return pick;
  const std::span<const ir::Value> inner = builder.function().operands(pick.source.instruction());
  if (module.types.count(builder.type_of(inner[0])) == count) return pick;
  return trace(builder, inner, pick.index, depth + 1);
}

/// The scalar that was inserted into the one lane that a shuffle reads, if that is what it does.
ir::Value splatted_scalar(const VectorBuilder& builder, std::span<const Pick> picks) {
  const Pick first = picks.front();
  const ir::InstructionId id = first.source.instruction();
  const auto is_same = [&](const Pick& pick) {
    return !pick.source || (pick.source == first.source && pick.index == first.index);
  };
  if (!id || builder.function()[id].opcode != ir::Opcode::InsertElement || !std::ranges::all_of(picks, is_same))
    return {};
  const std::span<const ir::Value> operands = builder.function().operands(id);
  return builder.module().signed_value(operands[2]) == first.index ? operands[1] : ir::Value();
}

}  // namespace

Vector gather(VectorBuilder& builder, const Vector& like, std::span<const Lane> lanes) {
  const auto is_known = [](const Lane& lane) {
    return lane.source == nullptr || VectorBuilder::is_constant(*lane.source);
  };
  if (like.container == 0 || std::ranges::all_of(lanes, is_known)) {
    return builder.map_lanes(like, [&](unsigned index) {
      return lanes[index].source != nullptr ? builder.extract(*lanes[index].source, lanes[index].index) : ir::Value();
    });
  }
  std::optional<Fill> fill;
  for (const Lane& lane : lanes) {
    if (lane.source != nullptr)
      fill = fill.value_or(lane.source->fill) == lane.source->fill ? lane.source->fill : Fill::Unknown;
  }
  return builder.map_parts(like, *fill, [&](unsigned index) {
    const std::span<const Lane> rest = lanes.subspan(index * like.lanes_in_part());
    return gather_part(builder, like, rest.first(std::min<size_t>(rest.size(), like.lanes_in_part())));
  });
}

Vector expand_shuffle(VectorBuilder& builder) {
  Vector like = builder.shape(builder.original.type);
  std::vector<Pick> picks(like.count);
  for (unsigned index = 0; index < like.count; ++index) picks[index] = trace(builder, builder.operands, index);
  if (const ir::Value scalar = splatted_scalar(builder, picks)) return builder.splat(like, scalar);

  std::map<ir::Value, Vector> sources;
  std::vector<Lane> lanes(like.count);
  for (unsigned index = 0; index < like.count; ++index) {
    if (!picks[index].source) continue;
    const auto [entry, is_new] = sources.try_emplace(picks[index].source);
    if (is_new) {
      const Vector source = builder.vector(entry->first);
      if (sources.size() == 1) like.container = source.container;
      entry->second = builder.contained(source, like.container);
    }
    lanes[index] = {&entry->second, picks[index].index};
  }
  return gather(builder, like, lanes);
}

}  // namespace lockstep::isel::vectors
