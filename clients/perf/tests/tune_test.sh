#!/usr/bin/env bash
# tune_test.sh ROCFFT_RIDER FOLDER
# Tuning must try several plans and write an entry, which a later process uses at another batch.
set -euo pipefail
rider=$1 work=$2
rm -rf "$work" && mkdir -p "$work"

"$rider" --length 96 --batchSize 8 --ntrial 2 --tune "$work/tuning.json" | tee "$work/tuned"
grep -Eq '^Fastest of ([2-9]|[1-9][0-9]+) plans' "$work/tuned"

ROCFFT_TUNING_PATH=$work/tuning.json ROCFFT_LAYER=64 "$rider" --length 96 --batchSize 3 --verify 2>&1 | tee "$work/used"
grep -q "'forward f32 ip: interleaved 96 -> interleaved 96' is tuned by" "$work/used"
