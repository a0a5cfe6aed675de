#!/usr/bin/env bash
# What may be published holds no name of the user's.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# These are the user's errors.
expect_status 0 lanefuzz check --json "$data"/unjudged/private/*.ll
expect_equal "$(jq -r .verdict out | uniq)" unsupported
lanefuzz triage --dir errors "$data"/unjudged/private/*.ll &>/dev/null || true
if grep -rs 'zz[_ ]' errors/findings/*/report.md; then fail "a private name is in a report"; fi

# This is a bug, whose message quotes the input.
fault on
sed 's/ {$/ section "zz_secret" {/' fine.ll >secret.ll
expect_status 0 lanefuzz triage --dir bug secret.ll
expect_in bug/findings/*/report.md 'Planted fault in section'
if grep 'zz_' bug/findings/*/report.md; then fail "a private name is in the report"; fi
