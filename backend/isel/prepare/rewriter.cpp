#include "backend/isel/prepare/rewriter.hpp"

#include <algorithm>
#include <array>

#include "backend/isel/prepare/unsupported.hpp"

namespace lockstep::isel {

Rewriter& Rewriter::start(ir::InstructionId id) {
  original = function()[id];
  operands.assign(function().operands(id).begin(), function().operands(id).end());
  return *this;
}

// The other attachments, such as !range and !prof, describe the old instruction alone.
void Rewriter::inherit_place(size_t first_new) {
  const auto is_location = [&](const ir::Attachment& attachment) { return module().text(attachment.kind) == "dbg"; };
  const std::span<const ir::Attachment> all = module().attachments(original.attachments);
  const auto found = std::ranges::find_if(all, is_location);
  const ir::AttachmentsId location =
      found == all.end() ? ir::AttachmentsId() : module().add_attachments(std::array{*found});
  for (const ir::InstructionId made : IdRange<ir::InstructionId>{first_new, function().instructions.size()}) {
    function()[made].position = original.position;
    if (location) function()[made].attachments = location;
  }
}

ir::Value Rewriter::byte_offset(ir::Value address, ir::Value bytes) {
  return module().signed_value(bytes) == 0 ? address : element_address(ir::type::i8, address, {&bytes, 1});
}

ir::Value Rewriter::resize(ir::Value value, ir::TypeId type, ir::Opcode extension) {
  if (type_of(value) == type) return value;
  return cast(width(value) > types().width(type) ? ir::Opcode::Trunc : extension, value, type);
}

ir::Value Rewriter::reinterpret(ir::Value value, ir::TypeId type) {
  if (type_of(value) == type) return value;
  if (type_of(value) == ir::type::ptr) return reinterpret(cast(ir::Opcode::PtrToInt, value, ir::type::i64), type);
  if (type == ir::type::ptr) return cast(ir::Opcode::IntToPtr, reinterpret(value, ir::type::i64), type);
  return cast(ir::Opcode::Bitcast, value, type);
}

ir::Value Rewriter::call_library(const std::string& name, ir::TypeId result, std::span<const ir::Value> arguments) {
  std::vector<ir::TypeId> parameters;
  for (const ir::Value argument : arguments) parameters.push_back(type_of(argument));
  // The module may declare the function in its own way, so the call has its own signature.
  const ir::Signature signature{.type = module().types.function(result, parameters)};
  if (!module().find_global(name)) module().add_function(name, signature);
  return call(module().intern(signature), module().constants.address(module().find_global(name)), arguments);
}

ir::Value Rewriter::temporary(ir::TypeId type) {
  const ir::Value slot = allocate(type);
  function()[block()].instructions.pop_back();
  // The entry block is being rebuilt or is complete; either way, its front is before every use.
  std::vector<ir::InstructionId>& entry = function()[function().entry()].instructions;
  entry.insert(entry.begin(), slot.instruction());
  return slot;
}

ir::Value Rewriter::scratch_slot(ir::TypeId type) {
  ir::Value& slot = scratch_slots_[type];
  if (!slot) slot = temporary(type);
  return slot;
}

void Rewriter::refuse(const std::string& what) const { isel::refuse(module(), original.position, what); }

}  // namespace lockstep::isel
