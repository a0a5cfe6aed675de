#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
# An older LLVM cannot read its bitcode.
((${llvm%%.*} >= 22)) || skip

cp -r "$data/format-1" work
expect_status 0 lanefuzz run --dir work --runs "$(find work/corpus -type f | wc -l)" --no-seeds --json
expect_equal "$(tail -n 1 out | jq .unreadable)" 0

expect_status 0 lanefuzz retest --dir work --json
status_of() { jq -r --arg origin "$1" 'select(.origin == $origin) | .status' out; }
for origin in strict-divide.ll compress-wide.ll; do
  if ((${llvm%%.*} >= 24)); then
    expect_equal "$(status_of $origin)" fixed
  elif [[ $llvm == 22.1.8 ]]; then
    expect_equal "$(status_of $origin)" known
  fi
done
