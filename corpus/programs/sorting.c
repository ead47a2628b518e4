// Quicksort through a comparison callback, and heapsort, over the same pseudo-random keys.
#include <stdint.h>

enum { count = 24 };
int32_t quick[count];
int16_t heap[count];

static int ascending(int32_t left, int32_t right) { return (left > right) - (left < right); }
static int by_low_byte(int32_t left, int32_t right) { return (uint8_t)left - (uint8_t)right; }

static void quicksort(int32_t* keys, int low, int high, int (*compare)(int32_t, int32_t)) {
  if (low >= high) return;
  const int32_t pivot = keys[low + (high - low) / 2];
  int left = low, right = high;
  while (left <= right) {
    while (compare(keys[left], pivot) < 0) ++left;
    while (compare(keys[right], pivot) > 0) --right;
    if (left > right) break;
    const int32_t kept = keys[left];
    keys[left++] = keys[right];
    keys[right--] = kept;
  }
  quicksort(keys, low, right, compare);
  quicksort(keys, left, high, compare);
}

static void sift_down(int16_t* keys, unsigned root, unsigned size) {
  const int16_t key = keys[root];
  for (unsigned child; (child = 2 * root + 1) < size; root = child) {
    if (child + 1 < size && keys[child + 1] > keys[child]) ++child;
    if (keys[child] <= key) break;
    keys[root] = keys[child];
  }
  keys[root] = key;
}

uint64_t f(uint64_t seed, uint32_t order) {
  for (int index = 0; index < count; ++index) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    quick[index] = (int32_t)(seed >> 32);
    heap[index] = (int16_t)(seed >> 40);
  }
  quicksort(quick, 0, count - 1, order & 1 ? by_low_byte : ascending);
  for (unsigned root = count / 2; root-- > 0;) sift_down(heap, root, count);
  for (unsigned size = count; --size > 0;) {
    const int16_t largest = heap[0];
    heap[0] = heap[size];
    heap[size] = largest;
    sift_down(heap, 0, size);
  }
  uint64_t digest = 0;
  for (int index = 0; index < count; ++index) digest = digest * 31 + (uint64_t)quick[index] - (uint64_t)heap[index];
  return digest;
}
