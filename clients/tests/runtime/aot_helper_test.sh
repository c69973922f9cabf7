#!/usr/bin/env bash
# aot_helper_test.sh AOT_HELPER RTC_HELPER HIPRTC CLANG FFTCHECK LIBROCFFT, on a simulated gfx90a
set -euo pipefail
# shellcheck source=clients/tests/runtime/checks.sh
source "$(dirname "$0")/checks.sh"
aot=$1 rtc_helper=$2 hiprtc=$3 clang=$4 fftcheck=$5 library=$6
export ROCFFT_HIPRTC_LIBRARY=$hiprtc ROCFFT_CLANG=/missing
unset ROCFFT_BUILD_KERNEL_CACHE_PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# These lengths are in no default set.
echo 'c2c f32 op 17 batch=5' >suite.txt
echo 'rocfft-bench --length 19 -b 5 -o -t 0 --precision single' >bench.log
both=(--target gfx90a:xnack- --transforms suite.txt --transforms bench.log)

# runs_from CACHE CASE: with no compiler, and not on the any-length kernels.
runs_from() {
    says "$1: found" env ROCFFT_HIPRTC_LIBRARY=/missing ROCFFT_LAYER=32 \
        ROCFFT_RTC_SYS_CACHE_PATH="$work/$1" "$fftcheck" "$library" "$2"
}

echo "building, resuming and repeating"
says "1 kernels, 1 to compile.*compiled 1 of 1" "$aot" --target gfx90a --transforms suite.txt --build-cache build.db
says "2 kernels, 1 to compile" env ROCFFT_BUILD_KERNEL_CACHE_PATH=build.db "$aot" "${both[@]}" --output resumed.db
says "0 to compile" env ROCFFT_HIPRTC_LIBRARY=/missing "$aot" "${both[@]}" --build-cache build.db --output again.db
says "2 to compile" "$aot" "${both[@]}" --jobs 1 --output afresh.db
cmp resumed.db again.db
cmp resumed.db afresh.db
runs_from resumed.db 'c2c f32 op 19 batch=700'

echo "listing, verifying and merging"
says "^gfx90a.fft_17_f32" "$aot" --list rocfft_kernel_cache_gfx90a.db
says "" "$aot" --merge rocfft_kernel_cache_gfx90a.db resumed.db --output merged.db
says "2 sound kernels" "$aot" --verify merged.db
head -c 4096 merged.db >cut.db
refuses "cut.db: " "$aot" --verify cut.db
refuses "cut.db: " "$aot" --merge cut.db --output merged.db

echo "bad input"
refuses "usage" "$aot"
refuses "usage" "$aot" out.db gfx90a
refuses "positive" "$aot" "${both[@]}" --jobs 0
refuses "pentium" "$aot" --target pentium
printf '\nc2c f99 op 8\n' >bad.txt
refuses "bad.txt.*2" "$aot" --target gfx90a --transforms bad.txt
refuses "not a splitfft kernel cache" "$aot" "${both[@]}" --output suite.txt
refuses "gfx9999.*gfx9999" "$aot" --target gfx9999 --transforms suite.txt --output failed.db

echo "a hipRTC whose comgr does not load"
mkdir broken
cp "$(realpath "$hiprtc")" broken/
echo "not a library" | tee broken/libamd_comgr.so.2 >broken/libamd_comgr.so.3
broken=(env ROCFFT_HIPRTC_LIBRARY="$(echo "$work"/broken/libhiprtc*)")
refuses "gfx90a: .*comgr" "${broken[@]}" "$aot" failed.db "$rtc_helper" gfx90a
refuses "gfx90a: .*comgr" "${broken[@]}" "$aot" temp.db failed.db "$rtc_helper" gfx90a
[[ $(echo failed.db*) == 'failed.db*' ]] || fail "a failed build left a file"

echo "clang in its place"
says "comgr.*trying clang" "${broken[@]}" ROCFFT_CLANG="$clang" \
    "$aot" --target gfx90a --transforms suite.txt --output clang.db
runs_from clang.db 'c2c f32 op 17 batch=9'
