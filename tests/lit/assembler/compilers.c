// What clang and GCC write gives llvm-mc's object, links with both linkers, and runs.
// DEFINE: %{run} = lockstep mc -filetype=obj %t.s -o %t.o && \
// DEFINE:   aarch64-linux-gnu-gcc -static %t.o -o %t.bfd && qemu-aarch64 %t.bfd | FileCheck %s && \
// DEFINE:   clang --target=aarch64-linux-gnu -fuse-ld=lld %t.o -o %t.lld && \
// DEFINE:   qemu-aarch64 -L /usr/aarch64-linux-gnu %t.lld | FileCheck %s
// DEFINE: %{clang} = clang --target=aarch64-linux-gnu -S %s -o %t.s
// DEFINE: %{gcc} = aarch64-linux-gnu-gcc -S %s -o %t.s
// RUN: %{clang} -O0 -g -fexceptions && %same_object %t.s && %{run}
// RUN: %{clang} -O2 -fPIC -ffunction-sections -fcommon && %same_object %t.s && %{run}
// RUN: %{gcc} -Os -fPIC -fdata-sections -fexceptions && %same_object %t.s && %{run}
// llvm-mc refuses these: GCC's line tables and sign-extended vector bytes.
// RUN: %{gcc} -O3 -g -fPIC && %{run}

#include <execinfo.h>
#include <stdio.h>

int tentative;
__thread int per_thread = 40;
static float samples[64];
signed char levels[32];
static const char* const names[] = {"zero", "one", "two"};
extern int absent(void) __attribute__((weak));

__attribute__((constructor)) static void prepare(void) {
  for (int index = 0; index < 64; ++index) samples[index] = index * 0.25f + tentative;
  for (int index = 0; index < 32; ++index) levels[index] += -100;
}

__attribute__((noinline)) int choose(int selector, int value) {
  switch (selector) {
    case 0: return value + 1;
    case 1: return value * 3;
    case 2: return puts(names[value % 3]);
    case 3: return value / 7;
    case 4: return value << 4;
    case 5: return ++per_thread;
    case 6: return -value;
    default: return 0;
  }
}
int pick(int, int) __attribute__((alias("choose")));

// It finds its callers only through .eh_frame.
__attribute__((noinline)) static int frames(int depth) {
  void* addresses[16];
  volatile int count = depth == 0 ? backtrace(addresses, 16) : frames(depth - 1);
  return count;
}

static void leave(const int* value) { printf("left %d\n", *value); }

int main(void) {
  __attribute__((cleanup(leave))) int guarded = pick(5, 0) + choose(0, 0);
  double sum = 0.1;
  for (int index = 0; index < 64; ++index) sum += samples[index];
  choose(2, 4);
  printf("%.1f %d %d %d\n", sum, levels[31], absent != NULL, frames(5) - frames(2));
  return 0;
}

// CHECK:      one
// CHECK-NEXT: 504.1 -100 0 3
// CHECK-NEXT: left 42
