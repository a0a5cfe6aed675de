#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 19.1.7

expect_verdicts "$data"/kinds/llvm-19/*.ll
expect_verdicts "--llc=$llc" "$data"/kinds/llvm-19/*.ll
