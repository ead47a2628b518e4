#pragma once

#include <string>

#include "fuzz/outside/compiler.hpp"
#include "fuzz/reduce/reducer.hpp"

namespace lockstep::fuzz {

/// Whether the compiler turns the program into wrong code.
bool miscompiles(const Compiler& compiler, const Program& program, oracle::Emulator& emulator);

/// Whether the code of both gives the same results, on the program's input and on many others.
bool behave_alike(const Compiler& one, const Compiler& other, const Program& program, oracle::Emulator& emulator);

/// The last optional pass that llc needs to go wrong, by -opt-bisect-limit. Empty if that is a selector or a combiner,
/// which do too many things to name a bug.
std::string find_guilty_pass(const Compiler& llc, const Program& program, oracle::Emulator& emulator);

/// The rule of GlobalISel's combiners without which llc gets the program right. Empty if there is none.
std::string find_guilty_rule(const Compiler& llc, const Program& program, oracle::Emulator& emulator);

/// The first complaint of llc's own machine verifier, with the pass that it follows. Empty if there is none.
std::string find_broken_invariant(const Compiler& llc, const Program& program);

}  // namespace lockstep::fuzz
