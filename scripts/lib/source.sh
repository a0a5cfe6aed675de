# shellcheck shell=bash
# Fetches Debian's source of LLVM. Source packages.sh first.

# Unpacks the source of LLVM $1 as the folder $2, unless that is there. The rest
# names what to take of it. This uses package lists of its own, so the system's
# apt settings need no deb-src line.
fetch_debian_source() {
  local package=llvm-toolchain-$1 download=$2.download version
  [[ ! -d $2 ]] || return 0
  mkdir -p "$download/lists/partial" "$download/unpacked"
  # shellcheck disable=SC2016 # apt expands these fields.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)' 'Identifier: Packages' |
    grep -E '/(debian|ubuntu)[^ ]* ' | sort -u |
    awk -v key=/usr/share/keyrings/debian-archive-keyring.gpg '{ print "deb-src", $0, "main" }
      $1 ~ /\/debian\/?$/ && !seen++ { print "deb-src [signed-by=" key "]", $1, "unstable main" }' \
      >"$download/sources.list"
  local apt=(-qq -o "Dir::Etc::sourcelist=$download/sources.list" -o Dir::Etc::sourceparts=/dev/null
    -o "Dir::State::lists=$download/lists" -o "Dir::Cache=$download" -o Acquire::Check-Valid-Until=false
    -o "APT::Sandbox::User=$(id -un)")
  apt-get "${apt[@]}" update >&2 || true
  # A mirror may list a version whose files it lacks.
  for version in $(apt-cache "${apt[@]}" showsrc "$package" | sed -n 's/^Version: //p' | sort -Vu); do
    (cd "$download" && apt-get "${apt[@]}" source --download-only --tar-only "$package=$version" >&2) || true
    if tar -xf "$download/$package"_*.orig.tar.xz -C "$download/unpacked" --strip-components=1 \
      --wildcards --no-wildcards-match-slash "${@:3}" 2>/dev/null; then
      mv "$download/unpacked" "$2" && rm -rf "$download"
      return
    fi
  done
  rm -rf "$download"
  return 1
}

# Prints a folder with the backends' tests and the code generator, from the newest
# source that can be had, of LLVM $1 or an older one.
debian_tests() {
  local major folder
  for major in "${SUPPORTED_LLVM_VERSIONS[@]}"; do
    folder=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/tests-$major
    if ((major <= $1)) && fetch_debian_source "$major" "$folder" '*/llvm/'{test/CodeGen,lib/Target}/{AArch64,RISCV} \
      '*/llvm/lib/CodeGen' '*/llvm/include/llvm/Target'; then
      echo "$folder"
      return
    fi
  done
  return 1
}
