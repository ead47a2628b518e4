"""Compares `lockstep tblgen` with llvm-tblgen: the same bytes in both output forms, or a refusal at the same line.

Usage: compare.py [-I FOLDER]... FILE_OR_FOLDER...
Each file is read with no macro, and then with each macro that it tests with #ifdef and does not define.
"""

import argparse
import concurrent.futures
import hashlib
import pathlib
import re
import subprocess
import sys
import tempfile


def run(command):
    """The exit status, a digest of the output (which may be gigabytes), and the standard error."""
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process:
            digest = hashlib.file_digest(process.stdout, "sha1").hexdigest()
        errors.seek(0)
        return process.returncode, digest, errors.read().decode(errors="replace")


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
        if output != their_output:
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
