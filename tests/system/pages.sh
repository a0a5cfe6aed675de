#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"
require_llvm 22.1.8

expect_status 0 lanefuzz triage "$data"/kinds/{private.c,crash-from-clang.c,only-at-middle-length.ll} \
  "$data"/crashes/0[0-5].ll
expect_status 0 lanefuzz report --out site
expect_status 0 /usr/bin/python3 -B "$root/tests/system/pages.py" site "${llc%/*}"
expect_in out '^bug-c.sh: [1-9].*, bug.sh: [1-9].*, demo.sh: [1-9].*, lit tests: [1-9]'
