"""Lists the types that two files define under one name. The linker would give both one destructor, in silence."""
import collections
import pathlib
import re
import sys

DEFINITION = re.compile(r"(?:struct|class|enum class|union) (\w+)\b(?!::|<)[^;]*\{")

root = pathlib.Path(sys.argv[1])
places = collections.defaultdict(set)
for folder in ("api", "backend", "cli", "fuzz", "oracle", "reports"):
    for path in (root / folder).rglob("*.[ch]pp"):
        scopes = []
        text = re.sub(r"namespace [\w:]+ \{\n(struct|class) \w+;\n\}.*", "", path.read_text(encoding="utf-8"))
        for line in text.splitlines():
            if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
                scopes.append(opened[1])
            elif line.startswith("}  // namespace"):
                scopes.pop()
            elif (defined := DEFINITION.match(line)) and all(scopes):
                places["::".join([*scopes, defined[1]])].add(str(path.relative_to(root)))
clashes = {name: sorted(files) for name, files in places.items() if len(files) > 1}
for name, files in sorted(clashes.items()):
    print(f"{name} is defined in {' and '.join(files)}")
sys.exit(bool(clashes))
