#include "backend/tblgen/model/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/support/spelling.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::tblgen {
namespace {

using tables::PieceKind;

std::string number(int64_t value) { return std::to_string(static_cast<uint64_t>(value)); }

/// Turns a record's AsmString into spellings. Each step takes one spelling to any number of more definite ones.
class Expander {
 public:
  Expander(Model& model, CodecBuilder& codecs, const Record& record)
      : model_(model), codecs_(codecs), record_(record) {}

  std::vector<Spelling> expand(const Spelling& start) {
    constexpr std::string_view remark = " // ";
    const std::string_view text = record_.get_string("AsmString");
    const size_t end = text.find(remark);
    for (AsmVariant& variant : read(text.substr(0, end))) {
      Spelling spelling = start;
      spelling.items = std::move(variant.items);
      if (end != std::string_view::npos) spelling.comment = read(text.substr(end + remark.size())).back().items;
      for (const AsmItem& item : spelling.comment) {
        if (item.kind == PieceKind::Variable) variable(spelling, item.text);
      }
      bind_defaults(spelling, variant.omitted);
      expand_operands(std::move(spelling), 0);
    }
    std::ranges::stable_sort(result_, {}, [](const Spelling& spelling) { return spelling.items.size(); });
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { record_.fail_field("AsmString", message); }

  std::vector<AsmVariant> read(std::string_view text) const {
    try {
      return read_asm_string(text);
    } catch (const AsmStringError& error) {
      fail(fmt::format("in \"{}\": {}", text, error.what()));
    }
  }

  size_t variable(const Spelling& spelling, std::string_view name) const {
    const size_t index = spelling.find(name);
    if (index < spelling.variables.size()) return index;
    NearestName nearest(name);
    for (const Spelling::Variable& known : spelling.variables) nearest.offer(known.name);
    fail(fmt::format("the text names ${}, which is no operand{}", name,
                     nearest.best().empty() ? "" : fmt::format("; did you mean ${}?", nearest.best())));
  }

  const Record& codec_record(const Spelling& spelling, size_t index) const {
    return *model_.codecs[spelling.variables[index].codec];
  }

  /// What the text fixes comes before the bindings that are computed from it.
  static void bind_first(Spelling& spelling, size_t index, std::string source) {
    spelling.bindings.insert(spelling.bindings.begin(), {index, std::move(source)});
  }

  void bind_defaults(Spelling& spelling, const std::vector<std::string>& omitted) const {
    for (const std::string& name : omitted) {
      const size_t index = variable(spelling, name);
      const Record& codec = codec_record(spelling, index);
      const int64_t value = codec.int_or("Default", 0);
      const tables::CodecId id = spelling.variables[index].codec;
      if (model_.tables()[id].register_class || !tables::can_encode(model_.tables(), id, value)) {
        fail(fmt::format("${} cannot be optional: {} has no legal Default", name, codec.name));
      }
      bind_first(spelling, index, number(value));
    }
  }

  void add_parts(Spelling& spelling, size_t whole, const Value& parts) {
    const std::string name = spelling.variables[whole].name;
    unsigned below = model_.tables()[spelling.variables[whole].codec].field_bits;
    std::string joined;
    for (size_t index = 0; index < parts.dag_arguments().size(); ++index) {
      const tables::CodecId codec = codecs_.codec(*parts.dag_arguments()[index]->def());
      const unsigned width = model_.tables()[codec].field_bits;
      below -= width;
      const std::string part = fmt::format("{}.{}", name, parts.dag_argument_name(index));
      const std::string shift = below == 0 ? "" : fmt::format(" {}", below);
      spelling.views.push_back({spelling.variables.size(),
                                fmt::format("{}{}{} & {}", name, below == 0 ? "" : " >>", shift, low_mask(width))});
      spelling.variables.push_back({part, codec});
      joined += fmt::format("{}{}{}{}", joined.empty() ? "" : " | ", part, below == 0 ? "" : " <<", shift);
    }
    bind_first(spelling, whole, joined.empty() ? "0" : joined);
  }

  /// Puts each operand's own Syntax in its place, from item `first` on.
  void expand_operands(Spelling spelling, size_t first) {
    constexpr size_t max_spellings = 4096;
    if (result_.size() > max_spellings) fail(fmt::format("this stands for more than {} spellings", max_spellings));
    for (size_t at = first; at < spelling.items.size(); ++at) {
      const AsmItem item = spelling.items[at];
      if (item.kind != PieceKind::Variable) continue;
      const size_t index = variable(spelling, item.text);
      const Record& codec = codec_record(spelling, index);
      if (!codec.is_set("Syntax")) continue;
      if (codec.is_a("Composite")) {
        add_parts(spelling, index, codec.get_dag("Parts"));
      } else {
        bind_first(spelling, index, "1");
      }
      spelling.items.erase(spelling.items.begin() + at);
      for (AsmVariant& inner : read(codec.get_string("Syntax"))) {
        for (AsmItem& part : inner.items) {
          if (part.kind == PieceKind::Variable) part.text = item.text + '.' + part.text;
        }
        for (std::string& part : inner.omitted) part.insert(0, item.text + '.');
        if (!inner.items.empty()) inner.items[0].space = item.space;
        Spelling chosen = spelling;
        chosen.items.insert(chosen.items.begin() + at, inner.items.begin(), inner.items.end());
        bind_defaults(chosen, inner.omitted);
        expand_operands(std::move(chosen), at);
      }
      return;
    }
    expand_mnemonic(std::move(spelling));
  }

  /// An operand that is part of the mnemonic gives a spelling for each of its names.
  void expand_mnemonic(Spelling spelling) {
    while (!spelling.items.empty() && (spelling.mnemonic.empty() || spelling.items[0].space.empty())) {
      const AsmItem item = spelling.items[0];
      if (item.kind == PieceKind::Punctuation) break;
      if (item.kind == PieceKind::Variable) return expand_names(std::move(spelling), item);
      spelling.mnemonic += item.text;
      spelling.items.erase(spelling.items.begin());
    }
    finish(std::move(spelling));
  }

  void expand_names(Spelling spelling, const AsmItem& item) {
    const size_t index = variable(spelling, item.text);
    const tables::Range names = model_.tables()[spelling.variables[index].codec].names;
    const auto set = std::ranges::find(codecs_.name_sets(), names, &NameSet::printed);
    if (set == codecs_.name_sets().end()) return finish(std::move(spelling));
    spelling.items.erase(spelling.items.begin());
    for (const auto& [name, value, printable] : set->readable) {
      Spelling named = spelling;
      named.mnemonic += item.suffix.empty() ? name : name + '.' + item.suffix;
      named.printable &= printable && std::ranges::find(set->readable, value, &ValueName::value)->text == name;
      bind_first(named, index, number(value));
      expand_mnemonic(std::move(named));
    }
  }

  static bool is_given(const Spelling& spelling, size_t index) {
    const auto shows = [&](const AsmItem& item) {
      return item.kind == PieceKind::Variable && item.text == spelling.variables[index].name;
    };
    return std::ranges::any_of(spelling.items, shows) ||
           std::ranges::count(spelling.bindings, index, &Spelling::Equation::variable) != 0;
  }

  /// Binds each operand that is still open to the one that it is tied to, or to its only value.
  void finish(Spelling spelling) {
    if (spelling.mnemonic.empty()) fail("the text must start with a mnemonic");
    if (spelling.variables.size() > tables::max_variables) {
      fail(fmt::format("a spelling may have at most {} operands and parts", tables::max_variables));
    }
    const tables::TargetTables& tables = model_.tables();
    const std::span<const tables::OperandRow> operands = tables.operands_of(spelling.opcode);
    for (size_t index = 0; index < operands.size(); ++index) {
      if (is_given(spelling, index)) continue;
      const tables::CodecRow& codec = tables[operands[index].codec];
      const int8_t tied = operands[index].tied_to;
      if (tied >= 0 && is_given(spelling, tied)) {
        spelling.bindings.push_back({index, spelling.variables[tied].name});
      } else if (tables::legal_value_count(tables, codec) == 1) {
        spelling.bindings.push_back({index, number(tables::legal_value(tables, codec, 0))});
      } else {
        fail(fmt::format("the text leaves out ${}, so it could not be parsed", spelling.variables[index].name));
      }
    }
    result_.push_back(std::move(spelling));
  }

  Model& model_;
  CodecBuilder& codecs_;
  const Record& record_;
  std::vector<Spelling> result_;
};

Spelling start_spelling(Model& model, const Record& record, tables::Opcode opcode) {
  Spelling spelling{.record = &record, .opcode = opcode};
  const tables::TargetTables& tables = model.tables();
  for (const tables::OperandRow& operand : tables.operands_of(opcode)) {
    spelling.variables.push_back({std::string(tables[operand.name]), operand.codec});
  }
  return spelling;
}

/// The alias's name for a variable hides any operand of the instruction that has the same name.
void rename(Spelling& spelling, size_t index, std::string_view name) {
  const size_t hidden = spelling.find(name);
  if (hidden < spelling.variables.size()) spelling.variables[hidden].name = fmt::format("hidden.{}", hidden);
  spelling.variables[index].name = name;
}

void read_result_operand(Model& model, CodecBuilder& codecs, Spelling& spelling, const Value& result, size_t index) {
  const Value& argument = *result.dag_arguments()[index];
  const std::string_view name = result.dag_argument_name(index);
  int64_t constant = 0;
  if (const tables::Register fixed = model.registers[argument.def()]) {
    constant = fixed.index;
  } else if (argument.is(ValueKind::String)) {
    return spelling.bindings.push_back({index, std::string(argument.text())});
  } else if (!to_integer(argument, constant)) {
    if (name.empty()) {
      spelling.record->fail_field("ResultInst", fmt::format("{} needs a name, as in $Rd", to_string(argument)));
    }
    for (size_t earlier = 0; earlier < index; ++earlier) {
      if (result.dag_argument_name(earlier) == name) return spelling.bindings.push_back({index, std::string(name)});
    }
    rename(spelling, index, name);
    if (argument.def() != nullptr) spelling.variables[index].codec = codecs.codec(*argument.def());
    return;
  }
  const tables::TargetTables& tables = model.tables();
  const tables::OperandRow& operand = tables.operands_of(spelling.opcode)[index];
  if (!tables::can_encode(tables, operand.codec, constant) ||
      static_cast<bool>(operand.register_class) != (argument.def() != nullptr)) {
    spelling.record->fail_field("ResultInst",
                                fmt::format("${} cannot be {}: expected {}", tables[operand.name], to_string(argument),
                                            tables::describe_values(tables, tables[operand.codec])));
  }
  spelling.bindings.push_back({index, number(constant)});
}

}  // namespace

size_t Spelling::find(std::string_view name) const {
  return std::ranges::find(variables, name, &Variable::name) - variables.begin();
}

std::vector<Spelling> spell_instruction(Model& model, CodecBuilder& codecs, tables::Opcode opcode) {
  const Record& record = *model.opcodes[opcode];
  return Expander(model, codecs, record).expand(start_spelling(model, record, opcode));
}

std::vector<Spelling> spell_alias(Model& model, CodecBuilder& codecs, const Record& alias) {
  const Value& result = alias.get_dag("ResultInst");
  const tables::Opcode opcode = model.opcodes[result.dag_operator().def()];
  if (!opcode || model.tables()[opcode].size == 0) {
    alias.fail_field("ResultInst",
                     fmt::format("{} is not an instruction with an encoding", to_string(result.dag_operator())));
  }
  Spelling spelling = start_spelling(model, alias, opcode);
  const size_t count = spelling.variables.size();
  if (result.dag_arguments().size() != count) {
    alias.fail_field("ResultInst", fmt::format("{} has {} operands, tied ones included, and the alias gives {}",
                                               model.tables().name(opcode), count, result.dag_arguments().size()));
  }
  for (size_t index = 0; index < count; ++index) read_result_operand(model, codecs, spelling, result, index);
  if (alias.is_set("TextOperands")) {
    for (const Record* operand : alias.get_defs("TextOperands")) {
      spelling.variables.push_back({"", codecs.codec(operand->get_def("Codec"))});
      rename(spelling, spelling.variables.size() - 1, operand->get_string("Name"));
      const std::string_view view = operand->get_string("View");
      if (view.empty() && alias.get_int("EmitPriority") != 0) {
        alias.fail_field("TextOperands", fmt::format("to print ${} the alias needs its view; or make it a ParseAlias",
                                                     operand->get_string("Name")));
      }
      if (!view.empty()) spelling.views.push_back({spelling.variables.size() - 1, std::string(view)});
    }
  }
  return Expander(model, codecs, alias).expand(spelling);
}

}  // namespace lockstep::tblgen
