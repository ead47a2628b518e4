include "aarch64/Fusions.td"
include "aarch64/CortexA53.td"
include "aarch64/Cyclone.td"

// An order that suits an in-order core costs an out-of-order one little.
def : ProcessorModel<"generic", CortexA53Model, [FeatureV8A, FeatureNEON], [FuseAES]>;
def : ProcessorModel<"cortex-a53", CortexA53Model, [FeatureV8A, FeatureNEON, FeatureCRC, FeatureCrypto], [FuseAES]>;
def : ProcessorModel<"cyclone", CycloneModel, [FeatureV8A, FeatureNEON, FeatureCrypto],
                     [FuseAES, FuseArithmeticBcc, FuseArithmeticCbz]>;
