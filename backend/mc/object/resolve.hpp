#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/mc/object/elf_writer.hpp"
#include "backend/mc/object/format.hpp"

namespace lockstep::mc {

struct SymbolAttributes {
  std::optional<Binding> binding;
  SymbolType type = SymbolType::None;
  Visibility visibility = Visibility::Default;
  bool variant_convention = false;
  /// Named by a directive, so that it is listed even if it is neither defined nor used.
  bool declared = false;
  ExpressionId size;
  /// Of its assignment or its size, which may turn out to have no value.
  uint32_t origin = 0;
};

struct Fixup {
  const FixupKind* kind = nullptr;
  const RelocationRule* rule = nullptr;
  Place place;
  ExpressionId value;
  uint32_t origin = 0;
  bool is_datum = false;
};

/// An object whose contents are all placed, but whose fixups and symbols are still expressions.
struct DraftObject {
  /// Has the sections' bytes, and the file and mapping symbols.
  ElfObject elf;
  IdVector<SymbolId, SymbolAttributes> attributes;
  std::vector<Fixup> fixups;
};

/// Completes `draft.elf`: each fixup is filled in or becomes a relocation, and the symbols are listed.
std::vector<StreamError> resolve(DraftObject& draft, const Layout& layout, const Expressions& expressions,
                                 const ObjectFormat& format);

}  // namespace lockstep::mc
