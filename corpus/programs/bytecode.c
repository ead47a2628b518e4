// A stack machine that dispatches with a switch. Its program counts Collatz steps, up to a limit.
#include <stdint.h>

enum Opcode { Push, Load, Store, Add, Subtract, Multiply, Divide, And, Equal, Jump, JumpIfZero, Duplicate, Halt };
enum Variable { Number, Steps, Limit };

// clang-format off
static const int8_t program[] = {
    /*  0 */ Load, Number, Push, 1, Subtract, JumpIfZero, 43,
    /*  7 */ Load, Steps, Push, 1, Add, Duplicate, Store, Steps, Load, Limit, Equal, JumpIfZero, 2, Jump, 28,
    /* 22 */ Load, Number, Duplicate, Push, 1, And, JumpIfZero, 11,
    /* 30 */ Push, 3, Multiply, Push, 1, Add, Store, Number, Jump, -40, Halt,
    /* 41 */ Push, 2, Divide, Store, Number, Jump, -48, Halt, Halt,
    /* 50 */ Load, Steps, Halt,
};
// clang-format on

uint64_t variables[3];

static uint64_t execute(const int8_t* next) {
  uint64_t stack[8];
  uint64_t* top = stack;
  for (;;) {
    switch (*next++) {
      case Push: *++top = (uint64_t)*next++; break;
      case Load: *++top = variables[*next++]; break;
      case Store: variables[*next++] = *top--; break;
      case Add: --top, top[0] += top[1]; break;
      case Subtract: --top, top[0] -= top[1]; break;
      case Multiply: --top, top[0] *= top[1]; break;
      case Divide: --top, top[0] /= top[1]; break;
      case And: --top, top[0] &= top[1]; break;
      case Equal: --top, top[0] = top[0] == top[1]; break;
      case Jump: next += *next + 1; break;
      case JumpIfZero: next += *top-- == 0 ? *next + 1 : 1; break;
      case Duplicate: top[1] = top[0], ++top; break;
      default: return *top;
    }
  }
}

uint64_t f(uint64_t number, uint8_t limit) {
  variables[Number] = number;
  variables[Limit] = 10 + limit % 16;
  const uint64_t steps = execute(program);
  return steps ^ variables[Number] << 8;
}
