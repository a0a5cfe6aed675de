# shellcheck shell=bash
# Finds and installs Debian packages. Source this file; do not run it.

readonly SUPPORTED_LLVM_VERSIONS=(22 21 20 19)

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

can_install() {
  command -v apt-get >/dev/null && { ((EUID == 0)) || sudo -n true 2>/dev/null; }
}

apt_as_root() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2
}

# A new machine has no package lists, and stale ones name files that are gone.
refresh_package_lists() {
  [[ -z ${package_lists_are_fresh:-} ]] || return 0
  package_lists_are_fresh=1
  apt_as_root update || echo "Some package lists could not be refreshed." >&2
}

# Installs those of the named packages that are missing, or lists them and fails.
install_packages() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. The build needs its equivalents of: $*" >&2
    return 0
  fi
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  can_install || die "packages are missing. As root, run: apt-get install ${missing[*]}"
  echo "Installing ${missing[*]}" >&2
  refresh_package_lists
  apt_as_root install -y --no-install-recommends "${missing[@]}"
}

# Prints the newest supported LLVM version that is installed or that apt offers.
newest_llvm_version() {
  local version
  if ! is_installed "llvm-${SUPPORTED_LLVM_VERSIONS[0]}-dev" && can_install; then
    refresh_package_lists
  fi
  for version in "${SUPPORTED_LLVM_VERSIONS[@]}"; do
    if command -v "llvm-config-$version" >/dev/null ||
      [[ $(LC_ALL=C apt-cache policy "llvm-$version-dev" 2>/dev/null) =~ Candidate:\ [0-9] ]]; then
      echo "$version"
      return
    fi
  done
  echo "${SUPPORTED_LLVM_VERSIONS[0]}"
}

# Prints the path of an LLVM tool, preferring the given version's.
llvm_tool() {
  command -v "$1-$2" || command -v "$1" || die "$1 is missing"
}
