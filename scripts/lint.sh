#!/usr/bin/env bash
# Runs every linter, on the given files or on all. Needs a configured build folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"
cd "$root"

version=$(newest_llvm_version)
install_packages "clang-format-$version" "clang-tidy-$version" shellcheck flake8 mypy git

# Runs a command on the chosen files whose paths match the expression $1.
on() {
  echo "== ${2##*/}"
  git ls-files -z --cached --others --exclude-standard -- "${chosen[@]}" |
    { grep -zE "$1" || true; } | xargs -0 -r -n "${batch:-1000}" -P "$(nproc)" "${@:2}"
}

# Debian has no actionlint.
find_actionlint() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/lanefuzz/actionlint
  if [[ ! -d $prefix ]] && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge actionlint >&2
  fi
  PATH=$PATH:$prefix/bin command -v actionlint
}

chosen=("$@")
if actionlint=$(find_actionlint); then
  on '^\.github/workflows/' "$actionlint"
else
  echo "== actionlint: SKIPPED, as neither it nor micromamba is installed"
fi
on '\.(c|cpp|h)$' "$(llvm_tool clang-format "$version")" --dry-run --Werror
on '\.(sh|bash)$|^\.ci/run$' shellcheck --external-sources
on '\.py$' flake8
on '^scripts/.*\.py$' mypy --strict --ignore-missing-imports --cache-dir=/dev/null
batch=4 on '\.cpp$' "$(llvm_tool clang-tidy "$version")" --quiet -p "${BUILD_DIR:-build}"
