// Macros work on text, as in GNU as: arguments replace `\name` anywhere in the body, and the result is lexed afresh.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <limits>

#include "backend/mc/assembler/assembly.hpp"

namespace lockstep::mc {
namespace {

constexpr size_t max_parameters = 256;

bool is_operator(const Token& token) {
  return token.kind == TokenKind::Punctuation &&
         std::string_view("+-*/%&|^<>=!").find(token.text.front()) != std::string_view::npos;
}

/// An argument ends at a comma outside parentheses, or at a space that has no operator beside it and is in no
/// brackets. A string alone loses its quotes.
std::string_view read_argument(Statement& statement) {
  const Token* first = statement.cursor;
  int parentheses = 0;
  int brackets = 0;
  for (; !statement.at_end(); statement.take()) {
    const Token& token = statement.peek();
    if (parentheses <= 0 && token.is(',')) break;
    if (&token != first && parentheses <= 0 && brackets <= 0) {
      const Token& before = statement.cursor[-1];
      if (!adjoins(before, token) && !is_operator(before) && !is_operator(token)) break;
    }
    parentheses += static_cast<int>(token.is('(')) - static_cast<int>(token.is(')'));
    brackets += static_cast<int>(token.is('[') || token.is('{')) - static_cast<int>(token.is(']') || token.is('}'));
  }
  const std::string_view text = statement.span(first, statement.cursor);
  return statement.cursor == first + 1 && first->kind == TokenKind::String ? text.substr(1, text.size() - 2) : text;
}

bool is_parameter_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$' || letter == '.';
}

struct Substitution {
  std::string_view name;
  std::string_view value;
};

void substitute(Assembly& assembly, Body body, std::span<const Substitution> substitutions, uint64_t use,
                std::string& out) {
  std::string_view rest = body.text;
  for (size_t mark = rest.find('\\'); mark != std::string_view::npos; mark = rest.find('\\')) {
    out += rest.substr(0, mark);
    rest.remove_prefix(mark + 1);
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_parameter_character));
    const auto known = std::ranges::find(substitutions, name, &Substitution::name);
    if (known != substitutions.end()) {
      out += known->value;
      rest.remove_prefix(name.size());
      assembly.sources.check_room(out.size(), 1, assembly.statement.start);
    } else if (rest.starts_with("()")) {
      rest.remove_prefix(2);
    } else if (rest.starts_with('@') || rest.starts_with('+')) {
      out += std::to_string(rest.starts_with('@') ? assembly.macro_uses : use);
      rest.remove_prefix(1);
    } else {
      out += '\\';
    }
  }
  out += rest;
}

MacroParameter read_parameter(Statement& statement) {
  MacroParameter parameter = {.name = statement.name()};
  if (statement.accept(':')) {
    const std::string qualifier = lowered(statement.peek().text);
    parameter.is_required = qualifier == "req";
    parameter.takes_rest = qualifier == "vararg";
    if (!parameter.is_required && !parameter.takes_rest) statement.fail("expected 'req' or 'vararg'");
    statement.take();
  }
  if (statement.accept('=')) parameter.default_value = read_argument(statement);
  return parameter;
}

// The body is taken first, here and below, so that a faulty heading does not let it be assembled.
void define_macro(Assembly& assembly) {
  Statement& statement = assembly.statement;
  Macro macro = {.body = assembly.sources.capture(statement.start, {".macro"}, {".endm", ".endmacro"})};
  const Origin origin = statement.origin();
  const std::string name = lowered(statement.name());
  for (statement.accept(','); !statement.at_end(); statement.accept(',')) {
    if (!macro.parameters.empty() && macro.parameters.back().takes_rest)
      statement.fail("no parameter can follow a ':vararg'");
    if (macro.parameters.size() == max_parameters)
      statement.fail(fmt::format("a macro has at most {} parameters", max_parameters));
    if (std::ranges::count(macro.parameters, statement.peek().text, &MacroParameter::name) != 0) {
      statement.fail("the macro already has a parameter of this name");
    }
    macro.parameters.push_back(read_parameter(statement));
  }
  if (!assembly.macros.emplace(name, std::move(macro)).second) {
    throw Fault(origin, fmt::format("the macro '{}' is already defined; '.purgem' removes it", name));
  }
}

