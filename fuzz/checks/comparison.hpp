#pragma once

// Whether compiled code refines a case file: it must give every bit that the interpreter says is defined.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/gen/case_file.hpp"
#include "oracle/emulator/emulator.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz {

/// What the interpreter made of one input.
struct Reference {
  oracle::Interpretation interpretation;
  /// The writable variables that other modules can see, in order of definition. Empty unless it returned.
  std::vector<oracle::GlobalMemory> variables;
};

struct Mismatch {
  /// As in `reports::Finding`. The kind is empty if the run says nothing about the code.
  std::string kind;
  std::string cause;
  std::string summary;
  size_t input = 0;
  std::string expected;
  std::string actual;
  /// For wrong-memory: the first byte that differs.
  std::string variable;
  uint64_t offset = 0;
};

/// One for each input.
std::vector<Reference> interpret_inputs(const CaseFile& file, const oracle::InterpreterOptions& options = {});

/// Whether a compiler can be wrong on this input. Where the interpreter gave up, `; expect:` alone decides.
bool is_comparable(const Input& input, const Reference& reference);

/// The first input whose `; expect:` line the interpreter contradicts.
std::optional<Mismatch> compare_expectations(const CaseFile& file, std::span<const Reference> references);

/// The first input on which `changed`, from a transformed copy of the module, does not refine `references`.
std::optional<Mismatch> compare_references(const CaseFile& file, std::span<const Reference> references,
                                           std::span<const Reference> changed);

/// The first comparable input on which the loaded object goes wrong. `on_block` sees the code that runs for the inputs
/// whose whole outcome is compared.
std::optional<Mismatch> compare_loaded(const CaseFile& file, std::span<const Reference> references,
                                       oracle::Emulator& emulator, bool checks_extension = true,
                                       const oracle::Engine::BlockObserver& on_block = {});

/// Loads the object first.
std::optional<Mismatch> compare_object(const CaseFile& file, std::span<const Reference> references,
                                       std::string_view object, oracle::Emulator& emulator,
                                       const oracle::Engine::BlockObserver& on_block = {});

/// A call of the loaded object's entry function. Throws oracle::LoadError if it has none.
oracle::CallRequest prepare_call(const CaseFile& file, const Input& input, const oracle::Emulator& emulator);

/// The entry function's result, from the registers that it returned with. An i1 0 for void.
ir::WideInt returned_value(const CaseFile& file, const oracle::Registers& registers);

}  // namespace lockstep::fuzz
