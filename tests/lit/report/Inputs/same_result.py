"""Fails unless two reports hold the same result, times and paths aside. Usage: same_result.py FOLDER FOLDER"""
import json
import pathlib
import sys


def result(folder):
    report = json.loads(pathlib.Path(folder, "report.json").read_text(encoding="utf-8"))
    for check in report["checks"]:
        del check["cpu_seconds"]
    for finding in report["findings"]:
        finding["command"] = finding["command"].split()[:-1]
        finding["case"] = pathlib.Path(folder, finding["file"]).read_bytes()
    return report


one, other = map(result, sys.argv[1:])
for name in ("checks", "findings", "tallies", "verdict", "warnings", "tools", "seed", "shard", "complete", "settings"):
    assert one[name] == other[name], f"{name} differ:\n{one[name]!s:.3000}\n{other[name]!s:.3000}"
