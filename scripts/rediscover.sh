#!/usr/bin/env bash
# Measures how long one core takes to find each planted bug from an empty corpus.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

usage() {
  cat <<USAGE
Usage: scripts/rediscover.sh [--seeds "1 2 3"] [--time 10m] [--around FILE] [--tests DIR] [BUG]...

BUG is 104480, 62234 or 63491 (default: all). Builds the planted LLVM if need be.
A finding is the planted bug if it fails with the bug's switch on, and compiles
with it off. Set LANEFUZZ to use a program that is built already. Nothing is
executed, unless --tests names LLVM 19's: they are swept, less the file that has
the test of 63491.
USAGE
}

seeds='1 2 3' limit=10m bugs=() aim=() tests=''
while (($#)); do
  case $1 in
  -h | --help) usage && exit ;;
  --seeds) seeds=${2:?} && shift ;;
  --time) limit=${2:?} && shift ;;
  --around) aim=(--around "${2:?}") && shift ;;
  --tests) tests=${2:?} && shift ;;
  104480 | 62234 | 63491) bugs+=("$1") ;;
  *) die "unknown argument $1" ;;
  esac
  shift
done
((${#bugs[@]})) || bugs=(104480 62234 63491)

if [[ -z ${LANEFUZZ:-} ]]; then
  llvm=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/llvm-19-planted
  "$root/scripts/build-llvm.sh" --planted --out "$llvm" >&2
  LLVM_DIR=$llvm/build/lib/cmake/llvm BUILD_DIR=$root/build-planted "$root/scripts/build.sh" lanefuzz
  LANEFUZZ=$root/build-planted/bin/lanefuzz
fi
install_packages jq
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [[ -n $tests ]]; then
  mkdir "$scratch/tests"
  cp -r "$tests"/{AArch64,RISCV} "$scratch/tests"
  rm "$scratch/tests/AArch64/abd-combine.ll"
  aim+=(--tests "$scratch/tests")
else
  aim+=(--execute-share 0)
fi

declare -A verdicts=([104480]=legalizer-abort [62234]=result-number [63491]=hang)

# Prints the seconds until bug $1 is announced in a campaign with seed $2.
measure() {
  local start=$SECONDS found='never' campaign lines reproducer
  exec {lines}< <(LLVM_PLANTED=$1 exec "$LANEFUZZ" run --json --no-seeds --no-triage \
    --seed "$2" --time "$limit" --dir "$scratch/$1-$2" "${aim[@]}" 2>/dev/null)
  campaign=$!
  while read -r -u "$lines" line; do
    [[ $line == *"\"verdict\":\"${verdicts[$1]}\""* ]] || continue
    reproducer=$(jq -r .reproducer <<<"$line")
    # A compile that takes about as long as the limit passes it only now and then.
    if LLVM_PLANTED='' "$LANEFUZZ" check "$reproducer" >/dev/null &&
      ! LLVM_PLANTED=$1 "$LANEFUZZ" check "$reproducer" >/dev/null; then
      found=$((SECONDS - start))
      kill "$campaign" 2>/dev/null || true
      break
    fi
  done
  cat <&"$lines" >/dev/null
  echo "$found"
}

echo "| Bug | Seconds, for seeds $seeds | Median |"
echo '|---|---|---|'
for bug in "${bugs[@]}"; do
  times=()
  for seed in $seeds; do
    times+=("$(measure "$bug" "$seed")")
    echo "$bug, seed $seed: ${times[-1]}" >&2
  done
  median=$(printf '%s\n' "${times[@]}" | sort -V | sed -n "$((${#times[@]} / 2 + 1))p")
  echo "| $bug | ${times[*]} | $median |"
done
