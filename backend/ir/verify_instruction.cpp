#include "backend/ir/verify_instruction.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/typing.hpp"

namespace lockstep::ir {
namespace {

std::string find_value_fault(const Types& types, TypeId type) {
  if (!types.is_sized(type)) return fmt::format("a value cannot have type '{}'", types.to_string(type));
  if (types.scalar_count(type) <= max_value_scalars) return {};
  return fmt::format("a value may have at most {} scalars; keep a larger one in memory", max_value_scalars);
}

/// Each check gives the fault, or nothing.
class InstructionChecker {
 public:
  InstructionChecker(const Module& module, const Function& function, const Instruction& instruction,
                     std::span<const TypeId> operand_types)
      : module_(module),
        types_(module.types),
        function_(function),
        instruction_(instruction),
        operands_(function.operands(instruction)),
        operand_types_(operand_types) {}

  std::string check() const {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    if ((instruction_.flags & ~allowed_flags(opcode)) != 0) return needs("other flags");
    if (instruction_.has(flag::fast) && opcode != FCmp && !holds_floats(instruction_.type))
      return needs("a floating-point result for these flags");
    const bool gives_nothing = is_terminator(opcode) || opcode == Store || opcode == Fence;
    if (opcode != Call && gives_nothing != (instruction_.type == type::void_type)) return needs("another result type");
    if (opcode != Call && !are_values_valid()) return find_invalid_value();
    switch (opcode) {
      case Ret: return check_return();
      case Br: return require(takes({type::label}), "a block");
      case CondBr: return require(takes({type::i1, type::label, type::label}), "an i1 and two blocks");
      case Switch: return check_switch();
      case IndirectBr: return require(first() == type::ptr && every(1, 1, type::label), "a pointer and blocks");
      case Unreachable: return require(takes({}), "no operand");
      case Phi:
        return require(count() % 2 == 0 && every(0, 2, instruction_.type) && every(1, 2, type::label),
                       "pairs of a value of its type and a block");
      case Call: return check_call();
      case Alloca:
        return require(count() == 1 && types_.is_integer(first()) && instruction_.type == type::ptr &&
                           types_.is_sized(instruction_.element_type()),
                       "a type with a size and one integer count");
      case Load:
      case Store:
      case AtomicRmw:
      case CmpXchg: return check_access();
      case Fence:
        return require(takes({}) && instruction_.atomicity().ordering >= Ordering::Acquire,
                       "acquire, release, acq_rel or seq_cst");
      case GetElementPtr: return check_element_address();
      case ExtractValue:
      case InsertValue: return check_member_access();
      default: return check_operation();
    }
  }

 private:
  size_t count() const { return operands_.size(); }
  TypeId first() const { return operand_types_.empty() ? type::void_type : operand_types_[0]; }
  bool takes(std::initializer_list<TypeId> wanted) const { return std::ranges::equal(operand_types_, wanted); }
  bool every(size_t start, size_t step, TypeId wanted) const {
    for (size_t at = start; at < count(); at += step) {
      if (operand_types_[at] != wanted) return false;
    }
    return true;
  }
  std::string needs(std::string_view what) const {
    return fmt::format("'{}' needs {}", keyword(instruction_.opcode), what);
  }
  std::string require(bool holds, const char* what) const { return holds ? std::string() : needs(what); }

  bool holds_floats(TypeId type) const {
    while (types_.count(type) != 0 && types_.is_sized(type)) type = types_.member(type, 0);
    return types_.is_float(type);
  }
  bool is_valid_value(TypeId type) const {
    if (type == type::label)
      return instruction_.opcode == Opcode::Phi ||
             (is_terminator(instruction_.opcode) && instruction_.opcode != Opcode::Ret);
    return types_.is_sized(type) && types_.scalar_count(type) <= max_value_scalars;
  }
  bool are_values_valid() const {
    return (instruction_.type == type::void_type || is_valid_value(instruction_.type)) &&
           std::ranges::all_of(operand_types_, [&](TypeId type) { return is_valid_value(type); });
  }
  std::string find_invalid_value() const {
    const auto invalid = std::ranges::find_if(operand_types_, [&](TypeId type) { return !is_valid_value(type); });
    return find_value_fault(types_, invalid == operand_types_.end() ? instruction_.type : *invalid);
  }

  std::string check_return() const {
    const TypeId result = module_.result_type(function_);
    if (count() <= 1 && first() == result) return {};
    return fmt::format("the function returns '{}', not '{}'", types_.to_string(result), types_.to_string(first()));
  }

