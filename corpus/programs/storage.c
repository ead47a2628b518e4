// Variable-length and over-aligned arrays, a large frame, thread-local variables, atomics and tables of strings.
#include <stdatomic.h>
#include <stdint.h>

_Thread_local uint32_t calls = 5;
_Atomic uint64_t total;
_Atomic uint8_t flags = 0x40;
volatile int16_t port;

static const char* day_name(unsigned day) {
  switch (day) {
    case 0: return "Monday";
    case 1: return "Tuesday";
    case 2: return "Wednesday";
    case 3: return "Thursday";
    case 4: return "Friday";
    default: return "the weekend";
  }
}

__attribute__((noinline)) unsigned edit_distance(const char* left, const char* right) {
  const unsigned columns = (unsigned)__builtin_strlen(right);
  unsigned row[columns + 1];
  for (unsigned column = 0; column <= columns; ++column) row[column] = column;
  for (; *left != 0; ++left) {
    unsigned diagonal = row[0]++;
    for (unsigned column = 1; column <= columns; ++column) {
      const unsigned neighbour = 1 + (row[column] < row[column - 1] ? row[column] : row[column - 1]);
      const unsigned replaced = diagonal + (*left != right[column - 1]);
      diagonal = row[column];
      row[column] = replaced < neighbour ? replaced : neighbour;
    }
  }
  ++calls;
  return row[columns];
}

__attribute__((noinline)) uint64_t scatter(uint64_t value) {
  _Alignas(128) volatile uint64_t sparse[9000];
  sparse[0] = sparse[8999] = ~value;
  sparse[value % 9000] = value;
  return sparse[0] + 3 * sparse[8999] + ((uintptr_t)sparse & 127);
}

uint64_t f(uint64_t value, uint8_t day) {
  atomic_fetch_add(&total, edit_distance(day_name(day % 7), day_name(value % 7)));
  uint64_t seen = atomic_load_explicit(&total, memory_order_acquire);
  while (!atomic_compare_exchange_strong(&total, &seen, seen * 7 + scatter(value))) ++calls;
  const uint8_t before = atomic_fetch_or_explicit(&flags, day, memory_order_relaxed);
  atomic_thread_fence(memory_order_seq_cst);
  port = (int16_t)value;
  return total + before + calls + (uint64_t)port;
}
