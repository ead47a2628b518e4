#include "backend/aarch64/data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace lockstep::aarch64 {
namespace {

using ir::DataPiece;
using ir::GlobalId;
namespace flag = mc::section_flag;

constexpr uint64_t default_priority = 65535;
constexpr unsigned pointer_bytes = 8;

bool is_zero(const DataPiece& piece) {
  if (piece.kind == DataPiece::Kind::Bytes) return piece.bytes.find_first_not_of('\0') == std::string::npos;
  return piece.kind != DataPiece::Kind::Symbolic;
}

/// The dynamic linker writes such a datum, so it cannot be read-only from the start.
bool is_address(const DataPiece& piece) { return piece.kind == DataPiece::Kind::Symbolic && !piece.base.global; }

class DataEmitter {
 public:
  DataEmitter(const ir::Module& module, Symbols& symbols, mc::Streamer& streamer)
      : module_(module), symbols_(symbols), streamer_(streamer) {}

  void run() {
    find_writable_sections();
    for (const GlobalId id : module_.globals.ids()) {
      const ir::Global& global = module_[id];
      if (global.kind == ir::GlobalKind::Function || !symbols_.is_emitted(id) || global.section == "llvm.metadata")
        continue;
      streamer_.set_origin(global.position.index);
      if (global.kind == ir::GlobalKind::Alias) {
        emit_alias(id);
      } else if (global.name == "llvm.global_ctors") {
        emit_function_list(global, ".init_array");
      } else if (global.name == "llvm.global_dtors") {
        emit_function_list(global, ".fini_array");
      } else if (global.linkage != ir::Linkage::Appending) {
        emit_variable(id);
      } else if (!global.name.starts_with("llvm.")) {
        throw InputError(module_.diagnose(global.position, "an object file cannot express appending linkage"));
      }
    }
    symbols_.describe_references();
    streamer_.switch_section({.name = ".note.GNU-stack"});
  }

 private:
  /// A section has one set of flags, whatever its members are.
  void find_writable_sections() {
    for (const GlobalId id : module_.globals.ids()) {
      const ir::Global& global = module_[id];
      if (global.kind != ir::GlobalKind::Variable || global.section.empty() || !symbols_.is_emitted(id)) continue;
      if (!global.is_constant || std::ranges::any_of(ir::flatten_initializer(module_, id), is_address)) {
        writable_sections_.insert(global.section);
      }
    }
  }

  /// The linker may then merge it with its equals, and with the ends of longer ones.
  bool is_mergeable_string(const ir::Global& global) const {
    if (global.unnamed_address != ir::UnnamedAddress::Global || !global.has_local_linkage() || global.alignment > 1 ||
        !global.comdat.empty() || module_[global.initializer].kind != ir::ConstantKind::Bytes) {
      return false;
    }
    const std::string_view text = module_.constants.bytes(global.initializer);
    return !text.empty() && text.find('\0') == text.size() - 1;
  }

  void enter_section(GlobalId id, const std::vector<DataPiece>& pieces) {
    const ir::Global& global = module_[id];
    const bool is_thread_local = global.thread_local_mode != ir::ThreadLocal::No;
    if (!global.section.empty()) {
      mc::Section section = mc::standard_section(global.section);
      if (section.type != mc::SectionType::Note)
        section.flags |= writable_sections_.contains(global.section) ? flag::write : 0;
      section.flags |= flag::allocate | (is_thread_local ? flag::thread_local_storage : 0);
      if (!global.comdat.empty()) section.group = streamer_.symbol(global.comdat);
      streamer_.switch_section(section);
    } else if (is_thread_local) {
      symbols_.enter_section(std::ranges::all_of(pieces, is_zero) ? ".tbss" : ".tdata", id);
    } else if (!global.is_constant) {
      symbols_.enter_section(std::ranges::all_of(pieces, is_zero) ? ".bss" : ".data", id);
    } else if (is_mergeable_string(global)) {
      streamer_.switch_section(
          {.name = ".rodata.str1.1", .flags = flag::allocate | flag::merge | flag::strings, .entry_size = 1});
    } else {
      symbols_.enter_section(std::ranges::any_of(pieces, is_address) ? ".data.rel.ro" : ".rodata", id);
    }
  }

