// Each stand-in is an ordinary host function. `adapt` reads its parameter types and moves the values as AAPCS64 does.

#include "oracle/emulator/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <gnu/lib-names.h>

#include <algorithm>
#include <cfloat>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <tuple>
#include <type_traits>

#include "backend/support/bits.hpp"

namespace lockstep::oracle {
namespace {

#if LDBL_MANT_DIG == 113
using Quad = long double;
#else
using Quad = __float128;
#endif
using Signed128 = __int128_t;
using Unsigned128 = __uint128_t;
using Library = std::map<std::string, LibraryFunction, std::less<>>;

template <typename Type>
constexpr bool in_vector_register = std::is_floating_point_v<Type> || std::is_same_v<Type, Quad>;

struct Memory {
  const GuestMemory& guest;

  const uint8_t* read(uint64_t address, uint64_t size) const {
    return checked(guest.readable(address, size), "read", address, size);
  }
  uint8_t* write(uint64_t address, uint64_t size) const {
    return checked(guest.writable(address, size), "write", address, size);
  }
  template <typename Value>
  void store(uint64_t address, Value value) const {
    std::memcpy(write(address, sizeof value), &value, sizeof value);
  }
  std::string_view string(uint64_t address) const {
    uint64_t length = 0;
    while (*read(address + length, 1) != 0) ++length;
    return {reinterpret_cast<const char*>(read(address, length)), length};
  }

  template <typename Byte>
  static Byte* checked(Byte* bytes, std::string_view access, uint64_t address, uint64_t size) {
    if (bytes == nullptr) throw LibraryFault(fmt::format("bad {} of {} bytes at {:#x}", access, size, address));
    return bytes;
  }
};

struct ArgumentReader {
  const LibraryCall& call;
  unsigned next_general = 0;
  unsigned next_vector = 0;

