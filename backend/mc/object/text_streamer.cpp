// The text is laid out as llvm-mc's is, comments included, so that tests written for one read the other.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>

#include "backend/mc/encode.hpp"
#include "backend/mc/object/fixup.hpp"
#include "backend/mc/object/layout.hpp"
#include "backend/mc/object/streamer.hpp"
#include "backend/mc/printer.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::mc {
namespace {

constexpr size_t comment_column = 40;
constexpr size_t tab_width = 8;

std::string_view data_directive(unsigned size) {
  constexpr std::string_view names[] = {".byte", ".hword", ".word", ".xword"};
  return names[std::countr_zero(size)];
}

std::string_view type_name(SymbolType type) {
  switch (type) {
    case SymbolType::Object: return "object";
    case SymbolType::Function: return "function";
    case SymbolType::ThreadLocal: return "tls_object";
    case SymbolType::IndirectFunction: return "gnu_indirect_function";
    case SymbolType::None: break;
  }
  return "notype";
}

/// The bits that wait for a fixup are drawn as 'A'.
std::string encoding_text(uint32_t word, unsigned size, uint32_t pending) {
  std::string text = "encoding: [";
  for (unsigned index = 0; index < size; ++index, word >>= 8, pending >>= 8) {
    if (index > 0) text += ',';
    if ((pending & 0xff) == 0) {
      fmt::format_to(std::back_inserter(text), "{:#04x}", word & 0xff);
    } else if ((pending & 0xff) == 0xff) {
      text += (word & 0xff) == 0 ? "A" : fmt::format("{:#04x}'A'", word & 0xff);
    } else {
      text += "0b";
      for (unsigned bit = 8; bit-- > 0;) text += (pending >> bit & 1) != 0 ? 'A' : "01"[word >> bit & 1];
    }
  }
  return text + ']';
}

class TextStreamer final : public Streamer {
 public:
  TextStreamer(const InstructionSet& set, const ObjectFormat& format, TextOptions options)
      : set_(set), format_(format), options_(options), layout_(expressions()) {}

  void switch_section(const Section& section) override {
    const SectionId before = layout_.current();
    const bool is_first = !has_switched_;
    has_switched_ = true;
    if (layout_.switch_section(section) == before && !is_first) return;
    const Section& described = layout_.sections()[layout_.current()].description;
    const bool has_directive = section.name == ".text" || section.name == ".data" || section.name == ".bss";
    if (has_directive && !section.group && !section.unique) {
      line("\t{}", section.name);
    } else {
      section_directive(described);
    }
  }

  void label(SymbolId symbol) override {
    layout_.define_label(symbol);
    expressions().print(symbol, out_);
    out_ += ":\n";
  }

  void assign(SymbolId symbol, ExpressionId value) override {
    layout_.assign(symbol, value);
    line("{} = {}", text(symbol), text(value));
  }

  void common(SymbolId symbol, uint64_t size, uint64_t alignment) override {
    layout_.define_common(symbol, alignment);
    line("\t.comm\t{},{},{}", text(symbol), size, alignment);
  }

  void set_binding(SymbolId symbol, Binding binding) override {
    if (binding == Binding::Unique) return line("\t.type\t{},@gnu_unique_object", text(symbol));
    constexpr std::string_view names[] = {".local", ".globl", ".weak"};
    line("\t{}\t{}", names[static_cast<size_t>(binding)], text(symbol));
  }

  void set_type(SymbolId symbol, SymbolType type) override { line("\t.type\t{},@{}", text(symbol), type_name(type)); }

  void set_visibility(SymbolId symbol, Visibility visibility) override {
    constexpr std::string_view names[] = {"", ".internal", ".hidden", ".protected"};
    if (visibility != Visibility::Default) line("\t{}\t{}", names[static_cast<size_t>(visibility)], text(symbol));
  }

  void set_size(SymbolId symbol, ExpressionId size) override { line("\t.size\t{}, {}", text(symbol), text(size)); }
  void set_variant_convention(SymbolId symbol) override { line("\t.variant_pcs\t{}", text(symbol)); }
  void source_file_name(std::string_view name) override { line("\t.file\t{}", quoted(name)); }

