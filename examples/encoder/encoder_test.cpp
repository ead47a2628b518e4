// Puts a small hand-written encoder, such as a JIT has, under Lockstep's test. With --plant it has a fault to find.

#include <cstdio>
#include <lockstep/lockstep.hpp>
#include <string>

namespace {

// The encoder under test. Each function refuses what its instruction cannot say.

bool has_planted_fault = false;

std::optional<uint32_t> encode_add(uint32_t destination, uint32_t source, uint32_t amount) {
  const bool shifted = amount >= 4096;
  if (amount >= 4096 * 4096 || (shifted && amount % 4096 != 0)) return std::nullopt;
  return 0x91000000 | uint32_t{shifted} << 22 | (shifted ? amount >> 12 : amount) << 10 | source << 5 | destination;
}

std::optional<uint32_t> encode_load_pair(uint32_t first, uint32_t second, uint32_t base, int32_t offset) {
  const int32_t greatest = has_planted_fault ? 512 : 504;
  if (first == second || offset % 8 != 0 || offset < -512 || offset > greatest) return std::nullopt;
  return 0xa9400000 | (static_cast<uint32_t>(offset / 8) & 127) << 15 | second << 10 | base << 5 | first;
}

// The test: for some random bits, one call of the encoder and the text of what was asked for.

std::string name(uint32_t number, const char* last) { return number == 31 ? last : "x" + std::to_string(number); }

lockstep::api::Sample sample(uint64_t bits) {
  const auto take = [&](unsigned count) {
    const auto taken = static_cast<uint32_t>(bits & ((uint64_t{1} << count) - 1));
    bits >>= count;
    return taken;
  };
  const uint32_t first = take(5);
  const uint32_t base = take(5);
  if (take(1) == 0) {
    const uint32_t shift = take(4);
    const uint32_t amount = take(13) << shift;
    return {"add " + name(first, "sp") + ", " + name(base, "sp") + ", #" + std::to_string(amount),
            encode_add(first, base, amount)};
  }
  const uint32_t second = take(5);
  const int32_t offset = (static_cast<int32_t>(take(9)) - 256) * 4;
  return {"ldp " + name(first, "xzr") + ", " + name(second, "xzr") + ", [" + name(base, "sp") + ", #" +
              std::to_string(offset) + "]",
          encode_load_pair(first, second, base, offset)};
}

}  // namespace

int main(int count, char** arguments) {
  has_planted_fault = count > 1 && std::string_view(arguments[1]) == "--plant";
  lockstep::api::RunOptions options;
  options.cases = 10000;
  const lockstep::api::Result result = lockstep::api::Backend().check_encoder(sample, options);
  for (const lockstep::api::Finding& finding : result.findings) {
    std::printf("%s: %s\n", finding.kind.c_str(), finding.summary.c_str());
  }
  std::printf("%s of %s samples agree\n", std::to_string(result.agree).c_str(), std::to_string(result.cases).c_str());
  return result.findings.empty() ? 0 : 1;
}
