#include "oracle/solver/query.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/expr/floats.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::oracle {
namespace {

using expr::Node;
using enum expr::Operation;

/// A codec with more values than this is worth leaving uninterpreted.
constexpr size_t few_values = 256;

std::string_view smt_name(expr::Operation operation) {
  switch (operation) {
    case Not: return "bvnot";
    case Negate: return "bvneg";
    case Add: return "bvadd";
    case Subtract: return "bvsub";
    case Multiply: return "bvmul";
    case UnsignedDivide: return "bvudiv";
    case And: return "bvand";
    case Or: return "bvor";
    case Xor: return "bvxor";
    case ShiftLeft: return "bvshl";
    case ShiftRight: return "bvlshr";
    case ShiftRightSigned: return "bvashr";
    case Concatenate: return "concat";
    case Equal: return "=";
    case UnsignedLess: return "bvult";
    case SignedLess: return "bvslt";
    default: return "";
  }
}

std::string number(uint64_t value, unsigned width) { return fmt::format("(_ bv{} {})", value, width); }

class QueryWriter {
 public:
  QueryWriter(const Formula& formula, const tables::TargetTables& tables, Precision precision)
      : formula_(formula), tables_(tables), precision_(precision), names_(formula.nodes().size()) {}

  Query write(Term claim) && {
    const std::string& name = name_of(claim);
    query_.text +=
        fmt::format("(assert\n{}(and (= {} #b1)\n{}){})\n", bindings_, name, constraints_, std::string(depth_, ')'));
    return std::move(query_);
  }

 private:
  const std::string& name_of(Term term) {
    std::string& name = names_[term];
    if (!name.empty()) return name;
    const Node& node = formula_[term];
    if (node.operation == Constant) return name = number(node.constant, node.width);
    std::vector<std::string_view> arguments;
    arguments.reserve(node.arguments.size());
    for (size_t which = 0; which < argument_count(node.operation); ++which)
      arguments.emplace_back(name_of(node.arguments[which]));
    name = node.operation == Input ? fmt::format("v{}", query_.variables.size()) : fmt::format("t{}", named_++);
    const std::string body = define(node, arguments);
    if (body.empty()) {
      query_.text += fmt::format("(declare-const {} (_ BitVec {}))\n", name, node.width);
      constrain(term);
    } else {
      // Z3 takes quadratic time over a chain of define-fun.
      bindings_ += fmt::format("(let (({} {}))\n", name, body);
      ++depth_;
    }
    return name;
  }

  bool leaves_out(const Node& node) const {
    if (precision_ == Precision::Exact) return false;
    if (node.operation == Load) return tables_.codecs[node.constant].by_value.count > few_values;
    return (node.operation == Multiply || node.operation == UnsignedDivide) && !formula_.value(node.arguments[1]);
  }

  /// Empty for a variable, and for what is left uninterpreted.
  std::string define(const Node& node, const std::vector<std::string_view>& arguments) {
    if (leaves_out(node)) {
      query_.is_abstract = true;
      return "";
    }
    const unsigned added = node.width - formula_.width(node.arguments[0]);
    const std::string call = fmt::format("({} {})", smt_name(node.operation), fmt::join(arguments, " "));
    switch (node.operation) {
      case ZeroExtend: return fmt::format("((_ zero_extend {}) {})", added, arguments[0]);
      case SignExtend: return fmt::format("((_ sign_extend {}) {})", added, arguments[0]);
      case Slice:
        return fmt::format("((_ extract {} {}) {})", node.constant + node.width - 1, node.constant, arguments[0]);
      case Select: return fmt::format("(ite (= {} #b1) {} {})", arguments[0], arguments[1], arguments[2]);
      case Load: return fmt::format("(ite {} #b1 #b0)", membership(tables_.codecs[node.constant], arguments[0]));
      case Equal:
      case UnsignedLess:
      case SignedLess: return fmt::format("(ite {} #b1 #b0)", call);
      default: return smt_name(node.operation).empty() ? "" : call;
    }
  }

  std::string membership(const tables::CodecRow& codec, std::string_view value) const {
    std::string text = "(or false";
    for (const tables::CodecEntry& entry : codec.by_value.of(tables_.codec_entries)) {
      text += fmt::format(" (= {} {})", value, number(entry.value, 64));
    }
    return text + ")";
  }

  std::string is_nan(Term term) const {
    const unsigned width = formula_.width(term);
    return fmt::format("(bvugt ((_ extract {} 0) {}) {})", width - 2, names_[term],
                       number(low_mask(width - 1) & ~low_mask(expr::fraction_bits(width)), width - 1));
  }

  /// An uninterpreted operation gives equal results for equal arguments.
  void constrain(Term term) {
    const Node& node = formula_[term];
    if (node.operation == Input) return query_.variables.push_back(node.constant);
    const size_t count = argument_count(node.operation);
    for (const Term earlier : uninterpreted_) {
      const Node& other = formula_[earlier];
      if (other.operation != node.operation || other.width != node.width || other.constant != node.constant ||
          formula_.width(other.arguments[0]) != formula_.width(node.arguments[0])) {
        continue;
      }
      const bool commutes =
          node.operation == Multiply || node.operation == FloatAdd || node.operation == FloatMultiply || count == 3;
      for (size_t swap = 0; swap < (commutes ? 2 : 1); ++swap) {
        constraints_ += "(=> (and";
        for (size_t which = 0; which < count; ++which) {
          constraints_ += fmt::format(" (= {} {})", names_[node.arguments[which]],
                                      names_[other.arguments[which < 2 ? which ^ swap : which]]);
        }
        constraints_ += fmt::format(") (= {} {}))\n", names_[term], names_[earlier]);
      }
    }
    uninterpreted_.push_back(term);
    const bool passes_nans =
        (node.operation >= FloatSquareRoot && node.operation <= FloatConvert) || node.operation >= FloatAdd;
    for (size_t which = 0; passes_nans && which < count; ++which) {
      constraints_ += fmt::format("(=> {} {})\n", is_nan(node.arguments[which]), is_nan(term));
    }
  }

  const Formula& formula_;
  const tables::TargetTables& tables_;
  const Precision precision_;
  std::vector<std::string> names_;
  size_t named_ = 0;
  std::string bindings_;
  size_t depth_ = 0;
  std::string constraints_;
  std::vector<Term> uninterpreted_;
  Query query_;
};

}  // namespace

Query write_query(const Formula& formula, const tables::TargetTables& tables, Term claim, Precision precision) {
  return QueryWriter(formula, tables, precision).write(claim);
}

}  // namespace lockstep::oracle
