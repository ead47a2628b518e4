#include "fuzz/gen/inputs.hpp"

#include "backend/support/bits.hpp"

namespace lockstep::fuzz {
namespace {

uint64_t near(uint64_t value, Random& random) {
  switch (random.below(8)) {
    case 0: return value + 1;
    case 1: return value - 1;
    case 2: return -value;
    case 3: return ~value;
    default: return value;
  }
}

uint64_t choose_value(unsigned width, std::span<const uint64_t> earlier, std::span<const uint64_t> constants,
                      Random& random) {
  switch (random.below(12)) {
    case 0:
    case 1:
    case 2:
      if (!constants.empty()) return near(random.pick(constants), random);
      [[fallthrough]];
    case 3:
      if (!earlier.empty()) return near(random.pick(earlier), random);
      [[fallthrough]];
    case 4: return near(uint64_t{1} << random.below(width), random);
    case 5: return near(uint64_t{1} << (width - 1), random);
    case 6: return near(0, random);
    case 7: return random.between(-8, 70);
    case 8: {
      const uint64_t bits = random.next();
      return sign_extend(bits, 1 + random.below(width));
    }
    default: return random.next();
  }
}

}  // namespace

uint64_t extend_as_promised(RegisterValue value, uint64_t bits) {
  unsigned promised_width = value.width == 1 ? 8 : value.width;
  if (value.extension != Extension::None) promised_width = value.width <= 32 ? 32 : 64;
  const uint64_t extended =
      value.extension == Extension::Sign ? sign_extend(bits, value.width) : bits & low_mask(value.width);
  return (bits & ~low_mask(promised_width)) | (extended & low_mask(promised_width));
}

std::vector<uint64_t> choose_arguments(std::span<const RegisterValue> parameters, std::span<const uint64_t> constants,
                                       Random& random) {
  std::vector<uint64_t> registers;
  registers.reserve(parameters.size());
  for (const RegisterValue& parameter : parameters) {
    const uint64_t mask = low_mask(parameter.width);
    const uint64_t value = choose_value(parameter.width, registers, constants, random);
    registers.push_back(extend_as_promised(parameter, (value & mask) | (random.next() & ~mask)));
  }
  return registers;
}

std::string format_arguments(std::span<const uint64_t> registers) {
  std::string line = "; args:";
  for (const uint64_t value : registers) (line += ' ') += std::to_string(value);
  return line + '\n';
}

}  // namespace lockstep::fuzz
