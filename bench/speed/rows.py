"""The rows of the table. Each measures both sides at `scale` times its size."""

import dataclasses
import functools
import json
import os
import pathlib
import re
import shlex
import tempfile
from collections.abc import Callable

import inputs
from measure import Cost, least, run
from results import NotRun, Result, faster, seconds, within

ROOT = pathlib.Path(__file__).resolve().parents[2]
TRIPLE = "aarch64-linux-gnu"
PROGRAMS = 3000
PEER_PROGRAMS = 60
LLC_PROGRAMS = 300
SWEEP_SHARDS = 2048


@dataclasses.dataclass(frozen=True)
class Setup:
    build: pathlib.Path
    kept: pathlib.Path
    scratch: pathlib.Path
    llvm_source: pathlib.Path | None
    runs: int

    @property
    def lockstep(self) -> pathlib.Path:
        return self.build / "lockstep"

    def new_folder(self) -> pathlib.Path:
        return pathlib.Path(tempfile.mkdtemp(dir=self.scratch))

    def beside(self, tool: str, peer: str, arguments: list[object], scale: int) -> tuple[Cost, Cost]:
        commands = [[self.lockstep, tool, *arguments], [peer, *arguments]]
        ours, theirs = least(commands, self.runs if scale == 1 else 1)
        return ours, theirs


def require_two_cores() -> None:
    if len(os.sched_getaffinity(0)) < 2:
        raise NotRun("it needs two cores")


def megabytes_of(file: pathlib.Path) -> str:
    return f"{file.stat().st_size / 1e6:.1f} MB"


def words(name: str, times: int, setup: Setup, scale: int) -> Result:
    count = scale * 1_000_000
    report = setup.new_folder() / "words.json"
    run([setup.build / "bench/words_bench", f"--benchmark_filter=({name}|capstone)/{count}$",
         f"--benchmark_repetitions={3 * setup.runs if scale == 1 else 1}", "--benchmark_min_time=0.1",
         "--benchmark_enable_random_interleaving", f"--benchmark_out={report}"])
    timings = json.loads(report.read_text())["benchmarks"]
    ours, theirs = (min(Cost(timing["cpu_time"]) for timing in timings if timing["name"] == f"{side}/{count}")
                    for side in (name, "capstone"))
    return faster(f"{count:,} words", ours, theirs, times)


def assemble(level: str, setup: Setup, scale: int) -> Result:
    source = inputs.duktape_assembly(setup.kept, level, scale)
    arguments = [f"-triple={TRIPLE}", "-filetype=obj", source, "-o", setup.scratch / "out.o"]
    return faster(megabytes_of(source), *setup.beside("mc", "llvm-mc-22", arguments, scale), 4)


def tablegen(setup: Setup, scale: int) -> Result:
    if setup.llvm_source is None:
        raise NotRun("it needs --llvm-source")
    arguments = ["--null-backend", *inputs.aarch64_description(setup.scratch, setup.llvm_source, scale)]
    size = "AArch64.td" if scale == 1 else f"{scale} times its defs"
    return faster(size, *setup.beside("tblgen", "llvm-tblgen-22", arguments, scale), 2, memory=1)


def read_ir(setup: Setup, scale: int) -> Result:
    source = inputs.duktape_ir(setup.kept, "O0", scale)
    return faster(megabytes_of(source), *setup.beside("opt", "opt-22", ["-disable-output", source], scale), 1)


def compile_ir(level: str, times: int, setup: Setup, scale: int) -> Result:
    source = inputs.duktape_ir(setup.kept, level, scale)
    arguments = [f"-{level}", "-relocation-model=pic", "-filetype=obj", source, "-o", setup.scratch / "out.o"]
    return faster(megabytes_of(source), *setup.beside("llc", "llc-22", arguments, scale), times, memory=0.5)


@functools.cache
def campaign(setup: Setup, programs: int, jobs: int) -> tuple[Cost, str]:
    """Its cost, and the mix of programs that it ran."""
    out = setup.new_folder()
    # Guidance starts with small programs that aim at single rules, which would flatter a short run.
    cost = run([setup.lockstep, "fuzz", "--only", "execution", "--no-guidance", "--cases", programs, "--jobs", jobs,
                "--out", out])
    (check,) = json.loads((out / "report.json").read_text())["checks"]
    return cost, "{:,} programs of {mean_instructions:.0f} instructions, {mean_inputs:.0f} inputs".format(
        check["cases"], **check["metrics"])


def programs(setup: Setup, scale: int) -> Result:
    ours, mix = campaign(setup, scale * PROGRAMS, 1)
    # A program that llc fails on still counts for it.
    loop = (f"for seed in $(seq {scale * PEER_PROGRAMS}); do llvm-stress-22 -size=30 -seed=$seed |"
            f" llc-22 -mtriple={TRIPLE} -filetype=obj -o /dev/null; done; true")
    sample = run(["sh", "-c", loop])
    theirs = dataclasses.replace(sample, cpu_seconds=sample.cpu_seconds * PROGRAMS / PEER_PROGRAMS)
    result = faster(mix, ours, theirs, 100)
    return dataclasses.replace(result, figure=f"{result.figure} ({scale * PROGRAMS / ours.cpu_seconds:,.0f} a second)")


