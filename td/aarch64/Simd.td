// Advanced SIMD and cryptography.
