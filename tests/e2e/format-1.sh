#!/usr/bin/env bash
# data/format-1 is a work directory as commit 7dabbf6 wrote it, on LLVM 22.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

cp -r "$data/format-1" work
# What that commit's `findings --json` printed, less the paths.
expect_status 0 lanefuzz findings --dir work --json
jq -e --slurpfile before "$data/format-1.jsonl" --slurp \
  '. as $now | all($before[]; . as $old | any($now[]; contains($old)))' out >/dev/null || fail "$(cat out)"
for id in $(jq -r .id out); do
  expect_status 0 lanefuzz show "$id" --dir work
done
expect_status 0 lanefuzz report --dir work --out site

inputs=$(find work/corpus -type f | wc -l)
expect_status 0 lanefuzz run --dir work --runs "$inputs" --no-seeds --json
unreadable=$(tail -n 1 out | jq .unreadable)
expect_equal "$(diff <(ls "$data/format-1/corpus") <(ls work/corpus) | grep '^<')" ''
((${llvm%%.*} >= 22)) || exit 0
expect_equal "$unreadable" 0

expect_status 0 lanefuzz retest --dir work --json
status_of() { jq -r --arg origin "$1" 'select(.origin == $origin) | .status' out; }
for origin in strict-divide.ll compress-wide.ll; do
  if ((${llvm%%.*} >= 24)); then
    expect_equal "$(status_of $origin)" fixed
  elif [[ $llvm == 22.1.8 ]]; then
    expect_equal "$(status_of $origin)" known
  fi
done
