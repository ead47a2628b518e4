#pragma once

#include "backend/isel/abi/locations.hpp"
#include "backend/isel/dag/passes.hpp"

namespace lockstep::isel::dag {

// Each continues `chain`, and leaves its own last effect there.

/// Returns the scalars of the parameters.
Nodes lower_parameters(Workspace& work, NodeId& chain, const Locations& locations, const VariadicFrame& variadic);
/// `callee` is an operand node with a symbol, or a value. Returns the scalars of the result.
Nodes lower_call(Workspace& work, NodeId& chain, NodeId callee, const Locations& arguments,
                 std::span<const NodeId> scalars, const Locations& results);
void lower_return(Workspace& work, NodeId& chain, const Locations& locations, std::span<const NodeId> scalars);

/// A call with no effect but its result, so it hangs on no chain.
NodeId call_library(Workspace& work, std::string_view name, ValueType result, std::span<const NodeId> arguments);

mir::VirtualRegister add_register(Workspace& work, ValueType type);

}  // namespace lockstep::isel::dag
