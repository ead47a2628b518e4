#include <fmt/core.h>

#include "backend/ir/text/keywords.hpp"
#include "backend/ir/text/value_printer.hpp"
#include "backend/ir/typing.hpp"

namespace lockstep::ir {
namespace {

class InstructionPrinter {
 public:
  InstructionPrinter(std::string& out, ValuePrinter& printer, const Function& function,
                     const ValuePrinter::Locals& locals, InstructionId id)
      : out_(out),
        printer_(printer),
        module_(printer.module()),
        function_(function),
        locals_(locals),
        id_(id),
        instruction_(function[id]),
        operands_(function.operands(id)) {}

  void print() {
    const Opcode opcode = instruction_.opcode;
    const bool has_typed_pointers = printer_.dialect().typed_pointers;
    if (has_typed_pointers) cast_address();
    const TypeId pointee = has_typed_pointers ? result_pointee() : TypeId();
    if (instruction_.type != type::void_type) {
      out_.append(pointee ? cast_name("result") : locals_.instructions[id_]).append(" = ");
    }
    if (opcode == Opcode::Call && signature().tail != TailKind::None) {
      out_.append(tail_keywords[static_cast<size_t>(signature().tail)]) += ' ';
    }
    out_ += keyword(opcode);
    if ((opcode == Opcode::Load || opcode == Opcode::Store) && instruction_.atomicity().ordering != Ordering::NotAtomic)
      word("atomic");
    flags();
    body();
    printer_.attachments(out_, instruction_.attachments, ",");
    if (!pointee) return;
    out_ +=
        fmt::format("\n  {} = bitcast {} {} to {}", locals_.instructions[id_], pointing_at(pointee, instruction_.type),
                    cast_name("result"), pointing_at(type::i8, instruction_.type));
  }

 private:
  std::string cast_name(std::string_view role) const {
    return fmt::format("%{}{}.{}", ValuePrinter::cast_prefix, role, id_.index);
  }

  /// A pointer, or a vector of them, as a typed one.
  std::string pointing_at(TypeId pointee, TypeId pointers) const {
    const std::string pointer = printer_.type(pointee) + '*';
    return module_.types.is_vector(pointers) ? fmt::format("<{} x {}>", module_.types.count(pointers), pointer)
                                             : pointer;
  }

  /// What the instruction takes its address operand to point at, or false if it has none.
  TypeId operand_pointee() const {
    switch (instruction_.opcode) {
      case Opcode::Load: return instruction_.type;
      case Opcode::Store: return module_.type_of(function_, operands_[0]);
      case Opcode::AtomicRmw:
      case Opcode::CmpXchg: return module_.type_of(function_, operands_[1]);
      case Opcode::GetElementPtr: return instruction_.element_type();
      case Opcode::Call: return signature().type;
      default: return {};
    }
  }

  /// False unless it gives a typed pointer that is no `i8*`.
  TypeId result_pointee() const {
    if (instruction_.opcode != Opcode::Alloca && instruction_.opcode != Opcode::GetElementPtr) return {};
    TypeId pointee = instruction_.element_type();
    for (size_t at = 2; at < operands_.size(); ++at) pointee = indexed_member(module_, pointee, operands_[at]);
    return pointee == type::i8 ? TypeId() : pointee;
  }

  /// Gives the address operand the type that the instruction wants, with a bitcast before it if need be.
  void cast_address() {
    const TypeId pointee = operand_pointee();
    if (!pointee || pointee == type::i8) return;
    const Value* address = &operands_[instruction_.opcode == Opcode::Store ? 1 : 0];
    if (address->constant() && module_[address->constant()].kind == ConstantKind::InlineAssembly) return;
    typed_address_ = address;
    if (const GlobalId global = module_.global_of(*address); global && module_[global].type == pointee) {
      typed_address_name_ = printer_.mention(global);
      return;
    }
    typed_address_name_ = cast_name("address");
    const TypeId pointers = module_.type_of(function_, *address);
    out_ += fmt::format("{} = bitcast {}", typed_address_name_, pointing_at(type::i8, pointers));
    value(*address);
    out_ += fmt::format(" to {}\n  ", pointing_at(pointee, pointers));
  }

  const Signature& signature() const { return module_[instruction_.signature()]; }
  void word(std::string_view text) { (out_ += ' ') += text; }
  void type(TypeId id) { word(printer_.type(id)); }

  void value(Value operand) {
    out_ += ' ';
    switch (operand.kind()) {
      case Value::Kind::Instruction: out_ += locals_.instructions[operand.instruction()]; break;
      case Value::Kind::Argument: out_ += locals_.parameters[operand.index()]; break;
      case Value::Kind::Constant: printer_.constant(out_, operand.constant()); break;
      case Value::Kind::Block: out_ += locals_.blocks[operand.block()]; break;
    }
  }

  void list(std::span<const Value> operands) {
    for (size_t at = 0; at < operands.size(); ++at) {
      if (at > 0) out_ += ',';
      if (&operands[at] == typed_address_) {
        word(pointing_at(operand_pointee(), module_.type_of(function_, operands[at])));
        word(typed_address_name_);
        continue;
      }
      type(module_.type_of(function_, operands[at]));
      value(operands[at]);
    }
  }

