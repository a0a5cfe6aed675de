#!/usr/bin/env bash
# Builds what the benchmark needs, and runs it. See --help.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

install_packages python3 python3-matplotlib python3-psutil
benchmark=(/usr/bin/python3 -B "$root/scripts/benchmarks/compare.py")
needs=$("${benchmark[@]}" --needs "$@")
[[ $needs != usage:* ]] || exec "${benchmark[@]}" --help

"$root/scripts/build.sh" lanefuzz
programs=(--packaged "${BUILD_DIR:-$root/build}/bin/lanefuzz")
if [[ $needs != packaged ]]; then
  # The planted bugs stay dormant, so one build serves rediscover.sh too.
  llvm=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/llvm-19-planted
  export LLVM_DIR=$llvm/build/lib/cmake/llvm
  "$root/scripts/build-llvm.sh" --planted --out "$llvm" >&2
  BUILD_DIR=$root/build-planted "$root/scripts/build.sh" lanefuzz
  programs+=(--instrumented "$root/build-planted/bin/lanefuzz" --llvm "$llvm")
fi
if [[ $needs == peers ]]; then
  cmake --build "$llvm/build" --target LLVMFuzzMutate LLVMFuzzerCLI llvm-stress >&2
  CC=$(llvm_tool clang "$(newest_llvm_version)") CXX=$(llvm_tool clang++ "$(newest_llvm_version)") \
    cmake -S "$root/scripts/benchmarks/peers" -B "$llvm/peers" -G Ninja "-DLLVM_DIR=$LLVM_DIR" >&2
  cmake --build "$llvm/peers" >&2
fi
exec "${benchmark[@]}" "${programs[@]}" "$@"
