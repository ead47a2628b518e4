lockstep_library(oracle . lockstep_mir PkgConfig::capstone PkgConfig::unicorn PkgConfig::libelf ${CMAKE_DL_LIBS})
