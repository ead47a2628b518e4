#include <algorithm>
#include <bit>
#include <charconv>
#include <map>
#include <numeric>
#include <unordered_map>

#include "backend/support/bits.hpp"
#include "backend/tblgen/model/spelling.hpp"

namespace lockstep::tblgen {
namespace {

using tables::PieceKind;
using tables::SyntaxRow;
using tables::WordId;

struct CompiledSyntax {
  SyntaxRow row;
  /// False for one that is never parsed.
  WordId mnemonic;
  /// An instruction's own spelling has 0, below every alias; one that is never printed has less.
  int64_t print_priority = 0;
};

uint64_t hash_of(const tables::Piece& piece) {
  return hash_combine(hash_combine(piece.text.offset, piece.codec.index), piece.word.index);
}

uint64_t hash_of(const tables::Assignment& assignment) {
  return hash_combine(assignment.value.first, assignment.variable);
}

/// Most spellings differ only in their mnemonic. With one copy of the rest, the printer and the parser stay in cache.
template <typename Row>
class SharedRuns {
 public:
  explicit SharedRuns(std::vector<Row>& table) : table_(table) {}

  tables::Range add(const std::vector<Row>& rows) {
    uint64_t hash = 0;
    for (const Row& row : rows) hash = hash_combine(hash, hash_of(row));
    std::vector<tables::Range>& alike = runs_[hash];
    const auto same =
        std::ranges::find_if(alike, [&](tables::Range run) { return std::ranges::equal(run.of<Row>(table_), rows); });
    return same != alike.end() ? *same : alike.emplace_back(append(table_, rows));
  }

 private:
  std::vector<Row>& table_;
  std::unordered_map<uint64_t, std::vector<tables::Range>> runs_;
};

class SyntaxBuilder {
 public:
  SyntaxBuilder(Model& model, CodecBuilder& codecs) : model_(model), codecs_(codecs) {}

  void build() {
    for (const tables::Opcode opcode : model_.opcodes.ids()) {
      const Record* record = model_.opcodes[opcode];
      if (model_.rows.instructions[opcode.index].size == 0 || record->string_or("AsmString").empty()) continue;
      add([&] { return spell_instruction(model_, codecs_, opcode); });
    }
    for (const Record* alias : model_.records.derived_from("InstAlias")) {
      add([&] { return spell_alias(model_, codecs_, *alias); });
    }
    order_rows();
    add_meanings();
    fill_slots();
  }

 private:
  template <typename Spell>
  void add(Spell spell) {
    try {
      for (const Spelling& spelling : spell()) compiled_.push_back(compile(spelling));
    } catch (const InputError&) {
      // LLVM's descriptions leave much of their syntax to C++; such an instruction has none in the tables.
      if (has_codecs(model_.records)) throw;
    }
  }

  WordId word(std::string text) {
    std::ranges::transform(text, text.begin(), tables::lower_case);
    const Name name = words_.intern(text);
    if (name.index >= WordId::none) throw InputError("the assembly language may have at most 65,535 different words");
    if (name.index == model_.rows.words.size()) model_.rows.words.push_back({.text = model_.text(text)});
    return WordId(name.index);
  }

  tables::Range compile_pieces(const Spelling& spelling, const std::vector<AsmItem>& items, tables::Shape& shape) {
    std::vector<tables::Piece> pieces;
    for (const AsmItem& item : items) {
      const bool is_variable = item.kind == PieceKind::Variable;
      tables::Piece& piece = pieces.emplace_back();
      piece = {.kind = item.kind, .text = model_.text(is_variable ? item.space : item.space + item.text)};
      if (is_variable) {
        piece.variable = spelling.find(item.text);
        piece.codec = spelling.variables[piece.variable].codec;
        if (!item.suffix.empty()) piece.word = word(item.suffix);
        if (model_.rows.codecs[piece.codec.index].list_length == 0) continue;
        shape.add('{');
        shape.add('}');
      } else if (item.kind == PieceKind::Keyword) {
        piece.word = word(item.text);
      } else if (item.kind == PieceKind::Punctuation) {
        piece.value = static_cast<uint8_t>(item.text[0]);
        shape.add(item.text[0]);
      } else {
        std::from_chars(item.text.data() + (item.text[0] == '#' ? 1 : 0), item.text.data() + item.text.size(),
                        piece.value);
      }
    }
    return pieces_.add(pieces);
  }

  expr::Expr compile_expression(const Spelling& spelling, std::string_view field, std::string_view source,
                                unsigned width) {
    if (source.empty()) return {};
    std::vector<expr::Input> inputs;
    inputs.reserve(spelling.variables.size());
    for (const Spelling::Variable& variable : spelling.variables) inputs.push_back({variable.name});
    const auto find_register = [&](std::string_view name) {
      const tables::Register found = model_.registers[model_.records.find_def(name)];
      return found ? std::optional<uint64_t>(found.index) : std::nullopt;
    };
    return model_.expression(*spelling.record, field, source, {inputs, width, find_register});
  }

