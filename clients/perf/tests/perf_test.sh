#!/usr/bin/env bash
# perf_test.sh ROCFFT_PERF FOLDER LIBRARY...
# The quick benchmark must verify and time each of the libraries, and get past one that misbehaves.
set -euo pipefail
perf=$1 work=$2
shift 2
mkdir -p "$work"

expect() { grep -q -- "$2" "$work/$1" || { echo "$1 lacks: $2" && exit 1; }; }

"$perf" --quick --out "$work" ${OTHER_ROCFFT:+--rocfft "$OTHER_ROCFFT"}
for library in splitfft copy "separate steps" "$@"; do
    expect results.csv ",$library,ok,"
    expect results.md "$library"
done
expect bandwidth.svg '<title>c2c f32 op 64 '
expect results.md 'Small problems'

[[ " $* " == *" cuFFT "* ]] || exit 0
printf '## =a "class" <&>\nc2c f32 op 20\nc2c f32 op 6\n' >"$work/suite.txt"
for trouble in crash:failed idle:wrong; do
    FAKE_CUFFT_TROUBLE=${trouble%:*} "$perf" --suite "$work/suite.txt" --mib 0 --runs 1 --out "$work"
    expect results.csv "op 20\",1,cuFFT,${trouble#*:},"
    expect results.csv 'op 20",1,splitfft,ok,'
    expect results.csv "^\"'=a \"\"class\"\" <&>\",\"c2c f32 op 6\",1,cuFFT,ok,"
done
