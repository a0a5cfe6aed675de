#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8

expect_verdicts "$data"/cases/*.ll
mapfile -t kinds < <(grep -l EXPECT "$data"/kinds/*.*)
expect_verdicts "${kinds[@]}"

# The groups of groups.tsv are model-labelled, by message and top stack frames.
expect_status 0 lanefuzz triage --json "$data"/crashes/*.ll
expect_equal "$(jq -r '.inputs | map(sub(".*/"; "")) | sort | join(" ")' out | sort)" \
  "$(awk '{ files[$2] = files[$2] " " $1 } END { for (bug in files) print substr(files[bug], 2) }' \
    "$data/crashes/groups.tsv" | sort)"

expect_status 1 lanefuzz check "$data/kinds/store-past-slot.ll"
expect_in out 'Store past a stack slot'

expect_status 0 lanefuzz triage --json --dir built "$data/kinds/select-between-zeros.ll"
expect_equal "$(jq -r .blame.stage out)" dag-building

expect_status 0 lanefuzz triage --dir nan "$data/kinds/compare-signaling-nan.ll"
expect_in nan/findings/*/report.md '^%a0 = .*sNaN'
