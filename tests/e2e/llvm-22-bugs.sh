#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8

for case in "$data"/cases/*.ll; do
  expect_equal "$({ lanefuzz check --execute --json "$case" || true; } | jq -r .verdict)" \
    "$(sed -n 's/^; EXPECT: //p' "$case")"
done

# The groups of groups.tsv are model-labelled, by message and top stack frames.
expect_status 0 lanefuzz triage --json "$data"/crashes/*.ll
expect_equal "$(jq -r '.inputs | map(sub(".*/"; "")) | sort | join(" ")' out | sort)" \
  "$(awk '{ files[$2] = files[$2] " " $1 } END { for (bug in files) print substr(files[bug], 2) }' \
    "$data/crashes/groups.tsv" | sort)"
