def : ProcessorModel<"generic", NoSchedModel, [FeatureV8A, FeatureNEON]>;
