#!/usr/bin/env bash
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"
require_llvm 22.1.8

on_19=$2
llc_19=$("$on_19" info --json | jq -r .llc)
hang=$data/cases/hang-riscv-compare-mask.ll
compress=$data/cases/miscompile-rvv-compress-store.ll

expect_status 0 lanefuzz bisect "$hang" --json --llc "$llc" "$llc_19"
expect_equal "$(jq -r '.version[:2] + " " + .verdict' out | paste -sd,)" '19 ok,22 hang'
expect_status 0 "$on_19" check --execute --json "$compress"
expect_equal "$(jq -r '[.verdict, .executed] | join(" ")' out)" 'ok true'

expect_status 0 lanefuzz triage --execute "$hang" "$compress" --json --baseline "$llc_19" --dir regressions
expect_equal "$(jq -r .regression out | paste -sd,)" true,true

# What fails on 19 only is fixed on 22, and the rest is whole.
cat >fixed-since.ll <<'IR'
; RUN: llc -mtriple=aarch64-linux-gnu -mattr=+sve < %s
define <vscale x 8 x bfloat> @f(<vscale x 8 x bfloat> %a) #0 {
  %r = fadd <vscale x 8 x bfloat> %a, %a
  ret <vscale x 8 x bfloat> %r
}
attributes #0 = { "target-features"="+bf16" }
IR
expect_status 0 "$on_19" triage fixed-since.ll "$data/cases/legalizer-rvv-one-lane-reduce.ll"
expect_status 0 lanefuzz retest --json
expect_equal "$(jq -r '.target + " " + .status' out | sort | paste -sd,)" 'rvv known,sve fixed'

expect_status 0 "$on_19" run --runs 300 --no-triage --seed 1
"$on_19" findings --json --all | jq -r .id | sort >on-19
lanefuzz findings --json --all | jq -r .id | sort | diff on-19 -
expect_status 0 lanefuzz export --out exported
expect_equal "$(find exported -name '*.ll' | wc -l)" "$(find lanefuzz-work/corpus -name '*.bc' | wc -l)"
