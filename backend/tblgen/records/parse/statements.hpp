#pragma once

#include "backend/tblgen/records/database.hpp"
#include "backend/tblgen/syntax/lexer.hpp"

namespace lockstep::tblgen {

/// Reads a whole description into the database. Throws InputError at the first fault.
void parse_statements(Database& database, Lexer& lexer);

}  // namespace lockstep::tblgen
