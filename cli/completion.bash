# shellcheck shell=bash
# Bash completion for lockstep. It asks the program for its commands, flags and checks, so it is never out of date.

_lockstep() {
  local program=${COMP_WORDS[0]/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=("${COMP_WORDS[1]}") choices='' prefix=''
  # Bash makes a word of the '=' in --flag=value.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ ${COMP_WORDS[1]} == explain && ${COMP_WORDS[2]-} =~ ^(isel|sched)$ ]] && command+=("${COMP_WORDS[2]}")

  if ((COMP_CWORD == 1)) || [[ $previous == help && $COMP_CWORD == 2 ]]; then
    choices="$("$program" --help | awk '/^  [a-z]/ { print $1 }' | uniq) help --help --version"
  elif [[ $previous == explain && $COMP_CWORD == 2 && $current != -* ]]; then
    choices="word asm $("$program" --help | sed -n 's/^  explain \([a-z]\+\) .*/\1/p')"
  elif [[ $current == -* ]]; then
    choices=$("$program" "${command[@]}" --help 2>/dev/null | awk '/^  -/ { gsub(/[,{]/, " ", $1); print $1 }')
    # LLVM's tools are mostly given one dash.
    [[ $current == -[^-]* ]] && choices=${choices//--/-}
  elif [[ $previous == --only ]]; then
    choices=$("$program" check --only '?' 2>&1 | sed -n 's/.*the checks are //p' | tr -d ,)
    [[ $current == *,* ]] && prefix=${current%,*}, current=${current##*,}
  elif [[ $previous == -* ]]; then
    previous=${previous#-}
    choices=$("$program" "${command[@]}" --help 2>/dev/null |
      awk -v flag="${previous#-}" '$1 ~ "(^|,)--?" flag "(,|$)" && sub(/.*:[{]/, "", $2) {
        sub(/[}].*/, "", $2); gsub(/,/, " ", $2); print $2 }')
  fi
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "$current")
}

complete -o default -F _lockstep lockstep
