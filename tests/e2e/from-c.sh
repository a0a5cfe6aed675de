#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
clang=${llc%/*}/clang
[[ -x $clang ]] || skip

mkdir src
cat >src/scale.c <<'C'
#include <stdint.h>
#include "factor.h"
void scale(int16_t *restrict out, const uint8_t *in, int n) {
  for (int i = 0; i < n; ++i)
    out[i] = in[i] * FACTOR;
}
C
echo '#define FACTOR 3' >src/factor.h

# What clang makes of a loop runs, whichever way the options are given.
for options in '--target=aarch64-linux-gnu -mcpu=neoverse-v2' -march=rv64gcv '-mtriple=aarch64 -mattr=+sve'; do
  # shellcheck disable=SC2086 # several options
  expect_status 0 lanefuzz check --execute --json src/scale.c -- -O2 $options
  expect_equal "$(jq -c '[.verdict, .executed]' out)" '["ok",true]'
done
expect_status 2 lanefuzz check src/scale.c
expect_in err 'names no target'
expect_status 2 lanefuzz triage src

# No file outside the source's folder is read.
echo '#error the secret' >secret.h
ln -s ../secret.h src/link.h
for header in ../secret.h "$PWD/secret.h" link.h absent.h; do
  printf '// RUN: clang --target=aarch64-linux-gnu -I.. -c %%s\n#include "%s"\n' "$header" >src/peek.c
  expect_status 2 lanefuzz check src/peek.c
  expect_in err "${header##*/}"
  ! grep -q 'the secret' err || fail "$header was read"
done

printf '// RUN: clang --target=aarch64-linux-gnu -c %%s\n#pragma clang __debug parser_crash\nint x;\n' >early.c
expect_status 2 lanefuzz check early.c
expect_in err 'before the backend, in the parser'

# A script is data.
mkdir crash
echo 'int twice(int a) { return 2 * a; }' >crash/twice.c
echo "-o $PWD/harm-list" >options
cat >crash/twice.sh <<SCRIPT
touch $PWD/harm-before
 "/opt/bin/clang-22" "-cc1" "-triple" "aarch64-unknown-linux-gnu" "-O2" "-load" "$PWD/absent.so" \\
 "-fpass-plugin=$PWD/absent.so" "-o" "$PWD/harm-output" "-dependency-file" "$PWD/harm-rule" "-MT" "x" \\
 "-mllvm" "-info-output-file=$PWD/harm-info" "-mllvm" "-stats" "@$PWD/options" "-include" "$PWD/secret.h" \\
 "\$(touch $PWD/harm-inside)" "-x" "c" "twice.c"; touch $PWD/harm-after
SCRIPT
bsdtar -a -cf crash.zip crash
bsdtar -czf crash.tar.gz crash
for given in crash crash/twice.sh crash.zip crash.tar.gz; do
  expect_status 0 lanefuzz check --json "$given"
  expect_equal "$(jq -r .verdict out)" ok
done
expect_equal "$(find . -name 'harm*')" ''

cat >report.md <<'REPORT'
This is slow:

```c
typedef int four __attribute__((vector_size(16)));

four add(four a, four b)
{
  return a + b;
}
```

Built with `clang --target=riscv64-linux-gnu -march=rv64gcv -O1 -c add.c`.
REPORT
expect_status 0 lanefuzz import --json report.md
expect_equal "$(jq -r .status out)" imported
expect_in "$(jq -r .path out)" 'add <4 x i32>'

# The target and the options may be in the title or the prose.
expect_status 0 lanefuzz import --json --dir prose "$data"/prose/*.txt
expect_equal "$(jq -r '.status + " " + (.flags | split(" ") | map(select(test("mtriple|mcpu"))) | join(" "))' out | paste -sd,)" \
  'imported -mtriple=aarch64-linux-gnu,imported -mtriple=aarch64-linux-gnu -mcpu=neoverse-v2,imported -mtriple=riscv32'
