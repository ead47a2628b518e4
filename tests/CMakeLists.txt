find_package(GTest REQUIRED)
set(LOCKSTEP_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "The LLVM 22 installation that has lit, FileCheck and the peer tools")
set(LOCKSTEP_LLVM_TESTS "" CACHE PATH "A folder with TableGen/ and MC/ from llvm/test; tests that read it skip without it")

# Each folder of unit/ is one GoogleTest program, linked against the library of the same name.
file(GLOB unit_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(folder IN LISTS unit_folders)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE lockstep_${folder} GTest::gtest_main rapidcheck rapidcheck_gtest)
  target_compile_options(${folder}_test PRIVATE -O0)
  add_test(NAME unit/${folder} COMMAND ${folder}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(unit/${folder} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

# Each folder of lit/ is one CTest test.
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
file(GLOB lit_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lit/*)
list(FILTER lit_folders EXCLUDE REGEX "\\.|__pycache__")
foreach(folder IN LISTS lit_folders)
  add_test(NAME ${folder} COMMAND ${LOCKSTEP_LLVM_ROOT}/bin/lit -sv --show-unsupported --no-progress-bar
                                  ${CMAKE_CURRENT_BINARY_DIR}/${folder})
endforeach()
