#include "fuzz/proof/narrow.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <span>

#include "backend/support/bits.hpp"

namespace lockstep::fuzz {
namespace {

/// Each defines %{r} of type {t} from {a} and {b}, and may use other names that start with %{r}.
struct Operation {
  std::string text;
  /// Its declaration, if it calls an intrinsic.
  std::string declaration;
};

constexpr std::array<std::string_view, 13> instructions = {"add",  "sub",  "mul",  "and",  "or",   "xor", "shl",
                                                           "lshr", "ashr", "udiv", "sdiv", "urem", "srem"};
constexpr size_t division_count = 4;

Operation instruction(std::string_view name) { return {fmt::format("%{{r}} = {} {{t}} {{a}}, {{b}}", name)}; }

/// `arguments` and `parameters` follow the first.
Operation intrinsic(std::string_view name, std::string_view arguments, std::string_view parameters) {
  return {fmt::format("%{{r}} = call {{t}} @llvm.{}.{{t}}({{t}} {{a}}{})", name, arguments),
          fmt::format("declare {{t}} @llvm.{}.{{t}}({{t}}{})\n", name, parameters)};
}

std::vector<Operation> list_operations() {
  std::vector<Operation> all;
  all.reserve(instructions.size());
  for (const std::string_view name : instructions) all.push_back(instruction(name));
  for (const char* predicate : {"eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"}) {
    all.push_back({fmt::format(
        "%{{r}}.c = icmp {} {{t}} {{a}}, {{b}}\n  %{{r}} = select i1 %{{r}}.c, {{t}} -1, {{t}} 0", predicate)});
  }
  for (const char* name : {"smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"}) {
    all.push_back(intrinsic(name, ", {t} {b}", ", {t}"));
  }
  for (const char* name : {"fshl", "fshr"}) {
    for (const char* arguments : {", {t} {a}, {t} {b}", ", {t} {b}, {t} {b}"})
      all.push_back(intrinsic(name, arguments, ", {t}, {t}"));
  }
  for (const char* name : {"sadd", "uadd", "ssub", "usub", "smul", "umul"}) {
    const std::string callee = fmt::format("{{{{{{t}}, i1}}}} @llvm.{}.with.overflow.{{t}}", name);
    all.push_back({fmt::format("%{{r}}.p = call {}({{t}} {{a}}, {{t}} {{b}})\n"
                               "  %{{r}}.c = extractvalue {{{{{{t}}, i1}}}} %{{r}}.p, 1\n"
                               "  %{{r}} = select i1 %{{r}}.c, {{t}} -1, {{t}} 0",
                               callee),
                   fmt::format("declare {}({{t}}, {{t}})\n", callee)});
  }
  for (const char* name : {"abs", "ctlz", "cttz"}) all.push_back(intrinsic(name, ", i1 false", ", i1"));
  for (const char* name : {"ctpop", "bitreverse"}) all.push_back(intrinsic(name, "", ""));
  return all;
}

struct Use {
  Operation operation;
  std::string left;
  std::string right;
};

/// Use number N defines %rN, and the last is returned. There is a line for every value of the parameters %x0 and so on,
/// with noise in the bits of each register that the parameter leaves unspecified.
std::string write_program(unsigned width, unsigned parameters, std::span<const Use> uses) {
  const std::string type = fmt::format("i{}", width);
  std::string text;
  for (uint64_t input = 0; input >> (width * parameters) == 0; ++input) {
    text += "; args:";
    for (unsigned number = 0; number < parameters; ++number) {
      text += fmt::format(" {}", hash_combine(input, number) << width | extract_bits(input, number * width, width));
    }
    text += '\n';
  }
  text += fmt::format("define {} @f(", type);
  for (unsigned number = 0; number < parameters; ++number)
    text += fmt::format("{}{} %x{}", number == 0 ? "" : ", ", type, number);
  text += ") {\n";
  for (size_t number = 0; number < uses.size(); ++number) {
    const Use& use = uses[number];
    text += "  " +
            fmt::format(fmt::runtime(use.operation.text), fmt::arg("r", fmt::format("r{}", number)),
                        fmt::arg("t", type), fmt::arg("a", use.left), fmt::arg("b", use.right)) +
            '\n';
  }
  text += fmt::format("  ret {} %r{}\n}}\n", type, uses.size() - 1);
  return text + fmt::format(fmt::runtime(uses.back().operation.declaration), fmt::arg("t", type));
}

std::string constant(uint64_t value, unsigned width) { return std::to_string(sign_extend(value, width)); }

/// Stores each as an i64 and as an i32.
std::string write_constants(const std::function<uint64_t(uint64_t)>& value_of, uint64_t count) {
  std::string text = fmt::format("; args:\n@out = global [{} x i64] zeroinitializer\ndefine i64 @f() {{\n", 2 * count);
  for (uint64_t number = 0; number < 2 * count; ++number) {
    const unsigned width = number % 2 == 0 ? 64 : 32;
    text += fmt::format("  store volatile i{} {}, ptr getelementptr (i64, ptr @out, i64 {})\n", width,
                        constant(value_of(number / 2), width), number);
  }
  return text + "  ret i64 0\n}\n";
}

/// Materialisation asks only whether each 16-bit group is zeros, ones, or the same as another, and whether the whole is
/// a logical immediate. So these have every such shape, and every rotated run of ones.
void add_constants(std::vector<NarrowProgram>& programs) {
  static constexpr std::array<uint64_t, 8> groups = {0, 0xffff, 1, 0x8000, 0x00ff, 0x5555, 0x1234, 0xfedc};
  constexpr uint64_t each = 256;
  for (uint64_t first = 0; first < 4096; first += each) {
    const auto grouped = [first](uint64_t number) {
      uint64_t value = 0;
      for (unsigned group = 0; group < 4; ++group)
        value |= groups[extract_bits(first + number, 3 * group, 3)] << 16 * group;
      return value;
    };
    const auto run = [first](uint64_t number) {
      return std::rotl(low_mask((first + number) / 64), static_cast<int>(number % 64));
    };
    programs.push_back({"constants", [=] { return write_constants(grouped, each); }});
    programs.push_back({"constants", [=] { return write_constants(run, each); }});
  }
}

}  // namespace

std::vector<NarrowProgram> narrow_programs() {
  std::vector<NarrowProgram> programs;
  const auto add = [&](std::string_view family, unsigned width, unsigned parameters, const std::vector<Use>& uses) {
    programs.push_back({family, [=] { return write_program(width, parameters, uses); }});
  };
  for (const Operation& operation : list_operations()) {
    for (unsigned width = 1; width <= 5; ++width) add("legalisation", width, 2, {{operation, "%x0", "%x1"}});
    for (uint64_t value = 0; value < 8 && operation.text.find("{b}") != std::string::npos; ++value) {
      add("combines", 3, 1, {{operation, "%x0", constant(value, 3)}});
      add("combines", 3, 1, {{operation, constant(value, 3), "%x0"}});
    }
  }
  for (const std::string_view inner : instructions) {
    for (const std::string_view outer : instructions) {
      add("combines", 3, 2, {{instruction(inner), "%x0", "%x1"}, {instruction(outer), "%r0", "%x1"}});
      add("combines", 3, 2, {{instruction(inner), "%x0", "%x1"}, {instruction(outer), "%x0", "%r0"}});
      for (const char* second : {"2", "3"})
        add("combines", 6, 1, {{instruction(inner), "%x0", "2"}, {instruction(outer), "%r0", second}});
    }
  }
  for (const std::string_view name : std::span(instructions).last(division_count)) {
    for (uint64_t divisor = 1; divisor < 256; ++divisor)
      add("division", 8, 1, {{instruction(name), "%x0", constant(divisor, 8)}});
  }
  add_constants(programs);
  return programs;
}

}  // namespace lockstep::fuzz
