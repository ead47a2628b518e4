#include "fuzz/libfuzzer/targets.hpp"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "backend/aarch64/costs.hpp"
#include "backend/aarch64/dialect.hpp"
#include "backend/aarch64/relocations.hpp"
#include "backend/ir/passes/pipeline.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/mc/assembler/assembler.hpp"
#include "backend/mc/decode.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/print.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/pipeline/slice.hpp"
#include "backend/tblgen/lint/lint.hpp"
#include "backend/tblgen/records/dump.hpp"

namespace lockstep::fuzz {
namespace {

SourceFile source_of(std::string_view bytes) { return {"input", std::string(bytes)}; }

const pipeline::Target& builtin_target() {
  static const pipeline::Target target(pipeline::builtin_tables());
  return target;
}

/// `rewrite` reads a text and prints it. What it printed it must read, and then print unchanged.
template <typename Rewrite>
void require_stable_text(std::string_view bytes, Rewrite rewrite) {
  const std::string printed = rewrite(bytes);
  try {
    if (rewrite(printed) != printed) throw std::logic_error("printed text changes when it is read:\n" + printed);
  } catch (const InputError& error) {
    throw std::logic_error(fmt::format("printed text is refused: {}", error.what()));
  }
}

void read_tablegen(std::string_view bytes) {
  const tblgen::ReadOptions options = {.include_directories = {"td"}};
  const tblgen::Records records = tblgen::Records::parse(source_of(bytes), options);
  tblgen::print_records(records, [](std::string_view) {});
  tblgen::dump_json(records, [](std::string_view) {});
  if (!records.derived_from("Instruction").empty()) tblgen::lint(source_of(bytes), options);
}

void read_ir(std::string_view bytes) {
  // The reader keeps only the intrinsics that are called, and a call may go as it is read.
  require_stable_text(bytes, [](std::string_view text) {
    return ir::print_module(ir::parse_module(source_of(text)), {.omit_unused_declarations = true});
  });
  ir::Module module = ir::parse_module(source_of(bytes));
  ir::run_passes(module, ir::transforming_pass_names(), aarch64::Costs(), {.verify_each = true});
}

void read_mir(std::string_view bytes) {
  const auto run = [](std::string_view text, const pipeline::Slice& slice) {
    pipeline::Input input = pipeline::parse_input(source_of(text));
    return compile_slice(input, slice, builtin_target(), {.verify = true});
  };
  require_stable_text(bytes, [&](std::string_view text) { return run(text, {.run_passes = {"none"}}); });
  run(bytes, {});
}

void read_assembly(std::string_view bytes) {
  static const mc::InstructionSet set(pipeline::builtin_tables());
  const SourceFile source = source_of(bytes);
  assemble(source, set, aarch64::dialect(), [&] { return make_object_streamer(set, aarch64::object_format()); });
  assemble(source, set, aarch64::dialect(),
           [&] { return make_text_streamer(set, aarch64::object_format(), {.show_encoding = true}); });
}

void decode_words(std::string_view bytes) {
  const mc::InstructionSet set(pipeline::builtin_tables());
  mc::InstParser parser(set);
  for (uint32_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    mc::Inst inst;
    const mc::DecodeStatus status = decode(set, word, inst);
    if (status == mc::DecodeStatus::Invalid) continue;
    const std::string text = to_text(set, inst);
    const std::optional<mc::ParsedInst> parsed = parser.parse(text, {.allow_unpredictable = true});
    const uint32_t canonical = encode(set, inst);
    if (!parsed || parsed->word != canonical || (status == mc::DecodeStatus::Canonical && canonical != word))
      throw std::logic_error(fmt::format("{:#010x} does not come back from '{}'", word, text));
  }
}

template <pipeline::Selector selector>
void select(std::string_view bytes) {
  const ir::Module module = ir::parse_module(source_of(bytes));
  using enum pipeline::RelocationModel;
  compile(module, builtin_target(), {.selector = selector, .level = 0, .relocation_model = Static, .verify = true});
  compile(module, builtin_target(), {.selector = selector, .level = 2, .relocation_model = Pic, .verify = true});
}

template <void (*consume)(std::string_view)>
void allowing_refusal(std::string_view bytes) try {
  consume(bytes);
} catch (const InputError& error) {
  if (error.diagnostics().empty()) throw std::logic_error("the input is refused with no message");
}

constexpr std::array<ByteTarget, 7> targets = {{
    {"tablegen", allowing_refusal<read_tablegen>},
    {"ir", allowing_refusal<read_ir>},
    {"mir", allowing_refusal<read_mir>},
    {"assembly", allowing_refusal<read_assembly>},
    {"decoder", decode_words, false},
    {"global-isel", allowing_refusal<select<pipeline::Selector::GlobalISel>>},
    {"selection-dag", allowing_refusal<select<pipeline::Selector::SelectionDag>>},
}};

}  // namespace

std::span<const ByteTarget> byte_targets() { return targets; }

}  // namespace lockstep::fuzz
