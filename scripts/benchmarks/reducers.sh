#!/usr/bin/env bash
# Reduces each given input with lanefuzz and with llvm-reduce, which must keep the
# same first line of llc's message, and prints a table.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
lanefuzz=${LANEFUZZ:-$root/build/bin/lanefuzz}
llc=$("$lanefuzz" info | sed -n 's/^llc: //p')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/failure" <<'SCRIPT'
#!/usr/bin/env bash
# Prints how llc fails on $1, without the numbers of nodes and types.
read -ra flags <<<"$FLAGS"
log=$(LLVM_DISABLE_SYMBOLIZATION=1 "$LLC" "${flags[@]}" "$1" -o /dev/null 2>&1)
echo "$? $(grep -m1 'LLVM ERROR' <<<"$log" | sed -E 's/(0x[0-9a-f]+|t[0-9]+): [^ ]+ = ([A-Za-z_:0-9]+).*/\2/')"
SCRIPT
cat >"$scratch/test" <<'SCRIPT'
#!/usr/bin/env bash
[[ $("${0%/*}/failure" "$1") == "$EXPECTED" ]]
SCRIPT
chmod +x "$scratch/failure" "$scratch/test"

milliseconds() {
  local start=${EPOCHREALTIME/[.,]/}
  "$@" &>/dev/null
  echo $(((${EPOCHREALTIME/[.,]/} - start) / 1000))
}

instructions() { grep -cE '^  [^ ;]' "$1"; }

echo '| Input | Instructions | lanefuzz | llvm-reduce | lanefuzz, ms | llvm-reduce, ms |'
echo '|---|---|---|---|---|---|'
our_total=0 their_total=0
for input in "$@"; do
  FLAGS=$(sed -n '1s/^; RUN: llc \(.*\) < %s.*/\1/p' "$input")
  export FLAGS LLC=$llc
  EXPECTED=$("$scratch/failure" "$input")
  export EXPECTED
  ours=$(milliseconds "$lanefuzz" reduce "$input" -o "$scratch/ours.ll")
  theirs=$(milliseconds "${llc%/*}/llvm-reduce" --test "$scratch/test" "$input" -o "$scratch/theirs.ll")
  our_total=$((our_total + ours)) their_total=$((their_total + theirs))
  echo "| ${input##*/} | $(instructions "$input") | $(instructions "$scratch/ours.ll")" \
    "| $(instructions "$scratch/theirs.ll") | $ours | $theirs |"
done
echo "| Total | | | | $our_total | $their_total |"
