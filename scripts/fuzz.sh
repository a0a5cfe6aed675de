#!/usr/bin/env bash
# Builds lanefuzz, and fuzzes for a minute on every core. Takes the options of
# `lanefuzz run`, and the environment of scripts/build.sh.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$root/scripts/build.sh" lanefuzz

defaults=(--jobs "$(nproc)")
[[ " $* " =~ \ --runs[\ =] ]] || defaults+=(--time 1m)
exec "${BUILD_DIR:-$root/build}/bin/lanefuzz" run "${defaults[@]}" "$@"