def llc_campaign(setup: Setup, scale: int) -> Result:
    folder = setup.new_folder()
    wrapper, log = folder / "llc-22", folder / "times"
    # An llc that hangs is aborted together with the wrapper, which must live to note its time.
    wrapper.write_text(f'#!/bin/bash\ntrap : ABRT\nllc-22 "$@"\nstatus=$?\nLC_ALL=C\n'
                       f"times >>{shlex.quote(str(log))}\nexit $status\n")
    wrapper.chmod(0o755)
    count = scale * LLC_PROGRAMS
    total = run([setup.lockstep, "fuzz", "--llc", wrapper, "--cases", count, "--jobs", 1, "--out", folder / "out"],
                statuses=(0, 1))
    # Each call gives the user and system times of the wrapper, then those of llc.
    times = [60 * int(minutes) + float(rest) for minutes, rest in re.findall(r"(\d+)m([\d.]+)s", log.read_text())]
    llc = Cost(sum(times[2::4] + times[3::4]))
    ours = Cost(total.cpu_seconds - sum(times))
    share = llc.cpu_seconds / (llc.cpu_seconds + ours.cpu_seconds)
    return Result(f"{count:,} programs", ours, llc, f"llc takes {share:.0%}", "70%", share >= 0.7)


def second_core(size: str, one: Cost, two: Cost) -> Result:
    ratio = one.wall_seconds / two.wall_seconds
    figure = f"{ratio:.2f}× ({seconds(one.wall_seconds)} to {seconds(two.wall_seconds)})"
    return Result(size, two, one, figure, "1.8×", ratio >= 1.8)


def sweep_cores(setup: Setup, scale: int) -> Result:
    require_two_cores()
    shards = SWEEP_SHARDS // scale
    one, two = (run([setup.lockstep, "sweep", "--shard", f"0/{shards}", "--jobs", jobs, "--out", setup.new_folder()])
                for jobs in (1, 2))
    return second_core(f"1/{shards} of all words", one, two)


def campaign_cores(setup: Setup, scale: int) -> Result:
    require_two_cores()
    one, two = (campaign(setup, scale * PROGRAMS, jobs)[0] for jobs in (1, 2))
    return second_core(f"{scale * PROGRAMS:,} programs", one, two)


def one_line(flags: list[object], limit: float, runs: int, setup: Setup, _: int) -> Result:
    source = setup.scratch / "line.s"
    source.write_text("add w8, w1, #42\n")
    (cost,) = least([[setup.lockstep, "mc", "-show-encoding", source, *flags]], runs * setup.runs)
    return within("one line", cost, cost.cpu_seconds, limit)


def gate(setup: Setup, _: int) -> Result:
    require_two_cores()
    cost = run([setup.lockstep, "check", "--jobs", 2, "--out", setup.new_folder()])
    return within("two cores", cost, cost.wall_seconds, 30)


def clean_build(setup: Setup, _: int) -> Result:
    require_two_cores()
    script = 'cmake --preset release -S "$1" -B "$2" && cmake --build "$2" --target lockstep --parallel 2'
    cost = run(["env", "CCACHE_DISABLE=1", "sh", "-c", script, "sh", ROOT, setup.new_folder()])
    return within("two cores", cost, cost.wall_seconds, 360)


@dataclasses.dataclass(frozen=True)
class Row:
    measure: Callable[[Setup, int], Result]
    summary: str
    scales: bool = True
    only_if_named: bool = False


DESCRIPTION: list[object] = ["--td", ROOT / "td/aarch64/AArch64.td", "-I", ROOT / "td"]
ROWS = {
    "decode": Row(functools.partial(words, "decode", 8), "random words to mc::Inst, beside Capstone"),
    "print": Row(functools.partial(words, "print", 3), "the same, and on to text"),
    "assemble-O0": Row(functools.partial(assemble, "O0"), "Duktape's -O0 assembly to an object, beside llvm-mc"),
    "assemble-O2": Row(functools.partial(assemble, "O2"), "the same for -O2"),
    "tablegen": Row(tablegen, "resolving LLVM's AArch64 description, beside llvm-tblgen"),
    "read-ir": Row(read_ir, "reading and verifying Duktape's -O0 IR, beside opt"),
    "llc-O0": Row(functools.partial(compile_ir, "O0", 5), "Duktape's -O0 IR to an object, beside llc"),
    "llc-O2": Row(functools.partial(compile_ir, "O2", 10), "the same for -O2"),
    "programs": Row(programs, "a campaign on our compiler, beside llvm-stress piped into llc"),
    "llc-campaign": Row(llc_campaign, "llc's share of a campaign against it"),
    "sweep-cores": Row(sweep_cores, "a sweep on two cores, beside one"),
    "campaign-cores": Row(campaign_cores, "a campaign on two cores, beside one"),
    "load-td": Row(functools.partial(one_line, DESCRIPTION, 0.5, 1), "mc on one line with --td", scales=False),
    "start": Row(functools.partial(one_line, [], 0.01, 10), "mc on one line", scales=False),
    "gate": Row(gate, "the default gate", scales=False),
    "build": Row(clean_build, "a clean build without ccache; only when named", scales=False, only_if_named=True),
}
