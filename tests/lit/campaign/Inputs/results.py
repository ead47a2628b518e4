"""Prints what must not depend on how a campaign was divided: the sums of the given folders' reports."""

import collections
import json
import pathlib
import sys

counts = collections.Counter()
for folder in sys.argv[1:]:
    report = json.loads(pathlib.Path(folder, "report.json").read_text())
    for check in report["checks"]:
        for outcome in ("cases", "agree", "disagree", "known", "inconclusive", "crash"):
            counts[f"{check['name']} {outcome}"] += check[outcome]
        counts[f"{check['name']} runs"] += check["metrics"].get("runs", 0)
    for finding in report["findings"]:
        counts[finding["id"]] += finding["count"]
for name, count in sorted(counts.items()):
    print(name, count)
