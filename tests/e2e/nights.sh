#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# Each night only replays the corpus, so that no real bug of LLVM joins in.
quick=(-- --runs 1 --no-seeds)
night() {
  fault "$1"
  expect_status "$3" "$root/scripts/nightly.sh" --dir work --jobs 1 "${@:4}" "${quick[@]}"
  expect_equal "$(planted status work)" "$2"
}

fault off
lanefuzz import trigger.ll --dir work &>/dev/null
cp -r work before

night on new 0
expect_in lanefuzz-report/summary.md '1 new'
expect_in lanefuzz-report/junit.xml '<failure'
night on known 0
night off fixed 0
expect_in lanefuzz-report/index.html '1 fixed'
night on reopened 1
expect_in err 'The night is red. LLVM since the last night: .+\.\..+'
night on known 0
night on known 1 --fail-on any

# A bug that last night's llc does not have is a regression. This night has the
# shards of GitHub Actions, of which the second leaves nothing.
mkdir lanefuzz-state && mv before lanefuzz-state/work
export NAME=test TIME=10m OPTIONS='--runs 1 --jobs 1 --no-seeds' FAIL_ON=regression GITHUB_STEP_SUMMARY=$PWD/step.md
fault off
GITHUB_RUN_ID=1 STEP=all expect_status 0 "$root/scripts/github.sh"
fault on
export GITHUB_RUN_ID=2
rm lanefuzz-state/work/corpus/* lanefuzz-state/work/seeds/*
env -u FAULT "$LANEFUZZ" import trigger.ll --dir lanefuzz-state/work &>/dev/null
STEP=shard SHARD=1 expect_status 0 "$root/scripts/github.sh"
STEP=shard SHARD=1 expect_status 0 "$root/scripts/github.sh" pack
rm -r lanefuzz-shards/1
mkdir lanefuzz-shards/2
STEP=finish expect_status 1 "$root/scripts/github.sh"
expect_in err 'skipping lanefuzz-shards/2'
expect_in step.md '1 regressed'
STEP=finish expect_status 0 "$root/scripts/github.sh" pack
tar -tf lanefuzz-state.tar | grep -c record.json >/dev/null || fail 'the state was not saved'

mkdir not-llvm
LANEFUZZ='' expect_status 3 "$root/scripts/nightly.sh" --llvm-source not-llvm
