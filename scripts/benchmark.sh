#!/usr/bin/env bash
# Builds what the benchmark needs, and runs it. See --help.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/source.sh
source "$root/scripts/lib/source.sh"

install_packages python3 python3-matplotlib python3-psutil
benchmark=(/usr/bin/python3 -B "$root/scripts/benchmarks/compare.py")
needs=$("${benchmark[@]}" --needs "$@")
[[ $needs != usage:* ]] || exec "${benchmark[@]}" --help

cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz
# The planted bugs stay dormant, so one build serves every section.
llvm=$cache/llvm-19-planted
given=(--llvm "$llvm")
for need in $needs; do
  case $need in
  packaged)
    "$root/scripts/build.sh" lanefuzz
    given+=(--packaged "${BUILD_DIR:-$root/build}/bin/lanefuzz")
    ;;
  on-*)
    LLVM_DIR='' LLVM_VERSION=${need#on-} BUILD_DIR=$root/build-${need#on-} "$root/scripts/build.sh" lanefuzz
    given+=("--$need" "$root/build-${need#on-}/bin/lanefuzz")
    ;;
  instrumented)
    "$root/scripts/build-llvm.sh" --planted --out "$llvm" >&2
    LLVM_DIR=$llvm/build/lib/cmake/llvm BUILD_DIR=$root/build-planted "$root/scripts/build.sh" lanefuzz
    given+=(--instrumented "$root/build-planted/bin/lanefuzz")
    ;;
  peers)
    cmake --build "$llvm/build" --target LLVMFuzzMutate LLVMFuzzerCLI llvm-stress >&2
    CC=$(llvm_tool clang "$(newest_llvm_version)") CXX=$(llvm_tool clang++ "$(newest_llvm_version)") \
      cmake -S "$root/scripts/benchmarks/peers" -B "$llvm/peers" -G Ninja "-DLLVM_DIR=$llvm/build/lib/cmake/llvm" >&2
    cmake --build "$llvm/peers" >&2
    ;;
  tests-*)
    [[ $(debian_tests "${need#tests-}") == "$cache/$need" ]] || die "Debian's $need cannot be had"
    given+=("--$need" "$cache/$need")
    ;;
  esac
done
exec "${benchmark[@]}" "${given[@]}" "$@"
