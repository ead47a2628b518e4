// Every loop has a counter that nothing else changes, and so ends within `max_trips` rounds.

#include <algorithm>
#include <array>

#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/join.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

constexpr int64_t max_trips = 4;

Value choose_trip_count(FunctionWriter& writer, Type type) {
  if (writer.random.one_in(2)) return {type, std::to_string(writer.random.between(1, max_trips))};
  const Value low_bits = writer.binary("and", writer.variable(type), {type, std::to_string(max_trips - 1)});
  return writer.binary("add", low_bits, {type, "1"});
}

void write_two_way_phi(FunctionWriter& writer, Label block, const Value& phi, const Value& first, Label first_from,
                       const Value& second, Label second_from) {
  writer.prepend(block, phi,
                 fmt::format("phi {} [ {}, %b{} ], [ {}, %b{} ]", phi.type, first, first_from, second, second_from));
}

/// The next round's values. Phis of one type often trade places, which no sequence of plain copies can do.
std::vector<Value> choose_carried(FunctionWriter& writer, Join& header, FunctionWriter::Mark mark) {
  std::vector<Value> next = header.choose_incoming(mark);
  const std::vector<Value>& phis = header.values();
  for (size_t index = 1; index < phis.size(); ++index) {
    if (phis[index].type != phis[index - 1].type || writer.random.one_in(3)) continue;
    next[index] = phis[index - 1];
    if (index > 1 || writer.random.one_in(2)) next[index - 1] = phis[index];
  }
  return next;
}

/// A pointer that steps through an object, one element in each round.
struct Cursor {
  Pointer start;
  Value current;
  Value next;
  Type element;
};

Cursor make_cursor(FunctionWriter& writer) {
  const Type element = integer(8U << writer.random.below(4));
  const Pointer start = choose_address(writer, {.size = (max_trips + 1) * uint64_t{element.bytes()}, .writes = true});
  return {.start = start, .current = writer.new_value(pointer), .element = element};
}

void step_cursor(FunctionWriter& writer, Cursor& cursor) {
  cursor.next = writer.compute(pointer, "getelementptr inbounds {}, {:t}, i64 1", cursor.element, cursor.current);
  const Value& accessed = writer.random.one_in(2) ? cursor.current : cursor.next;
  if (writer.random.one_in(2)) {
    writer.emit("store {:t}, {:t}, align 1", writer.variable(cursor.element), accessed);
  } else {
    writer.publish(writer.compute(cursor.element, "load {}, {:t}, align 1", cursor.element, accessed));
  }
}

void write_break(FunctionWriter& writer, Join& exit) {
  const Value leaves = choose_condition(writer);
  exit.add_edge(exit.choose_incoming(writer.mark()));
  const Label rest = writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", leaves, exit.label(), rest);
  writer.start(rest);
}

}  // namespace

void write_loop(FunctionWriter& writer) {
  Random& random = writer.random;
  const Type type = integer(std::max(writer.integer_type().width, 4U));
  const Value trips = choose_trip_count(writer, type);
  const bool counts_down = random.one_in(3);
  const Value zero{type, "0"};
  std::optional<Cursor> cursor;
  if (writer.module.has(Feature::Memory) && random.one_in(2)) cursor = make_cursor(writer);
  Join header(writer);
  header.add_edge(header.choose_incoming(writer.mark()));
  const Label before = writer.block();
  writer.emit("br label %b{}", header.label());

  header.enter();
  const Value counter = writer.new_value(type);
  if (random.one_in(2)) writer.publish(counter);
  const FunctionWriter::Mark mark = writer.mark();
  std::optional<Join> exit;
  if (random.one_in(3)) write_break(writer, exit.emplace(writer));
  if (cursor) step_cursor(writer, *cursor);
  write_statements(writer, random.between(1, 8));

  const std::vector<Value> carried = choose_carried(writer, header, mark);
  const Value next = writer.binary(random.one_in(2) ? "add" : "add nsw", counter, {type, counts_down ? "-1" : "1"});
  const char* predicate = random.pick(counts_down ? std::array{"ne", "sgt", "ugt"} : std::array{"ne", "slt", "ult"});
  const Value continues = writer.compare(predicate, next, counts_down ? zero : trips);
  if (exit) exit->add_edge(exit->choose_incoming(writer.mark()));
  header.add_edge(carried);
  header.seal();
  write_two_way_phi(writer, header.label(), counter, counts_down ? trips : zero, before, next, writer.block());
  if (cursor) {
    write_two_way_phi(writer, header.label(), cursor->current, cursor->start.address, before, cursor->next,
                      writer.block());
  }
  const Label after = exit ? exit->label() : writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", continues, header.label(), after);

  // The phis are used after the loop, so each is live together with the value that replaces it.
  if (exit) {
    writer.restore(mark);
    exit->enter();
    exit->seal();
  } else {
    writer.start(after);
    writer.publish(carried.front());
  }
  writer.publish(random.pick(header.values()));
}

/// A cycle of two blocks, either of which may be entered first.
void write_irreducible_loop(FunctionWriter& writer) {
  const Value trips = choose_trip_count(writer, i32);
  const Value enters_first = choose_condition(writer);
  Join first(writer);
  Join second(writer);
  first.add_edge(first.choose_incoming(writer.mark()));
  second.add_edge(second.choose_incoming(writer.mark()));
  const Label before = writer.block();
  writer.emit("br {:t}, label %b{}, label %b{}", enters_first, first.label(), second.label());

  const FunctionWriter::Mark mark = writer.mark();
  const std::array counters = {writer.new_value(i32), writer.new_value(i32)};
  first.enter();
  write_statements(writer, writer.random.below(4));
  second.jump(mark);
  write_two_way_phi(writer, second.label(), counters[1], trips, before, counters[0], writer.block());

  second.enter();
  write_statements(writer, writer.random.below(4));
  const std::vector<Value> carried = first.choose_incoming(mark);
  const Value left = writer.binary("sub", counters[1], {i32, "1"});
  const Value continues = writer.compare("ne", left, {i32, "0"});
  first.add_edge(carried);
  write_two_way_phi(writer, first.label(), counters[0], trips, before, left, writer.block());
  const Label after = writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", continues, first.label(), after);
  first.seal();
  second.seal();
  writer.start(after);
  writer.publish(carried.front());
}

}  // namespace lockstep::fuzz::gen
