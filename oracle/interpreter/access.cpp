#include <fmt/core.h>

#include <cstring>

#include "backend/ir/names.hpp"
#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/machine.hpp"
#include "oracle/interpreter/pointers.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::RmwOperation;

std::string name_of(const ir::Module& module, const Object& object) {
  if (object.owner) return ir::spell_name("@", module[object.owner].name);
  return object.kind == Object::Kind::Heap ? "a heap block" : "a stack object";
}

Operation operation_of(RmwOperation operation) {
  using enum RmwOperation;
  switch (operation) {
    case Add: return {Opcode::Add};
    case Sub: return {Opcode::Sub};
    case And:
    case Nand: return {Opcode::And};
    case Or: return {Opcode::Or};
    case Xor: return {Opcode::Xor};
    case Max: return Operation::of(Intrinsic::SMax);
    case Min: return Operation::of(Intrinsic::SMin);
    case UMax: return Operation::of(Intrinsic::UMax);
    case UMin: return Operation::of(Intrinsic::UMin);
    case FAdd: return {Opcode::FAdd};
    case FSub: return {Opcode::FSub};
    case FMax: return Operation::of(Intrinsic::MaxNum);
    default: return Operation::of(Intrinsic::MinNum);
  }
}

}  // namespace

Object& Machine::find_accessed(const Cell& pointer, uint64_t size, uint64_t alignment, std::string_view access) {
  if (pointer.object == 0 && pointer.taint != Taint::None)
    depend_on(pointer.taint, fmt::format("the address of a {}", access));
  Object* object = pointer.object != 0 ? memory_.find(pointer.object) : memory_.find_at(pointer.bits);
  // A known number cannot be the address of an object that might lie anywhere.
  if (object == nullptr || (pointer.taint == Taint::None && !object->is_placed)) {
    const char* why = pointer.object != 0 ? "a dangling pointer"
                      : pointer.bits == 0 ? "a null pointer"
                                          : "a pointer to no object";
    undefined_behavior(fmt::format("{} through {}", access, why));
  }
  const uint64_t offset = pointer.bits - object->address;
  if (offset > object->size || size > object->size - offset) {
    undefined_behavior(fmt::format("{} of {} bytes at offset {} of {}, which has {}", access, size,
                                   static_cast<int64_t>(offset), name_of(module_, *object), object->size));
  }
  if (alignment > object->alignment || (offset & (alignment - 1)) != 0) {
    undefined_behavior(fmt::format("{} aligned to {} at offset {} of {}, which is aligned to {}", access, alignment,
                                   offset, name_of(module_, *object), object->alignment));
  }
  if (object->bytes.size() != object->size) {
    throw Stop{Outcome::OutOfFuel,
               fmt::format("{} does not fit in {} MiB of memory", name_of(module_, *object), max_memory >> 20)};
  }
  return *object;
}

const Byte* Machine::readable(const Cell& pointer, uint64_t size, uint64_t alignment) {
  const Object& object = find_accessed(pointer, size, alignment, "load");
  return object.bytes.data() + (pointer.bits - object.address);
}

Byte* Machine::writable(const Cell& pointer, uint64_t size, uint64_t alignment) {
  Object& object = find_accessed(pointer, size, alignment, "store");
  if (object.kind == Object::Kind::Constant)
    undefined_behavior(fmt::format("store to the constant {}", name_of(module_, object)));
  if (!object.is_alive) undefined_behavior("store to a stack object outside its lifetime");
  return memory_.modify(object, pointer.bits - object.address, size);
}

Cell Machine::load(const Cell& pointer, unsigned width) {
  Cell value;
  read_scalar(readable(pointer, width / 8), width, &value);
  return value;
}

void Machine::store(const Cell& pointer, unsigned width, const Cell& value) {
  write_scalar(writable(pointer, width / 8), width, &value);
}

void Machine::copy(const Cell& to, const Cell& from, uint64_t size, bool may_overlap) {
  if (size == 0) return;
  const Byte* source = readable(from, size);
  Byte* target = writable(to, size);
  if (!may_overlap && to.bits != from.bits && (to.bits - from.bits < size || from.bits - to.bits < size)) {
    undefined_behavior("memcpy between ranges that overlap");
  }
  std::memmove(target, source, size * sizeof(Byte));
  spend(size);
}

