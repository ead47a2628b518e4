#!/bin/sh
# faulty.sh FAULT[,FAULT...] IN OUT: Lockstep's own compiler, with faults that fire on particular instructions.
input=$2
output=$3
has() { grep -q " = $1 " "$input"; }
rewrite() { sed -i "$1" "$input"; }

for fault in $(echo "$1" | tr , ' '); do
  case $fault in
    ashr) rewrite 's/ = ashr / = lshr /' ;;
    sub) rewrite 's/ = sub [a-z ]*\(i[0-9]*\) \([^,]*\), \(.*\)/ = sub \1 \3, \2/' ;;
    signal) has urem && kill -SEGV $$ ;;
    message) has sdiv && printf 'fatal error: no register for %%v%s \377\033[31m\n' $$ >&2 && exit 1 ;;
    panic) has urem && printf "thread 'main' panicked at src/a.rs:1:5:\n<b>no</b> remainder\n" >&2 && exit 101 ;;
    jointly) [ "$(grep -c '^define' "$input")" -gt 12 ] && kill -SEGV $$ ;;
    crowded) [ "$(grep -c '^define.* @f[_(]' "$input")" -gt 1 ] && has udiv && rewrite 's/ = ashr / = lshr /' ;;
    cramped) [ "$(grep -c '^define.* @f[_(]' "$input")" -gt 1 ] && rewrite 's/ = sub / = add /' ;;
    fickle) grep -q '@f(' "$input" || rewrite 's/ = ashr / = lshr /' ;;
    markup) has urem && printf 'error: \140<img>\140 *bold*\n\140\140\140\n# heading\n' >&2 && exit 1 ;;
    hang) has urem && sleep 1000 ;;
    hog) has urem && tail /dev/zero ;;
    junk) has urem && echo junk > "$output" && exit ;;
    nothing) has urem && exit ;;
    noise) printf '\000\377\033error\n' >&2 ;;
  esac
done
exec lockstep llc -O0 -filetype=obj "$input" -o "$output"
