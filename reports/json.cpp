#include "reports/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "reports/storage.hpp"

namespace lockstep::reports {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Histogram, counts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detail, label, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, name, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Moment, seconds, cases, findings, coverage, shard)

namespace {

Json store(const Finding& finding) {
  return Json::array(
      {finding.kind,         finding.compiler,
       finding.cause,        finding.summary,
       finding.details,      finding.example.name,
       finding.example.text, finding.count,
       finding.index,        finding.words ? Json::array({finding.words->mask, finding.words->value}) : Json(),
       finding.family,       finding.modes,
       finding.files,        finding.instructions,
       finding.confirmation, finding.confirmed,
       finding.replay_flags, finding.known,
       finding.found_size,   finding.patterns});
}

Finding load_finding(const Json& row) {
  size_t column = 0;
  const auto read = [&](auto&... members) { (row.at(column++).get_to(members), ...); };
  Finding finding;
  read(finding.kind, finding.compiler, finding.cause, finding.summary, finding.details, finding.example.name,
       finding.example.text, finding.count, finding.index);
  if (const Json& words = row.at(column++); !words.is_null()) finding.words = {words.at(0), words.at(1)};
  if (column == row.size()) return finding;
  read(finding.family, finding.modes, finding.files, finding.instructions, finding.confirmation, finding.confirmed,
       finding.replay_flags, finding.known, finding.found_size, finding.patterns);
  return finding;
}

Json store(const Row& row) {
  Json stored = {{"standing", standing_names[static_cast<size_t>(row.standing)]}, {"status", row.status}};
  if (!row.source.empty()) stored["source"] = row.source;
  if (!row.group.empty()) stored["group"] = row.group;
  if (!row.note.empty()) stored["note"] = row.note;
  if (!row.counts.empty()) stored["counts"] = row.counts;
  return stored;
}

Row load_row(const Json& stored) {
  const auto* const standing = std::ranges::find(standing_names, stored.at("standing").get<std::string>());
  if (standing == standing_names.end()) throw std::range_error("a row has an unknown standing");
  return {static_cast<Standing>(standing - standing_names.begin()),
          stored.at("status"),
          stored.value("source", ""),
          stored.value("group", ""),
          stored.value("note", ""),
          stored.value("counts", ByName<uint64_t>())};
}

}  // namespace

Json store_counts(const Tally& tally) {
  Json stored = {{"outcomes", tally.outcomes}, {"counters", tally.counters}, {"histograms", tally.histograms}};
  for (const auto& [title, catalogue] : tally.catalogues) {
    Json& rows = stored["catalogues"][title] = Json::object();
    for (const auto& [name, row] : catalogue) rows[name] = store(row);
  }
  return stored;
}

Tally load_counts(const Json& stored) {
  Tally tally;
  stored.at("outcomes").get_to(tally.outcomes);
  stored.at("counters").get_to(tally.counters);
  stored.at("histograms").get_to(tally.histograms);
  if (!stored.contains("catalogues")) return tally;
  for (const auto& [title, rows] : stored.at("catalogues").get_ref<const Json::object_t&>()) {
    Catalogue& catalogue = tally.catalogues[title];
    for (const auto& [name, row] : rows.get_ref<const Json::object_t&>()) catalogue[name] = load_row(row);
  }
  return tally;
}

Json store(const Tally& tally) {
  Json stored = store_counts(tally);
  Json& findings = stored["findings"] = Json::array();
  for (const auto& [key, finding] : tally.findings) findings.push_back(store(finding));
  return stored;
}

Tally load_tally(const Json& stored) {
  Tally tally = load_counts(stored);
  for (const Json& row : stored.at("findings")) tally.add(load_finding(row));
  return tally;
}

Json store(const std::vector<Detail>& details) { return details; }
std::vector<Detail> load_details(const Json& stored) { return stored; }

Json store(const std::vector<Moment>& timeline) { return timeline; }
std::vector<Moment> load_timeline(const Json& stored) { return stored; }

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string pack(const Tally& tally) {
  std::string bytes;
  Json::to_cbor(store(tally), bytes);
  return bytes;
}

Tally unpack_tally(std::string_view bytes) { return load_tally(Json::from_cbor(bytes)); }

}  // namespace lockstep::reports
