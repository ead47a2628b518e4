#include "fuzz/gen/values.hpp"

#include <algorithm>

namespace lockstep::fuzz::gen {

std::string Type::name() const {
  if (lanes != 0) return fmt::format("<{} x {}>", lanes, lane());
  if (is_integer()) return suffix();
  if (!is_float()) return "ptr";
  if (width == 32) return "float";
  return width == 64 ? "double" : "fp128";
}

std::string Type::suffix() const {
  if (lanes != 0) return fmt::format("v{}{}", lanes, lane().suffix());
  if (kind == Kind::Pointer) return "p0";
  return (is_float() ? 'f' : 'i') + std::to_string(width);
}

}  // namespace lockstep::fuzz::gen

fmt::format_context::iterator fmt::formatter<lockstep::fuzz::gen::Type>::format(lockstep::fuzz::gen::Type type,
                                                                                format_context& context) {
  const std::string name = type.name();
  return std::copy(name.begin(), name.end(), context.out());
}

fmt::format_context::iterator fmt::formatter<lockstep::fuzz::gen::Value>::format(
    const lockstep::fuzz::gen::Value& value, format_context& context) const {
  auto out = context.out();
  if (typed) {
    out = formatter<lockstep::fuzz::gen::Type>::format(value.type, context);
    *out++ = ' ';
  }
  return std::copy(value.text.begin(), value.text.end(), out);
}
