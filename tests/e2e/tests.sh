#!/usr/bin/env bash
# A campaign tries the near misses of tests, and the next goes on where it stopped.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
fault on

mkdir -p llvm/test/CodeGen/AArch64
for name in a b c d; do
  sed 's/%r = xor i32 %a, 12345/%x = shl i32 %a, 3\n  %r = xor i32 %x, 12344/; s/< %s/< %s | FileCheck %s/' wrong.ll >llvm/test/CodeGen/AArch64/$name.ll
done
sweep() { expect_status 0 lanefuzz run --json --no-seeds --target neon --tests . --execute-share 90 "$@"; }

sweep --seed 1 --dir one --runs 300 --shard 0 --shards 2
first=$(tail -n 1 out | jq .tests_swept)
sweep --seed 1 --dir two --runs 300 --shard 1 --shards 2
expect_equal "$((first + $(tail -n 1 out | jq .tests_swept)))" 4
expect_equal "$(tail -n 1 out | jq '.rewrites >= .rewrites_executed and .rewrites_executed > 0')" true
# No test has the constant that the fault needs, but each is one step from it.
for seed in 1 2 3 4 5; do
  sweep --seed "$seed" --dir near --runs 3000 --ops xor --types i32 --no-triage
  if grep -qs 12345 near/findings/*/original.ll; then found=true && break; fi
done
expect_equal "${found:-}" true

echo 'define nonsense' >llvm/test/CodeGen/AArch64/broken.ll
sweep --dir three --runs 600
expect_equal "$(tail -n 1 out | jq -c '[.tests_swept, .tests_unusable]')" '[4,1]'
expect_status 2 lanefuzz run --tests missing --runs 1
