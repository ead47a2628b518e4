"""Holds lockstep to llvm-mc on every line of LLVM's own MC tests.

A line that llvm-mc assembles or disassembles for Armv8.0-A must give the same text and bytes. A line that it refuses
must be refused. The differences that the manual states are the only ones allowed.
Usage: llvm_tests.py FOLDER
"""

import collections
import pathlib
import re
import subprocess
import sys

FLAGS = ["-triple=aarch64", "-mcpu=generic", "-mattr=+v8a,+fp-armv8,+neon,+crc,+aes,+sha2,-ete,-trbe", "-show-encoding"]
SEPARATOR = "udf #65535"
SEPARATOR_BYTES = "[0xff 0xff 0 0]"

Answer = collections.namedtuple("Answer", "text column message")


def answers(tool, lines, disassemble):
    """What the tool makes of each line: a separator after every one tells their outputs apart."""
    separator = SEPARATOR_BYTES if disassemble else SEPARATOR
    source = "".join(f"{line}\n{separator}\n" for line in lines)
    command = tool + FLAGS + ["-disassemble"] * disassemble
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    faults = {}
    for line, column, message in re.findall(r"^<stdin>:(\d+):(\d+): (.*)", result.stderr, re.MULTILINE):
        if disassemble or message.startswith("error"):
            faults.setdefault((int(line) - 1) // 2, (int(column), message))
    texts = re.split(r"udf\s+#65535.*", result.stdout)[:-1]
    assert len(texts) == len(lines)
    return [Answer(" ".join(text.split()), *faults.get(index, (None, None))) for index, text in enumerate(texts)]


def operand_at(line, column):
    """0 for the mnemonic. A list or an address in brackets is one operand, and a shift is part of what it shifts."""
    line = re.sub(r",(?= *[lm]sl)", " ", line)
    before = re.sub(r"\[[^]]*]?|\{[^}]*}?", "[", line[:column].lstrip())
    return before.count(",") + bool(re.match(r"\S+\s", before))


def classify_refusal(line, ours, theirs):
    if operand_at(line, ours.column) == operand_at(line, theirs.column):
        return "refused at the same operand"
    # Where operands clash, or need an extension, either tool's choice is fair. Not so for a number out of range.
    is_bad_number = line[theirs.column - 1:].startswith("#") and "range" in theirs.message
    return None if is_bad_number else "refused at another operand"


def classify(line, ours, theirs, disassemble):
    """The kind of agreement, or None."""
    if not disassemble and (ours.message or theirs.message):
        return classify_refusal(line, ours, theirs) if ours.message and theirs.message else None
    if ours.text == theirs.text and ours.message == theirs.message:
        return "same text and bytes"
    if ours.text.partition("encoding")[1:] != theirs.text.partition("encoding")[1:]:
        return None
    if re.search(r"\bS\d_\d_C", ours.text + theirs.text):
        return "same bytes, with a generic system register"
    if ours.text == theirs.text and re.match(r"(st|ld)[al]?x", ours.text) and not theirs.message:
        return "same text, with a warning for an exclusive access whose unused field is not all ones"
    return None


def main():
    counts = collections.Counter()
    for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
        disassemble = path.suffix == ".txt"
        lines = [re.sub("#.*" if disassemble else "//.*", "", line).rstrip() for line in path.read_text().splitlines()]
        lines = [line for line in lines if line.strip()]
        both = answers(["lockstep", "mc"], lines, disassemble), answers(["llvm-mc"], lines, disassemble)
        for line, ours, theirs in zip(lines, *both):
            kind = classify(line, ours, theirs, disassemble)
            counts[kind or "different"] += 1
            if kind is None:
                print(f"{path.name}: {line.strip()}\n  lockstep {ours}\n  llvm-mc  {theirs}")
    for kind, count in sorted(counts.items()):
        print(f"{kind}: {count}")
    return int(counts["different"] > 0)


if __name__ == "__main__":
    sys.exit(main())
