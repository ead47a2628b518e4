#pragma once

namespace lockstep::tables {

struct SelectionTables {};

}  // namespace lockstep::tables
