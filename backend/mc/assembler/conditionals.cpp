#include <algorithm>
#include <functional>

#include "backend/mc/assembler/assembly.hpp"

namespace lockstep::mc {
namespace {

using Test = bool (*)(Assembly&);

template <typename Comparison>
bool against_zero(Assembly& assembly) {
  return Comparison()(assembly.constant(), 0);
}

bool is_defined(Assembly& assembly) { return assembly.symbols.is_defined(assembly.symbol()); }

bool is_blank(Assembly& assembly) {
  const bool blank = assembly.statement.at_end();
  assembly.statement.skip_rest();
  return blank;
}

bool texts_agree(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const Token* first = statement.cursor;
  while (!statement.at_end() && !statement.peek().is(',')) statement.take();
  const std::string_view left = statement.span(first, statement.cursor);
  statement.expect(',');
  first = statement.cursor;
  statement.skip_rest();
  return left == statement.span(first, statement.cursor);
}

bool strings_agree(Assembly& assembly) {
  const std::string left = assembly.statement.string();
  assembly.statement.expect(',');
  return left == assembly.statement.string();
}

/// If the test is faulty, no branch is taken.
void decide(Assembly& assembly, Test test, bool wanted) {
  Conditional& conditional = assembly.conditionals.back();
  conditional.is_active = false;
  if (conditional.is_decided) return assembly.statement.skip_rest();
  conditional.is_decided = true;
  conditional.is_decided = conditional.is_active = test(assembly) == wanted;
}

template <Test Condition, bool Wanted = true>
void open(Assembly& assembly) {
  assembly.conditionals.push_back({.origin = assembly.statement.start, .is_decided = assembly.is_skipping()});
  decide(assembly, Condition, Wanted);
}

Conditional& innermost(Assembly& assembly) {
  if (assembly.conditionals.empty()) throw Fault(assembly.statement.start, "no '.if' comes before this");
  return assembly.conditionals.back();
}

bool always(Assembly& /*assembly*/) { return true; }

template <Test Condition>
void next_branch(Assembly& assembly) {
  Conditional& conditional = innermost(assembly);
  if (conditional.has_else) throw Fault(assembly.statement.start, "only '.endif' can follow '.else'");
  conditional.has_else = Condition == always;
  decide(assembly, Condition, true);
}

void close(Assembly& assembly) {
  innermost(assembly);
  assembly.conditionals.pop_back();
}

constexpr Directive conditional_directive_rows[] = {
    {".if", open<against_zero<std::not_equal_to<>>>},
    {".ifne", open<against_zero<std::not_equal_to<>>>},
    {".ifeq", open<against_zero<std::equal_to<>>>},
    {".iflt", open<against_zero<std::less<>>>},
    {".ifle", open<against_zero<std::less_equal<>>>},
    {".ifgt", open<against_zero<std::greater<>>>},
    {".ifge", open<against_zero<std::greater_equal<>>>},
    {".ifdef", open<is_defined>},
    {".ifndef", open<is_defined, false>},
    {".ifnotdef", open<is_defined, false>},
    {".ifb", open<is_blank>},
    {".ifnb", open<is_blank, false>},
    {".ifc", open<texts_agree>},
    {".ifnc", open<texts_agree, false>},
    {".ifeqs", open<strings_agree>},
    {".ifnes", open<strings_agree, false>},
    {".elseif", next_branch<against_zero<std::not_equal_to<>>>},
    {".else", next_branch<always>},
    {".endif", close},
};

}  // namespace

std::span<const Directive> conditional_directives() { return conditional_directive_rows; }

}  // namespace lockstep::mc
