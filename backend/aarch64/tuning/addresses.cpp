#include "backend/aarch64/tuning/addresses.hpp"

#include <algorithm>

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;

struct PagedAddress {
  InstructionId definition;
  /// What the accesses add to it, and the size of the largest, which is zero until one is seen.
  int64_t offset = 0;
  int64_t bytes = 0;
  bool has_other_uses = false;
};

/// The instruction holds the offset within the page divided by the size of the access, so that must divide it.
bool can_fold(const PagedAddress& address, const Operand& symbol, const ir::Module& module, const Symbols& symbols) {
  if (address.has_other_uses || address.bytes == 0 || symbol.kind != Operand::Kind::Global ||
      symbols.access(symbol) != Access::Direct)
    return false;
  const ir::Global& global = module[ir::GlobalId(symbol.index)];
  const uint64_t alignment = global.alignment != 0 ? global.alignment : module.types.alignment(global.type);
  const uint64_t offset = static_cast<uint64_t>(symbol.value) + address.offset;
  return global.kind == ir::GlobalKind::Variable && alignment >= static_cast<uint64_t>(address.bytes) &&
         offset % address.bytes == 0 && offset < max_folded_offset;
}

}  // namespace

void fold_page_offsets(mir::Function& function, const Machine& machine, const AccessForms& forms,
                       const ir::Module& module, const Symbols& symbols) {
  if (!function.may_have(machine.move_address)) return;
  IdVector<mir::VirtualRegister, PagedAddress> addresses(function.registers.size());
  std::vector<InstructionId> accesses;
  for (const mir::Block& block : function.blocks) {
    for (const InstructionId id : block.instructions) {
      const std::span<const Operand> operands = function.operands(id);
      const tables::Opcode opcode = function.instructions[id].opcode;
      if (opcode == machine.move_address) addresses[operands[0].reg()].definition = id;
      const AccessForms::Family* family = forms.family_of(opcode);
      for (const Operand& operand : operands) {
        if (!operand.is_virtual_use()) continue;
        PagedAddress& address = addresses[operand.reg()];
        if (family == nullptr || opcode != family->scaled || &operand != &operands[1] ||
            operands[2].kind != Operand::Kind::Immediate ||
            (address.bytes != 0 && address.offset != operands[2].value)) {
          address.has_other_uses = true;
          continue;
        }
        address.offset = operands[2].value;
        address.bytes = std::max(address.bytes, family->bytes);
        accesses.push_back(id);
      }
    }
  }
  for (const InstructionId access : accesses) {
    const PagedAddress& address = addresses[function.operands(access)[1].reg()];
    if (!address.definition) continue;
    tables::Opcode& opcode = function.instructions[address.definition].opcode;
    Operand& symbol = function.operands(address.definition)[1];
    if (opcode == machine.move_address && can_fold(address, symbol, module, symbols)) {
      opcode = machine.adrp;
      symbol.value += address.offset;
    }
    if (opcode == machine.adrp) function.operands(access)[2] = symbol;
  }
}

}  // namespace lockstep::aarch64
