"""Lists each include that goes against the order of the layers, and exits 1 if there is one."""

import pathlib
import re
import sys

# Each layer may include these, and whatever they may.
BELOW = {
    "backend/support": [],
    "backend/expr": ["backend/support"],
    "backend/tables": ["backend/expr"],
    "backend/tblgen": ["backend/tables"],
    "backend/ir": ["backend/support"],
    "backend/mc": ["backend/tables"],
    "backend/mir": ["backend/ir", "backend/mc"],
    "backend/isel/match": ["backend/mir"],
    "backend/isel/prepare": ["backend/mir"],
    "backend/isel/abi": ["backend/isel/prepare", "backend/isel/match"],
    "backend/isel/gisel": ["backend/isel/abi"],
    "backend/isel/dag": ["backend/isel/abi"],
    "backend/sched": ["backend/mir"],
    "backend/regalloc": ["backend/mir"],
    "backend/aarch64": ["backend/isel/gisel", "backend/isel/dag", "backend/sched", "backend/regalloc"],
    "backend/pipeline": ["backend/aarch64", "backend/tblgen"],
    "oracle": ["backend/mir"],
    "reports": ["backend/support"],
    "fuzz": ["oracle", "reports", "backend/pipeline"],
    "cli": ["fuzz"],
    "api": ["fuzz", "lockstep"],
    "lockstep": [],
}


def reachable(layer):
    return {layer}.union(*(reachable(lower) for lower in BELOW[layer]))


def faults(root):
    for layer in BELOW:
        allowed = tuple(lower + "/" for lower in reachable(layer))
        for path in sorted((root / layer).rglob("*.[ch]pp")):
            for header in re.findall(r'^#include "(.+\.hpp)"', path.read_text(), re.MULTILINE):
                if not header.startswith(allowed):
                    yield f"{path.relative_to(root)} must not include {header}"


found = list(faults(pathlib.Path(sys.argv[1])))
print("\n".join(found))
sys.exit(1 if found else 0)
