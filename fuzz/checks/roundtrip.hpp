#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// The encoder, decoder, printer and parser against each other. It needs no oracle, and cannot see a wrong bit that
/// all four take from the description: the encoding check does that.
std::unique_ptr<Check> make_roundtrip_check(const CheckContext& context);

}  // namespace lockstep::fuzz
