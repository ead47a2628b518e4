// Decodes uniformly random words with our decoder and with Capstone's, which always prints too. bench/run reads this.

#include <benchmark/benchmark.h>
#include <capstone/capstone.h>

#include <string>
#include <vector>

#include "backend/mc/decoder.hpp"
#include "backend/mc/printer.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/support/random.hpp"

namespace lockstep {
namespace {

template <typename Step>
void for_random_words(benchmark::State& state, Step step) {
  Random random(1);
  std::vector<uint32_t> words(state.range(0));
  for (uint32_t& word : words) word = random.next();
  while (state.KeepRunning()) {
    for (const uint32_t word : words) step(word);
  }
}

void decode(benchmark::State& state) {
  mc::Decoder decoder(pipeline::builtin_tables());
  mc::Inst inst;
  for_random_words(state, [&](uint32_t word) { benchmark::DoNotOptimize(decoder.decode(word, inst)); });
}

void print(benchmark::State& state) {
  mc::Decoder decoder(pipeline::builtin_tables());
  mc::Printer printer(pipeline::builtin_tables());
  mc::Inst inst;
  std::string text;
  for_random_words(state, [&](uint32_t word) {
    text.clear();
    if (decoder.decode(word, inst) != mc::DecodeStatus::Invalid) printer.print(inst, text);
    benchmark::DoNotOptimize(text);
  });
}

void capstone(benchmark::State& state) {
  csh handle = 0;
  if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &handle) != CS_ERR_OK) {
    return state.SkipWithError("Capstone was built without AArch64");
  }
  cs_insn* instruction = cs_malloc(handle);
  for_random_words(state, [&](uint32_t word) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&word);
    size_t size = sizeof word;
    uint64_t address = 0;
    benchmark::DoNotOptimize(cs_disasm_iter(handle, &bytes, &size, &address, instruction));
  });
  cs_free(instruction, 1);
  cs_close(&handle);
}

}  // namespace
}  // namespace lockstep

int main(int count, char** arguments) {
  for (const auto& [name, run] :
       {std::pair{"decode", &lockstep::decode}, {"print", &lockstep::print}, {"capstone", &lockstep::capstone}}) {
    benchmark::RegisterBenchmark(name, run)->Arg(1'000'000)->Arg(10'000'000)->Unit(benchmark::kSecond);
  }
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
