// What C can do with vectors: the intrinsics, calls of every kind, and loops that clang vectorises.
// RUN: %S/../programs/Inputs/compare.sh %t %s - -march=armv8-a+crc | FileCheck %s

// The published check values of CRC-32 and CRC-32C.
// CHECK: cbf43926 e3069283
// CHECK: loops

#include <arm_acle.h>
#include <arm_neon.h>
#include <stdarg.h>
#include <stdio.h>

#define APART __attribute__((noinline))

enum { length = 203 };
unsigned char bytes[4 * length];
short shorts[length];
float floats[length];

APART void checksums(const char* text, unsigned long word) {
  unsigned plain = ~0u, castagnoli = ~0u;
  for (; *text; ++text) plain = __crc32b(plain, *text), castagnoli = __crc32cb(castagnoli, *text);
  printf("%08x %08x\n", ~plain, ~castagnoli);
  printf("%08x\n", __crc32h(__crc32w(__crc32d(plain, word), word), word));
  printf("%08x\n", __crc32ch(__crc32cw(__crc32cd(plain, word), word), word));
}

APART void print(uint64x2_t vector) { printf("%016lx %016lx\n", vector[0], vector[1]); }

APART void intrinsics(uint8x16_t a, uint8x16_t b) {
  __asm__("" : "+w"(a));
  print(vmlal_u32(a, vget_low_u32(b), vget_high_u32(a)));
  print(vmlsl_high_s16(a, a, b));
  print(vqtbl1q_u8(a, b & 31));
  print(vcombine_u8(vqtbx1_u8(vget_low_u8(b), a, vget_high_u8(b) & 31), vqtbl1_u8(b, vget_low_u8(a) & 15)));
}

struct Triple {
  uint64x2_t members[3];
};

APART struct Triple variadic(struct Triple triple, int count, ...) {
  va_list list;
  va_start(list, count);
  while (count--) {
    triple.members[0] += va_arg(list, uint64x2_t);
    triple.members[1] ^= vmovl_u32(va_arg(list, uint32x2_t));
    triple.members[2] -= va_arg(list, struct Triple).members[1];
  }
  va_end(list);
  return triple;
}

APART unsigned long loops(int count, unsigned char wanted) {
  unsigned long total = 0;
  int largest = 0, place = 0;
  for (int i = 0; i < count; ++i) shorts[i] = (bytes[3 * i] * 77 + bytes[3 * i + 1] * 150 + bytes[3 * i + 2] * 29) >> 8;
  for (int i = 0; i < count; ++i) floats[i] = shorts[i] > 100 ? shorts[i] / 7 : shorts[i] * 0.25f;
  for (int i = 0; i < count; ++i) bytes[4 * i] = bytes[4 * i + 1] = bytes[4 * i + 2] = bytes[4 * i + 3] = floats[i];
  for (int i = 0; i < count; ++i) total += (long)shorts[i] * (i % 10) + __builtin_abs(bytes[i] - bytes[i + count]);
  for (int i = 0; i < count; ++i) largest = shorts[i] > largest ? shorts[i] : largest;
  while (place < 512 && bytes[place] != wanted) ++place;
  return total * 31 + largest * 1000 + place;
}

int main(void) {
  for (unsigned index = 0; index < sizeof bytes; ++index) bytes[index] = index * 2654435761u >> 24;
  checksums("123456789", 0x0123456789abcdef);
  const uint8x16_t a = vld1q_u8(bytes + 1), b = vld1q_u8(bytes + 40);
  intrinsics(a, b);
  const struct Triple triple = {{a, b, a ^ b}};
  const struct Triple result = variadic(triple, 2, a, vget_low_u32(b), triple, b, vget_high_u32(a), triple);
  for (int index = 0; index < 3; ++index) print(result.members[index]);
  printf("loops %lu\n", loops(length, 22));
  return 0;
}
