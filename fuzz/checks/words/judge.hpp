#pragma once

#include <string_view>

#include "fuzz/checks/words/batch.hpp"
#include "fuzz/checks/words/panel.hpp"

namespace lockstep::fuzz {

/// Puts each word to the panel's decoders, and records its outcome and its class.
void judge_words(const tables::TargetTables& tables, const Panel& panel, const Batch& batch, Tally& tally);
/// Puts each line to the panel's assemblers, and records its outcome.
void judge_lines(const tables::TargetTables& tables, const Panel& panel, const Batch& batch, Tally& tally);

/// Whether two texts differ only in blanks, '#' and the radix of integers.
bool same_but_for_radix(std::string_view left, std::string_view right);

}  // namespace lockstep::fuzz
