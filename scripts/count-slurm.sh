#!/usr/bin/env bash
#SBATCH --job-name=whittle
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#
# Counts one shard in each task of a Slurm job array.
#
#   sbatch --array=1-SHARDS count-slurm.sh DIR SHARDS PUZZLE INPUT [OPTION...]
#   sbatch --array=1-64 count-slurm.sh results 64 queens 17
#   whittle merge results/shard-*.json
#
# WHITTLE names the program. SHARDS is given apart from the array's size, so
# that failed shards can be submitted again on their own: --array=7,12.
set -euo pipefail

if (($# < 4)) || [[ -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
    echo "usage: sbatch --array=1-SHARDS $0 DIR SHARDS PUZZLE INPUT [OPTION...]" >&2
    exit 2
fi
dir=$1 shards=$2 puzzle=$3
shift 3
shard=$SLURM_ARRAY_TASK_ID

# Renamed only when complete, so that a killed task spoils no earlier result.
mkdir -p -- "$dir"
result=$dir/shard-$shard.json
"${WHITTLE:-whittle}" "$puzzle" count "$@" --shard "$shard/$shards" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" >"$result.partial"
mv -- "$result.partial" "$result"
