// Changes one type, or one number of lanes, throughout a module, and mends the constants, casts and calls to suit.

#include <algorithm>
#include <set>

#include "backend/support/bits.hpp"
#include "fuzz/reduce/edits.hpp"
#include "fuzz/reduce/size.hpp"

namespace lockstep::fuzz {
namespace {

using ir::Opcode;
using ir::TypeId;
using ir::Value;
using ir::WideInt;

/// Either `from` gets another width, or vectors of `lanes` keep `kept_lanes` from `first_lane` on. One lane is a
/// scalar.
struct Retyping {
  TypeId from;
  unsigned to_width = 0;
  uint64_t lanes = 0;
  uint64_t kept_lanes = 0;
  uint64_t first_lane = 0;
  /// Whether a constant keeps its top bits and not its low ones.
  bool keeps_top = false;
};

/// Edges stay edges: the extremes, and the numbers near the width.
WideInt resize_constant(const WideInt& value, unsigned width, bool keeps_top, bool is_shift_amount) {
  const unsigned old_width = value.width();
  const uint64_t small = value.at_most(2 * old_width);
  if (value == WideInt::signed_min(old_width)) return WideInt::signed_min(width);
  if (value == WideInt::signed_max(old_width)) return WideInt::signed_max(width);
  if (small + 1 == old_width || small == old_width) return {width, small + width - old_width};
  if (is_shift_amount) return {width, keeps_top ? small * width / old_width : std::min<uint64_t>(small, width - 1)};
  if (!keeps_top) return value.sext(width);
  return width < old_width ? value.lshr(old_width - width).zext(width) : value.zext(width).shl(width - old_width);
}

class Retyper {
 public:
  Retyper(CaseFile& file, Retyping change)
      : file_(file), module_(file.module), types_(module_.types), change_(change) {}

  bool retype() {
    const std::vector<WideInt> arguments = raw_arguments(file_);
    // Which word to return is a question of the old width.
    for (const Site site : all_sites(module_)) {
      const ir::Function& function = module_[site.function];
      if (instruction(site).opcode != Opcode::LShr || instruction(site).type != change_.from) continue;
      const bool stays_wide = change_.to_width > 64;
      if (!stays_wide && is_glue(module_, function, site.instruction))
        replace(file_, site, function.operands(site.instruction)[0]);
    }
    const std::vector<Site> sites = all_sites(module_);
    for (const ir::FunctionId id : module_.functions.ids()) {
      if (module_[id].is_declaration()) continue;
      for (ir::Parameter& parameter : module_[id].parameters) parameter.type = map(parameter.type);
      set_signature(module_, id, map(module_.result_type(module_[id])), module_[module_[id].signature]);
    }
    for (const Site site : sites) instruction(site).type = map(instruction(site).type);
    for (const Site site : sites) map_constants(site);
    const auto fits = [&](const ir::Parameter& parameter) { return types_.width(parameter.type) <= 128; };
    return std::ranges::all_of(sites, [&](Site site) { return mend(site); }) &&
           std::ranges::all_of(module_[file_.entry].parameters, fits) &&
           types_.width(module_.result_type(module_[file_.entry])) <= 128 && set_raw_arguments(file_, arguments);
  }

 private:
  ir::Instruction& instruction(Site site) { return module_[site.function][site.instruction]; }

  TypeId map(TypeId type) {
    if (type == change_.from) {
      if (types_.is_integer(type)) return types_.integer(change_.to_width);
      return change_.to_width == 32 ? ir::type::f32 : ir::type::f64;
    }
    if (types_.is_vector(type)) {
      const bool changes = types_.count(type) == change_.lanes;
      if (changes && change_.kept_lanes == 1) return types_.element(type);
      return types_.vector(map(types_.element(type)), changes ? change_.kept_lanes : types_.count(type));
    }
    if (types_.kind(type) == ir::TypeKind::Array) return types_.array(map(types_.element(type)), types_.count(type));
    if (types_.kind(type) != ir::TypeKind::Struct || !types_.name(type).empty()) return type;
    std::vector<TypeId> members(types_.members(type).begin(), types_.members(type).end());
    for (TypeId& member : members) member = map(member);
    return types_.structure(members, types_.is_packed(type));
  }