  std::string check_switch() const {
    if (!types_.is_integer(first()) || count() % 2 != 0 || !every(0, 2, first()) || !every(1, 2, type::label)) {
      return needs("an integer, a block, and cases of the same type");
    }
    std::vector<Value> cases;
    for (size_t at = 2; at < count(); at += 2) {
      if (!module_.signed_value(operands_[at])) return needs("constant integers as its cases");
      cases.push_back(operands_[at]);
    }
    std::ranges::sort(cases);
    const auto repeated = std::ranges::adjacent_find(cases);
    if (repeated == cases.end()) return {};
    return fmt::format("the case {} appears twice", module_.bits(repeated->constant()).to_signed_string());
  }

  std::string check_call() const {
    const Signature& signature = module_[instruction_.signature()];
    const std::span<const TypeId> parameters = types_.members(signature.type);
    if (first() != type::ptr || instruction_.type != types_.result(signature.type))
      return needs("a pointer to call, and its type's result");
    const std::span<const TypeId> arguments = operand_types_.subspan(1);
    if (arguments.size() < parameters.size() ||
        (arguments.size() > parameters.size() && !types_.is_variadic(signature.type)) ||
        !std::ranges::equal(parameters, arguments.first(parameters.size()))) {
      return fmt::format("the arguments do not match the type '{}'", types_.to_string(signature.type));
    }
    std::string fault = check_intrinsic();
    if (fault.empty() && instruction_.type != type::void_type)
      fault = find_passing_fault(module_, instruction_.type, signature.result);
    for (size_t at = 0; at < arguments.size() && fault.empty(); ++at) {
      if (arguments[at] == type::metadata && instruction_.intrinsic() != Intrinsic::None) continue;
      fault = find_passing_fault(module_, arguments[at], signature.parameter(at));
    }
    return fault;
  }

  std::string check_intrinsic() const {
    const GlobalId callee = module_.global_of(operands_[0]);
    const Intrinsic intrinsic = instruction_.intrinsic();
    if (intrinsic !=
        (callee && module_[callee].function ? module_[module_[callee].function].intrinsic : Intrinsic::None)) {
      return needs("to agree with its callee on which intrinsic it is");
    }
    if (intrinsic == Intrinsic::None) return {};
    if (module_[callee].type != module_[instruction_.signature()].type) return needs("the intrinsic's own type");
    for (size_t at = 1; at < count(); ++at) {
      const ConstantId constant = operands_[at].constant();
      if (needs_constant(intrinsic, at - 1) && (!constant || module_[constant].kind > ConstantKind::Float)) {
        return fmt::format("argument {} of '{}' must be a constant", at, module_[callee].name);
      }
    }
    const auto immediate = [&](size_t at) { return module_[operands_[at].constant()].bits; };
    switch (intrinsic) {
      case Intrinsic::LifetimeStart:
      case Intrinsic::LifetimeEnd:
        return require(operands_[1].instruction() && function_[operands_[1].instruction()].opcode == Opcode::Alloca,
                       "an alloca to mark");
      case Intrinsic::Prefetch:
        return require(immediate(2) < 2 && immediate(3) < 4 && immediate(4) < 2,
                       "0 or 1, 0 to 3, and 0 or 1 after the address");
      case Intrinsic::IsFpClass: return require(immediate(2) < 1024, "a mask of ten bits");
      case Intrinsic::VaStart:
        return require(types_.is_variadic(module_[function_.signature].type), "to be in a variadic function");
      default: return {};
    }
  }

  std::string check_access() const {
    const TypeId result = instruction_.type;
    switch (instruction_.opcode) {
      case Opcode::Load: return takes({type::ptr}) ? check_atomicity(result) : needs("a pointer");
      case Opcode::Store:
        return takes({first(), type::ptr}) ? check_atomicity(first()) : needs("a value and a pointer");
      case Opcode::AtomicRmw:
        return takes({type::ptr, result}) ? check_atomicity(result) : needs("a pointer and a value");
      default: {
        const std::span<const TypeId> pair = types_.members(result);
        const bool is_typed = pair.size() == 2 && pair[1] == type::i1 && takes({type::ptr, pair[0], pair[0]});
        return is_typed && !types_.is_float(pair[0]) ? check_atomicity(pair[0])
                                                     : needs("a pointer, and two integers or pointers of one type");
      }
    }
  }

  std::string check_atomicity(TypeId accessed) const {
    using enum Ordering;
    const Opcode opcode = instruction_.opcode;
    const Atomicity atomicity = instruction_.atomicity();
    const bool is_update = opcode == Opcode::AtomicRmw || opcode == Opcode::CmpXchg;
    if (!is_update && atomicity.ordering == NotAtomic) return {};
    const unsigned width = types_.width(accessed);
    if (width < 8 || !std::has_single_bit(width) || types_.is_vector(accessed))
      return needs("a scalar of 8, 16, 32, 64 or 128 bits to be atomic");
    const auto releases = [](Ordering ordering) { return ordering == Release || ordering == AcquireRelease; };
    if (opcode == Opcode::Load) return require(!releases(atomicity.ordering), "an ordering that does not release");
    if (opcode == Opcode::Store)
      return require(atomicity.ordering != Acquire && atomicity.ordering != AcquireRelease,
                     "an ordering that does not acquire");
    if (atomicity.ordering < Monotonic) return needs("an ordering of monotonic or stronger");
    if (opcode == Opcode::CmpXchg) {
      return require(atomicity.failure_ordering >= Monotonic && !releases(atomicity.failure_ordering),
                     "monotonic, acquire or seq_cst on failure");
    }
    if (atomicity.operation >= RmwOperation::FAdd)
      return require(types_.is_float(accessed), "a floating-point value for this operation");
    return require(atomicity.operation == RmwOperation::Xchg || types_.is_integer(accessed),
                   "an integer for this operation");
  }

