#!/bin/bash
# Usage: compare.sh PREFIX SOURCE OTHER [CLANG_FLAG...]
#
# Compiles SOURCE to IR at -O0, -O2, -O3 and -Os. What each selector makes of it must print what llc's program prints.
# OTHER is a second source file that clang alone compiles, or "-". The files made are named PREFIX.*.
set -euo pipefail
prefix=$1 source=$2 other=$3
shift 3
levels=(0 2 3 s)
clang=(clang --target=aarch64-linux-gnu -w "$@")

objects=("$prefix.o")
if [ "$other" != - ]; then
  "${clang[@]}" -O1 -c "$other" -o "$prefix.other.o"
  objects+=("$prefix.other.o")
fi

link_and_run() {
  aarch64-linux-gnu-gcc "${objects[@]}" -lm -o "$prefix.program"
  timeout 300 qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix.program"
}

for level in "${levels[@]}"; do
  "${clang[@]}" "-O$level" -S -emit-llvm "$source" -o "$prefix.O$level.ll"
done
llc -O0 -relocation-model=pic -filetype=obj "$prefix.O0.ll" -o "$prefix.o"
link_and_run >"$prefix.expected"
test -s "$prefix.expected"

for level in "${levels[@]}"; do
  for global_isel in 0 1; do
    echo "$source: -O$level -global-isel=$global_isel" >&2
    lockstep llc "-O${level/s/2}" "-global-isel=$global_isel" -verify-machineinstrs -relocation-model=pic -filetype=obj \
      "$prefix.O$level.ll" -o "$prefix.o"
    link_and_run | diff "$prefix.expected" - >&2
  done
done
cat "$prefix.expected"
