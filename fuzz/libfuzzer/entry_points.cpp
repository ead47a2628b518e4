// What libFuzzer calls. One program has every target, and --target=NAME picks one: libFuzzer ignores flags that start
// with two dashes.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "fuzz/libfuzzer/targets.hpp"
#include "fuzz/libfuzzer/word_edits.hpp"

namespace {

const lockstep::fuzz::ByteTarget* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): these names are libFuzzer's.
extern "C" {

size_t LLVMFuzzerMutate(char* data, size_t size, size_t capacity);

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::span given(*arguments, *count);
  std::string choices;
  for (const lockstep::fuzz::ByteTarget& target : lockstep::fuzz::byte_targets()) {
    const std::string flag = fmt::format("--target={}", target.name);
    if (std::ranges::find(given, flag) != given.end()) chosen = &target;
    choices += ' ' + flag;
  }
  if (chosen != nullptr) return 0;
  fmt::print(stderr, "error: give one of{}\n", choices);
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  chosen->consume({data, size});
  return 0;
}

size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t capacity, unsigned seed) {
  lockstep::Random random(seed);
  if (!chosen->reads_text || random.one_in(3)) return LLVMFuzzerMutate(data, size, capacity);
  return lockstep::fuzz::edit_words({data, size}, random).copy(data, capacity);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
