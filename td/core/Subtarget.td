class SubtargetFeature<string name, string fieldName, string value, string description,
                       list<SubtargetFeature> implies = []> {
  // As -mattr spells it.
  string Name = name;
  string FieldName = fieldName;
  string Value = value;
  string Desc = description;
  list<SubtargetFeature> Implies = implies;
}

class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  SchedMachineModel SchedModel = NoSchedModel;
  list<SubtargetFeature> Features = features;
}

class ProcessorModel<string name, SchedMachineModel model, list<SubtargetFeature> features,
                     list<SubtargetFeature> tuning = []> : Processor<name, !listconcat(features, tuning)> {
  let SchedModel = model;
}

class Predicate<string condition> {
  string CondString = condition;
  dag AssemblerCondDag = ?;
}

// An instruction or alias exists only where all its predicates' features are on.
def all_of;
class FeaturePredicate<SubtargetFeature feature> : Predicate<feature.FieldName> {
  let AssemblerCondDag = (all_of feature);
}

class Requires<list<Predicate> predicates> {
  list<Predicate> Predicates = predicates;
}
