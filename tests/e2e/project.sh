#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
[[ -x ${llc%/*}/clang ]] || skip

mkdir -p 'my lib/include' 'my lib/source' build
echo 'typedef int ints __attribute__((vector_size(WIDTH)));' >'my lib/include/types.h'
cat >'my lib/source/sum.c' <<'C'
#include "types.h"
ints twice(ints a) { return a + a; }
int plain(int a) { return a * 3; }
void opaque(ints *p, void (*f)(ints)) { __asm__ volatile(".word 0" ::: "memory"); f(*p); }
C
jq -n --arg here "$PWD" '[
  {directory: "\($here)/build", file: "../my lib/source/sum.c",
   command: "cc -DWIDTH=16 -I \"../my lib/include\" -mavx2 -O2 -o sum.o -c sum.c; touch \($here)/ran"},
  {directory: $here, file: "start.S", arguments: ["cc", "-c", "start.S"]}]' >build/compile_commands.json

expect_status 0 lanefuzz check build/compile_commands.json --target neon --target rvv --jobs 2
expect_in out '^neon +with vectors +1 +0 +0 +1$'
expect_in out '^rvv +with vectors +1 +0 +0 '
[[ ! -e ran ]] || fail 'a command was run'
expect_status 0 lanefuzz check build --json --jobs 1
expect_equal "$(jq -r 'select(.function == "twice") | .verdict' out | xargs)" 'ok ok ok'
expect_equal "$(tail -1 out | jq '[.functions[].right] | add')" 6

echo '[{"file": "a.c"}]' >compile_commands.json
expect_status 2 lanefuzz check compile_commands.json
expect_in err 'compile_commands.json: .*directory'
rm 'my lib/include/types.h'
expect_status 2 lanefuzz check build --target neon
expect_in err 'types.h is missing'
expect_in out 'Could not read 1 file'

# The objects of a build with -flto are bitcode. One function in them is wrong.
mkdir objects
{ echo 'target triple = "aarch64-linux-gnu"' && cat wrong.ll fine.ll; } |
  "${llc%/*}/llvm-as" -o objects/both.o
echo 'both.o: both.c' >objects/both.d
fault on
expect_status 1 lanefuzz check objects
expect_in out '^objects/both.o @wrong: miscompile'
expect_in out '^neon +with vectors +1 +0 +0 +0$'
expect_status 0 lanefuzz triage objects --dir work
expect_in out 'objects/both.o @wrong$'

# Rows keep their order, whichever core is first.
expect_status 1 lanefuzz check --jobs 2 --no-reduce wrong.ll fine.ll trigger.ll
expect_equal "$(cut -d: -f1 out | xargs)" 'wrong.ll fine.ll trigger.ll'

# The bug shows on a chip of its own backend.
expect_status 0 lanefuzz findings --dir work --json -- -mcpu=cortex-a53
expect_equal "$(wc -l <out)" 1
expect_status 0 lanefuzz findings --dir work -- -mcpu=sifive-x280
expect_in out 'No findings match'
expect_status 2 lanefuzz findings --dir work -- -mcpu=no-such-chip

# Of a real loop, the operations on vectors are varied.
mkdir loops
cat >loops/average.c <<'C'
// RUN: clang --target=aarch64-linux-gnu -O3 -c %s
void average(unsigned char *restrict out, const unsigned char *a, const unsigned char *b, int n) {
  for (int i = 0; i < n; ++i) out[i] = (a[i] + b[i] + 1) >> 1;
}
C
unset FAULT LANEFUZZ_LLC
expect_status 0 lanefuzz run --dir around --around loops --runs 50 --seed 1 --no-triage
expect_in out 'is right +lanes .*<32 x i'
expect_status 0 lanefuzz run --dir tests --tests loops --runs 1500 --seed 1 --no-triage --no-seeds --json
expect_equal "$(tail -1 out | jq .tests_swept)" 1
