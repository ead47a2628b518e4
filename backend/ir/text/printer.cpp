#include "backend/ir/text/printer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "backend/ir/names.hpp"
#include "backend/ir/text/keywords.hpp"
#include "backend/ir/text/value_printer.hpp"

namespace lockstep::ir {
namespace {

constexpr std::string_view data_layout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128";

/// Appends the enumerator's word and a space, unless it is the default.
template <typename Enum>
void append_keyword(std::string& out, std::span<const std::string_view> keywords, Enum value) {
  if (value != Enum()) out.append(keywords[static_cast<size_t>(value)]) += ' ';
}

void print_linkage(std::string& out, const Global& global) {
  append_keyword(out, linkage_keywords, global.linkage);
  if (global.is_dso_local) out += "dso_local ";
  append_keyword(out, visibility_keywords, global.visibility);
}

void print_placement(std::string& out, const Global& global, std::string_view separator) {
  if (!global.section.empty()) out += fmt::format("{} section {}", separator, quote(global.section));
  if (!global.comdat.empty()) out += fmt::format("{} comdat({})", separator, spell_name("$", global.comdat));
  if (global.alignment != 0) out += fmt::format("{} align {}", separator, global.alignment);
}

std::string print_variable_or_alias(ValuePrinter& printer, GlobalId id) {
  const Global& global = printer.module()[id];
  std::string out = printer.global_name(id) + " = ";
  if (!global.initializer && global.linkage == Linkage::External) out += "external ";
  print_linkage(out, global);
  if (global.thread_local_mode != ThreadLocal::No) {
    const std::string_view model = thread_local_keywords[static_cast<size_t>(global.thread_local_mode)];
    out += model.empty() ? "thread_local " : fmt::format("thread_local({}) ", model);
  }
  append_keyword(out, unnamed_address_keywords, global.unnamed_address);
  if (global.is_externally_initialized) out += "externally_initialized ";
  const bool is_alias = global.kind == GlobalKind::Alias;
  out.append(is_alias ? "alias " : global.is_constant ? "constant " : "global ").append(printer.type(global.type));
  if (is_alias && printer.dialect().typed_pointers) {
    out += ", bitcast (";
    printer.typed_constant(out, global.initializer);
    out += fmt::format(" to {}*)", printer.type(global.type));
  } else if (global.initializer) {
    // An aliasee that is an expression has no type before it.
    out += !is_alias ? " " : printer.module().global_of(global.initializer) ? ", ptr " : ", ";
    printer.constant(out, global.initializer);
  }
  print_placement(out, global, ",");
  printer.attachments(out, global.attachments, ",");
  return out + '\n';
}

void print_header(std::string& out, ValuePrinter& printer, const Function& function,
                  const ValuePrinter::Locals& locals) {
  const Module& module = printer.module();
  const Global& global = module[function.global];
  const Signature& signature = module[function.signature];
  out += function.is_declaration() ? "declare" : "define";
  if (function.is_declaration()) printer.attachments(out, global.attachments, "");
  out += ' ';
  print_linkage(out, global);
  append_keyword(out, convention_keywords, signature.convention);
  out.pop_back();
  printer.attributes(out, signature.result);
  out += fmt::format(" {} {}(", printer.type(module.result_type(function)), printer.global_name(function.global));
  if (printer.dialect().sizes_lifetimes(function.intrinsic)) out += "i64, ";
  std::string_view separator;
  for (size_t at = 0; at < function.parameters.size(); ++at) {
    out.append(std::exchange(separator, ", ")).append(printer.type(function.parameters[at].type));
    printer.attributes(out, signature.parameter(at));
    if (!function.is_declaration()) out.append(" ").append(locals.parameters[at]);
  }
  if (module.types.is_variadic(signature.type)) out.append(separator).append("...");
  out += ") ";
  append_keyword(out, unnamed_address_keywords, global.unnamed_address);
  out.pop_back();
  printer.group_reference(out, signature.function);
  print_placement(out, global, "");
}

std::string print_function(ValuePrinter& printer, const Function& function) {
  const ValuePrinter::Locals locals = printer.name_locals(function);
  std::string out = "\n";
  print_header(out, printer, function, locals);
  if (function.is_declaration()) return out + '\n';
  printer.attachments(out, printer.module()[function.global].attachments, "");
  out += " {";
  for (const BlockId block : function.layout) {
    const std::string_view label = std::string_view(locals.blocks[block]).substr(1);
    out += '\n';
    if (block != function.entry() || !is_numbered(label)) out.append(label).append(":\n");
    for (const InstructionId id : function[block].instructions) {
      out += "  ";
      print_instruction(out, printer, function, locals, id);
      out += '\n';
    }
  }
  return out + "}\n";
}

void print_preamble(std::string& out, ValuePrinter& printer) {
  const Module& module = printer.module();
  if (!module.source_filename.empty()) out += fmt::format("source_filename = {}\n", quote(module.source_filename));
  if (!module.triple.empty()) out += print_target(module.triple);
  for (const TypeId id : module.types.ids()) {
    if (module.types.name(id).empty()) continue;
    const bool is_opaque = module.types.kind(id) == TypeKind::Opaque;
    out += fmt::format("{} = type {}\n", printer.type(id),
                       is_opaque ? "opaque" : printer.dialect().type_name(module.types.spell_out(id)));
  }
  std::set<std::string_view> comdats;
  for (const Global& global : module.globals) {
    if (!global.comdat.empty() && comdats.insert(global.comdat).second)
      out += spell_name("$", global.comdat) + " = comdat any\n";
  }
}

void print_metadata(std::string& out, const Module& module) {
  if (!module.metadata.empty()) out += '\n';
  for (const Text definition : module.named_metadata) out.append(module.text(definition)) += '\n';
  std::vector<const MetadataNode*> nodes;
  for (const MetadataNode& node : module.metadata) nodes.push_back(&node);
  std::ranges::sort(nodes, {}, &MetadataNode::number);
  for (const MetadataNode* node : nodes) out += fmt::format("!{} = {}\n", node->number, module.text(node->text));
}

IdVector<GlobalId, std::string> print_globals(ValuePrinter& printer, bool omit_unused_declarations) {
  const Module& module = printer.module();
  // The definitions are printed first, to learn which declarations they mention.
  IdVector<GlobalId, std::string> texts(module.globals.size());
  for (const bool definitions : {true, false}) {
    for (const GlobalId id : module.globals.ids()) {
      if (module.is_defined(id) != definitions) continue;
      if (!definitions && omit_unused_declarations && !printer.was_mentioned(id)) continue;
      texts[id] = module[id].function ? print_function(printer, module[module[id].function])
                                      : print_variable_or_alias(printer, id);
    }
  }
  return texts;
}

}  // namespace

std::string print_module(const Module& module, const PrintOptions& options) {
  ValuePrinter printer(module, options.dialect);
  IdVector<GlobalId, std::string> texts = print_globals(printer, options.omit_unused_declarations);
  std::string out;
  print_preamble(out, printer);
  // Variables, functions, intrinsics: the order in which the reader numbers them.
  const auto rank = [&](FunctionId function) {
    return !function ? 0 : module[function].intrinsic == Intrinsic::None ? 1 : 2;
  };
  for (const int wanted : {0, 1, 2}) {
    for (const GlobalId id : module.globals.ids()) {
      if (rank(module[id].function) == wanted) out += std::exchange(texts[id], {});
    }
  }
  printer.groups(out);
  if (options.dialect.version >= Dialect::newest) print_metadata(out, module);
  return out.starts_with('\n') ? out.substr(1) : out;
}

std::optional<ModulePart> print_part(const Module& module, Dialect dialect, std::string_view suffix) {
  for (const TypeId id : module.types.ids()) {
    if (!module.types.name(id).empty()) return std::nullopt;
  }
  if (!module.metadata.empty()) return std::nullopt;
  ValuePrinter printer(module, dialect, suffix);
  IdVector<GlobalId, std::string> texts = print_globals(printer, true);
  ModulePart part;
  for (const GlobalId id : module.globals.ids()) {
    const Global& global = module[id];
    if (global.linkage == Linkage::Appending || !global.comdat.empty() || !global.section.empty()) return std::nullopt;
    if (module.is_defined(id)) {
      part.definitions += texts[id];
    } else if (!texts[id].empty()) {
      if (!global.function || module[global.function].intrinsic == Intrinsic::None) return std::nullopt;
      part.declarations[global.name] = std::move(texts[id]);
    }
  }
  return part;
}

std::string print_target(std::string_view triple) {
  return fmt::format("target datalayout = \"{}\"\ntarget triple = {}\n\n", data_layout, quote(triple));
}

IdVector<InstructionId, std::string> print_instructions(const Module& module, const Function& function) {
  ValuePrinter printer(module);
  const ValuePrinter::Locals locals = printer.name_locals(function);
  IdVector<InstructionId, std::string> texts(function.instructions.size());
  for (const BlockId block : function.layout) {
    for (const InstructionId id : function[block].instructions) {
      print_instruction(texts[id], printer, function, locals, id);
      // A switch is spread over lines. No other line break survives quoting.
      std::erase(texts[id], '\n');
    }
  }
  return texts;
}

}  // namespace lockstep::ir
