lockstep_library(oracle . lockstep_mir PkgConfig::capstone PkgConfig::unicorn PkgConfig::libelf ${CMAKE_DL_LIBS})

# At -O2, GCC 12 reports an impossible copy inside the std::string of a Goal that is moved.
set_source_files_properties(solver/target.cpp PROPERTIES COMPILE_OPTIONS
                            "-Wno-array-bounds;-Wno-stringop-overread")
