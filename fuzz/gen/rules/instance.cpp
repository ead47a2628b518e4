#include "fuzz/gen/rules/instance.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "fuzz/gen/constants.hpp"

namespace lockstep::fuzz::gen {
namespace {

using enum Generic;
using tables::Test;

constexpr unsigned trials_per_immediate = 500;
constexpr unsigned trials_per_guard = 2000;
constexpr int64_t first_integer_predicate = 32;

bool is_among(Generic operation, std::initializer_list<Generic> set) { return std::ranges::count(set, operation) != 0; }

bool gives_truth(Generic operation) {
  return operation == ICmp || operation == FCmp || (operation >= UAddOverflows && operation <= SMulOverflows);
}

/// The inputs after this many are immediates, slots, symbols or blocks.
size_t value_input_count(Generic operation) {
  if (operation <= GlobalValue) return 0;
  if (is_among(operation, {SExtInReg, ExtractPart, SplatLane, ExtractLane, ReverseLanes, BranchIf})) return 1;
  const bool has_two =
      is_among(operation, {ICmp, FCmp, ICmpMask, FCmpMask, InsertLane, CopyLane, Permute, ByteWindow, Crc32, Crc32C});
  return has_two ? 2 : SIZE_MAX;
}

Type type_from(tables::ValueType type) {
  return (type.is_float() ? floating(type.bits) : integer(type.bits)).with_lanes(type.lanes);
}

class Instantiator {
 public:
  Instantiator(const tables::TargetTables& tables, tables::RuleId rule, Random& random,
               std::span<const __uint128_t> values)
      : tables_(tables),
        rows_(tables.selection[rule].pattern.of(tables.selection.pattern_nodes)),
        random_(random),
        values_(values) {}

  std::optional<Instance> run() {
    if (std::ranges::any_of(rows_, [](const auto& row) { return row.opcode && !is_generic(row.opcode); })) return {};
    const std::optional<int64_t> guard = find(rows_.front(), Test::Guard);
    add_term(i64);
    for (unsigned trial = 0; trial < trials_per_guard; ++trial) {
      if (!std::ranges::all_of(holes_, [&](const Hole& hole) { return fill(hole); })) return {};
      if (!guard || holds(*guard, captured_)) return std::move(terms_);
      // A guard relates the immediates, so from here on each may be made from another.
      if (holes_.size() < 2) continue;
      relates_ = true;
      std::swap(holes_.front(), holes_[random_.below(holes_.size())]);
    }
    return {};
  }

 private:
  /// An immediate to be chosen.
  struct Hole {
    size_t term;
    size_t index;
    const tables::PatternNode* row;
  };

  std::span<const tables::PatternCondition> conditions_of(const tables::PatternNode& row) const {
    return row.conditions.of(tables_.selection.pattern_conditions);
  }

  std::optional<int64_t> find(const tables::PatternNode& row, Test test) const {
    const auto conditions = conditions_of(row);
    const auto found = std::ranges::find(conditions, test, &tables::PatternCondition::test);
    return found == conditions.end() ? std::nullopt : std::optional(found->value);
  }

  bool holds(int64_t condition, std::span<const int64_t> inputs) const {
    return tables_.evaluate(tables_.selection.conditions[condition].expression, inputs) != 0;
  }

  /// A rule does not test a type that follows from the operation, or from a type that it has tested.
  Type implied_type(const Term& user, size_t index) const {
    const Generic operation = *user.operation;
    if (index == 0 && is_among(operation, {Select, BranchIf, Crc32, Crc32C})) return i32;
    if (is_among(operation, {Load, SExtLoad, ZExtLoad, Store, Merge})) return i64;
    if (operation == (index == 0 ? Lookup : LookupOr) && index <= 1) return i8.with_lanes(16);
    const bool follows_first = gives_truth(operation) || is_among(operation, {FCmpMask, UMulLong, SMulLong});
    return follows_first && index > 0 ? terms_[user.inputs[0]].type : user.type;
  }