void Machine::fill(const Cell& to, const Cell& byte, uint64_t size) {
  if (size == 0) return;
  Byte pattern;
  const Cell value = make_cell(8, byte.bits, byte.unknown, byte.taint);
  write_scalar(&pattern, 8, &value);
  std::fill_n(writable(to, size), size, pattern);
  spend(size);
}

Object& Machine::allocate_on_stack(uint64_t size, uint64_t alignment) {
  Object& object = memory_.allocate(Object::Kind::Stack, size, alignment);
  allocations_.push_back(object.provenance);
  spend(size);
  return object;
}

void Machine::release_stack(size_t count) {
  for (; allocations_.size() > count; allocations_.pop_back()) memory_.release(allocations_.back());
}

void Machine::allocate() {
  depend_on(cell(0).taint, "the size of an alloca");
  const uint64_t count = step_->operands[0].cells == 1 ? cell(0).bits : operand(0).bits().at_most(max_memory + 1);
  uint64_t size = 0;
  if (__builtin_mul_overflow(count, module_.types.size(instruction().element_type()), &size)) size = max_memory + 1;
  Object& object = allocate_on_stack(size, instruction().alignment());
  if (step_->is_annotated) object.set_alive(false);
  *result() = object.pointer();
}

void Machine::load() {
  const Slot& slot = step_->result;
  const Byte* bytes = readable(cell(0), module_.types.store_size(slot.type), instruction().alignment());
  if (slot.width != 0) {
    read_scalar(bytes, slot.width, result());
  } else {
    for (const Member& member : image_.members(slot.type))
      read_lanes(bytes + member.offset, member.shape, result() + member.cell);
  }
  if (step_->is_annotated) constrain_loaded();
}

void Machine::store() {
  const Slot& slot = step_->operands[0];
  const uint64_t size = module_.types.store_size(slot.type);
  Byte* bytes = writable(cell(1), size, instruction().alignment());
  if (slot.width != 0) {
    write_scalar(bytes, slot.width, cells(slot));
    return;
  }
  // The padding becomes undef.
  std::fill_n(bytes, size, Byte());
  for (const Member& member : image_.members(slot.type))
    write_lanes(bytes + member.offset, member.shape, cells(slot) + member.cell);
}

void Machine::read_modify_write() {
  const RmwOperation which = instruction().atomicity().operation;
  const unsigned width = step_->result.width;
  Byte* bytes = writable(cell(0), width / 8, instruction().alignment());
  read_scalar(bytes, width, result());
  passing_.assign(&cell(1), &cell(1) + step_->result.cells);
  if (which != RmwOperation::Xchg) {
    Operation operation = operation_of(which);
    operation.width = width;
    operation.result = passing_.data();
    operation.operands = {Operand{result(), width}, operand(1), operand(1)};
    if (which >= RmwOperation::FAdd) {
      evaluate_float(operation);
    } else {
      evaluate_with_provenance(memory_, operation);
    }
  }
  if (which == RmwOperation::Nand) {
    const Operand both{passing_.data(), width};
    assign(passing_.data(), ~both.bits(), both.unknown(), both.taint());
  }
  write_scalar(bytes, width, passing_.data());
}

/// With no other thread, even a weak one is taken never to fail without cause.
void Machine::compare_exchange() {
  const unsigned width = step_->operands[1].width;
  Byte* bytes = writable(cell(0), width / 8, instruction().alignment());
  read_scalar(bytes, width, result());
  Cell* is_equal = result() + cell_count(width);
  evaluate_with_provenance(memory_, {.opcode = Opcode::ICmp,
                                     .modifier = static_cast<uint8_t>(ir::Predicate::Eq),
                                     .width = 1,
                                     .result = is_equal,
                                     .operands = {Operand{result(), width}, operand(1), operand(1)}});
  if (decide(*is_equal, "a cmpxchg") != 0) write_scalar(bytes, width, &cell(2));
}

}  // namespace lockstep::oracle::interpreter
