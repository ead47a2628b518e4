#include <algorithm>
#include <array>
#include <bit>

#include "backend/support/bits.hpp"
#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

constexpr unsigned widest_access = 256;
/// Past where compilers stop expanding a copy in line.
constexpr uint64_t longest_copy = 300;

/// Whole bytes only: the padding of any other width is unspecified, and these bytes may be read as anything.
Type choose_memory_type(FunctionWriter& writer) {
  if (writer.module.has(Feature::Floats) && writer.random.one_in(3)) return writer.float_type();
  if (writer.random.one_in(2)) return integer(8U << writer.random.below(4));
  return integer(align_up(writer.integer_type(widest_access).width, 8));
}

const char* choose_volatility(Random& random) { return random.one_in(10) ? "volatile " : ""; }

Value load(FunctionWriter& writer, Type type, const Pointer& from) {
  Value value = writer.compute(type, "load {}{}, {:t}, align {}", choose_volatility(writer.random), type, from.address,
                               from.alignment);
  value.has_exact_bits = true;
  return value;
}

void store(FunctionWriter& writer, const Value& value, const Pointer& to) {
  const Value exact = writer.with_exact_bits(value);
  writer.emit("store {}{:t}, {:t}, align {}", choose_volatility(writer.random), exact, to.address, to.alignment);
}

Value compute_read_modify_write(FunctionWriter& writer, Type type, const Value& address) {
  constexpr std::array operations = {"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"};
  const Value operand = writer.operand(type);
  const char* operation = writer.random.pick(operations);
  const char* ordering = writer.random.pick(std::array{"monotonic", "acquire", "release", "acq_rel", "seq_cst"});
  return writer.compute(type, "atomicrmw {} {:t}, {:t} {}, align {}", operation, address, operand, ordering,
                        type.bytes());
}

/// On a slot of its own, because the result may be any NaN.
void write_float_atomic(FunctionWriter& writer) {
  const Type type = floating(32U << writer.random.below(2));
  const Value slot = allocate(writer, type.name(), type.bytes());
  writer.emit("store atomic {:t}, {:t} release, align {}", writer.operand(type), slot, type.bytes());
  const char* operation = writer.random.pick(std::array{"xchg", "fadd", "fsub"});
  writer.publish(writer.compute(type, "atomicrmw {} {:t}, {:t} seq_cst", operation, slot, writer.operand(type)));
  writer.publish(writer.compute(type, "load atomic {}, {:t} acquire, align {}", type, slot, type.bytes()));
}

void write_compare_exchange(FunctionWriter& writer, Type type, const Pointer& target) {
  Random& random = writer.random;
  // An arbitrary expectation would almost never be met.
  const Value expected = random.one_in(3) ? writer.operand(type) : load(writer, type, target);
  const Value replacement = writer.operand(type);
  const char* orderings = random.pick(std::array{"monotonic monotonic", "acquire acquire", "release monotonic",
                                                 "acq_rel acquire", "seq_cst seq_cst", "monotonic seq_cst"});
  const Value pair = writer.compute(type, "cmpxchg {:t}, {:t}, {:t} {}, align {}", target.address, expected,
                                    replacement, orderings, type.bytes());
  if (!random.one_in(3)) writer.publish(writer.compute(type, "extractvalue {{ {}, i1 }} {}, 0", type, pair));
  if (!random.one_in(3)) writer.publish(writer.compute(boolean, "extractvalue {{ {}, i1 }} {}, 1", type, pair));
}

}  // namespace

void write_load(FunctionWriter& writer) {
  const Type type = choose_memory_type(writer);
  const Value value = load(writer, type, choose_address(writer, {.size = type.bytes()}));
  const bool extends = type.is_integer() && type.width < 64 && writer.random.one_in(2);
  writer.publish(extends ? writer.convert(value, writer.random.one_in(2) ? i32 : i64) : value);
}

void write_store(FunctionWriter& writer) {
  const Type type = choose_memory_type(writer);
  const Pointer target = choose_address(writer, {.size = type.bytes(), .writes = true});
  // A load just before the store must not be moved or folded past it.
  const bool reads_first = writer.random.one_in(4);
  const Value old = reads_first ? load(writer, type, target) : Value();
  store(writer, writer.operand(type), target);
  if (reads_first) writer.publish(old);
  if (writer.random.one_in(4)) writer.publish(load(writer, integer(8 * std::bit_floor(type.bytes())), target));
}