void purge_macro(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  if (assembly.macros.erase(lowered(assembly.statement.name())) == 0) throw Fault(origin, "there is no such macro");
}

void exit_macro(Assembly& assembly) {
  const auto open_conditionals = assembly.sources.leave_macro();
  if (!open_conditionals) throw Fault(assembly.statement.start, "'.exitm' is outside any macro");
  assembly.conditionals.resize(std::min(*open_conditionals, assembly.conditionals.size()));
}

Body capture_repetition(Assembly& assembly) {
  return assembly.sources.capture(assembly.statement.start, {".rept", ".rep", ".irp", ".irpc"}, {".endr"});
}

void repeat(Assembly& assembly) {
  const Body body = capture_repetition(assembly);
  const auto count = static_cast<uint64_t>(assembly.constant(0, std::numeric_limits<int64_t>::max()));
  assembly.sources.repeat(std::string(body.text), body, assembly.statement.start, count);
}

template <bool ByCharacter>
void iterate(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const Body body = capture_repetition(assembly);
  const std::string name = statement.name();
  std::vector<std::string> texts;
  uint64_t total_bytes = 0;
  const auto add = [&](std::string_view value) {
    const Substitution substitution = {name, value};
    const size_t use = texts.size();
    substitute(assembly, body, {&substitution, 1}, use, texts.emplace_back());
    total_bytes += sizeof(std::string) + texts.back().size();
    assembly.sources.check_room(total_bytes, 1, statement.start);
  };
  for (statement.accept(','); !statement.at_end(); statement.accept(',')) {
    const std::string_view argument = read_argument(statement);
    if (!ByCharacter) add(argument);
    for (size_t index = 0; ByCharacter && index < argument.size(); ++index) add(argument.substr(index, 1));
  }
  if (texts.empty()) add("");
  assembly.sources.read_in_turn(std::move(texts), body, statement.start);
}

void refuse_stray_end(Assembly& assembly) {
  throw Fault(assembly.statement.start, "there is nothing here for this to end");
}

constexpr Directive macro_directive_rows[] = {
    {".macro", define_macro},
    {".purgem", purge_macro},
    {".exitm", exit_macro},
    {".rept", repeat},
    {".rep", repeat},
    {".irp", iterate<false>},
    {".irpc", iterate<true>},
    {".endm", refuse_stray_end},
    {".endmacro", refuse_stray_end},
    {".endr", refuse_stray_end},
};

}  // namespace

std::span<const Directive> macro_directives() { return macro_directive_rows; }

void expand_macro(Assembly& assembly, Macro& macro) {
  Statement& statement = assembly.statement;
  std::vector<Substitution> arguments;
  arguments.reserve(macro.parameters.size());
  for (const MacroParameter& parameter : macro.parameters) arguments.push_back({parameter.name, {}});

  for (size_t position = 0; !statement.at_end(); ++position, statement.accept(',')) {
    if (statement.peek().kind == TokenKind::Identifier && statement.cursor[1].is('=')) {
      position = std::ranges::find(arguments, statement.peek().text, &Substitution::name) - arguments.begin();
      if (position == arguments.size()) statement.fail("the macro has no parameter of this name");
      statement.cursor += 2;
    }
    if (position == arguments.size())
      statement.fail(fmt::format("too many arguments: the macro takes {}", arguments.size()));
    const Token* first = statement.cursor;
    arguments[position].value = read_argument(statement);
    if (macro.parameters[position].takes_rest) {
      statement.skip_rest();
      arguments[position].value = statement.span(first, statement.cursor);
    }
  }
  for (size_t position = 0; position < arguments.size(); ++position) {
    const MacroParameter& parameter = macro.parameters[position];
    if (!arguments[position].value.empty()) continue;
    if (parameter.is_required) statement.fail(fmt::format("the macro needs a value for '{}'", parameter.name));
    arguments[position].value = parameter.default_value;
  }

  std::string text;
  substitute(assembly, macro.body, arguments, macro.uses++, text);
  ++assembly.macro_uses;
  assembly.sources.enter_macro(std::move(text), macro.body, statement.start, assembly.conditionals.size());
}

}  // namespace lockstep::mc
