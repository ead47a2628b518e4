// A complete model must time every instruction that its processor has. An instruction is timed by an InstRW of the
// model that lists it, by its itinerary, or by its SchedRW list if the model gives each write there a meaning.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "backend/tblgen/lint/lint.hpp"
#include "backend/tblgen/model/scheduling/instruction_sets.hpp"

namespace lockstep::tblgen {
namespace {

RecordList defs_or_none(const Record& record, std::string_view field) {
  return record.is_set(field) ? record.get_defs(field) : RecordList();
}

bool has_any(const RecordList& list, const RecordList& wanted) {
  return std::ranges::find_first_of(list, wanted) != list.end();
}

/// What the description says for one SchedMachineModel.
class ModelView {
 public:
  ModelView(const Records& records, const Record& model) : model_(model) {
    for (const Record* def : records.defs()) {
      if (def->is_a("SchedAlias")) add_alias(*def);
      if (!belongs(*def)) continue;
      if (def->is_a("InstRW")) overrides_.push_back(def);
      if (def->is_a("WriteRes")) meanings_.emplace(&def->get_def("WriteType"), nullptr);
      if (def->is_a("ItinRW")) std::ranges::copy(def->get_defs("MatchedItinClasses"), std::back_inserter(itineraries_));
    }
  }

  bool lacks_feature_of(const Record& instruction) const {
    return !unsupported_.empty() && has_any(defs_or_none(instruction, "Predicates"), unsupported_);
  }

  bool has_itinerary_of(const Record& instruction) const {
    const Record* itinerary = instruction.find_def("Itinerary");
    if (itinerary == nullptr || itinerary->name == "NoItinerary") return false;
    const Record* own = model_.find_def("Itineraries");
    return (own != nullptr && own->is_set("IID") && !own->get_list("IID").empty()) ||
           has_any(itineraries_, {itinerary});
  }

  const RecordList& overrides() const { return overrides_; }

  /// The first write, among these or those that they stand for, to which the model gives no resources.
  const Record* first_undefined(const RecordList& writes, size_t depth = 0) const {
    for (const Record* write : writes) {
      if (!write->is_a("SchedWrite") || write->name == "NoWrite") continue;
      RecordList parts;
      if (const auto meaning = meanings_.find(write); meaning != meanings_.end()) {
        if (meaning->second != nullptr) parts = {meaning->second};
      } else if (write->is_a("WriteSequence")) {
        parts = write->get_defs("Writes");
      } else if (write->is_a("SchedVariant") && belongs(*write)) {
        for (const Record* choice : write->get_defs("Variants"))
          std::ranges::copy(choice->get_defs("Selected"), std::back_inserter(parts));
      } else if (!write->is_a("ProcWriteResources") && !write->is_a("SchedVariant")) {
        return write;
      }
      if (depth == max_alias_depth) write->fail(fmt::format("{} is an alias or a sequence of itself", write->name));
      if (const Record* undefined = first_undefined(parts, depth + 1)) return undefined;
    }
    return nullptr;
  }

 private:
  static constexpr size_t max_alias_depth = 64;

  bool belongs(const Record& def) const {
    const Value* owner = def.find("SchedModel");
    return owner != nullptr && owner->def() == &model_;
  }

  // An alias that names no model is of its target's, or else of every model.
  void add_alias(const Record& alias) {
    const Record& target = alias.get_def("AliasRW");
    const Record& owner = alias.is_set("SchedModel") ? alias : target;
    if (belongs(owner) || !owner.is_set("SchedModel")) meanings_.emplace(&alias.get_def("MatchRW"), &target);
  }

  const Record& model_;
  RecordList unsupported_ = defs_or_none(model_, "UnsupportedFeatures");
  RecordList overrides_;
  RecordList itineraries_;
  /// For each write: its alias, or null if it has a WriteRes.
  std::unordered_map<const Record*, const Record*> meanings_;
};

class Checker {
 public:
  explicit Checker(const Records& records) : records_(records) {
    // Our own Instruction has no hasNoSchedulingInfo: its pseudos are the ones without.
    std::erase_if(instructions_, [](const Record* instruction) {
      return instruction->bit_or("hasNoSchedulingInfo", instruction->bit_or("isPseudo", false));
    });
  }