  void align(const Alignment& alignment) override {
    layout_.advance(layout_.align(alignment));
    std::string rest = alignment.fill ? fmt::format(", {:#x}", *alignment.fill) : "";
    if (alignment.max_padding != 0) rest += fmt::format("{}, {}", alignment.fill ? "" : ", ", alignment.max_padding);
    line("\t.p2align\t{}{}", std::countr_zero(alignment.bytes), rest);
  }

  void bytes(std::string_view data) override {
    layout_.advance(data.size());
    if (data.ends_with('\0')) {
      line("\t.asciz\t{}", quoted(data.substr(0, data.size() - 1)));
    } else if (!data.empty()) {
      line("\t.ascii\t{}", quoted(data));
    }
  }

  void fill(uint64_t count, uint8_t byte) override {
    layout_.advance(count);
    if (count != 0) line("\t.{}\t{}{}", byte == 0 ? "zero" : "space", count, byte == 0 ? "" : fmt::format(",{}", byte));
  }

  void integer(uint64_t bits, unsigned size) override {
    layout_.advance(size);
    line("\t{}\t{}", data_directive(size), static_cast<int64_t>(bits & low_mask(8 * size)));
  }

  void value(ExpressionId expression, unsigned size, std::string_view modifier) override {
    layout_.advance(size);
    std::string operand = text(expression);
    if (!modifier.empty()) {
      const std::string symbol = text(leftmost(expression));
      operand.insert(operand.find(symbol) + symbol.size(), fmt::format("@{}", modifier));
    }
    line("\t{}\t{}", data_directive(size), operand);
  }

  void instruction(const Inst& inst) override {
    print_instruction(inst, {});
    if (options_.show_encoding) remark(encoding_text(encode(set_, inst), set_.tables[inst.opcode].size, 0));
    end_instruction(inst, {});
  }

  void instruction(const Inst& inst, const SymbolReference& operand) override {
    const FixupChoice choice = choose_fixup(set_, format_, inst, operand);
    if (choice.rule == nullptr) return fail(origin(), choice.error);
    if (choice.rule->type == 0) awaited_numbers_.push_back({choice.kind, operand.value, origin()});
    const std::string value =
        (operand.modifier.empty() ? "" : fmt::format(":{}:", operand.modifier)) + text(operand.value);
    const std::string written = (choice.kind->is_printed_with_hash ? "#" : "") + value;
    const PrintOptions symbolic = {.symbolic_text = written, .symbolic_operand = operand.operand};
    print_instruction(inst, symbolic);
    if (options_.show_encoding) {
      // llvm-mc marks the whole word where the field is in two parts.
      const bool is_split = choice.kind->fields[1].width != 0;
      remark(encoding_text(choice.word, instruction_bytes, is_split ? ~0U : field_mask(*choice.kind)));
      remark(fmt::format("  fixup A - offset: 0, value: {}, kind: fixup_aarch64_{}", value, choice.kind->name));
    }
    end_instruction(inst, symbolic);
  }

  void instruction_word(uint32_t word) override {
    layout_.advance(instruction_bytes);
    line("\t.inst\t{:#x}", word);
  }

  void descriptor_call(ExpressionId variable) override { line("\t.tlsdesccall {}", text(variable)); }

