#pragma once

#include <cstdint>
#include <vector>

#include "backend/tables/instructions.hpp"

namespace lockstep::tblgen {

/// Appends the tree that tells these encodings apart, and gives its root node.
uint32_t build_decoder_tree(std::vector<tables::DecoderCandidate> encodings, std::vector<tables::DecoderNode>& nodes,
                            std::vector<tables::DecoderCandidate>& leaves);

}  // namespace lockstep::tblgen
