#include "backend/aarch64/frame.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/aarch64/rewriter.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tables/generic_opcodes.hpp"

// From high addresses to low:
//
//   incoming arguments
//   locals and spills, the smallest lowest
//   saved registers
//   x29 and x30            <- x29, the base
//   dynamic allocations
//   outgoing arguments     <- sp
//
// With the record at the bottom of the fixed part, every slot is at a positive offset, where loads reach farthest.
// SP is never realigned: an over-aligned local gets room to spare, and its address is rounded where it is used.

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;
using mir::Slot;
using regalloc::Unit;
using regalloc::UnitSet;

constexpr uint64_t stack_alignment = 16;
constexpr int64_t saved_register_bytes = 8;
constexpr int64_t record_bytes = 2 * saved_register_bytes;

constexpr mir::MemoryAccess spill_of(uint8_t bytes) { return {.bytes = bytes, .is_spill = true}; }

struct Frame {
  bool has_record = false;
  /// SP moves in the body.
  bool is_dynamic = false;
  UnitSet saved = 0;
  /// Above the base, and below it.
  int64_t fixed_bytes = 0;
  int64_t outgoing_bytes = 0;
  /// From the base, or from SP for an outgoing argument.
  IdVector<mir::SlotId, int64_t> offsets;
};

/// Returns the slots that are still referred to.
std::vector<mir::SlotId> survey(const mir::Function& function, const Machine& machine, Frame& frame) {
  IdVector<mir::SlotId, bool> is_used(function.slots.size());
  for (const mir::Block& block : function.blocks) {
    for (const InstructionId id : block.instructions) {
      const tables::Opcode opcode = function.instructions[id].opcode;
      frame.is_dynamic |= opcode == machine.stack_alloc || opcode == machine.stack_restore;
      frame.has_record |= opcode == machine.frame_record || machine.tables[opcode].has(tables::InstructionFlag::Call);
      for (const Operand& operand : function.operands(id)) {
        if (operand.kind == Operand::Kind::Slot) is_used[operand.slot()] = true;
        if (operand.kind == Operand::Kind::Physical && operand.is_def) {
          frame.saved |= regalloc::set_of(machine.unit(operand)) & machine.file.preserved;
        }
      }
    }
  }
  frame.has_record |= frame.is_dynamic;
  std::vector<mir::SlotId> used;
  for (const mir::SlotId slot : function.slots.ids()) {
    if (is_used[slot]) used.push_back(slot);
  }
  return used;
}

Frame plan_frame(const mir::Function& function, const Machine& machine) {
  Frame frame;
  std::vector<mir::SlotId> slots = survey(function, machine, frame);
  std::ranges::sort(slots, {}, [&](mir::SlotId id) { return std::pair(function.slots[id].size, id); });
  frame.offsets.resize(function.slots.size());

  uint64_t top = (frame.has_record ? record_bytes : 0) + std::popcount(frame.saved) * saved_register_bytes;
  uint64_t outgoing = 0;
  for (const mir::SlotId id : slots) {
    const Slot& slot = function.slots[id];
    if (slot.kind == Slot::Kind::Outgoing) {
      frame.offsets[id] = slot.offset;
      outgoing = std::max(outgoing, slot.offset + slot.size);
    } else if (slot.kind != Slot::Kind::Incoming) {
      // Rounding this offset down to the alignment stays within the padding.
      top = align_up(top, std::min(slot.alignment, stack_alignment)) + std::max(slot.alignment, stack_alignment) -
            stack_alignment;
      frame.offsets[id] = top;
      top += slot.size;
    }
    if (std::max({top, outgoing, slot.size, slot.alignment}) > max_frame_bytes) {
      throw InputError(fmt::format("the stack frame of '{}' is over the limit of 2^40 bytes", function.name));
    }
  }
  frame.fixed_bytes = align_up(top, stack_alignment);
  frame.outgoing_bytes = align_up(outgoing, stack_alignment);
  for (const mir::SlotId id : slots) {
    if (function.slots[id].kind == Slot::Kind::Incoming)
      frame.offsets[id] = frame.fixed_bytes + function.slots[id].offset;
  }
  return frame;
}

