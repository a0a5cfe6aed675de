#!/usr/bin/env bash
# Installs what is missing, and builds the given CMake targets (default: all).
#
#   LLVM_DIR      the LLVM to test: the folder that holds LLVMConfig.cmake
#   LLVM_VERSION  or which packaged LLVM to test (default: the newest)
#   BUILD_DIR     where to build (default: build)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

build=${BUILD_DIR:-$root/build}
newest=$(newest_llvm_version)
version=${LLVM_VERSION:-$newest}
packages=("clang-$newest" "lld-$newest" "libclang-rt-$newest-dev" cmake ninja-build pkg-config
  libabsl-dev libcli11-dev libre2-dev libgtest-dev libgmock-dev libzstd-dev zlib1g-dev
  qemu-user {libc6-dev,libgcc-12-dev}-{arm64,riscv64}-cross)
[[ -n ${LLVM_DIR:-} ]] || packages+=("llvm-$version-dev" "llvm-$version")
install_packages "${packages[@]}"

llvm_dir=${LLVM_DIR:-$("$(llvm_tool llvm-config "$version")" --cmakedir)}
[[ -f $llvm_dir/LLVMConfig.cmake ]] || die "LLVM_DIR: $llvm_dir holds no LLVMConfig.cmake"
CC=${CC:-$(llvm_tool clang "$newest")}
CXX=${CXX:-$(llvm_tool clang++ "$newest")}
export CC CXX

# Standard output is left to the command that follows the build.
cmake -S "$root" --preset default -B "$build" "-DLLVM_DIR=$(realpath "$llvm_dir")" \
  --log-level=WARNING >/dev/null
cmake --build "$build" --parallel "$(nproc)" --target "${@:-all}" >&2
