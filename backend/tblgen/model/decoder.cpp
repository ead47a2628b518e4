// The decoder is a tree of jump tables. Each switches on the run of bits that best splits the encodings that are still
// possible; one that leaves some of those bits open goes to every child that it could match. Leaves are short, and test
// whole masks, so the tree decides only how fast a word decodes and never what it decodes to.

#include "backend/tblgen/model/decoder.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "backend/support/bits.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using tables::DecoderCandidate;
using tables::DecoderNode;

constexpr unsigned decoded_bits = 32;
constexpr unsigned max_switch_bits = 11;

struct Window {
  unsigned shift = 0;
  unsigned width = 0;
};

class TreeBuilder {
 public:
  TreeBuilder(const std::vector<DecoderCandidate>& encodings, std::vector<DecoderNode>& nodes,
              std::vector<DecoderCandidate>& leaves)
      : encodings_(encodings), nodes_(nodes), leaves_(leaves) {}

  /// Indices into the encodings, in order.
  using Group = std::vector<uint16_t>;

  DecoderNode build(const Group& group) {
    if (const auto known = built_.find(group); known != built_.end()) return known->second;
    const Window window = choose_window(group);
    return built_[group] = window.width == 0 ? build_leaf(group) : build_switch(group, window);
  }

 private:
  /// A bit is worth the encodings that it sets apart, less those that it copies to both sides.
  Window choose_window(const Group& group) const {
    std::array<int64_t, decoded_bits> worth = {};
    Window separating;
    for (unsigned bit = 0; bit < decoded_bits; ++bit) {
      int64_t fixed = 0;
      int64_t ones = 0;
      for (const uint16_t member : group) {
        fixed += encodings_[member].mask >> bit & 1;
        ones += encodings_[member].bits >> bit & 1;
      }
      const int64_t apart = std::min(ones, fixed - ones);
      worth[bit] = 8 * apart - 2 * (std::ssize(group) - fixed) - 1;
      if (apart != 0 && (separating.width == 0 || worth[bit] > worth[separating.shift])) separating = {bit, 1};
    }
    const unsigned widest = std::min<unsigned>(std::bit_width(group.size()) + 1, max_switch_bits);
    Window best = separating;
    int64_t best_worth = 0;
    for (unsigned shift = 0; shift < decoded_bits; ++shift) {
      int64_t sum = 0;
      for (unsigned width = 1; width <= widest && shift + width <= decoded_bits; ++width) {
        sum += worth[shift + width - 1];
        if (sum > best_worth) {
          best_worth = sum;
          best = {shift, width};
        }
      }
    }
    return best;
  }

  DecoderNode build_leaf(const Group& group) {
    if (group.size() > std::numeric_limits<uint8_t>::max()) {
      throw InputError("more than 255 instructions have encodings that no fixed bit tells apart");
    }
    const DecoderNode leaf{.first = static_cast<uint32_t>(leaves_.size()), .count = static_cast<uint8_t>(group.size())};
    for (const uint16_t member : group) leaves_.push_back(encodings_[member]);
    return leaf;
  }

  DecoderNode build_switch(const Group& group, Window window) {
    const uint32_t mask = low_mask(window.width);
    std::vector<Group> children(mask + 1);
    for (const uint16_t member : group) {
      const uint32_t open = ~encodings_[member].mask >> window.shift & mask;
      const uint32_t bits = encodings_[member].bits >> window.shift & mask;
      for (uint32_t choice = open;; choice = (choice - 1) & open) {
        children[bits | choice].push_back(member);
        if (choice == 0) break;
      }
    }
    const DecoderNode node{static_cast<uint32_t>(nodes_.size()), static_cast<uint16_t>(mask),
                           static_cast<uint8_t>(window.shift)};
    nodes_.resize(nodes_.size() + children.size());
    for (size_t index = 0; index < children.size(); ++index) {
      const DecoderNode child = build(children[index]);
      nodes_[node.first + index] = child;
    }
    return node;
  }

  const std::vector<DecoderCandidate>& encodings_;
  std::vector<DecoderNode>& nodes_;
  std::vector<DecoderCandidate>& leaves_;
  std::map<Group, DecoderNode> built_;
};

}  // namespace

uint32_t build_decoder_tree(std::vector<DecoderCandidate> encodings, std::vector<DecoderNode>& nodes,
                            std::vector<DecoderCandidate>& leaves) {
  std::ranges::stable_sort(encodings, std::greater(),
                           [](const auto& encoding) { return std::popcount(encoding.mask); });
  TreeBuilder::Group all(encodings.size());
  for (size_t index = 0; index < all.size(); ++index) all[index] = index;
  const DecoderNode root = TreeBuilder(encodings, nodes, leaves).build(all);
  nodes.push_back(root);
  return nodes.size() - 1;
}

void build_decoder(Model& model) {
  tables::GrowingTables& rows = model.rows;
  std::map<std::pair<std::string_view, uint8_t>, std::vector<DecoderCandidate>> spaces;
  for (const tables::Opcode opcode : model.opcodes.ids()) {
    const Record* record = model.opcodes[opcode];
    const tables::InstructionRow& row = rows.instructions[opcode.index];
    if (record == nullptr || !is_real(*record, row)) continue;
    spaces[{record->string_or("DecoderNamespace"), row.size}].push_back(
        {row.fixed_mask, row.bits & row.fixed_mask, opcode});
  }
  for (auto& [space, encodings] : spaces) {
    const uint32_t root = build_decoder_tree(std::move(encodings), rows.decoder_nodes, rows.decoder_candidates);
    rows.decoder_roots.push_back({model.text(space.first), space.second, root});
  }
}

}  // namespace lockstep::tblgen