  void comment(std::string_view text) override {
    out_ += "\t// ";
    std::ranges::replace_copy_if(
        text, std::back_inserter(out_), [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    out_ += '\n';
  }

  const Layout& layout() const override { return layout_; }

  std::string finish() override {
    for (const AwaitedNumber& awaited : awaited_numbers_) {
      const auto value = layout_.evaluate(awaited.value);
      if (!value || (value->added && !value->subtracted))
        fail(awaited.origin, explain_missing_relocation(*awaited.kind));
    }
    return std::move(out_);
  }

 private:
  /// An operand for which there is no relocation, so that it cannot be an address.
  struct AwaitedNumber {
    const FixupKind* kind;
    ExpressionId value;
    uint32_t origin;
  };

  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
    out_ += '\n';
  }

  template <typename SymbolOrExpression>
  std::string text(SymbolOrExpression id) {
    std::string result;
    expressions().print(id, result);
    return result;
  }

  static std::string quoted(std::string_view data) {
    std::string result;
    print_quoted(data, result);
    return result;
  }

  ExpressionId leftmost(ExpressionId expression) {
    while (expressions()[expression].left) expression = expressions()[expression].left;
    return expression;
  }

  void section_directive(const Section& section) {
    std::string flags;
    for (const auto [letter, flag] : section_flag_letters) {
      if ((all_flags(section) & flag) != 0) flags += letter;
    }
    const auto* type = std::ranges::find(section_type_names, section.type, &SectionTypeName::type);
    std::string rest = type != std::end(section_type_names) ? std::string(type->name)
                                                            : fmt::format("{:#x}", static_cast<uint32_t>(section.type));
    if ((section.flags & section_flag::merge) != 0) rest += fmt::format(",{}", section.entry_size);
    if (section.linked_to) rest += "," + text(section.linked_to);
    if (section.group) rest += fmt::format(",{}{}", text(section.group), section.comdat ? ",comdat" : "");
    if (section.unique) rest += fmt::format(",unique,{}", section.unique.index);
    line("\t.section\t{},\"{}\",@{}", text(symbol(section.name)), flags, rest);
  }

  void print_instruction(const Inst& inst, PrintOptions options) {
    layout_.advance(instruction_bytes);
    line_start_ = out_.size();
    has_remark_ = false;
    printer_remark_.clear();
    options.aliases = options_.aliases;
    options.comment = &printer_remark_;
    out_ += '\t';
    printer_.print(inst, out_, options);
  }

  void end_instruction(const Inst& inst, const PrintOptions& symbolic) {
    if (options_.show_inst) show_operands(inst, symbolic);
    if (!printer_remark_.empty()) remark(printer_remark_);
    out_ += '\n';
  }

  void show_operands(const Inst& inst, const PrintOptions& symbolic) {
    const auto operands = set_.tables.operands_of(inst.opcode);
    remark(fmt::format("<MCInst #{} {}", inst.opcode.index, set_.tables.name(inst.opcode)));
    for (size_t index = 0; index < operands.size(); ++index) {
      if (!symbolic.symbolic_text.empty() && index == symbolic.symbolic_operand) {
        remark(fmt::format(" <MCOperand Expr:{}>", symbolic.symbolic_text));
      } else if (operands[index].register_class) {
        remark(fmt::format(" <MCOperand Reg:{}>", set_.tables.name(inst.register_at(index))));
      } else {
        remark(fmt::format(" <MCOperand Imm:{}>", inst.operands[index]));
      }
    }
    out_ += '>';
  }

  /// The first follows the instruction, and the others have lines of their own.
  void remark(std::string_view text) {
    size_t column = 0;
    if (has_remark_) {
      out_ += '\n';
    } else {
      for (const char letter : std::string_view(out_).substr(line_start_)) {
        column = letter == '\t' ? align_up(column, tab_width) : column + 1;
      }
    }
    has_remark_ = true;
    out_.append(column < comment_column ? comment_column - column : 1, ' ');
    out_ += "// ";
    out_ += text;
  }

  InstructionSet set_;
  Printer printer_{set_};
  const ObjectFormat& format_;
  TextOptions options_;
  Layout layout_;
  std::vector<AwaitedNumber> awaited_numbers_;
  std::string out_;
  std::string printer_remark_;
  size_t line_start_ = 0;
  bool has_remark_ = false;
  bool has_switched_ = false;
};

}  // namespace

std::unique_ptr<Streamer> make_text_streamer(const InstructionSet& set, const ObjectFormat& format,
                                             TextOptions options) {
  return std::make_unique<TextStreamer>(set, format, options);
}

}  // namespace lockstep::mc
