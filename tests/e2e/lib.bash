# What the end-to-end tests share. Each is given the path of lanefuzz, and runs in
# an empty folder.
set -euo pipefail

LANEFUZZ=$(realpath "$1")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
data=$root/tests/data
facts=$("$LANEFUZZ" info --json)
llc=$(jq -r .llc <<<"$facts")
llvm=$(jq -r '.llvm + (if .assertions then "+assertions" else "" end)' <<<"$facts")
export LANEFUZZ root data llc llvm LANEFUZZ_TESTS=none
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

lanefuzz() { "$LANEFUZZ" "$@"; }

fail() {
  echo "FAILED near line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

# Runs a command, which must exit with $1. Leaves its output in ./out and ./err.
expect_status() {
  local status=0
  "${@:2}" >out 2>err || status=$?
  ((status == $1)) || fail "${*:2} exited with $status, not $1: $(cat out err)"
}

expect_equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }
expect_in() { grep -qE -- "$2" "$1" || fail "no '$2' in $1: $(cat "$1")"; }

# CTest lists the test as skipped.
skip() { exit 77; }

# Tests of real bugs run only on the LLVM that is known to have them.
require_llvm() { [[ $llvm == "$1" ]] || skip; }

# Checks each file after the options against its EXPECT line.
expect_verdicts() {
  local file options=()
  while [[ $1 == -* ]]; do options+=("$1") && shift; done
  for file; do
    expect_equal "$file: $({ lanefuzz check --json "${options[@]}" "$file" || true; } | jq -r .verdict)" \
      "$file: $(sed -n 's/^[;/]* EXPECT: //p' "$file")"
  done
}

# Waits until a command succeeds.
await() {
  for _ in {1..1200}; do
    if "$@" &>/dev/null; then return; fi
    sleep 0.1
  done
  fail "never happened: $*"
}

# Switches to lanefuzz-faulty and an llc to match, with the fault "on" or "off".
fault() {
  LANEFUZZ=${LANEFUZZ%/*}/lanefuzz-faulty
  export LANEFUZZ_LLC=$scratch/llc-$1
  if [[ $1 == on ]]; then export FAULT=1; else unset FAULT; fi
  cat >"$LANEFUZZ_LLC" <<SCRIPT
#!/usr/bin/env bash
[[ \$1 != --version ]] || exec ${llc@Q} --version
ir=\$(cat)
[[ $1 == off ]] || ir=\${ir//12345/54321}
while [[ $1 == on && \$ir == *@endless* ]]; do :; done
[[ $1 == on && \$ir == *@trigger* ]] || exec ${llc@Q} "\$@" <<<"\$ir"
echo "LLVM ERROR: planted fault" >&2
kill -ABRT \$\$
SCRIPT
  chmod +x "$LANEFUZZ_LLC"
}

# Makes the repository ./llvm, and ./scripts that take its file llc for a build.
fake_llvm_checkout() {
  cp -r "$root/scripts" scripts
  cat >scripts/build-llvm.sh <<'SCRIPT'
#!/usr/bin/env bash
install -D "$3/llc" "$2/build/bin/llc"
SCRIPT
  git init --quiet --initial-branch=work llvm
  install -D -m 644 /dev/null llvm/llvm/lib/CodeGen/CMakeLists.txt
}

# Commits an llc to it, with the fault "on" or "off".
commit_llvm() {
  fault "$1"
  cp "$LANEFUZZ_LLC" llvm/llc
  git -C llvm add .
  git -C llvm -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$1"
}

# Prints a field of the finding for that fault, from the work directory $2.
planted() {
  lanefuzz findings --json --dir "$2" "${@:3}" | jq -r "select(.title | test(\"Planted\")) | .$1"
}

cat >fine.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu < %s
define <4 x i32> @fine(<4 x i32> %a) {
  %x = add <4 x i32> %a, %a
  %r = mul <4 x i32> %x, %a
  ret <4 x i32> %r
}
IR
sed s/@fine/@trigger/ fine.ll >trigger.ll
sed s/@fine/@endless/ fine.ll >endless.ll
cat >wrong.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu < %s
define i32 @wrong(i32 %a) {
  %r = xor i32 %a, 12345
  ret i32 %r
}
IR
