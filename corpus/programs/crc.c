// CRC-32 by a table of nibbles, CRC-16/CCITT bit by bit, and Adler-32.
#include <stddef.h>
#include <stdint.h>

uint32_t table[16];

static uint32_t crc32(const uint8_t* bytes, size_t size) {
  uint32_t crc = ~0u;
  while (size-- > 0) {
    crc ^= *bytes++;
    crc = table[crc & 15] ^ (crc >> 4);
    crc = table[crc & 15] ^ (crc >> 4);
  }
  return ~crc;
}

static uint16_t crc16(const uint8_t* bytes, size_t size) {
  uint16_t crc = 0xffff;
  for (size_t index = 0; index < size; ++index) {
    crc ^= (uint16_t)(bytes[index] << 8);
    for (int bit = 0; bit < 8; ++bit) crc = (uint16_t)(crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1);
  }
  return crc;
}

static uint32_t adler32(const uint8_t* bytes, size_t size) {
  uint32_t low = 1, high = 0;
  for (const uint8_t* end = bytes + size; bytes != end; ++bytes) {
    low = (low + *bytes) % 65521;
    high = (high + low) % 65521;
  }
  return high << 16 | low;
}

uint64_t f(uint64_t word, uint8_t length) {
  for (uint32_t nibble = 0; nibble < 16; ++nibble) {
    uint32_t entry = nibble;
    for (int bit = 0; bit < 4; ++bit) entry = entry >> 1 ^ (0xedb88320 & -(entry & 1));
    table[nibble] = entry;
  }
  uint8_t message[32] = "123456789";
  __builtin_memcpy(message + 9, &word, sizeof word);
  const size_t size = 9 + length % 24;
  return ((uint64_t)crc32(message, size) << 32 | adler32(message, size)) ^ crc16(message, size);
}
