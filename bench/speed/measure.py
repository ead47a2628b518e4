"""What a whole command costs, with every process that it starts and waits for."""

import dataclasses
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Container, Sequence

Command = Sequence[object]


@dataclasses.dataclass(frozen=True, order=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float = 0
    # Of the largest process; zero for work that is timed inside one.
    megabytes: float = 0


def run(command: Command, statuses: Container[int] = (0,)) -> Cost:
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.monotonic()
        # A child's peak starts from its parent's, so the parent must be something smaller than Python.
        with subprocess.Popen(["/usr/bin/time", "--quiet", "--format=%M", "--output", peak.name, *words],
                              stdin=subprocess.DEVNULL, stdout=output, stderr=output) as child:
            _, status, usage = os.wait4(child.pid, 0)
        wall_seconds = time.monotonic() - start
        if os.waitstatus_to_exitcode(status) not in statuses:
            output.seek(0)
            raise SystemExit(f"error: this failed: {shlex.join(words)}\n{output.read()[-4000:]}")
        return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, int(peak.read()) / 1024)


def least(commands: Sequence[Command], runs: int) -> list[Cost]:
    """The cheapest run of each command. They take turns, so that a busy spell falls on all of them."""
    rounds = [[run(command) for command in commands] for _ in range(runs)]
    return [min(costs) for costs in zip(*rounds)]
