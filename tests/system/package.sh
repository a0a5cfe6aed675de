#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

build=${LANEFUZZ%/bin/lanefuzz}
cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
dpkg-deb --field package/*.deb Depends >depends
for needed in "llvm-${llvm%%.*}" qemu-user libre2 libabsl; do
  expect_in depends "$needed"
done
dpkg-deb --extract package/*.deb installed

unset LANEFUZZ
expect_status 0 installed/usr/bin/lanefuzz-nightly --jobs 1 -- --runs 200 --no-triage --seed 1
expect_in out 'Executed [1-9]'
expect_in lanefuzz-report/index.html '<table'

# shellcheck source=cli/completion.bash
source installed/usr/share/bash-completion/completions/lanefuzz
completions() {
  COMP_WORDS=(lanefuzz "$@") COMP_CWORD=$#
  _lanefuzz installed/usr/bin/lanefuzz
  echo "${COMPREPLY[*]}"
}
expect_equal "$(completions re)" 'reduce retest report'
expect_equal "$(completions run --fail-)" '--fail-on --fail-priority'
expect_equal "$(completions run --target '')" 'neon sve rvv rvv32'
