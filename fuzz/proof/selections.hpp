#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/ir/module.hpp"
#include "backend/pipeline/compile.hpp"

namespace lockstep::fuzz {

/// Compiles the module with both selectors, and adds each selection to its rule's count. Throws as `compile` does, with
/// the selections until then counted.
void count_selections(const ir::Module& module, const pipeline::Target& target, unsigned level,
                      std::span<uint64_t> counts);

/// The rules that either selector uses for the module, at -O0 or -O2.
std::vector<tables::RuleId> selected_rules(const ir::Module& module, const pipeline::Target& target);

}  // namespace lockstep::fuzz
