#pragma once

#include <span>
#include <string>
#include <vector>

#include "backend/tblgen/syntax/preprocessor.hpp"
#include "backend/tblgen/syntax/token.hpp"

namespace lockstep::tblgen {

/// The tokens of a file, with includes spliced in and disabled regions left out. Throws InputError.
class Lexer {
 public:
  Lexer(Sources& sources, SourceFile root, std::span<const std::string> include_directories,
        std::span<const std::string> macros);
  Lexer(const Lexer&) = delete;
  Lexer& operator=(const Lexer&) = delete;

  Token next();

 private:
  struct OpenFile {
    Cursor cursor;
    Preprocessor preprocessor;
  };

  void open(SourceFile source);
  void include(const Token& name);
  Token next_in_file();

  Sources& sources_;
  std::span<const std::string> include_directories_;
  Macros macros_;
  std::vector<OpenFile> open_files_;
  bool at_line_start_ = true;
};

}  // namespace lockstep::tblgen
