#include "fuzz/checks/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::CallEnding;

// Code may run many blocks for one step of the IR, as when it expands a memset into a loop.
constexpr uint64_t spare_blocks = 1'000'000;
constexpr uint64_t blocks_per_step = 50;

/// An optimiser may drop the stores to a variable that only this module sees, so those are not compared.
std::vector<ir::GlobalId> visible_variables(const ir::Module& module) {
  std::vector<ir::GlobalId> variables;
  for (const ir::GlobalId id : module.globals.ids()) {
    const ir::Global& global = module[id];
    const bool has_symbol = global.linkage == ir::Linkage::External || global.linkage == ir::Linkage::Weak ||
                            global.linkage == ir::Linkage::WeakOdr || global.linkage == ir::Linkage::Common;
    if (global.kind == ir::GlobalKind::Variable && global.initializer && !global.is_constant && has_symbol) {
      variables.push_back(id);
    }
  }
  return variables;
}

const ir::WideInt* required_result(const Input& input, const Reference& reference) {
  if (reference.interpretation.outcome == oracle::Outcome::Value) return &reference.interpretation.value;
  return input.expected && !reference.interpretation.returned() ? &*input.expected : nullptr;
}

Mismatch differ(std::string kind, std::string cause, std::string_view subject, std::string expected,
                std::string actual) {
  return {.kind = std::move(kind),
          .cause = std::move(cause),
          .summary = fmt::format("{} is {}, not {}", subject, actual, expected),
          .expected = std::move(expected),
          .actual = std::move(actual)};
}

std::optional<Mismatch> compare_results(const ir::WideInt* expected, const ir::WideInt& actual) {
  if (expected == nullptr || *expected == actual) return std::nullopt;
  return differ("wrong-value", "the result differs", "the result", expected->to_unsigned_string(),
                actual.to_unsigned_string());
}

std::optional<Mismatch> compare_bytes(std::string_view name, const oracle::GlobalMemory& expected,
                                      std::span<const uint8_t> actual) {
  if (actual.size() < expected.bytes.size()) {
    return differ("bad-object", "a variable is missing or too small", fmt::format("the size of @{}", name),
                  std::to_string(expected.bytes.size()), std::to_string(actual.size()));
  }
  for (size_t offset = 0; offset < expected.bytes.size(); ++offset) {
    if (((expected.bytes[offset] ^ actual[offset]) & expected.defined[offset]) == 0) continue;
    Mismatch mismatch = differ("wrong-memory", "a variable differs", fmt::format("byte {} of @{}", offset, name),
                               fmt::format("{:#04x}", expected.bytes[offset]), fmt::format("{:#04x}", actual[offset]));
    mismatch.variable = name;
    mismatch.offset = offset;
    return mismatch;
  }
  return std::nullopt;
}

/// zeroext and signext on a result are promises to the caller.
std::optional<Mismatch> check_extension(const CaseFile& file, uint64_t x0) {
  const ir::Function& entry = file.module[file.entry];
  const RegisterValue result{file.module.types.width(file.module.result_type(entry)),
                             extension_of(file.module[file.module[entry.signature].result])};
  if (result.extension == Extension::None || result.width >= 32) return std::nullopt;
  // AAPCS64 has a callee extend a boolean to a byte only.
  const uint64_t promised = low_mask(result.width == 1 ? 8 : 32);
  const uint64_t extended = extend_as_promised(result, x0);
  if (((extended ^ x0) & promised) == 0) return std::nullopt;
  return differ("wrong-value", "the result is not extended", "w0", fmt::format("{:#x}", extended & promised),
                fmt::format("{:#x}", x0 & promised));
}

