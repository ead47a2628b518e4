// Real IR for the parts of C that lean on the ABI and the library.
// RUN: clang --target=aarch64-linux-gnu -S -emit-llvm %s -o %t.ll
// RUN: lockstep run %t.ll | FileCheck %s
// RUN: clang --target=aarch64-linux-gnu -O2 -fno-vectorize -fno-slp-vectorize -fpic -S -emit-llvm %s -o %t.ll
// RUN: lockstep run %t.ll | FileCheck %s

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

struct triple {
  float x, y, z;
};
struct pair {
  long first, second;
};

// Three rounds take each kind of argument from registers and then from the stack.
APART static long total(int rounds, ...) {
  va_list list;
  va_start(list, rounds);
  long sum = 0;
  while (rounds-- > 0) {
    sum += va_arg(list, int);
    sum += va_arg(list, __int128) >> 64;
    sum += va_arg(list, struct triple).z;
    sum += va_arg(list, struct pair).second;
    sum += va_arg(list, long double);
  }
  va_end(list);
  return sum;
}

APART static void say(const char* format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

static jmp_buf escape;

APART static void descend(int depth) {
  volatile char room[depth + 1];
  room[depth] = depth;
  if (depth == 50) longjmp(escape, room[depth]);
  if (depth < 100) descend(depth + 1);
}

APART static int dispatch(const char* code) {
  static const void* const labels[] = {&&stop, &&add, &&twice};
  int value = 0;
add:
  ++value;
  goto* labels[*code++];
twice:
  value *= 2;
  goto* labels[*code++];
stop:
  return value;
}

APART const char* name(int number) {
  switch (number) {
    case 0: return "zero";
    case 1: return "one";
    case 2: return "two";
    default: return "many";
  }
}

__attribute__((constructor)) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

#define ROUND(n) 1 * n, (__int128)(10 * n) << 64, (struct triple){0, 0, 100 * n}, (struct pair){0, 1000 * n}, 10000.0L * n

int main(int count, char** arguments) {
  // CHECK: before
  // CHECK-NEXT: 66666
  printf("%ld\n", total(3, ROUND(1), ROUND(2), ROUND(3)));
  // CHECK-NEXT: -7 | 2.50|ff|main|1 2 3 4 5 6
  say("%-3d|%5.2f|%hhx|%s|%d %d %d %d %d %d\n", -7, 2.5, -1, arguments[0], 1, 2, 3, 4, 5, 6);
  // CHECK-NEXT: jumped
  if (setjmp(escape) != 50) descend(0);
  puts("jumped");
  // CHECK-NEXT: 9 one
  printf("%d %s\n", dispatch("\2\2\2\1"), name(count));
  char* text = realloc(strcpy(malloc(4), "abc"), 16);
  snprintf(text + 3, 4, "%d", 12345 * count);
  // CHECK-NEXT: abc123 2
  printf("%s %td\n", text, strchr(text, 'c') - text);
  free(text);
  // CHECK-NEXT: after
  exit(0);
}
