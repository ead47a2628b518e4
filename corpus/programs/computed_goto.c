// Threaded code: each three bits of the first argument choose the next handler.
#include <stdint.h>

uint32_t f(uint64_t code, uint32_t value) {
  static const void* const handlers[] = {&&add, &&rotate, &&negate, &&scale, &&swap, &&count, &&divide, &&mix};
  uint32_t other = 0x9e3779b9;
  int left = 21;
#define NEXT()                          \
  do {                                  \
    if (left-- == 0) goto done;         \
    code = code >> 3 | code << 61;      \
    goto* handlers[(code ^ value) & 7]; \
  } while (0)

  NEXT();
add:
  value += other;
  NEXT();
rotate:
  value = value << 7 | value >> 25;
  NEXT();
negate:
  value = -value;
  NEXT();
scale:
  value *= 2654435761u;
  NEXT();
swap: {
  const uint32_t kept = value;
  value = __builtin_bswap32(other);
  other = kept;
  NEXT();
}
count:
  other += (uint32_t)__builtin_popcount(value) + (uint32_t)__builtin_clz(value | 1);
  NEXT();
divide:
  value += other / (value | 3);
  NEXT();
mix:
  other ^= value >> 13;
  NEXT();
done:
  return value ^ other;
}
