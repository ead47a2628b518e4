#include "backend/tblgen/records/print.hpp"

#include <fmt/core.h>

#include <utility>

#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/records/operators.hpp"

namespace lockstep::tblgen {
namespace {

constexpr size_t abbreviated_length = 100;

void print_separated(std::string& text, Values values) {
  for (size_t index = 0; index < values.size(); ++index) {
    if (index != 0) text += ", ";
    print_value(text, *values[index]);
  }
}

void print_bits(std::string& text, Values bits) {
  text += "{ ";
  for (size_t index = bits.size(); index-- > 0;) {
    print_value(text, *bits[index]);
    if (index != 0) text += ", ";
  }
  text += " }";
}

void print_dag(std::string& text, const Value& dag) {
  const size_t count = dag.operand_count / 2;
  text += '(';
  for (size_t index = 0; index < count; ++index) {
    if (index != 0) text += index == 1 ? " " : ", ";
    print_value(text, *dag.operands()[index]);
    if (const Value& name = *dag.operands()[count + index]; name.is(ValueKind::String))
      text.append(":$").append(name.text());
  }
  text += ')';
}

void print_instance(std::string& text, const Value& instance) {
  text.append(to_string(*instance.type)) += '<';
  for (size_t index = 0; index < instance.operand_count; ++index) {
    if (index != 0) text += ", ";
    const Value& argument = *instance.operands()[index];
    if (argument.operation != Operator::NamedArgument) text += fmt::format("{}: ", index);
    print_value(text, argument);
  }
  text += '>';
}

void print_infix(std::string& text, Values operands, std::string_view between) {
  print_value(text, *operands[0]);
  text += between;
  print_value(text, *operands[1]);
}

void print_operation(std::string& text, const Value& value) {
  const Values operands = value.operands();
  switch (value.operation) {
    case Operator::AnonymousName: text += operands[0]->text(); return;
    case Operator::NamedArgument: print_infix(text, operands, ": "); return;
    case Operator::Span: print_infix(text, operands, "..."); return;
    case Operator::Element:
    case Operator::Slice:
      print_infix(text, operands, "[");
      text += ']';
      return;
    default: break;
  }
  text.append("!").append(name_of(value.operation));
  if (value.payload.type != nullptr && value.operation != Operator::GetDagOp) {
    text += fmt::format("<{}>", to_string(*value.payload.type));
  }
  text += '(';
  if (value.operation == Operator::Cond) {
    for (size_t index = 0; index < operands.size(); index += 2) {
      if (index != 0) text += ", ";
      print_infix(text, operands.subspan(index), ": ");
    }
  } else {
    print_separated(text, operands);
  }
  text += ')';
}

void print_declaration(std::string& text, std::string_view name, const Type& type, const Value& value) {
  text.append(value.is_code ? "code" : to_string(type)).append(" ").append(name).append(" = ");
  print_value(text, value);
}

void print_parameters(std::string& text, const Signature& signature) {
  if (signature.parameters.empty()) return;
  std::string_view separator = "<";
  for (const Parameter& parameter : signature.parameters) {
    text += std::exchange(separator, ", ");
    print_declaration(text, parameter.variable->text(), *parameter.variable->type, *parameter.default_value);
  }
  text += '>';
}

}  // namespace

void print_value(std::string& text, const Value& value) {
  switch (value.kind) {
    case ValueKind::Unset: text += '?'; break;
    case ValueKind::Bit: text += value.integer() != 0 ? '1' : '0'; break;
    case ValueKind::Int: text += std::to_string(value.integer()); break;
    case ValueKind::String:
      text.append(value.is_code ? "[{" : "\"").append(value.text()).append(value.is_code ? "}]" : "\"");
      break;
    case ValueKind::Bits: print_bits(text, value.elements()); break;
    case ValueKind::List:
      text += '[';
      print_separated(text, value.elements());
      text += ']';
      break;
    case ValueKind::Dag: print_dag(text, value); break;
    case ValueKind::Def: text += value.def()->name; break;
    case ValueKind::Variable: text += value.text(); break;
    case ValueKind::BitOf:
      print_value(text, *value.operands()[0]);
      text.append("{").append(std::to_string(value.integer())).append("}");
      break;
    case ValueKind::FieldOf:
      print_value(text, *value.operands()[0]);
      text.append(".").append(value.text());
      break;
    case ValueKind::Instance: print_instance(text, value); break;
    case ValueKind::Operation: print_operation(text, value); break;
  }
}

void print_record(std::string& text, const Record& record) {
  text += record.name;
  if (record.is_class) print_parameters(text, record.database->class_storage[record.index].signature);
  text += record.superclasses().empty() ? " {" : " {\t//";
  for (const Record* base : record.superclasses()) text.append(" ").append(base->name);
  text += '\n';
  for (const bool marked : {true, false}) {
    for (size_t index = 0; index < record.field_count; ++index) {
      const Field& field = (*record.layout)[index];
      if (field.is_marked != marked) continue;
      text += marked ? "  field " : "  ";
      print_declaration(text, field.name->text, *field.type, *record.values[index]);
      text += ";\n";
    }
  }
  text += "}\n";
}

std::string to_string(const Value& value) {
  std::string text;
  print_value(text, value);
  return text;
}

std::string abbreviate(const Value& value) {
  const std::string text = to_string(value);
  return text.size() <= abbreviated_length ? text : fmt::format("{}...", text.substr(0, abbreviated_length));
}

std::string describe(const Value& value) {
  return value.type == nullptr ? "'?'" : fmt::format("'{}' of type {}", abbreviate(value), to_string(*value.type));
}

}  // namespace lockstep::tblgen
