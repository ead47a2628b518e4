#!/bin/sh
# refuses-programs.sh IN OUT: compiles the trivial module that a run starts with, and cannot parse any other.
if grep -q '^define i32 @f(i32 %x) {' "$1" && [ "$(wc -l <"$1")" -lt 7 ]; then
  exec lockstep llc -filetype=obj "$1" -o "$2"
fi
echo "$1:3:1: error: expected type" >&2
exit 1
