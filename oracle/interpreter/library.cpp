#include "oracle/interpreter/library.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "backend/ir/names.hpp"
#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/varargs.hpp"

namespace lockstep::oracle::interpreter {
namespace {

constexpr uint64_t heap_alignment = 16;
constexpr uint64_t no_limit = ~uint64_t{0};

constexpr Cell number(uint64_t value) { return {.bits = value}; }

uint8_t read_character(Machine& machine, const Cell& pointer, uint64_t offset) {
  return machine.decide(machine.load(advance(pointer, offset), 8), "a character");
}

/// One call. Each function gives its result as 64 bits, which are then cut to the caller's type.
class Call {
 public:
  Call(Machine& machine, std::span<const Argument> arguments) : machine(machine), arguments_(arguments) {}

  Machine& machine;

  Cell operator[](size_t index) const { return *argument(index).cells; }
  uint64_t integer(size_t index) const { return machine.decide((*this)[index], "an argument of a library function"); }
  std::string string(size_t index, uint64_t limit = no_limit) const {
    return read_string(machine, (*this)[index], limit);
  }

  Cell copy(bool may_overlap) const {
    machine.copy((*this)[0], (*this)[1], integer(2), may_overlap);
    return (*this)[0];
  }

  /// The difference of the first bytes that differ, as glibc gives it.
  Cell compare(uint64_t limit, bool stops_at_zero) const {
    for (uint64_t at = 0; at < limit; ++at) {
      const int left = read_character(machine, (*this)[0], at);
      const int right = read_character(machine, (*this)[1], at);
      if (left != right || (stops_at_zero && left == 0)) return number(left - right);
    }
    machine.spend(limit);
    return {};
  }

  Cell found_at(size_t offset) const { return offset == std::string::npos ? Cell() : advance((*this)[0], offset); }
  std::string terminated() const { return string(0) + '\0'; }

  Cell find_byte() const {
    for (uint64_t at = 0; at < integer(2); ++at) {
      if (read_character(machine, (*this)[0], at) == static_cast<uint8_t>(integer(1))) return found_at(at);
    }
    return {};
  }

  /// Writes text at an offset from the first argument, and zeros after it up to `size` bytes in all.
  Cell put(uint64_t offset, std::string_view text, uint64_t size) const {
    if (size == 0) return (*this)[0];
    Byte* bytes = machine.writable(advance((*this)[0], offset), size);
    for (uint64_t at = 0; at < size; ++at) bytes[at] = known_byte(at < text.size() ? text[at] : 0);
    machine.spend(size);
    return (*this)[0];
  }
  Cell put(uint64_t offset, std::string_view text) const { return put(offset, text, text.size() + 1); }

  Cell allocate(uint64_t size) const {
    machine.spend(std::min(size, max_memory));
    return machine.memory().allocate(Object::Kind::Heap, size, heap_alignment).pointer();
  }

  Cell allocate_zeros() const {
    const uint64_t size = std::min(integer(0), max_memory + 1) * std::min(integer(1), max_memory + 1);
    const Cell block = allocate(size);
    machine.fill(block, {}, size);
    return block;
  }

  /// Of the heap block that the first argument is the start of; null for a null pointer.
  const Object* heap_block() const {
    const Cell pointer = (*this)[0];
    if (pointer.object == 0 && integer(0) == 0) return nullptr;
    const Object* object =
        pointer.object != 0 ? machine.memory().find(pointer.object) : machine.memory().find_at(pointer.bits);
    if (object == nullptr || object->kind != Object::Kind::Heap || object->address != pointer.bits) {
      undefined_behavior("free of something that is not a live heap block");
    }
    return object;
  }

  Cell release() const {
    if (const Object* block = heap_block()) machine.memory().release(block->provenance);
    return {};
  }

  Cell reallocate() const {
    const Cell moved = allocate(integer(1));
    if (const Object* old = heap_block()) machine.copy(moved, old->pointer(), std::min(old->size, integer(1)), false);
    release();
    return moved;
  }

  /// The format is the argument at `index`, and its own arguments follow it.
  std::string format(size_t index) const {
    return format_text(machine, (*this)[index], [&, at = index](bool is_float, unsigned width) mutable {
      const Argument& next = argument(++at);
      const unsigned given = machine.module().types.width(next.type);
      if (machine.module().types.is_float(next.type) != is_float || given < width)
        undefined_behavior("an argument of printf has the wrong type");
      return std::array{
          width == given ? next.cells[0] : make_cell(width, next.cells->bits, next.cells->unknown, next.cells->taint),
          next.cells[cell_count(width) - 1]};
    });
  }

