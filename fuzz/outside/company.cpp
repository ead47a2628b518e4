#include "fuzz/outside/company.hpp"

#include <algorithm>

#include "backend/support/bits.hpp"
#include "fuzz/outside/evidence.hpp"
#include "fuzz/triage/shape.hpp"

namespace lockstep::fuzz {
namespace {

constexpr unsigned most_compilations = 60;

bool is_alike(const Mismatch& one, const Mismatch& other) {
  if (is_wrong_code(one.kind)) return is_wrong_code(other.kind);
  return one.kind == other.kind && one.cause.starts_with(other.cause);
}

}  // namespace

void CompanySearch::explain(size_t position, Judgement& verdict) {
  // A hang may only have been slowness, and costs too much to repeat.
  if (!verdict.company || verdict.mismatch->kind == "hang") return;
  const Program& program = batch_.program(position);
  if (judge(*write_alone(program.file, compiler_.dialect), program).failed()) return;
  auto joint =
      std::ranges::find_if(found_, [&](const Judgement& each) { return is_alike(*each.mismatch, *verdict.mismatch); });
  if (joint == found_.end()) {
    std::optional<Judgement> shrunk = shrink(position, verdict);
    if (!shrunk) return;
    shrunk->mismatch->cause += shrunk->opinion ? not_repeated : only_jointly;
    joint = found_.insert(joint, std::move(*shrunk));
  }
  verdict = *joint;
}

Judgement CompanySearch::judge(const std::string& text, const Program& program) {
  return judge_alone(program, run_compiler(compiler_, text, compiler_.seconds_for(text)), emulator_);
}

/// It is judged from the text that would be stored, as `replay` will judge it.
std::optional<Judgement> CompanySearch::try_with(std::span<const size_t> company, size_t position,
                                                 const Mismatch& seen) {
  std::string text = batch_.write_jointly(company, compiler_.dialect, position, seen.input);
  Judgement verdict = judge(text, load_program({"case.ll", text}));
  if (!verdict.failed() || !is_alike(*verdict.mismatch, seen)) return std::nullopt;
  verdict.joint_case = std::move(text);
  return verdict;
}

std::optional<Judgement> CompanySearch::shrink(size_t position, const Judgement& verdict) {
  const Mismatch& seen = *verdict.mismatch;
  std::vector<size_t> company = verdict.company->positions;
  std::optional<Judgement> best = try_with(company, position, seen);
  if (!best) {
    // A compiler need not do the same twice. Code that is wrong again when loaded afresh is evidence all the same.
    if (!is_wrong_code(seen.kind) || !batch_.fails_in_object(position, verdict.company->object)) return std::nullopt;
    const CaseFile& file = batch_.program(position).file;
    best = verdict;
    best->opinion = ask_qemu(batch_.program(position), seen, emulator_);
    if (best->opinion->standing == oracle::SecondOpinion::Standing::Differs) return std::nullopt;
    best->wrong_symbol = emulator_.find_symbol(file.module.name(file.module[file.entry]))->name;
    best->joint_case = batch_.write_jointly(company, compiler_.dialect, position, seen.input);
    return best;
  }
  unsigned compilations = 0;
  for (size_t size = company.size(); size > 1;) {
    size = divide_up(size, 2);
    for (size_t first = 0; first < company.size() && compilations < most_compilations;) {
      std::vector<size_t> fewer;
      for (size_t at = 0; at < company.size(); ++at) {
        if (at < first || at >= first + size || company[at] == position) fewer.push_back(company[at]);
      }
      const bool is_smaller = fewer.size() < company.size();
      compilations += is_smaller ? 1 : 0;
      if (std::optional<Judgement> smaller = is_smaller ? try_with(fewer, position, seen) : std::nullopt) {
        best = std::move(smaller);
        company = std::move(fewer);
      } else {
        first += size;
      }
    }
  }
  return best;
}

}  // namespace lockstep::fuzz