  size_t add_term(Type type) {
    const tables::PatternNode& row = rows_[next_row_++];
    if (const std::optional<int64_t> same = find(row, Test::Same); same && !row.opcode) return captured_terms_[*same];
    const size_t index = terms_.size();
    if (row.capture >= 0) captured_terms_[row.capture] = index;
    const std::optional<int64_t> tested = find(row, Test::Type);
    terms_.push_back({.type = tested ? type_from(tables::type_from_key(*tested)) : type,
                      .bytes = static_cast<unsigned>(find(row, Test::MemorySize).value_or(0))});
    if (!values_.empty()) terms_[index].value = values_[next_row_ - 1];
    if (!row.opcode) return index;

    const Generic operation = as_generic(row.opcode);
    terms_[index].operation = operation;
    if (gives_truth(operation) || operation == Crc32 || operation == Crc32C) terms_[index].type = i32;
    if (is_among(operation, {FrameIndex, GlobalValue, ExtractPart})) terms_[index].type = i64;
    for (size_t input = 0; input < row.input_count; ++input) {
      if (input < value_input_count(operation)) {
        const size_t term = add_term(implied_type(terms_[index], input));
        terms_[index].inputs.push_back(term);
      } else {
        holes_.push_back({index, terms_[index].immediates.size(), &rows_[next_row_++]});
        terms_[index].immediates.push_back(0);
      }
    }
    return index;
  }

  /// What goes with another immediate of the rule, as a mask does with its complement or with a shift.
  int64_t choose_relative(unsigned width) {
    const Hole& hole = holes_[random_.below(holes_.size())];
    const uint64_t other = terms_[hole.term].immediates[hole.index];
    const uint64_t run = low_mask(1 + random_.below(width)) << other % width;
    const std::array<uint64_t, 8> relatives = {
        other, ~other, ~other, -other, run, run, width - other, static_cast<uint64_t>(std::countr_zero(other))};
    return sign_extend(random_.pick(relatives), width);
  }

  int64_t choose_constant(const Term& term, const tables::PatternNode& row) {
    const unsigned width = std::min(term.type.width, 64U);
    if (term.operation == FConstant) return static_cast<int64_t>(choose_float(width, random_).low());
    if (relates_ && !random_.one_in(3)) return choose_relative(width);
    if (const std::optional<int64_t> codec_id = find(row, Test::Encodable)) {
      const tables::CodecRow& codec = tables_[tables::CodecId(*codec_id)];
      const uint64_t count = legal_value_count(tables_, codec);
      const uint64_t from_end = random_.below(random_.one_in(2) ? count : std::min<uint64_t>(count, 3));
      return sign_extend(legal_value(tables_, codec, random_.one_in(2) ? from_end : count - 1 - from_end), width);
    }
    return random_.one_in(3) ? sign_extend(random_.below(width + 1), width)
                             : choose_integer(width, {}, random_).signed_low();
  }

  /// Among those that the operation can have at all.
  int64_t choose_immediate(const Term& term, const tables::PatternNode& row) {
    const Type input = term.inputs.empty() ? term.type : terms_[term.inputs[0]].type;
    switch (*term.operation) {
      case Constant:
      case FConstant: return choose_constant(term, row);
      case ICmp:
      case ICmpMask: return random_.between(first_integer_predicate, first_integer_predicate + 9);
      case FCmp:
      case FCmpMask: return random_.between(0, 15);
      case SExtInReg: return random_.one_in(2) ? 8 << random_.below(2) : random_.between(1, input.width - 1);
      case ExtractPart: return random_.between(0, 1);
      case Permute: return random_.between(0, static_cast<int64_t>(tables::Permutation::TransposeOdd));
      case ReverseLanes: return 16 << random_.below(3);
      case Crc32:
      case Crc32C: return 1 << random_.below(4);
      default: return static_cast<int64_t>(random_.below(input.lanes));
    }
  }

