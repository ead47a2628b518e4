"""Writes a made-up campaign's report, with what a short real run cannot give. Usage: nights.py FOLDER [FLAGS]"""
import argparse
import json
import pathlib

HOSTILE = ("</script><script>window.broken = 1</script><img src=x onerror='window.broken = 1'> ]]> <!-- {{headline}} "
           "``` `|` [link](x) @someone $(touch broken) '\"&amp; \x1b[2J \u202e \ufffe\n# heading\n```\n<b>")

parser = argparse.ArgumentParser()
parser.add_argument("folder", type=pathlib.Path)
parser.add_argument("--day", type=int, default=1)
parser.add_argument("--bugs", default="", help="their names, with commas")
parser.add_argument("--known", default="")
parser.add_argument("--pattern", action="append", default=[], help="BUG=PATTERN")
parser.add_argument("--shard", type=int, help="of two")
parser.add_argument("--many", type=int, default=0, help="this many more findings")
parser.add_argument("--covered", type=int, default=198, help="of 200 rules")
parser.add_argument("--inconclusive", type=int, default=10, help="of 1,000 cases")
parser.add_argument("--hostile", action="store_true", help="put markup and control characters in every text")
flags = parser.parse_args()
extra = HOSTILE if flags.hostile else ""


def finding(name):
    file = flags.folder / "findings" / name / "case.ll"
    file.parent.mkdir(parents=True)
    text = f"; args: 1 2\n; {name} {extra}\n" + "  %sum = add i64 %a, %b\n" * 8
    file.write_bytes(text.encode() + (b"\0\xff\xc0" if flags.hostile else b""))
    details = {"expected": "returns 3", "actual": "returns 4", "assembly": "\tadd\tx0, x0, x1\n" * 20, "output": "none"}
    return {"id": name, "check": "execution", "kind": "wrong-value" + extra, "compiler": "llc -O2" + extra,
            "cause": name + extra, "summary": f"{name} returns 4{extra}", "file": f"findings/{name}/case.ll",
            "known": "filed" + extra if name in flags.known.split(",") else "",
            "patterns": [pattern.split("=")[1] for pattern in flags.pattern if pattern.startswith(name + "=")],
            "index": 9 - (flags.shard or 0),
            "details": [{"label": label + (extra if label == "output" else ""), "text": value + extra}
                        for label, value in details.items()]}


def rule(number):
    covered = number < flags.covered
    return {"standing": "met" if covered else "missed", "status": "covered" if covered else "not reached" + extra,
            "source": f"Patterns.td:{number + 1}{extra}", "note": extra, "counts": {"runs" + extra: int(covered)}}


flags.folder.mkdir(parents=True)
names = [name for name in flags.bugs.split(",") if name] + [f"bug-{number}" for number in range(flags.many)]
outcomes = {"agree": 1000 - flags.inconclusive, "disagree": 0, "known": 0, "inconclusive": flags.inconclusive,
            "crash": 0}
report = {
    "schema": 1, "command": ["lockstep", "fuzz", extra], "seed": flags.day, "started": 1700000000 + flags.day * 86400,
    "replay_flags": ["--compiler", "llc" + extra], "warnings": [extra] if extra else [],
    "tools": [{"name": "qemu" + extra, "version": "", "ran": False, "reason": "not installed" + extra}],
    "checks": [{"name": "execution", "cases": 1000, **outcomes, "metrics": {"runs" + extra: 7}}],
    "findings": [finding(name) for name in names],
    "timeline": [{"seconds": 60 * step, "cases": 100 * step, "findings": 0, "shard": 0,
                  "coverage": {"rules" + extra: 99 - 90 / step}} for step in range(1, 11)],
    "tallies": {"execution": {"outcomes": list(outcomes.values()), "counters": {}, "histograms": {}, "catalogues": {
        "coverage/rules" + extra: {f"rule {number}{extra}": rule(number) for number in range(200)}}}},
}
if flags.shard is not None:
    report["shard"] = {"index": flags.shard, "count": 2}
(flags.folder / "report.json").write_text(json.dumps(report), encoding="utf-8")
