#!/usr/bin/env bash
# Submits one night to Slurm. See docs/nightly.md.
set -euo pipefail

usage() {
  cat <<USAGE
Usage: ${0##*/} [--shards N] [--sbatch OPTION]... [OPTIONS OF THE NIGHTLY SCRIPT]

Submits an array of shards, and a job that merges them and writes the report when
the last has ended, however it ended. Prints the two job ids. The state, lanefuzz
and LLVM must be at the same paths on every node.

  --shards N       how many shards (2)
  --jobs N         cores for each (1)
  --sbatch OPTION  pass an option to sbatch, such as --partition=long
USAGE
}

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

scripts=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
nightly=$scripts/nightly.sh
[[ -f $nightly ]] || nightly=$scripts/lanefuzz-nightly

count=2 jobs=1 dir=lanefuzz-work
sbatch=(sbatch --parsable) options=()
while (($#)); do
  [[ $1 != --*=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
  case $1 in
  -h | --help) usage && exit ;;
  --) break ;;
  esac
  (($# > 1)) || die "$1 needs a value"
  case $1 in
  --shards) count=$2 ;;
  --jobs) jobs=$2 ;;
  --dir) dir=$2 ;;
  --sbatch) sbatch+=("$2") ;;
  *) options+=("$1" "$2") ;;
  esac
  shift 2
done
[[ $count =~ ^[1-9][0-9]*$ ]] || die "--shards: '$count' is not a number from 1 up"
command -v sbatch >/dev/null || die "sbatch is missing"

LANEFUZZ=$("$nightly" "${options[@]}" --build)
export LANEFUZZ
batch=$(date -u +%Y%m%d-%H%M%S)-$$
night=$(realpath -m "$dir").shards/$batch
mkdir -p "$night"
command=("$nightly" "${options[@]}" --dir "$dir" --jobs "$jobs" --batch "$batch")
sbatch+=(--cpus-per-task "$jobs" --export ALL)
# In the name of a log, sbatch takes % for a pattern.
logs=${night//%/%%}

array=$(
  "${sbatch[@]}" --job-name lanefuzz-shard --array "1-$count" --output "$logs/%a.log" <<JOB
#!/usr/bin/env bash
exec ${command[*]@Q} --shard ${night@Q}/shard-\$SLURM_ARRAY_TASK_ID ${*@Q}
JOB
)
merge=$(
  "${sbatch[@]}" --job-name lanefuzz-merge --dependency "afterany:${array%;*}" \
    --output "$logs/merge.log" <<JOB
#!/usr/bin/env bash
${command[*]@Q} --finish ${night@Q}/shard-{1..$count}
status=\$?
((status > 1)) || rm -rf ${night@Q}/shard-*
exit \$status
JOB
)
echo "Submitted the shards and the merge. Their logs go to $night" >&2
echo "${array%;*} ${merge%;*}"
