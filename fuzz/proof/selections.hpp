#pragma once

#include <cstdint>
#include <span>

#include "backend/ir/module.hpp"
#include "backend/pipeline/compile.hpp"

namespace lockstep::fuzz {

/// Compiles the module with both selectors, and adds each selection to its rule's count. Throws as `compile` does, with
/// the selections until then counted.
void count_selections(const ir::Module& module, const pipeline::Target& target, unsigned level,
                      std::span<uint64_t> counts);

/// Whether either selector uses the rule for the module, at -O0 or -O2.
bool selects(const ir::Module& module, const pipeline::Target& target, tables::RuleId rule);

}  // namespace lockstep::fuzz
