// Gaussian elimination in double, a Mandelbrot orbit in float, and a series in long double.
#include <stdint.h>

enum { order = 3 };
double solution[order];

static void solve(double rows[order][order + 1]) {
  for (int pivot = 0; pivot < order; ++pivot) {
    for (int row = pivot + 1; row < order; ++row) {
      const double factor = rows[row][pivot] / rows[pivot][pivot];
      for (int column = pivot; column <= order; ++column) rows[row][column] -= factor * rows[pivot][column];
    }
  }
  for (int row = order; row-- > 0;) {
    double rest = rows[row][order];
    for (int column = row + 1; column < order; ++column)
      rest = __builtin_fma(-rows[row][column], solution[column], rest);
    solution[row] = rest / rows[row][row];
  }
}

static int escape_time(float real, float imaginary) {
  float x = 0, y = 0;
  int time = 0;
  for (; time < 20 && x * x + y * y <= 4; ++time) {
    const float next = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next;
  }
  return time;
}

static long double exponential(long double power) {
  long double sum = 1, term = 1;
  for (int index = 1; index < 12 && (term > 1e-9L || term < -1e-9L); ++index) sum += term *= power / index;
  return sum;
}

uint64_t f(int32_t whole, int8_t small) {
  // The diagonal dominates, so no pivot is zero.
  double rows[order][order + 1] = {{300, small, 1, whole}, {-2, 400.5, small, 7}, {small, 0.125, -500, -(double)whole}};
  solve(rows);
  const double length = __builtin_sqrt(solution[0] * solution[0] + solution[1] * solution[1]);
  const double rounded = __builtin_floor(solution[0]) + __builtin_ceil(solution[1]) + __builtin_round(solution[2]);
  const double signed_rest = __builtin_copysign(__builtin_fmod(length, 3.5), small);
  uint64_t digest = (uint64_t)(int64_t)(rounded * 16 + signed_rest * 1024) + (uint64_t)__builtin_isnormal(length);
  digest = digest * 41 + (uint64_t)escape_time(small / 80.0f, (float)(whole % 100) / 90);
  return digest ^ (uint64_t)(exponential(small / 64.0L) * 1e15L);
}
