#include <algorithm>
#include <array>

#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/join.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

using ir::WideInt;

void write_arm(FunctionWriter& writer, Label label, Join& join, unsigned most_instructions) {
  const FunctionWriter::Mark mark = writer.mark();
  writer.start(label);
  write_statements(writer, writer.random.below(most_instructions + 1));
  join.jump(mark);
}

std::vector<Label> new_blocks(FunctionWriter& writer, size_t count) {
  std::vector<Label> labels(count);
  for (Label& label : labels) label = writer.new_block();
  return labels;
}

/// Each arm goes to the join, and some may go on into the next arm instead.
void write_switch_arms(FunctionWriter& writer, const std::vector<Label>& arms, Join& join) {
  for (size_t index = 0; index < arms.size(); ++index) {
    if (index + 1 == arms.size() || !writer.random.one_in(5)) {
      write_arm(writer, arms[index], join, 2);
      continue;
    }
    const FunctionWriter::Mark mark = writer.mark();
    writer.start(arms[index]);
    const Value condition = choose_condition(writer);
    join.add_edge(join.choose_incoming(mark));
    writer.emit("br {:t}, label %b{}, label %b{}", condition, join.label(), arms[index + 1]);
    writer.restore(mark);
  }
}

}  // namespace

std::vector<WideInt> choose_cases(FunctionWriter& writer, unsigned width, bool starts_low) {
  Random& random = writer.random;
  const uint64_t jump_odds = random.pick(std::array{1, 4, 100, 100});
  std::vector<WideInt> cases;
  WideInt next = starts_low ? WideInt(width, random.below(3)) : choose_integer(width, writer.module.constants, random);
  for (int64_t count = random.between(1, random.one_in(2) ? 6 : 20); count > 0; --count) {
    if (std::ranges::find(cases, next) == cases.end()) cases.push_back(next);
    next = random.one_in(jump_odds) ? choose_integer(width, writer.module.constants, random)
                                    : next + WideInt(width, random.one_in(4) ? 2 : 1);
  }
  return cases;
}

void write_branch(FunctionWriter& writer) {
  Random& random = writer.random;
  Join join(writer);
  const Value condition = choose_condition(writer);
  std::array targets = {join.label(), join.label()};
  for (Label& target : targets) {
    if (!random.one_in(4)) target = writer.new_block();
  }
  if (const auto direct_edges = std::ranges::count(targets, join.label())) {
    const std::vector<Value> incoming = join.choose_incoming(writer.mark());
    for (int edge = 0; edge < direct_edges; ++edge) join.add_edge(incoming);
  }
  writer.emit("br {:t}, label %b{}, label %b{}", condition, targets[0], targets[1]);
  if (random.one_in(2)) std::swap(targets[0], targets[1]);
  for (const Label target : targets) {
    if (target != join.label()) write_arm(writer, target, join, 6);
  }
  // Nothing reaches this arm, but the phis have inputs from it.
  if (random.one_in(16)) write_arm(writer, writer.new_block(), join, 2);
  join.enter();
  join.seal();
}

/// A return from the middle of the function, or a path that no input takes.
void write_early_exit(FunctionWriter& writer) {
  Random& random = writer.random;
  const bool returns = writer.may_return_early && !random.one_in(3);
  const Type type = writer.integer_type();
  const Value value = writer.variable(type);
  const Value limit = writer.constant(type);
  // Few inputs should leave, or the rest of the function would go untested.
  const Value leaves =
      returns ? writer.compare("eq", value, limit) : writer.compare("ugt", writer.binary("and", value, limit), limit);
  const Label exit = writer.new_block();
  const Label rest = writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", leaves, exit, rest);
  const FunctionWriter::Mark mark = writer.mark();
  writer.start(exit);
  if (returns) {
    if (!writer.result_type) writer.result_type = random.one_in(2) ? i32 : i64;
    writer.emit("ret {:t}", writer.operand(*writer.result_type));
  } else {
    if (random.one_in(2)) writer.call_intrinsic("void", "trap", {});
    writer.emit("unreachable");
  }
  writer.restore(mark);
  writer.start(rest);
  writer.publish(value);
}

void write_switch(FunctionWriter& writer) {
  Random& random = writer.random;
  Join join(writer);
  const Type type = writer.integer_type();
  Value selector = writer.variable(type);
  const bool is_masked = type.width > 5 && random.one_in(2);
  const int64_t mask = (4 << random.below(3)) - 1;
  if (is_masked) selector = writer.binary("and", selector, writer.literal(type, mask));
  std::vector<WideInt> cases;
  const bool is_exhaustive = is_masked && random.one_in(3);
  for (int64_t value = 0; is_exhaustive && value <= mask; ++value) cases.emplace_back(type.width, value);
  if (!is_exhaustive) cases = choose_cases(writer, type.width, is_masked);

  const std::vector<Label> arms = new_blocks(writer, std::min<size_t>(random.between(1, 5), cases.size()));
  const std::vector<Value> direct = join.choose_incoming(writer.mark());
  const auto choose_target = [&] {
    if (!random.one_in(5)) return random.pick(arms);
    join.add_edge(direct);
    return join.label();
  };
  std::string table;
  for (size_t index = 0; index < cases.size(); ++index) {
    const Label target = index < arms.size() ? arms[index] : choose_target();
    const Value label = writer.literal(cases[index]);
    writer.derivations.record(writer.new_value(boolean), "eq", {selector, label});
    fmt::format_to(std::back_inserter(table), "    {:t}, label %b{}\n", label, target);
  }
  const Label otherwise = is_exhaustive ? writer.new_block() : choose_target();
  writer.emit("switch {:t}, label %b{} [\n{}  ]", selector, otherwise, table);
  if (is_exhaustive) {
    writer.start(otherwise);
    writer.emit("unreachable");
  }
  write_switch_arms(writer, arms, join);
  join.enter();
  join.seal();
}

void write_indirect_branch(FunctionWriter& writer) {
  Join join(writer);
  const std::vector<Label> arms = new_blocks(writer, 2);
  // An edge straight to the join is critical, and cannot be split.
  const std::array targets = {arms[0], writer.random.one_in(2) ? arms[1] : join.label()};
  const auto address_of = [&](Label label) {
    return Value{pointer, fmt::format("blockaddress({}, %b{})", writer.name, label)};
  };
  Value address;
  if (writer.random.one_in(2)) {
    address = writer.select(choose_condition(writer), address_of(targets[0]), address_of(targets[1]));
  } else {
    const std::string table = writer.module.global_name("labels");
    fmt::format_to(std::back_inserter(writer.module.globals), "{} = private constant [2 x ptr] [{:t}, {:t}]\n", table,
                   address_of(targets[0]), address_of(targets[1]));
    const Value index = writer.cast("zext", choose_condition(writer), i64);
    address = writer.compute(pointer, "load ptr, {:t}",
                             writer.compute(pointer, "getelementptr ptr, ptr {}, {:t}", table, index));
  }
  if (targets[1] == join.label()) join.add_edge(join.choose_incoming(writer.mark()));
  writer.emit("indirectbr {:t}, [label %b{}, label %b{}]", address, targets[0], targets[1]);
  for (const Label target : targets) {
    if (target != join.label()) write_arm(writer, target, join, 3);
  }
  join.enter();
  join.seal();
}

}  // namespace lockstep::fuzz::gen