  bool accepts(const tables::PatternNode& row, int64_t value) const {
    return std::ranges::all_of(conditions_of(row), [&](const tables::PatternCondition& condition) {
      if (condition.test == Test::Encodable) return can_encode(tables_, tables::CodecId(condition.value), value);
      return condition.test != Test::Predicate || holds(condition.value, {&value, 1});
    });
  }

  bool fill(const Hole& hole) {
    Term& term = terms_[hole.term];
    std::optional<int64_t> value = find(*hole.row, Test::Literal);
    if (!value && !values_.empty()) value = static_cast<int64_t>(values_[hole.row - rows_.data()]);
    if (const std::optional<int64_t> same = find(*hole.row, Test::Same)) value = captured_[*same];
    for (unsigned trial = 0; !value && trial < trials_per_immediate; ++trial) {
      if (const int64_t candidate = choose_immediate(term, *hole.row); accepts(*hole.row, candidate)) value = candidate;
    }
    if (hole.row->capture >= 0) captured_[hole.row->capture] = value.value_or(0);
    term.immediates[hole.index] = value.value_or(0);
    return value.has_value();
  }

  const tables::TargetTables& tables_;
  std::span<const tables::PatternNode> rows_;
  Random& random_;
  std::span<const __uint128_t> values_;
  size_t next_row_ = 0;
  bool relates_ = false;
  Instance terms_;
  std::vector<Hole> holes_;
  std::array<size_t, tables::max_captures> captured_terms_{};
  std::array<int64_t, tables::max_captures> captured_{};
};

/// Another operation of the same operands and result, if there is one that is easily taken for it.
Generic choose_sibling(Generic operation, Random& random) {
  constexpr std::pair<Generic, Generic> families[] = {{Add, Mul},   {And, Xor},   {Shl, AShr},
                                                      {UDiv, SRem}, {ZExt, SExt}, {SExtLoad, ZExtLoad},
                                                      {SMin, UMax}, {FAdd, FMul}, {UMulLong, SMulLong}};
  for (const auto& [first, last] : families) {
    if (operation < first || operation > last) continue;
    return static_cast<Generic>(random.between(static_cast<int64_t>(first), static_cast<int64_t>(last)));
  }
  return operation;
}

}  // namespace

std::optional<Instance> instantiate(const tables::TargetTables& tables, tables::RuleId rule, Random& random,
                                    std::span<const __uint128_t> values) {
  return Instantiator(tables, rule, random, values).run();
}

void spoil(Instance& instance, Random& random) {
  std::vector<Term*> nodes;
  for (Term& term : instance) {
    if (term.operation) nodes.push_back(&term);
  }
  Term& term = *random.pick(nodes);
  if (term.operation == Constant) {
    const uint64_t value = term.immediates[0];
    const uint64_t step = uint64_t{1} << random.below(random.one_in(2) ? 5 : term.type.width);
    const uint64_t near = random.pick(std::array{value + 1, value - 1, value + step, value - step, -value, ~value});
    term.immediates[0] = sign_extend(near, std::min(term.type.width, 64U));
  } else if (term.operation == FConstant) {
    term.immediates[0] ^= static_cast<int64_t>(uint64_t{1} << random.below(std::min(term.type.width, 64U)));
  } else if (&term != instance.data() && random.one_in(2)) {
    term.is_shared = true;
  } else if (term.operation == ICmp || term.operation == ICmpMask) {
    term.immediates[0] = random.between(first_integer_predicate, first_integer_predicate + 9);
  } else if (term.inputs.size() == 2 && *term.operation <= Xor && random.one_in(2)) {
    std::swap(term.inputs[0], term.inputs[1]);
  } else {
    term.operation = choose_sibling(*term.operation, random);
  }
}

}  // namespace lockstep::fuzz::gen
