// Each call gets a new callee, written for its signature. A variadic callee walks the AAPCS64 va_list by hand, as clang
// does, because the va_arg instruction does not work on AArch64 Linux.

#include <algorithm>
#include <array>

#include "backend/support/bits.hpp"
#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/aggregates.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

constexpr uint64_t pointee_bytes = 16;

/// Gives the address of the next argument: `%count` and `%top` are the offsets of the va_list's fields for one bank.
constexpr std::string_view next_argument_function =
    R"(define internal ptr @next_argument(ptr %list, i64 %count, i64 %top, i32 %step) {
  %count.field = getelementptr i8, ptr %list, i64 %count
  %offset = load i32, ptr %count.field
  %saved = icmp slt i32 %offset, 0
  %advanced = add i32 %offset, %step
  store i32 %advanced, ptr %count.field
  br i1 %saved, label %register, label %stack
register:
  %top.field = getelementptr i8, ptr %list, i64 %top
  %area = load ptr, ptr %top.field
  %slot = getelementptr i8, ptr %area, i32 %offset
  ret ptr %slot
stack:
  %next = load ptr, ptr %list
  %after = getelementptr i8, ptr %next, i64 8
  store ptr %after, ptr %list
  ret ptr %next
}
)";

/// A parameter or a result.
struct Slot {
  enum class Kind : uint8_t { Scalar, Aggregate, Pointer, Void };
  Kind kind = Kind::Scalar;
  Type type;
  Aggregate aggregate;
  /// Each with a space after it.
  std::string attributes;

  std::string type_name() const {
    if (kind == Kind::Void) return "void";
    return kind == Kind::Aggregate ? aggregate.type : type.name();
  }
};

struct Callee {
  std::string name;
  std::string_view convention;
  Slot result;
  std::vector<Slot> parameters;
  bool is_variadic = false;
  std::vector<Type> variadic_types;
};

void append_item(std::string& list, std::string_view item) { (list += list.empty() ? "" : ", ") += item; }

Slot choose_slot(FunctionWriter& writer) {
  Random& random = writer.random;
  if (writer.module.has(Feature::Aggregates) && random.one_in(3)) {
    if (random.one_in(2)) return {.kind = Slot::Kind::Aggregate, .aggregate = choose_aggregate(writer)};
    const Type element = writer.module.has(Feature::Floats) && !random.one_in(3) ? writer.float_type() : i64;
    return {.kind = Slot::Kind::Aggregate, .aggregate = array_of(element, random.between(1, element == i64 ? 2 : 4))};
  }
  Slot slot{.type = random.one_in(4) ? integer(8U << random.below(4)) : writer.scalar_type()};
  if (slot.type.is_integer() && slot.type.width < 64)
    slot.attributes = random.pick(std::array{"", "zeroext ", slot.type == boolean ? "" : "signext "});
  if (random.one_in(6)) slot.attributes += "noundef ";
  return slot;
}

/// A front end returns anything larger through memory.
bool fits_result_registers(const Slot& slot) {
  constexpr unsigned registers_per_bank = 8;
  unsigned general = 0;
  unsigned vector = 0;
  for (const Aggregate::Leaf& leaf : slot.aggregate.leaves) {
    const unsigned words = divide_up(leaf.type.width, 64);
    if (leaf.type.is_float()) ++vector;
    if (leaf.type.is_integer()) general = align_up(general, words) + words;
  }
  return general <= registers_per_bank && vector <= registers_per_bank;
}

Callee choose_signature(FunctionWriter& writer) {
  Random& random = writer.random;
  Callee callee{
      .name = writer.module.global_name("callee"), .result = choose_slot(writer), .is_variadic = random.one_in(6)};
  if (!callee.is_variadic && random.one_in(6)) callee.convention = "fastcc ";
  const bool uses_memory = writer.module.has(Feature::Memory);
  if (!fits_result_registers(callee.result) || (uses_memory && random.one_in(4))) {
    callee.result = {.kind = Slot::Kind::Void};
    callee.parameters.push_back({.kind = Slot::Kind::Pointer, .type = pointer, .attributes = "sret([2 x i64]) "});
  }
  // A long list overflows one bank of registers onto the stack, so most of it has a single type.
  const bool is_long = random.one_in(4);
  const Slot filler{.type = writer.scalar_type()};
  for (int64_t count = is_long ? random.between(8, 12) : random.between(0, 3); count > 0; --count) {
    if (uses_memory && random.one_in(5)) {
      callee.parameters.push_back({.kind = Slot::Kind::Pointer, .type = pointer});
    } else {
      callee.parameters.push_back(is_long && count > 3 ? filler : choose_slot(writer));
    }
  }
  for (uint64_t count = callee.is_variadic ? random.below(random.one_in(3) ? 12 : 4) : 0; count > 0; --count) {
    const bool is_float = writer.module.has(Feature::Floats) && !random.one_in(3);
    callee.variadic_types.push_back(is_float ? floating(64) : integer(32U << random.below(2)));
  }
  return callee;
}