class FrameLowering {
 public:
  FrameLowering(mir::Function& function, const Machine& machine)
      : function_(function), machine_(machine), out_(function, machine), frame_(plan_frame(function, machine)) {}

  void run() {
    emit_prologue();
    for (const mir::BlockId block : function_.blocks.ids()) out_.rewrite(block, [&](InstructionId id) { lower(id); });
  }

 private:
  struct Address {
    Operand base;
    int64_t offset;
  };

  bool pushes_record() const { return frame_.has_record && machine_.accepts(machine_.pop_pair, 4, frame_.fixed_bytes); }

  void transfer_saved_registers(bool is_store) {
    int64_t offset = frame_.has_record ? record_bytes : 0;
    for (UnitSet left = frame_.saved; left != 0;) {
      const Unit first = regalloc::first_of(left);
      left &= left - 1;
      const Unit second = regalloc::first_of(left);
      const bool is_float = first >= first_float_unit;
      if (left != 0 && is_float == (second >= first_float_unit)) {
        const tables::Opcode store = is_float ? machine_.store_float_pair : machine_.store_pair;
        const tables::Opcode load = is_float ? machine_.load_float_pair : machine_.load_pair;
        out_.emit(is_store ? store : load, {machine_.x(first), machine_.x(second), machine_.sp(), immediate(offset)},
                  spill_of(2 * saved_register_bytes));
        left &= left - 1;
        offset += 2 * saved_register_bytes;
      } else {
        out_.emit(access_opcode(machine_.x(first), is_store), {machine_.x(first), machine_.sp(), immediate(offset)},
                  spill_of(saved_register_bytes));
        offset += saved_register_bytes;
      }
    }
  }

  void emit_prologue() {
    const Operand sp = machine_.sp();
    const Operand base = machine_.x(frame_pointer);
    const Operand link = machine_.x(link_register);
    if (pushes_record()) {
      out_.emit(machine_.push_pair, {sp, base, link, sp, immediate(-frame_.fixed_bytes)});
    } else {
      out_.add_constant(sp, sp, -frame_.fixed_bytes);
      if (frame_.has_record) out_.emit(machine_.store_pair, {base, link, sp, immediate(0)});
    }
    if (frame_.has_record) out_.add_constant(base, sp, 0);
    transfer_saved_registers(true);
    out_.add_constant(sp, sp, -frame_.outgoing_bytes);
  }

  void emit_epilogue() {
    const Operand sp = machine_.sp();
    const Operand base = machine_.x(frame_pointer);
    const Operand link = machine_.x(link_register);
    if (frame_.is_dynamic) {
      out_.add_constant(sp, base, 0);
    } else {
      out_.add_constant(sp, sp, frame_.outgoing_bytes);
    }
    transfer_saved_registers(false);
    if (pushes_record()) {
      out_.emit(machine_.pop_pair, {sp, base, link, sp, immediate(frame_.fixed_bytes)});
    } else {
      if (frame_.has_record) out_.emit(machine_.load_pair, {base, link, sp, immediate(0)});
      out_.add_constant(sp, sp, frame_.fixed_bytes);
    }
  }

  tables::Opcode access_opcode(Operand reg, bool is_store) const {
    const unsigned size = machine_.size_index(reg);
    if (machine_.unit(reg) >= first_float_unit) return (is_store ? machine_.store_float : machine_.load_float)[size];
    return (is_store ? machine_.store : machine_.load)[size];
  }

  /// An over-aligned slot's address is worked out in `spare`.
  Address locate(mir::SlotId id, int64_t offset, Operand spare) {
    const Slot& slot = function_.slots[id];
    Address address{machine_.sp(), frame_.offsets[id]};
    if (slot.kind != Slot::Kind::Outgoing) {
      if (frame_.is_dynamic) address.base = machine_.x(frame_pointer);
      address.offset += frame_.is_dynamic ? 0 : frame_.outgoing_bytes;
    }
    if (slot.kind == Slot::Kind::Local && slot.alignment > stack_alignment) {
      out_.add_constant(spare, address.base, address.offset);
      out_.emit(machine_.and_immediate, {spare, spare, immediate(-slot.alignment)});
      return {spare, offset};
    }
    return {address.base, static_cast<int64_t>(static_cast<uint64_t>(address.offset) + offset)};
  }

