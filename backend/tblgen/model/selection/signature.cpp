#include "backend/tblgen/model/selection/signature.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lockstep::tblgen::selection {
namespace {

using ConstraintKind = TypeConstraint::Kind;

constexpr std::array<std::pair<std::string_view, ConstraintKind>, 6> unary_classes = {{
    {"SDTCisVT", ConstraintKind::Is},
    {"SDTCVecEltisVT", ConstraintKind::HasElement},
    {"SDTCisPtrTy", ConstraintKind::Pointer},
    {"SDTCisInt", ConstraintKind::Integer},
    {"SDTCisFP", ConstraintKind::Float},
    {"SDTCisVec", ConstraintKind::Vector},
}};

struct RelationClass {
  std::string_view name;
  std::string_view other_field;
  Relation relation;
};

constexpr std::array<RelationClass, 6> relation_classes = {{
    {"SDTCisSameAs", "OtherOperandNum", Relation::Same},
    {"SDTCisOpSmallerThanOp", "BigOperandNum", Relation::Smaller},
    {"SDTCisEltOfVec", "OtherOpNum", Relation::ElementOf},
    {"SDTCisSubVecOfVec", "OtherOpNum", Relation::SubVectorOf},
    {"SDTCisSameNumEltsAs", "OtherOperandNum", Relation::SameLanes},
    {"SDTCisSameSizeAs", "OtherOperandNum", Relation::SameSize},
}};

uint64_t bit(unsigned position) { return position < 64 ? uint64_t{1} << position : 0; }

bool lists(const Record& record, std::string_view field, std::string_view name) {
  return std::ranges::count(record.get_defs(field), name, &Record::name) != 0;
}

void add_constraint(Signature& signature, const Record& constraint) {
  const auto position = static_cast<unsigned>(constraint.get_int("OperandNum"));
  if (constraint.is_a("SDTCisImmediate")) signature.immediates |= bit(position);
  for (const auto& [name, kind] : unary_classes) {
    if (constraint.is_a(name)) signature.constraints.push_back({kind, position, constraint.find_def("VT")});
  }
  for (const RelationClass& each : relation_classes) {
    if (!constraint.is_a(each.name)) continue;
    const auto other = static_cast<unsigned>(constraint.get_int(each.other_field));
    signature.constraints.push_back({ConstraintKind::Related, position, nullptr, each.relation, other});
  }
}

void find_implied(Signature& signature) {
  signature.implied = signature.immediates;
  for (const TypeConstraint& constraint : signature.constraints) {
    const bool is_fixed = constraint.kind == ConstraintKind::Is && !constraint.type->bit_or("isOverloaded", false);
    if (is_fixed || constraint.kind == ConstraintKind::Pointer) signature.implied |= bit(constraint.position);
    if (constraint.kind != ConstraintKind::Related || constraint.relation != Relation::Same) continue;
    const auto [earlier, later] = std::minmax(constraint.position, constraint.other);
    // A matcher sees only the first result.
    if (earlier != later && (earlier == 0 || earlier >= signature.result_count)) signature.implied |= bit(later);
  }
}

}  // namespace

Signature node_signature(const Record& node) {
  const Record& profile = node.get_def("TypeProfile");
  Signature signature{static_cast<unsigned>(std::clamp<int64_t>(profile.get_int("NumResults"), 0, 255))};
  if (const int64_t count = profile.get_int("NumOperands"); count >= 0) signature.operand_count = count;
  for (const Record* constraint : profile.get_defs("Constraints")) add_constraint(signature, *constraint);
  signature.is_commutative = lists(node, "Properties", "SDNPCommutative");
  find_implied(signature);
  return signature;
}

Signature intrinsic_signature(const Record& intrinsic) {
  std::vector<const Record*> types = intrinsic.get_defs("RetTypes");
  Signature signature{static_cast<unsigned>(types.size())};
  for (const Record* type : intrinsic.get_defs("ParamTypes")) types.push_back(type);
  signature.operand_count = types.size() - signature.result_count;
  for (unsigned position = 0; position < types.size(); ++position) {
    if (types[position]->name == "llvm_vararg_ty") {
      signature.operand_count.reset();
    } else if (!types[position]->is_a("LLVMMatchType")) {
      // LLVM does not hold a pattern to a type that is derived from another, so neither do we.
      signature.constraints.push_back({ConstraintKind::Is, position, &types[position]->get_def("VT")});
    }
  }
  signature.is_commutative = lists(intrinsic, "IntrProperties", "Commutative");
  find_implied(signature);
  return signature;
}

}  // namespace lockstep::tblgen::selection
