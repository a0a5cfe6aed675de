#!/usr/bin/env bash
# A campaign tries the near misses of tests, and the next goes on where it stopped.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
fault on

mkdir -p llvm/test/CodeGen/AArch64
for name in a b c d; do
  sed 's/%r = mul .*/%r = call <4 x i32> @llvm.umin.v4i32(<4 x i32> %x, <4 x i32> %a)/; s/< %s/< %s | FileCheck %s/' \
    fine.ll >llvm/test/CodeGen/AArch64/$name.ll
done
sweep() { expect_status 0 lanefuzz run --json --no-seeds --target neon --tests . --execute-share 90 --no-triage "$@"; }

sweep --seed 1 --dir one --runs 2500 --shard 0 --shards 2
first=$(tail -n 1 out | jq .tests_swept)
sweep --seed 1 --dir two --runs 2500 --shard 1 --shards 2
expect_equal "$((first + $(tail -n 1 out | jq .tests_swept)))" 4
expect_equal "$(tail -n 1 out | jq '.rewrites >= .rewrites_executed and .rewrites_executed > 0')" true

# No test has the signed minimum that this fault needs, but each is one step from it.
FAULT=minimum sweep --seed 1 --dir near --runs 4000 --source mutators
grep -q llvm.smin near/findings/*/original.ll || fail "the planted fault was not found"

echo 'define nonsense' >llvm/test/CodeGen/AArch64/broken.ll
sweep --dir three --runs 4000
expect_equal "$(tail -n 1 out | jq -c '[.tests_swept, .tests_unusable]')" '[4,1]'
expect_status 2 lanefuzz run --tests missing --runs 1

# Often only one RUN line reaches the code that a test was written for.
mkdir twice
{
  echo '; RUN: llc -mtriple=aarch64 -mattr=+sha3 < %s'
  cat llvm/test/CodeGen/AArch64/a.ll
} >twice/a.ll
expect_status 0 lanefuzz run --json --stats --no-seeds --target neon --tests twice --dir four --runs 1000
expect_equal "$(jq -s '[.. | objects | select(.source? == "tests")][0].inputs' out)" 2
