#!/usr/bin/env bash
# Runs a study on a real one-node Slurm cluster, with one task warned of its time limit and requeued, and
# compares its table with that of a local run. Needs root, on Debian.
set -euo pipefail
if [[ $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
  echo "skipped: the Slurm check needs root and apt-get"
  exit 0
fi
if ! command -v slurmctld slurmd munged sbatch | awk 'END { exit NR != 4 }'; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    slurmctld slurmd slurm-client munge >/dev/null
fi

main="$PWD/dist/cli/main.js"
equienergy() { node "$main" "$@"; }
cluster=$(mktemp -d)
chmod 755 "$cluster"
daemons=()
stop() {
  local status=$?
  if ((status != 0)); then tail -n 20 "$cluster"/*.log "$cluster"/*/*/slurm/*.log || true; fi
  timeout 10 scancel --user=root 2>/dev/null || true
  for _ in {1..10}; do [[ -n $(timeout 2 squeue --noheader 2>/dev/null) ]] && sleep 1 || break; done
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$cluster"
}
export SLURM_CONF="$cluster/slurm.conf"
trap stop EXIT

# A requeued job waits for its credential to expire, which by default takes two minutes.
cat >"$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$cluster/munge.socket,cred_expire=5
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
mkdir "$cluster"/{state,spool}
mungekey --create --keyfile="$cluster/munge.key"
munged --foreground --force --key-file="$cluster/munge.key" --socket="$cluster/munge.socket" \
  --pid-file="$cluster/munge.pid" --seed-file="$cluster/munge.seed" &>"$cluster/munge.log" &
daemons+=($!)
for _ in {1..50}; do [[ -S $cluster/munge.socket ]] && break || sleep 0.1; done
slurmctld -D &>"$cluster/slurmctld.log" &
daemons+=($!)
slurmd -D -N localhost &>"$cluster/slurmd.log" &
daemons+=($!)
for _ in {1..60}; do [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]] && break || sleep 0.5; done

work="$cluster/=it's \"a\" \$(touch ran) \`touch ran\` 100%j"
mkdir "$work"
cd "$work"
# The first task dawdles until it has been requeued, so Slurm's own warning finds it in the middle of a point.
cat >"my target.mjs" <<'TARGET'
const dawdles = process.env.SLURM_ARRAY_TASK_ID === "0" && !process.env.SLURM_RESTART_COUNT;
const cell = new Int32Array(new SharedArrayBuffer(4));
export default {
  dimension: 2,
  initial: [0, 0],
  logDensity([x, y]) {
    if (dawdles) Atomics.wait(cell, 0, 0, 2);
    return -(x * x + (y - x) ** 2) / 2;
  },
};
TARGET
cat >study.toml <<'STUDY'
label = "=$(touch ran)"
model = "my target.mjs"
beta = [1, 2, -1]
sampler = ["metropolis", "parallel-tempering"]
sweeps = 10000

[slurm]
tasks = 3
options = ["--time=1"]
STUDY

# Status 1 reports the points at the negative beta, which must not cost the others.
expect_failed_points() { "$@" && return 1 || [[ $? -eq 1 ]]; }
expect_failed_points equienergy scan study.toml --out local
equienergy scan study.toml --out cluster --slurm
if equienergy scan study.toml --out cluster --slurm; then
  echo "a study was submitted twice"
  exit 1
fi
equienergy scan cluster --status | grep "Slurm jobs"
for _ in {1..100}; do [[ -f cluster/table.csv ]] && break || sleep 1; done
grep "requeuing" cluster/slurm/*_0.log
cmp local/table.csv cluster/table.csv

# Only the two failed points are submitted again.
for _ in {1..20}; do [[ -n $(squeue --noheader) ]] && sleep 0.5 || break; done
expect_failed_points equienergy scan cluster --slurm --wait >again.txt
grep "an array of 2," again.txt
cmp local/table.csv cluster/table.csv
[[ -z $(find "$cluster" -name ran) ]]
echo "Slurm: the table equals the local one, in all $(wc -l <cluster/table.csv) lines"
