#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backend/mc/encode.hpp"
#include "backend/mc/object/fixup.hpp"
#include "backend/mc/object/resolve.hpp"
#include "backend/mc/object/streamer.hpp"

namespace lockstep::mc {
namespace {

/// Of all sections together, but for those that take no room in the file.
constexpr uint64_t max_object_bytes = uint64_t{1} << 30;
constexpr uint64_t max_empty_section_bytes = uint64_t{1} << 48;

/// What the latest mapping symbol of a section says of the bytes after it.
enum class Content : uint8_t { Nothing, Code, Data };

class ObjectStreamer final : public Streamer {
 public:
  ObjectStreamer(const InstructionSet& set, const ObjectFormat& format)
      : set_(set), format_(format), layout_(expressions()) {
    draft_.elf.machine = format.elf_machine;
    make_room_for_sections();
  }

  void switch_section(const Section& section) override {
    layout_.switch_section(section);
    make_room_for_sections();
  }

  void label(SymbolId symbol) override {
    if (layout_.definition(symbol).kind != Definition::Kind::Undefined) {
      fail(origin(), fmt::format("'{}' is already defined", expressions().name(symbol)));
    }
    layout_.define_label(symbol);
  }

  void assign(SymbolId symbol, ExpressionId value) override {
    layout_.assign(symbol, value);
    attributes(symbol).origin = origin();
  }

  void common(SymbolId symbol, uint64_t size, uint64_t alignment) override {
    if (attributes(symbol).type == SymbolType::None) set_type(symbol, SymbolType::Object);
    set_size(symbol, expressions().constant(static_cast<int64_t>(size)));
    if (attributes(symbol).binding != Binding::Local) {
      layout_.define_common(symbol, alignment);
      return;
    }
    const Section previous = section();
    switch_section(standard_section(".bss"));
    align({.bytes = alignment});
    label(symbol);
    fill(size, 0);
    switch_section(previous);
  }

  void set_binding(SymbolId symbol, Binding binding) override {
    // A weak or unique symbol is global already, and compilers state both, in either order.
    std::optional<Binding>& stated = attributes(symbol).binding;
    if (binding != Binding::Global || stated.value_or(Binding::Local) == Binding::Local) stated = binding;
  }
  void set_type(SymbolId symbol, SymbolType type) override { attributes(symbol).type = type; }
  void set_visibility(SymbolId symbol, Visibility visibility) override { attributes(symbol).visibility = visibility; }
  void set_variant_convention(SymbolId symbol) override { attributes(symbol).variant_convention = true; }

  void set_size(SymbolId symbol, ExpressionId size) override {
    attributes(symbol).size = size;
    attributes(symbol).origin = origin();
  }

  void source_file_name(std::string_view name) override {
    draft_.elf.symbols.add({.name = file_names_.copy(name), .home = ElfSymbol::Home::Absolute, .type = STT_FILE});
  }

  void align(const Alignment& alignment) override {
    const uint64_t padding = layout_.align(alignment);
    if (alignment.fill || (section().flags & section_flag::execute) == 0 || !has_bytes()) {
      pad(padding, alignment.fill.value_or(0));
    } else if (has_room(padding)) {
      pad(padding % instruction_bytes, 0);
      for (uint64_t count = padding / instruction_bytes; count > 0; --count)
        append(format_.no_operation, instruction_bytes);
    }
  }

  void bytes(std::string_view data) override {
    if (data.empty()) return;
    begin(Content::Data);
    append(data);
  }

  void fill(uint64_t count, uint8_t byte) override {
    if (count == 0) return;
    begin(Content::Data);
    pad(count, byte);
  }

  void integer(uint64_t bits, unsigned size) override {
    begin(Content::Data);
    append(bits, size);
  }

  void value(ExpressionId expression, unsigned size, std::string_view modifier) override {
    const unsigned kind = std::countr_zero(size);
    FixupChoice choice = choose_fixup(format_.absolute_data[kind], modifier);
    if (choice.rule == nullptr) choice = choose_fixup(format_.relative_data[kind], modifier);
    add_fixup(choice, expression, true);
    integer(0, size);
  }

  void instruction(const Inst& inst) override { instruction_word(encode(set_, inst)); }