  std::vector<LintFinding> run(bool complete_by_default) {
    std::set<const Record*> used;
    for (const Record* processor : records_.derived_from("Processor")) used.insert(processor->find_def("SchedModel"));
    for (const Record* model : records_.derived_from("SchedMachineModel")) {
      if (used.contains(model) && model->bit_or("CompleteModel", complete_by_default) &&
          !model->bit_or("NoModel", false))
        check(*model);
    }
    for (const auto& [index, models] : untimed_) report_untimed(*records_.defs()[index], models);
    return std::move(findings_);
  }

 private:
  bool is_listed(const RecordList& overrides, const Record& instruction) {
    return std::ranges::any_of(overrides, [&](const Record* each) { return sets_.lists(*each, instruction); });
  }

  // `Sched<[]>` says that an instruction takes no time, but only until some model says otherwise.
  bool is_free(const Record& instruction) {
    const auto [known, is_new] = free_.try_emplace(&instruction);
    if (is_new) known->second = instruction.is_set("SchedRW") && !is_listed(all_overrides_, instruction);
    return known->second;
  }

  void check(const Record& model) {
    const ModelView view(records_, model);
    std::map<uint32_t, RecordList> users_of_undefined;
    for (const Record* instruction : instructions_) {
      if (view.lacks_feature_of(*instruction) || view.has_itinerary_of(*instruction)) continue;
      const RecordList writes = defs_or_none(*instruction, "SchedRW");
      const Record* undefined = view.first_undefined(writes);
      const bool has_write = std::ranges::any_of(writes, [](const Record* each) { return each->is_a("SchedWrite"); });
      if ((has_write && undefined == nullptr) || is_listed(view.overrides(), *instruction)) continue;
      if (undefined != nullptr) {
        users_of_undefined[undefined->index].push_back(instruction);
      } else if (!is_free(*instruction)) {
        untimed_[instruction->index].push_back(&model);
      }
    }
    for (const auto& [write, users] : users_of_undefined) report_undefined(model, *records_.defs()[write], users);
  }

  void report(Diagnostic diagnostic, const Record& model, std::string remedy) {
    diagnostic.notes.push_back(model.diagnose(fmt::format("{} is defined here", model.name), Severity::Note));
    diagnostic.notes.push_back({Severity::Note, std::move(remedy)});
    findings_.push_back({"missing-schedule", std::move(diagnostic)});
  }

  void report_untimed(const Record& instruction, const RecordList& models) {
    std::string names;
    for (const Record* model : models) names.append(names.empty() ? "" : ", ").append(model->name);
    report(
        instruction.diagnose(fmt::format("{} has no scheduling information in the complete model{} {}",
                                         instruction.name, models.size() == 1 ? "" : "s", names)),
        *models.front(),
        records_.find_class("InstRW") == nullptr
            ? "derive it from Sched<[...]>"
            : "derive it from Sched<[...]>, list it in an InstRW, or add one of its predicates to UnsupportedFeatures");
  }

  void report_undefined(const Record& model, const Record& write, const RecordList& users) {
    const std::string others = users.size() == 1 ? "" : fmt::format(" and {} more", users.size() - 1);
    report(users.front()->diagnose(fmt::format("the complete model {} has no resources for {}, a write of {}{}",
                                               model.name, write.name, users.front()->name, others)),
           model, fmt::format("add 'def : WriteRes<{}, [...]>' with SchedModel = {}", write.name, model.name));
  }

  const Records& records_;
  RecordList instructions_ = records_.derived_from("Instruction");
  RecordList all_overrides_ = records_.derived_from("InstRW");
  InstructionSets sets_{records_};
  std::unordered_map<const Record*, bool> free_;
  /// By the instruction's index: the models that miss it.
  std::map<uint32_t, RecordList> untimed_;
  std::vector<LintFinding> findings_;
};

}  // namespace

std::vector<LintFinding> find_missing_schedules(const Records& records) { return Checker(records).run(true); }

void require_complete_models(const Records& records) {
  const auto is_complete = [](const Record* model) { return model->bit_or("CompleteModel", false); };
  if (std::ranges::none_of(records.derived_from("SchedMachineModel"), is_complete)) return;
  std::vector<Diagnostic> faults;
  for (LintFinding& finding : Checker(records).run(false)) faults.push_back(std::move(finding.diagnostic));
  if (faults.empty()) return;
  faults.back().notes.push_back({Severity::Note, "or 'let CompleteModel = false', to give the rest default timings"});
  throw InputError(std::move(faults));
}

}  // namespace lockstep::tblgen
