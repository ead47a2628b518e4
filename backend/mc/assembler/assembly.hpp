#pragma once

// The state of one pass over a file, which the directives share.
//
// Every item gets its size when it is read, so labels are final at once. Where a size depends on a later label
// (`.uleb128 end - start`, `.space end - start`), the pass takes the value that the pass before found, and the file is
// read again until no such guess is wrong. An operand that no fixup can fill takes a later `.equ` in the same way.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "backend/mc/assembler/dialect.hpp"
#include "backend/mc/assembler/sources.hpp"
#include "backend/mc/assembler/statement.hpp"
#include "backend/mc/assembler/symbols.hpp"
#include "backend/mc/assembler/unwind.hpp"
#include "backend/mc/parse.hpp"

namespace lockstep::mc {

struct Guess {
  int64_t value = 0;
  /// A LEB128 number never shrinks from one pass to the next, or padding could make the passes go round in circles.
  unsigned least_bytes = 0;
  ExpressionId expression;
  Origin origin = 0;
};

/// The numbers that an earlier pass found for names that instructions use before their definitions.
using LaterNumbers = std::map<std::string, int64_t, std::less<>>;

struct SectionChoice {
  SectionId current = SectionId(0);
  SectionId previous = SectionId(0);
};

struct Conditional {
  Origin origin = 0;
  bool is_active = false;
  /// A branch has been chosen, or none may be.
  bool is_decided = false;
  bool has_else = false;
};

struct MacroParameter {
  std::string name;
  std::string default_value;
  bool is_required = false;
  bool takes_rest = false;
};

struct Macro {
  std::vector<MacroParameter> parameters;
  Body body;
  uint64_t uses = 0;
};

/// The values of `ldr x0, =value` that wait for `.ltorg` or the end of the file.
struct LiteralPool {
  struct Entry {
    SymbolId label;
    ExpressionId value;
    unsigned bytes = 0;
    Origin origin = 0;
  };

  std::vector<Entry> entries;
  /// By size, symbol and addend.
  std::map<std::tuple<unsigned, SymbolId, int64_t>, SymbolId> labels;
};

/// From `.symver` or `.weakref`: what it means depends on whether the file ever defines `target`.
struct LateAlias {
  SymbolId alias;
  SymbolId target;
  bool is_weak_reference = false;
  Origin origin = 0;
};

struct Assembly {
  Assembly(Sources& input, Streamer& output, const InstructionSet& initial, const Dialect& target,
           std::vector<Guess>& earlier_guesses, LaterNumbers& earlier_numbers)
      : sources(input),
        out(output),
        dialect(target),
        set(initial),
        parser(std::in_place, initial),
        guesses(earlier_guesses),
        later_numbers(earlier_numbers) {}

  // Each reads an expression at the statement's cursor.
  Value value();
  int64_t constant();
  int64_t constant(int64_t least, int64_t greatest);
  /// For a size: it may depend on later labels.
  Guess& size();
  SymbolId symbol() { return symbols.named(statement.name()); }

  const Section& section(SectionId id) const { return out.layout().sections()[id].description; }
  bool is_skipping() const { return !conditionals.empty() && !conditionals.back().is_active; }

  Sources& sources;
  Streamer& out;
  const Dialect& dialect;
  Statement statement;
  Symbols symbols = Symbols(out, statement);
  std::vector<StreamError> warnings;

  InstructionSet set;
  std::optional<InstParser> parser;
  std::unordered_map<std::string, std::string_view> register_aliases;
  /// Keeps the text of tokens that were respelled, or in which an alias was replaced.
  Interner spellings;
  bool has_warned_of_misalignment = false;
  std::map<SectionId, LiteralPool> pools;

  /// `current` is none in a debug section, whose contents are dropped.
  SectionChoice sections;
  std::vector<SectionChoice> section_stack;
  bool has_ident = false;
  std::vector<LateAlias> late_aliases;
  UnwindState unwind;

  std::vector<Conditional> conditionals;
  std::unordered_map<std::string, Macro> macros;
  uint64_t macro_uses = 0;

  std::vector<Guess>& guesses;
  size_t guesses_used = 0;
  Guess known_size;
  LaterNumbers& later_numbers;
  /// The names in instructions that did not parse as written, each with its first use.
  std::map<std::string, Origin> awaited_names;
};

struct Directive {
  std::string_view name;
  /// The cursor is after the name.
  void (*run)(Assembly& assembly);
};

/// Those that are obeyed even where a condition is false.
std::span<const Directive> conditional_directives();
/// Those that put bytes in the current section.
std::span<const Directive> data_directives();
std::span<const Directive> section_directives();
std::span<const Directive> symbol_directives();
std::span<const Directive> macro_directives();
std::span<const Directive> instruction_directives();
std::span<const Directive> unwind_directives();
std::span<const Directive> file_directives();

/// After `name =`.
void assign_symbol(Assembly& assembly, const std::string& name);
void advance_to(Assembly& assembly);
void define_late_aliases(Assembly& assembly);
void expand_macro(Assembly& assembly, Macro& macro);
void assemble_instruction(Assembly& assembly);
/// After `name .req`.
void define_register_alias(Assembly& assembly, std::string_view name);
void emit_literal_pools(Assembly& assembly);

}  // namespace lockstep::mc
