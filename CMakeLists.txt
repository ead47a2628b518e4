cmake_minimum_required(VERSION 3.25)
project(Lockstep VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(LOCKSTEP_TESTS "Build the tests" OFF)
option(LOCKSTEP_LIBFUZZER "Build the libFuzzer program, as the preset libfuzzer does" OFF)
option(LOCKSTEP_UNITY "Compile many files at once, which halves a clean build and slows one after an edit" ON)
option(LOCKSTEP_WERROR "Treat warnings as errors" OFF)

include(cmake/Library.cmake)

include(cmake/Dependencies.cmake)
lockstep_find_dependencies(REQUIRED)
find_package(CLI11 REQUIRED)

add_subdirectory(backend)
add_subdirectory(oracle)
add_subdirectory(reports)
add_subdirectory(fuzz)
add_subdirectory(cli)
add_subdirectory(api)
add_subdirectory(bench)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(LOCKSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
