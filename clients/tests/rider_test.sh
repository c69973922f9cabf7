#!/usr/bin/env bash
# Runs the rider given as $1 as scripts do, and matches the lines that they match.
set -euo pipefail
rider=$1

# expect STATUS PATTERN ARGUMENT...: leaves what the rider printed in $output.
expect() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    output=$("$rider" "$@" 2>&1) || status=$?
    if ((status != wanted)) || ! grep -qE -- "$pattern" <<<"$output"; then
        printf 'rider %s\nwanted status %d and /%s/, but got status %d and:\n%s\n' "$*" "$wanted" "$pattern" "$status" "$output"
        exit 1
    fi
}

expect 0 '^Execution gpu time: [0-9.]+ [0-9.]+ ms$' --length 6 20 -t 2 -o -b 3 -N 2 --verify
grep -q '^Verification: ok' <<<"$output"
token=$(sed -n 's/^Token: //p' <<<"$output")
[[ $token == real_forward_len_6_20_single_op_batch_3_istride_20_1_R_ostride_11_1_HI_idist_120_odist_66_* ]]
ROCFFT_LAYER=2 expect 0 "^Token: $token\$" --token "$token" -g 2 --auto_allocation on --isize 500 --verify
read -ra logged < <(sed -n 's/^rocfft-bench //p' <<<"$output")
expect 0 "^Token: $token\$" "${logged[@]}"
expect 0 '^Verification: ok' --length 32 -t 2 --convolution --icount 20 --taps 5 -b 2 --filter-each -o --verify
expect 0 '^\(-1,-1\)$' --length 2 --verbose 3 -g 2 --scalefactor 2

expect 0 '^pass 2' --length 1048576 --target gfx1100
expect 0 '^version 1\.0\.36' --version
expect 0 '--length'
expect 0 '^SKIPPED: Problem size \(' --length 1024 1024 1024 -b 1000
expect 1 '^SKIPPED' --length 1024 1024 1024 -b 1000 --no_ignore_runtime_failures
expect 0 '^SKIPPED' --length 1024 1024 1024 -b 1000 --ingrid 1 1 1
expect 1 'give no strides' --length 8 8 --istride 2 --ingrid 1 1
expect 1 '^Unable to parse token\.$' --token complex_sideways
expect 1 'exclude each other' --token "$token" --length 8
expect 1 'length 0' --length 0
expect 1 'no device 9' --length 8 --device 9
expect 1 'unrecognised option' --length 8 --lenght 8
