#!/usr/bin/env bash
# Builds everything and runs the tests. Takes the options of ctest, and the
# environment of scripts/build.sh.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# The tests run code on the system's qemu as well as on the current one.
install_packages jq procps qemu-user
"$root/scripts/build.sh"
ctest --test-dir "${BUILD_DIR:-$root/build}" --output-on-failure --no-tests=error \
  --parallel "$(nproc)" "$@"
