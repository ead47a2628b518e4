#include "backend/expr/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/expr/parser.hpp"

namespace lockstep::expr {

Parser::Parser(std::string_view text, const ProgramSignature& signature)
    : text_(text),
      signature_(signature.names),
      program_signature_(&signature),
      builder_({max_program_nodes, max_program_width}),
      inputs_(signature.names.inputs.size()) {}

Program Parser::parse_program() {
  parse_statements();
  if (!rest().empty()) fail("expected a statement");
  std::vector<NodeIndex*> roots;
  roots.reserve(program_.writes.size());
  for (Write& write : program_.writes) roots.push_back(&write.value);
  for (Store& store : program_.stores) roots.insert(roots.end(), {&store.address, &store.value, &store.condition});
  builder_.finish(roots, program_.nodes);
  return std::move(program_);
}

void Parser::parse_statements() {
  for (std::string_view word = peek_word(); !word.empty(); word = peek_word()) {
    if (word == "let") {
      parse_let();
    } else if (word == "for") {
      parse_for();
    } else if (word == "store") {
      parse_store();
    } else {
      parse_write();
    }
  }
}

void Parser::parse_for() {
  expect("for");
  const std::string_view name = parse_word();
  expect("in");
  // The count is read one level deeper, and so meets the limit on nesting.
  const uint64_t count = parse_count();
  ++depth_;
  repeat(name, count, [&] {
    expect("{");
    parse_statements();
    expect("}");
  });
  --depth_;
}

unsigned Parser::whole_bytes(uint64_t bits, size_t offset) {
  if (bits != 0 && bits % 8 == 0 && bits <= max_program_width) return bits;
  throw SyntaxError(offset, fmt::format("memory takes from 1 to 16 whole bytes, and not {} bits", bits));
}

void Parser::parse_store() {
  expect("store");
  expect("(");
  const Term address = builder_.require(parse_argument(), 64);
  const Term value = builder_.settle(next_argument());
  whole_bytes(builder_.width(value), value.offset);
  const Term condition = builder_.require(accept(",") ? parse_argument() : builder_.constant(1, position_), 1);
  expect(")");
  expect(";");
  program_.stores.push_back({address.node, value.node, condition.node});
}

void Parser::parse_write() {
  const size_t start = position_;
  const std::string name = parse_name();
  const std::span<const Input> outputs = program_signature_->outputs;
  const auto output = std::ranges::find(outputs, name, &Input::name);
  if (output == outputs.end()) {
    NearestName nearest(name);
    for (const Input& known : outputs) nearest.offer(known.name);
    fail_unknown(start, "output", name, nearest);
  }
  const auto number = static_cast<uint32_t>(output - outputs.begin());
  if (std::ranges::count(program_.writes, number, &Write::output) != 0) {
    throw SyntaxError(start, fmt::format("{} is written twice", name));
  }
  expect("=");
  program_.writes.push_back({number, builder_.require(parse_conditional(), output->width).node});
  expect(";");
}

Program parse_program(std::string_view text, const ProgramSignature& signature) {
  return Parser(text, signature).parse_program();
}

Expr copy_needed(std::span<const Node> nodes, std::span<NodeIndex* const> roots, std::vector<Node>& pool) {
  std::vector<uint8_t> needed(nodes.size());
  for (const NodeIndex* root : roots) needed[*root] = 1;
  for (size_t index = nodes.size(); index-- > 0;) {
    if (needed[index] == 0) continue;
    for (size_t which = 0; which < argument_count(nodes[index].operation); ++which) {
      needed[nodes[index].arguments[which]] = 1;
    }
  }
  Expr expression{.first = static_cast<uint32_t>(pool.size())};
  std::vector<NodeIndex> renumbered(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (needed[index] == 0) continue;
    Node node = nodes[index];
    for (NodeIndex& argument : node.arguments) argument = renumbered[argument];
    renumbered[index] = expression.count++;
    pool.push_back(node);
  }
  for (NodeIndex* root : roots) *root = renumbered[*root];
  return expression;
}

}  // namespace lockstep::expr
