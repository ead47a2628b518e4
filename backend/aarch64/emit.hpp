#pragma once

#include "backend/aarch64/machine.hpp"
#include "backend/aarch64/symbols.hpp"
#include "backend/mc/object/layout.hpp"

namespace lockstep::aarch64 {

struct Output {
  const ir::Module& module;
  Symbols& symbols;
  mc::Streamer& streamer;
  /// Whether to note where each instruction came from.
  bool comments = false;
  /// If set, receives where each instruction starts, in the order of the blocks.
  std::vector<mc::Place>* places = nullptr;
};

/// Emits a finished function, and its jump tables.
void emit_function(const mir::Function& function, const ir::Function& source, const Machine& machine,
                   const Output& output);

}  // namespace lockstep::aarch64