void read_variadic_arguments(FunctionWriter& writer, const std::vector<Type>& types) {
  writer.module.declare(std::string(next_argument_function));
  const auto new_list = [&] { return allocate(writer, "{ ptr, ptr, ptr, i32, i32 }", 8); };
  std::vector lists = {new_list()};
  writer.call_intrinsic("void", "va_start.p0", lists);
  for (const Type type : types) {
    if (writer.random.one_in(8)) {
      const std::array copy = {new_list(), lists.back()};
      writer.call_intrinsic("void", "va_copy.p0", copy);
      lists.push_back(copy.front());
    }
    const Value address = writer.compute(pointer, "call ptr @next_argument({:t}, {})", lists.back(),
                                         type.is_float() ? "i64 28, i64 16, i32 16" : "i64 24, i64 8, i32 8");
    writer.publish(writer.compute(type, "load {}, {:t}", type, address));
  }
  for (const Value& list : lists) writer.call_intrinsic("void", "va_end.p0", std::array{list});
}

/// Brings the parameters into scope, and returns their declarations.
std::string receive_parameters(FunctionWriter& writer, const Callee& callee) {
  std::string list;
  for (const Slot& slot : callee.parameters) {
    const Value value = writer.new_value(slot.type);
    append_item(list, fmt::format("{} {}{}", slot.type_name(), slot.attributes, value));
    if (slot.kind == Slot::Kind::Scalar) writer.publish(value);
    if (slot.kind == Slot::Kind::Aggregate) publish_leaves(writer, slot.aggregate, value.text);
    if (slot.kind == Slot::Kind::Pointer) {
      writer.pointers.push_back({.address = value, .size = pointee_bytes, .alignment = 8});
      writer.publish(writer.compute(i64, "load i64, {:t}", advance(writer, writer.pointers.back(), 8).address));
    }
  }
  if (callee.is_variadic) {
    append_item(list, "...");
    read_variadic_arguments(writer, callee.variadic_types);
  }
  return list;
}

void call(FunctionWriter& writer, const Callee& callee, const std::optional<Value>& first_argument);

/// Hands all that is unused to another function, and gives that function's result with nothing done to it.
Value call_last(FunctionWriter& writer, const Slot& result) {
  Callee callee = choose_signature(writer);
  if (callee.result.kind == Slot::Kind::Void) callee.parameters.erase(callee.parameters.begin());
  std::erase_if(callee.parameters, [](const Slot& slot) { return slot.kind == Slot::Kind::Pointer; });
  callee.result = result;
  // The caller must then extend the result itself.
  if (writer.random.one_in(4)) callee.result.attributes.clear();
  const Value carried = writer.gather({}, writer.gathering_type({}));
  callee.parameters.insert(callee.parameters.begin(), {.type = carried.type});
  call(writer, callee, carried);
  return writer.take_unused({}).back();
}

void define(ModuleWriter& module, const Callee& callee, unsigned depth) {
  FunctionWriter writer(module, callee.name, depth);
  const std::string parameters = receive_parameters(writer, callee);
  const Slot& result = callee.result;
  writer.result_type = result.type;
  writer.may_return_early = result.kind == Slot::Kind::Scalar;
  write_statements(writer, writer.random.below(6));
  if (result.kind == Slot::Kind::Void) {
    writer.emit("store {:t}, {:t}", writer.gather({}, i64), writer.pointers.front().address);
    writer.emit("ret void");
  } else if (result.kind == Slot::Kind::Aggregate) {
    writer.emit("ret {} {}", result.aggregate.type, build_aggregate(writer, result.aggregate, {}));
  } else if (depth < max_depth && writer.random.one_in(5)) {
    ++writer.depth;
    writer.emit("ret {:t}", call_last(writer, result));
  } else {
    writer.emit("ret {:t}", writer.gather({}, result.type));
  }
  const char* linkage = writer.random.pick(std::array{"", "internal ", "dso_local "});
  fmt::format_to(std::back_inserter(module.functions), "define {}{}{}{} {}({}) {{\n{}}}\n\n", linkage,
                 callee.convention, result.attributes, result.type_name(), callee.name, parameters, writer.body());
}

