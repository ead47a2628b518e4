#include <stdexcept>

#include "backend/isel/gisel/legalizer.hpp"

namespace lockstep::isel::gisel {
namespace {

using enum Generic;
using ir::Predicate;

class Narrower {
 public:
  explicit Narrower(Legalizer& legalizer) : build_(legalizer) {}

  Registers narrow(const Operation& operation) {
    switch (operation.opcode) {
      case And:
      case Or:
      case Xor:
      case Select: return part_by_part(operation);
      case Add: return add(build_.parts(operation[0]), build_.parts(operation[1]));
      case Sub: return subtract(build_.parts(operation[0]), build_.parts(operation[1]));
      case Mul: return multiply(build_.parts(operation[0]), build_.parts(operation[1]));
      case Shl:
      case LShr:
      case AShr: return shift(operation);
      case ICmp: return {compare(operation)};
      case Trunc: return truncate(operation[0], operation.type);
      case AnyExt:
      case ZExt:
      case SExt: return extend(operation[0], operation.opcode, part_count(operation.type));
      case Ctlz:
      case Cttz:
      case Ctpop: return extend(count_bits(operation), ZExt, part_count(operation.type));
      case ByteSwap:
      case BitReverse: return reverse(operation);
      case ExtractPart: return {build_.parts(operation[0]).at(operation.inputs[1].value)};
      case Bitcast: return reinterpret(operation);
      case Load:
      case Store: return access_memory(operation);
      case CompareExchange: return compare_exchange(operation);
      default:
        throw std::logic_error("no way to narrow " +
                               std::string(tables::generic_names[opcode_of(operation.opcode).index].record));
    }
  }

 private:
  Register word(int64_t value) { return build_.constant(i64, value); }
  Register as_word(Register truth) { return build_.resize(truth, i64, ZExt); }

  Registers extend(Register value, Generic extension, size_t count) {
    Registers parts = build_.parts(value);
    parts.back() = build_.resize(build_.top_part(value, extension), i64, extension);
    if (parts.size() < count) parts.resize(count, extension == SExt ? build_.binary(AShr, parts.back(), 63) : word(0));
    return parts;
  }

  Registers cleaned(Register value, Generic extension) { return extend(value, extension, 0); }

  Registers truncate(Register value, ValueType type) {
    Registers parts = build_.parts(value);
    parts.resize(part_count(type));
    parts.front() = build_.resize(parts.front(), register_type(type), AnyExt);
    return parts;
  }

  Registers part_by_part(const Operation& operation) {
    Registers parts;
    for (size_t index = 0; index < part_count(operation.type); ++index) {
      const auto input = [&](size_t which) { return build_.part(operation[which], index); };
      parts.push_back(operation.opcode == Select ? build_.select(operation[0], input(1), input(2))
                                                 : build_.binary(operation.opcode, input(0), input(1)));
    }
    return parts;
  }

  /// `carry`, false for none, is updated unless this is the last column.
  Register add_column(Generic step, Register left, Register right, Register& carry, bool is_last) {
    const Register partial = build_.binary(step, left, right);
    const Register total = carry ? build_.binary(step, partial, as_word(carry)) : partial;
    if (is_last) return total;
    const auto wrapped = [&](Register before, Register after) {
      return build_.compare(step == Add ? Predicate::Ult : Predicate::Ugt, after, before);
    };
    const Register first = wrapped(left, partial);
    carry = carry ? build_.binary(Or, first, wrapped(partial, total)) : first;
    return total;
  }

  Registers ripple(Generic step, Registers left, const Registers& right) {
    Register carry;
    for (size_t index = 0; index < left.size(); ++index) {
      left[index] = add_column(step, left[index], right[index], carry, index + 1 == left.size());
    }
    return left;
  }

  Registers add(const Registers& left, const Registers& right) { return ripple(Add, left, right); }
  Registers subtract(const Registers& left, const Registers& right) { return ripple(Sub, left, right); }

  // Long multiplication. A product of two words plus two more words still fits in two.
  Registers multiply(const Registers& left, const Registers& right) {
    Registers total(left.size());
    for (size_t row = 0; row < left.size(); ++row) {
      Register carry;
      for (size_t column = row; column < left.size(); ++column) {
        const bool is_last = column + 1 == left.size();
        Register low = build_.binary(Mul, left[row], right[column - row]);
        Register high = is_last ? Register() : build_.binary(UMulHigh, left[row], right[column - row]);
        for (const Register addend : {carry, total[column]}) {
          if (!addend) continue;
          Register overflow;
          low = add_column(Add, low, addend, overflow, is_last);
          if (overflow) high = build_.binary(Add, high, as_word(overflow));
        }
        total[column] = low;
        carry = high;
      }
    }
    return total;
  }

  Registers shift(const Operation& operation) {
    const bool is_left = operation.opcode == Shl;
    const Registers parts = cleaned(operation[0], is_left ? AnyExt : operation.opcode == AShr ? SExt : ZExt);
    const Register fill = operation.opcode == AShr ? build_.binary(AShr, parts.back(), 63) : word(0);
    const std::optional<uint64_t> amount = build_.known_amount(operation[1]);
    return amount ? shift_by_constant(parts, is_left, *amount % operation.type.bits, fill)
                  : shift_by_variable(parts, is_left, build_.part(operation[1]), fill);
  }

  static Register word_at(const Registers& parts, int64_t index, Register fill) {
    return index >= 0 && index < std::ssize(parts) ? parts[index] : fill;
  }

