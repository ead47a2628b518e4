"""A decoder of 64-bit MOVZ alone, which speaks the line protocol. Its argument names a fault to have."""

import os
import signal
import sys
import time

FAULTY_WORD = 0xD2800123


def decode(word, fault):
    if word >> 23 != 0b110100101:
        return "invalid"
    register = word & 31
    if fault == "wrong" and word & 0x100:
        register ^= 1
    name = "xzr" if register == 31 else f"x{register}"
    return f"MOVZ {name}, #{word >> 5 & 0xFFFF:#x}, LSL #{(word >> 21 & 3) * 16}"


def main(fault="none"):
    for line in sys.stdin:
        word = int(line, 16)
        if word == FAULTY_WORD and fault == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        elif word == FAULTY_WORD and fault == "hang":
            time.sleep(600)
        elif word == FAULTY_WORD and fault == "markup":
            sys.stdout.buffer.write(b"<script>\xff\x1b[2J\r\n")
        elif word != FAULTY_WORD or fault != "skip":
            sys.stdout.buffer.write(decode(word, fault).encode() + b"\n")


main(*sys.argv[1:])
