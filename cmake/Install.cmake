# The program finds its data at ../share/lockstep from itself, so an installed tree can be moved as a whole.
include(CMakePackageConfigHelpers)

set(data share/lockstep)
set(package lib/cmake/Lockstep)

install(TARGETS lockstep DESTINATION bin)
install(DIRECTORY corpus td examples DESTINATION ${data})
install(FILES reports/report.schema.json DESTINATION ${data})
install(PROGRAMS ci/slurm-array DESTINATION ${data})
install(FILES cli/completion.bash DESTINATION share/bash-completion/completions RENAME lockstep)
install(FILES README.md DESTINATION share/doc/lockstep)
install(DIRECTORY docs DESTINATION share/doc/lockstep)

get_property(libraries GLOBAL PROPERTY LOCKSTEP_LIBRARIES)
install(TARGETS lockstep_api ${libraries} EXPORT LockstepTargets ARCHIVE DESTINATION lib/lockstep
        FILE_SET HEADERS DESTINATION include INCLUDES DESTINATION include)
install(EXPORT LockstepTargets NAMESPACE Lockstep:: DESTINATION ${package})
file(RELATIVE_PATH corpus_from_package /${package} /${data}/corpus)
configure_file(cmake/LockstepConfig.cmake.in LockstepConfig.cmake @ONLY)
write_basic_package_version_file(LockstepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/LockstepConfig.cmake ${PROJECT_BINARY_DIR}/LockstepConfigVersion.cmake
              cmake/Dependencies.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_CONTACT "The Lockstep developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "AArch64 backend and differential tester for compilers and assemblers")
set(CPACK_PACKAGE_DESCRIPTION "Lockstep checks instruction encodings against Capstone, LLVM and binutils,
and runs compiled code under Unicorn beside an IR interpreter.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so nothing would find them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libunicorn2, libz3-4")
# Only the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libcapstone-dev, libelf-dev, libfmt-dev, librapidcheck-dev, libunicorn-dev, nlohmann-json3-dev, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "binutils-aarch64-linux-gnu, llvm-22, qemu-user")
include(CPack)
