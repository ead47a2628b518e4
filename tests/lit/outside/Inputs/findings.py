"""Prints a report's counts, then the kind, the cause and the instructions of each finding."""
import json
import pathlib
import re
import sys

folder = pathlib.Path(sys.argv[1])
report = json.loads((folder / "report.json").read_text())
for check in report["checks"]:
    print(f"cases {check['cases']}, inconclusive {check['inconclusive']}")
for finding in sorted(report["findings"], key=lambda finding: finding["cause"]):
    opcodes = re.findall(r"^  %\S+ = (\w+)", (folder / finding["file"]).read_text(), re.MULTILINE)
    print(f"{finding['kind']}: {finding['cause']}: {' '.join(opcodes)}")
