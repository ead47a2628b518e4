"""Uses the pages that page.test makes, in Chromium, as a reader would."""
import json
import pathlib
import re

from browser import chromium


def count(browser, selector):
    return browser.evaluate(f"document.querySelectorAll({selector!r}).length")


def text(browser, selector):
    return browser.evaluate(f"document.querySelector({selector!r}).textContent")


def focus(browser, selector):
    browser.evaluate(f"document.querySelector({selector!r}).focus()")


def assert_quiet(browser):
    assert not browser.seen("Runtime.exceptionThrown") + browser.seen("Log.entryAdded"), browser.events
    requests = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    assert len(requests) == 1 and requests[0].startswith("file:"), requests


def gate_by_keyboard(browser):
    report = json.loads(pathlib.Path("gate/report.json").read_text(encoding="utf-8"))
    browser.open("gate")
    assert browser.evaluate("[...document.querySelectorAll('nav a')].map(link => link.hash)") == [
        "#checks", "#findings", "#conformance", "#space", "#match", "#figures", "#run"]
    browser.press("/", *"refuses")
    assert count(browser, ".finding") == 1 and "word 0x" in text(browser, ".finding .pane")
    focus(browser, ".command button")
    browser.press("Enter")
    assert browser.evaluate("String(getSelection())") in [finding["command"] for finding in report["findings"]]

    assert count(browser, ".matrix .form") == 0
    focus(browser, ".matrix tr:has(.disagree) .opener")
    browser.press("Enter")
    assert text(browser, ".matrix .form").startswith("CLZ") and "disagree" in text(browser, ".matrix .form .disagree")

    focus(browser, ".map")
    browser.press(*["ArrowDown"] * 13, *["ArrowRight"] * 38)
    assert text(browser, ".readout").startswith("0x5ac00000–0x5adfffff") and "disagree" in text(browser, ".readout")
    mean = next(check for check in report["checks"] if check["name"] == "match")["metrics"]["flat"]["mean_checks"]
    assert abs(float(text(browser, "#match .overall td:last-child")) - mean) < 0.06
    assert_quiet(browser)


def themes_and_narrow_screens(browser):
    lightness = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    for folder, scheme in ("gate", "light"), ("hostile", "dark"):
        browser.open(folder, width=340, scheme=scheme)
        assert browser.evaluate("document.documentElement.scrollWidth") == 340
        assert (browser.evaluate(lightness) > 128) == (scheme == "light")
        focus(browser, "#theme")
        browser.press("Enter")
        assert (browser.evaluate(lightness) > 128) != (scheme == "light")


def hostile_text(browser):
    browser.open("hostile")
    browser.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert count(browser, "script") == 2 and count(browser, "img") == 0 and not browser.evaluate("window.broken")
    for selector in ("#verdict", ".values", "#topic-coverage tbody", "#campaign", "#trend", "#figures", "#run"):
        assert "<img src=x onerror" in text(browser, selector), selector
    assert "\\x00\\xff\\xc0" in text(browser, "#one") and text(browser, "#one .values mark") == "3"
    assert "▼ from 99.0%" in text(browser, "#topic-coverage summary") and "gone" in text(browser, ".past")
    assert_quiet(browser)


def multiply_findings(page, total):
    """Copies a finding within the page, since a folder for each would take minutes to remove from some disks."""
    before, data, after = re.split(r'(?<="application/json">)(.*)', page.read_text(encoding="utf-8"))
    report = json.loads(data)
    first = json.dumps(report["findings"][0])
    report["findings"] = [json.loads(first.replace("bug-0", f"bug-{number}")) for number in range(total)]
    page.write_text(before + json.dumps(report) + after, encoding="utf-8")


def many_findings(browser):
    multiply_findings(pathlib.Path("many/index.html"), 10000)
    browser.open("many", "#bug-9876")
    assert count(browser, "#bug-9876[open] .command") == 1
    browser.open("many")
    assert "25 of 10,000 findings" in text(browser, "#findings .pager") and count(browser, "*") < 2000
    metrics = {metric["name"]: metric["value"] for metric in browser.call("Performance.getMetrics")["metrics"]}
    print(f"10,000 findings took {metrics['TaskDuration']:.2f} s of the main thread's processor time")
    browser.press("/", *"G-777")
    assert count(browser, ".finding") == 11
    assert_quiet(browser)


def without_scripts(browser):
    browser.call("Emulation.setScriptExecutionDisabled", value=True)
    browser.open("gate")
    page = browser.call("Runtime.evaluate", expression="document.body.innerText")["result"]["value"]
    assert "2 findings in" in page and "oracle-refuses: words of 'clz' (new)" in page, page


with chromium() as opened:
    for test in (gate_by_keyboard, themes_and_narrow_screens, hostile_text, many_findings, without_scripts):
        test(opened)
