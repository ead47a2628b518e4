#pragma once

#include "cli/flags.hpp"

namespace lockstep::cli {

// Each declares its flags, parses them, does its job and returns the exit status. Bad input is thrown as InputError.

}  // namespace lockstep::cli
