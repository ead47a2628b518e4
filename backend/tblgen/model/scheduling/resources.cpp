#include "backend/tblgen/model/scheduling/resources.hpp"

#include <set>

#include "backend/tblgen/model/scheduling/figures.hpp"

namespace lockstep::tblgen {
namespace {

constexpr size_t max_resources = 255;

std::vector<int64_t> cycles_of(const Record& cost, std::string_view field, size_t resource_count, int64_t fallback) {
  std::vector<int64_t> cycles = cost.is_set(field) ? cost.get_ints(field) : std::vector<int64_t>();
  if (cycles.size() > resource_count)
    cost.fail_field(field, "there are more cycle counts than resources; give one for each");
  for (int64_t& each : cycles) each = checked_figure(cost, field, each, 0);
  cycles.resize(resource_count, fallback);
  return cycles;
}

bool has_items(const Record& record, std::string_view field) {
  return record.is_set(field) && !record.get_list(field).empty();
}

}  // namespace

ModelResources::ModelResources(const Records& records, const Record& machine) : machine_(machine) {
  for (const Record* each : records.derived_from("ProcResourceKind")) {
    if (each->find_def("SchedModel") == &machine) number(*each);
  }
}

uint8_t ModelResources::number(const Record& resource) {
  const auto known = std::ranges::find(resources_, &resource, &Resource::record);
  if (known != resources_.end()) return known - resources_.begin();

  std::set<uint16_t> units;
  if (resource.is_a("ProcResGroup")) {
    for (const Record* member : resource.get_defs("Resources")) {
      if (member->is_a("ProcResGroup")) resource.fail("a group cannot hold a group; list its members instead");
      const uint8_t index = number(*member);
      units.insert(resources_[index].units.begin(), resources_[index].units.end());
    }
    if (units.empty()) resource.fail("a group needs at least one resource");
  } else {
    for (size_t left = figure(resource, "NumUnits", 1, 1); left != 0; --left) units.insert(unit_count_++);
  }
  if (resources_.size() == max_resources) machine_.fail(fmt::format("a model has at most {} resources", max_resources));
  resources_.push_back({&resource, {units.begin(), units.end()}});
  return resources_.size() - 1;
}

void ModelResources::add_uses(const Record& cost, std::vector<tables::ResourceUse>& uses) {
  const RecordList listed = cost.get_defs("ProcResources");
  const bool is_old_spelling = has_items(cost, "ResourceCycles");
  if (is_old_spelling && has_items(cost, "ReleaseAtCycles"))
    cost.fail_field("ResourceCycles", "ResourceCycles is the older name of ReleaseAtCycles; give only one");
  const auto released = cycles_of(cost, is_old_spelling ? "ResourceCycles" : "ReleaseAtCycles", listed.size(), 1);
  const auto acquired = cycles_of(cost, "AcquireAtCycles", listed.size(), 0);

  for (size_t index = 0; index < listed.size(); ++index) {
    const int64_t held = released[index] - acquired[index];
    if (held < 0)
      cost.fail_field("AcquireAtCycles", fmt::format("{} is acquired after its release", listed[index]->name));
    size_t depth = 0;
    for (const Record* each = listed[index]; each != nullptr && held != 0; each = each->find_def("Super")) {
      if (++depth > max_resources) each->fail_field("Super", fmt::format("{} is its own Super", each->name));
      const uint8_t resource = number(*each);
      const auto same = std::ranges::find(uses, resource, &tables::ResourceUse::resource);
      if (same == uses.end()) {
        uses.push_back({resource, saturate(held)});
      } else {
        same->cycles = saturate(same->cycles + held);
      }
    }
  }
  std::ranges::stable_sort(uses, {}, [&](tables::ResourceUse use) { return resources_[use.resource].units.size(); });
}

tables::Range ModelResources::append_rows(Model& model, std::vector<tables::ResourceRow>& rows,
                                          std::vector<uint16_t>& units) const {
  std::vector<tables::ResourceRow> own;
  own.reserve(resources_.size());
  for (const Resource& each : resources_) {
    own.push_back({model.origin(*each.record), append(units, each.units), each.record->is_a("ProcResGroup"),
                   saturate<int16_t>(each.record->int_or("BufferSize", -1))});
  }
  return append(rows, own);
}

}  // namespace lockstep::tblgen
