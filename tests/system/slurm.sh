#!/usr/bin/env bash
# Runs a night on a one-node Slurm of its own, on loopback.
# shellcheck source=tests/e2e/lib.bash
source "${0%/*}/../e2e/lib.bash"
((EUID == 0)) || exit 77

trap 'scancel --me 2>/dev/null || true; jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir state spool
mungekey --create --keyfile "$scratch/munge.key"
munged --foreground --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
  --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" &>munge.log &

node=$(hostname -s)
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
await test -S munge.socket
slurmctld -D &>slurmctld.log &
slurmd -D &>slurmd.log &
is_idle() { [[ $(sinfo --noheader --format %t) == idle ]]; }
await is_idle

is_done() { [[ $(squeue --noheader) == '' ]]; }
runs() { jq -r 'select(.command == "run" and .inputs > 0) | .id' 'the state'/runs/* | wc -l; }
night() { "$root/scripts/slurm.sh" --shards 2 --dir 'the state' --out "$1" -- --no-triage "${@:2}"; }

night first --runs 50
await is_done
expect_equal "$(runs)" 2
expect_in first/summary.md lanefuzz

read -r array _ < <(night second --time 10s)
has_run() { jq -es 'map(select(.inputs > 0 and .unfinished)) | length > 0' 'the state.shards'/*/shard-2/runs/*; }
await has_run
scancel --signal KILL --full "${array}_2"
await is_done
expect_equal "$(runs)" 4
expect_in second/summary.md lanefuzz