  void instruction(const Inst& inst, const SymbolReference& operand) override {
    const FixupChoice choice = choose_fixup(set_, format_, inst, operand);
    add_fixup(choice, operand.value, false);
    instruction_word(choice.word);
  }

  void instruction_word(uint32_t word) override {
    begin(Content::Code);
    append(word, instruction_bytes);
  }

  void descriptor_call(ExpressionId variable) override {
    add_fixup(choose_fixup(*format_.descriptor_call, ""), variable, false);
  }

  void comment(std::string_view /*text*/) override {}

  const Layout& layout() const override { return layout_; }

  std::string finish() override {
    layout_.define_section_names();
    for (StreamError& error : resolve(draft_, layout_, expressions(), format_))
      fail(error.origin, std::move(error.message));
    return errors().empty() ? write_elf(draft_.elf) : std::string();
  }

 private:
  const Section& section() const { return layout_.sections()[layout_.current()].description; }
  bool has_bytes() const { return section().type != SectionType::NoBits; }

  void make_room_for_sections() {
    draft_.elf.sections.resize(layout_.sections().size());
    contents_.resize(layout_.sections().size(), Content::Nothing);
  }

  SymbolAttributes& attributes(SymbolId symbol) {
    if (symbol.index >= draft_.attributes.size()) draft_.attributes.resize(symbol.index + size_t{1});
    draft_.attributes[symbol].declared = true;
    return draft_.attributes[symbol];
  }

  /// Disassemblers and linkers' erratum fixes tell code from data by the mapping symbols `$x` and `$d`.
  void begin(Content content) {
    const Place here = layout_.here();
    if (contents_[here.section] == content) return;
    contents_[here.section] = content;
    if (content == Content::Code) layout_.align({.bytes = instruction_bytes});
    const bool is_thread_local = (section().flags & section_flag::thread_local_storage) != 0;
    draft_.elf.symbols.add({.name = content == Content::Code ? "$x" : "$d",
                            .home = ElfSymbol::Home::Section,
                            .type = static_cast<uint8_t>(is_thread_local ? STT_TLS : STT_NOTYPE),
                            .section = here.section,
                            .value = here.offset});
  }

  void add_fixup(const FixupChoice& choice, ExpressionId value, bool is_datum) {
    if (choice.rule == nullptr) {
      fail(origin(), choice.error);
    } else if (!has_bytes()) {
      refuse_contents();
    } else {
      draft_.fixups.push_back({choice.kind, choice.rule, layout_.here(), value, origin(), is_datum});
    }
  }

  void refuse_contents() {
    fail(origin(), fmt::format("section '{}' takes no room in the file, so it can hold only zeros", section().name));
  }

  bool has_room(uint64_t count) {
    const uint64_t limit = has_bytes() ? max_object_bytes : max_empty_section_bytes;
    const uint64_t used = has_bytes() ? stored_bytes_ : layout_.here().offset;
    if (used <= limit && count <= limit - used) return true;
    fail(origin(), fmt::format("this would make the object larger than its limit of {} bytes", limit));
    return false;
  }

  void pad(uint64_t count, uint8_t byte) {
    if (!has_room(count)) return;
    if (has_bytes()) {
      draft_.elf.sections[layout_.current()].bytes.append(count, static_cast<char>(byte));
      stored_bytes_ += count;
    } else if (byte != 0) {
      refuse_contents();
    }
    layout_.advance(count);
  }

  void append(std::string_view data) {
    if (has_bytes()) {
      draft_.elf.sections[layout_.current()].bytes += data;
      stored_bytes_ += data.size();
    } else if (data.find_first_not_of('\0') != std::string_view::npos) {
      refuse_contents();
    }
    layout_.advance(data.size());
  }

  void append(uint64_t bits, unsigned size) { append({reinterpret_cast<const char*>(&bits), size}); }

  InstructionSet set_;
  const ObjectFormat& format_;
  Layout layout_;
  DraftObject draft_;
  IdVector<SectionId, Content> contents_;
  Arena file_names_;
  uint64_t stored_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Streamer> make_object_streamer(const InstructionSet& set, const ObjectFormat& format) {
  return std::make_unique<ObjectStreamer>(set, format);
}

}  // namespace lockstep::mc
