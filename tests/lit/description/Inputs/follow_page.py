"""Follows a page of the manual: writes its TableGen block to mine.td, and runs its console blocks.

Each command must succeed, and print the lines that the page shows after it, white space aside.
"""
import re
import subprocess
import sys


def squeeze(text):
    return " ".join(text.split())


def run_console(block):
    for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, *shown = step.splitlines()
        result = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, check=True)
        for line in shown:
            if squeeze(line) not in squeeze(result.stdout):
                sys.exit(f"{command}\ndid not print: {line}\nbut: {result.stdout}")
        print("ran:", command)


def main(page):
    with open(page, encoding="utf-8") as text:
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", text.read(), flags=re.M | re.S)
    for language, block in blocks:
        if language == "console":
            run_console(block)
        else:
            with open("mine.td", "w", encoding="utf-8") as description:
                description.write(block)


if __name__ == "__main__":
    main(sys.argv[1])
