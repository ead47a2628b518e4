"""Checks the four files of each report against the schema and against each other. Usage: validate.py SCHEMA FOLDER...

The schema is read strictly here, so a member that is written but not described is a failure.
"""
import json
import pathlib
import sys
import xml.etree.ElementTree

import jsonschema


def close(schema):
    if isinstance(schema, dict):
        for member in schema.values():
            close(member)
        if schema.get("type") == "object":
            schema.setdefault("additionalProperties", False)
    return schema


def validate(validator, folder):
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    validator.validate(report)
    for finding in report["findings"]:
        assert all((folder / file).is_file() for file in [finding["file"], *finding.get("files", [])]), finding["id"]
    if "verdict" not in report:
        return
    verdict = report["verdict"]
    suites = xml.etree.ElementTree.parse(folder / "junit.xml").getroot()
    for element in [suites, *suites]:
        for attribute, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            assert int(element.get(attribute)) == len(element.findall(f".//{tag}")), attribute
    assert int(suites.get("failures")) == verdict["new"] + len(verdict["regressions"])
    summary = (folder / "summary.md").read_text(encoding="utf-8")
    assert summary.startswith(f"## Lockstep {verdict['state'].upper()}: {verdict['headline']}\n")
    assert len(summary) < 65536
    assert f"<h1>{verdict['headline']}</h1>" in (folder / "index.html").read_text(encoding="utf-8")


def main(schema_path, *folders):
    schema = close(json.loads(pathlib.Path(schema_path).read_text(encoding="utf-8")))
    jsonschema.Draft202012Validator.check_schema(schema)
    for folder in folders:
        validate(jsonschema.Draft202012Validator(schema), pathlib.Path(folder))


main(*sys.argv[1:])
