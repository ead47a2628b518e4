#include "backend/mc/assembler/assembler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/mc/assembler/assembly.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::mc {
namespace {

constexpr unsigned max_passes = 20;
constexpr size_t max_errors = 100'000;

class DirectiveTable {
 public:
  enum class Group : uint8_t { Conditional, Data, Other };
  struct Entry {
    void (*run)(Assembly&);
    Group group;
  };

  DirectiveTable() {
    add(conditional_directives(), Group::Conditional);
    add(data_directives(), Group::Data);
    for (const auto others : {section_directives(), symbol_directives(), macro_directives(), instruction_directives(),
                              unwind_directives(), file_directives()}) {
      add(others, Group::Other);
    }
  }

  const Entry* find(std::string_view name) const {
    Name found = names_.find(name);
    if (!found) found = names_.find(lowered(name));
    return found ? &entries_[found] : nullptr;
  }

  std::string explain_unknown(std::string_view name) const {
    NearestName nearest(name);
    for (const Name known : entries_.ids()) nearest.offer(names_[known]);
    if (nearest.best().empty()) return fmt::format("unknown directive '{}'", name);
    return fmt::format("unknown directive '{}'; did you mean '{}'?", name, nearest.best());
  }

 private:
  void add(std::span<const Directive> directives, Group group) {
    for (const Directive& directive : directives) {
      if (names_.intern(directive.name) != entries_.add({directive.run, group})) {
        throw std::logic_error(fmt::format("the directive {} is listed twice", directive.name));
      }
    }
  }

