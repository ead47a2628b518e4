#include "api/encoder_check.hpp"

#include <fmt/core.h>

#include "backend/mc/decode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/print.hpp"
#include "backend/support/random.hpp"
#include "fuzz/checks/words/ledger.hpp"

namespace lockstep::api {
namespace {

using fuzz::Case;
using fuzz::Outcome;

constexpr uint64_t usual_samples = 100000;

class EncoderCheck final : public fuzz::Check {
 public:
  EncoderCheck(const tables::TargetTables& tables, const Sampler& sampler)
      : tables_(tables), sampler_(sampler), parser_(tables) {}

  std::string_view name() const override { return "encoder"; }
  std::string_view extension() const override { return ".txt"; }
  uint64_t generated_cases() const override { return usual_samples; }
  Case generate(uint64_t seed, uint64_t index) override { return case_of(Random(seed, index).next()); }

  void run(const Case& input, fuzz::Tally& tally) override {
    const Sample sample = sampler_(std::stoull(input.text));
    const std::optional<mc::ParsedInst> parsed = parser_.parse(sample.text);
    if (sample.word == (parsed ? std::optional(parsed->word) : std::nullopt)) return tally.record(Outcome::Agree);
    const std::string given = sample.word ? "gave " + describe(*sample.word) : "was refused";
    const std::string right =
        parsed ? fmt::format("should give {:#010x}", parsed->word) : "is no instruction: " + parser_.error().message;
    const char* kind = parsed ? "wrong-word" : "accepted-invalid";
    tally.record(Outcome::Disagree);
    tally.add({.kind = sample.word ? kind : "refused-valid",
               .cause = sample.text.substr(0, sample.text.find_first_of(" \t")),
               .summary = fmt::format("'{}' {}, but {}", sample.text, given, right)});
  }

  // Samplers take their operands from the bits, so fewer bits mostly mean smaller operands.
  Case shrink(const Case& failing, const fuzz::StillFails& still_fails) override {
    uint64_t bits = std::stoull(failing.text);
    for (uint64_t bit = uint64_t{1} << 63; bit != 0; bit >>= 1) {
      if ((bits & bit) != 0 && still_fails(case_of(bits ^ bit))) bits ^= bit;
    }
    return case_of(bits);
  }

 private:
  static Case case_of(uint64_t bits) { return {"case.txt", std::to_string(bits)}; }

  std::string describe(uint32_t word) const {
    return fmt::format("{:#010x} ({})", word, word_text(tables_, word).value_or("no instruction"));
  }

  const tables::TargetTables& tables_;
  const Sampler& sampler_;
  mc::InstParser parser_;
};

}  // namespace

std::unique_ptr<fuzz::Check> make_encoder_check(const tables::TargetTables& tables, const Sampler& sampler) {
  return std::make_unique<EncoderCheck>(tables, sampler);
}

std::optional<std::string> word_text(const tables::TargetTables& tables, uint32_t word) {
  mc::Inst inst;
  if (mc::decode(tables, word, inst) == mc::DecodeStatus::Invalid) return std::nullopt;
  return fuzz::spaced(mc::to_text(tables, inst));
}

}  // namespace lockstep::api
