#!/usr/bin/env bash
# One count as a Slurm job that requeues itself at its time limit. `submit`, beside this file, gives
# it to sbatch with the right array, log and memory.
#   job.sbatch --shards K | --mpirun | --srun   N [COUNT OPTIONS]
#
# A job that reaches its limit ends as TIMEOUT, and Slurm does not bring it back. So this one asks
# for a warning a minute before. It requeues itself only then, and only if this run has saved a
# unit. A count has only so many units, so it cannot come back for ever.
#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append
set -euo pipefail

is_warned=false
trap 'is_warned=true; note "the time limit is near; the job is requeued if this run saves a unit"' USR1

note() { echo "nqueens job: $*" >&2; }

# Only the records of a journal start with a digit.
saved_units() { if [[ -f $journal ]]; then grep -c '^[0-9]' "$journal" || true; else echo 0; fi; }

threads=${SLURM_CPUS_PER_TASK:-1}
job=$SLURM_JOB_ID
journal=mpi.journal
case ${1-} in
  --shards)
    # One task's own job number is also that of the whole array, so it would requeue every task.
    job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    journal=shard-$SLURM_ARRAY_TASK_ID.journal
    count=(nqueens count --shard "$SLURM_ARRAY_TASK_ID/$2")
    shift
    ;;
  --mpirun) count=(mpirun --bind-to none nqueens-mpi count) ;;
  # Some versions of srun do not inherit the job's CPUs for each task.
  --srun) count=(srun --mpi=pmix --kill-on-bad-exit --cpus-per-task="$threads" nqueens-mpi count) ;;
  *) note "the first argument must be --shards, --mpirun or --srun"; exit 2 ;;
esac
shift

note "run $((${SLURM_RESTART_COUNT:-0} + 1)) of job $job starts on $HOSTNAME"
saved_before=$(saved_units)
# In the background, because bash heeds no signal while a command runs in the foreground.
"${count[@]}" --threads "$threads" --journal "$journal" --progress "$@" &
pid=$!
while kill -0 "$pid" 2>/dev/null; do
  # Slurm then stops the count with SIGTERM. If its controller does not answer, this asks again.
  if $is_warned && (($(saved_units) > saved_before)) && scontrol requeue "$job"; then break; fi
  sleep 1
done
wait "$pid"
