#!/usr/bin/env bash
# The sweep finds a planted fault, and goes on where it has stopped.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

sweep() { expect_status 0 lanefuzz run --json --source sweep --target neon --no-triage "$@"; }
done_so_far() { tail -n 1 out | jq '.sweep.neon["1"].done'; }

sweep --dir one --runs 960
first=$(done_so_far)
((first > 800 && first <= 960)) || fail "swept $first"
sweep --dir one --runs 960
(($(done_so_far) > first * 3 / 2)) || fail "did not go on from $first"
for shard in 0 1; do sweep --dir "shard-$shard" --runs 960 --shard "$shard" --shards 2; done
expect_status 0 lanefuzz merge shard-0 shard-1 --dir both
expect_status 0 lanefuzz report --dir both --out site
expect_in site/index.html 'The sweep of neon: one operation, 1,[0-9]{3} of '

# Wherever a signed minimum is taken, it is an unsigned one.
fault on
FAULT=minimum sweep --dir planted --runs 10000
expect_equal "$(grep -l 'llvm.smin' planted/findings/*/original.ll | head -n 1 | wc -l)" 1
expect_in "$(dirname "$(grep -l 'llvm.smin' planted/findings/*/original.ll | head -n 1)")/record.json" "lanefuzz's source sweep"
