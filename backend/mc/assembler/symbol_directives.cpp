#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "backend/mc/assembler/assembly.hpp"

namespace lockstep::mc {
namespace {

constexpr int64_t max_alignment = int64_t{1} << 31;

template <Binding Chosen>
void bind(Assembly& assembly) {
  do {
    assembly.symbols.set_binding(assembly.symbol(), Chosen);
  } while (assembly.statement.accept(','));
}

template <Visibility Chosen>
void restrict_visibility(Assembly& assembly) {
  do {
    assembly.out.set_visibility(assembly.symbol(), Chosen);
  } while (assembly.statement.accept(','));
}

void type(Assembly& assembly) {
  struct Spelling {
    std::string_view word;
    std::string_view constant;
    SymbolType type;
  };
  static constexpr Spelling spellings[] = {
      {"function", "stt_func", SymbolType::Function},
      {"object", "stt_object", SymbolType::Object},
      {"common", "stt_common", SymbolType::Object},
      {"gnu_unique_object", "gnu_unique_object", SymbolType::Object},
      {"tls_object", "stt_tls", SymbolType::ThreadLocal},
      {"gnu_indirect_function", "stt_gnu_ifunc", SymbolType::IndirectFunction},
      {"notype", "stt_notype", SymbolType::None},
  };
  Statement& statement = assembly.statement;
  const SymbolId symbol = assembly.symbol();
  statement.accept(',');
  if (!statement.accept('@') && !statement.accept('%')) statement.accept('#');
  const Origin origin = statement.origin();
  const std::string name = lowered(statement.name());
  const auto* known =
      std::ranges::find_if(spellings, [&](const Spelling& one) { return name == one.word || name == one.constant; });
  if (known == std::end(spellings)) {
    throw Fault(origin,
                "expected function, object, common, tls_object, gnu_indirect_function, gnu_unique_object or notype");
  }
  assembly.out.set_type(symbol, known->type);
  if (name == "gnu_unique_object") assembly.symbols.set_binding(symbol, Binding::Unique);
}

void size(Assembly& assembly) {
  const SymbolId symbol = assembly.symbol();
  assembly.statement.expect(',');
  assembly.out.set_size(symbol, assembly.symbols.expression(assembly.value()));
}

template <bool IsLocal>
void common(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const Origin origin = statement.origin();
  const SymbolId symbol = assembly.symbol();
  statement.expect(',');
  const int64_t bytes = assembly.constant(0, std::numeric_limits<int64_t>::max());
  uint64_t alignment = 1;
  if (statement.accept(',')) {
    const Origin alignment_origin = statement.origin();
    alignment = assembly.constant(1, max_alignment);
    if (!std::has_single_bit(alignment)) throw Fault(alignment_origin, "an alignment must be a power of two");
  }
  assembly.symbols.require_undefined(symbol, origin);
  if (IsLocal) assembly.symbols.set_binding(symbol, Binding::Local);
  assembly.out.common(symbol, bytes, alignment);
}

template <bool MayReassign>
void set(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  const std::string name = assembly.statement.name();
  assembly.statement.expect(',');
  if (!MayReassign) assembly.symbols.require_undefined(assembly.symbols.named(name), origin);
  assign_symbol(assembly, name);
}

void weak_reference(Assembly& assembly) {
  const SymbolId alias = assembly.symbol();
  assembly.symbols.require_undefined(alias, assembly.statement.start);
  assembly.statement.expect(',');
  assembly.late_aliases.push_back({alias, assembly.symbol(), true, assembly.statement.start});
}

void version(Assembly& assembly) {
  Statement& statement = assembly.statement;
  const SymbolId target = assembly.symbol();
  statement.expect(',');
  const Origin origin = statement.origin();
  const std::string name = statement.word();
  const auto marks = std::ranges::count(name, '@');
  if (marks < 1 || marks > 2) throw Fault(origin, "expected name@version or name@@version");
  assembly.late_aliases.push_back({assembly.symbols.named(name), target, false, statement.start});
}

constexpr Directive symbol_directive_rows[] = {
    {".globl", bind<Binding::Global>},
    {".global", bind<Binding::Global>},
    {".weak", bind<Binding::Weak>},
    {".local", bind<Binding::Local>},
    {".hidden", restrict_visibility<Visibility::Hidden>},
    {".internal", restrict_visibility<Visibility::Internal>},
    {".protected", restrict_visibility<Visibility::Protected>},
    {".type", type},
    {".size", size},
    {".comm", common<false>},
    {".common", common<false>},
    {".lcomm", common<true>},
    {".set", set<true>},
    {".equ", set<true>},
    {".equiv", set<false>},
    {".weakref", weak_reference},
    {".symver", version},
    {".variant_pcs", [](Assembly& assembly) { assembly.out.set_variant_convention(assembly.symbol()); }},
};

}  // namespace

std::span<const Directive> symbol_directives() { return symbol_directive_rows; }

void assign_symbol(Assembly& assembly, const std::string& name) {
  if (!assembly.sections.current) return assembly.statement.skip_rest();
  if (name == ".") return advance_to(assembly);
  const Value value = assembly.value();
  assembly.symbols.assign(assembly.symbols.named(name), value, assembly.statement.start);
}

void define_late_aliases(Assembly& assembly) {
  Symbols& symbols = assembly.symbols;
  for (auto [alias, target, is_weak_reference, origin] : assembly.late_aliases) {
    if (symbols.is_defined(alias)) continue;
    assembly.out.set_origin(origin);
    const Binding binding = symbols.binding(target);
    if (is_weak_reference) {
      const bool is_strong = symbols.is_defined(target) || symbols.is_used(target) || binding != Binding::Local;
      if (!is_strong && symbols.is_used(alias)) symbols.set_binding(target, Binding::Weak);
    } else {
      // The versioned name stands beside a definition, and in place of an undefined symbol.
      if (binding != Binding::Local) symbols.set_binding(alias, binding);
      if (!symbols.is_defined(target)) std::swap(alias, target);
    }
    assembly.out.assign(alias, assembly.out.expressions().reference(target));
  }
}

}  // namespace lockstep::mc
