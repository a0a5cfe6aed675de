#!/usr/bin/env bash
# A campaign fills its file system. It says so, and what it had stored stays whole.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"

if [[ -z ${HAS_OWN_MOUNTS:-} ]]; then
  unshare --map-root-user --mount true || skip
  HAS_OWN_MOUNTS=1 unshare --map-root-user --mount "$root/tests/system/full-disk.sh" "$LANEFUZZ"
  exit
fi
mkdir disk
mount -t tmpfs -o size=3m tmpfs disk
trap 'umount "$scratch/disk"; rm -rf "$scratch"' EXIT

fault on
expect_status 0 lanefuzz triage trigger.ll --dir disk/work
expect_status 2 lanefuzz run --dir disk/work --time 5m --seed 1 --json
expect_in err 'No space left on device'
jq -r 'select(.id) | .id' out | sort -u >announced

mount -o remount,size=200m disk
expect_equal "$(planted hits disk/work)" 1
while read -r id; do
  expect_status 0 lanefuzz show "$id" --dir disk/work
done <announced
expect_status 0 lanefuzz run --dir disk/work --runs 1 --no-triage --json
expect_equal "$(tail -n 1 out | jq .unreadable)" 0
