#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# A patch that adds standard input to the file $1 of AArch64's backend.
adding() {
  local lines
  lines=$(sed 's/^/+/')
  printf '+++ b/llvm/lib/Target/AArch64/%s\n@@ -0,0 +1,%d @@\n%s\n' "$1" "$(wc -l <<<"$lines")" "$lines"
}
review() { lanefuzz run --dir "work-$1" --patch "$1" --runs 400 --seed 1 --no-seeds --target neon "${@:2}"; }

# LLVM has this pattern, and the tree in it is written as it stands.
adding Info.td >pattern.diff <<'TABLE'
def : Pat<(v4i32 (and V128:$Rn, (vnot V128:$Rm))), (BICv16i8 V128:$Rn, V128:$Rm)>;
TABLE
expect_status 0 review pattern.diff --json --summary summary.md -- -O2
expect_equal "$(tail -1 out | jq '.fired_and_executed > 10')" true
expect_in summary.md '^\*\*lanefuzz: .* on .*<4 x i32>'
expect_in summary.md '^- Fired and executed: .def : Pat'

# It has no such pattern.
sed 's/(and /(mul /' pattern.diff >idle.diff
expect_status 1 review idle.diff --fail-on inconclusive --json
expect_equal "$(tail -1 out | jq -c '[.review, .fired]')" '["inconclusive",0]'
expect_in err 'Never fired: .def : Pat'
expect_status 2 lanefuzz run --summary summary.md
expect_in err 'need --patch'

# A function of the frame lowering is seen to edit the code.
adding Frames.cpp >frame.diff <<'CODE'
void AArch64FrameLowering::emitPrologue(MachineFunction &MF) const {
  Emitter(MF).run();
}
CODE
[[ $(uname -m) == x86_64 ]] || exit 0
expect_status 0 review frame.diff --json
expect_equal "$(tail -1 out | jq '.named.emitPrologue.executed > 0')" true
