#!/usr/bin/env bash
# A damaged record loses nothing, and a merge changes no observation.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
fault on

expect_status 0 lanefuzz triage --dir one trigger.ll
id=$(planted id one)
expect_status 0 lanefuzz mute "$id" --why planted --dir one
status=$(planted status one --all)
cp -r one whole
truncate --size 40 "one/findings/$id/record.json"
expect_equal "$(planted status one --all 2>/dev/null)" "$status"
rm "one/findings/$id/spare.json"
expect_status 0 lanefuzz merge one --dir merged
expect_equal "$(lanefuzz findings --json --all --dir merged | jq -r '.id + " " + .status')" "$id $status"

# The whole record takes the place of the one that was put together.
sed -i 's/"origin": "/&elsewhere /' "whole/findings/$id/observation.json"
expect_status 0 lanefuzz merge whole --dir merged
expect_equal "$(planted id merged --all)" "$id"
cmp "one/findings/$id/observation.json" "merged/findings/$id/observation.json"
cmp "whole/findings/$id/observation.json" "merged/findings/$id"/also-*-observation.json

rm "one/findings/$id/observation.json"
expect_status 2 lanefuzz merge one --dir other
expect_in err '1 finding could not be read'

# Inputs that fail stay in the corpus.
lanefuzz import fine.ll --dir small &>/dev/null
env -u FAULT "$LANEFUZZ" import trigger.ll wrong.ll --dir small &>/dev/null
expect_status 0 lanefuzz minimize --dir small
expect_equal "$(find small/corpus -name '*.bc' | wc -l)" 3
