#pragma once

#include <cfloat>

namespace lockstep::oracle::interpreter {

/// IEEE binary128, on the host.
#if LDBL_MANT_DIG == 113
using Quad = long double;
#else
using Quad = __float128;
#endif

// glibc has these on every host, but its header shows them to some compilers only, and with varying types.
namespace quad {
Quad acos(Quad) __asm__("acosf128");
Quad asin(Quad) __asm__("asinf128");
Quad atan(Quad) __asm__("atanf128");
Quad atan2(Quad, Quad) __asm__("atan2f128");
Quad ceil(Quad) __asm__("ceilf128");
Quad copysign(Quad, Quad) __asm__("copysignf128");
Quad cos(Quad) __asm__("cosf128");
Quad cosh(Quad) __asm__("coshf128");
Quad exp(Quad) __asm__("expf128");
Quad exp10(Quad) __asm__("exp10f128");
Quad exp2(Quad) __asm__("exp2f128");
Quad floor(Quad) __asm__("floorf128");
Quad fma(Quad, Quad, Quad) __asm__("fmaf128");
Quad fmod(Quad, Quad) __asm__("fmodf128");
Quad frexp(Quad, int*) __asm__("frexpf128");
Quad ldexp(Quad, int) __asm__("ldexpf128");
Quad log(Quad) __asm__("logf128");
Quad log10(Quad) __asm__("log10f128");
Quad log2(Quad) __asm__("log2f128");
Quad modf(Quad, Quad*) __asm__("modff128");
Quad pow(Quad, Quad) __asm__("powf128");
Quad round(Quad) __asm__("roundf128");
Quad roundeven(Quad) __asm__("roundevenf128");
Quad sin(Quad) __asm__("sinf128");
Quad sinh(Quad) __asm__("sinhf128");
Quad sqrt(Quad) __asm__("sqrtf128");
Quad tan(Quad) __asm__("tanf128");
Quad tanh(Quad) __asm__("tanhf128");
Quad trunc(Quad) __asm__("truncf128");
}  // namespace quad

}  // namespace lockstep::oracle::interpreter
