// Modular powers, a 128-bit random generator, signed division, overflow checks and conversions.
#include <stdint.h>

typedef unsigned __int128 Unsigned;
typedef __int128 Signed;

Unsigned generator = 0x853c49e6748fea9b;

static uint64_t power(uint64_t base, uint16_t exponent, uint64_t modulus) {
  uint64_t result = 1;
  for (; exponent != 0; exponent >>= 1, base = (uint64_t)((Unsigned)base * base % modulus)) {
    if (exponent & 1) result = (uint64_t)((Unsigned)result * base % modulus);
  }
  return result;
}

// The int puts the first wide argument at an odd register, and the last one on the stack.
__attribute__((noinline)) Signed clamp(int shift, Signed value, Signed low, Signed high, Signed bias) {
  value = (value >> shift) - bias;
  return value < low ? low : value > high ? high : value;
}

uint64_t f(uint64_t first, uint64_t second) {
  generator = (generator + first) * ((Unsigned)0x2360ed051fc65da4 << 64 | 0x4385df649fccf645) + second;
  const Signed value = (Signed)generator / 4;
  const Signed divisor = (Signed)(int64_t)(second | 1) * 3;
  Unsigned total = (Unsigned)(value / divisor) ^ (Unsigned)(value % divisor) ^ generator << (first & 127);
  total += (Unsigned)clamp((int)(second & 127), value, -((Signed)1 << 100), (Signed)1 << 90, divisor);
  int64_t product;
  total += __builtin_mul_overflow((int64_t)first, (int64_t)second, &product) ? 7 : (uint64_t)product;
  Unsigned sum;
  total ^= __builtin_add_overflow(total, generator, &sum) ? ~sum : sum >> 3;
  total += (Unsigned)(Signed)((double)value / 3);
  return (uint64_t)(total >> 64) ^ (uint64_t)total ^ power(first, (uint16_t)second, 0xffffffffffffffc5);
}
