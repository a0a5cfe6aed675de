#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"

# Prints the MIR of the IR $2 before the pass $1, with a RUN line for that pass.
mir_before() {
  echo "# RUN: llc ${*:3} -run-pass=$1 %s -o - | FileCheck %s"
  "$llc" "${@:3}" "-stop-before=$1" <"$2"
}

mir_before machine-cse fine.ll -mtriple=aarch64-linux-gnu >fine.mir
expect_status 0 lanefuzz check fine.mir
expect_in out 'fine.mir: ok'

# It differs from its IR whatever the pass does.
sed 's/ADDv4i32/SUBv4i32/' fine.mir >unlike.mir
expect_status 0 lanefuzz check unlike.mir
expect_in out 'cannot-tell.*differs from its IR'
sed '/^--- |/,/^\.\.\./d; s/^\(  bb.0\) (.*/\1:/' fine.mir >bare.mir
expect_status 0 lanefuzz check bare.mir
expect_in out 'cannot-tell.*stub'

sed 's/ADDv4i32/NoSuchInstruction/' fine.mir >typo.mir
expect_status 2 lanefuzz check typo.mir
expect_in err 'NoSuchInstruction'
expect_status 2 lanefuzz check fine.ll -- -run-pass=machine-cse
expect_in err 'is not MIR'

{ printf 'Run it with:\nllc -mtriple=aarch64-linux-gnu -run-pass=machine-cse\n\n~~~\n' && tail -n +2 fine.mir && echo '~~~'; } >report.md
expect_status 0 lanefuzz import report.md --dir work --json
expect_equal "$(jq -c '[.status, .executed]' out)" '["imported",true]'

# The peephole gives the add a passthru, and leaves its inactive lanes agnostic.
[[ $llvm == 22.* ]] || exit 0
cat >merge.ll <<'IR'
define <vscale x 2 x i32> @f(<vscale x 2 x i32> %p, <vscale x 2 x i32> %f, <vscale x 2 x i32> %x, <vscale x 2 x i1> %m) {
  %a = call <vscale x 2 x i32> @llvm.riscv.vadd.mask(<vscale x 2 x i32> poison, <vscale x 2 x i32> %x, <vscale x 2 x i32> %x, <vscale x 2 x i1> %m, i64 2, i64 3)
  %b = call <vscale x 2 x i32> @llvm.riscv.vmerge(<vscale x 2 x i32> %p, <vscale x 2 x i32> %f, <vscale x 2 x i32> %a, <vscale x 2 x i1> %m, i64 2)
  ret <vscale x 2 x i32> %b
}
define i64 @other(i64 %a) {
  ret i64 %a
}
IR
mir_before riscv-vector-peephole merge.ll -mtriple=riscv64 -mattr=+v >merge.mir
expect_status 0 lanefuzz triage merge.mir --dir work --time 5s --json
expect_equal "$(jq -c '[.verdict, .blame.pass]' out)" '["miscompile","riscv-vector-peephole"]'
reproducer=$(jq -r .reproducer out)
expect_equal "$(grep -c '^name:' "$reproducer")" 1
expect_status 1 lanefuzz check "$reproducer"
expect_status 0 lanefuzz report --dir work --out site
expect_status 0 lanefuzz retest --dir work --json
expect_equal "$(jq -r .retest out)" fails
