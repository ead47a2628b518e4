#include "backend/ir/initializer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/names.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::ir {
namespace {

class Flattener {
 public:
  Flattener(const Module& module, GlobalId variable) : module_(module), types_(module.types), variable_(variable) {}

  std::vector<DataPiece> run() {
    const Global& global = module_[variable_];
    append(global.initializer);
    pad_to(types_.size(global.type));
    return std::move(pieces_);
  }

 private:
  using Kind = DataPiece::Kind;

  [[noreturn]] void refuse(std::string_view reason) const {
    const Global& global = module_[variable_];
    throw InputError(module_.diagnose(
        global.position,
        fmt::format("no relocation can express the initialiser of '{}': {}", spell_name("@", global.name), reason)));
  }

  DataPiece& extend(Kind kind, uint64_t size) {
    if (pieces_.empty() || pieces_.back().kind != kind || kind == Kind::Symbolic) pieces_.push_back({.kind = kind});
    pieces_.back().size += size;
    offset_ += size;
    return pieces_.back();
  }

  void pad_to(uint64_t offset) {
    if (offset > offset_) extend(Kind::Undefined, offset - offset_);
  }

  /// Short runs of zeros join the bytes before them, so that a table of small numbers is one piece.
  void append_number(const WideInt& bits, uint64_t size) {
    if (bits.is_zero() && (pieces_.empty() || pieces_.back().kind != Kind::Bytes)) {
      extend(Kind::Zeros, size);
      return;
    }
    std::string& bytes = extend(Kind::Bytes, size).bytes;
    for (uint64_t at = 0; at < size; ++at) bytes += static_cast<char>(bits.word(at / 8) >> (at % 8 * 8));
  }

  void append(ConstantId id) {
    const Constant& constant = module_[id];
    const uint64_t size = types_.store_size(constant.type);
    if (size == 0) return;
    switch (constant.kind) {
      case ConstantKind::Integer:
      case ConstantKind::Float: append_number(module_.bits(id), size); break;
      case ConstantKind::Zero: extend(Kind::Zeros, size); break;
      case ConstantKind::Undef:
      case ConstantKind::Poison: extend(Kind::Undefined, size); break;
      case ConstantKind::Bytes: extend(Kind::Bytes, size).bytes += module_.constants.bytes(id); break;
      case ConstantKind::Aggregate: append_aggregate(id); break;
      default: append_symbolic(id, size);
    }
  }

  void append_aggregate(ConstantId id) {
    const TypeId type = module_[id].type;
    const std::span<const ConstantId> elements = module_.constants.elements(id);
    if (types_.is_vector(type) && types_.width(types_.element(type)) != 8 * types_.size(types_.element(type))) {
      append_packed_lanes(type, elements);
      return;
    }
    const uint64_t start = offset_;
    for (size_t index = 0; index < elements.size(); ++index) {
      pad_to(start + types_.offset(type, index));
      append(elements[index]);
    }
  }

  /// The lanes of a vector lie bit against bit, with no padding.
  void append_packed_lanes(TypeId type, std::span<const ConstantId> lanes) {
    const unsigned width = types_.width(types_.element(type));
    std::vector<uint64_t> words(divide_up(types_.width(type), 64));
    uint64_t at = 0;
    for (const ConstantId lane : lanes) {
      if (module_[lane].kind == ConstantKind::Expression) refuse("an address in a lane that is not whole bytes");
      for (unsigned bit = 0; bit < width; ++bit, ++at) {
        words[at / 64] |= (module_.constants.word(lane, bit / 64) >> (bit % 64) & 1) << (at % 64);
      }
    }
    append_number(WideInt(types_.width(type), words), types_.store_size(type));
  }

  void append_symbolic(ConstantId id, uint64_t size) {
    const unsigned width = types_.width(module_[id].type);
    if (!std::has_single_bit(width) || width < 8 || width > 64) refuse(fmt::format("an address in {} bits", width));
    DataPiece sum{.kind = Kind::Symbolic, .size = size};
    add_term(id, false, width, sum);
    if (sum.target == sum.base) {
      append_number(WideInt::from_signed(width, sum.addend), size);
    } else if (sum.target.global) {
      extend(Kind::Symbolic, size) = sum;
    } else {
      refuse("an address is negated");
    }
  }

  /// Sums are taken modulo 2^width, so no term may have passed through fewer bits than that.
  void add_term(ConstantId id, bool is_negated, unsigned width, DataPiece& sum) const {
    const Constant& constant = module_[id];
    const auto add = [&](uint64_t amount) {
      sum.addend = static_cast<int64_t>(sum.addend + (is_negated ? -amount : amount));
    };
    if (constant.kind == ConstantKind::Address || constant.kind == ConstantKind::BlockAddress) {
      Label& label = is_negated ? sum.base : sum.target;
      if (label.global) refuse("two addresses are added");
      if (module_[constant.global()].thread_local_mode != ThreadLocal::No) refuse("it has a thread-local address");
      label.global = constant.global();
      if (constant.kind == ConstantKind::BlockAddress) label.block = constant.block();
      if (constant.kind == ConstantKind::Address) add(constant.offset());
    } else if (constant.kind != ConstantKind::Expression) {
      add(constant.bits);
    } else {
      if (types_.width(constant.type) < width) refuse("an address is truncated and then extended");
      const bool keeps_sums = constant.opcode == Opcode::Add || constant.opcode == Opcode::Sub ||
                              constant.opcode == Opcode::Trunc || constant.opcode == Opcode::PtrToInt ||
                              constant.opcode == Opcode::IntToPtr || constant.opcode == Opcode::GetElementPtr;
      if (!keeps_sums) refuse(fmt::format("it applies '{}' to an address", keyword(constant.opcode)));
      const std::span<const ConstantId> operands = module_.constants.elements(id);
      add_term(operands[0], is_negated, width, sum);
      if (operands.size() > 1) add_term(operands[1], is_negated != (constant.opcode == Opcode::Sub), width, sum);
    }
  }

  const Module& module_;
  const Types& types_;
  GlobalId variable_;
  std::vector<DataPiece> pieces_;
  uint64_t offset_ = 0;
};

}  // namespace

std::vector<DataPiece> flatten_initializer(const Module& module, GlobalId variable) {
  return Flattener(module, variable).run();
}

Aliasee resolve_alias(const Module& module, GlobalId global) {
  Aliasee aliasee{global};
  for (unsigned steps = 0; module[aliasee.global].kind == GlobalKind::Alias; ++steps) {
    const ConstantId named = module[aliasee.global].initializer;
    if (steps == max_nesting || !named || module[named].kind != ConstantKind::Address) {
      throw InputError(module.diagnose(
          module[global].position,
          fmt::format("an alias must come to a variable or a function, in at most {} steps", max_nesting)));
    }
    aliasee = {module[named].global(), static_cast<int64_t>(module[named].bits + aliasee.offset)};
  }
  return aliasee;
}

}  // namespace lockstep::ir