  ir::ConstantId map(ir::ConstantId id, bool is_shift_amount) {
    const ir::Constant constant = module_[id];
    const TypeId type = map(constant.type);
    if (type == constant.type) return id;
    if (constant.kind == ir::ConstantKind::Poison) return module_.constants.poison(type);
    if (constant.kind == ir::ConstantKind::Undef) return module_.constants.undef(type);
    if (constant.kind == ir::ConstantKind::Integer) {
      return module_.number(type,
                            resize_constant(module_.bits(id), types_.width(type), change_.keeps_top, is_shift_amount));
    }
    if (constant.kind == ir::ConstantKind::Float) {
      return module_.number(type, resize_constant(module_.bits(id), types_.width(type), true, false));
    }
    if (!types_.is_vector(constant.type)) return module_.zero(type);
    const uint64_t first = types_.count(constant.type) == change_.lanes ? change_.first_lane : 0;
    if (!types_.is_vector(type)) return module_.element(id, first);
    std::vector<ir::ConstantId> lanes(types_.count(type));
    for (size_t at = 0; at < lanes.size(); ++at) lanes[at] = map(module_.element(id, first + at), is_shift_amount);
    return module_.constants.aggregate(type, lanes);
  }

  /// The first operand that is an index or a count, whose type is not the program's to choose.
  size_t first_index(Site site) {
    switch (instruction(site).opcode) {
      case Opcode::Alloca: return 0;
      case Opcode::GetElementPtr:
      case Opcode::ExtractValue:
      case Opcode::ExtractElement: return 1;
      case Opcode::InsertValue:
      case Opcode::InsertElement:
      case Opcode::ShuffleVector: return 2;
      default: return SIZE_MAX;
    }
  }

  void map_constants(Site site) {
    const Opcode opcode = instruction(site).opcode;
    const ir::Intrinsic intrinsic = instruction(site).intrinsic();
    const std::span<Value> operands = module_[site.function].operands(site.instruction);
    for (size_t at = 0; at < std::min(operands.size(), first_index(site)); ++at) {
      if (!operands[at].constant() ||
          (intrinsic != ir::Intrinsic::None && at > 0 && needs_constant(intrinsic, at - 1))) {
        continue;
      }
      operands[at] = map(operands[at].constant(), at == 1 && opcode >= Opcode::Shl && opcode <= Opcode::AShr);
    }
  }

  bool mend(Site site) {
    const Opcode opcode = instruction(site).opcode;
    const std::vector<Value> operands = copy_operands(module_[site.function], site.instruction);
    if (opcode == Opcode::Call) return mend_call(site, operands);
    if (is_cast(opcode)) return mend_cast(site, operands[0]);
    if (opcode < Opcode::ExtractElement || change_.lanes == 0) return true;
    const TypeId source = module_.type_of(module_[site.function], operands[0]);
    if (opcode == Opcode::ShuffleVector) return mend_shuffle(site, operands, source);
    if (!types_.is_vector(source)) return replace(file_, site, operands[opcode == Opcode::InsertElement ? 1 : 0]);
    if (const std::optional<int64_t> index = module_.signed_value(operands.back())) {
      module_[site.function].operands(site.instruction).back() =
          module_.integer(ir::type::i64, static_cast<int64_t>(*index % types_.count(source)));
    }
    return true;
  }

  bool mend_shuffle(Site site, const std::vector<Value>& operands, TypeId source) {
    const TypeId result = instruction(site).type;
    if (!types_.is_vector(source) || !types_.is_vector(result))
      return source == result && replace(file_, site, operands[0]);
    const ir::ConstantId mask = map(operands[2].constant(), false);
    const auto count = static_cast<int64_t>(types_.count(source));
    const int64_t old_count =
        count == static_cast<int64_t>(change_.kept_lanes) ? static_cast<int64_t>(change_.lanes) : count;
    std::vector<ir::ConstantId> lanes(types_.count(result));
    for (size_t at = 0; at < lanes.size(); ++at) {
      lanes[at] = module_.element(mask, at);
      if (const std::optional<int64_t> index = module_.signed_value(lanes[at])) {
        lanes[at] = module_.integer(ir::type::i32, *index % count + (*index >= old_count ? count : 0));
      }
    }
    module_[site.function].operands(site.instruction)[2] = module_.constants.aggregate(module_[mask].type, lanes);
    return true;
  }