  Registers shift_by_constant(const Registers& parts, bool is_left, int64_t amount, Register fill) {
    Registers shifted;
    for (int64_t index = 0; index < std::ssize(parts); ++index) {
      const int64_t source_bit = 64 * index + (is_left ? -amount : amount);
      const Register low = word_at(parts, source_bit >> 6, fill);
      const Register high = word_at(parts, (source_bit >> 6) + 1, fill);
      shifted.push_back((source_bit & 63) == 0 ? low
                                               : build_.build(FunnelRight, i64, {high, low, word(source_bit & 63)}));
    }
    return shifted;
  }

  // Shifts within words by the low six bits of the amount, then moves whole words for each higher bit that is set.
  Registers shift_by_variable(const Registers& parts, bool is_left, Register amount, Register fill) {
    Registers shifted;
    for (int64_t index = 0; index < std::ssize(parts); ++index) {
      shifted.push_back(is_left
                            ? build_.build(FunnelLeft, i64, {parts[index], word_at(parts, index - 1, fill), amount})
                            : build_.build(FunnelRight, i64, {word_at(parts, index + 1, fill), parts[index], amount}));
    }
    for (int64_t step = 1; step < std::ssize(parts); step *= 2) {
      const Register moves = build_.compare(Predicate::Ne, build_.binary(And, amount, 64 * step), 0);
      const Registers before = shifted;
      for (int64_t index = 0; index < std::ssize(parts); ++index) {
        shifted[index] =
            build_.select(moves, word_at(before, is_left ? index - step : index + step, fill), before[index]);
      }
    }
    return shifted;
  }

  Register compare(const Operation& operation) {
    const Predicate predicate = operation.predicate();
    const Registers left = cleaned(operation[0], is_signed(predicate) ? SExt : ZExt);
    const Registers right = cleaned(operation[1], is_signed(predicate) ? SExt : ZExt);
    if (is_equality(predicate)) {
      Register difference = build_.binary(Xor, left[0], right[0]);
      for (size_t index = 1; index < left.size(); ++index) {
        difference = build_.binary(Or, difference, build_.binary(Xor, left[index], right[index]));
      }
      return build_.compare(predicate, difference, 0);
    }
    // The highest pair of words that differ decides.
    Register answer = build_.compare(as_unsigned(predicate), left[0], right[0]);
    for (size_t index = 1; index < left.size(); ++index) {
      const Register here =
          build_.compare(index + 1 == left.size() ? predicate : as_unsigned(predicate), left[index], right[index]);
      answer = build_.select(build_.compare(Predicate::Eq, left[index], right[index]), answer, here);
    }
    return answer;
  }

  Register count_bits(const Operation& operation) {
    const Registers parts = cleaned(operation[0], ZExt);
    const int64_t width = operation.type.bits;
    const int64_t count = std::ssize(parts);
    Register total = word(operation.opcode == Ctpop ? 0 : width);
    for (int64_t step = 0; step < count; ++step) {
      // The word that has the last say is the lowest for trailing zeros, and the highest for leading ones.
      const int64_t index = operation.opcode == Cttz ? count - 1 - step : step;
      const Register within = build_.build(operation.opcode, i64, {parts[index]});
      if (operation.opcode == Ctpop) {
        total = build_.binary(Add, total, within);
        continue;
      }
      const Register here = build_.offset(within, operation.opcode == Cttz ? 64 * index : width - 64 * (index + 1));
      total = build_.select(build_.compare(Predicate::Ne, parts[index], 0), here, total);
    }
    return total;
  }

  Registers reverse(const Operation& operation) {
    Registers parts = build_.parts(operation[0]);
    std::ranges::reverse(parts);
    for (Register& part : parts) part = build_.build(operation.opcode, i64, {part});
    return shift_by_constant(parts, false, 64 * std::ssize(parts) - operation.type.bits, word(0));
  }

  Registers reinterpret(const Operation& operation) {
    if (operation.type.is_float()) return {build_.merge(operation.type, build_.parts(operation[0]))};
    const auto half = [&](int64_t index) {
      return build_.build(ExtractPart, i64, {operation[0], mir::Operand::immediate(index)});
    };
    return {half(0), half(1)};
  }

  Registers access_memory(const Operation& operation) {
    const bool is_load = operation.opcode == Load;
    const ValueType type = is_load ? operation.type : operation.input_type;
    Registers parts = is_load ? Registers(part_count(type)) : cleaned(operation[0], type.bits % 8 == 0 ? AnyExt : ZExt);
    for (size_t index = 0; index < parts.size(); ++index) {
      const mir::MemoryAccess access{static_cast<uint8_t>(std::min<uint64_t>(divide_up(type.bits, 8) - 8 * index, 8)),
                                     operation.memory.is_ordered};
      if (is_load) {
        parts[index] = build_.load_bytes(i64, operation[0], 8 * index, access);
      } else {
        build_.store_bytes(parts[index], operation[1], 8 * index, access);
      }
    }
    return parts;
  }

  Registers compare_exchange(const Operation& operation) {
    Registers old{build_.add_register(i64), build_.add_register(i64)};
    std::vector operands{mir::Operand::def(old[0]), mir::Operand::def(old[1]), operation.inputs[0]};
    for (const Register value : {operation[1], operation[2]}) {
      for (const Register part : build_.parts(value)) operands.push_back(mir::Operand::use(part));
    }
    build_.emit(build_.target.compare_exchange_pair, operands, operation.memory);
    return old;
  }

  Legalizer& build_;
};

}  // namespace

Registers narrow_scalar(Legalizer& legalizer, const Operation& operation) {
  return Narrower(legalizer).narrow(operation);
}

}  // namespace lockstep::isel::gisel
