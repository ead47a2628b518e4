// Scalar floating point.
