#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/lib.bash"
require_llvm 22.1.8

step_of() {
  lanefuzz blame --json "${@:2}" "$data/kinds/$1" | jq -r '.blame | [.stage, .function // .pass, .confidence] | join(" ")'
}
expect_equal "$(step_of whole-program.c)" 'combine performSMINCombine likely'
expect_equal "$(step_of compare-signaling-nan.ll)" 'combine foldAndOrOfSETCC likely'
expect_equal "$(step_of upper-bits-of-argument.ll)" 'combine DAGCombiner::visitEXTRACT_VECTOR_ELT certain'
expect_equal "$(step_of reassoc-term-lost.ll)" 'ir-pass ComplexDeinterleavingGraph::replaceNode certain'
expect_equal "$(step_of reassoc-term-lost.ll --llc "$llc")" 'ir-pass Complex Deinterleaving Pass certain'
expect_equal "$(step_of compare-signaling-nan.ll --llc "$llc")" 'combine DAGCombiner likely'

expect_status 0 lanefuzz blame --json "$data/cases/hang-riscv-compare-mask.ll"
expect_in out '"function":"[^"]*, [^"]*"'
expect_status 2 lanefuzz blame fine.ll
