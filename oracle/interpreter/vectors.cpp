// Instructions and intrinsics on vectors. Most run the scalar code once for each lane.

#include <bit>

#include "oracle/interpreter/floats.hpp"
#include "oracle/interpreter/integers.hpp"
#include "oracle/interpreter/machine.hpp"

namespace lockstep::oracle::interpreter {
namespace {

using ir::Intrinsic;
using ir::Opcode;

/// What a reduction does to two lanes.
Operation step_of(Intrinsic reduction) {
  using enum Intrinsic;
  switch (reduction) {
    case ReduceAdd: return {Opcode::Add};
    case ReduceMul: return {Opcode::Mul};
    case ReduceAnd: return {Opcode::And};
    case ReduceOr: return {Opcode::Or};
    case ReduceXor: return {Opcode::Xor};
    case ReduceSMin: return Operation::of(SMin);
    case ReduceSMax: return Operation::of(SMax);
    case ReduceUMin: return Operation::of(UMin);
    case ReduceUMax: return Operation::of(UMax);
    case ReduceFAdd: return {Opcode::FAdd};
    case ReduceFMul: return {Opcode::FMul};
    case ReduceFMin: return Operation::of(MinNum);
    case ReduceFMax: return Operation::of(MaxNum);
    case ReduceFMinimum: return Operation::of(Minimum);
    default: return Operation::of(Maximum);
  }
}

}  // namespace

void Machine::execute_on_vectors() {
  using enum Opcode;
  switch (instruction().opcode) {
    case Bitcast: regroup(&cell(0), shape(step_->operands[0].type), result(), shape(step_->result.type)); break;
    case ExtractElement: extract_lane(); break;
    case InsertElement: insert_lane(); break;
    case ShuffleVector: shuffle(); break;
    case GetElementPtr: for_each_lane(&Machine::element_address); break;
    case Select: module_.types.is_vector(step_->operands[0].type) ? for_each_lane(&Machine::select) : select(); break;
    default: step_->kind == Step::Kind::Other ? execute_other() : for_each_lane(&Machine::compute);
  }
}

void Machine::for_each_lane(void (Machine::*execute_scalar)()) {
  const Step* whole = step_;
  const auto lane_of = [&](Slot slot, unsigned lane) {
    if (!module_.types.is_vector(slot.type)) return slot;
    slot.type = module_.types.element(slot.type);
    slot.width = module_.types.width(slot.type);
    slot.cells = cell_count(slot.width);
    slot.first += lane * slot.cells;
    return slot;
  };
  lane_operands_.resize(whole->operands.size());
  lane_step_ = *whole;
  lane_step_.operands = lane_operands_;
  step_ = &lane_step_;
  for (unsigned lane = 0; lane < shape(whole->result.type).lanes; ++lane) {
    lane_step_.result = lane_of(whole->result, lane);
    std::ranges::transform(whole->operands, lane_operands_.begin(), [&](Slot slot) { return lane_of(slot, lane); });
    (this->*execute_scalar)();
  }
  step_ = whole;
}

/// The lane that an operand names, or the number of lanes if there is no such lane; and what that does to the result.
std::pair<unsigned, Taint> Machine::lane_index(size_t operand_number) const {
  const unsigned lanes = shape(step_->operands[0].type).lanes;
  const Operand index = operand(operand_number);
  const unsigned lane = index.bits().at_most(lanes);
  if (index.taint() == Taint::None) return {lane, lane == lanes ? Taint::Poison : Taint::None};
  return {lane, std::max(index.taint(), Taint::MaybePoison)};
}

void Machine::extract_lane() {
  const Shape vector = shape(step_->operands[0].type);
  const auto [lane, taint] = lane_index(1);
  std::copy_n(&cell(0) + vector.cell_of(lane % vector.lanes), step_->result.cells, result());
  if (taint != Taint::None) {
    // Which lane it is may be open, so that this one is poison decides nothing.
    assign(result(), Operand{result(), vector.width}.bits(), ir::WideInt::all_ones(vector.width), taint);
  }
}

void Machine::insert_lane() {
  const Shape vector = shape(step_->result.type);
  const auto [lane, taint] = lane_index(2);
  std::copy_n(&cell(0), step_->result.cells, result());
  std::copy_n(&cell(1), cell_count(vector.width), result() + vector.cell_of(lane % vector.lanes));
  for (unsigned each = 0; each < vector.lanes; ++each) spoil(result() + vector.cell_of(each), vector.width, taint);
}

void Machine::shuffle() {
  const Shape from = shape(step_->operands[0].type);
  for (unsigned lane = 0; lane < shape(step_->result.type).lanes; ++lane) {
    const Cell& choice = (&cell(2))[lane];
    Cell* target = result() + from.cell_of(lane);
    std::copy_n(&cell(choice.bits / from.lanes) + from.cell_of(choice.bits % from.lanes), from.cell_of(1), target);
    if (choice.taint != Taint::None) spoil(target, from.width, Taint::Poison);
  }
}

void Machine::compute_intrinsic_by_lanes() {
  const std::span<const Member> members = image_.members(step_->result.type);
  const Shape first = members.front().shape;
  const Shape second = members.size() > 1 ? members.back().shape : Shape{};
  // The scalar code writes the two members of a pair side by side.
  std::vector<Cell> pair(first.cell_of(1) + second.cell_of(1));
  std::vector<Argument> arguments(arguments_.size());
  for (unsigned lane = 0; lane < first.lanes; ++lane) {
    std::ranges::transform(arguments_, arguments.begin(), [&](const Argument& whole) {
      const Shape own = shape(whole.type);
      return Argument{whole.cells + own.cell_of(lane % own.lanes), module_.types.lane(whole.type)};
    });
    compute_intrinsic(arguments, first.width, second.width, pair.data());
    std::copy_n(pair.data(), first.cell_of(1), result() + first.cell_of(lane));
    std::copy_n(pair.data() + first.cell_of(1), second.cell_of(1),
                result() + members.back().cell + second.cell_of(lane));
  }
}

/// In order of lanes. Where flags allow another order, the scalar operation marks its result as open.
void Machine::reduce() {
  const Shape vector = shape(arguments_.back().type);
  const bool has_start = arguments_.size() == 2;
  std::vector<Cell> total(arguments_.front().cells, arguments_.front().cells + vector.cell_of(1));
  Operation operation = step_of(instruction().intrinsic());
  operation.width = vector.width;
  operation.flags = instruction().flags;
  operation.result = result();
  std::ranges::copy(total, result());
  for (unsigned lane = has_start ? 0 : 1; lane < vector.lanes; ++lane) {
    const Operand next{arguments_.back().cells + vector.cell_of(lane), vector.width};
    operation.operands = {Operand{total.data(), vector.width}, next, next};
    if (module_.types.is_float(step_->result.type)) {
      evaluate_float(operation);
    } else {
      evaluate_integer(operation);
    }
    std::copy_n(result(), total.size(), total.begin());
  }
}

/// Only the sum of the result's lanes is fixed, so each is the compiler's choice.
void Machine::reduce_partly() {
  const Shape total = shape(step_->result.type);
  const std::span addends(arguments_[1].cells, image_.cell_count(arguments_[1].type));
  const Taint worst = std::min(std::ranges::max(addends, {}, &Cell::taint).taint, Taint::MaybePoison);
  std::copy_n(arguments_[0].cells, step_->result.cells, result());
  for (unsigned lane = 0; lane < total.lanes; ++lane)
    spoil(result() + total.cell_of(lane), total.width, std::max(worst, Taint::Choice));
}

/// The first lane that is not zero, or the last; or the number of lanes. It is open if any lane is.
std::pair<unsigned, Taint> Machine::find_active_lane(const Argument& mask, bool is_last) const {
  const Shape lanes = shape(mask.type);
  unsigned found = lanes.lanes;
  Taint taint = Taint::None;
  for (unsigned lane = 0; lane < lanes.lanes; ++lane) {
    const Operand value{mask.cells + lanes.cell_of(lane), lanes.width};
    if (value.taint() != Taint::None) taint = Taint::MaybePoison;
    if (!value.bits().is_zero() && (is_last || found == lanes.lanes)) found = lane;
  }
  return {found, taint};
}

void Machine::count_inactive_lanes() {
  const unsigned width = step_->result.width;
  const unsigned lanes = shape(arguments_[0].type).lanes;
  auto [count, taint] = find_active_lane(arguments_[0], false);
  if (taint == Taint::None && count == lanes && arguments_[1].cells->bits != 0) taint = Taint::Poison;
  if (width < std::bit_width(lanes)) undefined_behavior("llvm.experimental.cttz.elts has too narrow a result");
  assign(result(), {width, count}, {width, 0}, taint);
}

void Machine::extract_last_active() {
  const Shape data = shape(arguments_[0].type);
  const auto [lane, taint] = find_active_lane(arguments_[1], true);
  std::copy_n(lane == data.lanes ? arguments_[2].cells : arguments_[0].cells + data.cell_of(lane), data.cell_of(1),
              result());
  if (taint != Taint::None) assign(result(), Operand{result(), data.width}.bits(), {data.width, 0}, taint);
}

}  // namespace lockstep::oracle::interpreter
