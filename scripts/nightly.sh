#!/usr/bin/env bash
# One night of fuzzing, on any CI. See docs/nightly.md.
set -euo pipefail

usage() {
  cat <<USAGE
Usage: ${0##*/} [OPTION]... [--shard DIR | --finish SHARD...] [-- RUN OPTIONS]

Builds, fuzzes and triages, retests, minimises the corpus and writes the report.

  --dir DIR            the state to carry from night to night (lanefuzz-work)
  --out DIR            where to write the report (lanefuzz-report)
  --time TIME          how long to fuzz (1h)
  --jobs N             cores to use (all)
  --llvm-source DIR    build this LLVM checkout (default: the packaged LLVM)
  --llvm-version V     which packaged LLVM: a number, or main (the newest that apt offers)
  --tests DIR          LLVM's tests to sweep, or none (those of the checkout, or Debian's nearest)
  --known FILE         known bugs, to mute
  --fail-on LIST       what makes the night red (regression,reopened)
  --fail-priority P    count only findings of at least this priority (low)
  --batch NAME         the name of this night; shards and --finish must share one

  --build              only build, and print the path of lanefuzz
  --shard DIR          only fuzz, in a copy of the state at DIR
  --part I/N           which part of the tests this shard sweeps, from 1 (1/1)
  --finish SHARD...    merge the shards into the state, and do the rest

Set LANEFUZZ to use a program that is built already.
Exit status: 0 green, 1 red, 2 an error, 3 LLVM did not build.
USAGE
}

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}
trap 'exit 2' ERR

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
dir=lanefuzz-work out=lanefuzz-report time=1h jobs=$(nproc) source='' version='' shard='' step=all
fail_on=regression,reopened fail_priority=low batch=$(date -u +%Y%m%d-%H%M%S)-$$
tests=${LANEFUZZ_TESTS:-} part=1/1 known=() shards=()

