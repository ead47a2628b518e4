# Users see one header, and link the other libraries without their headers.
add_library(lockstep_api STATIC encoder_check.cpp lockstep.cpp)
add_library(Lockstep::lockstep ALIAS lockstep_api)
set_target_properties(lockstep_api PROPERTIES EXPORT_NAME lockstep)
target_link_libraries(lockstep_api PRIVATE lockstep_fuzz)
target_sources(lockstep_api PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/lockstep/lockstep.hpp)
target_compile_features(lockstep_api INTERFACE cxx_std_17)
target_compile_definitions(lockstep_api INTERFACE "$<BUILD_INTERFACE:LOCKSTEP_CORPUS=\"${PROJECT_SOURCE_DIR}/corpus\">")
lockstep_precompile(lockstep_api)

# Whoever has built the program can install.
add_dependencies(lockstep lockstep_api)
