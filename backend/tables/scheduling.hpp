#pragma once

namespace lockstep::tables {

struct SchedulingTables {};

}  // namespace lockstep::tables
