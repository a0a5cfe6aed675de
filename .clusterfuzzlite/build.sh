#!/usr/bin/env bash
# Builds lanefuzz-libfuzzer into $OUT, for ClusterFuzzLite or OSS-Fuzz.
set -euo pipefail

if [[ $SANITIZER != undefined ]]; then
  echo "Set the sanitizer to undefined: the packaged LLVM is built with none of the others." >&2
  exit 2
fi

# The image's compiler and flags are for its own C++ library, which LLVM's package lacks.
unset CC CXX CFLAGS
CXXFLAGS='-fsanitize=undefined -fno-sanitize=vptr' BUILD_DIR=$WORK/build scripts/build.sh lanefuzz-libfuzzer

# It runs in another container, which has only the C library.
install -D -t "$OUT" "$WORK/build/bin/lanefuzz-libfuzzer"
ldd "$OUT/lanefuzz-libfuzzer" | awk '$2 == "=>" && $1 !~ /^lib[cm]\.so/ { print $3 }' |
  xargs install -D -m 644 -t "$OUT/lib"
# shellcheck source=scripts/lib/packages.sh
source scripts/lib/packages.sh
install_packages patchelf
patchelf --force-rpath --set-rpath "\$ORIGIN/lib" "$OUT/lanefuzz-libfuzzer"
