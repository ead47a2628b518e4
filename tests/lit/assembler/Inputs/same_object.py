"""Assembles a file with lockstep and with llvm-mc, and fails unless sections, relocations and symbols agree.

Usage: same_object.py FILE.s [FLAG...]
"""

import collections
import struct
import subprocess
import sys

LLVM_MC = ["llvm-mc", "-triple=aarch64", "-mattr=+crc,+aes,+sha2"]
# What the manual says is dropped.
DROPPED = (".debug_", ".llvm_addrsig", ".ARM.attributes")
SYMTAB, STRTAB, RELA, NOBITS, GROUP = 2, 3, 4, 8, 17
LINK_ORDER = 0x80
SECTION_SYMBOL, FIRST_RESERVED = 3, 0xFF00

Header = collections.namedtuple("Header", "name type flags address offset size link info alignment entry_size")


class Object:
    def __init__(self, data):
        self.data = data
        (table,) = struct.unpack_from("<Q", data, 0x28)
        count, names = struct.unpack_from("<HH", data, 0x3C)
        self.headers = [Header(*struct.unpack_from("<IIQQQQIIQQ", data, table + 64 * index)) for index in range(count)]
        self.names = [self.string(self.headers[names], header.name) for header in self.headers]
        symbols = next(header for header in self.headers if header.type == SYMTAB)
        self.symbols = [self.symbol(symbols, *row) for row in struct.iter_unpack("<IBBHQQ", self.bytes(symbols))]

    def bytes(self, header):
        return b"" if header.type == NOBITS else self.data[header.offset:header.offset + header.size]

    def string(self, table, offset):
        start = table.offset + offset
        return self.data[start:self.data.index(0, start)].decode("latin-1")

    def symbol(self, table, name, info, other, section, value, size):
        home = self.names[section] if section < FIRST_RESERVED else hex(section)
        return home, self.string(self.headers[table.link], name), info, other, value, size

    def facts(self):
        for name, header in zip(self.names, self.headers):
            if name.removeprefix(".rela").startswith(DROPPED) or header.type in (SYMTAB, STRTAB):
                continue
            if header.type == RELA:
                for offset, kind, symbol, addend in struct.iter_unpack("<QIIq", self.bytes(header)):
                    yield "relocation", name, offset, kind, self.symbols[symbol][:2], addend
            elif header.type == GROUP:
                flags, *members = (word for (word,) in struct.iter_unpack("<I", self.bytes(header)))
                yield "group", self.symbols[header.info][1], flags, tuple(sorted(self.names[one] for one in members))
            else:
                linked = self.names[header.link] if header.flags & LINK_ORDER else None
                yield "section", name, header._replace(name=0, offset=0, link=linked)
                contents = self.bytes(header)
                for offset in range(0, len(contents), 16):
                    yield "bytes", name, offset, contents[offset:offset + 16].hex()
        for symbol in self.symbols:
            if symbol[2] != SECTION_SYMBOL and not symbol[0].startswith(DROPPED):
                yield "symbol", *symbol


def facts(command):
    result = subprocess.run([*command, "-filetype=obj", "-o", "-", *sys.argv[1:]], stdout=subprocess.PIPE, check=True)
    return collections.Counter(Object(result.stdout).facts())


def main():
    ours, theirs = facts(["lockstep", "mc"]), facts(LLVM_MC)
    for who, extra in (("lockstep", ours - theirs), ("llvm-mc", theirs - ours)):
        for fact in list(extra)[:20]:
            print(f"only {who}:", *fact)
    return int(ours != theirs)


if __name__ == "__main__":
    sys.exit(main())