/// What the callee of an sret argument assumes about aliasing holds of an object that nothing else knows.
Pointer choose_pointer_argument(FunctionWriter& writer, const Slot& slot) {
  if (slot.attributes.empty()) return choose_address(writer, {.size = pointee_bytes, .alignment = 8, .writes = true});
  Pointer object = add_stack_object(writer, allocate(writer, fmt::format("[{} x i8]", object_bytes), object_alignment));
  writer.pointers.pop_back();
  return object;
}

void call(FunctionWriter& writer, const Callee& callee, const std::optional<Value>& first_argument) {
  Random& random = writer.random;
  define(writer.module, callee, writer.depth);

  std::string types;
  std::string arguments;
  std::vector<Pointer> passed;
  for (const Slot& slot : callee.parameters) {
    std::string value;
    if (slot.kind == Slot::Kind::Scalar)
      value = (first_argument && types.empty() ? *first_argument : writer.operand(slot.type)).text;
    if (slot.kind == Slot::Kind::Aggregate) value = build_aggregate(writer, slot.aggregate, writer.mark());
    if (slot.kind == Slot::Kind::Pointer)
      value = passed.emplace_back(choose_pointer_argument(writer, slot)).address.text;
    append_item(types, slot.type_name());
    append_item(arguments, fmt::format("{} {}{}", slot.type_name(), slot.attributes, value));
  }
  if (callee.is_variadic) append_item(types, "...");
  for (const Type type : callee.variadic_types) append_item(arguments, fmt::format("{:t}", writer.operand(type)));

  std::string target = callee.name;
  if (random.one_in(5)) {
    const std::string cell = writer.module.global_name("target");
    fmt::format_to(std::back_inserter(writer.module.globals), "{} = global ptr {}\n", cell, callee.name);
    target = writer.compute(pointer, "load ptr, ptr {}", cell).text;
  }
  const Slot& result = callee.result;
  const std::string instruction =
      fmt::format("{}call {}{}{} ({}) {}({})", passed.empty() && (first_argument || random.one_in(2)) ? "tail " : "",
                  callee.convention, result.attributes, result.type_name(), types, target, arguments);
  if (result.kind == Slot::Kind::Void) writer.emit("{}", instruction);
  if (result.kind == Slot::Kind::Scalar) writer.publish(writer.compute(result.type, "{}", instruction));
  if (result.kind == Slot::Kind::Aggregate)
    publish_leaves(writer, result.aggregate, writer.compute(boolean, "{}", instruction).text);
  for (const Pointer& object : passed) writer.publish(writer.compute(i64, "load i64, {:t}", object.address));
}

}  // namespace

void write_call(FunctionWriter& writer) { call(writer, choose_signature(writer), std::nullopt); }

void write_recursion(FunctionWriter& caller) {
  constexpr int64_t deepest = 3;
  const Type type = caller.integer_type();
  FunctionWriter writer(caller.module, caller.module.global_name("recursive"), caller.depth);
  const OperandPair parameters{writer.new_value(type), writer.new_value(i32)};
  const auto recurse = [&](FunctionWriter& from, const Value& value, const Value& levels) {
    const char* marker = from.random.one_in(2) ? "tail " : "";
    from.publish(from.compute(type, "{}call {} {}({:t}, {:t})", marker, type, writer.name, value, levels));
  };
  writer.publish(parameters.left);
  const std::array blocks = {writer.new_block(), writer.new_block()};
  writer.emit("br {:t}, label %b{}, label %b{}", writer.compare("eq", parameters.right, {i32, "0"}), blocks[0],
              blocks[1]);
  writer.start(blocks[0]);
  writer.emit("ret {:t}", parameters.left);
  writer.start(blocks[1]);
  write_statements(writer, writer.random.between(1, 4));
  const Value passed = writer.gather({}, type);
  recurse(writer, passed, writer.binary("add", parameters.right, {i32, "-1"}));
  write_statements(writer, writer.random.below(3));
  writer.emit("ret {:t}", writer.gather({}, type));
  fmt::format_to(std::back_inserter(caller.module.functions), "define internal {} {}({:t}, {:t}) {{\n{}}}\n\n", type,
                 writer.name, parameters.left, parameters.right, writer.body());
  const Value levels = caller.binary("and", caller.variable(i32), caller.literal(i32, deepest));
  recurse(caller, caller.variable(type), levels);
}

}  // namespace lockstep::fuzz::gen
