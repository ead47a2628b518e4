include "aarch64/CortexA53.td"

// An order that suits an in-order core costs an out-of-order one little.
def : ProcessorModel<"generic", CortexA53Model, [FeatureV8A, FeatureNEON]>;
def : ProcessorModel<"cortex-a53", CortexA53Model, [FeatureV8A, FeatureNEON, FeatureCRC, FeatureCrypto]>;
