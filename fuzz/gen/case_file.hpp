#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend/ir/module.hpp"
#include "fuzz/gen/inputs.hpp"

namespace lockstep::fuzz {

constexpr size_t max_argument_registers = 8;

struct Input {
  /// x0 onwards, unspecified bits included.
  std::vector<uint64_t> registers;
  std::optional<ir::WideInt> expected;
};

/// A module, the function to run, and what to run it on.
struct CaseFile {
  ir::Module module;
  ir::FunctionId entry;
  std::vector<Input> inputs;
};

/// What x0 onwards hold. A parameter of more than 64 bits takes an even register and the next.
using ArgumentLayout = std::vector<RegisterValue>;

Extension extension_of(const ir::Attributes& attributes);

/// Throws InputError unless all the parameters fit in x0 to x7, and the result in x0 and x1.
ArgumentLayout lay_out_arguments(const ir::Module& module, ir::FunctionId function);

/// Reads IR text with its `; args:` and `; expect:` lines. A file with none gets inputs chosen from its constants.
/// Throws InputError.
CaseFile parse_case_file(std::string name, std::string text);

/// The inputs of the module's source text, as `parse_case_file` gives them.
std::vector<Input> read_inputs(const ir::Module& module, ir::FunctionId function);

/// From one decimal or hexadecimal number for each register. Throws InputError, with no place.
Input parse_input(const ArgumentLayout& layout, const std::vector<std::string>& numbers);

std::string print_case_file(const CaseFile& file);

/// The value of each parameter.
std::vector<ir::WideInt> argument_values(const CaseFile& file, const Input& input);

/// Each sign-extended or truncated to 64 bits.
std::vector<uint64_t> integer_constants(const ir::Module& module);

/// The instructions of all its functions.
size_t instruction_count(const ir::Module& module);

}  // namespace lockstep::fuzz
