#!/usr/bin/env bash
# The tests that need a browser, a cluster, root, or several builds of lanefuzz. They
# install packages and start daemons, so run them on a machine made for that.
#
# Usage: tests/system/run.sh LANEFUZZ_ON_LLVM_22 LANEFUZZ_ON_LLVM_19 LANEFUZZ_ON_MAIN
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$here/../../scripts/lib/packages.sh"
install_packages chromium slurmctld slurmd slurm-client munge dpkg-dev file libxml2-utils jq python3-yaml

passed=0 failed=0 skipped=0
for test in versions regression site pages slurm workflow full-disk package; do
  echo "== $test"
  status=0
  "$here/$test.sh" "$(realpath "$1")" "$(realpath "$2")" "$(realpath "$3")" || status=$?
  case $status in
  0) passed=$((passed + 1)) ;;
  77) skipped=$((skipped + 1)) ;;
  *) failed=$((failed + 1)) ;;
  esac
done
echo "system: $passed passed, $failed failed, $skipped skipped"
((failed == 0))
