// Runs each function of cases.py on several inputs, and prints a hash of all the memory that it may have written.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { page = 65536, used = 2048, rounds = 12 };

extern void (*cases[])(const uint8_t* end, uint8_t* out);

int main(void) {
  static const uint8_t extremes[] = {0, 0, 0xff, 0xff, 0x80, 0x7f, 1, 0xfe};
  static uint8_t inputs[rounds][used];
  uint64_t state = 1;
  for (int round = 0; round < rounds; ++round) {
    for (int index = 0; index < used; ++index) {
      state = state * 6364136223846793005u + 1442695040888963407u;
      inputs[round][index] = round % 3 == 0 ? state >> 56 : extremes[state >> 61 & (round % 3 == 1 ? 7 : 2)];
    }
  }
  uint8_t* end = (uint8_t*)mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + page;
  mprotect(end, page, PROT_NONE);
  for (int number = 0; cases[number]; ++number) {
    uint64_t hash = 0;
    for (int round = 0; round < rounds; ++round) {
      uint64_t out[used / 8];
      memset(out, 0x5a, sizeof out);
      memcpy(end - used, inputs[round], used);
      cases[number](end, (uint8_t*)out + 1);
      for (int index = 0; index < used / 8; ++index) hash = (hash ^ hash >> 29 ^ out[index]) * 0x9e3779b97f4a7c15;
    }
    printf("case%d %016lx\n", number, hash);
  }
  return 0;
}
