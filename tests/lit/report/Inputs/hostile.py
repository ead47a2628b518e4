"""Checks a report that was made from `nights.py --hostile`. Usage: hostile.py FOLDER"""
import json
import pathlib
import re
import subprocess
import sys
import xml.etree.ElementTree

import markdown_it

folder = pathlib.Path(sys.argv[1])
report = json.loads((folder / "report.json").read_text(encoding="utf-8"))

for file in ["terminal.txt", *(folder / name for name in ("summary.md", "junit.xml", "index.html"))]:
    assert not re.search("[\0-\x08\x0b-\x1f\u202e\ufffe]", pathlib.Path(file).read_text(encoding="utf-8")), file

suites = xml.etree.ElementTree.parse(folder / "junit.xml")
tags = {element.tag for element in suites.iter()}
assert tags <= {"testsuites", "testsuite", "testcase", "failure", "skipped", "system-out"}
assert "]]> <!--" in suites.find(".//failure").get("message")

page = markdown_it.MarkdownIt().enable("table").render((folder / "summary.md").read_text(encoding="utf-8"))
assert "@someone" in page
outside_code = re.sub(r"<code[^>]*>[^<]*</code>", "", page)
assert not re.search("someone|heading|broken|<img|<a |<b>", outside_code), outside_code

words = subprocess.check_output(["sh", "-c", "printf '%s\\0' " + report["findings"][0]["command"]])
assert words.decode().split("\0")[2:4] == report["replay_flags"]
