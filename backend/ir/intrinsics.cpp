#include "backend/ir/intrinsics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backend/ir/names.hpp"
#include "backend/ir/types.hpp"

namespace lockstep::ir {
namespace {

struct Description {
  std::string_view name;
  std::string_view shape;
};

#define LOCKSTEP_DESCRIPTION(enumerator, name, shape) Description{name, shape},
constexpr std::array descriptions = {Description{}, LOCKSTEP_INTRINSICS(LOCKSTEP_DESCRIPTION)};
#undef LOCKSTEP_DESCRIPTION

const Description& describe(Intrinsic intrinsic) { return descriptions.at(static_cast<size_t>(intrinsic)); }

std::string mangle(const Types& types, TypeId type) {
  switch (types.kind(type)) {
    case TypeKind::Pointer: return "p0";
    case TypeKind::BFloat: return "bf16";
    case TypeKind::Integer: return fmt::format("i{}", types.width(type));
    case TypeKind::Vector: return fmt::format("v{}{}", types.count(type), mangle(types, types.element(type)));
    default: return fmt::format("f{}", types.width(type));
  }
}

/// Whether a part of a name spells a type, such as "i32" or "p0i8", and is not a word, such as "inline".
bool spells_type(std::string_view part) {
  if (part.starts_with("bf")) part.remove_prefix(1);
  return part.size() >= 2 && std::string_view("ifpv").find(part[0]) != std::string_view::npos && is_digit(part[1]);
}

/// Holds a function type against a shape, and spells the types that the capitals stand for.
class ShapeMatcher {
 public:
  ShapeMatcher(const Types& types, std::string_view shape) : types_(types), rest_(shape) {}

  bool match_function(TypeId function) {
    if (types_.is_variadic(function) || !match(types_.result(function)) || next() != ':') return false;
    return match_all(types_.members(function)) && rest_.empty() && is_consistent();
  }
  const std::string& suffix() const { return suffix_; }

 private:
  char next() {
    if (rest_.starts_with('#')) rest_.remove_prefix(1);
    if (rest_.empty()) return '\0';
    const char letter = rest_[0];
    rest_.remove_prefix(1);
    return letter;
  }
  bool match_all(std::span<const TypeId> list) {
    return std::ranges::all_of(list, [&](TypeId type) { return match(type); });
  }
  static bool bind(TypeId& variable, TypeId type) {
    if (!variable) variable = type;
    return variable == type;
  }
  bool bind_spelled(TypeId& variable, TypeId type) {
    if (!variable) suffix_ += "." + mangle(types_, type);
    return bind(variable, type);
  }

  bool match(TypeId type) {
    const TypeId lane = types_.lane(type);
    switch (next()) {
      case 'I': return types_.is_integer(lane) && bind_spelled(integer_, type);
      case 'J': return types_.is_integer(lane) && bind_spelled(second_integer_, type);
      case 'F': return types_.is_float(lane) && bind_spelled(float_, type);
      case 'V': return lane != type && types_.is_integer(lane) && bind_spelled(vector_, type);
      case 'W': return lane != type && types_.is_float(lane) && bind_spelled(vector_, type);
      case 'P': suffix_ += ".p0"; return type == type::ptr;
      case 'A': return types_.width(type) != 0 && bind_spelled(integer_, type);
      case 'X': return types_.width(type) != 0 && bind_spelled(vector_, type);
      case 'Y': return types_.width(type) != 0 && bind_spelled(other_, type);
      case 't': return lane == type::i8 && types_.count(type) == 16;
      case 'h':
        return lane != type && types_.is_integer(lane) && types_.count(type) == types_.count(vector_) &&
               2 * types_.width(type) == types_.width(vector_);
      case 'e': return bind(element_, type);
      case 'b': return lane == type::i1 && bind(boolean_, type);
      case 'v': return type == type::void_type;
      case 'p': return type == type::ptr;
      case 'm': return type == type::metadata;
      case 'd': return type == type::f64;
      case '1': return type == type::i1;
      case '8': return type == type::i8;
      case 'w': return type == type::i32;
      case 'x': return type == type::i64;
      case '{':
        return types_.kind(type) == TypeKind::Struct && !types_.is_packed(type) && match_all(types_.members(type)) &&
               next() == '}';
      default: return false;
    }
  }

