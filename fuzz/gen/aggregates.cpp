#include "fuzz/gen/aggregates.hpp"

#include <array>

#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

void add_member(Aggregate& whole, const Aggregate& member, unsigned index) {
  fmt::format_to(std::back_inserter(whole.pattern), "{}{} {}", index == 0 ? "" : ", ", member.type, member.pattern);
  for (const Aggregate::Leaf& leaf : member.leaves) {
    whole.leaves.push_back({leaf.type, fmt::format(", {}{}", index, leaf.path)});
  }
}

Aggregate repeat(const Aggregate& element, unsigned count) {
  Aggregate array{.type = fmt::format("[{} x {}]", count, element.type)};
  for (unsigned index = 0; index < count; ++index) add_member(array, element, index);
  array.pattern = '[' + array.pattern + ']';
  return array;
}

Aggregate scalar(Type type) { return {type.name(), {{type, ""}}, "?"}; }

Aggregate choose_shape(FunctionWriter& writer, unsigned levels) {
  Random& random = writer.random;
  const auto member = [&] {
    return levels > 1 && random.one_in(5) ? choose_shape(writer, levels - 1) : scalar(writer.scalar_type());
  };
  const unsigned count = random.between(1, 3);
  if (random.one_in(3)) return repeat(member(), count);
  Aggregate structure;
  for (unsigned index = 0; index < count; ++index) {
    const Aggregate next = member();
    (structure.type += index == 0 ? "" : ", ") += next.type;
    add_member(structure, next, index);
  }
  const bool is_packed = random.one_in(6);
  for (std::string* text : {&structure.type, &structure.pattern})
    *text = is_packed ? "<{ " + *text + " }>" : "{ " + *text + " }";
  return structure;
}

/// Given in place, or loaded from a variable so that its initialiser is laid out in the object.
std::string choose_constant(FunctionWriter& writer, const Aggregate& aggregate) {
  std::string constant;
  auto leaf = aggregate.leaves.begin();
  for (const char character : aggregate.pattern) {
    constant += character == '?' ? writer.constant((leaf++)->type).text : std::string(1, character);
  }
  if (writer.random.one_in(3)) return constant;
  const std::string name = writer.module.global_name("record");
  const char* kind = writer.random.pick(std::array{"global", "internal global", "private unnamed_addr constant"});
  fmt::format_to(std::back_inserter(writer.module.globals), "{} = {} {} {}\n", name, kind, aggregate.type, constant);
  return writer.compute(boolean, "load {}, ptr {}", aggregate.type, name).text;
}

std::string insert(FunctionWriter& writer, const Aggregate& aggregate, const std::string& into,
                   const Aggregate::Leaf& leaf, const Value& value) {
  return writer.compute(boolean, "insertvalue {} {}, {:t}{}", aggregate.type, into, value, leaf.path).text;
}

/// The same value or one with a leaf changed, by way of memory, a select, a phi or a freeze.
std::string transform(FunctionWriter& writer, const Aggregate& aggregate, const std::string& value) {
  const std::string& type = aggregate.type;
  const Aggregate::Leaf leaf = writer.random.pick(aggregate.leaves);
  const uint64_t kind = writer.random.below(5);
  if (kind == 0) return writer.compute(boolean, "freeze {} {}", type, value).text;
  if (kind <= 2) {
    const Value slot = allocate(writer, type, object_alignment);
    writer.emit("store {} {}, {:t}", type, value, slot);
    std::string indices;
    for (const char character : leaf.path)
      indices += character == ' ' ? std::string(" i32 ") : std::string(1, character);
    const Value member = writer.compute(pointer, "getelementptr inbounds {}, {:t}, i64 0{}", type, slot, indices);
    writer.emit("store {:t}, {:t}, align 1", writer.operand(leaf.type), member);
    return writer.compute(boolean, "load {}, {:t}", type, slot).text;
  }
  const Value condition = choose_condition(writer);
  const std::string other =
      writer.random.one_in(3) ? "zeroinitializer" : insert(writer, aggregate, value, leaf, writer.operand(leaf.type));
  if (kind == 3) return writer.compute(boolean, "select {:t}, {} {}, {} {}", condition, type, value, type, other).text;
  const std::array labels = {writer.block(), writer.new_block(), writer.new_block()};
  writer.emit("br {:t}, label %b{}, label %b{}", condition, labels[1], labels[2]);
  writer.start(labels[1]);
  writer.emit("br label %b{}", labels[2]);
  writer.start(labels[2]);
  return writer.compute(boolean, "phi {} [ {}, %b{} ], [ {}, %b{} ]", type, value, labels[0], other, labels[1]).text;
}

}  // namespace

Aggregate choose_aggregate(FunctionWriter& writer) { return choose_shape(writer, 2); }

Aggregate array_of(Type element, unsigned count) { return repeat(scalar(element), count); }

std::string build_aggregate(FunctionWriter& writer, const Aggregate& aggregate, FunctionWriter::Mark mark) {
  const std::string_view start = writer.random.pick(std::array{"poison", "undef", "zeroinitializer"});
  const Aggregate::Leaf& first = aggregate.leaves.front();
  std::string value = insert(writer, aggregate, std::string(start), first, writer.gather(mark, first.type));
  for (const Aggregate::Leaf& leaf : std::span(aggregate.leaves).subspan(1)) {
    if (start == "zeroinitializer" && writer.random.one_in(3)) continue;
    value = insert(writer, aggregate, value, leaf, writer.operand(leaf.type));
  }
  return value;
}

void publish_leaves(FunctionWriter& writer, const Aggregate& aggregate, const std::string& value) {
  for (const Aggregate::Leaf& leaf : aggregate.leaves) {
    if (&leaf != &aggregate.leaves.back() && writer.random.one_in(3)) continue;
    writer.publish(writer.compute(leaf.type, "extractvalue {} {}{}", aggregate.type, value, leaf.path));
  }
}

void write_aggregate(FunctionWriter& writer) {
  const Aggregate aggregate = choose_aggregate(writer);
  std::string value =
      writer.random.one_in(3) ? choose_constant(writer, aggregate) : build_aggregate(writer, aggregate, writer.mark());
  for (uint64_t steps = writer.random.below(3); steps > 0; --steps) value = transform(writer, aggregate, value);
  publish_leaves(writer, aggregate, value);
}

}  // namespace lockstep::fuzz::gen
