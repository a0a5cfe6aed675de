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

# One rewrite in two steps: the extension goes into the load, but not into its passthru.
cat >passthru.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s
define <vscale x 2 x i8> @f(<vscale x 2 x i1> %m, ptr %p, <vscale x 2 x i8> %else, <vscale x 2 x i8> %by) {
  %v = call <vscale x 2 x i8> @llvm.masked.load(ptr align 1 %p, <vscale x 2 x i1> %m, <vscale x 2 x i8> %else)
  %r = ashr <vscale x 2 x i8> %v, %by
  ret <vscale x 2 x i8> %r
}
IR
sed 's/ashr\( <[^>]*>\) %v, %by/call\1 @llvm.abs(\1 %v, i1 false)/' passthru.ll >other-user.ll
mkdir -p source/llvm/lib/CodeGen
cat >source/llvm/lib/CodeGen/Combiner.cpp <<'CODE'
static SDValue extendInLoad(SDNode *N, SelectionDAG &DAG) {
  if (isa<MaskedLoadSDNode>(N->getOperand(0)))
    return DAG.getMaskedLoad(N);
}

SDValue DAGCombiner::visitSIGN_EXTEND_INREG(SDNode *N) {
  return extendInLoad(N, DAG);
}
CODE
expect_status 0 lanefuzz triage passthru.ll other-user.ll --dir joined --json --llvm-source source
expect_equal "$(jq -c '[.blame.function, .blame.line, .blame.confidence, (.inputs | length)]' out)" \
  '["extendInLoad",3,"certain",2]'
expect_in out '"condition":"[^"]'
jq -r '.id[:6]' out >known.txt
expect_equal "$(lanefuzz findings --dir joined --known known.txt --json | jq -r .status)" muted

# It goes wrong only on a float that is out of range, for which C defines nothing.
cat >out-of-range.ll <<'IR'
; RUN: llc -mtriple=riscv64-linux-gnu -mcpu=spacemit-x60 < %s
define <2 x i8> @f(i8 %a, float %b) {
  %c = fptoui float %b to i8
  %low = insertelement <2 x i8> poison, i8 %c, i64 0
  %both = insertelement <2 x i8> %low, i8 %a, i64 1
  ret <2 x i8> %both
}
IR
expect_status 0 lanefuzz triage out-of-range.ll --dir range --json
expect_equal "$(jq -c '[.verdict, .reach != "c"]' out)" '["miscompile",true]'

# Instructions that streaming mode forbids: one comes of selection in C++, and one of a pattern.
streaming() {
  echo '; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve2 -force-streaming-compatible < %s'
  printf 'define %s @f(%s %%x) {\n  %%r = %s\n  ret %s %%r\n}\n' "$1" "$2" "$3" "$1"
}
for type in '<vscale x 2 x i64>' '<vscale x 8 x i16>'; do
  streaming "$type" "$type" "call $type @llvm.fshr($type %x, $type %x, $type splat (${type: -4:3} 5))" >"rotate-${type: -4:3}.ll"
done
expect_status 0 lanefuzz triage rotate-i*.ll --dir rotates --json
expect_equal "$(jq -c '[.blame.stage, (.blame.function | test("DAGToDAGISel")), .blame.after, (.inputs | length)]' out)" \
  '["selection",true,"MOVIv2d_ns\n",2]'
streaming bfloat double 'fptrunc double %x to bfloat' >unselected.ll
expect_equal "$(lanefuzz blame --json unselected.ll | jq -r .blame.function)" AArch64TargetLowering::LowerFP_ROUND
sed 's/+sve2/+sme/' unselected.ll >narrow.ll
expect_equal "$(lanefuzz blame --json narrow.ll | jq -r .blame.function)" 'the pattern that selects FCVTXNv1i64 for fp_round'

cat >misaligned.ll <<'IR'
; RUN: llc -mtriple=riscv64-linux-gnu -mattr=+v < %s
define void @f(<vscale x 1 x i64> %v, ptr %p, <vscale x 1 x i1> %m) {
  call void @llvm.masked.store(<vscale x 1 x i64> %v, ptr align 2 %p, <vscale x 1 x i1> %m)
  ret void
}
IR
expect_equal "$(lanefuzz blame --json misaligned.ll | jq -r .blame.function)" RISCVTargetLowering::lowerMaskedStore
