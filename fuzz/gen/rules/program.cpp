// The leaves are computed in the entry block and the pattern in the next, where no selector looks through them.
//
// An address must have the shape that the pattern says and still land in an object. So its other parts are computed
// first, and its base is the object's address less those parts, hidden behind a volatile store and load.

#include "fuzz/gen/rules/program.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "fuzz/gen/addresses.hpp"
#include "fuzz/gen/entry.hpp"
#include "fuzz/gen/rules/operations.hpp"
#include "fuzz/gen/statements.hpp"
#include "fuzz/gen/tiny.hpp"

namespace lockstep::fuzz {
namespace gen {
namespace {

using enum Generic;

constexpr unsigned attempts = 4;
constexpr int64_t farthest_in_frame = 1 << 17;
constexpr unsigned slot_bytes = 16;

void write_trap(FunctionWriter& writer) {
  const Value value = writer.variable(i32);
  const Value traps = writer.compare("eq", value, writer.constant(i32));
  const std::array blocks = {writer.new_block(), writer.new_block()};
  writer.emit("br {:t}, label %b{}, label %b{}", traps, blocks[0], blocks[1]);
  writer.start(blocks[0]);
  writer.call_intrinsic("void", "trap", {});
  writer.emit("unreachable");
  writer.start(blocks[1]);
  writer.publish(value);
}

/// A root that has too many side conditions to be written from its pattern is left to the statement that knows them.
auto statement_for(Generic root) -> void (*)(FunctionWriter&) {
  if (root >= AtomicLoad && root <= Barrier) return write_atomic;
  if (root >= StackAlloc && root <= StackRestore) return write_stack_scope;
  switch (root) {
    case GlobalValue: return write_load;
    case Prefetch: return write_pointer_arithmetic;
    case Trap: return write_trap;
    case Branch: return write_branch;
    case BranchIndirect: return write_indirect_branch;
    case BranchTable: return write_switch;
    default: return nullptr;
  }
}

class InstanceWriter {
 public:
  InstanceWriter(FunctionWriter& writer, Instance instance)
      : writer_(writer), random_(writer.random), terms_(std::move(instance)), values_(terms_.size()) {}

  /// False if some node has no IR.
  bool write() {
    for (const Term& user : terms_) {
      for (size_t position = 0; position < user.inputs.size(); ++position) add_leaf(user, position);
    }
    if (!random_.one_in(8)) {
      const Label next = writer_.new_block();
      writer_.emit("br label %b{}", next);
      writer_.start(next);
    }
    write_root();
    return is_written_;
  }

 private:
  /// One place in memory, by the pattern's address and by a plain one.
  struct Place {
    Value patterned;
    Value plain;
  };

  /// Most often not one that the instance has already: with equal operands, a rule that confuses them would pass.
  Value another_integer(Type type) {
    Value value = writer_.variable(type);
    if (taken_.insert(value.text).second || random_.one_in(8)) return value;
    return writer_.binary("xor", value, writer_.literal(type, static_cast<int64_t>(random_.next())));
  }

  Value any_value(Type type) {
    if (type.lanes == 0 && !type.is_float()) return another_integer(type);
    if (type.lanes == 0)
      return writer_.with_exact_bits(writer_.convert(another_integer(integer(std::min(type.width, 64U))), type));
    const Type whole = integer(type.bits());
    Value bits = another_integer(i64);
    if (whole != i64) bits = *write_operation(writer_, {Merge, whole}, std::array{bits, another_integer(i64)});
    if (!type.is_float() || random_.one_in(2)) return writer_.cast("bitcast", bits, type);
    return modest_floats(writer_.cast("bitcast", bits, integer(type.width).with_lanes(type.lanes)), type);
  }

  /// Positive, with fractions, and small enough for any integer type.
  Value modest_floats(const Value& integers, Type type) {
    const Value low = writer_.binary("and", integers, repeat(writer_, integers.type, 0xfffff));
    return writer_.binary("fdiv", writer_.cast("uitofp", low, type),
                          writer_.cast("uitofp", repeat(writer_, low.type, 8), type));
  }

