#!/usr/bin/env bash
# Builds LLVM the way fuzzing needs it.
set -euo pipefail

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$scripts/lib/packages.sh"
# shellcheck source=scripts/lib/source.sh
source "$scripts/lib/source.sh"

usage() {
  cat <<USAGE
Usage: scripts/build-llvm.sh [--out DIR] [--debian N | --planted | SOURCE]

Builds llc and the libraries that lanefuzz links, for AArch64 and RISC-V, with
assertions and with edge counters on code generation. Run it again to resume.

  SOURCE      an LLVM checkout
  --debian N  Debian's source of LLVM 22 (the default) or 19
  --planted   Debian's 19 with three fixed bugs put back, for the benchmarks
  --out DIR   where to build (default: a folder in ~/.cache/lanefuzz)
USAGE
}

source_dir='' out='' planted='' debian=''
while (($#)); do
  case $1 in
  -h | --help) usage && exit ;;
  --out) out=${2:?--out needs a folder} && shift ;;
  --debian) debian=${2:?--debian needs a version} && shift ;;
  --planted) planted=1 ;;
  -*) die "unknown option $1" ;;
  *) source_dir=$1 ;;
  esac
  shift
done

cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz
if [[ -n $source_dir ]]; then
  [[ -z $planted ]] || die "--planted would edit your checkout; use it without SOURCE"
  [[ -z $debian ]] || die "give --debian or SOURCE, not both"
  [[ ! -d $source_dir/llvm/lib/CodeGen ]] || source_dir=$source_dir/llvm
  [[ -d $source_dir/lib/CodeGen ]] || die "$source_dir is not an LLVM checkout"
  source_dir=$(realpath "$source_dir")
  out=${out:-$cache/llvm-$(cksum <<<"$source_dir" | cut -d' ' -f1)}
elif [[ -n $planted ]]; then
  [[ ${debian:=19} == 19 ]] || die "--planted is for LLVM 19"
else
  [[ ${debian:=22} =~ ^(19|22)$ ]] || die "--debian takes 22 or 19; for another LLVM, give its checkout"
fi
out=$(realpath -m "${out:-$cache/llvm-$debian${planted:+-planted}}")
mkdir -p "$out"

version=$(newest_llvm_version)
install_packages "clang-$version" "lld-$version" cmake ninja-build python3 xz-utils
clang=$(llvm_tool clang "$version")

options=() additions=$scripts/llvm/line-tables.cmake
if [[ -z $source_dir ]]; then
  fetch_debian_source "$debian" "$out/source" '*/llvm' '*/cmake' '*/third-party' ||
    die "Debian's source of LLVM $debian cannot be had"
  source_dir=$out/source/llvm
  if [[ -n $planted ]]; then
    "$scripts/llvm/plant.py" "$source_dir"
  fi
  # The packaged generator is of the same release, and is optimised.
  install_packages "llvm-$debian"
  options+=("-DLLVM_TABLEGEN=$(llvm_tool llvm-tblgen "$debian")")
  additions=$scripts/llvm/precompile.cmake
fi
if command -v ccache >/dev/null; then
  options+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
fi

# Every object depends on the allowlist, so a new timestamp would rebuild all.
cmp -s "$scripts/llvm/edge-allowlist.txt" "$out/edge-allowlist.txt" ||
  cp "$scripts/llvm/edge-allowlist.txt" "$out/"
"$clang" -c -O2 -fPIC "$scripts/llvm/edge-hooks.c" -o "$out/new-hooks.o"
# The build does not know that llc depends on the hooks.
cmp -s "$out"/{new,edge}-hooks.o || rm -f "$out/build/bin/llc"
mv "$out"/{new,edge}-hooks.o
# With no-prune each block has a counter, so each line has one.
coverage="-fsanitize-coverage=inline-8bit-counters,pc-table,no-prune"
coverage+=" '-fsanitize-coverage-allowlist=$out/edge-allowlist.txt' -fno-sanitize-link-runtime"

# Without -no-pie, llc would relocate the table of edges at every start.
cmake -S "$source_dir" -B "$out/build" -G Ninja -Wno-dev --log-level=WARNING \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O1 "-DCMAKE_CXX_FLAGS_RELEASE=-O1 $coverage" \
  "-DCMAKE_C_COMPILER=$clang" "-DCMAKE_CXX_COMPILER=$(llvm_tool clang++ "$version")" \
  "-DCMAKE_EXE_LINKER_FLAGS='$out/edge-hooks.o' -no-pie" -DLLVM_USE_LINKER=lld \
  -DLLVM_TARGETS_TO_BUILD='AArch64;RISCV' -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_ENABLE_WARNINGS=OFF \
  "-DCMAKE_PROJECT_LLVM_INCLUDE=$additions" \
  -DLLVM_INCLUDE_{TESTS,BENCHMARKS,EXAMPLES,DOCS}=OFF \
  -DLLVM_ENABLE_{ZLIB,ZSTD,LIBXML2,LIBEDIT,LIBPFM,BINDINGS}=OFF "${options[@]}"
cmake --build "$out/build" --target llc LLVM{BitWriter,JITLink,Linker,Passes,RuntimeDyld,Symbolize} \
  LLVM{AArch64,RISCV}Disassembler

echo "LLVM is built. To build lanefuzz against it and start fuzzing:"
printf '  LLVM_DIR=%q %q\n' "$out/build/lib/cmake/llvm" "$scripts/fuzz.sh"
