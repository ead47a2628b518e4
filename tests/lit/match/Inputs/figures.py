"""Holds a report of the match check to what each layout promises."""
import json
import sys

with open(sys.argv[1]) as file:
    (check,) = json.load(file)["checks"]
assert check["name"] == "match" and check["agree"] == check["cases"] > 0
metrics = check["metrics"]
assert metrics["rules"] > 0 and metrics["tables_proved"] == 6
for layouts in (metrics, metrics["dag"]):
    flat, grouped, nested = (layouts[name] for name in ("flat", "grouped", "nested"))
    assert nested["mean_checks"] < grouped["mean_checks"] < flat["mean_checks"]
    assert nested["mean_checks"] < layouts["opcode_switch"]["mean_checks"]
    assert nested["p99_checks"] <= nested["max_checks"] <= 99
    assert nested["table_bytes"] <= flat["table_bytes"]
