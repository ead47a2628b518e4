#include "fuzz/gen/addresses.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "backend/support/bits.hpp"

namespace lockstep::fuzz::gen {
namespace {

uint64_t alignment_after(uint64_t alignment, uint64_t offset) {
  return uint64_t{1} << std::countr_zero(alignment | offset);
}

Pointer moved(const Pointer& base, Value address, uint64_t farthest, uint64_t stride) {
  return {std::move(address), base.size - farthest, alignment_after(base.alignment, stride), base.is_writable};
}

bool is_constant(const Value& address) { return !address.text.starts_with('%'); }

/// Just past where one or another kind of immediate offset stops reaching.
uint64_t choose_far_offset(Random& random) {
  const uint64_t limit = random.pick(std::array{256, 512, 4096, 8192, 16384, 32768, 65536});
  return limit - object_alignment * random.below(4);
}

std::string random_words(FunctionWriter& writer, uint64_t count) {
  std::string words;
  for (uint64_t index = 0; index < count; ++index) {
    const uint64_t word = writer.random.next();
    fmt::format_to(std::back_inserter(words), "{}i64 {}", index == 0 ? "" : ", ", static_cast<int64_t>(word));
  }
  return words;
}

/// The same address, read from a table of pointers or of offsets, or under another name.
Value refer_indirectly(FunctionWriter& writer, const Value& address) {
  ModuleWriter& module = writer.module;
  const std::string name = module.global_name("link");
  auto out = std::back_inserter(module.globals);
  switch (writer.random.below(3)) {
    case 0: fmt::format_to(out, "{} = hidden alias i8, {:t}\n", name, address); return {pointer, name};
    case 1:
      fmt::format_to(out, "{} = internal global {:t}\n", name, address);
      return writer.compute(pointer, "load ptr, ptr {}", name);
    default:
      fmt::format_to(out,
                     "{0} = private constant i32 trunc (i64 sub (i64 ptrtoint ({1:t} to i64), "
                     "i64 ptrtoint (ptr {0} to i64)) to i32)\n",
                     name, address);
      return {pointer,
              writer.call_intrinsic("ptr", "load.relative.i32", std::array{Value{pointer, name}, Value{i32, "0"}})};
  }
}

Pointer add_variable(FunctionWriter& writer, uint64_t least_bytes, bool is_writable) {
  ModuleWriter& module = writer.module;
  Random& random = writer.random;
  const uint64_t words = divide_up(std::max(least_bytes, object_bytes), 8) + 2 * random.below(6);
  Pointer variable{{pointer, module.global_name("g")}, 8 * words, object_alignment, is_writable};
  const bool is_thread_local = is_writable && module.knows(since::thread_local_address) && random.one_in(8);
  std::string_view kind = is_writable
                              ? random.pick(std::array{"global", "dso_local global", "hidden global", "weak global"})
                              : random.pick(std::array{"constant", "private constant", "internal constant"});
  if (is_thread_local) {
    kind = random.pick(std::array{"thread_local global", "dso_local thread_local global",
                                  "thread_local(initialexec) global", "thread_local(localexec) global",
                                  "hidden thread_local(localdynamic) global"});
  }
  const std::string contents =
      is_writable && random.one_in(8) ? "zeroinitializer" : '[' + random_words(writer, words) + ']';
  fmt::format_to(std::back_inserter(module.globals), "{} = {} [{} x i64] {}, align {}\n", variable.address, kind, words,
                 contents, object_alignment);
  if (is_thread_local) {
    variable.address = writer.intrinsic("threadlocal.address", pointer, {variable.address});
  } else {
    module.variables.push_back(variable);
    if (kind.starts_with("hidden") && random.one_in(2)) variable.address = refer_indirectly(writer, variable.address);
  }
  writer.pointers.push_back(variable);
  return variable;
}

Pointer add_static_alloca(FunctionWriter& writer) {
  Random& random = writer.random;
  const bool is_large = writer.module.has(Feature::LargeFrames) && random.one_in(2);
  const uint64_t padding = is_large ? choose_far_offset(random) : 0;
  const bool is_over_aligned = writer.module.has(Feature::LargeFrames) && random.one_in(3);
  const uint64_t alignment = object_alignment << (is_over_aligned ? random.between(1, 8) : 0);
  Value address = allocate(writer, fmt::format("[{} x i8]", padding + object_bytes), alignment);
  if (is_over_aligned) {
    const Value bits = writer.cast("ptrtoint", address, i64);
    writer.publish(writer.binary("and", bits, {i64, std::to_string(alignment - 1)}));
  }
  if (is_large && random.one_in(2)) {
    address = writer.compute(pointer, "getelementptr inbounds i8, {:t}, i64 {}", address, padding);
  }
  return add_stack_object(writer, address);
}

Pointer choose_base(FunctionWriter& writer, Access access) {
  Random& random = writer.random;
  for (int attempt = 0; attempt < 4 && !random.one_in(12); ++attempt) {
    const std::vector<Pointer>& known = random.one_in(3) ? writer.module.variables : writer.pointers;
    if (known.empty()) continue;
    Pointer base = random.pick(known);
    if (base.size >= access.size && base.alignment >= access.alignment && (base.is_writable || !access.writes))
      return base;
  }
  return access.size <= object_bytes && random.one_in(3)
             ? add_static_alloca(writer)
             : add_variable(writer, access.size, access.writes || !random.one_in(4));
}

uint64_t choose_offset(Random& random, const Pointer& base, Access access) {
  const uint64_t step = random.one_in(4) ? access.alignment : std::max(access.alignment, std::bit_floor(access.size));
  return step * random.below((base.size - access.size) / step + 1);
}

/// A variable index: scaled or not, narrow or wide, counted up from the start or down from the end.
Pointer index_into(FunctionWriter& writer, const Pointer& base, Access access) {
  Random& random = writer.random;
  const uint64_t stride =
      align_up(random.one_in(2) ? access.size : random.pick(std::array{1, 1, 2, 3, 4, 8, 12, 16}), access.alignment);
  const auto mask = static_cast<int64_t>(std::bit_floor((base.size - access.size) / stride + 1) - 1);
  const Type type = integer(random.pick(std::array{8, 16, 32, 32, 32, 64, 64}));
  const bool counts_down = type != i8 && random.one_in(3);
  Value index = writer.variable(type);
  index = writer.binary(counts_down ? "or" : "and", index, writer.literal(type, counts_down ? ~mask : mask));
  if (type != i64 && !random.one_in(4))
    index = counts_down ? writer.cast("sext", index, i64) : writer.convert(index, i64);

  Value address;
  if (counts_down) {
    address = writer.compute(pointer, "getelementptr i8, {:t}, i64 {}", base.address, (mask + 1) * stride);
    address = writer.compute(pointer, "getelementptr [{} x i8], {:t}, {:t}", stride, address, index);
  } else if (random.one_in(3)) {
    address = writer.compute(pointer, "getelementptr inbounds [{} x [{} x i8]], {:t}, i64 0, {:t}", mask + 1, stride,
                             base.address, index);
  } else {
    const char* unsigned_flags = writer.module.knows(since::flags_of_casts_and_addresses) ? "inbounds nuw " : "";
    address = writer.compute(pointer, "getelementptr {}[{} x i8], {:t}, {:t}",
                             random.pick(std::array{"", "inbounds ", unsigned_flags}), stride, base.address, index);
  }
  return moved(base, address, mask * stride, stride);
}

/// Leaves the object and comes back, so that the access has a large or negative offset from a register.
Pointer detour(FunctionWriter& writer, const Pointer& base, Access access) {
  Random& random = writer.random;
  auto distance = static_cast<int64_t>(choose_far_offset(random));
  if (random.one_in(3)) distance = random.one_in(2) ? -distance : -random.between(1, 260);
  const Value away = writer.compute(pointer, "getelementptr i8, {:t}, i64 {}", base.address, -distance);
  const Value hidden = writer.compute(pointer, "freeze {:t}", away);
  const uint64_t offset = choose_offset(random, base, access);
  const Value back =
      writer.compute(pointer, "getelementptr i8, {:t}, i64 {}", hidden, distance + static_cast<int64_t>(offset));
  return moved(base, back, offset, offset);
}

Pointer reshape(FunctionWriter& writer, const Pointer& base, Access access) {
  Random& random = writer.random;
  switch (random.below(12)) {
    case 0: return detour(writer, base, access);
    case 1: {
      const Pointer other = choose_base(writer, access);
      return {writer.select(writer.variable(boolean), base.address, other.address), std::min(base.size, other.size),
              std::min(base.alignment, other.alignment), base.is_writable && other.is_writable};
    }
    case 2: {
      const uint64_t offset = choose_offset(random, base, access);
      const Value sum = writer.binary("add", writer.cast("ptrtoint", base.address, i64), {i64, std::to_string(offset)});
      return moved(base, writer.cast("inttoptr", sum, pointer), offset, offset);
    }
    case 3: {
      constexpr uint64_t member_offset = 16;
      if (base.size < member_offset + access.size) return base;
      const Value member = writer.compute(
          pointer, "getelementptr inbounds {{ i8, i32, {{ i16, i64 }} }}, {:t}, i64 0, i32 2, i32 1", base.address);
      return moved(base, member, member_offset, member_offset);
    }
    case 4:
    case 5:
    case 6:
    case 7: return index_into(writer, base, access);
    default: return advance(writer, base, choose_offset(random, base, access));
  }
}

}  // namespace

Pointer choose_address(FunctionWriter& writer, Access access) {
  Pointer address = choose_base(writer, access);
  for (uint64_t steps = writer.random.pick(std::array{0, 1, 1, 1, 2}); steps > 0; --steps) {
    address = reshape(writer, address, access);
  }
  // Using an address again makes accesses alias, and gives its computation a second user.
  if (writer.random.one_in(2)) writer.pointers.push_back(address);
  return address;
}

Pointer advance(FunctionWriter& writer, const Pointer& base, uint64_t offset) {
  if (offset == 0) return base;
  const Value address =
      is_constant(base.address) && !writer.random.one_in(3)
          ? Value{pointer, fmt::format("getelementptr inbounds (i8, {:t}, i64 {})", base.address, offset)}
          : writer.compute(pointer, "getelementptr inbounds i8, {:t}, i64 {}", base.address, offset);
  return moved(base, address, offset, offset);
}

Value allocate(FunctionWriter& writer, std::string_view type, uint64_t alignment) {
  Value address = writer.new_value(pointer);
  writer.prepend(0, address, fmt::format("alloca {}, align {}", type, alignment));
  return address;
}

Pointer add_stack_object(FunctionWriter& writer, const Value& address) {
  const Value size{i64, std::to_string(object_bytes)};
  const Value not_volatile = writer.literal(boolean, 0);
  if (writer.random.one_in(2)) {
    writer.call_intrinsic("void", "memset.p0.i64", std::array{address, writer.operand(i8), size, not_volatile});
  } else {
    const Value source = add_variable(writer, object_bytes, false).address;
    writer.call_intrinsic("void", "memcpy.p0.p0.i64", std::array{address, source, size, not_volatile});
  }
  return writer.pointers.emplace_back(Pointer{address, object_bytes, object_alignment});
}

}  // namespace lockstep::fuzz::gen
