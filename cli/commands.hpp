#pragma once

#include "cli/flags.hpp"

namespace lockstep::cli {

// Each declares its flags, parses them, does its job and returns the exit status. Bad input is thrown as InputError.
[[gnu::weak]] int check_command(Flags& flags);
[[gnu::weak]] int sweep_command(Flags& flags);
[[gnu::weak]] int match_command(Flags& flags);
[[gnu::weak]] int replay_command(Flags& flags);
[[gnu::weak]] int reduce_command(Flags& flags);
[[gnu::weak]] int run_command(Flags& flags);
[[gnu::weak]] int explain_command(Flags& flags);
[[gnu::weak]] int lint_command(Flags& flags);
[[gnu::weak]] int tblgen_command(Flags& flags);
[[gnu::weak]] int mc_command(Flags& flags);
[[gnu::weak]] int llc_command(Flags& flags);
[[gnu::weak]] int opt_command(Flags& flags);

}  // namespace lockstep::cli
