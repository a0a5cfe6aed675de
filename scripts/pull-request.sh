#!/usr/bin/env bash
# Fuzzes one change to LLVM. See docs/patches.md.
set -euo pipefail

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/lib/packages.sh
source "$scripts/lib/packages.sh"

usage() {
  cat <<USAGE
Usage: ${0##*/} [OPTION]... SOURCE [-- RUN OPTIONS]

Builds the LLVM checkout SOURCE without and with its latest commits, and fuzzes
what they change. It checks the base out for a while, so commit your work first.

  --base REV     what the change is made on (HEAD^)
  --dir DIR      the work directory, whose corpus gives a head start (lanefuzz-work)
  --out DIR      where to write the report (lanefuzz-report)
  --time TIME    how long to fuzz (10m)
  --known FILE   known bugs, to mute

Exit status: 0 no regression, 1 a regression, 2 an error, 3 LLVM did not build.
USAGE
}

base=HEAD^ dir=lanefuzz-work out=lanefuzz-report time=10m source='' known=()
while (($#)); do
  case $1 in
  -h | --help) usage && exit ;;
  --) shift && break ;;
  [!-]*) source=$1 && shift && continue ;;
  --base) base=${2-} ;;
  --dir) dir=${2-} ;;
  --out) out=${2-} ;;
  --time) time=${2-} ;;
  --known) [[ -z ${2-} ]] || known=(--known "$2") ;;
  *) die "unknown option $1" ;;
  esac
  (($# > 1)) || die "$1 needs a value"
  shift 2
done
[[ -n $source ]] || die "name a checkout of LLVM"
git=(git -C "$source")
start=$("${git[@]}" merge-base --end-of-options "$base" HEAD) ||
  die "$source has no history back to $base"
"${git[@]}" diff --quiet HEAD || die "$source has changes that are not committed"
head=$("${git[@]}" symbolic-ref --quiet --short HEAD || "${git[@]}" rev-parse HEAD)

scratch=$(mktemp -d)
trap '"${git[@]}" checkout --quiet "$head" --; rm -rf "$scratch"' EXIT
"${git[@]}" diff --no-ext-diff --no-color --src-prefix=a/ --dst-prefix=b/ "$start" HEAD >"$scratch/change.diff"
[[ -s $scratch/change.diff ]] || die "nothing has changed since $base"

# The nights build in the same folder, so their ccache serves here too.
llvm=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/llvm-nightly
"${git[@]}" checkout --quiet --detach "$start"
"$scripts/build-llvm.sh" --out "$llvm" "$source" >&2 || exit 3
cp "$llvm/build/bin/llc" "$scratch/llc"
"${git[@]}" checkout --quiet "$head" --
lanefuzz=$("$scripts/nightly.sh" --build --llvm-source "$source")

status=0
"$lanefuzz" run --dir "$dir" --time "$time" --jobs "$(nproc)" "${known[@]}" --fail-on regression \
  --patch "$scratch/change.diff" --baseline "$scratch/llc" --llvm-source "$source" \
  --summary "$scratch/summary.md" "$@" || status=$?
((status < 2)) || exit "$status"
"$lanefuzz" report --dir "$dir" --out "$out" "${known[@]}"
cp "$scratch/summary.md" "$out/summary.md"
exit "$status"
