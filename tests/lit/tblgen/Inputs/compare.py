"""Compares `lockstep tblgen` with llvm-tblgen: the same records in both output forms, or a refusal at the same line.

Usage: compare.py [-I FOLDER]... FILE_OR_FOLDER...
Each file is read with no macro, and then with each macro that it tests with #ifdef and does not define.
"""

import argparse
import concurrent.futures
import hashlib
import json
import pathlib
import re
import subprocess
import sys

ANONYMOUS = re.compile(r"anonymous_\d+")


def run(command):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return result.returncode, result.stdout, result.stderr


def split_records(form, output):
    if form == "--print-records":
        return {text.split()[1]: text for text in re.split(r"^(?=def |class )", output, flags=re.MULTILINE)}
    document = json.loads(output)
    for name, members in document.pop("!instanceof").items():
        document.update({f"{member} is a {name}": None for member in members})
    return {name: json.dumps([name, value]) for name, value in document.items()}


def without_numbering(records):
    """Names each anonymous record by its content, and by that of the anonymous records it leads to."""
    names = {}

    def renamed(text):
        return ANONYMOUS.sub(lambda match: names.get(match.group(), ""), text)

    while True:
        refined = {name: hashlib.sha1(renamed(text).encode()).hexdigest() for name, text in records.items()}
        settled = len(set(refined.values())) == len(set(names.values()))
        names = refined
        if settled:
            return sorted(names.values())


def same_records(form, ours, theirs):
    return ours == theirs or without_numbering(split_records(form, ours)) == without_numbering(
        split_records(form, theirs)
    )


def first_error_place(errors):
    """None when the first error has no place."""
    first = re.search(r"^(?:(.*:\d+):\d+: )?error: ", errors, re.MULTILINE)
    return first and first.group(1)


def compare(arguments):
    """Returns 'accepted', 'refused' or a description of the difference."""
    for form in ("--print-records", "--dump-json"):
        their_status, their_output, their_errors = run(["llvm-tblgen", form, *arguments])
        status, output, errors = run(["lockstep", "tblgen", form, *arguments])
        if their_status != 0:
            place = first_error_place(their_errors)
            if status == 1 and first_error_place(errors) and place in (None, first_error_place(errors)):
                return "refused"
            return f"llvm-tblgen refuses:\n{their_errors[:600]}\nwe exit with {status}:\n{errors[:600]}"
        if status != 0:
            return f"only we refuse:\n{errors[:600]}"
        if not same_records(form, output, their_output):
            return f"{form} differs"
    return "accepted"


def cases(paths, folders):
    for path in paths:
        for file in sorted(path.glob("*.td")) if path.is_dir() else [path]:
            text = file.read_text(errors="replace")
            macros = set(re.findall(r"^#ifdef (\w+)", text, re.MULTILINE)) - set(re.findall(r"#define (\w+)", text))
            includes = [word for folder in [*folders, file.parent] for word in ("-I", str(folder))]
            yield [*includes, str(file)]
            yield from ([*includes, f"-D{macro}", str(file)] for macro in sorted(macros))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-I", dest="folders", action="append", default=[])
    parser.add_argument("paths", nargs="+", type=pathlib.Path)
    options = parser.parse_args()
    all_cases = list(cases(options.paths, options.folders))
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        results = list(pool.map(compare, all_cases))
    for arguments, result in zip(all_cases, results):
        if result not in ("accepted", "refused"):
            print(f"{' '.join(arguments[-2:])}: {result}", file=sys.stderr)
    accepted, refused = results.count("accepted"), results.count("refused")
    print(f"{accepted} accepted alike, {refused} refused alike, {len(results) - accepted - refused} differ")
    return 0 if results and accepted + refused == len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
