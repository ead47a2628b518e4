// The cases, by index: the witnesses of the known divergences; then every form's words, and every form's text, a batch
// of forms at a time; then random words, with a batch of near-miss lines at intervals. The layout does not depend on
// which oracles are present.

#include "fuzz/checks/encoding.hpp"

#include <algorithm>

#include "backend/mc/decode.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/print.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/checks/words/conformance.hpp"
#include "fuzz/checks/words/judge.hpp"
#include "fuzz/checks/words/ledger.hpp"
#include "fuzz/checks/words/samples.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t forms_per_word_batch = 64;
constexpr uint64_t forms_per_line_batch = 512;
constexpr uint64_t lines_per_form = 8;
constexpr uint64_t items_per_batch = 4096;
constexpr uint64_t encoding_gate_batches = 96;
constexpr uint64_t near_miss_interval = 12;

template <typename Item>
void sort_and_merge(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

class EncodingCheck final : public BatchCheck {
 public:
  EncodingCheck(const CheckContext& context, Panel panel)
      : BatchCheck(context.tables), panel_(std::move(panel)), sampler_(context.tables) {}

  std::string_view name() const override { return "encoding"; }
  uint64_t fixed_cases() const override { return 1 + batches(forms_per_word_batch) + batches(forms_per_line_batch); }
  uint64_t generated_cases() const override { return encoding_gate_batches; }
  uint64_t batch_size() const override { return items_per_batch; }
  std::vector<reports::Tool> tools() const override { return panel_.tools; }

  Case generate(uint64_t seed, uint64_t index) override {
    Random random(seed, index);
    return format_batch(tables, make_batch(index, random));
  }

  void run(const Case& input, Tally& tally) override {
    const Batch batch = parse_batch(tables, input);
    judge_words(tables, panel_, batch, tally);
    judge_lines(tables, panel_, batch, tally);
  }

  void catalogue(Tally& tally) const override {
    std::vector<Column> columns;
    columns.reserve(panel_.oracles.size());
    for (const Oracle& oracle : panel_.oracles) columns.push_back({oracle.name, oracle.decoder ? "words" : "lines"});
    list_conformance(tables, sampler_.forms(), columns, tally);
  }

 private:
  uint64_t batches(uint64_t forms_each) const { return divide_up(sampler_.forms().size(), forms_each); }

  std::span<const tables::Opcode> forms(uint64_t batch, uint64_t forms_each) const {
    const std::span<const tables::Opcode> rest = sampler_.forms().subspan(batch * forms_each);
    return rest.first(std::min<size_t>(rest.size(), forms_each));
  }

  Batch make_batch(uint64_t index, Random& random) const {
    if (index-- == 0) return witnesses();
    if (index < batches(forms_per_word_batch)) return form_words(forms(index, forms_per_word_batch), random);
    index -= batches(forms_per_word_batch);
    if (index < batches(forms_per_line_batch)) return form_lines(forms(index, forms_per_line_batch), random);
    index -= batches(forms_per_line_batch);
    return index % near_miss_interval == 1 ? near_misses(random) : random_words(random);
  }

  Batch witnesses() const {
    Batch batch{.source = Batch::Source::Witnesses};
    for (const Survey& survey : panel_.surveys) {
      for (const Divergence& divergence : survey.divergences) {
        if (divergence.witness_line.empty()) {
          batch.words.push_back(divergence.witness_word);
        } else {
          batch.lines.push_back(divergence.witness_line);
        }
      }
    }
    sort_and_merge(batch.words);
    sort_and_merge(batch.lines);
    return batch;
  }

  Batch form_words(std::span<const tables::Opcode> chosen, Random& random) const {
    Batch batch;
    for (const tables::Opcode form : chosen) {
      sampler_.add_edge_words(form, random, batch.words);
      sampler_.add_guarded_words(form, random, batch.words);
      sampler_.add_neighbours(form, random, batch.words);
    }
    sort_and_merge(batch.words);
    return batch;
  }

  // Empty for an unpredictable instruction, which an assembler is free to refuse or to take.
  std::string random_line(tables::Opcode form, Random& random) const {
    mc::Inst inst = sampler_.random_inst(form, random);
    const std::optional<uint32_t> word = mc::try_encode(tables, inst);
    if (!word || mc::decode(tables, *word, inst) != mc::DecodeStatus::Canonical) return "";
    return spaced(mc::to_text(tables, inst));
  }

  Batch form_lines(std::span<const tables::Opcode> chosen, Random& random) const {
    Batch batch;
    for (const tables::Opcode form : chosen) {
      for (uint64_t count = 0; count < lines_per_form; ++count) batch.lines.push_back(random_line(form, random));
      batch.lines.push_back(with_symbol(batch.lines.back()));
    }
    for (const tables::SyntaxRow& syntax : tables.syntaxes) {
      if (std::ranges::binary_search(chosen, syntax.opcode)) sampler_.add_alias_lines(syntax, random, batch.lines);
    }
    std::erase(batch.lines, "");
    sort_and_merge(batch.lines);
    return batch;
  }

  Batch near_misses(Random& random) const {
    Batch batch;
    for (uint64_t count = 0; count < items_per_batch && !sampler_.forms().empty(); ++count) {
      const std::string line = random_line(random.pick(sampler_.forms()), random);
      if (!line.empty()) batch.lines.push_back(near_miss(line, random));
    }
    return batch;
  }

  // Half are uniform, and so owe nothing to the description.
  Batch random_words(Random& random) const {
    Batch batch;
    for (uint64_t count = 0; count < items_per_batch; ++count) {
      batch.words.push_back(count % 2 == 0 ? static_cast<uint32_t>(random.next()) : sampler_.random_form_word(random));
    }
    return batch;
  }

  Panel panel_;
  Sampler sampler_;
};

}  // namespace

std::unique_ptr<Check> make_encoding_check(const CheckContext& context, Panel panel) {
  return std::make_unique<EncodingCheck>(context, std::move(panel));
}

}  // namespace lockstep::fuzz
