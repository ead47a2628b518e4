#pragma once

#include "backend/isel/abi/locations.hpp"
#include "backend/isel/gisel/builder.hpp"

namespace lockstep::isel::gisel {

/// Emits ARGUMENTS, and returns the scalars of the parameters.
Registers receive_parameters(Builder& builder, const Locations& locations, const VariadicFrame& variadic);

/// `callee` is a symbol or a use of a register. Returns the scalars of the result.
Registers emit_call(Builder& builder, const Target& target, const mir::Operand& callee, const Locations& arguments,
                    std::span<const Register> scalars, const Locations& results);
Register call_library(Builder& builder, const Target& target, std::string_view name, ValueType result,
                      std::span<const Register> arguments);

void emit_return(Builder& builder, const Target& target, const Locations& locations, std::span<const Register> scalars);

}  // namespace lockstep::isel::gisel
