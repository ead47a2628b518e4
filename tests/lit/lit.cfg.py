import os
import sys

import lit.formats

config.name = "lockstep"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".ll", ".mir", ".s", ".td", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_root, "tests", "lit")
config.environment["PATH"] = os.pathsep.join(
    [config.build_root, os.path.join(config.llvm_root, "bin"), os.environ["PATH"]]
)

# `%exits 2 COMMAND` passes only on that exact status, so a crash is never taken for a refusal.
config.substitutions += [
    ("%exits", os.path.join(config.test_source_root, "exits.sh")),
    ("%llvm_include", os.path.join(config.llvm_root, "include")),
    ("%llvm_tests", config.llvm_tests),
    ("%python", sys.executable),
    ("%root", config.source_root),
]
if os.path.isdir(config.llvm_tests):
    config.available_features.add("llvm-tests")
