// Three properties: instruction -> word -> instruction, instruction -> text -> instruction, and
// word -> instruction -> word. RapidCheck draws the operands for the first two, and shrinks them on a failure.

#include "fuzz/checks/roundtrip.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>

#include "backend/mc/decoder.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/print.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "fuzz/checks/words/conformance.hpp"
#include "fuzz/checks/words/ledger.hpp"
#include "fuzz/checks/words/samples.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t forms_per_batch = 64;
constexpr uint64_t trials_per_form = 32;
constexpr uint64_t words_per_batch = 4096;
constexpr uint64_t roundtrip_gate_batches = 40;

/// Its column in the conformance matrix.
constexpr Column own_column = {"roundtrip", "instructions"};

struct Fault {
  std::string_view kind;
  std::string summary;
};

class Properties {
 public:
  explicit Properties(const tables::TargetTables& tables) : set_(tables), parser_(set_) {}

  std::optional<Fault> of_inst(const mc::Inst& inst) {
    const std::optional<uint32_t> word = mc::try_encode(set_, inst);
    if (!word) return Fault{"instruction-word", fmt::format("{} cannot be encoded", show(inst))};
    mc::Inst decoded;
    const mc::DecodeStatus status = mc::decode(set_, *word, decoded);
    if (status == mc::DecodeStatus::Invalid || status == mc::DecodeStatus::NonCanonical) {
      return Fault{"instruction-word", fmt::format("{} encodes as {:#010x}, which is {}", show(inst), *word,
                                                   status == mc::DecodeStatus::Invalid ? "invalid" : "not canonical")};
    }
    if (decoded != inst && !is_special_case(decoded, inst)) {
      return Fault{"instruction-word",
                   fmt::format("{} encodes as {:#010x}, which decodes as {}", show(inst), *word, show(decoded))};
    }
    return of_text(decoded);
  }

  std::optional<Fault> of_word(uint32_t word, mc::DecodeStatus status, const mc::Inst& inst) {
    const std::optional<uint32_t> again = mc::try_encode(set_, inst);
    if (again == word && status != mc::DecodeStatus::NonCanonical) return of_text(inst);
    if (again && again != word && status != mc::DecodeStatus::Canonical) return of_inst(inst);
    return Fault{"word-instruction", fmt::format("{:#010x} decodes as {}{}, which encodes as {}", word,
                                                 status == mc::DecodeStatus::NonCanonical ? "a non-canonical " : "",
                                                 show(inst), again ? fmt::format("{:#010x}", *again) : "nothing")};
  }

 private:
  std::string show(const mc::Inst& inst) const { return "'" + mc::describe(set_.tables, inst) + "'"; }

  // A form may give a name of its own to some words of a wider one, as DSB does among the system instructions.
  bool is_special_case(const mc::Inst& special, const mc::Inst& general) const {
    const uint32_t narrow = set_.tables[special.opcode].fixed_mask;
    const uint32_t wide = set_.tables[general.opcode].fixed_mask;
    return narrow != wide && (narrow & wide) == wide;
  }

  std::optional<Fault> of_text(const mc::Inst& inst) {
    text_.clear();
    mc::print(set_, inst, text_);
    const std::optional<mc::ParsedInst> parsed = parser_.parse(text_, {.allow_unpredictable = true});
    if (parsed && parsed->inst == inst) return std::nullopt;
    const std::string result = parsed ? "parses as " + show(parsed->inst) : "is refused: " + parser_.error().message;
    return Fault{"instruction-text", fmt::format("{} prints as '{}', which {}", show(inst), spaced(text_), result)};
  }

  mc::InstructionSet set_;
  mc::InstParser parser_;
  std::string text_;
};

class RoundtripCheck final : public BatchCheck {
 public:
  explicit RoundtripCheck(const CheckContext& context)
      : BatchCheck(context.tables), sampler_(context.tables), properties_(context.tables) {}

  std::string_view name() const override { return "roundtrip"; }
  uint64_t fixed_cases() const override { return divide_up(sampler_.forms().size(), forms_per_batch); }
  uint64_t generated_cases() const override { return roundtrip_gate_batches; }
  uint64_t batch_size() const override { return words_per_batch; }

  Case generate(uint64_t seed, uint64_t index) override {
    Random random(seed, index);
    Batch batch;
    if (index < fixed_cases()) {
      const std::span<const tables::Opcode> rest = sampler_.forms().subspan(index * forms_per_batch);
      for (const tables::Opcode form : rest.first(std::min<size_t>(rest.size(), forms_per_batch))) {
        batch.trials.push_back({form, random.next(), trials_per_form});
        sampler_.add_edge_words(form, random, batch.words);
      }
    } else {
      while (batch.words.size() < words_per_batch) batch.words.push_back(sampler_.random_form_word(random));
    }
    return format_batch(tables, batch);
  }

