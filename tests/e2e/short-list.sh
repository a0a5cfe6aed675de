#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fault off
fault on
expect_status 0 lanefuzz triage --execute --latest ./llc-off trigger.ll wrong.ll
id=$(planted id lanefuzz-work)
expect_equal "$(planted on_newest lanefuzz-work) $(planted status lanefuzz-work)" "passes new"
expect_status 0 lanefuzz retest --json --llc "$LANEFUZZ_LLC"
expect_equal "$(jq -r .retest out | xargs)" "fails fails"

expect_status 0 lanefuzz findings --top 1
expect_in out 'And 1 more'
expect_equal "$(lanefuzz findings --json --verdict miscompile | jq -r .verdict)" miscompile
expect_status 0 lanefuzz findings --target rvv
expect_in out 'No findings match'
expect_status 2 lanefuzz findings --reach nowhere

expect_status 0 lanefuzz show "$id" --format lit
expect_in out '^; RUN: llc .*\| FileCheck %s'
expect_status 2 lanefuzz show "$id" --format c
expect_in err 'has no C file'

expect_status 0 lanefuzz mute "${id:0:6}" --why 'filed, "twice"'
expect_status 0 lanefuzz merge --dir joined lanefuzz-work
expect_equal "$(planted status joined): $(planted note joined)" 'muted: filed, "twice"'
expect_status 0 lanefuzz unmute "$id"
expect_status 0 lanefuzz merge --dir joined lanefuzz-work
expect_equal "$(planted status joined)" new