Mismatch describe_ending(const oracle::CallResult& result) {
  const auto failure = [&](const char* kind, const char* cause) { return Mismatch{kind, cause, result.problem}; };
  switch (result.ending) {
    case CallEnding::Returned: return {"wrong-value", "the code does not trap", "it returned, but should have trapped"};
    case CallEnding::Trapped: return failure("fault", "the code traps");
    case CallEnding::Faulted: return failure("fault", "the code faults");
    case CallEnding::OutOfBudget: return failure("endless-loop", "the code does not return");
    case CallEnding::MisalignedStack: return failure("misaligned-stack", "SP is misaligned");
    case CallEnding::ClobberedRegister: return failure("clobbered-register", "a callee-saved register changes");
    case CallEnding::StrayWrite: return failure("stray-write", "the code writes outside its own memory");
    case CallEnding::MissingFunction: break;
  }
  return failure("", "");
}

Mismatch describe_load_error(const oracle::LoadError& error) {
  return {.kind = "bad-object", .cause = "the object does not load", .summary = error.what()};
}

/// What the calls of one loaded program share.
struct Subject {
  const CaseFile& file;
  std::vector<ir::GlobalId> variables;
  oracle::Emulator& emulator;
  bool checks_extension;
  const oracle::Engine::BlockObserver& on_block;
};

std::optional<Mismatch> compare_call(const Subject& subject, const Input& input, const Reference& reference) {
  const auto& [file, variables, emulator, checks_extension, on_block] = subject;
  const oracle::Interpretation& interpretation = reference.interpretation;
  oracle::CallRequest request = prepare_call(file, input, emulator);
  request.max_blocks = spare_blocks + blocks_per_step * interpretation.steps;
  const bool aborts = interpretation.outcome == oracle::Outcome::Aborted;
  if (aborts || required_result(input, reference) != nullptr) request.on_block = on_block;
  const oracle::CallResult result = emulator.call(request);
  if (result.ending == CallEnding::OutOfBudget && !interpretation.returned() && !aborts)
    return Mismatch{.summary = result.problem};
  if (result.ending != (aborts ? CallEnding::Trapped : CallEnding::Returned)) return describe_ending(result);
  if (aborts) return std::nullopt;

  if (const ir::WideInt* expected = required_result(input, reference)) {
    if (auto mismatch = compare_results(expected, returned_value(file, result.registers))) return mismatch;
    if (auto mismatch = checks_extension ? check_extension(file, result.registers.x[0]) : std::nullopt) return mismatch;
  }
  for (size_t index = 0; index < reference.variables.size(); ++index) {
    const std::string& name = file.module[variables[index]].name;
    const oracle::LoadedSymbol* symbol = emulator.find_symbol(name);
    const std::span<const uint8_t> bytes = symbol == nullptr ? std::span<const uint8_t>() : emulator.contents(*symbol);
    if (auto mismatch = compare_bytes(name, reference.variables[index], bytes)) return mismatch;
  }
  return std::nullopt;
}

/// A mismatch that says nothing about the code is returned only if no input gives a real one.
template <typename Compare>
std::optional<Mismatch> first_mismatch(const CaseFile& file, const Compare& compare) {
  std::optional<Mismatch> found;
  for (size_t index = 0; index < file.inputs.size() && (!found || found->kind.empty()); ++index) {
    if (std::optional<Mismatch> mismatch = compare(index)) {
      found = std::move(mismatch);
      found->input = index;
    }
  }
  return found;
}

}  // namespace

std::vector<Reference> interpret_inputs(const CaseFile& file, const oracle::InterpreterOptions& options) {
  const std::vector<ir::GlobalId> variables = visible_variables(file.module);
  oracle::Interpreter interpreter(file.module, options);
  std::vector<Reference> references;
  references.reserve(file.inputs.size());
  for (const Input& input : file.inputs) {
    Reference& reference =
        references.emplace_back(Reference{interpreter.run(file.entry, argument_values(file, input))});
    if (!reference.interpretation.returned()) continue;
    for (const ir::GlobalId variable : variables) reference.variables.push_back(interpreter.memory(variable));
  }
  return references;
}

