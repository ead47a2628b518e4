"""Measures Lockstep beside its peers, and prints a Markdown table. The exit status is 1 if a target is missed."""

import argparse
import pathlib
import subprocess
import sys
import tempfile

from results import NotRun, describe, growth
from rows import ROOT, ROWS, Setup

COLUMNS = ["Row", "Size", "Lockstep", "Peer", "Result", "Target", "Met", "Our growth"]


def parse_arguments() -> argparse.Namespace:
    listing = "rows:\n" + "".join(f"  {name:16}{row.summary}\n" for name, row in ROWS.items())
    parser = argparse.ArgumentParser("bench/run", description=__doc__, epilog=listing,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="measure only these")
    parser.add_argument("--llvm-source", type=pathlib.Path, metavar="DIR", help="the llvm/ folder of LLVM's source")
    parser.add_argument("--quick", action="store_true", help="leave out the runs at ten times the size")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="take the best of N runs (default 3)")
    options = parser.parse_args()
    for name in options.rows:
        if name not in ROWS:
            parser.error(f"there is no row '{name}'; the rows are {', '.join(ROWS)}")
    if options.llvm_source and not (options.llvm_source / "lib/Target/AArch64/AArch64.td").exists():
        parser.error(f"{options.llvm_source} has no lib/Target/AArch64/AArch64.td")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def build() -> pathlib.Path:
    for arguments in (["--preset", "release", "--log-level=WARNING"],
                      ["--build", "--preset", "release", "--target", "lockstep", "words_bench"]):
        if subprocess.run(["cmake", *arguments], cwd=ROOT, stdout=sys.stderr).returncode != 0:
            raise SystemExit("error: the build failed")
    return ROOT / "build"


def print_cells(*cells: str) -> None:
    print("| " + " | ".join(cells + ("",) * (len(COLUMNS) - len(cells))) + " |", flush=True)


def print_row(name: str, setup: Setup, quick: bool) -> bool:
    """False if it misses its target."""
    row = ROWS[name]
    results = []
    try:
        for scale in [1, 10] if row.scales and not quick else [1]:
            result = row.measure(setup, scale)
            results.append(result)
            print_cells(f"`{name}`" if scale == 1 else "", result.size, describe(result.ours), describe(result.peer),
                        result.figure, result.target, "yes" if result.met else "**no**",
                        "" if scale == 1 else growth(results[0].ours, result.ours))
    except NotRun as reason:
        print_cells(f"`{name}`", f"not run: {reason}")
    return all(result.met for result in results)


def main() -> int:
    options = parse_arguments()
    folder = build()
    kept = folder / "bench/inputs"
    kept.mkdir(exist_ok=True)
    print_cells(*COLUMNS)
    print("|---" * len(COLUMNS) + "|")
    with tempfile.TemporaryDirectory() as scratch:
        setup = Setup(folder, kept, pathlib.Path(scratch), options.llvm_source, options.runs)
        names = options.rows or [name for name, row in ROWS.items() if not row.only_if_named]
        met = [print_row(name, setup, options.quick) for name in names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
