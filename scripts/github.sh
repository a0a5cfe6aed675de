#!/usr/bin/env bash
# What action.yml runs. It takes the action's inputs from the environment.
set -uo pipefail

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
work=lanefuzz-state/work shards=lanefuzz-shards
export CCACHE_DIR=$PWD/lanefuzz-state/ccache CCACHE_MAXSIZE=1500M

# The cache has expired, or this is the first night.
restore_from_artifact() {
  local run
  # A pull request takes the state of the branch that it is for.
  export BRANCH=${GITHUB_BASE_REF:-${GITHUB_REF_NAME:-}}
  run=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=$NAME-state" --jq \
    "[.artifacts[] | select(.expired | not) | .workflow_run |
      select(.head_repository_id == .repository_id and .head_branch == env.BRANCH)][0].id // empty") &&
    [[ -n $run ]] && gh run download "$run" --repo "$GITHUB_REPOSITORY" --name "$NAME-state" &&
    tar -xf lanefuzz-state.tar
}

# An artifact is slow for many small files, and loses their modes. This is a step
# of its own, because one that is cancelled has only seconds left. A campaign
# that is still ending replaces its files whole, so tar's status 1 is harmless.
if [[ ${1:-} == pack ]]; then
  if [[ $STEP == shard && -d $shards/$SHARD ]]; then
    tar -cf "$shards/$SHARD.tar" -C "$shards" -- "$SHARD"
  elif [[ -d $work && $STEP =~ ^(all|finish)$ ]]; then
    tar -cf lanefuzz-state.tar --exclude="$work/baseline" "$work"
  fi
  exit $(($? > 1))
fi

# shellcheck source=scripts/lib/packages.sh
source "$scripts/lib/packages.sh"
# A container lacks GitHub's own tool.
[[ -f $work/format || -z ${GH_TOKEN:-} ]] || command -v gh >/dev/null || install_packages gh
[[ -f $work/format ]] || restore_from_artifact || echo "Starting from an empty state."
[[ -z ${LLVM_SOURCE:-} ]] || install_packages ccache

case $STEP in
all | pull-request) part=() ;;
shard)
  part=(--shard "$shards/$SHARD")
  [[ ! $SHARD =~ ^[0-9]+$ ]] || part+=(--part "$SHARD/${SHARDS:-1}")
  ;;
finish)
  for archive in "$shards"/*.tar; do
    tar -xf "$archive" -C "$shards" || echo "::warning::A shard left nothing whole"
  done
  part=(--finish "$shards"/*/)
  ;;
*) echo "::error::step must be all, shard, finish or pull-request" && exit 2 ;;
esac

read -r -d '' -a options <<<"${OPTIONS:-}"
common=(--dir "$work" --out lanefuzz-report --time "$TIME" --known "${KNOWN:-}")
if [[ $STEP == pull-request ]]; then
  "$scripts/pull-request.sh" "${common[@]}" --base "$BASE" ${LLVM_SOURCE:+"$LLVM_SOURCE"} \
    -- "${options[@]}"
else
  "$scripts/nightly.sh" "${common[@]}" --batch "$GITHUB_RUN_ID" --fail-on "$FAIL_ON" \
    --llvm-source "${LLVM_SOURCE:-}" --llvm-version "${LLVM_VERSION:-}" "${part[@]}" \
    -- "${options[@]}"
fi
status=$?
if ((status == 3)); then
  echo "# lanefuzz: LLVM did not build" >>"$GITHUB_STEP_SUMMARY"
elif [[ -f lanefuzz-report/summary.md ]]; then
  cat lanefuzz-report/summary.md >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