  void run(const Case& input, Tally& tally) override {
    const Batch batch = parse_batch(tables, input);
    forms_ = FormCounts(tables, own_column.items);
    for (const Trials& trials : batch.trials) run_trials(trials, tally);
    for (const mc::Inst& inst : batch.insts) run_inst(inst, tally);
    run_words(batch, tally);
    forms_.flush(tally);
  }

  void catalogue(Tally& tally) const override { list_conformance(tables, sampler_.forms(), {&own_column, 1}, tally); }

  reports::Metrics metrics(const Tally& /*tally*/) const override {
    return {{"forms", static_cast<double>(sampler_.forms().size())}};
  }

 private:
  void agree(tables::Opcode form, Tally& tally) {
    forms_.ask(form);
    tally.record(Outcome::Agree);
  }

  void report(Fault fault, tables::Opcode form, const Batch& example, Tally& tally) {
    forms_.ask(form);
    forms_.differ(own_column.oracle, form, Outcome::Disagree);
    const tables::Origin& origin = tables[form].origin;
    Finding finding{.kind = std::string(fault.kind),
                    .cause = fmt::format("the forms at {}:{}", tables[origin.file], origin.line),
                    .summary = std::move(fault.summary),
                    .example = format_batch(tables, example)};
    tally.record(Outcome::Disagree);
    tally.add(std::move(finding));
  }

  void run_inst(const mc::Inst& inst, Tally& tally) {
    if (std::optional<Fault> fault = properties_.of_inst(inst)) {
      report(std::move(*fault), inst.opcode, {.insts = {inst}}, tally);
    } else {
      agree(inst.opcode, tally);
    }
  }

  void run_words(const Batch& batch, Tally& tally) {
    uint64_t refused = 0;
    mc::Decoder decoder(tables);
    mc::Inst inst;
    for (const uint32_t word : batch.words) {
      const mc::DecodeStatus status = decoder.decode(word, inst);
      if (status == mc::DecodeStatus::Invalid) {
        ++refused;
      } else if (std::optional<Fault> fault = properties_.of_word(word, status, inst)) {
        report(std::move(*fault), inst.opcode, {.words = {word}}, tally);
      } else {
        agree(inst.opcode, tally);
      }
    }
    // Whether it was right to refuse a word is for the encoding check to say.
    tally.record(batch.source == Batch::Source::Binary ? Outcome::Inconclusive : Outcome::Agree, refused);
    tally.count("refused_words", refused);
  }

  // RapidCheck's own integers crowd around zero, so half the draws are edge values, and the rest are at full size.
  rc::Gen<int64_t> values_of(const FreeOperand& operand) const {
    const uint64_t edges = operand.edges.size();
    const uint64_t all = tables::legal_value_count(tables, *operand.codec);
    const auto value = [this, operand, edges, all](uint64_t draw) {
      return draw < all ? operand.edges[draw % edges] : tables::legal_value(tables, *operand.codec, draw - all);
    };
    return rc::gen::map(rc::gen::resize(rc::kNominalSize, rc::gen::inRange<uint64_t>(0, 2 * all)), value);
  }

  void run_trials(const Trials& trials, Tally& tally) {
    std::vector<std::pair<size_t, rc::Gen<int64_t>>> operands;
    for (const FreeOperand& operand : sampler_.free_operands(trials.opcode)) {
      operands.emplace_back(operand.index, values_of(operand));
    }
    // Shrinking moves only to values that fail, so the last to fail is the least.
    std::optional<mc::Inst> failing;
    const auto property = [&] {
      mc::Inst inst{trials.opcode};
      for (const auto& [index, values] : operands) sampler_.assign(inst, index, *values);
      const std::optional<mc::Inst> before = std::exchange(failing, inst);
      RC_ASSERT(!properties_.of_inst(inst).has_value());
      failing = before;
      if (!failing) agree(trials.opcode, tally);
    };
    rc::detail::TestParams parameters;
    parameters.seed = trials.seed;
    parameters.maxSuccess = static_cast<int>(trials.count);
    rc::detail::TestListenerAdapter silent;
    rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
    tally.count("property_trials", trials.count);
    if (failing) run_inst(*failing, tally);
  }

  Sampler sampler_;
  Properties properties_;
  /// Of the batch in hand.
  FormCounts forms_{tables, own_column.items};
};

}  // namespace

std::unique_ptr<Check> make_roundtrip_check(const CheckContext& context) {
  return std::make_unique<RoundtripCheck>(context);
}

}  // namespace lockstep::fuzz
