file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lockstep ${sources})
target_link_libraries(lockstep PRIVATE lockstep_fuzz CLI11::CLI11)
lockstep_precompile(lockstep)
set_target_properties(lockstep PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")
set_source_files_properties(session.cpp PROPERTIES COMPILE_DEFINITIONS
  "LOCKSTEP_VERSION=\"${PROJECT_VERSION}\";LOCKSTEP_CORPUS=\"${PROJECT_SOURCE_DIR}/corpus\"")
set_source_files_properties(data.cpp PROPERTIES COMPILE_DEFINITIONS LOCKSTEP_SOURCE="${PROJECT_SOURCE_DIR}")
