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
expect_equal "$(diff <(ls "$data/format-1/corpus") <(ls work/corpus) | grep '^<')" ''

# data/format-1-merged is one as commit d8ab028 wrote it, with a mute, a user's C
# file, and two bugs that it took for one.
cp -r "$data/format-1-merged" merged
echo 5ba1eefea9 >known.txt
expect_status 0 lanefuzz findings --dir merged --json --known known.txt
expect_equal "$(jq -r '.id + " " + .status' out | sort | paste -sd,)" \
  '05f3287556 new,5ba1eefea9 muted,9de22df6b9 muted,f4c1631800 new'
expect_status 0 lanefuzz report --dir merged --out public
lanefuzz show f4c1631800 --dir merged >public/shown.md
! grep -ril 'secret\|private\.c' public || fail 'something private is shown'
