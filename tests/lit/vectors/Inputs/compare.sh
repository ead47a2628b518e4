#!/bin/bash
# Usage: compare.sh PREFIX SEED COUNT
#
# The functions of cases.py must compute what llc's do, in each selector, whichever side of a call llc compiled.
# llc is given them lane by lane, since it has faults of its own with odd shapes.
set -euo pipefail
prefix=$1
inputs=$(dirname "$0")
flags=(-mtriple=aarch64-linux-gnu -relocation-model=pic -filetype=obj)

python3 "$inputs/cases.py" "$2" "$3" "$prefix.cases.ll" "$prefix.callees.ll"
aarch64-linux-gnu-gcc -O1 -c "$inputs/driver.c" -o "$prefix.driver.o"

link_and_run() {
  aarch64-linux-gnu-gcc "$prefix.driver.o" "$prefix.cases.$1.o" "$prefix.callees.$2.o" -lm -o "$prefix.program"
  timeout 300 qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix.program"
}

for file in cases callees; do
  opt -passes=scalarizer "$prefix.$file.ll" |
    llc -O0 -global-isel=0 -fast-isel=0 "${flags[@]}" -o "$prefix.$file.llc.o"
done
link_and_run llc llc >"$prefix.expected"

status=0
for level in 0 2; do
  for global_isel in 0 1; do
    echo "-O$level -global-isel=$global_isel" >&2
    for file in cases callees; do
      lockstep llc "-O$level" "-global-isel=$global_isel" -verify-machineinstrs "${flags[@]}" "$prefix.$file.ll" \
        -o "$prefix.$file.ours.o"
    done
    link_and_run ours llc | diff "$prefix.expected" - >&2 || status=1
    link_and_run llc ours | diff "$prefix.expected" - >&2 || status=1
  done
done
cat "$prefix.expected"
exit $status
