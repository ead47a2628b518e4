// Every atomic loop at every width, on values whose sign and upper bits matter.
// RUN: %S/Inputs/same-as-clang %s %t

#include <stdint.h>
#include <stdio.h>

static const volatile uint64_t values[] = {0, 1, 0x7f, 0xff80, 0x80008001, 0x123456789abcdef0, -1};
static uint64_t hash;

static void note(unsigned __int128 value) { hash = (hash ^ value) * 0x9e3779b97f4a7c15 + (value >> 64) + (hash >> 31); }

#define UPDATE(operation)                              \
  cell[1] = left;                                      \
  note(operation(&cell[1], right, __ATOMIC_SEQ_CST)); \
  note(cell[0] + cell[1] + cell[2]);

#define SWAP(type, expected)                                                                        \
  {                                                                                                 \
    type seen = expected;                                                                           \
    cell[1] = left;                                                                                 \
    note(__atomic_compare_exchange_n(&cell[1], &seen, ~right, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)); \
    note(seen);                                                                                     \
    note(cell[1]);                                                                                  \
  }

#define WIDTH(type)                                                                                  \
  for (int pair = 0; pair < 49; pair++) {                                                            \
    static type cell[3] = {5, 6, 7};                                                                 \
    type left = (unsigned __int128)values[pair % 3] << 64 | values[pair / 7], right = values[pair % 7]; \
    UPDATE(__atomic_exchange_n) UPDATE(__atomic_fetch_add) UPDATE(__atomic_fetch_sub)                \
    UPDATE(__atomic_fetch_and) UPDATE(__atomic_fetch_nand) UPDATE(__atomic_fetch_or)                 \
    UPDATE(__atomic_fetch_xor) UPDATE(__atomic_fetch_max) UPDATE(__atomic_fetch_min)                 \
    SWAP(type, left) SWAP(type, right)                                                               \
  }                                                                                                  \
  printf(#type " %lx\n", hash);

int main(void) {
  WIDTH(int8_t) WIDTH(uint8_t) WIDTH(int16_t) WIDTH(uint16_t) WIDTH(int32_t) WIDTH(uint32_t)
  WIDTH(int64_t) WIDTH(uint64_t) WIDTH(__int128)
}
