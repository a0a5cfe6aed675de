#!/usr/bin/env bash
# What LLVM adds must be written and judged, or be ruled out in fuzzers/BlindSpots.cpp.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

expect_equal "$(jq '.out_of_scope | index("llvm.coro.begin") != null' <<<"$facts")" true
expect_equal "$(jq '.features_not_executed | index("riscv +zvbb")' <<<"$facts")" null
# Main moves on by itself, so only a release is held to all of it.
[[ $llvm != 22.* ]] || expect_equal "$(jq -c '.not_written + .not_judged' <<<"$facts")" '[]'

((${llvm%%.*} >= 24)) || exit 0
for operation in bitinsert bitextract 'llvm.speculative.load' 'llvm.convert.*.arbitrary.fp'; do
  expect_status 0 lanefuzz run --dir work --ops "$operation" --runs 150 --seed 1 --no-seeds --no-triage --json
  expect_equal "$operation $(tail -1 out | jq '.executed > 10')" "$operation true"
  rm -r work
done
