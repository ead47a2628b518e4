#include "fuzz/gen/join.hpp"

#include <array>

namespace lockstep::fuzz::gen {

Join::Join(FunctionWriter& writer) : writer_(writer), label_(writer.new_block()) {
  Type type = writer.integer_type(any_width);
  for (int count = writer.random.pick(std::array{1, 1, 2, 2, 3}); count > 0; --count) {
    values_.push_back(writer.new_value(type));
    if (writer.random.one_in(2)) type = writer.scalar_type();
  }
  edges_.resize(values_.size());
}

std::vector<Value> Join::choose_incoming(FunctionWriter::Mark mark) {
  std::vector<Value> incoming(values_.size());
  for (size_t index = 1; index < values_.size(); ++index) incoming[index] = writer_.operand(values_[index].type);
  incoming.front() = writer_.gather(mark, values_.front().type);
  return incoming;
}

void Join::add_edge(const std::vector<Value>& incoming) {
  for (size_t index = 0; index < edges_.size(); ++index) {
    std::string& edges = edges_[index];
    fmt::format_to(std::back_inserter(edges), "{} [ {}, %b{} ]", edges.empty() ? "" : ",", incoming[index],
                   writer_.block());
  }
}

void Join::jump(FunctionWriter::Mark mark) {
  add_edge(choose_incoming(mark));
  writer_.emit("br label %b{}", label_);
  writer_.restore(mark);
}

void Join::enter() {
  writer_.start(label_);
  for (const Value& value : values_) writer_.publish(value);
}

void Join::seal() {
  for (size_t index = 0; index < values_.size(); ++index) {
    writer_.prepend(label_, values_[index], fmt::format("phi {}{}", values_[index].type, edges_[index]));
  }
}

}  // namespace lockstep::fuzz::gen