while (($#)); do
  [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
  case $1 in
  -h | --help) usage && exit ;;
  --) shift && break ;;
  --build | --finish) step=${1#--} && shift && continue ;;
  [!-]*) shards+=("$1") && shift && continue ;;
  esac
  case $1 in
  --dir) dir=${2-} ;;
  --out) out=${2-} ;;
  --time) time=${2-} ;;
  --jobs) jobs=${2-} ;;
  --llvm-source) source=${2-} ;;
  --llvm-version) version=${2-} ;;
  --known) [[ -z ${2-} ]] || known=(--known "$2") ;;
  --fail-on) fail_on=${2-} ;;
  --fail-priority) fail_priority=${2-} ;;
  --batch) batch=${2-} ;;
  --tests) tests=${2-} ;;
  --part) part=${2-} ;;
  --shard) step=shard shard=${2-} ;;
  *) die "unknown option $1" ;;
  esac
  (($# > 1)) || die "$1 needs a value"
  shift 2
done
[[ $step == finish || ${#shards[@]} == 0 ]] || die "unexpected argument ${shards[0]}"
[[ -z $source || -z $version ]] || die "give --llvm-source or --llvm-version, not both"
[[ -z $source || -d $source ]] || die "$source: no such folder"

# Sets LANEFUZZ, unless the caller has.
build() {
  [[ -z ${LANEFUZZ:-} ]] || return 0
  if [[ ! -f $scripts/build.sh ]]; then
    [[ -z $source$version ]] || die "another LLVM needs a checkout of lanefuzz, to build it against"
    LANEFUZZ=$scripts/lanefuzz
    return
  fi
  if [[ -n $source ]]; then
    local llvm=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/llvm-nightly
    "$scripts/build-llvm.sh" --out "$llvm" "$source" >&2 || exit 3
    export LLVM_DIR=$llvm/build/lib/cmake/llvm BUILD_DIR=${BUILD_DIR:-$llvm/lanefuzz}
  fi
  LLVM_VERSION=${version:-${LLVM_VERSION:-}} "$scripts/build.sh" lanefuzz || die "lanefuzz did not build"
  LANEFUZZ=$(realpath "${BUILD_DIR:-$scripts/../build}/bin/lanefuzz")
}

# Sets tests, unless the caller has. An installed copy fetches nothing.
find_tests() {
  tests=${tests:-$source}
  if [[ -z $tests && -f $scripts/lib/source.sh ]]; then
    tests=$(
      # shellcheck source=scripts/lib/packages.sh
      source "$scripts/lib/packages.sh"
      # shellcheck source=scripts/lib/source.sh
      source "$scripts/lib/source.sh"
      debian_tests "$("$LANEFUZZ" info | sed -n 's/^llvm: \([0-9]*\).*/\1/p')" || true
    )
  fi
  [[ -n $tests ]] || echo "LLVM's tests cannot be had, so none is swept. --tests names them." >&2
}

# Those that an update of LLVM may replace. The C library belongs to its loader.
llc_libraries() {
  { LD_TRACE_LOADED_OBJECTS=1 "$llc" --version 2>/dev/null || true; } |
    sed -n 's/.* => \(.*\) (0x.*/\1/p' | { grep -E '/libLLVM|/lanefuzz/packages/' || true; } |
    { grep -vE '/(libc|libm|ld-[^/]*)\.so' || true; }
}

# Debian's snapshots of main have their commit in the name of the package.
describe_llvm() {
  git -C "${source:-/nonexistent}" rev-parse --short=12 HEAD 2>/dev/null ||
    grep -s -m1 -oP '(\+|%2b)\K[0-9a-f]{12}(?=-)' "${llc%/usr/lib/*}/packages" ||
    "$LANEFUZZ" info | sed -n 's/^llvm: //p'
}

llvm_changed() {
  [[ -d $dir/baseline && $(cat "$dir/baseline/checksum") != "$checksum" ]]
}

# A packaged llc finds its library in ../lib, and the next update replaces both.
keep_as_baseline() {
  local draft=$dir/.draft-baseline
  rm -rf "$draft"
  mkdir -p "$draft/bin" "$draft/lib"
  cp -L "$llc" "$draft/bin/llc"
  llc_libraries | xargs -r -d '\n' cp -L -t "$draft/lib"
  describe_llvm >"$draft/revision"
  echo "$checksum" >"$draft/checksum"
  rm -rf "$dir/baseline"
  mv "$draft" "$dir/baseline"
}

finish() {
  local commits=''
  if llvm_changed; then
    commits=$(cat "$dir/baseline/revision")..$(describe_llvm)
  fi
  "$LANEFUZZ" retest --dir "$dir" --batch "$batch" "${known[@]}" >/dev/null
  "$LANEFUZZ" minimize --dir "$dir" --jobs "$jobs"
  "$LANEFUZZ" report --dir "$dir" --out "$out" --commits "$commits" "${known[@]}"
  [[ -d $dir/baseline && -z $commits ]] || keep_as_baseline

  local status=0
  "$LANEFUZZ" findings --dir "$dir" "${known[@]}" --fail-on "$fail_on" \
    --fail-priority "$fail_priority" >/dev/null || status=$?
  if ((status == 1)); then
    echo "The night is red. LLVM since the last night: ${commits:-unchanged}" >&2
  fi
  exit "$status"
}

set -E
build
[[ $step == finish ]] || find_tests
if [[ $step == build ]]; then
  echo "$LANEFUZZ"
  exit
fi
# A mistake in these would otherwise show only in the morning.
[[ $fail_on =~ ^((new|reopened|regression|any|never),?)+$ ]] || die "bad --fail-on: $fail_on"
[[ $fail_priority =~ ^(high|medium|low)$ ]] || die "bad --fail-priority: $fail_priority"

facts=$("$LANEFUZZ" info)
llc=$(sed -n 's/^llc: //p' <<<"$facts")
checksum=$({ echo "$llc" && llc_libraries; } | xargs -d '\n' cat | cksum)
fuzz=("$LANEFUZZ" run --time "$time" --jobs "$jobs" --batch "$batch" "${known[@]}")
[[ $part =~ ^([0-9]+)/([1-9][0-9]*)$ ]] || die "bad --part: $part"
if [[ -n $tests && $tests != none ]]; then
  fuzz+=(--tests "$tests" --shard "${BASH_REMATCH[1]}" --shards "${BASH_REMATCH[2]}")
fi
# The tests may be of an older LLVM, whose lines would mislead.
if [[ -d $tests/llvm/lib/CodeGen && ($tests == "$source" || $tests == *"/tests-$(sed -n 's/^llvm: \([0-9]*\).*/\1/p' <<<"$facts")") ]]; then
  fuzz+=(--llvm-source "$tests")
fi
if llvm_changed; then
  fuzz+=(--baseline "$dir/baseline/bin/llc")
fi

case $step in
all)
  "${fuzz[@]}" --dir "$dir" "$@"
  finish
  ;;
shard)
  [[ ! -f $dir/format ]] || "$LANEFUZZ" merge "$dir" --dir "$shard"
  exec "${fuzz[@]}" --dir "$shard" "$@"
  ;;
finish)
  "$LANEFUZZ" merge "${shards[@]}" --dir "$dir"
  finish
  ;;
esac
