#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

fake_llvm_checkout
commit_llvm off
cp trigger.ll llvm/
commit_llvm on

export XDG_CACHE_HOME=$PWD/cache NAME=test TIME=10m STEP=pull-request LLVM_SOURCE=llvm BASE=HEAD^ \
  OPTIONS='--runs 1 --jobs 1 --execute-share 0' GITHUB_STEP_SUMMARY=$PWD/step.md
# The change brings a test for AArch64, and its neighbour on RISC-V fails too.
expect_status 1 scripts/github.sh
expect_in step.md '^\*\*lanefuzz: regression'
expect_equal "$(grep -c "^- The patch's bug" step.md)" 2
expect_equal "$(git -C llvm branch --show-current)" work
[[ ! -e lanefuzz-state.tar ]] || fail "a pull request saved the nights' state"

echo >>llvm/trigger.ll
expect_status 2 scripts/pull-request.sh llvm
expect_in err 'not committed'
expect_status 2 scripts/pull-request.sh --base HEAD~5 llvm
expect_in err 'no history back to HEAD~5'
