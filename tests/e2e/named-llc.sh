#!/usr/bin/env bash
# `run --llc` is about that llc alone.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fault on
fault off
for file in trigger.ll wrong.ll; do lanefuzz import "$file" --dir work --no-execute &>/dev/null; done
cp -r work reversed
replay=(run --runs 2 --no-seeds)
listed() { lanefuzz findings --dir "$1" --json --all | jq -r '.verdict + " " + .status' | sort | paste -sd,; }

expect_status 0 lanefuzz "${replay[@]}" --dir work --llc ./llc-on
expect_equal "$(listed work)" 'fatal-error new,miscompile new'
expect_status 0 lanefuzz show "$(planted id work)" --dir work
! grep -q llc-on out || fail 'the report names a path'
expect_in out 'reduced automatically'

# The linked LLVM cannot speak for it, but the next one can.
expect_status 0 lanefuzz retest --dir work --json
expect_equal "$(jq -r .retest out | sort -u)" cannot-tell
expect_status 0 lanefuzz "${replay[@]}" --dir work --llc ./llc-off
expect_equal "$(listed work)" 'fatal-error fixed,miscompile fixed'

fault on
expect_status 0 lanefuzz "${replay[@]}" --dir reversed --llc ./llc-off
expect_equal "$(listed reversed)" ''
