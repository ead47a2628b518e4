#include "backend/tblgen/model/model.hpp"

#include <fmt/core.h>

#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

/// The file with the folder that holds it, so that the tables do not depend on where the description lies.
std::string_view relative_path(std::string_view file) {
  const size_t name = file.rfind('/');
  const size_t folder = name == std::string_view::npos || name == 0 ? name : file.rfind('/', name - 1);
  return folder == std::string_view::npos ? file : file.substr(folder + 1);
}

}  // namespace

const tables::TargetTables& Model::tables() {
#define LOCKSTEP_VIEW_TABLE(Row, member, file) view_.member = rows.member;
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_VIEW_TABLE)
#undef LOCKSTEP_VIEW_TABLE
  return view_;
}

tables::Text Model::text(std::string_view string) {
  if (string.empty()) return {};
  const Name name = strings_.intern(string);
  if (name.index == texts_.size()) {
    texts_.add({static_cast<uint32_t>(rows.strings.size()), static_cast<uint32_t>(string.size())});
    const std::string_view kept = strings_[name];
    rows.strings.insert(rows.strings.end(), kept.begin(), kept.end());
  }
  return texts_[name];
}

tables::Origin Model::origin(const Record& record) {
  const Place place = record.place();
  return {text(record.is_anonymous ? "" : record.name), text(relative_path(place.file)), place.line};
}

expr::Expr Model::expression(const Record& record, std::string_view field, std::string_view source,
                             const expr::Signature& signature) {
  std::vector<expr::Node>& pool = rows.expression_nodes;
  expr::Expr parsed;
  try {
    parsed = expr::parse(source, signature, pool);
  } catch (const expr::SyntaxError& error) {
    Diagnostic diagnostic = record.diagnose_field(field, fmt::format("in {}: {}", field, error.what()));
    diagnostic.notes.push_back(
        {.severity = Severity::Note,
         .message = "at this point of the expression:" + expr::point_into(source, error.offset)});
    throw InputError(std::move(diagnostic));
  }
  std::string key;
  for (const expr::Node& node : std::span(pool).subspan(parsed.first)) {
    key += {static_cast<char>(node.operation), static_cast<char>(node.width)};
    key.append(node.arguments.begin(), node.arguments.end());
    key += std::to_string(node.constant) + ';';
  }
  const auto [known, is_new] = expressions_.emplace(std::move(key), parsed);
  if (!is_new) pool.resize(parsed.first);
  return known->second;
}

OwnedTables Model::finish(const tables::SelectionTables& selection, const tables::SchedulingTables& scheduling) {
  tables::TargetTables kept{.selection = selection, .scheduling = scheduling};
#define LOCKSTEP_KEEP_TABLE(Row, member, file) kept.member = keep(rows.member);
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_KEEP_TABLE)
#undef LOCKSTEP_KEEP_TABLE
  return {std::move(arena_), kept};
}

tables::ValueType value_type_of(const Record& type) {
  const bool is_vector = type.bit_or("isVector", false);
  const Record* element = is_vector ? type.find_def("ElementType") : nullptr;
  const Record& lane = element != nullptr ? *element : type;
  using enum tables::ValueType::Kind;
  const tables::ValueType::Kind kind = lane.int_or("isFP", 0) != 0        ? Float
                                       : lane.int_or("isInteger", 0) != 0 ? Integer
                                                                          : None;
  return {static_cast<uint16_t>(lane.int_or("Size", 0)), static_cast<uint8_t>(is_vector ? type.int_or("nElem", 1) : 0),
          kind};
}

void build_instruction_set(Model& model) {
  build_registers(model);
  build_subtarget(model);
  CodecBuilder codecs(model);
  for (const Record* codec : model.records.derived_from("Codec")) codecs.codec(*codec);
  build_instructions(model, codecs);
  build_syntaxes(model, codecs);
  build_decoder(model);
  build_semantics(model);
}

}  // namespace lockstep::tblgen
