// Signed, unsigned and packed bit fields, which clang reaches through i24 and i72, and _BitInt.
#include <stdint.h>

struct __attribute__((packed)) Colour {
  unsigned red : 7, green : 10, blue : 7;
};
struct __attribute__((packed)) Record {
  int64_t balance : 41;
  uint32_t account : 27;
  int32_t change : 4;
};
struct Header {
  unsigned version : 4, length : 4;
  _Bool urgent : 1;
  int offset : 13;
  uint64_t stamp : 35;
};

struct Colour colours[3];
struct Record records[2];
struct Header header;

__attribute__((noinline)) void post(struct Record* record, int32_t amount) {
  record->change = amount;
  record->balance = record->balance / 2 + record->change * 1000;
  record->account++;
}

uint64_t f(uint64_t bits, int32_t amount) {
  uint64_t total = 0;
  for (unsigned index = 0; index < 3; ++index) {
    colours[index].red = (unsigned)bits >> index;
    colours[index].green = colours[index].red * 9u;
    colours[index].blue -= (unsigned)amount;
    total = total * 1021 + colours[index].red + colours[index].green + colours[index].blue;
  }
  records[1].balance = (int64_t)bits;
  records[1].account = (uint32_t)amount;
  post(&records[1], amount);
  post(&records[bits & 1], amount >> 4);
  header.version = 4;
  header.length = (unsigned)bits >> 9;
  header.urgent = amount < 0;
  header.offset = amount;
  header.stamp = bits >> 3;

  const _BitInt(19) narrow = (_BitInt(19))amount;
  const unsigned _BitInt(93) wide = (unsigned _BitInt(93))bits * 0x1234567 + (unsigned _BitInt(93))narrow;
  total += (uint64_t)(narrow / 7) + (uint64_t)(wide >> 40);
  return total ^ (uint64_t)records[1].balance ^ records[0].account ^ (uint64_t)header.offset ^ header.stamp ^
         header.urgent;
}