  /// An address whose offset fits that operand of the opcode.
  Address reach(Address address, tables::Opcode opcode, size_t offset_operand) {
    if (machine_.accepts(opcode, offset_operand, address.offset)) return address;
    constexpr int64_t page_mask = 0xfff;
    const int64_t low =
        machine_.accepts(opcode, offset_operand, address.offset & page_mask) ? address.offset & page_mask : 0;
    out_.add_constant(machine_.x(address_scratch), address.base, address.offset - low);
    return {machine_.x(address_scratch), low};
  }

  void lower_spill(Operand to, Operand from) {
    const bool is_store = to.kind == Operand::Kind::Slot;
    const Operand reg = is_store ? from : to;
    const tables::Opcode opcode = access_opcode(reg, is_store);
    const Address address = reach(locate((is_store ? to : from).slot(), 0, machine_.x(address_scratch)), opcode, 2);
    out_.emit(opcode, {reg, address.base, immediate(address.offset)}, spill_of(4 << machine_.size_index(reg)));
  }

  void lower_access(InstructionId id, size_t base) {
    const std::span<const Operand> operands = function_.operands(id);
    const Address whole = locate(operands[base].slot(), operands[base + 1].value, machine_.x(data_scratch));
    const Address address = reach(whole, function_.instructions[id].opcode, base + 1);
    function_.operands(id)[base] = Operand::physical(address.base.physical_register());
    function_.operands(id)[base + 1] = immediate(address.offset);
    out_.keep(id);
  }

  void lower_allocation(Operand result, Operand bytes, uint64_t alignment) {
    const Operand top = machine_.x(address_scratch);
    out_.add_constant(top, machine_.sp(), frame_.outgoing_bytes);
    out_.emit(machine_.sub[1], {top, top, bytes, immediate(0)});
    out_.emit(machine_.and_immediate, {result, top, immediate(-std::max(alignment, stack_alignment))});
    out_.add_constant(machine_.sp(), result, -frame_.outgoing_bytes);
  }

  void lower(InstructionId id) {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    // Emitting moves these, so each branch below reads what it needs first.
    const std::span<const Operand> operands = function_.operands(id);
    const size_t slot = std::ranges::find(operands, Operand::Kind::Slot, &Operand::kind) - operands.begin();
    if (opcode == machine_.frame_address) {
      const Operand result = operands[0];
      const Address address = locate(operands[1].slot(), operands[2].value, result);
      out_.add_constant(result, address.base, address.offset);
    } else if (slot != operands.size() && opcode == tables::Generic::Copy) {
      lower_spill(operands[0], operands[1]);
    } else if (slot != operands.size()) {
      lower_access(id, slot);
    } else if (opcode == machine_.stack_alloc) {
      lower_allocation(operands[0], operands[1], operands[2].value);
    } else if (opcode == machine_.stack_save) {
      out_.add_constant(operands[0], machine_.sp(), 0);
    } else if (opcode == machine_.stack_restore) {
      out_.add_constant(machine_.sp(), operands[0], 0);
    } else if (opcode == machine_.frame_record) {
      out_.add_constant(operands[0], machine_.x(frame_pointer), 0);
    } else {
      if (machine_.tables[opcode].has(tables::InstructionFlag::Return)) emit_epilogue();
      out_.keep(id);
    }
  }

  mir::Function& function_;
  const Machine& machine_;
  Rewriter out_;
  const Frame frame_;
};

}  // namespace

void lay_out_frame(mir::Function& function, const Machine& machine) { FrameLowering(function, machine).run(); }

}  // namespace lockstep::aarch64
