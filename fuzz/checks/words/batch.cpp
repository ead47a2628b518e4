#include "fuzz/checks/words/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "backend/support/bits.hpp"
#include "backend/support/random.hpp"
#include "fuzz/checks/words/fields.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view case_name = "case.words";
constexpr uint64_t max_trials = 100000;
constexpr size_t parts_of_a_batch = 16;

// Of each `count` neighbouring words a shard has exactly one, at a place that varies from group to group: a fixed
// place would fix the low bits, and with them a register.
void read_range(FieldReader& reader, std::vector<uint32_t>& words) {
  const uint64_t first = reader.word();
  const uint64_t last = reader.word();
  if (last < first) reader.fail("the range ends before it starts");
  Shard shard;
  if (!reader.at_line_end()) {
    reader.expect("shard");
    shard.index = reader.word();
    shard.count = reader.word();
    if (shard.index >= shard.count) reader.fail("the number of shards must be above the shard's index");
  }
  if (words.size() + (last - first) / shard.count >= max_batch_words) {
    reader.fail(fmt::format("a case holds at most {} words; 'lockstep sweep --range' takes more", max_batch_words));
  }
  words.reserve(words.size() + (last - first) / shard.count + 2);
  for (uint64_t group = first / shard.count, end = last / shard.count; group <= end; ++group) {
    const uint64_t place = shard.count == 1 ? 0 : (shard.index + Random(group).below(shard.count)) % shard.count;
    const uint64_t word = group * shard.count + place;
    if (word >= first && word <= last) words.push_back(word);
  }
}

tables::Opcode read_opcode(FieldReader& reader, const tables::TargetTables& tables) {
  const std::string_view name = reader.field("the name of an instruction's record");
  const tables::Opcode opcode = tables::find_opcode(tables, name);
  if (!opcode || tables[opcode].size == 0) reader.fail(fmt::format("the description encodes no '{}'", name));
  return opcode;
}

mc::Inst read_inst(FieldReader& reader, const tables::TargetTables& tables) {
  mc::Inst inst{read_opcode(reader, tables)};
  auto value = inst.operands.begin();
  for (const tables::OperandRow& operand : tables.operands_of(inst.opcode)) {
    const std::string what =
        fmt::format("{} for ${}", operand.register_class ? "a register" : "a number", tables[operand.name]);
    if (operand.register_class) {
      const tables::Register named = tables::find_register(tables, reader.field(what));
      if (!named) reader.fail("expected " + what);
      *value++ = named.index;
    } else {
      *value++ = static_cast<int64_t>(reader.number(what));
    }
  }
  return inst;
}

Batch::Source read_source(FieldReader& reader) {
  const std::string_view source = reader.field("'binary' or 'witnesses'");
  if (source != "binary" && source != "witnesses") reader.fail("expected 'binary' or 'witnesses'");
  return source == "binary" ? Batch::Source::Binary : Batch::Source::Witnesses;
}

// Deals the items of one kind to the parts, going on from where the kind before stopped.
template <typename Item>
void deal(const Batch& batch, std::vector<Item> Batch::* kind, size_t per_part, size_t& dealt,
          std::vector<Batch>& parts) {
  for (const Item& item : batch.*kind) {
    if (dealt++ % per_part == 0) parts.push_back({.source = batch.source});
    (parts.back().*kind).push_back(item);
  }
}

}  // namespace

Batch parse_batch(const tables::TargetTables& tables, const Case& input) {
  const SourceFile source(input.name, input.text);
  Batch batch;
  for (FieldReader reader(source); reader.next_line();) {
    const std::string_view keyword = reader.field("");
    if (keyword == "word") {
      batch.words.push_back(reader.word());
    } else if (keyword == "range") {
      read_range(reader, batch.words);
    } else if (keyword == "line") {
      batch.lines.push_back(reader.instruction());
    } else if (keyword == "inst") {
      batch.insts.push_back(read_inst(reader, tables));
    } else if (keyword == "form") {
      batch.trials.push_back({read_opcode(reader, tables), reader.number("a seed"),
                              reader.number(fmt::format("at most {} trials", max_trials), max_trials)});
    } else if (keyword == "source") {
      batch.source = read_source(reader);
    } else {
      reader.fail("expected 'word', 'range', 'line', 'inst', 'form' or 'source'");
    }
  }
  return batch;
}

Case format_batch(const tables::TargetTables& tables, const Batch& batch) {
  std::string text;
  const auto out = std::back_inserter(text);
  if (batch.source != Batch::Source::Generated) {
    text = batch.source == Batch::Source::Binary ? "source binary\n" : "source witnesses\n";
  }
  for (const uint32_t word : batch.words) fmt::format_to(out, "word {:#010x}\n", word);
  for (const std::string& line : batch.lines) fmt::format_to(out, "line {}\n", line);
  for (const mc::Inst& inst : batch.insts) {
    fmt::format_to(out, "inst {}", tables.name(inst.opcode));
    size_t index = 0;
    for (const tables::OperandRow& operand : tables.operands_of(inst.opcode)) {
      text += ' ';
      text += operand.register_class ? tables.name(inst.register_at(index)) : std::to_string(inst.operands[index]);
      ++index;
    }
    text += '\n';
  }
  for (const Trials& trials : batch.trials) {
    fmt::format_to(out, "form {} {:#x} {}\n", tables.name(trials.opcode), trials.seed, trials.count);
  }
  return {std::string(case_name), std::move(text)};
}

Case range_case(uint32_t first, uint32_t last, Shard shard) {
  return {std::string(case_name),
          fmt::format("range {:#010x} {:#010x} shard {} {}\n", first, last, shard.index, shard.count)};
}

std::vector<Part> BatchCheck::split(const Case& batch) const {
  const Batch whole = parse_batch(tables, batch);
  const size_t items = whole.words.size() + whole.lines.size() + whole.insts.size() + whole.trials.size();
  if (items < 2) return {};
  const size_t per_part = divide_up(items, parts_of_a_batch);
  size_t dealt = 0;
  std::vector<Batch> batches;
  deal(whole, &Batch::words, per_part, dealt, batches);
  deal(whole, &Batch::lines, per_part, dealt, batches);
  deal(whole, &Batch::insts, per_part, dealt, batches);
  deal(whole, &Batch::trials, per_part, dealt, batches);
  std::vector<Part> parts;
  for (const Batch& part : batches) {
    uint64_t outcomes = part.words.size() + part.lines.size() + part.insts.size();
    for (const Trials& trials : part.trials) outcomes += trials.count;
    parts.push_back({format_batch(tables, part), outcomes});
  }
  return parts;
}

Case BatchCheck::shrink(const Case& failing, const StillFails& still_fails) {
  for (const Part& part : split(failing)) {
    if (still_fails(part.input)) return shrink(part.input, still_fails);
  }
  return failing;
}

}  // namespace lockstep::fuzz
