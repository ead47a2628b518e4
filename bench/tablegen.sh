#!/bin/bash
# Measures `lockstep tblgen` beside llvm-tblgen-22 on LLVM's own targets: the least CPU time of five runs of
# --null-backend, and the peak memory.
# Usage: tablegen.sh LLVM_FOLDER [TARGET...], where LLVM_FOLDER holds include/ and lib/Target/.
set -euo pipefail

lockstep=${LOCKSTEP:-$(dirname "$0")/../build/lockstep}
peer="llvm-tblgen-22"
llvm=${1:-}
if [ ! -d "$llvm/lib/Target" ] || ! command -v "$peer" >/dev/null || [ ! -x /usr/bin/time ]; then
  echo "tablegen: not run: it needs $peer, GNU time and the path of the llvm/ folder of LLVM's source"
  exit 0
fi
shift
[ $# -gt 0 ] || set -- AArch64 ARM RISCV X86
figures=$(mktemp)
trap 'rm -f "$figures"' EXIT

# Prints seconds and megabytes.
measure() {
  local runs=$1
  shift
  : >"$figures"
  for _ in $(seq "$runs"); do
    /usr/bin/time -a -o "$figures" -f '%U %S %M' "$@" >/dev/null || return
  done
  awk '{ print $1 + $2, $3 / 1024 }' "$figures" | sort -g | sed -n 1p
}

printf '%-8s %19s %19s %7s %21s\n' target lockstep "$peer" speed 'lockstep --dump-json'
for target in "$@"; do
  input=(-I "$llvm/include" -I "$llvm/lib/Target/$target" "$llvm/lib/Target/$target/$target.td")
  ours=$(measure 5 "$lockstep" tblgen --null-backend "${input[@]}")
  theirs=$(measure 5 "$peer" --null-backend "${input[@]}")
  json=$(measure 1 "$lockstep" tblgen --dump-json "${input[@]}")
  echo "$target $ours $theirs $json" |
    awk '{ printf "%-8s %9.2f s %4d MB %9.2f s %4d MB %6.1fx %11.2f s %4d MB\n", $1, $2, $3, $4, $5, $4 / $2, $6, $7 }'
done