  Value given_value(Type type, __uint128_t bits) {
    // A rule may be wrong only where the upper half of the register is not zero.
    if (type == i32)
      return writer_.cast("trunc", given_value(i64, (bits & UINT32_MAX) | (random_.next() | 1) << 32), type);
    const std::array words = {static_cast<uint64_t>(bits), static_cast<uint64_t>(bits >> 64)};
    const Value hidden = hide(writer_.literal(ir::WideInt(type.bits(), words)));
    return hidden.type == type ? hidden : writer_.cast("bitcast", hidden, type);
  }

  void add_leaf(const Term& user, size_t position) {
    const size_t leaf = user.inputs[position];
    if (terms_[leaf].operation || values_[leaf]) return;
    const Type type = terms_[leaf].type;
    if (terms_[leaf].value) {
      values_[leaf] = given_value(type, *terms_[leaf].value);
      return;
    }
    Value value = any_value(type);
    if (position == 1 && user.operation >= Shl && user.operation <= AShr) {
      value = writer_.binary("and", value, repeat(writer_, type, type.width - 1));
    } else if (user.operation == (position == 1 ? Lookup : LookupOr) && position != 0) {
      value = writer_.binary("and", value, repeat(writer_, type, 31));
    }
    values_[leaf] = value;
  }

  Value value_of(size_t index) {
    if (values_[index]) return *values_[index];
    const Term& term = terms_[index];
    if (term.operation >= Load && term.operation <= ZExtLoad) {
      values_[index] = load(term);
    } else {
      std::vector<Value> inputs;
      for (const size_t input : term.inputs) {
        const bool is_condition = term.operation == Select && inputs.empty();
        inputs.push_back(resize(writer_, value_of(input), is_condition ? boolean : terms_[input].type));
      }
      values_[index] = write_operation(writer_, term, inputs);
    }
    is_written_ &= values_[index].has_value();
    if (!values_[index]) values_[index] = {term.type, "zeroinitializer"};
    if (term.is_shared) observe(*values_[index]);
    return *values_[index];
  }

  void observe(Value value) {
    if (value.type.lanes == 0) return writer_.publish(value);
    if (value.type.is_float())
      value = writer_.select(writer_.compare("ord", value, value), value, repeat(writer_, value.type, 0));
    writer_.publish(writer_.cast("bitcast", value, integer(value.type.bits())));
  }

  Value hide(const Value& value) {
    const Value slot = allocate(writer_, value.type.name(), slot_bytes);
    writer_.emit("store volatile {:t}, {:t}", value, slot);
    return writer_.compute(value.type, "load volatile {}, {:t}", value.type, slot);
  }

  Value offset_by(const Value& address, const Value& bytes) {
    return writer_.compute(pointer, "getelementptr i8, {:t}, {:t}", address, bytes);
  }

  bool is_base(size_t index) const { return !terms_[index].operation || terms_[index].operation == FrameIndex; }

  Place locate(size_t address, unsigned bytes) {
    const Term& sum = terms_[address];
    const bool has_offset =
        sum.operation == Add && std::ranges::any_of(sum.inputs, [&](size_t input) { return is_base(input); });
    const bool is_base_first = !has_offset || is_base(sum.inputs[0]);
    const size_t base = has_offset ? sum.inputs[is_base_first ? 0 : 1] : address;
    const Term* const rest = has_offset ? &terms_[sum.inputs[is_base_first ? 1 : 0]] : nullptr;
    const Value offset = has_offset ? resize(writer_, value_of(rest - terms_.data()), i64) : Value{i64, "0"};
    const int64_t known = !has_offset ? 0 : rest->operation == Constant ? rest->immediates[0] : -1;
    is_written_ &= is_base(base);

    Place place;
    if (terms_[base].operation == FrameIndex && known >= 0 && known < farthest_in_frame) {
      place.patterned = allocate(writer_, fmt::format("[{} x i8]", known + slot_bytes), slot_bytes);
      place.plain = hide(offset_by(hide(place.patterned), offset));
      writer_.emit("store {:t}, {:t}, align 1", any_value(integer(8 * slot_bytes)), place.plain);
    } else {
      place.plain = choose_address(writer_, {.size = bytes, .writes = true}).address;
      place.patterned =
          hide(has_offset ? offset_by(place.plain, writer_.binary("sub", {i64, "0"}, offset)) : place.plain);
    }
    if (has_offset && is_base_first) {
      place.patterned = offset_by(place.patterned, offset);
    } else if (has_offset) {
      place.patterned = writer_.cast(
          "inttoptr", writer_.binary("add", offset, writer_.cast("ptrtoint", place.patterned, i64)), pointer);
    }
    return place;
  }

