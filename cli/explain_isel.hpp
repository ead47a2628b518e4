#pragma once

#include "cli/flags.hpp"

namespace lockstep::cli {

/// `lockstep explain isel`, given the flags after those two words.
int explain_isel_command(Flags& flags);

}  // namespace lockstep::cli
