#pragma once

#include "cli/flags.hpp"

namespace lockstep::cli {

// Each declares its flags, parses them, does its job and returns the exit status. Bad input is thrown as InputError.
int check_command(Flags& flags);
int fuzz_command(Flags& flags);
int minimise_command(Flags& flags);
int sweep_command(Flags& flags);
int match_command(Flags& flags);
int report_command(Flags& flags);
int prove_command(Flags& flags);
int mutate_command(Flags& flags);
int replay_command(Flags& flags);
int reduce_command(Flags& flags);
int run_command(Flags& flags);
int explain_command(Flags& flags);
int explain_isel_command(Flags& flags);
int explain_sched_command(Flags& flags);
int lint_command(Flags& flags);
int init_command(Flags& flags);
int tblgen_command(Flags& flags);
int mc_command(Flags& flags);
int llc_command(Flags& flags);
int opt_command(Flags& flags);

}  // namespace lockstep::cli