  Interner names_;
  IdVector<Name, Entry> entries_;
};

Macro* find_macro(Assembly& assembly, std::string_view name) {
  if (assembly.macros.empty()) return nullptr;
  const auto macro = assembly.macros.find(lowered(name));
  return macro == assembly.macros.end() ? nullptr : &macro->second;
}

/// In `load :lo12:x`, the colon starts a macro's argument.
bool is_at_label(Assembly& assembly) {
  const Token* name = assembly.statement.cursor;
  if (name->kind == TokenKind::End || !name[1].is(':')) return false;
  return adjoins(name[0], name[1]) || find_macro(assembly, name->text) == nullptr;
}

void run_directive(Assembly& assembly, const DirectiveTable::Entry& directive) {
  assembly.statement.take();
  if (directive.group == DirectiveTable::Group::Data && !assembly.sections.current) return;
  directive.run(assembly);
  assembly.statement.expect_end();
}

void run_statement(Assembly& assembly, const DirectiveTable& directives) {
  Statement& statement = assembly.statement;
  for (; is_at_label(assembly); statement.cursor += 2) {
    statement.start = statement.origin();
    if (!assembly.is_skipping() && assembly.sections.current) assembly.symbols.define_label(statement.peek());
  }
  if (statement.at_end()) return;
  const Token& head = statement.peek();
  statement.start = statement.origin();
  assembly.out.set_origin(statement.start);

  const DirectiveTable::Entry* directive = head.text.starts_with('.') ? directives.find(head.text) : nullptr;
  if (assembly.is_skipping()) {
    if (directive != nullptr && directive->group == DirectiveTable::Group::Conditional)
      run_directive(assembly, *directive);
  } else if (statement.cursor[1].is('=')) {
    const std::string name = statement.name();
    statement.take();
    assign_symbol(assembly, name);
    statement.expect_end();
  } else if (directive != nullptr) {
    run_directive(assembly, *directive);
  } else if (head.kind != TokenKind::Identifier) {
    statement.fail("expected a label, a directive or an instruction");
  } else if (Macro* macro = find_macro(assembly, head.text)) {
    statement.take();
    expand_macro(assembly, *macro);
  } else if (statement.cursor[1].text.starts_with('.') && lowered(statement.cursor[1].text) == ".req") {
    statement.cursor += 2;
    define_register_alias(assembly, head.text);
  } else if (head.text.starts_with('.')) {
    statement.fail(directives.explain_unknown(head.text));
  } else {
    assemble_instruction(assembly);
  }
}

/// Reports what the file left open, and emits what waited for its end.
void end_pass(Assembly& assembly, std::vector<StreamError>& errors) {
  UnwindState& unwind = assembly.unwind;
  for (const Conditional& open : assembly.conditionals) errors.push_back({open.origin, "no '.endif' ends this"});
  if (unwind.open) errors.push_back({unwind.open->origin, "no '.cfi_endproc' ends this"});
  for (StreamError& error : assembly.symbols.missing_labels()) errors.push_back(std::move(error));

  emit_literal_pools(assembly);
  define_late_aliases(assembly);
  if (unwind.wants_eh_frame && !unwind.frames.empty()) {
    emit_eh_frame(assembly.out, std::move(unwind.frames), assembly.dialect.stack_pointer_column);
  }
}

/// False if a limit ended the pass.
bool run_pass(Assembly& assembly, const DirectiveTable& directives, std::vector<StreamError>& errors) {
  while (assembly.sources.next(assembly.statement)) {
    try {
      run_statement(assembly, directives);
    } catch (const Fault& fault) {
      errors.push_back({fault.origin, fault.what()});
      if (fault.is_fatal) return false;
    } catch (const InputError& error) {
      errors.push_back({assembly.statement.start, error.diagnostics().front().message});
    }
    if (errors.size() + assembly.out.errors().size() + assembly.warnings.size() >= max_errors) {
      errors.push_back({assembly.statement.base + assembly.statement.tokens.back().offset,
                        fmt::format("stopping after {} errors and warnings", max_errors)});
      return false;
    }
  }
  end_pass(assembly, errors);
  return true;
}

/// Corrects the guesses, and returns the origin of one that was wrong.
std::optional<Origin> correct_guesses(Assembly& assembly, std::vector<StreamError>& errors) {
  std::optional<Origin> wrong;
  for (Guess& guess : std::span(assembly.guesses).first(assembly.guesses_used)) {
    const auto value = assembly.out.layout().constant(guess.expression);
    if (!value)
      errors.push_back({guess.origin, "expected a number, or the distance between two labels of one section"});
    if (value && *value != guess.value) wrong = guess.origin;
    guess.value = value.value_or(0);
  }
  return wrong;
}

/// Corrects the numbers that instructions took ahead of their definitions, and returns a use of one that changed.
std::optional<Origin> correct_later_numbers(Assembly& assembly) {
  std::optional<Origin> wrong;
  const Layout& layout = assembly.out.layout();
  for (const auto& [name, origin] : assembly.awaited_names) {
    const ExpressionId reference = assembly.out.expressions().reference(assembly.out.symbol(name));
    if (const std::optional<int64_t> value = layout.constant(reference)) {
      const auto [known, is_new] = assembly.later_numbers.emplace(name, *value);
      if (is_new || known->second != *value) wrong = origin;
      known->second = *value;
    } else if (assembly.later_numbers.erase(name) != 0) {
      wrong = origin;
    }
  }
  return wrong;
}

/// Only the first error at a place is kept: the others follow from it, or repeat it.
std::vector<Diagnostic> in_source_order(const Sources& sources, const std::vector<StreamError>& errors,
                                        const std::vector<StreamError>& warnings) {
  std::map<std::tuple<Origin, Origin, Severity>, const StreamError*> ordered;
  for (const StreamError& error : errors)
    ordered.try_emplace({sources.in_root(error.origin), error.origin, Severity::Error}, &error);
  for (const StreamError& warning : warnings) {
    ordered.try_emplace({sources.in_root(warning.origin), warning.origin, Severity::Warning}, &warning);
  }
  std::vector<Diagnostic> diagnostics;
  for (const auto& [place, message] : ordered) {
    if (diagnostics.size() > max_errors) break;
    diagnostics.push_back(sources.diagnose(message->origin, message->message, std::get<Severity>(place)));
  }
  return diagnostics;
}

}  // namespace

Assembled assemble(const SourceFile& source, const InstructionSet& set, const Dialect& dialect,
                   const std::function<std::unique_ptr<Streamer>()>& make_streamer, const AssemblerOptions& options) {
  const DirectiveTable directives;
  std::vector<Guess> guesses;
  LaterNumbers later_numbers;
  for (unsigned pass = 1;; ++pass) {
    const std::unique_ptr<Streamer> out = make_streamer();
    Sources sources(source, options.include_dirs);
    Assembly assembly(sources, *out, set, dialect, guesses, later_numbers);
    for (const auto& [name, value] : options.defined_symbols)
      out->assign(out->symbol(name), out->expressions().constant(value));

    std::vector<StreamError> errors;
    Assembled result;
    if (run_pass(assembly, directives, errors)) {
      const std::optional<Origin> wrong_size = correct_guesses(assembly, errors);
      const std::optional<Origin> wrong_number = correct_later_numbers(assembly);
      if (const auto wrong = wrong_size ? wrong_size : wrong_number) {
        if (pass < max_passes) continue;
        errors.push_back(
            {*wrong, fmt::format("this size depends on itself: it has not settled after {} passes", max_passes)});
      }
      result.output = out->finish();
    }
    errors.insert(errors.end(), out->errors().begin(), out->errors().end());
    result.failed = !errors.empty();
    result.diagnostics = in_source_order(sources, errors, assembly.warnings);
    return result;
  }
}

}  // namespace lockstep::mc
