#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
quick=(--seed 1 --no-triage --execute-share 0)

expect_status 2 lanefuzz run --ops fdvi
expect_in err "did you mean 'fdiv'"
expect_status 2 lanefuzz run --types halff
expect_in err "did you mean 'half'"

expect_status 0 lanefuzz run --dir ops --runs 150 "${quick[@]}" --ops 'fdiv,llvm.sq*' --types double
expect_status 0 lanefuzz export --dir ops --out ops-text
expect_equal "$(grep -LE '(fdiv|@llvm.sqrt).*double' ops-text/*.ll)" ''

expect_status 0 lanefuzz run --dir around --runs 100 --seed 1 --no-triage --around fine.ll
expect_in out 'is right +lanes .*<1 x i32>'
expect_in out 'is right +operation .*sub'
expect_in out 'is right +users +value 1'

{
  printf '%s\n' '--- a/llvm/lib/Target/AArch64/Lowering.cpp' '+++ b/llvm/lib/Target/AArch64/Lowering.cpp' \
    '@@ -7,2 +7 @@ SDValue lowerCTPOP(SDValue Op)' '-  if (Op.getOpcode() == ISD::SRL)' '   return Op;'
  diff -u --label /dev/null --label b/llvm/test/CodeGen/AArch64/fine.ll /dev/null fine.ll || true
} >change.diff
expect_status 0 lanefuzz run --dir patch --runs 100 "${quick[@]}" --patch change.diff
expect_in err 'Favouring add, llvm.ctpop, mul'
expect_in out 'lanefuzz: inconclusive'
expect_in out 'Cannot tell whether it fired: .lowerCTPOP'
expect_in err 'Fuzzing neon, sve with'
expect_in out 'Around change.diff'
expect_status 0 lanefuzz run --dir patch --runs 1 "${quick[@]}" --patch change.diff --json
expect_equal "$(tail -1 out | jq -c '[.changed_lines, .reached_lines]')" '[1,null]'
expect_status 2 lanefuzz run --patch fine.ll
expect_in err 'not a unified diff'

expect_status 0 lanefuzz run --dir global --runs 100 "${quick[@]}" --json --no-seeds -- -global-isel
expect_equal "$(tail -1 out | jq '.corpus > 10')" true

# A campaign for a chip keeps to what clang writes.
expect_status 0 lanefuzz run --dir chip --runs 400 "${quick[@]}" -- -mcpu=neoverse-v2
expect_status 0 lanefuzz export --dir chip --out chip-text
expect_equal "$(grep -L 'mcpu=neoverse-v2' chip-text/*.ll)" ''
expect_equal "$(grep -lE 'llvm\.vp\.|global-isel|\bi(7|33)\b|<(vscale x )?3 x' chip-text/*.ll)" ''
