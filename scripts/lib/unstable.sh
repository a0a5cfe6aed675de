# shellcheck shell=bash
# Unpacks packages of Debian unstable and experimental into folders of our own, so
# the system's libraries and apt settings stay as they are. Source packages.sh first.

readonly UNPACKED=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/packages
readonly REFRESH_AFTER_MINUTES=720

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this field.
  echo "${DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    'Identifier: Packages' | grep -m1 -E '/debian/?$')}"
}

# Runs apt-get or apt-cache on lists of its own, as if nothing were installed.
unstable() {
  local state=$UNPACKED/apt
  "$1" -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=/dev/null \
    -o Dir::Etc::preferences=/dev/null -o Dir::Etc::preferencesparts=/dev/null \
    -o "Dir::State::lists=$state/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$state" \
    -o Dir::Cache::pkgcache=packages.bin -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1 \
    -o Acquire::Check-Valid-Until=false -o APT::Default-Release= "${@:2}"
}

refresh_unstable_lists() {
  local state=$UNPACKED/apt mirror suite
  mirror=$(debian_mirror)
  if [[ -z $mirror ]]; then
    echo "This system's apt names no mirror of Debian. Set DEBIAN_MIRROR to one." >&2
    return 1
  fi
  mkdir -p "$state/lists/partial" "$state/archives/partial"
  for suite in unstable experimental; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$state/sources.list"
  unstable apt-get update --error-on=any >&2
}

# Makes the folder $UNPACKED/$1 current. The function $2 prints its packages, and
# $3 is given the folder once they are unpacked. The rest goes to tar. Succeeds,
# with a warning, if the mirror cannot be reached but an older copy is there.
unpack_from_unstable() (
  local name=$1 list=$2 finish=$3
  local folder=$UNPACKED/$name draft=$UNPACKED/.draft-$name packages files lock
  mkdir -p "$UNPACKED"
  exec {lock}>"$UNPACKED/lock"
  flock "$lock"
  [[ -z $(find "$folder/packages" -mmin "-$REFRESH_AFTER_MINUTES" 2>/dev/null) ]] || return 0
  if ! refresh_unstable_lists || ! mapfile -t packages < <("$list") || ((${#packages[@]} == 0)) ||
    ! files=$(unstable apt-get download --print-uris "${packages[@]}" | cut -d' ' -f2 | sort); then
    [[ -f $folder/packages ]] && echo "Could not look for a newer $name, so keeping the one there is." >&2
    return
  fi
  if [[ $files != "$(cat "$folder/packages" 2>/dev/null)" ]]; then
    echo "Unpacking $name into $folder" >&2
    rm -rf "$draft" && mkdir -p "$draft/root" && cd "$draft" &&
      unstable apt-get download "${packages[@]}" >&2 || return
    # New files get the time of now, so that a build sees that they have changed.
    # shellcheck disable=SC2016 # The inner shell expands these.
    printf '%s\0' ./*.deb | xargs -0 -P "$(nproc)" -I{} bash -o pipefail -c \
      'dpkg-deb --fsys-tarfile "$1" | tar -xm --no-same-owner -C root "${@:2}"' - {} "${@:4}" &&
      rm -rf "$folder" && mv root "$folder" && "$finish" "$folder" || return
    rm -rf "$draft"
  fi
  echo "$files" >"$folder/packages"
)

# Prints the major version that $1 stands for. Main is the highest that Debian has.
unstable_llvm_major() {
  [[ $1 == main ]] || { echo "$1" && return; }
  unstable apt-cache pkgnames llvm- | sed -n 's/^llvm-\([0-9]*\)-dev$/\1/p' | sort -n | tail -n 1
}

# Prints the folder of LLVM $1, a number or "main", and unpacks it first if need be.
# Its tools run from any shell.
unstable_llvm() {
  local wanted=$1
  # shellcheck disable=SC2317 # unpack_from_unstable calls these two.
  llvm_packages() {
    local major
    major=$(unstable_llvm_major "$wanted")
    unstable apt-cache show "llvm-$major-dev" &>/dev/null || return 0
    # What these four depend on besides is for building with them, or for Python.
    printf '%s\n' "llvm-$major-"{dev,tools} "clang-$major" "libclang-common-$major-dev"
    unstable apt-get install --simulate --no-install-recommends "llvm-$major" "lld-$major" \
      "libclang-cpp$major" | awk '$1 == "Inst" { print $2 }'
  }
  # shellcheck disable=SC2317
  use_own_libraries() {
    local loader tool
    loader=$(echo "$1"/usr/lib/*-linux-gnu/ld-linux*.so.*)
    # A library with a search path of its own would not inherit that of its tool.
    find "$1/usr/lib" -type f '(' -name 'libLLVM.so*' -o -name 'libclang-cpp.so*' ')' \
      -exec patchelf --remove-rpath {} + || return
    for tool in "$1"/usr/lib/llvm-*/bin/*; do
      if [[ -L $tool ]] || ! patchelf --print-interpreter "$tool" &>/dev/null; then continue; fi
      # One step at a time, or patchelf 0.14 can mix the two up.
      patchelf --force-rpath --set-rpath "\$ORIGIN/../lib:${loader%/*}" "$tool" &&
        patchelf --set-interpreter "$loader" "$tool" || return
    done
  }
  install_packages patchelf debian-archive-keyring
  unpack_from_unstable "llvm-$wanted" llvm_packages use_own_libraries \
    --exclude=./usr/share --exclude=./usr/bin || die "Debian's packages of LLVM $wanted cannot be had"
  echo "$UNPACKED/llvm-$wanted"
}

# Unpacks the current qemu-user, whose programs are static, into $UNPACKED/qemu.
unstable_qemu() {
  # shellcheck disable=SC2317 # unpack_from_unstable calls it.
  qemu_packages() { echo qemu-user; }
  unpack_from_unstable qemu qemu_packages true --wildcards './usr/bin/qemu-aarch64*' './usr/bin/qemu-riscv*'
}
