// A complete model must time every instruction that its processor has. An instruction is timed by an InstRW of the
// model that lists it, by its itinerary, or by its SchedRW list if the model gives each write there a meaning.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "backend/tblgen/lint/lint.hpp"
#include "backend/tblgen/records/regular_expression.hpp"

namespace lockstep::tblgen {
namespace {

using RecordList = std::vector<const Record*>;

RecordList defs_or_none(const Record& record, std::string_view field) {
  return record.is_set(field) ? record.get_defs(field) : RecordList();
}

bool has_any(const RecordList& list, const RecordList& wanted) {
  return std::ranges::find_first_of(list, wanted) != list.end();
}

// What every match must start with. It spares most of a target's thousands of expressions from being compiled.
std::string_view literal_prefix(std::string_view pattern) {
  int depth = 0;
  for (const char character : pattern) {
    if (character == '|' && depth <= 0) return {};
    if (character == '(' || character == ')') depth += character == '(' ? 1 : -1;
  }
  if (pattern.starts_with('^')) pattern.remove_prefix(1);
  const size_t end = pattern.find_first_of("()[]{}^$|*+?.\\");
  const bool last_is_optional =
      end != 0 && end < pattern.size() && std::string_view("*?{").find(pattern[end]) != std::string_view::npos;
  return pattern.substr(0, last_is_optional ? end - 1 : end);
}

/// Answers whether the set expression of an InstRW holds an instruction.
class InstructionSets {
 public:
  bool lists(const Record& owner, const Record& instruction) { return holds(owner, owner.get("Instrs"), instruction); }

 private:
  struct Pattern {
    std::string_view prefix;
    std::optional<RegularExpression> compiled;
  };

  bool matches(const Record& owner, const Value& text, std::string_view name) {
    const auto [entry, is_new] = patterns_.try_emplace(&text);
    Pattern& pattern = entry->second;
    if (is_new) pattern.prefix = literal_prefix(text.text());
    if (!name.starts_with(pattern.prefix)) return false;
    if (!pattern.compiled) pattern.compiled.emplace(fmt::format("^({})", text.text()));
    if (!pattern.compiled->fault().empty()) owner.fail(pattern.compiled->fault());
    return pattern.compiled->matches(name);
  }

  bool holds(const Record& owner, const Value& set, const Record& instruction) {
    const auto part_holds = [&](const Value* part) { return holds(owner, *part, instruction); };
    if (set.is(ValueKind::String)) return matches(owner, set, instruction.name);
    if (set.is(ValueKind::List)) return std::ranges::any_of(set.elements(), part_holds);
    if (!set.is(ValueKind::Dag)) return set.def() == &instruction;
    const Values parts = set.dag_arguments();
    const std::string_view operation = set.dag_operator().def() == nullptr ? "" : set.dag_operator().def()->name;
    if (operation == "and") return std::ranges::all_of(parts, part_holds);
    if (operation == "sub" && !parts.empty())
      return part_holds(parts[0]) && std::ranges::none_of(parts.subspan(1), part_holds);
    return std::ranges::any_of(parts, part_holds);
  }

  std::unordered_map<const Value*, Pattern> patterns_;
};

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

  std::vector<LintFinding> run() {
    std::set<const Record*> used;
    for (const Record* processor : records_.derived_from("Processor")) used.insert(processor->find_def("SchedModel"));
    for (const Record* model : records_.derived_from("SchedMachineModel")) {
      if (used.contains(model) && model->bit_or("CompleteModel", true) && !model->bit_or("NoModel", false))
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
  InstructionSets sets_;
  std::unordered_map<const Record*, bool> free_;
  /// By the instruction's index: the models that miss it.
  std::map<uint32_t, RecordList> untimed_;
  std::vector<LintFinding> findings_;
};

}  // namespace

std::vector<LintFinding> find_missing_schedules(const Records& records) { return Checker(records).run(); }

}  // namespace lockstep::tblgen