  /// The format is the argument at `index`, and a va_list follows it.
  std::string format_list(size_t index) const {
    return format_text(machine, (*this)[index], [&](bool is_float, unsigned width) {
      std::array<Cell, 2> cells;
      const Cell slot = next_variable_argument(machine, (*this)[index + 1], is_float, 8 * cell_count(width));
      read_scalar(machine.readable(slot, width / 8), width, cells.data());
      return cells;
    });
  }

  Cell print(std::string_view text, uint64_t stream = standard_output) const {
    if (stream != standard_output && stream != standard_error)
      undefined_behavior("output to something that is not a stream");
    if (stream == standard_output) machine.print(text);
    return number(text.size());
  }

  Cell print_character(uint64_t stream) const {
    print(std::string(1, static_cast<char>(integer(0))), stream);
    return number(static_cast<uint8_t>(integer(0)));
  }

  Cell print_items() const {
    std::string text;
    for (uint64_t at = 0; at < integer(1) * integer(2); ++at)
      text += static_cast<char>(read_character(machine, (*this)[0], at));
    print(text, integer(3));
    return (*this)[2];
  }

  Cell print_into(std::string_view text, uint64_t room = no_limit) const {
    if (room != 0) put(0, text.substr(0, room - 1));
    return number(text.size());
  }

  Cell absolute(unsigned width) const {
    const int64_t value = sign_extend(integer(0), width);
    if (value == sign_extend(uint64_t{1} << (width - 1), width)) undefined_behavior("abs of the most negative number");
    return number(std::abs(value));
  }

 private:
  const Argument& argument(size_t index) const {
    if (index >= arguments_.size() || machine.module().types.width(arguments_[index].type) == 0) {
      undefined_behavior("a library function is not given the arguments that it needs");
    }
    return arguments_[index];
  }

