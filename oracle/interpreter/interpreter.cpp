#include "oracle/interpreter/interpreter.hpp"

#include <map>
#include <ranges>

#include "oracle/interpreter/machine.hpp"
#include "oracle/interpreter/varargs.hpp"

namespace lockstep::oracle {

using interpreter::Cell;

class Interpreter::State : public interpreter::Machine {
 public:
  using Machine::Machine;

  /// `make(index, width)` gives the bits of each scalar of the parameters.
  template <typename Make>
  std::span<Cell> make_arguments(ir::FunctionId function, const Make& make) {
    arguments_.clear();
    size_t index = 0;
    for (const ir::Parameter& parameter : module()[function].parameters) {
      for (const interpreter::Part& part : image().parts(parameter.type)) {
        const ir::WideInt bits = make(index++, part.width);
        for (const uint64_t word : bits.words()) arguments_.push_back({.bits = word});
      }
    }
    return arguments_;
  }

  std::span<Cell> zero_arguments(ir::FunctionId function) {
    return make_arguments(function, [](size_t, unsigned width) { return ir::WideInt(width, 0); });
  }

  /// argc, and an argv that holds a name; its final null also serves as an empty environment.
  std::span<Cell> main_arguments(ir::FunctionId main) {
    constexpr std::string_view name = "main";
    interpreter::Object& text = memory().allocate(interpreter::Object::Kind::Stack, name.size() + 1, 1);
    *std::ranges::transform(name, text.bytes.begin(), interpreter::known_byte).out = interpreter::known_byte(0);
    const Cell first = text.pointer();
    const Cell list = memory().allocate(interpreter::Object::Kind::Stack, 16, 8).pointer();
    store(list, 64, first);
    store(interpreter::advance(list, 8), 64, {});
    const std::span<Cell> cells = zero_arguments(main);
    const std::array<Cell, 3> values = {Cell{.bits = 1}, list, interpreter::advance(list, 8)};
    const std::vector<ir::Parameter>& parameters = module()[main].parameters;
    for (size_t at = 0; at < std::min(parameters.size(), values.size()); ++at) {
      if (parameters[at].type != (at == 0 ? ir::type::i32 : ir::type::ptr)) break;
      cells[at] = values[at];
    }
    return cells;
  }

 private:
  std::vector<Cell> arguments_;
};

namespace {

/// The functions of llvm.global_ctors or llvm.global_dtors, by rising priority.
std::vector<ir::FunctionId> listed_functions(const ir::Module& module, std::string_view table_name) {
  const ir::GlobalId table = module.find_global(table_name);
  if (!table || !module[table].initializer) return {};
  std::multimap<uint64_t, ir::FunctionId> entries;
  for (const ir::ConstantId entry : module.constants.elements(module[table].initializer)) {
    const std::span<const ir::ConstantId> fields = module.constants.elements(entry);
    const ir::GlobalId global = fields.empty() ? ir::GlobalId() : module.global_of(fields[1]);
    if (global && module[global].function) entries.emplace(module[fields[0]].bits, module[global].function);
  }
  std::vector<ir::FunctionId> functions;
  functions.reserve(entries.size());
  for (const auto& entry : entries) functions.push_back(entry.second);
  return functions;
}

}  // namespace

std::string_view describe(Outcome outcome) {
  constexpr std::array<std::string_view, 9> descriptions = {
      "a value", "poison", "an unspecified value", "an unspecified path", "undefined behaviour",
      "exit",    "abort",  "out of fuel",          "unsupported"};
  return descriptions.at(static_cast<size_t>(outcome));
}

Interpreter::Interpreter(const ir::Module& module, InterpreterOptions options)
    : state_(std::make_unique<State>(module, std::move(options))) {}
Interpreter::Interpreter(Interpreter&&) noexcept = default;
Interpreter::~Interpreter() = default;

Interpretation Interpreter::run(ir::FunctionId function, std::span<const ir::WideInt> arguments) {
  state_->reset();
  const auto make = [&](size_t index, unsigned width) {
    return index < arguments.size() ? arguments[index].zext(width) : ir::WideInt(width, 0);
  };
  return state_->run(function, state_->make_arguments(function, make));
}

Interpretation Interpreter::run(ir::FunctionId function, std::span<const uint64_t> arguments) {
  state_->reset();
  const auto make = [&](size_t index, unsigned width) {
    return ir::WideInt(width, index < arguments.size() ? arguments[index] : 0);
  };
  return state_->run(function, state_->make_arguments(function, make));
}

Interpretation Interpreter::run_program(ir::FunctionId main) {
  state_->reset();
  const auto goes_on = [](const Interpretation& part) {
    return part.returned() || part.outcome == Outcome::UnspecifiedPath;
  };
  const std::span<const Cell> built = state_->main_arguments(main);
  const std::vector<Cell> arguments(built.begin(), built.end());
  for (const ir::FunctionId constructor : listed_functions(state_->module(), "llvm.global_ctors")) {
    Interpretation part = state_->run(constructor, state_->zero_arguments(constructor));
    if (!goes_on(part)) return part;
  }
  Interpretation whole = state_->run(main, arguments);
  if (!goes_on(whole) && whole.outcome != Outcome::Exited) return whole;
  const std::vector<ir::FunctionId> destructors = listed_functions(state_->module(), "llvm.global_dtors");
  for (const ir::FunctionId destructor : std::views::reverse(destructors)) {
    Interpretation part = state_->run(destructor, state_->zero_arguments(destructor));
    if (!part.returned()) return part;
    whole.steps = part.steps;
    whole.output = std::move(part.output);
  }
  return whole;
}

GlobalMemory Interpreter::memory(ir::GlobalId variable) const {
  GlobalMemory contents;
  const interpreter::Object* object = state_->memory().find(state_->image().object_of(variable));
  if (object == nullptr) return contents;
  contents.bytes.resize(object->bytes.size());
  contents.defined.resize(object->bytes.size());
  for (size_t at = 0; at < object->bytes.size(); ++at) {
    contents.bytes[at] = object->bytes[at].bits;
    contents.defined[at] = ~object->bytes[at].unknown;
  }
  return contents;
}

}  // namespace lockstep::oracle
