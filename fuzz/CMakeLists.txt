lockstep_library(fuzz . lockstep_oracle lockstep_reports lockstep_pipeline rapidcheck)
# It calls libFuzzer, so a program without that must be able to leave its object out.
set_source_files_properties(libfuzzer/entry_points.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(LOCKSTEP_LIBFUZZER)
  add_executable(lockstep-libfuzzer libfuzzer/entry_points.cpp libfuzzer/targets.cpp libfuzzer/word_edits.cpp)
  target_link_libraries(lockstep-libfuzzer PRIVATE lockstep_pipeline)
  target_link_options(lockstep-libfuzzer PRIVATE -fsanitize=fuzzer)
endif()
