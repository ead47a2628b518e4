// Each kind of global, and each way of reaching one, as the linker and the loader see them.
// RUN: %S/Inputs/same-as-clang %s %t -fcommon
// RUN: lockstep llc -filetype=obj %t.O0.ll -o %t.o
// RUN: llvm-readelf -s %t.o | FileCheck %s

// CHECK-DAG: 4 OBJECT GLOBAL DEFAULT COM tentative
// CHECK-DAG: 4 OBJECT GLOBAL HIDDEN {{[0-9]+}} hidden
// CHECK-DAG: 4 OBJECT WEAK DEFAULT {{[0-9]+}} replaceable
// CHECK-DAG: 0 NOTYPE WEAK DEFAULT UND absent
// CHECK-DAG: 8 TLS GLOBAL DEFAULT {{[0-9]+}} per_thread
// CHECK-DAG: FUNC GLOBAL DEFAULT {{[0-9]+}} same_function

#include <stdint.h>
#include <stdio.h>

int tentative;
__attribute__((visibility("hidden"))) int hidden = 2;
__attribute__((weak)) int replaceable = 3;
extern __attribute__((weak)) int absent;
_Thread_local long per_thread = 4;
static _Thread_local char zero_per_thread[70000];
_Alignas(4096) char large[3 << 20];

struct Link {
  char tag;
  const struct Link* next;
  const char* name;
  char* inside;
};
const struct Link ring[2] = {{1, &ring[1], "first", &large[5]}, {2, &ring[0], "second", large + sizeof large}};

__attribute__((section("mine"), used)) static int one = 1;
__attribute__((section("mine"), used)) int ten = 10;
extern int __start_mine[], __stop_mine[];

int function(void) { return 7; }
int same_function(void) __attribute__((alias("function")));
extern int same_variable __attribute__((alias("hidden")));

__attribute__((constructor)) static void last(void) { puts("default priority"); }
__attribute__((constructor(200))) static void second(void) { puts("priority 200"); }
__attribute__((constructor(101))) static void first(void) { puts("priority 101"); }
__attribute__((destructor)) static void finish(void) { puts("destructor"); }

__attribute__((noinline, section("code"), aligned(256))) int interpret(const volatile char* code) {
  static const int distances[] = {&&add - &&add, &&swap - &&add, &&stop - &&add};
  int a = 1, b = 2;
  goto*(&&add + distances[*code++]);
add:
  a += b;
  goto*(&&add + distances[*code++]);
swap:
  a ^= b, b ^= a, a ^= b;
  goto*(&&add + distances[*code++]);
stop:
  return 100 * a + b;
}

int main(void) {
  int (*volatile print)(const char*) = puts;
  print(ring[0].next->name);
  printf("%d %d %d %d\n", tentative++, hidden, replaceable, &absent == 0);
  ((volatile char*)zero_per_thread)[69999] += ++per_thread;
  printf("%ld %d\n", per_thread, zero_per_thread[69999]);
  char* volatile far = &large[sizeof large - 1];
  printf("%ld %ld %ld\n", far - ring[0].inside, ring[1].inside - far, (long)((uintptr_t)(far + 1) % 4096));
  ten++;
  printf("%ld %d\n", __stop_mine - __start_mine, __start_mine[0] + __start_mine[1]);
  printf("%d %d\n", same_function(), same_variable);
  int (*volatile address)(const volatile char*) = interpret;
  printf("%d %d\n", address("\0\1\0\0\1\2"), (int)((uintptr_t)address % 256));
}
