#include "oracle/interpreter/pointers.hpp"

#include "oracle/interpreter/integers.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Opcode;
namespace flag = ir::flag;

/// Whether a pointer is at a byte of an object that no other object can share.
bool is_strictly_inside(const Object* object, const Cell& pointer) {
  return object != nullptr && object->is_alive &&
         (pointer.bits - object->address < object->size || object->kind == Object::Kind::Function);
}

/// Whether the comparison comes out the same wherever the objects lie.
bool is_comparison_fixed(Memory& memory, ir::Predicate predicate, const Cell& left, const Cell& right) {
  const bool is_equality = predicate == ir::Predicate::Eq || predicate == ir::Predicate::Ne;
  const Object* one = memory.find(left.object);
  const Object* other = memory.find(right.object);
  if (left.object == right.object)
    return is_equality || (one != nullptr && one->reaches(left.bits) && one->reaches(right.bits));
  if (left.object == 0 || right.object == 0) {
    const Cell& number = left.object == 0 ? left : right;
    const Cell& pointer = left.object == 0 ? right : left;
    const Object* object = left.object == 0 ? other : one;
    // No object lies in the first page or the last.
    constexpr uint64_t page = 4096;
    return number.taint == Taint::None && number.bits + page < 2 * page &&
           (object == nullptr || object->reaches(pointer.bits));
  }
  if (!is_equality || one == nullptr || other == nullptr) return false;
  if (one->kind == Object::Kind::Label && other->kind == Object::Kind::Label) return false;
  const bool may_merge = (one->is_mergeable || other->is_mergeable) && one->kind == other->kind;
  return !may_merge && is_strictly_inside(one, left) && is_strictly_inside(other, right);
}

/// Whether an operation with a known amount leaves the unknown part of an address as it is.
bool keeps_address(Opcode opcode, const Cell& pointer, const Cell& amount, bool is_pointer_first) {
  if (amount.taint != Taint::None || amount.object != 0) return false;
  switch (opcode) {
    case Opcode::Add: return true;
    case Opcode::Sub: return is_pointer_first;
    case Opcode::And: return (pointer.unknown & ~amount.bits) == 0 && pointer.unknown != 0;
    case Opcode::Or:
    case Opcode::Xor: return (pointer.unknown & amount.bits) == 0 && pointer.unknown != 0;
    default: return false;
  }
}

/// Evaluates as though the addresses that were chosen are the only possible ones.
void evaluate_as_known(const Operation& operation) {
  const Cell left{.bits = operation.operands[0].cells->bits};
  const Cell right{.bits = operation.operands[1].cells->bits};
  Operation known = operation;
  known.operands = {{{&left, 64}, {&right, 64}, {&right, 64}}};
  evaluate_integer(known);
}

}  // namespace

bool evaluate_with_provenance(Memory& memory, const Operation& operation) {
  const Cell left = *operation.operands[0].cells;
  const Cell right = *operation.operands[1].cells;
  if ((left.object | right.object) == 0 || operation.operands[0].width != 64) return evaluate_integer(operation);
  const Opcode opcode = operation.opcode;
  const Cell& pointer = left.object != 0 ? left : right;
  if (ir::is_cast(opcode) && operation.width == 64) {
    *operation.result = left;
    // An integer may have been moved on to another object, which is then found by its address.
    const Object* object = memory.find(left.object);
    if (opcode == Opcode::IntToPtr && object != nullptr && object->is_placed) {
      const Object* there = left.bits - object->address < object->size ? object : memory.find_at(left.bits);
      operation.result->object = there != nullptr && there->is_placed ? there->provenance : 0;
    }
  } else if ((opcode == Opcode::ICmp && is_comparison_fixed(memory, operation.predicate(), left, right)) ||
             (opcode == Opcode::Sub && left.object == right.object)) {
    evaluate_as_known(operation);
  } else if (keeps_address(opcode, pointer, left.object != 0 ? right : left, left.object != 0)) {
    evaluate_as_known(operation);
    if (operation.result->taint == Taint::None) {
      *operation.result = {
          .bits = operation.result->bits, .unknown = pointer.unknown, .object = pointer.object, .taint = pointer.taint};
    }
    // Only an address that stays in its object is sure not to wrap.
    const Object* object = memory.find(pointer.object);
    if (operation.has(flag::nuw | flag::nsw) && pointer.unknown != 0 &&
        (object == nullptr || !object->reaches(operation.result->bits))) {
      spoil(operation.result, 64, Taint::MaybePoison);
    }
  } else {
    return evaluate_integer(operation);
  }
  return true;
}

AddressWalk::AddressWalk(Memory& memory, const Cell& base, uint16_t flags) : address_(base), flags_(flags) {
  if ((flags & flag::inbounds) != 0) object_ = base.object != 0 ? memory.find(base.object) : memory.find_at(base.bits);
}

void AddressWalk::add(const Operand& index, uint64_t stride) {
  const int64_t count = sign_extend(index.cells->bits, std::min(index.width, 64U));
  const uint64_t before = address_.bits;
  address_.bits += count * stride;
  if (index.taint() != Taint::None) {
    address_.taint = std::max({address_.taint, index.taint(), flags_ != 0 ? Taint::MaybePoison : Taint::None});
    is_offset_known_ = false;
  }
  if (flags_ == 0 || !is_offset_known_ || (count == 0 && index.width <= 64)) return;

  bool wraps = false;
  if ((flags_ & (flag::nsw | flag::inbounds)) != 0) {
    int64_t offset = 0;
    wraps = __builtin_mul_overflow(count, stride, &offset) || __builtin_add_overflow(total_, offset, &total_) ||
            (offset < 0) != (address_.bits < before) ||
            (index.width > 64 && ir::WideInt::from_signed(index.width, count) != index.bits());
  }
  if ((flags_ & flag::nuw) != 0) {
    uint64_t offset = 0;
    wraps |= __builtin_mul_overflow(static_cast<uint64_t>(count), stride, &offset) || address_.bits < before ||
             (index.width > 64 && !index.bits().lshr(64).is_zero());
  }
  const bool is_inbounds = (flags_ & flag::inbounds) != 0;
  // A released object still has its bounds, but they are forgotten here; any access through it is caught.
  const bool is_released = object_ == nullptr && address_.object != 0;
  const bool escapes = is_inbounds && !is_released && before != address_.bits &&
                       (object_ == nullptr || !object_->reaches(before) || !object_->reaches(address_.bits));
  if (wraps || escapes) {
    // Within an object, wrapping does not depend on where it lies; outside it, inbounds fails anyway.
    const bool is_certain = address_.unknown == 0 || (object_ != nullptr && address_.object != 0);
    address_.taint = std::max(address_.taint, is_certain ? Taint::Poison : Taint::MaybePoison);
  }
}

Cell AddressWalk::result() const {
  const bool is_exact =
      is_offset_known_ && address_.taint < Taint::MaybePoison && (address_.object != 0 || address_.unknown == 0);
  return is_exact ? address_ : make_cell(64, address_.bits, ~uint64_t{0}, address_.taint);
}

}  // namespace lockstep::oracle::interpreter
