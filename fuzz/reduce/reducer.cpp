// Each step applies many edits, each to its own copy, and searches the copies from the smallest up. A compiler that is
// slow to start so judges a whole batch in one module, and the first hit is the best.

#include "fuzz/reduce/reducer.hpp"

#include <algorithm>
#include <ranges>

#include "backend/ir/verifier.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/reduce/edits.hpp"

namespace lockstep::fuzz {
namespace {

/// The copies that are held at once have at most this many instructions between them.
constexpr size_t window_instructions = 8'000;
constexpr size_t largest_batch = 128;
/// Making a copy costs this much less than searching it.
constexpr size_t copies_per_search = 16;

std::vector<Edit> propose_edits(const CaseFile& file, Reducer::Stage stage) {
  if (file.inputs.size() > 1) {
    std::vector<Edit> edits;
    edits.reserve(file.inputs.size());
    for (const Input& input : file.inputs) {
      edits.push_back({edits.size(), [=](CaseFile& copy) { return !(copy.inputs = {input}).empty(); }});
    }
    return edits;
  }
  Proposals proposals(file);
  propose_cuts(proposals);
  propose_removals(proposals);
  propose_plainer_instructions(proposals);
  if (stage == Reducer::Stage::Generalising) {
    propose_retypings(proposals);
    propose_substitutions(proposals);
    propose_general_cuts(proposals);
  }
  return std::move(proposals.edits);
}

size_t count_digits(const std::vector<uint64_t>& registers) {
  size_t digits = 0;
  for (const uint64_t value : registers) digits += std::bit_width(value) + std::popcount(value);
  return digits;
}

}  // namespace

Program load_program(const Case& input, const oracle::InterpreterOptions& options) {
  Program program{.file = parse_case_file(input.name, input.text)};
  program.references = interpret_inputs(program.file, options);
  return program;
}

Reducer::Reducer(CaseFile failing, Options options)
    : options_(options), best_(std::move(failing)), size_(measure(best_)) {
  constexpr uint64_t spare_steps = 1000;
  const std::vector<Reference> references = interpret_inputs(best_);
  for (const Reference& reference : references)
    fuel_ = std::max(fuel_, 2 * reference.interpretation.steps + spare_steps);
  const auto outcome = [](const Reference& reference) { return reference.interpretation.outcome; };
  tolerated_outcome_ = outcome(std::ranges::min(references, {}, outcome));
}

bool Reducer::step(Stage stage, const Search& search) {
  const auto tidy = [&](bool& is_allowed, bool (*change)(CaseFile&)) {
    CaseFile file = best_;
    is_allowed = file.inputs.size() == 1;
    if (!is_allowed || !change(file)) return false;
    const Size size = measure(file);
    size_t batch = 1;
    return is_allowed = size < size_ && try_candidates({{std::move(file), size}}, batch, search);
  };
  if (tidy(sweeps_, sweep_unused) || tidy(drops_parameters_, drop_unused_parameters)) return true;
  if (try_edits(stage, search)) return true;
  if (!std::exchange(has_changed_since_failures_, false)) return false;
  failed_edits_.clear();
  reread_best();
  return tidy(sweeps_, sweep_unused) || try_edits(stage, search);
}

// A module remembers what its text no longer has, such as that a block's address was taken, and that blocks edits.
void Reducer::reread_best() {
  best_ = parse_case_file("case.ll", print_case_file(best_));
  size_ = measure(best_);
}

bool Reducer::try_edits(Stage stage, const Search& search) {
  size_t batch = options_.batch;
  std::vector<Candidate> candidates;
  for (const Edit& edit : propose_edits(best_, stage)) {
    if (options_.effort == 0) break;
    if (failed_edits_.contains(edit.key)) continue;
    options_.effort -= std::min(options_.effort, size_.instructions / copies_per_search);
    CaseFile file = best_;
    if (!edit.apply(file)) continue;
    if (sweeps_) sweep_unused(file);
    if (drops_parameters_) drop_unused_parameters(file);
    const Size size = measure(file);
    if (size < size_) candidates.push_back({std::move(file), size, edit.key});
    if (candidates.size() * size_.instructions < window_instructions) continue;
    if (try_candidates(std::exchange(candidates, {}), batch, search)) return true;
  }
  return try_candidates(std::move(candidates), batch, search);
}

bool Reducer::try_candidates(std::vector<Candidate> candidates, size_t& batch, const Search& search) {
  std::vector<Candidate*> order;
  order.reserve(candidates.size());
  for (Candidate& candidate : candidates) order.push_back(&candidate);
  std::ranges::stable_sort(order, {}, &Candidate::size);
  for (auto next = order.begin(); next != order.end() && options_.effort != 0;) {
    std::vector<Program> programs;
    std::vector<std::pair<Candidate*, size_t>> sources;
    for (; next != order.end() && programs.size() < batch; ++next) {
      CaseFile& file = (*next)->file;
      for (Input& input : file.inputs) input.expected.reset();
      const size_t hash = ir::find_faults(file.module).empty() ? std::hash<std::string>()(print_case_file(file)) : 0;
      const auto is_same = [&](const auto& source) { return source.second == hash; };
      const bool is_new = hash != 0 && !tried_texts_.contains(hash) && std::ranges::none_of(sources, is_same);
      if (is_new) add_inputs(file);
      if (std::optional<Program> program = is_new ? prepare(file) : std::nullopt) {
        programs.push_back(std::move(*program));
        sources.emplace_back(*next, hash);
        options_.effort -= std::min(options_.effort, (*next)->size.instructions);
      } else {
        failed_edits_.insert((*next)->key);
      }
    }
    const std::optional<Hit> hit = programs.empty() ? std::nullopt : search(programs);
    for (const auto& [candidate, hash] : std::span(sources).first(hit ? hit->candidate : sources.size())) {
      failed_edits_.insert(candidate->key);
      tried_texts_.insert(hash);
    }
    if (hit) {
      accept(std::move(sources[hit->candidate].first->file), programs[hit->candidate], hit->input);
      return true;
    }
    if (batch > 1) batch = std::min(2 * batch, largest_batch);
  }
  return false;
}

void Reducer::add_inputs(CaseFile& file) const {
  const ArgumentLayout layout = lay_out_arguments(file.module, file.entry);
  if (layout.empty()) return;
  const std::vector<uint64_t> failing = file.inputs.front().registers;
  std::vector<uint64_t> constants = failing;
  for (const Site site : all_sites(file.module)) {
    for (const ir::Value operand : file.module[site.function].operands(site.instruction)) {
      if (const std::optional<int64_t> value = file.module.signed_value(operand)) constants.push_back(*value);
    }
  }
  Random random(0);
  for (size_t count = 0; count < options_.extra_inputs; ++count) {
    std::vector<uint64_t> registers = choose_arguments(layout, constants, random);
    for (size_t index = 0; index < layout.size(); ++index) {
      if (layout.size() > 1 && count % 2 == 0 && random.one_in(2)) registers[index] = failing[index];
    }
    file.inputs.push_back({std::move(registers)});
  }
}

std::optional<Program> Reducer::prepare(CaseFile& file) const try {
  const Program all = load_program({"case.ll", print_case_file(file)}, {.fuel = fuel_});
  Program defined{.file = {.module = all.file.module, .entry = all.file.entry}};
  for (size_t index = 0; index < all.references.size(); ++index) {
    const oracle::Outcome outcome = all.references[index].interpretation.outcome;
    if (outcome != oracle::Outcome::Value && (outcome != tolerated_outcome_ || index != 0)) continue;
    defined.file.inputs.push_back(all.file.inputs[index]);
    defined.references.push_back(all.references[index]);
    if (outcome == oracle::Outcome::Value && file.module.result_type(file.module[file.entry]) != ir::type::void_type) {
      defined.file.inputs.back().expected = all.references[index].interpretation.value;
    }
  }
  return defined.references.empty() ? std::nullopt : std::optional(std::move(defined));
} catch (const InputError&) {
  return std::nullopt;
}

void Reducer::accept(CaseFile file, const Program& program, size_t input) {
  best_ = std::move(file);
  best_.inputs = {program.file.inputs[input]};
  size_ = measure(best_);
  if (program.references[input].interpretation.outcome == oracle::Outcome::Value) {
    tolerated_outcome_ = oracle::Outcome::Value;
  }
  has_changed_since_failures_ = true;
}

void Reducer::simplify_input(const Search& search) {
  constexpr size_t tried_inputs = 256;
  const ArgumentLayout layout = lay_out_arguments(best_.module, best_.entry);
  if (layout.empty() || tolerated_outcome_ != oracle::Outcome::Value) return;
  std::vector<std::vector<uint64_t>> inputs(tried_inputs, best_.inputs.front().registers);
  Random random(0);
  for (std::vector<uint64_t>& registers : std::span(inputs).subspan(1)) {
    registers.resize(layout.size());
    for (size_t index = 0; index < layout.size(); ++index) {
      uint64_t& value = registers[index];
      const uint64_t bits = value & low_mask(layout[index].width);
      const uint64_t choices[] = {value,      bits, bits, random.below(2), random.below(8), std::bit_floor(bits),
                                  bits & 0xff};
      value = extend_as_promised(layout[index], random.pick(choices));
    }
  }
  std::ranges::stable_sort(inputs, {}, [](const auto& registers) { return count_digits(registers); });
  CaseFile file = best_;
  file.inputs.clear();
  for (std::vector<uint64_t>& registers : inputs) file.inputs.push_back({std::move(registers)});
  const std::optional<Program> program = prepare(file);
  const std::optional<Hit> hit = program ? search(std::span(&*program, 1)) : std::nullopt;
  if (hit) accept(std::move(file), *program, hit->input);
}

Case reduce_program(const Case& failing, const StillFails& still_fails) {
  Case smallest = failing;
  const Search search = [&](std::span<const Program> candidates) -> std::optional<Hit> {
    Case candidate{failing.name, print_case_file(candidates.front().file)};
    if (!still_fails(candidate)) return std::nullopt;
    smallest = std::move(candidate);
    return Hit{};
  };
  Reducer reducer(parse_case_file(failing.name, failing.text), {});
  for (const Reducer::Stage stage : {Reducer::Stage::Removing, Reducer::Stage::Generalising}) {
    while (reducer.step(stage, search)) {
    }
  }
  return smallest;
}

}  // namespace lockstep::fuzz