  std::span<const Argument> arguments_;
};

Cell set_jump(const Call& call) {
  call.machine.set_jump(call[0]);
  return {};
}

Cell exit_program(const Call& call) {
  throw Stop{Outcome::Exited, "it calls exit", static_cast<uint32_t>(call.integer(0))};
}

Cell set_memory(const Call& call) {
  call.machine.fill(call[0], call[1], call.integer(2));
  return call[0];
}

using LibraryFunction = Cell (*)(const Call&);

const std::unordered_map<std::string_view, LibraryFunction>& library_functions() {
  static const std::unordered_map<std::string_view, LibraryFunction> functions = {
      {"memcpy", [](const Call& call) { return call.copy(false); }},
      {"memmove", [](const Call& call) { return call.copy(true); }},
      {"memset", set_memory},
      {"memcmp", [](const Call& call) { return call.compare(call.integer(2), false); }},
      {"bcmp", [](const Call& call) { return call.compare(call.integer(2), false); }},
      {"memchr", [](const Call& call) { return call.find_byte(); }},
      {"strlen", [](const Call& call) { return number(call.string(0).size()); }},
      {"strcmp", [](const Call& call) { return call.compare(no_limit, true); }},
      {"strncmp", [](const Call& call) { return call.compare(call.integer(2), true); }},
      {"strcpy", [](const Call& call) { return call.put(0, call.string(1)); }},
      {"strncpy", [](const Call& call) { return call.put(0, call.string(1, call.integer(2)), call.integer(2)); }},
      {"strcat", [](const Call& call) { return call.put(call.string(0).size(), call.string(1)); }},
      {"strchr",
       [](const Call& call) { return call.found_at(call.terminated().find(static_cast<char>(call.integer(1)))); }},
      {"strrchr",
       [](const Call& call) { return call.found_at(call.terminated().rfind(static_cast<char>(call.integer(1)))); }},
      {"strstr", [](const Call& call) { return call.found_at(call.string(0).find(call.string(1))); }},
      {"malloc", [](const Call& call) { return call.allocate(call.integer(0)); }},
      {"calloc", [](const Call& call) { return call.allocate_zeros(); }},
      {"realloc", [](const Call& call) { return call.reallocate(); }},
      {"free", [](const Call& call) { return call.release(); }},
      {"abs", [](const Call& call) { return call.absolute(32); }},
      {"labs", [](const Call& call) { return call.absolute(64); }},
      {"llabs", [](const Call& call) { return call.absolute(64); }},
      {"putchar", [](const Call& call) { return call.print_character(standard_output); }},
      {"putc", [](const Call& call) { return call.print_character(call.integer(1)); }},
      {"fputc", [](const Call& call) { return call.print_character(call.integer(1)); }},
      {"puts", [](const Call& call) { return call.print(call.string(0) + '\n'); }},
      {"fputs", [](const Call& call) { return call.print(call.string(0), call.integer(1)); }},
      {"fwrite", [](const Call& call) { return call.print_items(); }},
      {"fflush", [](const Call&) { return Cell(); }},
      {"printf", [](const Call& call) { return call.print(call.format(0)); }},
      {"fprintf", [](const Call& call) { return call.print(call.format(1), call.integer(0)); }},
      {"sprintf", [](const Call& call) { return call.print_into(call.format(1)); }},
      {"snprintf", [](const Call& call) { return call.print_into(call.format(2), call.integer(1)); }},
      {"vprintf", [](const Call& call) { return call.print(call.format_list(0)); }},
      {"vfprintf", [](const Call& call) { return call.print(call.format_list(1), call.integer(0)); }},
      {"vsnprintf", [](const Call& call) { return call.print_into(call.format_list(2), call.integer(1)); }},
      {"setjmp", set_jump},
      {"_setjmp", set_jump},
      {"__sigsetjmp", set_jump},
      {"exit", exit_program},
      {"_exit", exit_program},
      {"abort", [](const Call&) -> Cell { throw Stop{Outcome::Aborted, "it calls abort"}; }},
      {"__assert_fail",
       [](const Call& call) -> Cell {
         throw Stop{Outcome::Aborted, "an assertion fails: " + ir::quote(call.string(0))};
       }},
  };
  return functions;
}

/// Runs a function of libm as the intrinsic or the instruction that means the same. False if there is none.
bool call_mathematics(Machine& machine, std::string_view name, std::span<const Argument> arguments,
                      ir::TypeId result_type, Cell* result) {
  ir::Types types;
  const auto is_fixed = [](ir::TypeId type) { return type <= ir::type::i128; };
  if (arguments.empty() || !is_fixed(result_type) || !std::ranges::all_of(arguments, is_fixed, &Argument::type))
    return false;
  if (arguments[0].type != ir::type::f64 && name.ends_with(arguments[0].type == ir::type::f32 ? 'f' : 'l'))
    name.remove_suffix(1);
  // fmod has the shape of pow.
  const std::string_view base = name == "fmin" ? "minnum" : name == "fmax" ? "maxnum" : name == "fmod" ? "pow" : name;
  const ir::Intrinsic intrinsic = ir::find_intrinsic(fmt::format("llvm.{}", base));
  std::vector<ir::TypeId> parameters;
  for (const Argument& argument : arguments) parameters.push_back(argument.type);
  if (kind_of(intrinsic) != Step::Kind::Float ||
      ir::mangled_name(types, intrinsic, types.function(result_type, parameters)).empty())
    return false;
  Operation operation{.opcode = name == "fmod" ? ir::Opcode::FRem : ir::Opcode::Call,
                      .modifier = static_cast<uint8_t>(intrinsic),
                      .width = types.width(result_type),
                      .result = result};
  operation.set_operands(machine.module().types, arguments);
  evaluate_float(operation);
  return true;
}

}  // namespace

std::string read_string(Machine& machine, const Cell& pointer, uint64_t limit) {
  std::string text;
  for (uint8_t character = 0;
       text.size() < limit && (character = read_character(machine, pointer, text.size())) != 0;) {
    text += static_cast<char>(character);
  }
  machine.spend(text.size());
  return text;
}

void call_library(Machine& machine, std::string_view name, std::span<const Argument> arguments, ir::TypeId result_type,
                  Cell* result) {
  const Call call(machine, arguments);
  if (name == "longjmp" || name == "_longjmp" || name == "siglongjmp") {
    machine.long_jump(call[0], call[1]);
    return;
  }
  const auto found = library_functions().find(name);
  if (found == library_functions().end()) {
    if (call_mathematics(machine, name, arguments, result_type, result)) return;
    throw Stop{Outcome::Unsupported, fmt::format("the interpreter has no function {}", ir::spell_name("@", name))};
  }
  const Cell value = found->second(call);
  if (result_type == ir::type::void_type) return;
  const unsigned width = machine.module().types.width(result_type);
  if (width == 0 || width > 64)
    undefined_behavior(fmt::format("call of {} with the wrong type", ir::spell_name("@", name)));
  *result = width == 64 ? value : make_cell(width, value.bits, value.unknown, value.taint);
}

}  // namespace lockstep::oracle::interpreter
