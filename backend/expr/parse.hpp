#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "backend/expr/expr.hpp"

namespace lockstep::expr {

struct Input {
  std::string_view name;
  unsigned width = 64;
  /// The bits in each of its lanes; zero if it is one lane.
  unsigned element = 0;
};

/// What an expression may name, and what it must give.
struct Signature {
  std::span<const Input> inputs;
  /// 1 for a condition; 0 takes any width.
  unsigned result_width = 0;
  /// Asked about names that are not inputs. May be empty.
  std::function<std::optional<uint64_t>(std::string_view)> constants;
};

struct SyntaxError : std::runtime_error {
  SyntaxError(size_t position, const std::string& message) : std::runtime_error(message), offset(position) {}
  /// Into the expression's text.
  size_t offset;
};

/// The line of the text that holds the offset, and under it a caret, each after a newline and two spaces.
std::string point_into(std::string_view text, size_t offset);

/// Appends the expression's nodes to the pool. Throws SyntaxError, and then leaves the pool as it was.
Expr parse(std::string_view text, const Signature& signature, std::vector<Node>& pool);

}  // namespace lockstep::expr