/// Neighbours that a compiler may pair or merge.
void write_adjacent_accesses(FunctionWriter& writer) {
  Random& random = writer.random;
  const Type type = choose_memory_type(writer);
  const uint64_t count = std::min<uint64_t>(random.between(2, 4), object_bytes / type.bytes());
  const bool writes = random.one_in(2);
  const bool descends = random.one_in(3);
  const Pointer base = choose_address(writer, {.size = count * type.bytes(), .writes = writes});
  for (uint64_t step = 0; step < count; ++step) {
    const Pointer element = advance(writer, base, (descends ? count - 1 - step : step) * type.bytes());
    if (writes && !random.one_in(6)) {
      store(writer, writer.operand(type), element);
    } else {
      writer.publish(load(writer, type, element));
    }
  }
}

void write_memory_intrinsic(FunctionWriter& writer) {
  Random& random = writer.random;
  const uint64_t limit = random.below(random.one_in(4) ? longest_copy : object_bytes + 1);
  const uint64_t room = std::max<uint64_t>(limit, 1);
  const Type size_type = random.one_in(4) ? i32 : i64;
  Value size = writer.literal(size_type, limit);
  const bool is_variable = random.one_in(3);
  if (is_variable) size = writer.binary("and", writer.variable(size_type), size);
  const char* form = !is_variable && writer.module.knows(since::inline_memset) && random.one_in(5) ? ".inline" : "";
  const Value is_volatile = writer.literal(boolean, random.one_in(8) ? 1 : 0);
  const Value target = choose_address(writer, {.size = room, .writes = true}).address;
  if (random.one_in(3)) {
    const std::array arguments = {target, writer.operand(i8), size, is_volatile};
    writer.call_intrinsic("void", fmt::format("memset{}.p0.{}", form, size_type), arguments);
    return;
  }
  // Only constants are known not to overlap the target.
  const Pointer source = choose_address(writer, {.size = room});
  const bool is_apart = !source.is_writable && source.address.text.starts_with('@');
  writer.call_intrinsic("void",
                        fmt::format("{}{}.p0.p0.{}", is_apart ? "memcpy" : "memmove", is_apart ? form : "", size_type),
                        std::array{target, source.address, size, is_volatile});
}

/// A slot that only ever holds one type may hold any: an odd width, a NaN or a pointer. Passes can promote it.
void write_spill_and_reload(FunctionWriter& writer) {
  Random& random = writer.random;
  if (random.one_in(4)) {
    Pointer saved = choose_address(writer, {});
    const Value slot = allocate(writer, "ptr", 8);
    writer.emit("store {:t}, {:t}", saved.address, slot);
    saved.address = writer.compute(pointer, "load {}ptr, {:t}", choose_volatility(random), slot);
    writer.pointers.push_back(saved);
    return writer.publish(load(writer, i8, saved));
  }
  const Type type = writer.scalar_type();
  const Value slot = allocate(writer, type.name(), 16);
  writer.emit("store {:t}, {:t}", writer.operand(type), slot);
  if (writer.module.has(Feature::Branches) && random.one_in(2)) {
    const Label update = writer.new_block();
    const Label after = writer.new_block();
    const Value replacement = writer.operand(type);
    writer.emit("br {:t}, label %b{}, label %b{}", choose_condition(writer), update, after);
    writer.start(update);
    writer.emit("store {:t}, {:t}", replacement, slot);
    writer.emit("br label %b{}", after);
    writer.start(after);
  }
  writer.publish(writer.compute(type, "load {}{}, {:t}", choose_volatility(random), type, slot));
}

