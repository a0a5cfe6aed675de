#!/usr/bin/env bash
# Installs what is missing, and builds the given CMake targets (default: all).
#
#   LLVM_DIR      the LLVM to test: the folder that holds LLVMConfig.cmake
#   LLVM_VERSION  or which packaged LLVM to test: a number, or main (default: the
#                 newest that the system's apt offers)
#   BUILD_DIR     where to build (default: build)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/unstable.sh
source "$root/scripts/lib/unstable.sh"

build=${BUILD_DIR:-$root/build}
newest=$(newest_llvm_version)
version=${LLVM_VERSION:-$newest}
[[ $version =~ ^([0-9]+|main)$ ]] || die "LLVM_VERSION: '$version' is neither a number nor main"
packages=("clang-$newest" "lld-$newest" "libclang-rt-$newest-dev" cmake ninja-build pkg-config
  libabsl-dev libseccomp-dev libcli11-dev libre2-dev libgtest-dev libgmock-dev libzstd-dev liblzma-dev zlib1g-dev
  libgmime-3.0-dev libarchive-tools {libc6-dev,libgcc-12-dev,libstdc++-12-dev}-{arm64,riscv64}-cross)

if [[ -n ${LLVM_DIR:-} ]]; then
  install_packages "${packages[@]}"
  llvm_dir=$LLVM_DIR
elif [[ $version != main ]] && ((version <= newest)); then
  install_packages "${packages[@]}" "llvm-$version-dev" "llvm-$version" "clang-$version"
  llvm_dir=$("$(llvm_tool llvm-config "$version")" --cmakedir)
else
  install_packages "${packages[@]}"
  llvm_dir=$(unstable_llvm "$version")
  llvm_dir=$(echo "$llvm_dir"/usr/lib/llvm-*/lib/cmake/llvm)
fi
[[ -f $llvm_dir/LLVMConfig.cmake ]] || die "LLVM_DIR: $llvm_dir holds no LLVMConfig.cmake"
CC=${CC:-$(llvm_tool clang "$newest")}
CXX=${CXX:-$(llvm_tool clang++ "$newest")}
export CC CXX

# Nothing needs the emulator until the build is over.
unstable_qemu &
emulator=$!

# Standard output is left to the command that follows the build.
cmake -S "$root" --preset default -B "$build" "-DLLVM_DIR=$(realpath "$llvm_dir")" \
  "-DLANEFUZZ_EMULATORS=$UNPACKED/qemu/usr/bin" --log-level=WARNING >/dev/null
cmake --build "$build" --parallel "$(nproc)" --target "${@:-all}" >&2
wait "$emulator" || {
  echo "A current qemu cannot be had, so the system's will do." >&2
  install_packages qemu-user
}
