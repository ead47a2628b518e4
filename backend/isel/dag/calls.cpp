#include "backend/isel/dag/calls.hpp"

namespace lockstep::isel::dag {
namespace {

constexpr size_t usual_operands = 8;

/// The operands of one call, return or function entry, gathered before its node is made.
class Transfer {
 public:
  Transfer(Workspace& work, NodeId& chain) : work_(work), graph_(work.graph), chain_(chain) {
    operands.reserve(usual_operands);
  }

  Nodes operands;

  void pass(const Locations& locations, std::span<const NodeId> scalars) {
    Nodes parts;
    parts.reserve(scalars.size());
    for (const NodeId scalar : scalars) {
      graph_.split(scalar, locations.begin()[parts.size()].extension, parts);
    }
    // The stores are independent of each other, and all come before the call.
    Nodes stores;
    auto part = parts.begin();
    for (const Location& location : locations) {
      if (location.reg) {
        operands.push_back(graph_.add({.kind = NodeKind::InRegister, .operand = {.fixed = location.reg}}, {*part++}));
      } else {
        const NodeId address = graph_.address_of(location.add_slot(work_.function, mir::Slot::Kind::Outgoing));
        stores.push_back(graph_.store(chain_, *part++, address, location.access().bytes));
      }
    }
    if (!stores.empty()) chain_ = graph_.token(stores);
  }

  void expect(tables::Register reg, ValueType type) {
    results_.push_back(add_register(work_, type));
    operands.push_back(graph_.operand(mir::Operand::def(results_.back(), reg)));
  }

  void expect(const Locations& locations) {
    for (const Location& location : locations) {
      if (location.reg) expect(location.reg, location.type());
    }
  }

  void perform(tables::Opcode opcode) {
    chain_ = instruction_ = graph_.add({.kind = NodeKind::Machine, .opcode = opcode, .chain = chain_}, operands);
  }

  /// The registers that were expected, one after another.
  NodeId next_result() {
    const mir::VirtualRegister reg = results_[next_result_++];
    return graph_.copy_from(reg, work_.function.registers[reg].type, instruction_);
  }

  Nodes collect(const Locations& locations) {
    Nodes values;
    for (const Location& location : locations) {
      values.push_back(location.reg ? next_result() : load_parameter(location));
      if (!location.is_last_part()) continue;
      const size_t first = values.size() - 1 - location.part;
      values[first] = graph_.join(location.scalar_type, std::span(values).subspan(first));
      values.resize(first + 1);
    }
    return values;
  }

 private:
  // Nothing in the function writes there, so no later store waits for it.
  NodeId load_parameter(const Location& location) {
    const NodeId address = graph_.address_of(location.add_slot(work_.function, mir::Slot::Kind::Incoming));
    return graph_.load(instruction_, location.type(), address, location.access().bytes);
  }

  Workspace& work_;
  Graph& graph_;
  NodeId& chain_;
  NodeId instruction_;
  std::vector<mir::VirtualRegister> results_;
  size_t next_result_ = 0;
};

}  // namespace

mir::VirtualRegister add_register(Workspace& work, ValueType type) {
  return work.function.registers.add({type, work.context.target.bank_of(type)});
}

Nodes lower_parameters(Workspace& work, NodeId& chain, const Locations& locations, const VariadicFrame& variadic) {
  Transfer entry(work, chain);
  entry.expect(locations);
  for (const VariadicFrame::Save& save : variadic.saves) entry.expect(save.reg, save.type);
  entry.perform(opcode_of(Generic::Arguments));
  Nodes scalars = entry.collect(locations);
  for (const VariadicFrame::Save& save : variadic.saves) {
    const NodeId address = work.graph.offset(work.graph.address_of(save.slot), save.offset);
    chain = work.graph.store(chain, entry.next_result(), address, save.type.bits / 8);
  }
  return scalars;
}

Nodes lower_call(Workspace& work, NodeId& chain, NodeId callee, const Locations& arguments,
                 std::span<const NodeId> scalars, const Locations& results) {
  Transfer call(work, chain);
  call.operands.push_back(callee);
  call.pass(arguments, scalars);
  call.expect(results);
  call.perform(work.graph[callee].kind == NodeKind::Operand ? work.context.target.call
                                                            : work.context.target.call_indirect);
  return call.collect(results);
}

void lower_return(Workspace& work, NodeId& chain, const Locations& locations, std::span<const NodeId> scalars) {
  Transfer exit(work, chain);
  exit.pass(locations, scalars);
  exit.perform(work.context.target.return_to_caller);
}

NodeId call_library(Workspace& work, std::string_view name, ValueType result, std::span<const NodeId> arguments) {
  Locations results(work.context.target, Locations::Kind::Results);
  Locations parameters(work.context.target, Locations::Kind::Arguments);
  results.add(result);
  for (const NodeId argument : arguments) parameters.add(work.graph.type(argument));
  NodeId chain = work.graph.token();
  return lower_call(work, chain, work.graph.operand(work.function.library_symbol(name)), parameters, arguments, results)
      .front();
}

}  // namespace lockstep::isel::dag