/// Only what does not depend on where the object lies.
void write_pointer_arithmetic(FunctionWriter& writer) {
  Random& random = writer.random;
  constexpr int64_t reach = 15;
  const Pointer base = choose_address(writer, {.size = reach + 1, .alignment = object_alignment});
  const Value offset = writer.binary("and", writer.variable(i64), {i64, std::to_string(reach)});
  const Value inner = writer.compute(pointer, "getelementptr inbounds i8, {:t}, {:t}", base.address, offset);
  switch (random.below(4)) {
    case 0: {
      const OperandPair bits{writer.cast("ptrtoint", inner, i64), writer.cast("ptrtoint", base.address, i64)};
      return writer.publish(writer.binary("sub", bits.left, bits.right));
    }
    case 1: {
      const Value other =
          random.one_in(4) ? Value{pointer, "null"} : advance(writer, base, random.below(reach)).address;
      return writer.publish(writer.compare(random.pick(std::array{"eq", "ne", "ult", "uge", "ugt"}), inner, other));
    }
    case 2: {
      const Value rounded{pointer, writer.call_intrinsic("ptr", "ptrmask.p0.i64", std::array{inner, Value{i64, "-4"}})};
      return writer.publish(load(writer, i32, {.address = rounded, .alignment = 4}));
    }
    default:
      writer.call_intrinsic("void", "prefetch.p0",
                            std::array{inner, Value{i32, std::to_string(random.below(2))},
                                       Value{i32, std::to_string(random.below(4))}, Value{i32, "1"}});
  }
}

/// An object that lives for a few statements: a dynamic alloca, or a static one between lifetime markers.
void write_stack_scope(FunctionWriter& writer) {
  Random& random = writer.random;
  const size_t outer_pointers = writer.pointers.size();
  const bool is_dynamic = !random.one_in(3);
  const bool restores = is_dynamic && random.one_in(2);
  const Value saved = restores ? writer.intrinsic("stacksave", pointer, {}) : Value();
  Value address;
  if (is_dynamic) {
    const Type type = random.one_in(2) ? i32 : i64;
    const Value extra = writer.binary("and", writer.variable(type), {type, "63"});
    const Value count = writer.binary("add", extra, {type, std::to_string(object_bytes)});
    const char* element = random.pick(std::array{"i8", "i32", "[3 x i8]"});
    const uint64_t alignment = object_alignment << (random.one_in(4) ? random.below(4) : 0);
    address = writer.compute(pointer, "alloca {}, {:t}, align {}", element, count, alignment);
  } else {
    address = allocate(writer, fmt::format("[{} x i8]", object_bytes), object_alignment);
    writer.call_intrinsic("void", "lifetime.start.p0", std::array{address});
  }
  const Pointer object = add_stack_object(writer, address);
  store(writer, writer.variable(i64), advance(writer, object, 4));
  write_statements(writer, random.below(10));
  writer.publish(load(writer, i64, advance(writer, object, random.below(12))));
  if (restores) writer.call_intrinsic("void", "stackrestore.p0", std::array{saved});
  if (!is_dynamic) writer.call_intrinsic("void", "lifetime.end.p0", std::array{address});
  writer.pointers.resize(outer_pointers);
}

void write_atomic(FunctionWriter& writer) {
  Random& random = writer.random;
  if (writer.module.has(Feature::Floats) && random.one_in(6)) return write_float_atomic(writer);
  const uint64_t kind = random.below(10);
  if (kind == 0) {
    const char* scope = random.one_in(4) ? R"(syncscope("singlethread") )" : "";
    return writer.emit("fence {}{}", scope, random.pick(std::array{"acquire", "release", "acq_rel", "seq_cst"}));
  }
  const Type type = integer(8U << random.below(writer.module.has(Feature::WideIntegers) ? 5 : 4));
  // Even a load needs writable memory, because one of 128 bits is an exclusive pair.
  const Pointer target = choose_address(writer, {.size = type.bytes(), .alignment = type.bytes(), .writes = true});
  if (kind < 3) {
    const char* ordering = random.pick(std::array{"unordered", "monotonic", "acquire", "seq_cst"});
    writer.publish(
        writer.compute(type, "load atomic {}, {:t} {}, align {}", type, target.address, ordering, type.bytes()));
  } else if (kind < 5) {
    const char* ordering = random.pick(std::array{"unordered", "monotonic", "release", "seq_cst"});
    writer.emit("store atomic {:t}, {:t} {}, align {}", writer.operand(type), target.address, ordering, type.bytes());
  } else if (kind < 7) {
    write_compare_exchange(writer, type, target);
  } else {
    const Value old = compute_read_modify_write(writer, type, target.address);
    if (!random.one_in(4)) writer.publish(old);
  }
}

}  // namespace lockstep::fuzz::gen
