lockstep_library(support support fmt::fmt)
lockstep_library(expr expr lockstep_support)
lockstep_library(tables tables lockstep_expr)
lockstep_library(tblgen tblgen lockstep_tables)
lockstep_library(ir ir lockstep_support)
lockstep_library(mc mc lockstep_tables)
target_compile_definitions(lockstep_mc PRIVATE $<$<BOOL:${LOCKSTEP_LIBFUZZER}>:LOCKSTEP_LIBFUZZER>)
lockstep_library(mir mir lockstep_ir lockstep_mc)
lockstep_library(prepare isel/prepare lockstep_mir)
lockstep_library(abi isel/abi lockstep_prepare)
lockstep_library(match isel/match lockstep_mir)
lockstep_library(gisel isel/gisel lockstep_abi lockstep_match)
lockstep_library(dag isel/dag lockstep_abi lockstep_match)
lockstep_library(sched sched lockstep_mir)
lockstep_library(regalloc regalloc lockstep_mir)
lockstep_library(aarch64 aarch64 lockstep_gisel lockstep_dag lockstep_sched lockstep_regalloc)
lockstep_library(pipeline pipeline lockstep_aarch64 lockstep_tblgen)

# Compiling spends its time in these, spread over many small functions.
foreach(name IN ITEMS ir mir prepare gisel dag sched regalloc aarch64)
  target_compile_options(lockstep_${name} PRIVATE $<$<CONFIG:Release>:-O3 -fno-tree-vectorize -fno-plt>)
endforeach()

# The description becomes the tables that pipeline/builtin_tables.cpp compiles. The generator rewrites only the files
# whose text changes, so its stamp, and not they, says when it last ran.
add_executable(lockstep-bootstrap bootstrap/main.cpp)
target_link_libraries(lockstep-bootstrap PRIVATE lockstep_tblgen)

set(description ${PROJECT_SOURCE_DIR}/td/aarch64/AArch64.td)
set(generated ${PROJECT_BINARY_DIR}/generated)
set(prefix ${generated}/AArch64Gen)
set(generated_files AsmMatcher AsmWriter DAGISel DisassemblerTables GlobalISel InstrInfo MCCodeEmitter RegisterBank
                    RegisterInfo SubtargetInfo)
list(TRANSFORM generated_files REPLACE ".+" "${prefix}\\0.inc")
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${prefix}.stamp
  BYPRODUCTS ${generated_files}
  COMMAND lockstep-bootstrap ${description} ${PROJECT_SOURCE_DIR}/td ${prefix}
  DEPENDS lockstep-bootstrap ${description}
  DEPFILE ${prefix}.d
  COMMENT "Generating the AArch64 tables"
  VERBATIM)
target_sources(lockstep_pipeline PRIVATE ${prefix}.stamp)
target_include_directories(lockstep_pipeline PRIVATE ${generated})
