#!/usr/bin/env bash
# perf_test.sh ROCFFT_PERF FOLDER LIBRARY...
# The quick benchmark must verify and time each of the libraries, and get past one that misbehaves.
set -euo pipefail
perf=$1 work=$2
shift 2
rm -rf "$work" && mkdir -p "$work" && cd "$work"

expect() { grep -q -- "$2" "$1" || { echo "$1 lacks: $2" && exit 1; }; }

"$perf" --quick --out . ${OTHER_ROCFFT:+--rocfft "$OTHER_ROCFFT"}
for library in splitfft copy "separate steps" "$@"; do
    expect results.csv ",$library,ok,"
    expect results.md "$library"
done
expect bandwidth.svg '<title>c2c f32 op 64 '
expect results.md 'Small problems'

# run STATUS ARGUMENT...: times suite.txt, and leaves what was printed in log.
run() {
    local status=0
    "$perf" --suite suite.txt --runs 1 --out . "${@:2}" >log 2>&1 || status=$?
    ((status == $1)) || { cat log && echo "the status is $status, not $1" && exit 1; }
}

printf 'c2c f32 op 6\n\nc2c f32 op 6x0\n' >suite.txt
run 2
expect log '^rocfft-perf: suite.txt:3: Axis 1 has length 0'
echo 'c2c f32 op 1024x1024x1024 batch=1000' >suite.txt
run 1
expect results.md 'the data needs .* GiB'

[[ " $* " == *" cuFFT "* ]] || exit 0
# The batch of the second row is raised, whatever its distances. The third is not aligned as cuFFT wants.
printf '## =a "class"\f<&>|\nc2c f32 op 6\nc2c f32 op 20 idist=1 odist=1\nr2c f32 op 6 ioffset=1\n' >suite.txt
for trouble in crash:failed idle:wrong refuse:unsupported; do
    FAKE_CUFFT_TROUBLE=${trouble%:*} run 0 --mib 0
    expect results.csv "odist=1\",1,cuFFT,${trouble#*:},"
    expect results.csv 'odist=1",1,splitfft,ok,'
    expect results.csv 'ioffset=1",1,cuFFT,unsupported,'
    expect results.csv "^\"'=a \"\"class\"\".<&>|\",\"c2c f32 op 6\",1,cuFFT,ok,"
    expect results.md '^| =a "class" \\<\\&>\\| '
done
run 0 --quick
expect results.csv 'odist=1",410,splitfft,ok,'

FAKE_CUFFT_TROUBLE=ruin run 2 --quick
expect log 'cuFFT does not start'
expect results.md 'stopped after 1 of 3 rows'
