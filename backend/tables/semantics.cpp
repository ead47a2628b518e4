#include "backend/tables/semantics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/diagnostic.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::tables {
namespace {

/// From the suffix that the instruction's own syntax gives the operand: 16 for "8h" and for "h".
unsigned element_bits(const TargetTables& tables, Opcode opcode, size_t operand) {
  const int tied = tables.operands_of(opcode)[operand].tied_to;
  for (const uint32_t number : tables[opcode].syntaxes.of(tables.printed_syntaxes)) {
    if (tables.syntaxes[number].is_alias) continue;
    for (const Piece& piece : tables.syntaxes[number].pieces.of(tables.pieces)) {
      if (piece.kind != PieceKind::Variable || !piece.word) continue;
      if (piece.variable != operand && piece.variable != tied) continue;
      const size_t size = std::string_view("bhsdq").find(tables[tables[piece.word].text].back());
      return size == std::string_view::npos ? 0 : 8U << size;
    }
  }
  return 0;
}

Semantics own_operands(const TargetTables& tables, Opcode opcode) {
  Semantics semantics;
  const std::span<const OperandRow> operands = tables.operands_of(opcode);
  for (size_t index = 0; index < operands.size(); ++index) {
    const OperandRow& operand = operands[index];
    const uint8_t length = operand.codec ? tables[operand.codec].list_length : 0;
    Port port{.name = std::string(tables[operand.name]), .operand = static_cast<uint8_t>(index)};
    if (operand.register_class) {
      port.width =
          std::min(tables[operand.register_class].bits / std::max<unsigned>(length, 1), expr::max_program_width);
      port.element = std::min(element_bits(tables, opcode, index), port.width);
    }
    if (operand.register_class && index >= tables[opcode].output_count) {
      semantics.inputs.push_back({port.name + ".number", 64, 0, Implicit::RegisterNumber, port.operand});
    }
    std::vector<Port>& ports = index < tables[opcode].output_count ? semantics.outputs : semantics.inputs;
    if (length == 0) ports.push_back(port);
    for (; port.member < length; ++port.member) {
      port.name = fmt::format("{}{{{}}}", tables[operand.name], port.member);
      ports.push_back(port);
    }
  }
  return semantics;
}

void add_implicit_ports(Semantics& semantics, Opcode opcode) {
  const Port counter{"PC", 64, 0, Implicit::ProgramCounter};
  const Port fault{"FAULT", 1, 0, Implicit::Fault};
  semantics.inputs.push_back(counter);
  if (is_generic(opcode)) {
    const Port result = semantics.outputs.empty() ? Port() : semantics.outputs.front();
    const unsigned lanes = result.element == 0 ? 1 : result.width / result.element;
    semantics.outputs.insert(semantics.outputs.end(), {counter,
                                                       fault,
                                                       {"MALFORMED", 1, 0, Implicit::Malformed},
                                                       {"ANY_NAN", 1, 0, Implicit::AnyNan},
                                                       {"UNDEFINED", 1, 0, Implicit::Undefined},
                                                       {"POISON", lanes, 0, Implicit::Poison},
                                                       {"UNSPECIFIED", result.width, 0, Implicit::Unspecified}});
    return;
  }
  const Port flags{"NZCV", 4, 0, Implicit::Flags};
  const Port monitor{"MONITOR", 1, 0, Implicit::Monitor};
  semantics.inputs.insert(semantics.inputs.end(), {flags, monitor});
  semantics.outputs.insert(semantics.outputs.end(), {counter, fault, flags, monitor, {"LR", 64, 0, Implicit::Link}});
}

std::vector<expr::Input> as_inputs(const std::vector<Port>& ports) {
  std::vector<expr::Input> inputs;
  inputs.reserve(ports.size());
  for (const Port& port : ports) inputs.push_back({port.name, port.width, port.element});
  return inputs;
}

/// Of a name such as "Rt.length": how many registers that list has.
std::optional<uint64_t> list_length(const Semantics& semantics, std::string_view name) {
  if (!name.ends_with(".length")) return std::nullopt;
  const std::string prefix = fmt::format("{}{{", name.substr(0, name.rfind('.')));
  const auto is_member = [&](const Port& port) { return port.name.starts_with(prefix); };
  const auto length =
      std::max(std::ranges::count_if(semantics.inputs, is_member), std::ranges::count_if(semantics.outputs, is_member));
  return length == 0 ? std::nullopt : std::optional<uint64_t>(length);
}

void check_results(const Semantics& semantics, std::string_view text) {
  for (uint32_t number = 0; number < semantics.outputs.size(); ++number) {
    const Port& port = semantics.outputs[number];
    if (port.implicit == Implicit::None &&
        std::ranges::count(semantics.program.writes, number, &expr::Write::output) == 0) {
      throw expr::SyntaxError(text.size(), fmt::format("{} is never written", port.name));
    }
  }
}

std::string indented(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    result += fmt::format("  {}\n", line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return result;
}

}  // namespace

bool Semantics::reads(Implicit state) const {
  return std::ranges::any_of(program.nodes, [&](const expr::Node& node) {
    return node.operation == expr::Operation::Input && inputs[node.constant].implicit == state;
  });
}

bool Semantics::writes(Implicit state) const {
  return std::ranges::any_of(program.writes,
                             [&](const expr::Write& write) { return outputs[write.output].implicit == state; });
}

bool Semantics::loads() const {
  return std::ranges::count(program.nodes, expr::Operation::Load, &expr::Node::operation) != 0;
}

Semantics compile_semantics(const TargetTables& tables, Opcode opcode) {
  return compile_semantics(tables, opcode, own_operands(tables, opcode));
}

Semantics compile_semantics(const TargetTables& tables, Opcode opcode, Semantics operands, unsigned memory_bits) {
  Semantics semantics = std::move(operands);
  add_implicit_ports(semantics, opcode);
  std::vector<expr::Function> functions;
  functions.reserve(tables.semantic_functions.size());
  for (const SemanticFunctionRow& row : tables.semantic_functions)
    functions.push_back({tables[row.head], tables[row.body]});
  const auto constants = [&](std::string_view name) {
    return name == "memory_bits" && is_generic(opcode) ? memory_bits : list_length(semantics, name);
  };
  const std::vector<expr::Input> inputs = as_inputs(semantics.inputs);
  const std::vector<expr::Input> outputs = as_inputs(semantics.outputs);
  const SemanticsRow& row = tables[tables[opcode].semantics];
  try {
    semantics.program = expr::parse_program(tables[row.text], {{inputs, 0, constants}, outputs, functions});
    check_results(semantics, tables[row.text]);
  } catch (const expr::SyntaxError& error) {
    throw InputError(Diagnostic{.message = fmt::format("in the semantics of {}: {}{}", tables.name(opcode),
                                                       error.what(), expr::point_into(tables[row.text], error.offset)),
                                .file = std::string(tables[row.origin.file]),
                                .line = row.origin.line});
  }
  return semantics;
}

std::string describe_semantics(const TargetTables& tables, Opcode opcode) {
  if (!tables[opcode].semantics) return {};
  const SemanticsRow& row = tables[tables[opcode].semantics];
  std::string text =
      fmt::format("Semantics ({}:{}):\n{}", tables[row.origin.file], row.origin.line, indented(tables[row.text]));
  const Semantics semantics = compile_semantics(tables, opcode);
  for (const uint32_t number : semantics.program.called) {
    const SemanticFunctionRow& function = tables.semantic_functions[number];
    text += fmt::format("where {} is\n{}", tables[function.head], indented(tables[function.body]));
  }
  return text;
}

}  // namespace lockstep::tables