bool is_comparable(const Input& input, const Reference& reference) {
  const oracle::Outcome outcome = reference.interpretation.outcome;
  if (outcome == oracle::Outcome::OutOfFuel || outcome == oracle::Outcome::Unsupported)
    return input.expected.has_value();
  return outcome == oracle::Outcome::Value || outcome == oracle::Outcome::Aborted || !reference.variables.empty();
}

std::optional<Mismatch> compare_expectations(const CaseFile& file, std::span<const Reference> references) {
  return first_mismatch(file, [&](size_t index) -> std::optional<Mismatch> {
    const std::optional<ir::WideInt>& expected = file.inputs[index].expected;
    const oracle::Interpretation& interpretation = references[index].interpretation;
    if (!expected || interpretation.outcome != oracle::Outcome::Value) return std::nullopt;
    return compare_results(&*expected, interpretation.value);
  });
}

std::optional<Mismatch> compare_references(const CaseFile& file, std::span<const Reference> references,
                                           std::span<const Reference> changed) {
  const std::vector<ir::GlobalId> variables = visible_variables(file.module);
  return first_mismatch(file, [&](size_t index) -> std::optional<Mismatch> {
    const oracle::Interpretation& before = references[index].interpretation;
    const oracle::Interpretation& after = changed[index].interpretation;
    if (!before.returned()) return std::nullopt;
    const bool has_value = before.outcome == oracle::Outcome::Value;
    if (!after.returned() || (has_value && after.outcome != before.outcome)) {
      return differ("wrong-value", "the program is less defined", "the outcome", std::string(describe(before.outcome)),
                    std::string(describe(after.outcome)));
    }
    std::optional<Mismatch> mismatch = compare_results(has_value ? &before.value : nullptr, after.value);
    for (size_t variable = 0; variable < variables.size() && !mismatch; ++variable) {
      mismatch = compare_bytes(file.module[variables[variable]].name, references[index].variables[variable],
                               changed[index].variables[variable].bytes);
    }
    return mismatch;
  });
}

std::optional<Mismatch> compare_loaded(const CaseFile& file, std::span<const Reference> references,
                                       oracle::Emulator& emulator, bool checks_extension,
                                       const oracle::Engine::BlockObserver& on_block) {
  const Subject subject{file, visible_variables(file.module), emulator, checks_extension, on_block};
  try {
    return first_mismatch(file, [&](size_t index) -> std::optional<Mismatch> {
      if (!is_comparable(file.inputs[index], references[index])) return std::nullopt;
      return compare_call(subject, file.inputs[index], references[index]);
    });
  } catch (const oracle::LoadError& error) {
    return describe_load_error(error);
  }
}

std::optional<Mismatch> compare_object(const CaseFile& file, std::span<const Reference> references,
                                       std::string_view object, oracle::Emulator& emulator,
                                       const oracle::Engine::BlockObserver& on_block) {
  try {
    emulator.load(object);
  } catch (const oracle::LoadError& error) {
    return describe_load_error(error);
  }
  return compare_loaded(file, references, emulator, true, on_block);
}

oracle::CallRequest prepare_call(const CaseFile& file, const Input& input, const oracle::Emulator& emulator) {
  const std::string& name = file.module.name(file.module[file.entry]);
  const oracle::LoadedSymbol* entry = emulator.find_symbol(name);
  if (entry == nullptr) throw oracle::LoadError(fmt::format("the object does not define '{}'", name));
  oracle::CallRequest request{.address = entry->address, .arguments = input.registers};
  for (const uint64_t value : input.registers) request.noise_seed = hash_combine(request.noise_seed, value);
  return request;
}

ir::WideInt returned_value(const CaseFile& file, const oracle::Registers& registers) {
  const unsigned width = file.module.types.width(file.module.result_type(file.module[file.entry]));
  return width == 0 ? ir::WideInt(1, 0) : ir::WideInt(width, std::span(registers.x).first(2));
}

}  // namespace lockstep::fuzz
