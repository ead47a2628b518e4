// Large, over-aligned and dynamic frames, alone and together, with arguments on the stack in both directions.
// RUN: %S/Inputs/same-as-clang %s %t

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE __attribute__((noinline, weak))

OPAQUE long sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long total = 0;
  while (count--) total = total * 3 + va_arg(list, long);
  va_end(list);
  return total;
}

OPAQUE long fill(void* start, long bytes, long alignment) {
  memset(start, (int)bytes | 1, bytes);
  return (uintptr_t)start % alignment;
}

#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long ninth, char tenth
#define ARGUMENTS 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
#define SUM(last) sum(11, a, b, c, d, e, f, g, h, ninth, (long)tenth, (long)(last))

#define FIXED(name, bytes, alignment)                                                      \
  OPAQUE long name(PARAMETERS) {                                                           \
    _Alignas(alignment) volatile char first[bytes];                                        \
    _Alignas(alignment) volatile char second[bytes];                                       \
    long off = fill((void*)first, bytes, alignment) + fill((void*)second, bytes, alignment); \
    second[bytes - 1] = 42;                                                                \
    long across = *(volatile long*)(second + bytes - 11);                                  \
    return off + across % 1000 + SUM(first[0] + first[bytes - 1] + second[bytes - 1]);     \
  }

FIXED(small, 24, 8)
FIXED(past_a_push, 260, 8)
FIXED(past_a_page, 5000, 16)
FIXED(past_a_load, 70000, 16)
FIXED(aligned, 40, 64)
FIXED(aligned_and_large, 70000, 8192)

OPAQUE long dynamic(PARAMETERS) {
  _Alignas(256) volatile char fixed[100];
  long total = fill((void*)fixed, sizeof fixed, 256);
  for (long turn = 1; turn < 20000; turn++) {
    volatile char array[turn % 1000 + 1];
    total += fill((void*)array, sizeof array, 16);
    total += SUM(turn) + array[0] + array[sizeof array - 1];
  }
  char* more = __builtin_alloca_with_align(a + 99, 8 * 512);
  total += fill(more, 100, 512) + SUM(0);
  return total + more[0] + more[99] + fixed[99];
}

static jmp_buf place;
OPAQUE void leap(int value) { longjmp(place, value); }

OPAQUE long twice(PARAMETERS) {
  volatile int turns = 0;
  if (setjmp(place) < 3) leap(++turns + (int)(SUM(turns) & 0));
  return SUM(turns);
}

OPAQUE double halve(double value) { return value / 2; }

OPAQUE double floats(double a, double b, long double wide) {
  double c = halve(a), d = halve(b), e = halve(c), f = halve(d), g = halve(e), h = halve(f), i = halve(g), j = halve(h);
  return halve(j) + a + b + c + d + e + f + g + h + i + j + (double)(wide - 1);
}

int main(void) {
  printf("%ld %ld %ld\n", small(ARGUMENTS), past_a_push(ARGUMENTS), past_a_page(ARGUMENTS));
  printf("%ld %ld %ld\n", past_a_load(ARGUMENTS), aligned(ARGUMENTS), aligned_and_large(ARGUMENTS));
  printf("%ld %ld %a\n", dynamic(ARGUMENTS), twice(ARGUMENTS), floats(3, 5, 1 + 0x1p-100L));
}
