#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Starts the name of each counter of compilations that said nothing about their compiler.
constexpr std::string_view unjudged_prefix = "unjudged/";

/// The execution check of `context.compilers`, in place of our own compiler. Throws InputError if one does not work.
std::unique_ptr<Check> make_outside_check(const CheckContext& context);

}  // namespace lockstep::fuzz
