#include "fuzz/triage/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "backend/ir/text/keywords.hpp"
#include "fuzz/reduce/size.hpp"
#include "fuzz/reduce/surgery.hpp"
#include "fuzz/triage/lines.hpp"

namespace lockstep::fuzz {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;

constexpr std::string_view context_end = " | ";

/// Mirror images share a name, since compilers handle them in one place.
std::string_view name_operation(const ir::Instruction& instruction) {
  const Predicate predicate = instruction.predicate();
  const Opcode opcode = instruction.opcode;
  const bool joins = opcode == Opcode::And || opcode == Opcode::Or || opcode == Opcode::Select;
  if (joins && instruction.type == ir::type::i1) return "logic";
  switch (opcode) {
    case Opcode::ICmp:
      return predicate <= Predicate::Ne    ? "icmp equality"
             : predicate <= Predicate::Ule ? "icmp unsigned"
                                           : "icmp signed";
    case Opcode::FCmp:
      return predicate == Predicate::FFalse || predicate == Predicate::FTrue ? "fcmp constant" : "fcmp";
    case Opcode::Call: break;
    default: return keyword(opcode);
  }
  // clang-format off
  switch (instruction.intrinsic()) {
    case Intrinsic::None: return "call";
    case Intrinsic::FunnelLeft: case Intrinsic::FunnelRight: return "funnel shift";
    case Intrinsic::Fma: case Intrinsic::FMulAdd: return "fma";
    case Intrinsic::MinNum: case Intrinsic::MaxNum: return "minnum or maxnum";
    case Intrinsic::Minimum: case Intrinsic::Maximum: return "minimum or maximum";
    default: return base_name(instruction.intrinsic());
  }
  // clang-format on
}

void add_type_traits(const ir::Types& types, ir::TypeId type, std::vector<std::string>& traits) {
  if (types.is_vector(type)) traits.emplace_back("vector");
  const unsigned width = types.width(types.lane(type));
  if (types.is_float(types.lane(type))) {
    if (width > 64) traits.emplace_back("fp128");
  } else if (width > 64) {
    traits.emplace_back("wide");
  } else if (width > 1 && (width < 8 || !std::has_single_bit(width))) {
    traits.emplace_back("odd width");
  }
}

void add_instruction(const ir::Module& module, Site site, Shape& shape) {
  const ir::Function& function = module[site.function];
  const ir::Instruction& instruction = function[site.instruction];
  std::string_view name = name_operation(instruction);
  // On vectors, the six kinds of arithmetic with an overflow bit are legalised as one.
  if (name.ends_with(".with.overflow") && module.types.is_vector(module.types.member(instruction.type, 0)))
    name = "arithmetic with overflow";
  shape.operations.emplace_back(name);
  add_type_traits(module.types, instruction.type, shape.traits);
  for (const ir::Value operand : function.operands(site.instruction)) {
    add_type_traits(module.types, module.type_of(function, operand), shape.traits);
  }
  for (const auto& [word, mask] : ir::flag_keywords) {
    const bool is_named = std::has_single_bit(mask) && word != "nusw" && mask != ir::flag::is_volatile;
    if (is_named && instruction.has(mask)) shape.traits.emplace_back(word);
  }
}

void sort_uniquely(std::vector<std::string>& names) {
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

Shape describe(const CaseFile& file, bool with_glue) {
  const ir::Module& module = file.module;
  Shape shape;
  for (const Site site : all_sites(module)) {
    const ir::Function& function = module[site.function];
    const Opcode opcode = function[site.instruction].opcode;
    if (opcode == Opcode::Ret || opcode == Opcode::Br) continue;
    if (with_glue || !is_glue(module, function, site.instruction)) add_instruction(module, site, shape);
  }
  const bool has_call = std::ranges::count(shape.operations, "call") != 0;
  for (const ir::Function& function : module.functions) {
    if (function.is_declaration() || (!has_call && &function != &module[file.entry])) continue;
    for (const ir::AttributesId attributes : module[function.signature].parameters) {
      if (module[attributes].has(ir::Attribute::SignExt)) shape.traits.emplace_back("signext");
      if (module[attributes].has(ir::Attribute::ZeroExt)) shape.traits.emplace_back("zeroext");
    }
  }
  sort_uniquely(shape.operations);
  sort_uniquely(shape.traits);
  return shape;
}

/// Whether so many programs have it that it says little of a bug.
bool is_common(const Shape& shape) {
  return shape.operations.size() == 1 && shape.traits.empty() &&
         ir::find_intrinsic("llvm." + shape.operations.front()) == Intrinsic::None;
}

/// Whether all that it does is to extend an argument further, with or without its sign.
bool extends_argument(const Shape& shape) {
  return (shape.operations == std::vector<std::string>{"sext"} ||
          shape.operations == std::vector<std::string>{"zext"}) &&
         std::ranges::any_of(shape.traits,
                             [](const std::string& trait) { return has_any(trait, {"signext", "zeroext"}); });
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), item.size() + 1));
    const size_t first = item.find_first_not_of(" \t)");
    if (first != std::string_view::npos)
      items.emplace_back(item.substr(first, item.find_last_not_of(" \t)") + 1 - first));
  }
  sort_uniquely(items);
  return items;
}

}  // namespace