  void emit_piece(const DataPiece& piece) {
    if (is_zero(piece)) return streamer_.fill(piece.size, 0);
    if (piece.kind == DataPiece::Kind::Bytes) return streamer_.bytes(piece.bytes);
    mc::Expressions& expressions = streamer_.expressions();
    mc::ExpressionId value = expressions.reference(symbols_.of(piece.target), piece.addend);
    if (piece.base.global) {
      value = expressions.binary(mc::BinaryOperator::Subtract, value, expressions.reference(symbols_.of(piece.base)));
    }
    streamer_.value(value, piece.size);
  }

  void emit_variable(GlobalId id) {
    const ir::Global& global = module_[id];
    const uint64_t size = module_.types.size(global.type);
    const uint64_t alignment = global.alignment != 0 ? global.alignment : module_.types.alignment(global.type);
    symbols_.describe(id, mc::SymbolType::Object);
    if (global.linkage == ir::Linkage::Common && global.thread_local_mode == ir::ThreadLocal::No) {
      return streamer_.common(symbols_.of(id), std::max<uint64_t>(size, 1), alignment);
    }
    const std::vector<DataPiece> pieces = ir::flatten_initializer(module_, id);
    enter_section(id, pieces);
    if (alignment > 1) streamer_.align({.bytes = alignment});
    streamer_.label(symbols_.of(id));
    for (const DataPiece& piece : pieces) emit_piece(piece);
    // Distinct variables have distinct addresses, unless the user has laid out a section.
    if (size == 0 && global.section.empty()) streamer_.fill(1, 0);
    if (global.linkage != ir::Linkage::Private)
      streamer_.set_size(symbols_.of(id), streamer_.expressions().constant(size));
  }

  void emit_alias(GlobalId id) {
    const ir::Aliasee aliasee = ir::resolve_alias(module_, id);
    const bool is_function = module_[aliasee.global].kind == ir::GlobalKind::Function;
    symbols_.describe(id, is_function ? mc::SymbolType::Function : mc::SymbolType::Object);
    mc::Expressions& expressions = streamer_.expressions();
    streamer_.assign(symbols_.of(id), expressions.reference(symbols_.of(aliasee.global), aliasee.offset));
    if (!is_function) streamer_.set_size(symbols_.of(id), expressions.constant(module_.types.size(module_[id].type)));
  }

  /// Each entry is a priority, a function and perhaps a global, with which the linker keeps or drops the entry.
  void emit_function_list(const ir::Global& list, std::string_view section_name) {
    for (const ir::ConstantId entry : module_.constants.elements(list.initializer)) {
      const std::span<const ir::ConstantId> fields = module_.constants.elements(entry);
      const GlobalId function = fields.size() >= 2 ? module_.global_of(fields[1]) : GlobalId();
      if (!function) continue;
      const uint64_t priority = module_[fields[0]].bits;
      const std::string name =
          priority == default_priority ? std::string(section_name) : fmt::format("{}.{}", section_name, priority);
      mc::Section section = mc::standard_section(name);
      if (const GlobalId key = fields.size() >= 3 ? module_.global_of(fields[2]) : GlobalId()) {
        if (!symbols_.is_emitted(key)) continue;
        if (!module_[key].comdat.empty()) section.group = streamer_.symbol(module_[key].comdat);
      }
      streamer_.switch_section(section);
      streamer_.align({.bytes = pointer_bytes});
      streamer_.value(streamer_.expressions().reference(symbols_.of(function)), pointer_bytes);
    }
  }

  const ir::Module& module_;
  Symbols& symbols_;
  mc::Streamer& streamer_;
  std::set<std::string_view> writable_sections_;
};

}  // namespace

void emit_data(const ir::Module& module, Symbols& symbols, mc::Streamer& streamer) {
  DataEmitter(module, symbols, streamer).run();
}

}  // namespace lockstep::aarch64