  tables::Range compile_equations(const Spelling& spelling, std::string_view field,
                                  const std::vector<Spelling::Equation>& equations) {
    std::vector<tables::Assignment> assignments;
    for (const Spelling::Equation& equation : equations) {
      if (equation.source.empty()) spelling.record->fail_field(field, "an expression may not be empty");
      assignments.push_back(
          {static_cast<uint8_t>(equation.variable), compile_expression(spelling, field, equation.source, 0)});
    }
    return assignments_.add(assignments);
  }

  CompiledSyntax compile(const Spelling& spelling) {
    const Record& record = *spelling.record;
    const Record& instruction = *model_.opcodes[spelling.opcode];
    const tables::InstructionRow& target = model_.rows.instructions[spelling.opcode.index];
    const bool is_alias = &record != &instruction;
    tables::Shape shape;
    tables::Shape comment_shape;
    CompiledSyntax compiled{
        .row = {
            .origin = model_.origin(record),
            .opcode = spelling.opcode,
            .mnemonic = model_.text(spelling.mnemonic),
            .pieces = compile_pieces(spelling, spelling.items, shape),
            .comment = compile_pieces(spelling, spelling.comment, comment_shape),
            .views = compile_equations(spelling, "TextOperands", spelling.views),
            .bindings = compile_equations(spelling, "ResultInst", spelling.bindings),
            .guard = compile_expression(spelling, "Guard", record.string_or("Guard"), 1),
            .expected = model_.text(record.string_or("Expected")),
            .print_guard = compile_expression(spelling, "PrintGuard", record.string_or("PrintGuard"), 1),
            .shape = shape.hash,
            .features = target.features | required_features(model_, record),
            .is_alias = is_alias,
        }};
    if (is_alias || !target.has(tables::InstructionFlag::CodeGenOnly)) compiled.mnemonic = word(spelling.mnemonic);
    if (is_alias) compiled.print_priority = record.get_int("EmitPriority");
    if (!spelling.printable || (is_alias && compiled.print_priority == 0)) compiled.print_priority = -1;
    return compiled;
  }

  /// Groups the rows by mnemonic for the parser, and lists them by instruction for the printer.
  void order_rows() {
    tables::GrowingTables& rows = model_.rows;
    std::vector<uint32_t> order(compiled_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t index) { return compiled_[index].mnemonic; });
    std::vector<uint32_t> row_of(order.size());
    for (const uint32_t index : order) {
      row_of[index] = rows.syntaxes.size();
      rows.syntaxes.push_back(compiled_[index].row);
      if (const WordId mnemonic = compiled_[index].mnemonic) extend(rows.words[mnemonic.index].syntaxes, row_of[index]);
    }
    std::ranges::sort(order, {}, [&](uint32_t index) {
      return std::tuple(compiled_[index].row.opcode, -compiled_[index].print_priority, index);
    });
    for (const uint32_t index : order) {
      if (compiled_[index].print_priority < 0) continue;
      extend(rows.instructions[compiled_[index].row.opcode.index].syntaxes, rows.printed_syntaxes.size());
      rows.printed_syntaxes.push_back(row_of[index]);
    }
  }

  static void extend(tables::Range& range, size_t row) {
    if (range.count++ == 0) range.first = row;
  }

  void add_meanings() {
    std::map<WordId, std::vector<tables::Meaning>> meanings;
    for (const NameSet& set : codecs_.name_sets()) {
      for (const ValueName& name : set.readable) {
        const WordId id = word(name.text);
        meanings[id].push_back({set.printed.first, name.value});
        model_.rows.words[id.index].is_register |= set.are_registers;
      }
    }
    for (const auto& [id, list] : meanings) model_.rows.words[id.index].meanings = append(model_.rows.meanings, list);
  }

  void fill_slots() {
    std::vector<WordId>& slots = model_.rows.word_slots;
    slots.resize(std::bit_ceil(2 * words_.size() + 1));
    for (size_t index = 0; index < words_.size(); ++index) {
      uint32_t slot = tables::hash_word(words_[Name(index)]);
      while (slots[slot % slots.size()]) ++slot;
      slots[slot % slots.size()] = WordId(index);
    }
  }

  Model& model_;
  CodecBuilder& codecs_;
  Interner words_;
  SharedRuns<tables::Piece> pieces_{model_.rows.pieces};
  SharedRuns<tables::Assignment> assignments_{model_.rows.assignments};
  std::vector<CompiledSyntax> compiled_;
};

}  // namespace

void build_syntaxes(Model& model, CodecBuilder& codecs) { SyntaxBuilder(model, codecs).build(); }

}  // namespace lockstep::tblgen
