#!/usr/bin/env bash
# Submits one night to Slurm. See docs/nightly.md.
set -euo pipefail

usage() {
  cat <<USAGE
Usage: ${0##*/} [--shards N] [--sbatch OPTION]... [OPTIONS OF THE NIGHTLY SCRIPT]

Submits an array of shards, and a job that merges them and writes the report when
the last has ended, however it ended. Prints the two job ids. The state, lanefuzz
and LLVM must be at the same paths on every node. Each job asks for the --time and
half an hour, and for 1.5 GB a core; --sbatch overrides both.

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
wishes=() options=()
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
  --sbatch) wishes+=("$2") ;;
  *) options+=("$1" "$2") ;;
  esac
  shift 2
done
[[ $jobs =~ ^[1-9][0-9]*$ ]] || die "--jobs: '$jobs' is not a number from 1 up"
[[ $count =~ ^[1-9][0-9]*$ ]] || die "--shards: '$count' is not a number from 1 up"
command -v sbatch >/dev/null || die "sbatch is missing"

# The last --time counts, before or after --, as it does for the shards.
time=1h
[[ ! " ${options[*]} $* " =~ .*\ --time[\ =]([^ ]+) ]] || time=${BASH_REMATCH[1]}
[[ $time =~ ^([0-9.]+(h|m|s|ms)?)+$ ]] || die "--time: '$time' is not a time such as 90s, 10m or 1h30m"
minutes=$(sed -E 's/ms/*0.001+/g; s/h/*3600+/g; s/m/*60+/g; s/s/+/g' <<<"$time" | tr + '\n' |
  awk -F'*' '{ seconds += $1 * (NF > 1 ? $2 : 1) } END { print int((seconds + 59) / 60) }')

sbatch=(sbatch --parsable)
# The lower time lets a partition take the job that has no room for the higher.
if [[ ! " ${wishes[*]}" =~ \ (--time|-t) ]]; then
  sbatch+=(--time "$((minutes + 30))" --time-min "$((minutes + 5))")
fi
# A cluster that does not count memory says that its nodes have 1 MB.
if [[ " ${wishes[*]}" != *\ --mem* ]] && sinfo --noheader --format %m | grep -E '[0-9]{2}' >/dev/null; then
  sbatch+=(--mem "$((1536 * jobs))M")
fi

LANEFUZZ=$("$nightly" "${options[@]}" --build)
export LANEFUZZ
batch=$(date -u +%Y%m%d-%H%M%S)-$$
night=$(realpath -m "$dir").shards/$batch
mkdir -p "$night"
command=("$nightly" "${options[@]}" --dir "$dir" --jobs "$jobs" --batch "$batch")
sbatch+=("${wishes[@]}" --cpus-per-task "$jobs" --export ALL)
# In the name of a log, sbatch takes % for a pattern.
logs=${night//%/%%}

# A shard that gets less time than it asked for is told before that is up.
array=$(
  "${sbatch[@]}" --job-name lanefuzz-shard --signal B:TERM@45 \
    --array "1-$count" --output "$logs/%a.log" <<JOB
#!/usr/bin/env bash
exec ${command[*]@Q} --part \$SLURM_ARRAY_TASK_ID/$count --shard ${night@Q}/shard-\$SLURM_ARRAY_TASK_ID ${*@Q}
JOB
)
merge=$(
  "${sbatch[@]}" --job-name lanefuzz-merge \
    --dependency "afterany:${array%;*}" --output "$logs/merge.log" <<JOB
#!/usr/bin/env bash
${command[*]@Q} --finish ${night@Q}/shard-{1..$count}
status=\$?
((status > 1)) || rm -rf ${night@Q}/shard-*
exit \$status
JOB
)
echo "Submitted the shards and the merge. Their logs go to $night" >&2
echo "${array%;*} ${merge%;*}"
