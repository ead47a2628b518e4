#pragma once

#include <functional>

#include "backend/mc/instruction_set.hpp"
#include "oracle/emulator/emulator.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz {

/// Prints each instruction that the interpreter runs, with its result. The module must outlive it.
std::function<void(const oracle::TraceStep&)> print_interpreter_steps(const ir::Module& module);

/// Makes the call, and prints each instruction that it runs, with the registers that changed.
oracle::CallResult call_with_trace(oracle::Emulator& emulator, oracle::CallRequest request,
                                   const mc::InstructionSet& set);

}  // namespace lockstep::fuzz
