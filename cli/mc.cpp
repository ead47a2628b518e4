#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "backend/aarch64/dialect.hpp"
#include "backend/aarch64/relocations.hpp"
#include "backend/mc/assembler/assembler.hpp"
#include "backend/mc/assembler/disassembler.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/target.hpp"

namespace lockstep::cli {
namespace {

void check_triple(std::string_view triple) {
  const std::string_view architecture = triple.substr(0, triple.find('-'));
  const auto mentions = [&](std::string_view part) { return triple.find(part) != std::string_view::npos; };
  const bool is_elf =
      std::ranges::none_of(std::array{"apple", "darwin", "macho", "windows", "win32", "ilp32"}, mentions);
  if ((architecture != "aarch64" && architecture != "arm64") || !is_elf) {
    throw InputError(fmt::format(
        "unsupported triple '{}': the target is little-endian LP64 ELF, such as aarch64-linux-gnu", triple));
  }
}

/// As llvm-mc does, it goes on after a feature that it does not know. Such a feature is off already.
tables::FeatureSet choose_features(const tables::TargetTables& tables, const std::string& processor,
                                   const std::vector<std::string>& attributes) {
  std::string changes;
  for (const std::string& attribute : attributes) {
    const std::string_view name =
        std::string_view(attribute).substr(attribute.starts_with('+') || attribute.starts_with('-') ? 1 : 0);
    if (std::ranges::any_of(tables.features, [&](const auto& feature) { return tables[feature.name] == name; })) {
      changes += (changes.empty() ? "" : ",") + attribute;
    } else if (!attribute.starts_with('-') && !name.empty()) {
      report({Severity::Warning, fmt::format("the feature '{}' is not described, and is ignored", name), "lockstep"});
    }
  }
  return tables::select_features(tables, processor, changes);
}

std::pair<std::string, int64_t> parse_definition(const std::string& definition) {
  std::vector<mc::Token> tokens;
  mc::lex_statement(definition, 0, tokens);
  if (tokens[0].kind == mc::TokenKind::Identifier && tokens[1].is('=')) {
    const mc::Token* cursor = &tokens[2];
    mc::ParseError error;
    const auto value = mc::parse_expression(cursor, nullptr, error);
    if (value && cursor->kind == mc::TokenKind::End) return {std::string(tokens[0].text), value->constant};
  }
  throw InputError(fmt::format("-defsym takes NAME=NUMBER, not '{}'", definition));
}

/// With CR alone for line ends, the first comment would silently take in the whole file.
SourceFile read_source(const std::string& path) {
  SourceFile source = SourceFile::read(path);
  const std::string_view text = source.text();
  if (const size_t first = text.find('\r'); first < text.size() - 1 && text.find('\n') == std::string_view::npos) {
    throw InputError(Diagnostic{.message = "lines end in CR alone; convert them to LF or CRLF", .file = source.name()});
  }
  return source;
}

struct McFlags {
  std::string input = "-";
  std::string output = "-";
  std::string file_type = "asm";
  std::string triple = "aarch64";
  std::string processor;
  std::vector<std::string> attributes;
  std::vector<std::string> definitions;
  std::string printer_option = "aliases";
  mc::TextOptions text;
  bool assemble = true;
  bool disassemble = false;
  bool bare_hexadecimal = false;
};

void declare(Flags& flags, McFlags& chosen) {
  flags.add("file", chosen.input, "The input; standard input by default");
  flags.add("-o", chosen.output, "The output; standard output by default");
  flags.add_choice("--filetype", chosen.file_type, {"asm", "obj", "null"}, "Assembly text, an ELF object, or nothing");
  flags.add("--assemble", chosen.assemble, "Read assembly (the default)");
  flags.add("--disassemble", chosen.disassemble, "Read byte values such as 0x28 0xa8 0x00 0x11");
  flags.add("--hex", chosen.bare_hexadecimal, "With -disassemble: read pairs of digits such as 28a80011");
  flags.add("--show-encoding", chosen.text.show_encoding, "Show each instruction's bytes and fixups");
  flags.add("--show-inst", chosen.text.show_inst, "Show each instruction's record and operands");
  flags.add_choice("-M", chosen.printer_option, {"aliases", "no-aliases"}, "Whether to print aliases");
  flags.add("--triple,--arch", chosen.triple, "An AArch64 ELF triple");
  flags.add("--mcpu", chosen.processor, "Start from this processor's features, and not from all");
  flags.add_list("--mattr", chosen.attributes, "Turn features on or off: +crc,-neon");
  flags.add("--defsym", chosen.definitions, "Define a symbol: NAME=NUMBER");
  flags.add_examples(
      "  echo 'add w8, w1, #42' | lockstep mc -show-encoding\n"
      "  echo '0x28 0xa8 0x00 0x11' | lockstep mc -disassemble\n"
      "  lockstep mc -filetype=obj file.s -o file.o");
}

}  // namespace

int mc_command(Flags& flags) {
  McFlags chosen;
  declare(flags, chosen);
  TargetFlags target(flags);
  flags.parse();
  check_triple(chosen.triple);
  chosen.text.aliases = chosen.printer_option == "aliases";
  mc::AssemblerOptions options = {.include_dirs = target.include_dirs()};
  for (const std::string& definition : chosen.definitions)
    options.defined_symbols.push_back(parse_definition(definition));

  const mc::InstructionSet set(target.tables(), choose_features(target.tables(), chosen.processor, chosen.attributes));
  const bool is_text = chosen.file_type == "asm";
  const auto make_streamer = [&] {
    return is_text ? mc::make_text_streamer(set, aarch64::object_format(), chosen.text)
                   : mc::make_object_streamer(set, aarch64::object_format());
  };
  const SourceFile source = read_source(chosen.input);
  const mc::Assembled result = chosen.disassemble
                                   ? mc::disassemble(source, set, *make_streamer(), chosen.bare_hexadecimal)
                                   : mc::assemble(source, set, aarch64::dialect(), make_streamer, options);

  for (const Diagnostic& diagnostic : result.diagnostics) report(diagnostic);
  // A listing on standard output shows the good lines even if others are faulty; a file is whole or absent.
  const bool is_listing = is_text && chosen.output == "-";
  if (chosen.file_type != "null" && (!result.failed || is_listing)) write_file(chosen.output, result.output);
  return result.failed ? 1 : 0;
}

}  // namespace lockstep::cli
