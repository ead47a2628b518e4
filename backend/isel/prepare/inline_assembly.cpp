// An empty template runs no instruction. What is left is that an output holds the input that is tied to it, by
// number or by naming the same register, and that memory accesses do not cross the statement.

#include <algorithm>
#include <charconv>
#include <ranges>

#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel {
namespace {

struct Output {
  /// Where an indirect output goes; false for one that the call returns.
  ir::Value address;
  ir::Value tied_input;
  /// As in "{x19}", if the constraint names one.
  std::string named_register;
};

std::string_view register_in(std::string_view constraint) {
  return constraint.substr(std::min(constraint.find('{'), constraint.size()));
}

std::vector<Output> read_constraints(const Rewriter& rewriter) {
  const std::string constraints(rewriter.module().constants.bytes(rewriter.operands[0].constant()));
  std::vector<Output> outputs;
  size_t argument = 1;
  const auto next_argument = [&] {
    if (argument == rewriter.operands.size()) rewriter.refuse("inline assembly with fewer operands than constraints");
    return rewriter.operands[argument++];
  };
  for (const auto piece : std::views::split(constraints, ',')) {
    const std::string_view constraint(piece.begin(), piece.end());
    if (constraint.starts_with('~')) continue;
    const std::string_view named = register_in(constraint);
    if (constraint.starts_with('=')) {
      outputs.push_back({.address = constraint.find('*') == std::string_view::npos ? ir::Value() : next_argument(),
                         .named_register = std::string(named)});
      continue;
    }
    const ir::Value input = next_argument();
    size_t tie = outputs.size();
    std::from_chars(constraint.data(), constraint.data() + constraint.size(), tie);
    if (!named.empty()) tie = std::ranges::find(outputs, named, &Output::named_register) - outputs.begin();
    if (tie < outputs.size()) outputs[tie].tied_input = input;
  }
  for (const Output& output : outputs) {
    if (output.named_register.empty() || output.tied_input) continue;
    rewriter.refuse("inline assembly that reads the register " + output.named_register + " without setting it");
  }
  return outputs;
}

ir::Value convert(Rewriter& rewriter, ir::Value input, ir::TypeId type) {
  if (rewriter.type_of(input) == type) return input;
  // Clang passes a bool in as an i1, and takes it out as an i8.
  if (rewriter.types().is_integer(type) && rewriter.types().is_integer(rewriter.type_of(input))) {
    return rewriter.resize(input, type, ir::Opcode::ZExt);
  }
  if (rewriter.width(input) == 0 || rewriter.width(input) != rewriter.types().width(type)) {
    rewriter.refuse("inline assembly that ties operands of different sizes");
  }
  return rewriter.reinterpret(input, type);
}

}  // namespace

ir::Value expand_inline_assembly(Rewriter& rewriter) {
  ir::Instruction barrier{.opcode = ir::Opcode::Fence};
  barrier.set_atomicity({.ordering = ir::Ordering::Sequential, .is_single_thread = true});
  rewriter.append(barrier, {});

  const ir::TypeId type = rewriter.original.type;
  const bool has_many = rewriter.types().kind(type) == ir::TypeKind::Struct;
  const uint64_t result_count = has_many ? rewriter.types().count(type) : type == ir::type::void_type ? 0 : 1;
  ir::Value result = type == ir::type::void_type ? ir::Value() : rewriter.module().zero(type);
  uint32_t returned = 0;
  for (const Output& output : read_constraints(rewriter)) {
    if (output.address) {
      if (output.tied_input) rewriter.store(output.tied_input, output.address, 1);
      continue;
    }
    if (returned == result_count) rewriter.refuse("inline assembly with fewer results than constraints");
    if (output.tied_input && has_many) {
      const ir::Value member = convert(rewriter, output.tied_input, rewriter.types().member(type, returned));
      result = rewriter.insert_value(result, member, returned);
    } else if (output.tied_input) {
      result = convert(rewriter, output.tied_input, type);
    }
    ++returned;
  }
  return result;
}

}  // namespace lockstep::isel