  static Type accessed_type(Type type, unsigned bytes) {
    return bytes != 0 && bytes < type.bytes() && type.is_integer() && type.lanes == 0 ? integer(8 * bytes) : type;
  }

  Value load_from(const Value& address, Type type) {
    return writer_.compute(type, "load {}, {:t}, align 1", type, address);
  }

  Value load(const Term& term) {
    const Type type = accessed_type(term.type, term.bytes);
    const Place place = locate(term.inputs[0], type.bytes());
    if (term.value) writer_.emit("store {:t}, {:t}, align 1", given_value(type, *term.value), place.plain);
    const Value loaded = load_from(place.patterned, type);
    return resize(writer_, loaded, term.type, term.operation == SExtLoad ? "sext" : "zext");
  }

  void store(Value value, unsigned bytes, size_t address) {
    value = resize(writer_, value, accessed_type(value.type, bytes));
    const Place place = locate(address, value.type.bytes());
    writer_.emit("store {:t}, {:t}, align 1", value, bytes == 0 ? hide(place.patterned) : place.patterned);
    observe(load_from(place.plain, value.type));
  }

  void write_root() {
    const Term& root = terms_.front();
    if (root.operation == Store) {
      const Type stored = terms_[root.inputs[0]].type;
      return store(resize(writer_, value_of(root.inputs[0]), stored), root.bytes == 0 ? stored.bytes() : root.bytes,
                   root.inputs[1]);
    }
    if (root.operation == BranchIf) {
      const Value condition = resize(writer_, value_of(root.inputs[0]), boolean);
      return observe(choose_by_branch(writer_, condition, {writer_.variable(i64), writer_.constant(i64)}));
    }
    if (std::ranges::count(terms_, FrameIndex, &Term::operation) != 0 && *root.operation < Load) {
      return store(any_value(i64), 0, 0);
    }
    Value result = value_of(0);
    // Nothing folds a constant that is subtracted from.
    if (root.inputs.empty())
      result = writer_.binary(root.type.is_float() ? "fsub" : "sub", result, any_value(root.type));
    observe(result);
  }

  FunctionWriter& writer_;
  Random& random_;
  Instance terms_;
  std::vector<std::optional<Value>> values_;
  std::set<std::string> taken_;
  bool is_written_ = true;
};

bool write_rule(FunctionWriter& writer, const tables::TargetTables& tables, tables::RuleId rule,
                std::span<const __uint128_t> values) {
  const tables::Opcode root = tables.selection.pattern_nodes[tables.selection[rule].pattern.first].opcode;
  if (const auto statement = statement_for(as_generic(root))) {
    statement(writer);
    return values.empty();
  }
  std::optional<Instance> instance = instantiate(tables, rule, writer.random, values);
  if (instance && values.empty() && writer.random.one_in(3)) spoil(*instance, writer.random);
  return instance && InstanceWriter(writer, std::move(*instance)).write();
}

}  // namespace
}  // namespace gen

std::optional<std::string> derive_program(const tables::TargetTables& tables, tables::RuleId rule, Random& random,
                                          std::span<const __uint128_t> values) {
  for (unsigned attempt = 0; attempt < gen::attempts; ++attempt) {
    gen::ModuleWriter module{.random = Random(random.next()), .is_partial = true, .widths = {32, 64}};
    module.enable(gen::Feature::Arithmetic);
    gen::EntryWriter writer(module);
    for (const unsigned width : {64, 64, 64, 32, 32}) writer.add_parameter(width);
    const gen::FunctionWriter::Mark start = writer.mark();
    if (!gen::write_rule(writer, tables, rule, values)) continue;
    if (auto text = writer.finish(writer.gather(start, writer.gathering_type(start)))) return text;
  }
  return std::nullopt;
}

}  // namespace lockstep::fuzz
