#include "backend/ir/text/parser.hpp"

#include "backend/ir/text/bitcode.hpp"
#include "backend/ir/text/reader.hpp"
#include "backend/ir/verifier.hpp"

namespace lockstep::ir {

Module parse_module(SourceFile source) {
  Module module;
  module.source = std::make_shared<const SourceFile>(std::move(source));
  Reader(module).read_module();
  verify(module);
  return module;
}

Module read_module(const std::string& path) {
  SourceFile source = SourceFile::read(path);
  return parse_module(is_bitcode(source.text()) ? disassemble_bitcode(source) : std::move(source));
}

}  // namespace lockstep::ir
