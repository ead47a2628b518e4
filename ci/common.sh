# shellcheck shell=bash
# What the scripts beside this one share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Usage: install_packages LIST...   Installs what is missing of ci/packages/LIST.txt.
install_packages() {
  local list package missing=() as_root=()
  for list in "$@"; do
    while read -r package _; do
      [[ -z $package || $package == \#* ]] && continue
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done <"ci/packages/$list.txt"
  done
  ((${#missing[@]})) || return 0
  [[ -n ${LOCKSTEP_SKIP_PACKAGES-} ]] && return 0

  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]-env}" >/dev/null; then
    echo "error: cannot install packages here. These Debian 12 packages, or their equivalents, are needed:" >&2
    echo "  ${missing[*]}" >&2
    echo "Install them, then run this again with LOCKSTEP_SKIP_PACKAGES=1." >&2
    exit 2
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}
