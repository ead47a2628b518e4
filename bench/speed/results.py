"""What a row measured, and how that stands against its target."""

import dataclasses

from measure import Cost


@dataclasses.dataclass(frozen=True)
class Result:
    size: str
    ours: Cost
    peer: Cost | None
    figure: str
    target: str
    met: bool


class NotRun(Exception):
    pass


def seconds(value: float) -> str:
    if value >= 999.5:
        return f"{value:,.0f} s"
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def describe(cost: Cost | None) -> str:
    if cost is None:
        return ""
    return seconds(cost.cpu_seconds) + (f", {cost.megabytes:.0f} MB" if cost.megabytes else "")


def faster(size: str, ours: Cost, peer: Cost, times: float, memory: float | None = None) -> Result:
    """The target is `times` the peer's speed, in at most `memory` times its memory."""
    ratio = peer.cpu_seconds / ours.cpu_seconds
    if memory is None:
        return Result(size, ours, peer, f"{ratio:.1f}×", f"{times}×", ratio >= times)
    share = ours.megabytes / peer.megabytes
    return Result(size, ours, peer, f"{ratio:.1f}×, {share:.0%} memory", f"{times}×, {memory:.0%}",
                  ratio >= times and share <= memory)


def within(size: str, ours: Cost, taken: float, limit: float) -> Result:
    return Result(size, ours, None, seconds(taken), f"under {seconds(limit)}", taken < limit)


def growth(small: Cost, large: Cost) -> str:
    time = f"{large.cpu_seconds / small.cpu_seconds:.1f}×"
    return f"{time}, {large.megabytes / small.megabytes:.1f}× memory" if small.megabytes else time
