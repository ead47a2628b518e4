#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"
#include "lockstep/lockstep.hpp"

namespace lockstep::api {

/// A user's encoder against our assembler. A case is the sampler's bits, in decimal. Both arguments must outlive it.
std::unique_ptr<fuzz::Check> make_encoder_check(const tables::TargetTables& tables, const Sampler& sampler);

/// Our text for a word, with a blank after the mnemonic.
std::optional<std::string> word_text(const tables::TargetTables& tables, uint32_t word);

}  // namespace lockstep::api