  bool is_consistent() const {
    const auto same_lanes = [&](TypeId one, TypeId other) { return !one || types_.count(one) == types_.count(other); };
    if (element_ && element_ != types_.element(vector_)) return false;
    const TypeId shaped = integer_ ? integer_ : float_ ? float_ : vector_;
    return same_lanes(boolean_, shaped) && same_lanes(second_integer_, integer_);
  }

  const Types& types_;
  std::string_view rest_;
  std::string suffix_;
  TypeId integer_, second_integer_, float_, vector_, other_, element_, boolean_;
};

/// What the letters of a shape cannot say.
bool meets_special_rules(const Types& types, Intrinsic intrinsic, TypeId function) {
  const TypeId result = types.result(function);
  const std::span<const TypeId> parameters = types.members(function);
  const std::string_view shape = describe(intrinsic).shape;
  if (shape.find_first_of("Pp") != std::string_view::npos) {
    if (types.is_vector(result) ||
        std::ranges::any_of(parameters, [&](TypeId type) { return types.is_vector(type); })) {
      return false;
    }
  }
  if (shape == "I:F") return types.count(result) == types.count(parameters[0]);
  switch (intrinsic) {
    case Intrinsic::ByteSwap: return types.width(types.lane(result)) % 16 == 0;
    case Intrinsic::SCmp:
    case Intrinsic::UCmp: return types.width(types.lane(result)) >= 2;
    case Intrinsic::PtrMask: return parameters[1] == type::i64;
    case Intrinsic::PartialReduceAdd:
      return types.is_vector(parameters[1]) && types.lane(parameters[1]) == types.lane(result) &&
             types.count(parameters[1]) % types.count(result) == 0;
    case Intrinsic::CountTrailingZeroLanes: return !types.is_vector(result);
    case Intrinsic::NeonUMull:
    case Intrinsic::NeonSMull:
      return types.width(result) == 128 && types.count(result) >= 2 && types.count(result) <= 8;
    case Intrinsic::NeonTbl1:
    case Intrinsic::NeonTbx1:
      return types.lane(result) == type::i8 && (types.count(result) == 8 || types.count(result) == 16);
    default: return true;
  }
}

}  // namespace

std::string_view base_name(Intrinsic intrinsic) { return describe(intrinsic).name; }

Intrinsic find_intrinsic(std::string_view name) {
  if (!name.starts_with("llvm.")) return Intrinsic::None;
  name.remove_prefix(std::string_view("llvm.").size());
  size_t end = name.find('.');
  while (end != std::string_view::npos && !spells_type(name.substr(end + 1))) end = name.find('.', end + 1);
  const auto* found = std::ranges::find(descriptions, name.substr(0, end), &Description::name);
  return found == descriptions.end() ? Intrinsic::None : static_cast<Intrinsic>(found - descriptions.begin());
}

std::string mangled_name(const Types& types, Intrinsic intrinsic, TypeId function_type) {
  ShapeMatcher matcher(types, describe(intrinsic).shape);
  if (!matcher.match_function(function_type) || !meets_special_rules(types, intrinsic, function_type)) return {};
  return fmt::format("llvm.{}{}", base_name(intrinsic), matcher.suffix());
}

bool needs_constant(Intrinsic intrinsic, size_t parameter) {
  std::string_view rest = describe(intrinsic).shape;
  rest.remove_prefix(rest.find(':') + 1);
  for (; parameter > 0 && !rest.empty(); --parameter) rest.remove_prefix(rest[0] == '#' ? 2 : 1);
  return rest.starts_with('#');
}

}  // namespace lockstep::ir