  template <typename Type>
  Type take() {
    if constexpr (std::is_same_v<Type, Memory>) {
      return {call.memory};
    } else {
      Type value;
      if constexpr (in_vector_register<Type>) {
        std::memcpy(&value, &call.before.v[next_vector++], sizeof value);
      } else {
        const unsigned count = divide_up(sizeof value, sizeof(uint64_t));
        next_general = align_up(next_general, count) + count;
        std::memcpy(&value, &call.before.x[next_general - count], sizeof value);
      }
      return value;
    }
  }
};

template <typename Result, typename... Parameters>
LibraryFunction adapt(Result (*function)(Parameters...)) {
  return [function](const LibraryCall& call) {
    ArgumentReader reader{call};
    const std::tuple<Parameters...> arguments{reader.take<Parameters>()...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
    } else {
      // The rest of the register keeps its noise.
      const Result result = std::apply(function, arguments);
      void* destination = in_vector_register<Result> ? static_cast<void*>(call.after.v.data()) : call.after.x.data();
      std::memcpy(destination, &result, sizeof result);
    }
  };
}

uint64_t move_bytes(Memory memory, uint64_t to, uint64_t from, uint64_t size) {
  if (size != 0) std::memmove(memory.write(to, size), memory.read(from, size), size);
  return to;
}

uint64_t copy_bytes(Memory memory, uint64_t to, uint64_t from, uint64_t size) {
  if (to != from && std::max(to, from) - std::min(to, from) < size) throw LibraryFault("overlapping ranges");
  return move_bytes(memory, to, from, size);
}

uint64_t set_bytes(Memory memory, uint64_t to, int byte, uint64_t size) {
  if (size != 0) std::memset(memory.write(to, size), byte, size);
  return to;
}

int compare_bytes(Memory memory, uint64_t left, uint64_t right, uint64_t size) {
  return size == 0 ? 0 : std::memcmp(memory.read(left, size), memory.read(right, size), size);
}

uint64_t find_byte(Memory memory, uint64_t start, uint8_t byte, uint64_t size) {
  for (uint64_t offset = 0; offset < size; ++offset) {
    if (*memory.read(start + offset, 1) == byte) return start + offset;
  }
  return 0;
}

void add_memory_functions(Library& library) {
  library["memcpy"] = adapt(copy_bytes);
  library["memmove"] = adapt(move_bytes);
  library["memset"] = adapt(set_bytes);
  library["memcmp"] = library["bcmp"] = adapt(compare_bytes);
  library["memchr"] = adapt(find_byte);
  library["strlen"] = adapt(+[](Memory memory, uint64_t text) { return memory.string(text).size(); });
  library["strcmp"] = adapt(
      +[](Memory memory, uint64_t left, uint64_t right) { return memory.string(left).compare(memory.string(right)); });
}

template <typename Integer>
Integer divide(Integer dividend, Integer divisor) {
  if (divisor == 0) throw LibraryFault("division by zero");
  return dividend / divisor;
}

template <typename Integer>
Integer remainder(Integer dividend, Integer divisor) {
  return dividend - divide(dividend, divisor) * divisor;
}

void add_integer_functions(Library& library) {
  constexpr unsigned shift_mask = 127;
  library["__udivti3"] = adapt(divide<Unsigned128>);
  library["__umodti3"] = adapt(remainder<Unsigned128>);
  library["__divti3"] = adapt(divide<Signed128>);
  library["__modti3"] = adapt(remainder<Signed128>);
  library["__multi3"] = adapt(+[](Unsigned128 left, Unsigned128 right) { return left * right; });
  library["__muloti4"] = adapt(+[](Memory memory, Signed128 left, Signed128 right, uint64_t overflowed) {
    Signed128 product = 0;
    memory.store<int>(overflowed, __builtin_mul_overflow(left, right, &product));
    return product;
  });
  library["__ashlti3"] = adapt(+[](Unsigned128 value, unsigned amount) { return value << (amount & shift_mask); });
  library["__lshrti3"] = adapt(+[](Unsigned128 value, unsigned amount) { return value >> (amount & shift_mask); });
  library["__ashrti3"] = adapt(+[](Signed128 value, unsigned amount) { return value >> (amount & shift_mask); });
}

template <typename To, typename From>
To convert(From value) {
  return static_cast<To>(value);
}

/// Saturates, because the guest may convert any number so long as it ignores the poison that results.
template <typename Integer, typename Float>
Integer to_integer(Float number) {
  constexpr bool is_signed = static_cast<Integer>(-1) < Integer{1};
  constexpr auto largest = static_cast<Integer>(~Unsigned128{0} >> (128 - 8 * sizeof(Integer) + is_signed));
  constexpr Integer smallest = is_signed ? ~largest : 0;
  constexpr Integer half_range = largest / 2 + 1;
  const Quad value = number;
  if (value <= static_cast<Quad>(smallest)) return smallest;
  return value < 2 * static_cast<Quad>(half_range) ? static_cast<Integer>(value) : largest;
}

template <typename Float, typename Signed, typename Unsigned>
void add_conversions(Library& library, std::string_view float_mode, std::string_view integer_mode) {
  library[fmt::format("__fix{}{}", float_mode, integer_mode)] = adapt(to_integer<Signed, Float>);
  library[fmt::format("__fixuns{}{}", float_mode, integer_mode)] = adapt(to_integer<Unsigned, Float>);
  library[fmt::format("__float{}{}", integer_mode, float_mode)] = adapt(convert<Float, Signed>);
  library[fmt::format("__floatun{}{}", integer_mode, float_mode)] = adapt(convert<Float, Unsigned>);
}

template <int IfUnordered>
int compare_quads(Quad left, Quad right) {
  if (left == right) return 0;
  if (left < right) return -1;
  return left > right ? 1 : IfUnordered;
}

/// Rounds as libgcc's does: square and multiply, then one division.
template <typename Float>
Float integer_power(Float base, int exponent) {
  Float result = 1;
  for (uint64_t rest = std::abs(int64_t{exponent}); rest != 0; rest >>= 1, base *= base) {
    if ((rest & 1) != 0) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

void add_soft_float_functions(Library& library) {
  add_conversions<float, Signed128, Unsigned128>(library, "sf", "ti");
  add_conversions<double, Signed128, Unsigned128>(library, "df", "ti");
  add_conversions<Quad, Signed128, Unsigned128>(library, "tf", "ti");
  add_conversions<Quad, int64_t, uint64_t>(library, "tf", "di");
  add_conversions<Quad, int32_t, uint32_t>(library, "tf", "si");
  library["__powisf2"] = adapt(integer_power<float>);
  library["__powidf2"] = adapt(integer_power<double>);
  library["__powitf2"] = adapt(integer_power<Quad>);
  library["__extendsftf2"] = adapt(convert<Quad, float>);
  library["__extenddftf2"] = adapt(convert<Quad, double>);
  library["__trunctfsf2"] = adapt(convert<float, Quad>);
  library["__trunctfdf2"] = adapt(convert<double, Quad>);
  library["__addtf3"] = adapt(+[](Quad left, Quad right) { return left + right; });
  library["__subtf3"] = adapt(+[](Quad left, Quad right) { return left - right; });
  library["__multf3"] = adapt(+[](Quad left, Quad right) { return left * right; });
  library["__divtf3"] = adapt(+[](Quad left, Quad right) { return left / right; });
  library["__eqtf2"] = library["__netf2"] = library["__lttf2"] = library["__letf2"] = adapt(compare_quads<1>);
  library["__gttf2"] = library["__getf2"] = adapt(compare_quads<-1>);
  library["__unordtf2"] = adapt(+[](Quad left, Quad right) -> int { return compare_quads<2>(left, right) == 2; });
}

/// Found by name, because <math.h> declares the binary128 functions to some compilers only.
template <typename Function>
Function* host_function(const std::string& name) {
  static void* const libm = dlopen(LIBM_SO, RTLD_NOW);
  void* function = dlsym(libm, name.c_str());
  if (function == nullptr) throw std::logic_error(fmt::format("the host's libm has no {}", name));
  return reinterpret_cast<Function*>(function);
}

/// The guest's long double is binary128, whatever the host's is.
template <typename Float>
void add_math_functions(Library& library, const std::string& guest_suffix, const std::string& host_suffix) {
  const auto add = [&]<typename Function>(std::type_identity<Function>, std::initializer_list<const char*> names) {
    for (const char* name : names) library[name + guest_suffix] = adapt(host_function<Function>(name + host_suffix));
  };
  add(std::type_identity<Float(Float)>(),
      {"acos", "acosh", "asin",  "asinh", "atan", "atanh",     "cbrt", "ceil",  "cos",   "cosh", "erf",
       "exp",  "exp10", "exp2",  "expm1", "fabs", "floor",     "log",  "log10", "log1p", "log2", "nearbyint",
       "rint", "round", "trunc", "sin",   "sinh", "roundeven", "sqrt", "tan",   "tanh"});
  add(std::type_identity<Float(Float, Float)>(), {"atan2", "copysign", "fdim", "fmax", "fmaximum", "fmin", "fminimum",
                                                  "fmod", "hypot", "nextafter", "pow", "remainder"});
  add(std::type_identity<Float(Float, Float, Float)>(), {"fma"});
  add(std::type_identity<Float(Float, int)>(), {"ldexp", "scalbn"});
  add(std::type_identity<int64_t(Float)>(), {"llrint", "llround", "lrint", "lround"});

  // These give part of their result through pointers.
  static auto* const split_exponent = host_function<Float(Float, int*)>("frexp" + host_suffix);
  static auto* const split_whole = host_function<Float(Float, Float*)>("modf" + host_suffix);
  static auto* const sine = host_function<Float(Float)>("sin" + host_suffix);
  static auto* const cosine = host_function<Float(Float)>("cos" + host_suffix);
  library["frexp" + guest_suffix] = adapt(+[](Memory memory, Float value, uint64_t destination) {
    int exponent = 0;
    const Float fraction = split_exponent(value, &exponent);
    memory.store(destination, exponent);
    return fraction;
  });
  library["modf" + guest_suffix] = adapt(+[](Memory memory, Float value, uint64_t destination) {
    Float whole = 0;
    const Float fraction = split_whole(value, &whole);
    memory.store(destination, whole);
    return fraction;
  });
  library["sincos" + guest_suffix] = adapt(+[](Memory memory, Float angle, uint64_t to_sine, uint64_t to_cosine) {
    memory.store(to_sine, sine(angle));
    memory.store(to_cosine, cosine(angle));
  });
}

/// libgcc's out-of-line atomics, such as __aarch64_ldadd4_acq. They zero-extend the value that they return.
void add_atomic_functions(Library& library) {
  using Update = uint64_t (*)(uint64_t old, uint64_t operand);
  const std::pair<const char*, Update> updates[] = {
      {"swp", [](uint64_t /*old*/, uint64_t operand) { return operand; }},
      {"ldadd", [](uint64_t old, uint64_t operand) { return old + operand; }},
      {"ldclr", [](uint64_t old, uint64_t operand) { return old & ~operand; }},
      {"ldeor", [](uint64_t old, uint64_t operand) { return old ^ operand; }},
      {"ldset", [](uint64_t old, uint64_t operand) { return old | operand; }},
  };
  for (const char* ordering : {"relax", "acq", "rel", "acq_rel"}) {
    for (const unsigned size : {1, 2, 4, 8, 16}) {
      const size_t words = divide_up(size, sizeof(uint64_t));
      library[fmt::format("__aarch64_cas{}_{}", size, ordering)] = [=](const LibraryCall& call) {
        uint8_t* bytes = Memory{call.memory}.write(call.before.x[2 * words], size);
        call.after.x[0] = 0;
        std::memcpy(call.after.x.data(), bytes, size);
        if (std::memcmp(bytes, call.before.x.data(), size) == 0) std::memcpy(bytes, &call.before.x[words], size);
      };
      if (words > 1) continue;
      for (const auto& [name, update] : updates) {
        library[fmt::format("__aarch64_{}{}_{}", name, size, ordering)] = [size,
                                                                           apply = update](const LibraryCall& call) {
          uint8_t* bytes = Memory{call.memory}.write(call.before.x[1], size);
          call.after.x[0] = 0;
          std::memcpy(call.after.x.data(), bytes, size);
          const uint64_t updated = apply(call.after.x[0], call.before.x[0]);
          std::memcpy(bytes, &updated, size);
        };
      }
    }
  }
}

Library make_library() {
  Library library;
  add_memory_functions(library);
  add_integer_functions(library);
  add_soft_float_functions(library);
  add_math_functions<float>(library, "f", "f");
  add_math_functions<double>(library, "", "");
  add_math_functions<Quad>(library, "l", "f128");
  add_atomic_functions(library);
  return library;
}

}  // namespace

const LibraryFunction* find_library_function(std::string_view name) {
  static const Library library = make_library();
  const auto found = library.find(name);
  return found == library.end() ? nullptr : &found->second;
}

}  // namespace lockstep::oracle
