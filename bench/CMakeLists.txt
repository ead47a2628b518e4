find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(match_tables_bench EXCLUDE_FROM_ALL match_tables.cpp)
  target_link_libraries(match_tables_bench PRIVATE lockstep_pipeline benchmark::benchmark)
endif()

add_executable(count_instructions EXCLUDE_FROM_ALL count_instructions.cpp)
target_link_libraries(count_instructions PRIVATE lockstep_support PkgConfig::unicorn)
