// The steps that move vectors through memory, between blocks and across calls.

#include <fmt/format.h>

#include <array>

#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/statements.hpp"
#include "fuzz/gen/vectors/steps.hpp"

namespace lockstep::fuzz::gen {
namespace {

/// A vector of the operands' type that depends on both, lane by lane.
Value combine(FunctionWriter& writer, const Value& left, const Value& right) {
  const Type bits = integer(left.type.width).with_lanes(left.type.lanes);
  const auto as = [&](const Value& vector, Type type) {
    return vector.type == type ? vector : writer.cast("bitcast", vector, type);
  };
  const OperandPair pair{as(left, bits), as(right, bits)};
  return as(writer.binary(writer.random.pick(std::array{"add", "sub", "xor"}), pair.left, pair.right), left.type);
}

/// Defines a function that combines its parameters of the first one's type, and stores or drops the others.
std::string define_callee(ModuleWriter& module, std::span<const Value> arguments, unsigned copies_returned) {
  FunctionWriter callee(module, module.global_name("lanes"), max_depth);
  VectorPool pool(callee);
  std::vector<Value> parameters;
  for (const Value& argument : arguments) {
    parameters.push_back(callee.new_value(argument.type));
    parameters.back().has_exact_bits = true;
  }
  Value total = parameters.front();
  for (const Value& parameter : std::span(parameters).subspan(1)) {
    if (parameter.type == total.type) {
      total = combine(callee, total, parameter);
    } else {
      pool.add(parameter);
    }
  }
  pool.drain();
  const std::string output = module.global_name("scalars");
  fmt::format_to(std::back_inserter(module.globals), "{} = global i64 0\n", output);
  callee.emit("store {:t}, ptr {}", callee.gather({}, i64), output);

  std::string type = total.type.name();
  std::string result = total.text;
  if (copies_returned > 1) {
    type = fmt::format("[{} x {}]", copies_returned, total.type);
    result = "poison";
    for (unsigned index = 0; index < copies_returned; ++index) {
      total = combine(callee, total, parameters.front());
      result = callee.compute(boolean, "insertvalue {} {}, {:t}, {}", type, result, total, index).text;
    }
  }
  callee.emit("ret {} {}", type, result);
  fmt::format_to(std::back_inserter(module.functions), "define {} {}({:t}) noinline {{\n{}}}\n\n", type, callee.name,
                 fmt::join(parameters, ", "), callee.body());
  return fmt::format("{} {}", type, callee.name);
}

}  // namespace

void store_vector(VectorPool& pool) {
  FunctionWriter& writer = pool.writer;
  const Value vector = pool.take();
  if (!fills_its_bytes(vector.type) || pool.random.one_in(4)) {
    const Value slot = allocate(writer, vector.type.name(), object_alignment);
    writer.emit("store {:t}, {:t}, align 1", vector, slot);
    return pool.add(
        {vector.type, writer.compute(vector.type, "load volatile {}, {:t}, align 1", vector.type, slot).text});
  }
  const Pointer target = choose_address(writer, {.size = vector.type.bytes(), .writes = true});
  writer.emit("store {:t}, {:t}, align {}", vector, target.address, target.alignment);
}

void gather_through_pointers(VectorPool& pool) {
  constexpr unsigned elements = 8;
  FunctionWriter& writer = pool.writer;
  const unsigned lanes = pool.random.pick(std::array{1, 2, 2, 3, 4, 8, 16});
  const Type index_type = pool.random.pick(std::array{i8, i32, i64}).with_lanes(lanes);
  const Type element = integer(8U << pool.random.below(3));
  const Value last = VectorPool::literal(index_type, [](unsigned) { return elements - 1; });
  const Value indices = writer.binary("and", pool.operand(index_type), last);
  const Pointer base = choose_address(writer, {.size = elements * element.bytes()});
  Value addresses = writer.compute(pointer.with_lanes(lanes), "getelementptr inbounds {}, {:t}, {:t}", element,
                                   base.address, indices);
  if (pool.random.one_in(2)) {
    const Value first = pool.shuffle(addresses, {addresses.type, "poison"}, std::vector<unsigned>(lanes));
    const Value is_later = writer.compute(boolean.with_lanes(lanes), "icmp ugt {:t}, {}", addresses, first);
    pool.add(is_later);
    addresses = writer.select(is_later, addresses, first);
  }
  const Value address = writer.compute(pointer, "extractelement {:t}, i32 {}", addresses, pool.random.below(lanes));
  writer.publish(writer.compute(element, "load {}, {:t}, align 1", element, address));
}

void merge_branches(VectorPool& pool) {
  FunctionWriter& writer = pool.writer;
  const Value vector = pool.take();
  const Value other = pool.operand(vector.type);
  const Value condition = choose_condition(writer);
  const Label before = writer.block();
  const Label arm = writer.new_block();
  const Label after = writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", condition, arm, after);
  writer.start(arm);
  const Value changed = pool.random.one_in(3) ? other : combine(writer, vector, other);
  writer.emit("br label %b{}", after);
  writer.start(after);
  const Value merged =
      writer.compute(vector.type, "phi {} [ {}, %b{} ], [ {}, %b{} ]", vector.type, changed, arm, vector, before);
  pool.add({merged.type, merged.text});
}

/// Two vectors that trade places on each turn, which their phis must do at once.
void accumulate_in_loop(VectorPool& pool) {
  FunctionWriter& writer = pool.writer;
  const Value first = pool.take();
  const Value second = pool.operand(first.type);
  const Value turns = writer.binary("and", writer.variable(i32), {i32, "3"});
  const Label before = writer.block();
  const Label loop = writer.new_block();
  const Label after = writer.new_block();
  writer.emit("br label %b{}", loop);
  writer.start(loop);
  const std::array phis = {writer.new_value(first.type), writer.new_value(first.type), writer.new_value(i32)};
  const std::array initial = {first, second, Value{i32, "0"}};
  const std::array next = {phis[1], combine(writer, phis[0], phis[1]), writer.binary("add", phis[2], {i32, "1"})};
  for (size_t index = 0; index < phis.size(); ++index) {
    writer.prepend(
        loop, phis[index],
        fmt::format("phi {} [ {}, %b{} ], [ {}, %b{} ]", phis[index].type, initial[index], before, next[index], loop));
  }
  writer.emit("br {:t}, label %b{}, label %b{}", writer.compare("ult", phis[2], turns), loop, after);
  writer.start(after);
  pool.add({first.type, phis[0].text});
  pool.add({first.type, next[1].text});
}

void pass_through_call(VectorPool& pool) {
  constexpr unsigned more_than_the_registers = 11;
  constexpr unsigned most_members = 4;
  Random& random = pool.random;
  std::vector<Value> arguments = {pool.take()};
  const Type type = arguments.front().type;
  for (uint64_t more = random.below(random.one_in(4) ? more_than_the_registers : 3); more > 0; --more) {
    const Type other = random.one_in(2) ? type : pool.choose_type();
    arguments.push_back(arguments.size() > 2 ? pool.constant(other) : pool.operand(other));
  }
  const bool may_be_member = type.bits() == 64 || type.bits() == 128;
  const unsigned copies = may_be_member && random.one_in(4) ? random.between(2, most_members) : 1;
  const std::string callee = define_callee(pool.writer.module, arguments, copies);
  const Value result = pool.writer.compute(type, "call {}({:t})", callee, fmt::join(arguments, ", "));
  // It lives across the call, where only half of a register is preserved.
  if (random.one_in(2)) pool.add(arguments.front());
  if (copies == 1) return pool.add({type, result.text});
  for (unsigned index = 0; index < copies; ++index)
    pool.add({type, pool.writer.compute(type, "extractvalue [{} x {}] {}, {}", copies, type, result, index).text});
}

}  // namespace lockstep::fuzz::gen
