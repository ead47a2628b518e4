#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "backend/mc/assembler/assembly.hpp"

namespace lockstep::mc {
namespace {

constexpr int64_t max_word = std::numeric_limits<uint32_t>::max();

/// With the line table gone (`.loc` is dropped), the other debug sections would describe nothing.
bool is_dropped(std::string_view name) { return name.starts_with(".debug_") || name.starts_with(".zdebug_"); }

void enter(Assembly& assembly, const Section& section) {
  assembly.out.switch_section(section);
  assembly.sections = {assembly.out.layout().current(), assembly.sections.current};
}

void restore(Assembly& assembly, SectionChoice choice) {
  assembly.sections = choice;
  if (choice.current) assembly.out.switch_section(assembly.section(choice.current));
}

void refuse_subsection(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  if (assembly.constant() != 0) throw Fault(origin, "subsections are not supported; use a section such as .text.cold");
}

void enter_standard(Assembly& assembly, std::string_view name) {
  enter(assembly, standard_section(name));
  if (!assembly.statement.at_end()) refuse_subsection(assembly);
}

uint32_t read_flags(Assembly& assembly, Section& section) {
  const Origin origin = assembly.statement.origin();
  uint32_t flags = 0;
  for (const char letter : assembly.statement.string()) {
    const auto* known = std::ranges::find(section_flag_letters, letter, &SectionFlagLetter::letter);
    if (known != std::end(section_flag_letters)) {
      flags |= known->flag;
    } else if (letter == '?') {
      const Section& current = assembly.section(assembly.out.layout().current());
      section.group = current.group;
      section.comdat = current.comdat;
    } else {
      throw Fault(origin, fmt::format("unknown section flag '{}'; the flags are a e o w x G M R S T and ?", letter));
    }
  }
  return flags;
}

SectionType read_type(Assembly& assembly) {
  Statement& statement = assembly.statement;
  if (!statement.accept('@')) statement.accept('%');
  if (statement.peek().kind == TokenKind::Integer) return static_cast<SectionType>(assembly.constant(0, max_word));
  const Origin origin = statement.origin();
  const auto* known = std::ranges::find(section_type_names, lowered(statement.name()), &SectionTypeName::name);
  if (known != std::end(section_type_names)) return known->type;
  throw Fault(origin, "expected progbits, nobits, note, init_array, fini_array, preinit_array or a number");
}

bool accept_keyword(Statement& statement, std::string_view keyword) {
  if (!statement.peek().is(',') || lowered(statement.cursor[1].text) != keyword) return false;
  statement.cursor += 2;
  return true;
}

/// `"flags"[, @type[, entry size][, linked symbol][, group[, comdat]][, unique, number]]`
void read_attributes(Assembly& assembly, Section& section) {
  Statement& statement = assembly.statement;
  const uint32_t flags = read_flags(assembly, section);
  const auto operand_follows = [&](uint32_t flag, std::string_view what) {
    if ((flags & flag) != 0 && !statement.accept(','))
      statement.fail(fmt::format("these flags need a type, then {}", what));
    return (flags & flag) != 0;
  };
  section.flags |= flags & ~(section_flag::group | section_flag::link_order);
  if (statement.accept(',')) section.type = read_type(assembly);
  if (operand_follows(section_flag::merge, "the size of an item")) section.entry_size = assembly.constant(1, max_word);
  if (operand_follows(section_flag::link_order, "a symbol"))
    section.linked_to = assembly.symbols.named(statement.word());
  if (operand_follows(section_flag::group, "the group's name")) {
    section.group = assembly.symbols.named(statement.word());
    section.comdat = accept_keyword(statement, "comdat");
  }
  if (accept_keyword(statement, "unique")) {
    statement.expect(',');
    section.unique.index = assembly.constant(0, max_word - 1);
  }
}

void section(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const std::string name = statement.word();
  if (is_dropped(name)) {
    assembly.sections = {SectionId(), assembly.sections.current};
    return statement.skip_rest();
  }
  Section wanted = standard_section(name);
  const bool has_attributes = statement.accept(',');
  const Origin origin = statement.origin();
  if (has_attributes && statement.peek().kind == TokenKind::Integer) refuse_subsection(assembly);
  if (has_attributes && !statement.at_end()) read_attributes(assembly, wanted);
  enter(assembly, wanted);
  const Section& actual = assembly.section(assembly.sections.current);
  if (has_attributes && wanted.flags != standard_section(name).flags &&
      (actual.flags != wanted.flags || actual.entry_size != wanted.entry_size)) {
    throw Fault(origin, fmt::format("section '{}' was first given other flags or another item size", name));
  }
}

void push_section(Assembly& assembly) {
  assembly.section_stack.push_back(assembly.sections);
  section(assembly);
}

void pop_section(Assembly& assembly) {
  if (assembly.section_stack.empty()) throw Fault(assembly.statement.start, "no '.pushsection' comes before this");
  restore(assembly, assembly.section_stack.back());
  assembly.section_stack.pop_back();
}

void ident(Assembly& assembly) {
  const std::string text = (assembly.has_ident ? "" : std::string(1, '\0')) + assembly.statement.string() + '\0';
  assembly.has_ident = true;
  assembly.out.switch_section(
      {.name = ".comment", .flags = section_flag::merge | section_flag::strings, .entry_size = 1});
  assembly.out.bytes(text);
  restore(assembly, assembly.sections);
}

constexpr Directive section_directive_rows[] = {
    {".text", [](Assembly& assembly) { enter_standard(assembly, ".text"); }},
    {".data", [](Assembly& assembly) { enter_standard(assembly, ".data"); }},
    {".bss", [](Assembly& assembly) { enter_standard(assembly, ".bss"); }},
    {".rodata", [](Assembly& assembly) { enter_standard(assembly, ".rodata"); }},
    {".section", section},
    {".subsection", refuse_subsection},
    {".pushsection", push_section},
    {".popsection", pop_section},
    {".previous",
     [](Assembly& assembly) { restore(assembly, {assembly.sections.previous, assembly.sections.current}); }},
    {".ident", ident},
};

}  // namespace

std::span<const Directive> section_directives() { return section_directive_rows; }

}  // namespace lockstep::mc
