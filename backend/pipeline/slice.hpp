#pragma once

#include <string>
#include <vector>

#include "backend/pipeline/compile.hpp"

namespace lockstep::pipeline {

/// Which passes to run, by name, as llc's flags of the same names say. An empty name sets no bound.
struct Slice {
  std::string start_before;
  std::string start_after;
  std::string stop_before;
  std::string stop_after;
  /// Just these, in this order.
  std::vector<std::string> run_passes;
  bool simplify_mir = false;

  bool stops() const { return !stop_before.empty() || !stop_after.empty() || !run_passes.empty(); }
};

/// An IR module, and perhaps the machine functions that some passes made of it, still as text.
struct Input {
  /// Prepared for selection.
  ir::Module module;
  /// The whole file, and where its machine functions start. Null for plain IR.
  std::shared_ptr<const SourceFile> machine_text;
  size_t machine_offset = 0;
};

/// Reads IR text, bitcode or, if `may_be_mir`, MIR text too. Throws InputError.
Input read_input(const std::string& path, bool may_be_mir);
Input parse_input(SourceFile source);

/// Gives MIR text if the slice stops early, and otherwise what `compile` gives. It uses up the functions, so an
/// input serves once. Throws InputError.
std::string compile_slice(Input& input, const Slice& slice, const Target& target, const Options& options);

}  // namespace lockstep::pipeline
