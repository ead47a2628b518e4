#include "oracle/interpreter/aarch64.hpp"
#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/machine.hpp"
#include "oracle/interpreter/pointers.hpp"
#include "oracle/interpreter/varargs.hpp"

namespace lockstep::oracle::interpreter {

using ir::Intrinsic;

void Machine::run_intrinsic() {
  const auto argument = [&](size_t index) { return *arguments_[index].cells; };
  const auto size = [&] { return decide(argument(2), "the size of a memory operation"); };
  using enum Intrinsic;
  const Intrinsic which = instruction().intrinsic();
  switch (which) {
    case Memcpy:
    case MemcpyInline:
    case Memmove: copy(argument(0), argument(1), size(), which == Memmove); break;
    case Memset:
    case MemsetInline: fill(argument(0), argument(1), size()); break;
    case VaStart:
      copy(argument(0), memory_.find(frames_.back().variable_arguments)->pointer(), va_list_size, false);
      break;
    case VaCopy: copy(argument(0), argument(1), va_list_size, false); break;
    case LifetimeStart:
    case LifetimeEnd: mark_lifetime(which == LifetimeStart); break;
    case Assume:
      if (decide(argument(0), "an assumption") == 0) undefined_behavior("an assumption is false");
      break;
    case Trap:
    case DebugTrap:
    case UbsanTrap: throw Stop{Outcome::Aborted, "it traps"};
    case StackSave: *result() = make_cell(64, allocations_.size(), ~uint64_t{0}, Taint::Address); break;
    case StackRestore:
      if (argument(0).taint != Taint::Address || argument(0).object != 0 ||
          argument(0).bits < frames_.back().stack_floor) {
        undefined_behavior("llvm.stackrestore of something that this function did not save");
      }
      release_stack(argument(0).bits);
      break;
    case LoadRelative: load_relative(); break;
    case PartialReduceAdd: reduce_partly(); break;
    case CountTrailingZeroLanes: count_inactive_lanes(); break;
    case ExtractLastActive: extract_last_active(); break;
    case VaEnd:
    case InvariantEnd:
    case DoNothing:
    case SideEffect:
    case NoAliasScopeDecl:
    case Prefetch:
    case ClearCache: break;
    default:
      if (which >= ReduceAdd && which <= ReduceFMaximum) return reduce();
      if (is_aarch64(which)) return evaluate_aarch64(which, arguments_, shape(step_->result.type), result());
      if (ir::is_backend_only(which)) throw Stop{Outcome::Unsupported, "it has been prepared for a selector"};
      step_->kind == Step::Kind::Other ? run_query() : compute_intrinsic();
  }
}

void Machine::compute_intrinsic() {
  if (step_->has_vector) return compute_intrinsic_by_lanes();
  const std::span<const Part> parts = image_.parts(step_->result.type);
  compute_intrinsic(arguments_, parts[0].width, parts.size() > 1 ? parts[1].width : 0, result());
}

void Machine::compute_intrinsic(std::span<const Argument> arguments, unsigned width, unsigned second_width,
                                Cell* target) {
  Operation operation{.modifier = instruction().modifier,
                      .flags = instruction().flags,
                      .width = width,
                      .second_width = second_width,
                      .result = target};
  operation.set_operands(module_.types, arguments);
  if (instruction().intrinsic() == Intrinsic::PtrMask) operation.opcode = ir::Opcode::And;
  if (step_->kind == Step::Kind::Float) {
    evaluate_float(operation);
  } else {
    operation.flags = 0;
    evaluate_with_provenance(memory_, operation);
  }
}

void Machine::run_query() {
  const unsigned width = step_->result.width;
  const auto give_any = [&](const ir::WideInt& bits, Taint taint) {
    assign(result(), bits, ir::WideInt::all_ones(width), taint);
  };
  using enum Intrinsic;
  switch (instruction().intrinsic()) {
    case ThreadLocalAddress:
    case Expect:
    case ExpectWithProbability: std::copy_n(arguments_[0].cells, step_->result.cells, result()); break;
    case PtrMask: compute_intrinsic(); break;
    // An optimiser may learn more than is written.
    case IsConstant:
      if (const ir::ConstantId constant = values()[1].constant();
          constant && module_[constant].kind <= ir::ConstantKind::Float) {
        *result() = {.bits = 1};
      } else {
        give_any({1, 0}, Taint::Choice);
      }
      break;
    case ObjectSize:
      give_any(ir::WideInt::from_signed(width, arguments_[1].cells->bits != 0 ? 0 : -1), Taint::Choice);
      break;
    default: give_any({width, 0}, Taint::Address);
  }
}

void Machine::mark_lifetime(bool is_alive) {
  Object* object = memory_.find(arguments_[0].cells->object);
  if (object == nullptr) return;
  object->set_alive(is_alive);
  spend(object->size);
}

void Machine::load_relative() {
  const Cell& table = *arguments_[0].cells;
  AddressWalk walk(memory_, table, 0);
  walk.add({arguments_[1].cells, module_.types.width(arguments_[1].type)}, 1);
  const Cell entry = load(walk.result(), 32);
  // The entry depends on two addresses, but adding the table's own takes it to one object wherever they lie.
  if (entry.taint != Taint::Address) depend_on(entry.taint, "a relative pointer");
  const uint64_t address = table.bits + sign_extend(entry.bits, 32);
  const Object* target = memory_.find_at(address);
  *result() = target != nullptr ? target->pointer(address - target->address)
                                : make_cell(64, address, table.unknown, table.taint);
}

}  // namespace lockstep::oracle::interpreter
