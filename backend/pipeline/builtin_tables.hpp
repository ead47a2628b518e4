#pragma once

#include "backend/tables/target_tables.hpp"

namespace lockstep::pipeline {

/// The tables that the build generated from td/aarch64.
const tables::TargetTables& builtin_tables();

}  // namespace lockstep::pipeline
