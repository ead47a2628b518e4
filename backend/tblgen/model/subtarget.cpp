#include <fmt/core.h>

#include <limits>

#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

constexpr size_t max_features = std::numeric_limits<tables::FeatureSet>::digits;

/// A feature that the tables have no room for has no bit, and so counts as always on.
tables::FeatureSet closure_of(const Model& model, const std::vector<const Record*>& features) {
  tables::FeatureSet closure = 0;
  for (const Record* feature : features) {
    if (const auto id = model.features[feature]) closure |= model.rows.features[id.index].closure;
  }
  return closure;
}

tables::FeatureSet features_in(const Model& model, const Value& condition) {
  if (const auto id = model.features[condition.def()]) return tables::FeatureSet{1} << id.index;
  if (!condition.is(ValueKind::Dag)) return 0;
  const std::string operation = to_string(condition.dag_operator());
  if (operation != "all_of" && operation != "any_of") return 0;
  // Of alternatives, only what they all need is certain.
  tables::FeatureSet needed = 0;
  tables::FeatureSet common = ~tables::FeatureSet{0};
  for (const Value* argument : condition.dag_arguments()) {
    const tables::FeatureSet features = features_in(model, *argument);
    needed |= features;
    common &= features;
  }
  return operation == "all_of" ? needed : needed & common;
}

}  // namespace

void build_subtarget(Model& model) {
  for (const Record* feature : model.records.derived_from("SubtargetFeature")) {
    if (model.rows.features.size() == max_features) {
      if (!has_codecs(model.records)) break;
      feature->fail(fmt::format("a description may have at most {} features", max_features));
    }
    const tables::FeatureSet implied = closure_of(model, feature->get_defs("Implies"));
    const tables::FeatureSet own = tables::FeatureSet{1} << model.features.add(feature).index;
    model.rows.features.push_back({model.origin(*feature), model.text(feature->get_string("Name")),
                                   model.text(feature->get_string("Desc")), own | implied});
  }
  for (const Record* processor : model.records.derived_from("Processor")) {
    const Record* schedule = processor->find_def("SchedModel");
    model.rows.processors.push_back({model.origin(*processor), model.text(processor->get_string("Name")),
                                     model.text(schedule != nullptr ? schedule->name : ""),
                                     closure_of(model, processor->get_defs("Features"))});
  }
}

tables::FeatureSet required_features(const Model& model, const Record& record) {
  tables::FeatureSet features = 0;
  if (!record.is_set("Predicates")) return features;
  for (const Record* predicate : record.get_defs("Predicates")) {
    if (predicate->is_set("AssemblerCondDag")) features |= features_in(model, predicate->get("AssemblerCondDag"));
  }
  return features;
}

}  // namespace lockstep::tblgen
