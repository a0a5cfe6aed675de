#!/usr/bin/env bash
# A night on main, with 22 as its baseline, is red for what 22 compiles.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

on_main=$3
baseline=$llc
inputs=("$data"/unjudged/regressions/*.ll)
expect_status 0 lanefuzz check --no-execute "${inputs[@]}"
# These are real bugs, which main may have mended.
if "$on_main" check --no-execute "${inputs[@]}" &>/dev/null; then skip; fi

lanefuzz import --no-execute "${inputs[@]}" --dir work &>/dev/null
LANEFUZZ=$on_main expect_status 1 "$root/scripts/nightly.sh" --dir work --jobs 1 --fail-on regression -- \
  --baseline "$baseline" --runs 2 --no-seeds
expect_in err 'The night is red'
expect_in lanefuzz-report/index.html '[12] regressed'
