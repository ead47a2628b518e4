// A small formatter, with enough arguments of each kind to overflow both banks of registers.
#include <stdarg.h>
#include <stdint.h>

struct Span {
  const char* text;
  long size;
};
struct Complex {
  double real, imaginary;
};

char output[256];

static char* put_number(char* out, uint64_t value, unsigned base) {
  if (value >= base) out = put_number(out, value / base, base);
  *out = "0123456789abcdef"[value % base];
  return out + 1;
}

static char* format_list(char* out, const char* format, va_list list) {
  for (; *format != 0; ++format, *out++ = ' ') {
    if (*format == 'i') out = put_number(out, (uint16_t)va_arg(list, int), 10);
    if (*format == 'x') out = put_number(out, va_arg(list, uint64_t), 16);
    if (*format == 'd') out = put_number(out, (uint64_t)(va_arg(list, double) * 4), 10);
    if (*format == 'L') out = put_number(out, (uint64_t)va_arg(list, long double), 10);
    if (*format == 'w') out = put_number(out, (uint64_t)(va_arg(list, unsigned __int128) >> 60), 16);
    if (*format == 'c') {
      const struct Complex number = va_arg(list, struct Complex);
      out = put_number(out, (uint64_t)(number.real + 2 * number.imaginary), 10);
    }
    if (*format == 's') {
      const struct Span span = va_arg(list, struct Span);
      for (long index = 0; index < span.size; ++index) *out++ = span.text[index];
    }
  }
  return out;
}

// The second pass starts from a copy of the list.
__attribute__((noinline)) long format_twice(const char* first, const char* second, ...) {
  va_list list, copy;
  va_start(list, second);
  va_copy(copy, list);
  const char* end = format_list(format_list(output, first, list), second, copy);
  va_end(copy);
  va_end(list);
  return end - output;
}

uint64_t f(uint64_t word, uint8_t small) {
  const struct Span span = {"lockstep", small % 9};
  const struct Complex number = {small, 0.5};
  const long size = format_twice("iwdsxcLdddciwdLx", "iwd", small, (unsigned __int128)word << 9, small + 0.25, span,
                                 word, number, (long double)small, 1.0, 2.5f, 3.75, number, (int)word,
                                 (unsigned __int128)~word, 4.0, 1e6L, word >> 20);
  uint64_t digest = 0;
  for (long index = 0; index < size; ++index) digest = digest * 33 + (uint8_t)output[index];
  return digest;
}
