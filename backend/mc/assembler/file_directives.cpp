#include "backend/mc/assembler/assembly.hpp"

namespace lockstep::mc {
namespace {

void drop(Assembly& assembly) { assembly.statement.skip_rest(); }

/// With a number first, it belongs to the line table, which is dropped.
void file_name(Assembly& assembly) {
  if (assembly.statement.peek().kind == TokenKind::Integer) return drop(assembly);
  assembly.out.source_file_name(assembly.statement.string());
}

void include(Assembly& assembly) {
  const Origin origin = assembly.statement.origin();
  assembly.sources.include(assembly.statement.string(), origin);
}

std::string message(Statement& statement) { return statement.at_end() ? "the source says so" : statement.string(); }

void error(Assembly& assembly) { throw Fault(assembly.statement.start, message(assembly.statement)); }

void warning(Assembly& assembly) {
  assembly.warnings.push_back({assembly.statement.start, message(assembly.statement)});
}

void end(Assembly& assembly) {
  assembly.sources.stop();
  assembly.conditionals.clear();
}

// clang-format off
constexpr Directive file_directive_rows[] = {
    {".file", file_name}, {".include", include}, {".error", error}, {".err", error}, {".warning", warning}, {".end", end},
    // Every undefined symbol is external anyway.
    {".extern", drop},
    // Listings, line tables, build attributes and the table of symbols whose address matters.
    {".list", drop}, {".nolist", drop}, {".title", drop}, {".sbttl", drop}, {".eject", drop}, {".psize", drop},
    {".loc", drop}, {".loc_label", drop}, {".line", drop}, {".func", drop}, {".endfunc", drop},
    {".aeabi_subsection", drop}, {".aeabi_attribute", drop},
    {".addrsig", drop}, {".addrsig_sym", drop}, {".cg_profile", drop},
};
// clang-format on

}  // namespace

std::span<const Directive> file_directives() { return file_directive_rows; }

}  // namespace lockstep::mc