  void flags() {
    uint16_t rest = instruction_.flags & printer_.dialect().spelled_flags(instruction_.opcode);
    if (rest == 0) return;
    if (instruction_.has(flag::inbounds)) rest |= flag::nsw;
    for (const MaskKeyword& candidate : flag_keywords) {
      if ((rest & candidate.mask) != candidate.mask || !is_spelling_for(candidate, instruction_.opcode)) continue;
      word(candidate.word);
      rest &= ~candidate.mask;
    }
  }

  void body() {
    using enum Opcode;
    switch (instruction_.opcode) {
      case Ret:
        if (operands_.empty()) word("void");
        list(operands_);
        break;
      case Switch: cases(); break;
      case IndirectBr:
        list(operands_.first(1));
        out_ += ", [";
        list(operands_.subspan(1));
        word("]");
        break;
      case Phi: phi(); break;
      case Call: call(); break;
      case Alloca: allocation(); break;
      case Load:
      case Store:
      case AtomicRmw:
      case CmpXchg: access(); break;
      case Fence: ordering(); break;
      case GetElementPtr:
        type(instruction_.element_type());
        out_ += ',';
        list(operands_);
        break;
      case ExtractValue: members(1); break;
      case InsertValue: members(2); break;
      default: operation();
    }
  }

  void cases() {
    list(operands_.first(2));
    word("[");
    for (size_t at = 2; at < operands_.size(); at += 2) {
      out_ += "\n   ";
      list(operands_.subspan(at, 2));
    }
    out_ += "\n  ]";
  }

  void phi() {
    type(instruction_.type);
    for (size_t at = 0; at < operands_.size(); at += 2) {
      out_ += at == 0 ? " [" : ", [";
      value(operands_[at]);
      out_ += ',';
      value(operands_[at + 1]);
      word("]");
    }
  }

  void call() {
    const Signature& site = signature();
    if (site.convention != CallingConvention::C) word(convention_keywords[static_cast<size_t>(site.convention)]);
    printer_.attributes(out_, site.result);
    type(module_.types.is_variadic(site.type) ? site.type : instruction_.type);
    if (typed_address_ != nullptr) {
      word(typed_address_name_);
    } else {
      value(operands_[0]);
    }
    out_ += printer_.dialect().sizes_lifetimes(instruction_.intrinsic()) ? "(i64 -1, " : "(";
    for (size_t at = 1; at < operands_.size(); ++at) {
      if (at > 1) out_ += ", ";
      out_ += printer_.type(module_.type_of(function_, operands_[at]));
      printer_.attributes(out_, site.parameter(at - 1));
      value(operands_[at]);
    }
    out_ += ')';
    printer_.group_reference(out_, site.function);
  }

  void alignment() { out_.append(", align ").append(std::to_string(instruction_.alignment())); }

  void allocation() {
    type(instruction_.element_type());
    if (module_.signed_value(operands_[0]) != 1) {
      out_ += ',';
      list(operands_);
    }
    alignment();
  }

  void ordering() {
    const Atomicity atomicity = instruction_.atomicity();
    if (atomicity.is_single_thread) word("syncscope(\"singlethread\")");
    if (atomicity.ordering != Ordering::NotAtomic) word(keyword(atomicity.ordering));
    if (instruction_.opcode == Opcode::CmpXchg) word(keyword(atomicity.failure_ordering));
  }

  void access() {
    if (instruction_.opcode == Opcode::AtomicRmw) word(keyword(instruction_.atomicity().operation));
    if (instruction_.opcode == Opcode::Load) {
      type(instruction_.type);
      out_ += ',';
    }
    list(operands_);
    ordering();
    alignment();
  }

  void members(size_t first_index) {
    list(operands_.first(first_index));
    for (const Value index : operands_.subspan(first_index)) {
      out_ += ',';
      value(index);
    }
  }

  void operation() {
    const Opcode opcode = instruction_.opcode;
    const bool is_comparison = opcode == Opcode::ICmp || opcode == Opcode::FCmp;
    if (is_comparison) word(keyword(instruction_.predicate()));
    if (is_comparison || is_integer_binary(opcode) || is_float_binary(opcode)) {
      list(operands_.first(1));
      out_ += ',';
      value(operands_[1]);
      return;
    }
    list(operands_);
    if (is_cast(opcode)) {
      word("to");
      type(instruction_.type);
    }
  }

  std::string& out_;
  ValuePrinter& printer_;
  const Module& module_;
  const Function& function_;
  const ValuePrinter::Locals& locals_;
  InstructionId id_;
  const Instruction& instruction_;
  std::span<const Value> operands_;
  const Value* typed_address_ = nullptr;
  std::string typed_address_name_;
};

}  // namespace

void print_instruction(std::string& out, ValuePrinter& printer, const Function& function,
                       const ValuePrinter::Locals& locals, InstructionId id) {
  InstructionPrinter(out, printer, function, locals, id).print();
}

}  // namespace lockstep::ir
