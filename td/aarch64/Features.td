def FeatureV8A : SubtargetFeature<"v8a", "HasV8_0aOps", "true", "The base Armv8.0-A instructions">;
def FeatureFPARMv8 : SubtargetFeature<"fp-armv8", "HasFPARMv8", "true", "Scalar floating point">;
def FeatureNEON : SubtargetFeature<"neon", "HasNEON", "true", "Advanced SIMD", [FeatureFPARMv8]>;
def FeatureCRC : SubtargetFeature<"crc", "HasCRC", "true", "CRC-32 checksums">;
def FeatureAES : SubtargetFeature<"aes", "HasAES", "true", "AES and 64-bit polynomial multiplication", [FeatureNEON]>;
def FeatureSHA2 : SubtargetFeature<"sha2", "HasSHA2", "true", "SHA-1 and SHA-256", [FeatureNEON]>;
def FeatureCrypto : SubtargetFeature<"crypto", "HasCrypto", "true", "AES and SHA", [FeatureAES, FeatureSHA2]>;

def HasFPARMv8 : FeaturePredicate<FeatureFPARMv8>;
def HasNEON : FeaturePredicate<FeatureNEON>;
def HasCRC : FeaturePredicate<FeatureCRC>;
def HasAES : FeaturePredicate<FeatureAES>;
def HasSHA2 : FeaturePredicate<FeatureSHA2>;
