"""Prints what must not vary in a report.json, one fact a line."""

import json
import sys


def show(path, value):
    if isinstance(value, dict):
        for key, member in value.items():
            if key not in ("cpu_seconds", "wall_seconds", "started", "command", "replay_flags"):
                show(f"{path}/{key}", member)
    elif isinstance(value, list):
        for index, member in enumerate(value):
            show(f"{path}/{member.get('name', index) if isinstance(member, dict) else index}", member)
    else:
        print(path, value)


with open(sys.argv[1], encoding="utf-8") as stream:
    show("", json.load(stream))