  bool mend_cast(Site site, Value operand) {
    ir::Instruction& cast = instruction(site);
    const TypeId from = module_.type_of(module_[site.function], operand);
    const TypeId to = cast.type;
    if (from == to) return replace(file_, site, operand);
    const bool narrows = types_.width(to) < types_.width(from);
    const Opcode old = cast.opcode;
    if (old == Opcode::Bitcast && types_.width(from) != types_.width(to)) {
      const auto convert = [&](ir::Builder& builder) { return convert_bits(builder, operand, to); };
      return is_plain_bits(module_, to) && replace(file_, site, insert_before(module_, site, convert));
    }
    if (old == Opcode::FpExt || old == Opcode::FpTrunc) cast.opcode = narrows ? Opcode::FpTrunc : Opcode::FpExt;
    if (old <= Opcode::SExt && narrows != (old == Opcode::Trunc)) cast.opcode = narrows ? Opcode::Trunc : Opcode::ZExt;
    if (cast.opcode != old) cast.flags = 0;
    return true;
  }

  bool mend_call(Site site, const std::vector<Value>& operands) {
    const ir::Instruction call = instruction(site);
    ir::Signature signature = module_[call.signature()];
    std::vector<TypeId> parameters(types_.count(signature.type));
    for (size_t at = 0; at < parameters.size(); ++at) {
      parameters[at] = module_.type_of(module_[site.function], operands[at + 1]);
    }
    if (call.intrinsic() >= ir::Intrinsic::ReduceAdd && !types_.is_vector(parameters.back())) {
      return replace(file_, site, operands.back());
    }
    signature.type = types_.function(call.type, parameters, types_.is_variadic(signature.type));
    instruction(site).detail = module_.intern(signature).index;
    if (call.intrinsic() == ir::Intrinsic::None) return true;
    const ir::GlobalId callee = module_.declare_intrinsic(call.intrinsic(), signature.type);
    if (callee) module_[site.function].operands(site.instruction)[0] = module_.constants.address(callee);
    return bool(callee);
  }

  CaseFile& file_;
  ir::Module& module_;
  ir::Types& types_;
  Retyping change_;
};

std::vector<unsigned> simpler_widths(const ir::Types& types, TypeId type) {
  const unsigned width = types.width(type);
  if (types.is_float(type)) return {32, 64};
  if (!types.is_integer(type) || width == 1) return {};
  std::vector<unsigned> widths = {32, 64, 16, 8};
  if (width > 64) widths.push_back(128);
  for (const unsigned odd : {2U, 3U, 7U, 9U, 17U, 24U, 33U, 48U, 65U, 96U, 129U}) {
    if (odd < width && (width > 64 || !std::has_single_bit(width))) widths.push_back(odd);
  }
  return widths;
}

}  // namespace

void propose_retypings(Proposals& proposals) {
  const ir::Module& module = proposals.file.module;
  std::set<TypeId> scalars;
  std::set<uint64_t> lane_counts;
  const auto note = [&](TypeId type) {
    scalars.insert(module.types.lane(type));
    if (module.types.is_vector(type)) lane_counts.insert(module.types.count(type));
  };
  for (const Site site : proposals.sites) {
    for (const Value operand : module[site.function].operands(site.instruction)) {
      note(module.type_of(module[site.function], operand));
    }
  }
  const auto propose = [&](std::initializer_list<uint64_t> variant, Retyping change) {
    uint64_t key = 0;
    for (const uint64_t part : variant) key = hash_combine(key, part);
    proposals.add({}, key, [=](CaseFile& copy) { return Retyper(copy, change).retype(); });
  };
  for (const TypeId type : scalars) {
    for (const unsigned width : simpler_widths(module.types, type)) {
      propose({type.index, width}, {.from = type, .to_width = width});
      propose({type.index, width, 1}, {.from = type, .to_width = width, .keeps_top = true});
    }
  }
  for (const uint64_t lanes : lane_counts) {
    for (uint64_t kept = 1; kept < lanes || kept == 1; kept *= 2) {
      for (uint64_t first = 0; first + kept <= lanes; first += kept) {
        propose({lanes, kept, first, 0}, {.lanes = lanes, .kept_lanes = kept, .first_lane = first});
      }
    }
  }
}

}  // namespace lockstep::fuzz
