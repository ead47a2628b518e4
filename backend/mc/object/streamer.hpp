#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/mc/instruction_set.hpp"
#include "backend/mc/object/expression.hpp"
#include "backend/mc/object/section.hpp"

namespace lockstep::mc {

class Layout;
struct ObjectFormat;

// The numbers are ELF's.
enum class Binding : uint8_t { Local = 0, Global = 1, Weak = 2, Unique = 10 };
enum class SymbolType : uint8_t { None = 0, Object = 1, Function = 2, ThreadLocal = 6, IndirectFunction = 10 };
enum class Visibility : uint8_t { Default, Internal, Hidden, Protected };

struct Alignment {
  /// A power of two.
  uint64_t bytes = 1;
  /// By default, code is padded with no-operation instructions and data with zeros.
  std::optional<uint8_t> fill;
  /// No padding is added where it would take more than this; 0 sets no limit.
  uint64_t max_padding = 0;
};

/// Something that could not be written, such as a branch out of range.
struct StreamError {
  /// What `set_origin` was last given before the faulty item.
  uint32_t origin = 0;
  std::string message;
};

/// Takes code and data in order, and writes them as assembly text or as an object file. It starts in `.text`.
/// A symbol whose name starts with ".L" is temporary: it stays out of the symbol table.
class Streamer {
 public:
  virtual ~Streamer() = default;

  /// Makes the symbols and expressions that the other functions take.
  Expressions& expressions() { return expressions_; }
  SymbolId symbol(std::string_view name) { return expressions_.symbol(name); }

  virtual void switch_section(const Section& section) = 0;
  virtual void label(SymbolId symbol) = 0;
  /// Makes `symbol` an alias, or a name for a number.
  virtual void assign(SymbolId symbol, ExpressionId value) = 0;
  /// Defines a common symbol or, if it has been made local, room in `.bss`.
  virtual void common(SymbolId symbol, uint64_t size, uint64_t alignment) = 0;
  virtual void set_binding(SymbolId symbol, Binding binding) = 0;
  virtual void set_type(SymbolId symbol, SymbolType type) = 0;
  virtual void set_visibility(SymbolId symbol, Visibility visibility) = 0;
  virtual void set_size(SymbolId symbol, ExpressionId size) = 0;
  /// Marks a function that does not follow the base procedure call standard.
  virtual void set_variant_convention(SymbolId symbol) = 0;
  virtual void source_file_name(std::string_view name) = 0;

  virtual void align(const Alignment& alignment) = 0;
  virtual void bytes(std::string_view data) = 0;
  virtual void fill(uint64_t count, uint8_t byte) = 0;
  /// `size` is 1, 2, 4 or 8 bytes, here and in `value`.
  virtual void integer(uint64_t bits, unsigned size) = 0;
  /// A `modifier` is a relocation operator such as "plt" in `symbol@plt`.
  virtual void value(ExpressionId expression, unsigned size, std::string_view modifier = {}) = 0;

  virtual void instruction(const Inst& inst) = 0;
  virtual void instruction(const Inst& inst, const SymbolReference& operand) = 0;
  /// A word that counts as code.
  virtual void instruction_word(uint32_t word) = 0;
  /// Marks the next instruction as the call of a thread-local variable's descriptor.
  virtual void descriptor_call(ExpressionId variable) = 0;
  /// A line of its own in assembly text; an object has none.
  virtual void comment(std::string_view text) = 0;

  /// Where everything so far has been placed.
  virtual const Layout& layout() const = 0;
  /// The text or the object. It is of no use if there are `errors` afterwards.
  virtual std::string finish() = 0;

  /// Tags what follows, so that an error found late can be traced to its source.
  void set_origin(uint32_t origin) { origin_ = origin; }
  const std::vector<StreamError>& errors() const { return errors_; }

 protected:
  uint32_t origin() const { return origin_; }
  void fail(uint32_t origin, std::string message) { errors_.push_back({origin, std::move(message)}); }

 private:
  Expressions expressions_;
  std::vector<StreamError> errors_;
  uint32_t origin_ = 0;
};

struct TextOptions {
  bool show_encoding = false;
  bool show_inst = false;
  bool aliases = true;
};

/// `format` is `aarch64::object_format()`. It and the tables must outlive the streamer.
std::unique_ptr<Streamer> make_text_streamer(const InstructionSet& set, const ObjectFormat& format,
                                             TextOptions options = {});
std::unique_ptr<Streamer> make_object_streamer(const InstructionSet& set, const ObjectFormat& format);

}  // namespace lockstep::mc
