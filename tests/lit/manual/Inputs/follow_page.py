"""Follows pages of the manual as a reader would. Usage: follow_page.py ROOT SCRATCH PAGE...

Each page starts in a new folder, with build/lockstep and copies of those of the checkout's folders that its steps name.

  ```console            Each `$ command` must exit 0, and print the lines shown under it. White space does not count,
                        and `...` matches anything. A comment at the end of a command changes that:
      # exits N         the status that it must have
      # needs PROGRAM   it runs only where that is installed
      # long            it does not run
  <!-- file: NAME -->   The next block is written to NAME.

In `console` and `sh` blocks, each lockstep command and its flags must be in `--help`. Every link must lead somewhere.
"""
import functools
import os
import pathlib
import re
import shutil
import subprocess
import sys

BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n+)?```(\w*)\n(.*?)^```", re.M | re.S)
INVOCATION = re.compile(r"(?:^|[\s(])(?:build/)?lockstep ([a-z]+)((?: [^|&;#\n]*)?)", re.M)


class Mistake(Exception):
    pass


@functools.cache
def help_of(*command):
    result = subprocess.run(["lockstep", *command, "--help"], text=True, capture_output=True, check=False)
    if result.returncode != 0:
        raise Mistake(f"there is no command 'lockstep {' '.join(command)}'")
    return result.stdout


def check_flags(commands):
    for name, rest in INVOCATION.findall(re.sub(r"'[^'\n]*'|\"[^\"\n]*\"", "", commands)):
        words = rest.split()
        text = help_of(name, words[0]) if words and f"\n  {name} {words[0]} " in help_of() else help_of(name)
        for flag in re.findall(r" --?([a-z][\w-]+)", rest):
            if not re.search(rf"-{flag}\b(?!-)", text) and not re.fullmatch(r"[a-z]\d+", flag):
                raise Mistake(f"'lockstep {name}' has no flag --{flag}")


def squeeze(text):
    return " ".join(text.split())


def run_step(command, shown, folder):
    comment = command.partition(" # ")[2]
    needed = re.findall(r"\bneeds (\S+?),?(?: |$)", comment)
    if re.search(r"\blong\b", comment) or not all(shutil.which(program) for program in needed):
        print("not run:", command)
        return
    status = re.search(r"\bexits (\d+)", comment)
    result = subprocess.run(["bash", "-c", command], cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    if result.returncode != (int(status[1]) if status else 0):
        raise Mistake(f"{command}\nexited {result.returncode}, after: {result.stdout[-3000:]}")
    for line in shown:
        if not re.search(".*".join(re.escape(squeeze(part)) for part in line.split("...")), squeeze(result.stdout)):
            raise Mistake(f"{command}\ndid not print: {line}\nbut: {result.stdout[-3000:]}")
    print("ran:", command)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def check_links(page, text):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            raise Mistake(f"the link to {name}{anchor and '#' + anchor} leads nowhere")


def prepare(root, text, folder):
    (folder / "build").mkdir(parents=True)
    (folder / "build/lockstep").symlink_to(shutil.which("lockstep"))
    steps = "".join(file + block for file, language, block in BLOCK.findall(text) if file or language == "console")
    for name in ("backend", "bench", "ci", "corpus", "docs", "examples", "td", "tests"):
        if re.search(rf"\b{name}\b", steps) and (root / name).is_dir():
            shutil.copytree(root / name, folder / name)


def follow(root, page, folder):
    text = page.read_text(encoding="utf-8")
    check_links(page, text)
    prepare(root, text, folder)
    for file, language, block in BLOCK.findall(text):
        joined = re.sub(r"\\\n\s*", "", block)
        if file:
            os.makedirs((folder / file).parent, exist_ok=True)
            (folder / file).write_text(block, encoding="utf-8")
            if block.startswith("#!"):
                (folder / file).chmod(0o755)
        elif language == "sh":
            check_flags(re.sub(r"(^|\s)#.*", "", joined))
        elif language == "console":
            for step in re.split(r"^\$ ", joined, flags=re.M)[1:]:
                command, *shown = step.splitlines()
                check_flags(command.partition(" # ")[0])
                run_step(command, shown, folder)


def main(root, scratch, *pages):
    failed = False
    shutil.rmtree(scratch, ignore_errors=True)
    for page in map(pathlib.Path, pages):
        try:
            follow(pathlib.Path(root).resolve(), page, pathlib.Path(scratch, page.stem))
        except Mistake as mistake:
            print(f"{page}: {mistake}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
