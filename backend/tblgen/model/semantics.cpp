#include "backend/tables/semantics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/steps.hpp"
#include "backend/tblgen/records/regular_expression.hpp"

namespace lockstep::tblgen {
namespace {

using NamedOpcode = std::pair<std::string_view, tables::Opcode>;

/// Without blank lines, and without the indentation that a block of code has in its file.
std::string tidy(std::string_view text) {
  std::vector<std::string_view> lines;
  size_t margin = std::string_view::npos;
  for (bool is_first = true; !text.empty(); is_first = false) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const size_t start = line.find_first_not_of(" \t\r");
    if (start == std::string_view::npos) continue;
    if (!is_first) margin = std::min(margin, start);
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  std::string result;
  for (const std::string_view line : lines) {
    result.append(result.empty() ? "" : "\n").append(line.substr(std::min(margin, line.find_first_not_of(" \t"))));
  }
  return result;
}

/// What every name that the pattern matches starts with, so that few need to be tried.
std::string_view literal_prefix(std::string_view pattern) {
  int depth = 0;
  for (const char character : pattern) {
    depth += static_cast<int>(character == '(') - static_cast<int>(character == ')');
    if (character == '|' && depth == 0) return {};
  }
  const auto is_plain = [](unsigned char character) { return std::isalnum(character) != 0 || character == '_'; };
  const size_t length = std::ranges::find_if_not(pattern, is_plain) - pattern.begin();
  const bool last_is_optional = length != 0 && pattern.find_first_of("?*{", length) == length;
  return pattern.substr(0, length - (last_is_optional ? 1 : 0));
}

std::vector<tables::Opcode> matching(const Record& record, std::string_view pattern,
                                     std::span<const NamedOpcode> sorted) {
  const RegularExpression expression(fmt::format("^({})$", pattern));
  if (!expression.fault().empty())
    record.fail(fmt::format("'{}' is no regular expression: {}", pattern, expression.fault()));
  const std::string_view prefix = literal_prefix(pattern);
  std::vector<tables::Opcode> opcodes;
  for (auto next = std::ranges::lower_bound(sorted, prefix, {}, &NamedOpcode::first);
       next != sorted.end() && next->first.starts_with(prefix); ++next) {
    if (expression.matches(next->first)) opcodes.push_back(next->second);
  }
  if (opcodes.empty()) record.fail(fmt::format("'{}' matches the whole name of no instruction", pattern));
  return opcodes;
}

void add_functions(Model& model) {
  std::vector<std::string_view> names;
  for (const Record* record : model.records.derived_from("SemanticFunction")) {
    const std::string_view head = record->get_string("Head");
    const std::string_view name = head.substr(0, head.find('('));
    if (name.empty() || name == head || !head.ends_with(')'))
      record->fail("expected a head such as \"name(first, second)\"");
    if (std::ranges::count(names, name) != 0) record->fail(fmt::format("there is already a function '{}'", name));
    names.push_back(name);
    model.rows.semantic_functions.push_back(
        {model.origin(*record), model.text(head), model.text(tidy(record->get_string("Body")))});
  }
}

void attach(Model& model, const Record& record, std::span<const NamedOpcode> sorted,
            RecordIds<tables::SemanticsId>& ids) {
  const tables::SemanticsId id = ids.add(&record);
  model.rows.semantics.push_back({model.origin(record), model.text(tidy(record.get_string("Program")))});
  tables::Opcode sample;
  for (const std::string_view pattern : record.get_strings("Instructions")) {
    for (const tables::Opcode opcode : matching(record, pattern, sorted)) {
      tables::SemanticsId& own = model.rows.instructions[opcode.index].semantics;
      if (own && own != id) {
        Diagnostic diagnostic = record.diagnose(fmt::format("{} already has semantics", model.tables().name(opcode)));
        diagnostic.notes.push_back(ids[own]->diagnose("they are given here", Severity::Note));
        throw InputError(std::move(diagnostic));
      }
      own = id;
      if (!tables::is_generic(opcode)) sample = opcode;
    }
  }
  // One instruction shows most faults in the text. Compiling it for all would double the time to load a description.
  try {
    if (sample) tables::compile_semantics(model.tables(), sample);
  } catch (const InputError& error) {
    record.fail(error.diagnostics().front().message);
  }
}

}  // namespace

void build_semantics(Model& model) {
  if (!has_codecs(model.records)) return;
  add_functions(model);
  std::vector<NamedOpcode> sorted;
  for (const tables::Opcode opcode : model.opcodes.ids()) {
    const Record* record = model.opcodes[opcode];
    sorted.emplace_back(record != nullptr ? record->name : tables::generic_names[opcode.index].record, opcode);
  }
  std::ranges::sort(sorted);
  RecordIds<tables::SemanticsId> ids;
  for (const Record* record : model.records.derived_from("Semantics")) attach(model, *record, sorted, ids);
}

}  // namespace lockstep::tblgen
