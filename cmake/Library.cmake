find_program(LOCKSTEP_CCACHE ccache)
if(LOCKSTEP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache passes over files with a precompiled header unless it is allowed to be sloppy about these two things.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros ${LOCKSTEP_CCACHE})
endif()

# Designated initialisers leave the other members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)
# GCC 12 reports impossible overlaps inside std::string (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
include_directories(${PROJECT_SOURCE_DIR})

# The first target to ask compiles the standard headers, and the others reuse that.
function(lockstep_precompile target)
  get_property(owner GLOBAL PROPERTY LOCKSTEP_PRECOMPILED_OWNER)
  if(owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  else()
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <functional> <map> <memory> <memory_resource>
                              <optional> <span> <string> <unordered_map> <vector> <fmt/format.h>)
    set_property(GLOBAL PROPERTY LOCKSTEP_PRECOMPILED_OWNER ${target})
  endif()
endfunction()

# lockstep_unify(TARGET FOLDER SOURCE...) compiles a target as one unit and each of the largest as one for each subfolder.
# So the local names of the files in a unit must differ.
function(lockstep_unify target folder)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LOCKSTEP_UNITY} UNITY_BUILD_MODE GROUP)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path ${folder} ${source})
    set(unit ${target})
    if(target MATCHES "_(tblgen|oracle|fuzz)$" AND path MATCHES "^(.+)/")
      string(REPLACE / _ unit ${CMAKE_MATCH_1})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
endfunction()

# lockstep_library(NAME FOLDER [DEPENDENCY...]) makes the target lockstep_NAME of every .cpp file under FOLDER.
function(lockstep_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(lockstep_${name} STATIC ${sources})
  target_link_libraries(lockstep_${name} PUBLIC ${ARGN})
  lockstep_precompile(lockstep_${name})
  lockstep_unify(lockstep_${name} ${folder} ${sources})
  set_property(GLOBAL APPEND PROPERTY LOCKSTEP_LIBRARIES lockstep_${name})
endfunction()
