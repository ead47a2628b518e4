"""Usage: disturb.py HOW FOLDER COMMAND...

Starts a campaign, waits until it is under way, and disturbs it. Exits with the campaign's status, once none of its
processes is left.
"""

import json
import os
import pathlib
import signal
import subprocess
import sys
import time

PATIENCE_SECONDS = 300
how, folder, *command = sys.argv[1:]
command += ["--out", folder]
mark = f"campaign-{os.getpid()}"


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def report():
    path = pathlib.Path(folder, "report.json")
    return json.loads(path.read_text()) if path.exists() else {"checks": [], "findings": []}


def cases():
    return sum(check["cases"] for check in report()["checks"])


def processes():
    """Those that descend from the campaign, even as orphans, with their names."""
    found = {}
    for path in pathlib.Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (path / "environ").read_bytes().replace(b"=", b"\0").split(b"\0"):
                found[int(path.name)] = (path / "comm").read_text().strip()
        except OSError:
            pass
    return found


def crash_a_worker():
    for worker in processes().keys() - {campaign.pid}:
        try:
            os.kill(worker, signal.SIGSEGV)
        except ProcessLookupError:
            pass
    for _ in range(40):
        if report()["findings"]:
            return True
        time.sleep(0.05)
    return False


campaign = subprocess.Popen(command, env={**os.environ, "LOCKSTEP_TEST_MARK": mark}, start_new_session=True)
try:
    if how == "kill-while-compiling":
        wait_for(lambda: "sleep" in processes().values())
    elif how == "kill-after-finding":
        wait_for(lambda: report()["findings"])
    else:
        wait_for(cases)

    if how == "rival":
        assert subprocess.run(command + ["--resume"]).returncode == 2
    if how == "crash-a-worker":
        wait_for(crash_a_worker)
        before = cases()
        wait_for(lambda: cases() > before)
    os.killpg(campaign.pid, signal.SIGKILL if how.startswith("kill") else signal.SIGINT)
    status = campaign.wait()
finally:
    campaign.kill()
wait_for(lambda: not processes())
sys.exit(status if status >= 0 else 128 - status)
