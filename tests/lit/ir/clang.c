// What clang writes for C is read, and what we print of it compiles to the same object.
// DEFINE: %{flags} =
// DEFINE: %{check} = clang --target=aarch64-linux-gnu -fno-math-errno -S -emit-llvm %{flags} %s -o %t.ll && \
// DEFINE:   lockstep opt -S %t.ll -o %t.ours.ll && llc -O0 -filetype=obj %t.ours.ll -o %t.ours.o
// DEFINE: %{compare} = llc -O0 -filetype=obj %t.ll -o %t.o && cmp %t.o %t.ours.o

// RUN: %{check} && %{compare}
// REDEFINE: %{flags} = -O2
// RUN: %{check} && %{compare}
// REDEFINE: %{flags} = -O2 -g -fno-discard-value-names
// RUN: %{check} && FileCheck %s < %t.ours.ll
// CHECK: define {{.*}} @bits({{.*}} !dbg
// CHECK-NOT: #dbg_
// CHECK: call {{.*}} @llvm.ctpop.i64({{.*}}, !dbg

// Bitcode, other line ends and a byte-order mark change nothing.
// RUN: llvm-as %t.ll -o - | lockstep opt -S | FileCheck %s
// RUN: (printf '\357\273\277'; sed 's/$/\r/' %t.ll) | lockstep opt -S | diff %t.ours.ll -
// RUN: tr '\n' '\r' < %t.ll | lockstep opt -S | diff %t.ours.ll -

// RUN: clang --target=aarch64-linux-gnu -Og -g -flto=thin -ffast-math -c %s -o %t.bc
// RUN: lockstep opt -S %t.bc | llvm-as -o /dev/null

// RUN: llvm-as %t.ll -o %t.bc && truncate -s 100 %t.bc
// RUN: %exits 1 lockstep opt %t.bc 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: .bc: error: llvm-dis{{.*}} cannot read this bitcode
// RUN: %exits 1 env PATH=/nonexistent "$(command -v lockstep)" opt %t.bc 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: reading bitcode needs llvm-dis

struct fields {
  unsigned low : 3, high : 21;
  long double real;
};

_Thread_local int counter;

unsigned long bits(unsigned long x, struct fields* f) {
  unsigned long sum;
  f->high = __builtin_add_overflow(x, f->low, &sum);
  return __builtin_popcountl(x) + __builtin_clzl(sum) + __builtin_bswap64(x) + __builtin_rotateleft64(x, sum) +
         __builtin_bitreverse32(x) + __builtin_expect(x, 0) + __builtin_object_size(f, 0) + __builtin_constant_p(x);
}

double reals(double x, float y, int* e) {
  double whole;
  return __builtin_sin(x) * __builtin_pow(x, y) + __builtin_frexp(x, e) + __builtin_ldexp(x, *e) + __builtin_lround(x) +
         __builtin_modf(x, &whole) + __builtin_fmin(x, y) + __builtin_isinf(y) + __builtin_copysign(x, whole);
}

int frames(int n, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, n);
  volatile char room[n];
  room[0] = __builtin_va_arg(list, int) + (long)__builtin_frame_address(0) + (long)__builtin_return_address(0);
  __builtin_va_end(list);
  __builtin_prefetch(&counter);
  if (n > 100) __builtin_trap();
  return __atomic_fetch_add(&counter, room[0], __ATOMIC_SEQ_CST);
}