  std::string check_element_address() const {
    TypeId indexed = instruction_.element_type();
    if (!types_.is_sized(indexed) || types_.lane(first()) != type::ptr || types_.lane(instruction_.type) != type::ptr) {
      return needs("a type with a size, and a pointer");
    }
    bool has_vector = false;
    for (size_t at = 0; at < count(); ++at) {
      const TypeId type = operand_types_[at];
      has_vector |= types_.is_vector(type);
      if (types_.is_vector(type) && types_.count(type) != types_.count(instruction_.type))
        return needs("vectors of one length");
      if (at > 0 && !types_.is_integer(types_.lane(type))) return needs("integer indices");
      if (at < 2) continue;
      const TypeId member = indexed_member(module_, indexed, operands_[at]);
      if (!member)
        return fmt::format("index {} selects nothing in '{}'; a structure takes a constant i32", at,
                           types_.to_string(indexed));
      indexed = member;
    }
    return require(has_vector == types_.is_vector(instruction_.type), "a vector operand to give a vector");
  }

  std::string check_member_access() const {
    const bool is_insert = instruction_.opcode == Opcode::InsertValue;
    const size_t first_index = is_insert ? 2 : 1;
    if (count() <= first_index) return needs("an index");
    TypeId member = first();
    for (const Value index : operands_.subspan(first_index)) {
      const std::optional<int64_t> number = module_.signed_value(index);
      if (!number || !types_.is_aggregate(member) || static_cast<uint64_t>(*number) >= types_.count(member)) {
        return needs("constant indices within the aggregate");
      }
      member = types_.member(member, *number);
    }
    if (is_insert ? operand_types_[1] == member && instruction_.type == first() : instruction_.type == member)
      return {};
    return fmt::format("this member has type '{}'", types_.to_string(member));
  }

  std::string check_operation() const {
    std::string fault = find_type_fault(types_, instruction_.opcode, instruction_.type, operand_types_);
    if (!fault.empty()) return fault;
    const Predicate predicate = instruction_.predicate();
    switch (instruction_.opcode) {
      case Opcode::ICmp:
        return require(predicate >= Predicate::Eq && predicate <= Predicate::Sle, "an integer predicate");
      case Opcode::FCmp: return require(predicate <= Predicate::FTrue, "a floating-point predicate");
      case Opcode::ShuffleVector: {
        const auto is_in_range = [&](ConstantId lane) { return module_[lane].bits < 2 * types_.count(first()); };
        const ConstantId mask = operands_[2].constant();
        return require(mask && std::ranges::all_of(module_.constants.elements(mask), is_in_range),
                       "a constant mask that names its operands' lanes");
      }
      default: return {};
    }
  }

  const Module& module_;
  const Types& types_;
  const Function& function_;
  const Instruction& instruction_;
  std::span<const Value> operands_;
  std::span<const TypeId> operand_types_;
};

}  // namespace

std::string find_instruction_fault(const Module& module, const Function& function, const Instruction& instruction,
                                   std::span<const TypeId> operand_types) {
  return InstructionChecker(module, function, instruction, operand_types).check();
}

std::string find_passing_fault(const Module& module, TypeId type, AttributesId id) {
  const Types& types = module.types;
  const Attributes& attributes = module[id];
  const bool zero_extends = attributes.has(Attribute::ZeroExt);
  const bool sign_extends = attributes.has(Attribute::SignExt);
  if (zero_extends && sign_extends) return "a value cannot be both zeroext and signext";
  if ((zero_extends || sign_extends) && !types.is_integer(types.lane(type)))
    return "zeroext and signext need an integer";
  if ((attributes.sret || attributes.byval) && type != type::ptr) return "sret and byval need a pointer";
  if ((attributes.has(Attribute::NonNull) || attributes.alignment != 0 || attributes.dereferenceable != 0) &&
      types.lane(type) != type::ptr) {
    return "nonnull, align and dereferenceable need a pointer";
  }
  if (attributes.range_low && module[attributes.range_low].type != types.lane(type))
    return "a range must have the type of its value";
  return find_value_fault(types, type);
}

}  // namespace lockstep::ir
