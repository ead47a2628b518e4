#include "fuzz/gen/vectors/shuffles.hpp"

#include <algorithm>
#include <array>

namespace lockstep::fuzz::gen {
namespace {

constexpr unsigned most_lanes = 64;

enum class Order : uint8_t { Splat, Reverse, ReverseBlocks, Zip, Unzip, Transpose, Window, Blend, Identity, Any };

}  // namespace

std::vector<unsigned> choose_shuffle_mask(unsigned lanes, Random& random) {
  const auto order = static_cast<Order>(random.below(static_cast<unsigned>(Order::Any) + 1));
  const unsigned half = random.below(2);
  const unsigned start = random.one_in(3) ? lanes / 2 : random.below(lanes);
  const unsigned block = 2U << random.below(3);
  const auto source_of = [&](unsigned lane) -> unsigned {
    switch (order) {
      case Order::Splat: return start;
      case Order::Reverse: return 2 * lanes - 1 - lane;
      case Order::ReverseBlocks: return lane ^ (block - 1);
      case Order::Zip: return half * (lanes / 2) + lane / 2 + lane % 2 * lanes;
      case Order::Unzip: return 2 * lane + half;
      case Order::Transpose: return lane - lane % 2 + half + lane % 2 * lanes;
      case Order::Window: return start + lane;
      case Order::Blend: return lane + random.below(2) * lanes;
      case Order::Identity: return lane;
      default: return random.below(2 * lanes);
    }
  };

  const std::array<uint64_t, 3> other_lengths = {(lanes + 1) / 2, 2 * lanes, 1 + random.below(2 * lanes)};
  const bool keeps_length = order == Order::Identity ? random.one_in(3) : !random.one_in(4);
  std::vector<unsigned> mask(keeps_length ? lanes : std::min<uint64_t>(random.pick(other_lengths), most_lanes));
  const unsigned sources = random.one_in(4) ? lanes : 2 * lanes;
  const unsigned swap = random.one_in(4) ? lanes : 0;
  for (unsigned lane = 0; lane < mask.size(); ++lane) mask[lane] = (source_of(lane) + swap) % sources;
  if (random.one_in(5)) {
    const uint64_t changed = random.below(mask.size());
    mask[changed] = random.below(2 * lanes);
  }
  return mask;
}

}  // namespace lockstep::fuzz::gen
