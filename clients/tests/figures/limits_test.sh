#!/usr/bin/env bash
# The limits must pass a good row and fail each way of slipping back.
set -euo pipefail
here=$(dirname "$0")
peer=$(mktemp --suffix=.tsv)
trap 'rm "$peer"' EXIT
printf 'c2c f32 op 64\tok\t1\t1\t1\t1.00\n' >"$peer"

# RESULT ERROR MODEL WAVES MEMORY NOTES
judge() {
    printf '## real\nc2c f32 op 64\t%s\t%s\t1\t1\t%s\t%s\t%s\t1\t1\t%s\n# 1 passed\n' "$@" |
        awk -f "$here/limits.awk" -v model=1.5 -v real_model=1.25 "$peer" -
}
refuses() {
    local reason=$1 output
    shift
    if output=$(judge "$@") || [[ $output != *"FAILED: "*"$reason"* ]]; then
        echo "expected '$reason' in: $output" && exit 1
    fi
}

judge ok 1.25 1.10 8 0.25 ''
refuses 'not right' WRONG 11 1 8 0 ''
refuses 'error over 2' ok 2.01 1 8 0 ''
refuses 'mean in f32 is over' ok 1.26 1 8 0 ''
refuses 'behind a peer' ok 1 1.11 8 0 ''
refuses 'model, real is over' ok 1 1.26 8 0 ''
refuses 'model, geometric mean is over' ok 1 1.51 8 0 ''
refuses 'fewer than 8 waves' ok 1 1 7 0 ''
refuses 'memory, mean is over' ok 1 1 8 0.26 ''
refuses 'notes: spills' ok 1 1 8 0 'spills '
