#!/usr/bin/env bash
# From a private C file to a report that can be filed, and the issue that it becomes.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8

expect_status 0 lanefuzz triage --json "$data/kinds/private.c"
id=$(jq -r .id out)
expect_status 0 lanefuzz triage --time 1ms --json "$data/kinds/with-vsetvli.ll"
lanefuzz show "$(jq -r .id out)" >unreduced.md
lanefuzz show "$id" >report.md
expect_status 0 lanefuzz report --out site
! grep -rilE "secret|private\.c|weave|$scratch|$root|$HOME/" site ./*.md lanefuzz-work/findings/*/report.md ||
  fail 'something private is shown'
expect_equal "$(head -n 1 report.md)" '# [AArch64] performSMINCombine: Wrong result of llvm.smin on <2 x i32>'

# The demo builds as shown, and prints something else than it should.
block() { sed -n '/^<details><summary>To see it run/,$p' report.md | sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}"; }
block c >demo.c
block llvm >demo.ll
block sh >demo.sh
PATH=${llc%/*}:$PATH bash -e demo.sh >printed
expect_in printed '^( [0-9a-f]{8})+$'
[[ "#$(cat printed)" != "$(tail -n 1 demo.sh)" ]] || fail 'the demo shows nothing'

# The test fails as long as the code is the same, and no longer.
run_test() {
  sed -n 's/^; RUN: //p' test.ll | sed "s/%s/test.ll/g; s/| grep/| $1 | grep/" >test.sh
  PATH=${llc%/*}:$PATH bash -eo pipefail test.sh &>/dev/null
}
lanefuzz show "$id" --format lit >test.ll
! run_test cat || fail 'the test passes on the wrong code'
run_test "sed 's,^\\\\tret,\\\\tnop\\\\n\&,'" || fail 'the test fails on other code'

issue=https://example.org/issues/7
expect_status 0 lanefuzz link --json "$id" $issue
expect_equal "$(jq -r '.issues[0]' out)" $issue
expect_status 0 lanefuzz unlink --json "$id" $issue
expect_equal "$(jq -c .issues out)" '[]'
expect_status 2 lanefuzz link "$id" 'javascript:alert(1)'

jq -n --rawfile body report.md --arg url $issue \
  '{items: [{url: "https://api.example.org/7", html_url: $url, state: "closed", title: "Wrong", body: $body}]}' >search.json
expect_status 0 lanefuzz import search.json
expect_status 0 lanefuzz findings
expect_in out "^$id .*closed, but still fails"

# A demo watches a register that the function must keep, and is content once it does.
cat >kept.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu < %s
define preserve_mostcc void @f(i64 %bytes) {
  %buffer = alloca i8, i64 %bytes, align 4096
  ret void
}
IR
expect_status 0 lanefuzz triage --json kept.ll
lanefuzz show "$(jq -r .id out)" >report.md
block c >demo.c
block sh >demo.sh
block llvm >demo.ll
expect_equal "$(PATH=${llc%/*}:$PATH bash -e demo.sh)" ' 0'
sed -i '/= alloca i8/d' demo.ll
expect_equal "#$(PATH=${llc%/*}:$PATH bash -e demo.sh)" "$(tail -n 1 demo.sh)"
