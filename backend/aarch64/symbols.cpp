#include "backend/aarch64/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::aarch64 {
namespace {

using ir::Linkage;

std::string symbol_name(const ir::Global& global) {
  // A leading byte of 1 asks for the rest to be used just as it is.
  if (global.name.starts_with('\1')) return global.name.substr(1);
  const bool is_numbered = global.name.find_first_not_of("0123456789") == std::string::npos;
  return fmt::format("{}{}{}", global.linkage == Linkage::Private ? ".L" : "", is_numbered ? "__unnamed_" : "",
                     global.name);
}

bool is_weak(Linkage linkage) {
  return linkage == Linkage::LinkOnce || linkage == Linkage::LinkOnceOdr || linkage == Linkage::Weak ||
         linkage == Linkage::WeakOdr || linkage == Linkage::ExternWeak;
}

}  // namespace

Symbols::Symbols(const ir::Module& module, bool is_position_independent, mc::Streamer& streamer)
    : module_(module),
      is_position_independent_(is_position_independent),
      streamer_(streamer),
      symbols_(module.globals.size()) {
  for (const ir::ConstantId id : module.constants.ids()) {
    const ir::Constant& constant = module[id];
    if (constant.kind == ir::ConstantKind::BlockAddress)
      addressed_blocks_.emplace_back(constant.global(), constant.block());
  }
  std::ranges::sort(addressed_blocks_);
}

Access Symbols::access(const mir::Operand& operand) const {
  if (operand.kind == mir::Operand::Kind::BlockAddress) return Access::Direct;
  if (operand.kind == mir::Operand::Kind::Library) return Access::GlobalOffsetTable;
  const ir::GlobalId id(operand.index);
  const ir::Global& global = module_[id];
  // Nothing can preempt what an executable defines.
  const bool is_near = global.binds_locally() || (!is_position_independent_ && is_emitted(id));
  if (global.thread_local_mode == ir::ThreadLocal::No) return is_near ? Access::Direct : Access::GlobalOffsetTable;
  const bool is_in_executable =
      global.thread_local_mode == ir::ThreadLocal::LocalExec || (is_near && !is_position_independent_);
  return is_in_executable ? Access::LocalExec : Access::InitialExec;
}

mc::SymbolId Symbols::of(ir::GlobalId global) {
  if (!symbols_[global]) symbols_[global] = streamer_.symbol(symbol_name(module_[global]));
  return symbols_[global];
}

mc::SymbolId Symbols::of(ir::Label label) {
  if (!label.block) return of(label.global);
  return streamer_.symbol(fmt::format(".Laddress{}_{}", label.global.index, label.block.index));
}

std::vector<ir::BlockId> Symbols::addressed_blocks(ir::GlobalId function) const {
  std::vector<ir::BlockId> blocks;
  const auto owner = [](const auto& entry) { return entry.first; };
  for (const auto& entry : std::ranges::equal_range(addressed_blocks_, function, {}, owner))
    blocks.push_back(entry.second);
  return blocks;
}

bool Symbols::is_emitted(ir::GlobalId global) const {
  return module_.is_defined(global) && module_[global].linkage != Linkage::AvailableExternally;
}

void Symbols::enter_section(const std::string& name, ir::GlobalId owner) {
  const ir::Global& global = module_[owner];
  if (global.comdat.empty()) return streamer_.switch_section(mc::standard_section(name));
  const std::string own_name = name + "." + symbol_name(global);
  mc::Section section = mc::standard_section(own_name);
  section.group = streamer_.symbol(global.comdat);
  streamer_.switch_section(section);
}

void Symbols::describe(ir::GlobalId id, mc::SymbolType type) {
  const ir::Global& global = module_[id];
  if (!global.has_local_linkage())
    streamer_.set_binding(of(id), is_weak(global.linkage) ? mc::Binding::Weak : mc::Binding::Global);
  if (global.visibility != ir::Visibility::Default) {
    const bool is_hidden = global.visibility == ir::Visibility::Hidden;
    streamer_.set_visibility(of(id), is_hidden ? mc::Visibility::Hidden : mc::Visibility::Protected);
  }
  if (global.thread_local_mode != ir::ThreadLocal::No) type = mc::SymbolType::ThreadLocal;
  if (type != mc::SymbolType::None && global.linkage != Linkage::Private) streamer_.set_type(of(id), type);
}

void Symbols::describe_references() {
  for (const ir::GlobalId id : module_.globals.ids()) {
    const ir::Global& global = module_[id];
    if (!symbols_[id] || is_emitted(id)) continue;
    const bool is_plain = global.linkage != Linkage::ExternWeak && global.visibility == ir::Visibility::Default;
    if (!is_plain) describe(id, mc::SymbolType::None);
  }
}

}  // namespace lockstep::aarch64
