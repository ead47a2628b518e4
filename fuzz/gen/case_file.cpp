#include "fuzz/gen/case_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/source.hpp"

namespace lockstep::fuzz {
namespace {

constexpr unsigned register_width = 64;
constexpr size_t chosen_input_count = 8;
constexpr std::string_view blanks = " \t\r";

std::string_view skip(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Removes `word`, in either case and after any blanks, from the front of the text.
bool consume(std::string_view& text, std::string_view word) {
  const std::string_view rest = skip(text, blanks);
  const auto same_letter = [](unsigned char actual, char wanted) { return std::tolower(actual) == wanted; };
  if (!std::ranges::equal(rest.substr(0, word.size()), word, same_letter)) return false;
  text = rest.substr(word.size());
  return true;
}

/// The numbers after `; keyword:`, or nothing if the line is anything else. Another ';' starts a remark.
std::optional<std::vector<std::string>> directive(std::string_view line, std::string_view keyword) {
  if (!consume(line, ";") || !consume(line, keyword) || !consume(line, ":")) return std::nullopt;
  constexpr std::string_view separators = " \t\r,";
  std::vector<std::string> numbers;
  for (line = skip(line.substr(0, line.find(';')), separators); !line.empty(); line = skip(line, separators)) {
    line.remove_prefix(numbers.emplace_back(line.substr(0, line.find_first_of(separators))).size());
  }
  return numbers;
}

ir::WideInt parse_number(std::string_view text, unsigned width) {
  std::string_view digits = text;
  const unsigned base = consume(digits, "0x") ? 16 : 10;
  if (const std::optional<ir::WideInt> number = ir::WideInt::parse(width, digits, base)) return *number;
  throw InputError(fmt::format("'{}' is not a number that fits in {} bits", text, width));
}

void add_expectation(std::vector<Input>& inputs, const std::vector<std::string>& numbers, unsigned result_width) {
  if (inputs.empty() || inputs.back().expected)
    throw InputError("each '; expect:' line needs its own '; args:' line before it");
  if (result_width == 0) throw InputError("the function returns nothing, so remove this line");
  if (numbers.size() != 1) throw InputError("'; expect:' takes one number");
  inputs.back().expected = parse_number(numbers.front(), result_width);
}

std::vector<Input> choose_inputs(const ir::Module& module, const ArgumentLayout& layout) {
  const std::vector<uint64_t> constants = integer_constants(module);
  Random random(0);
  std::vector<Input> inputs(layout.empty() ? 1 : chosen_input_count);
  for (Input& input : inputs) input.registers = choose_arguments(layout, constants, random);
  return inputs;
}

}  // namespace

Extension extension_of(const ir::Attributes& attributes) {
  if (attributes.has(ir::Attribute::SignExt)) return Extension::Sign;
  return attributes.has(ir::Attribute::ZeroExt) ? Extension::Zero : Extension::None;
}

ArgumentLayout lay_out_arguments(const ir::Module& module, ir::FunctionId function) {
  const ir::Function& callee = module[function];
  const auto refuse = [&](std::string_view problem) {
    return InputError(
        module.diagnose(module[callee.global].position,
                        fmt::format("cannot run '@{}': {}; call it from a function that takes up to eight "
                                    "integers and returns one",
                                    module.name(callee), problem)));
  };
  const auto fits = [&](ir::TypeId type) {
    return type == ir::type::ptr || (module.types.is_integer(type) && module.types.width(type) <= 2 * register_width);
  };
  const ir::TypeId result = module.result_type(callee);
  if (result != ir::type::void_type && !fits(result)) throw refuse("it returns " + module.types.to_string(result));

  ArgumentLayout layout;
  for (size_t index = 0; index < callee.parameters.size(); ++index) {
    const ir::TypeId type = callee.parameters[index].type;
    const ir::Attributes& attributes = module[module[callee.signature].parameter(index)];
    if (!fits(type)) throw refuse("it takes " + module.types.to_string(type));
    if (attributes.sret || attributes.byval) throw refuse("it takes a structure");
    unsigned width = module.types.width(type);
    if (width > register_width) {
      layout.resize(align_up(layout.size(), 2) + 1);
      width -= register_width;
    }
    layout.push_back({width, extension_of(attributes)});
  }
  if (layout.size() > max_argument_registers) throw refuse("its arguments need more than eight registers");
  return layout;
}

Input parse_input(const ArgumentLayout& layout, const std::vector<std::string>& numbers) {
  if (numbers.size() < layout.size() || numbers.size() > max_argument_registers) {
    throw InputError(fmt::format("give one number for each argument register: the function takes {}, but there are {}",
                                 layout.size(), numbers.size()));
  }
  Input input;
  for (const std::string& number : numbers) {
    const size_t index = input.registers.size();
    const RegisterValue kind = index < layout.size() ? layout[index] : RegisterValue();
    input.registers.push_back(extend_as_promised(kind, parse_number(number, register_width).low()));
  }
  return input;
}

std::vector<Input> read_inputs(const ir::Module& module, ir::FunctionId function) {
  const ArgumentLayout layout = lay_out_arguments(module, function);
  const unsigned result_width = module.types.width(module.result_type(module[function]));
  const std::string_view text = module.source->text();
  std::vector<Input> inputs;
  for (size_t start = 0; start < text.size();) {
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    try {
      if (const auto numbers = directive(line, "args")) inputs.push_back(parse_input(layout, *numbers));
      if (const auto numbers = directive(line, "expect")) {
        if (inputs.empty() && layout.empty()) inputs.emplace_back();
        add_expectation(inputs, *numbers, result_width);
      }
    } catch (const InputError& error) {
      throw InputError(module.source->diagnose(start, error.diagnostics().front().message));
    }
    start += line.size() + 1;
  }
  return inputs.empty() ? choose_inputs(module, layout) : inputs;
}

CaseFile parse_case_file(std::string name, std::string text) {
  CaseFile file{.module = ir::parse_module(SourceFile(std::move(name), std::move(text)))};
  file.entry = file.module.find_function("f");
  if (!file.entry || file.module[file.entry].is_declaration()) {
    throw InputError(
        Diagnostic{.message = "a case file must define the function '@f'", .file = file.module.source->name()});
  }
  file.inputs = read_inputs(file.module, file.entry);
  return file;
}

std::string print_case_file(const CaseFile& file) {
  std::string text;
  for (const Input& input : file.inputs) {
    text += format_arguments(input.registers);
    if (input.expected) text += fmt::format("; expect: {}\n", input.expected->to_unsigned_string());
  }
  return text + ir::print_module(file.module, {.omit_unused_declarations = true});
}

std::vector<ir::WideInt> argument_values(const CaseFile& file, const Input& input) {
  std::vector<ir::WideInt> values;
  size_t next = 0;
  for (const ir::Parameter& parameter : file.module[file.entry].parameters) {
    const unsigned width = file.module.types.width(parameter.type);
    const size_t count = divide_up(width, register_width);
    next = align_up(next, count) + count;
    values.emplace_back(width, std::span(input.registers).subspan(next - count, count));
  }
  return values;
}

std::vector<uint64_t> integer_constants(const ir::Module& module) {
  std::vector<uint64_t> constants;
  for (const ir::ConstantId id : module.constants.ids()) {
    if (const std::optional<int64_t> value = module.signed_value(id)) constants.push_back(*value);
  }
  return constants;
}

size_t instruction_count(const ir::Module& module) {
  size_t count = 0;
  for (const ir::Function& function : module.functions) count += function.instruction_count();
  return count;
}

}  // namespace lockstep::fuzz
