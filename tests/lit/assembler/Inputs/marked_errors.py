"""Fails unless lockstep reports exactly the errors that a file marks.

A comment `// ^ text` says that the line above has an error, under the caret, whose message holds the text.
Usage: marked_errors.py FILE.s [FLAG...]
"""

import re
import subprocess
import sys


def main():
    path = sys.argv[1]
    expected = {}
    with open(path, encoding="utf-8") as source:
        for number, line in enumerate(source, 1):
            if mark := re.match(r"(\s*//\s*)\^ (.*)", line):
                expected[number - 1, len(mark[1]) + 1] = mark[2]
    result = subprocess.run(["lockstep", "mc", "-filetype=null", *sys.argv[1:]], capture_output=True, text=True)
    faults = [] if result.returncode == 1 else [f"exit status {result.returncode}"]
    for line, column, message in re.findall(r"^\S+:(\d+):(\d+): error: (.*)", result.stderr, re.MULTILINE):
        text = expected.pop((int(line), int(column)), None)
        if text is None or text not in message:
            faults.append(f"{line}:{column}: unexpected: {message}")
    faults += [f"{line}:{column}: missing: {text}" for (line, column), text in expected.items()]
    print(*faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