bool Shape::contains(const Shape& other) const {
  return std::ranges::includes(operations, other.operations) && std::ranges::includes(traits, other.traits);
}

std::string Shape::to_string() const {
  const std::string text = fmt::format("{}", fmt::join(operations, ", "));
  return traits.empty() ? text : fmt::format("{} ({})", text, fmt::join(traits, ", "));
}

Shape shape_of(const CaseFile& file) {
  Shape shape = describe(file, true);
  shape.operations.insert(std::ranges::lower_bound(shape.operations, "ret"), "ret");
  return shape;
}

Shape signature_of(const CaseFile& file) {
  Shape shape = describe(file, false);
  if (shape.operations.empty()) shape = describe(file, true);
  if (shape.operations.empty()) shape.operations = {"ret"};
  if (!is_common(shape)) return shape;
  for (const std::string& name : describe(file, true).operations) {
    if (name == "zext" || name == "sext" || name == "trunc") shape.operations.push_back(name);
  }
  sort_uniquely(shape.operations);
  return shape;
}

bool is_variant(Shape one, Shape other) {
  if (extends_argument(one) && extends_argument(other)) return true;
  // One operation that fails alone is not the bug that needed others beside it, unless those only carried its values.
  const auto is_needed = [&](const std::string& name) {
    constexpr std::array carriers = {"alloca", "br", "call", "getelementptr", "load", "phi", "store", "switch"};
    return name != one.operations.front() && std::ranges::count(carriers, name) == 0;
  };
  if (one.operations.size() == 1 && std::ranges::any_of(other.operations, is_needed)) return false;
  if (one.operations.size() > 1 && other.operations.size() > 1) {
    for (Shape* shape : {&one, &other}) {
      for (std::string& name : shape->operations) name = name.starts_with("icmp") ? "icmp" : name;
      sort_uniquely(shape->operations);
      std::erase_if(shape->traits,
                    [](const std::string& trait) { return has_any(trait, {"width", "wide", "vector"}); });
    }
  }
  return one.contains(other) || other.contains(one);
}

std::string Pattern::to_string() const { return fmt::format("{}{}{}", context, context_end, shape.to_string()); }

std::optional<Pattern> parse_pattern(std::string_view text) {
  const size_t bar = text.rfind(context_end);
  if (bar == std::string_view::npos) return std::nullopt;
  const std::string_view shape = text.substr(bar + context_end.size());
  const size_t bracket = std::min(shape.find('('), shape.size());
  Pattern pattern{
      std::string(text.substr(0, bar)),
      {split_list(shape.substr(0, bracket)), split_list(shape.substr(std::min(bracket + 1, shape.size())))}};
  return pattern.shape.operations.empty() ? std::nullopt : std::optional(std::move(pattern));
}

bool is_wrong_code(std::string_view kind) {
  return kind == "wrong-value" || kind == "wrong-memory" || kind == "fault" || kind == "endless-loop";
}

bool is_telling(std::string_view kind, std::string_view cause) {
  return !is_wrong_code(kind) && kind != "bad-object" && !cause.ends_with(without_message);
}

std::string context_of(std::string_view family, std::string_view kind, std::string_view cause) {
  if (!is_wrong_code(kind)) return fmt::format("{}: {}", family, cause);
  return fmt::format("{}: wrong code{}", family, cause.ends_with(only_jointly) ? only_jointly : "");
}

}  // namespace lockstep::fuzz
