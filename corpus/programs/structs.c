// Structures in every way that AAPCS64 passes them, and a linked list.
#include <stdint.h>

struct Tiny {
  int8_t first, second, third;
};
struct Pair {
  int64_t key;
  uint16_t weight;
};
struct Point {
  float x, y, z;
};
struct Large {
  uint64_t words[5];
  struct Tiny tiny;
};
struct Node {
  struct Node* next;
  struct Pair pair;
};

struct Large last;

__attribute__((noinline)) struct Tiny rotate(struct Tiny tiny) {
  return (struct Tiny){tiny.second, tiny.third, tiny.first};
}

__attribute__((noinline)) struct Pair heavier(struct Pair left, struct Pair right) {
  return left.weight > right.weight ? left : right;
}

__attribute__((noinline)) struct Point cross(struct Point a, struct Point b, struct Point shift) {
  return (struct Point){a.y * b.z - a.z * b.y + shift.x, a.z * b.x - a.x * b.z + shift.y,
                        a.x * b.y - a.y * b.x + shift.z};
}

__attribute__((noinline)) struct Large stir(struct Large large, int8_t a, uint8_t b, int16_t c, uint16_t d, int32_t e,
                                            uint32_t g, struct Pair pair, int8_t h, struct Tiny tiny) {
  for (int index = 0; index < 5; ++index)
    large.words[index] = large.words[index] * (b | 1u) + (uint64_t)(a + c + d + h);
  large.words[2] ^= (uint64_t)e + g + (uint64_t)pair.key + pair.weight;
  large.tiny = rotate(tiny);
  return large;
}

uint64_t f(uint64_t first, uint64_t second) {
  struct Node nodes[6];
  struct Node* head = 0;
  for (int index = 0; index < 6; ++index) {
    nodes[index].pair = (struct Pair){(int64_t)(second >> index), (uint16_t)(first >> 8 * index)};
    struct Node** link = &head;
    while (*link != 0 && (*link)->pair.key < nodes[index].pair.key) link = &(*link)->next;
    nodes[index].next = *link;
    *link = &nodes[index];
  }
  struct Pair best = head->pair;
  for (const struct Node* node = head; node != 0; node = node->next) best = heavier(best, node->pair);

  const struct Tiny tiny = {(int8_t)first, (int8_t)(first >> 8), (int8_t)second};
  const struct Point point = {tiny.first, tiny.second, tiny.third};
  const struct Point normal = cross(point, (struct Point){1.5f, -2, 0.25f}, point);
  const struct Large large = {{first, second, 3, 4, 5}, tiny};
  last = stir(large, tiny.first, (uint8_t)second, (int16_t)first, (uint16_t)second, (int32_t)first, (uint32_t)second,
              best, tiny.third, tiny);
  return last.words[2] + large.words[0] + (uint64_t)(int64_t)(normal.x + 3 * normal.y - normal.z) +
         (uint64_t)last.tiny.third;
}
