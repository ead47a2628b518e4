"""Runs a command on a terminal, and prints what it showed, with control characters spelled out."""

import os
import pty
import sys

process, terminal = pty.fork()
if process == 0:
    os.environ["TERM"] = "xterm"
    os.execvp(sys.argv[1], sys.argv[1:])
shown = b""
try:
    while block := os.read(terminal, 4096):
        shown += block
except OSError:
    pass
print(shown.decode().replace("\r\n", "\n").replace("\r", "<CR>\n").replace("\x1b", "<ESC>"))
