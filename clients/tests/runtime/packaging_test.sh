#!/usr/bin/env bash
# packaging_test.sh SOURCE FOLDER FFTCHECK SIMULATOR_FOLDER [CMAKE OPTION...]
# Packages the library in each supported way, and runs every result on a simulated gfx90a that has no compiler.
# WITH_KERNEL_CACHE=1 adds the default kernel cache, which takes minutes to compile.
set -euo pipefail
# shellcheck source=clients/tests/runtime/checks.sh
source "$(dirname "$0")/checks.sh"
source=$1 work=$2 fftcheck=$3 simulator=$4
options=("${@:5}")
# The build of the host library is used again and again: no option below changes its code.
host=$work/build-host
joined=$work/moved/joined
rm -rf "$work/prefix" "$work/user" "$work/packages"

on_gpu() {
    env LD_LIBRARY_PATH="$simulator" GPUSIM_ARCH=gfx90a ROCFFT_HIPRTC_LIBRARY=/missing ROCFFT_LAYER=32 "$@"
}

# rebuild PREFIX [CMAKE OPTION...]
rebuild() {
    cmake -S "$source" -B "$host" --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$1" "${@:2}"
    cmake --build "$host"
    cmake --install "$host" --strip >/dev/null
}

# build_against PREFIX PROJECT FOLDER TARGET, without optimisation, which is quickest
build_against() {
    cmake -S "$2" -B "$work/user/$3" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$1" -DCMAKE_BUILD_TYPE=None
    cmake --build "$work/user/$3" --target "$4"
}

# A program in plain C, through find_package and through pkg-config.
check_users() {
    local flags
    build_against "$1" "$source/clients/tests/runtime/user" "${1##*/}" all
    says "device-gfx90a.so: found" on_gpu "$work/user/${1##*/}/plan_once"
    read -ra flags < <(PKG_CONFIG_PATH=$2/pkgconfig pkg-config --cflags --libs "${@:3}" rocfft)
    cc "$source/clients/tests/runtime/user/plan_once.c" "${flags[@]}" -Wl,-rpath,"$2" -o "$work/user/plain"
    says "device-gfx90a.so: found" on_gpu "$work/user/plain"
}

echo "== the Nix recipe"
"$source/packaging/nix/replay" "$work" gfx90a "${WITH_KERNEL_CACHE:+gfx90a}" "${options[@]}" \
    -DROCFFT_PREBUILT_DEVICE_LIBS= -DROCFFT_KERNEL_CACHE_ENABLE="${WITH_KERNEL_CACHE:-OFF}"
says "joined/lib/librocfft-device-gfx90a.so: found" on_gpu "$fftcheck" "$joined/lib/librocfft.so" \
    'c2c f32 op 256 batch=3' 'r2c f64 ip 22x13'
check_users "$joined" "$joined/lib"
if [[ -v WITH_KERNEL_CACHE ]]; then
    says "rocfft_kernel_cache_gfx90a.db: found" on_gpu "$fftcheck" "$joined/lib/librocfft.so" 'c2c f32 op 60 batch=3'
fi
if nm -D --defined-only "$joined/lib/librocfft.so" | grep -v ' rocfft_'; then fail "more than the API is exported"; fi

echo "== the clients alone"
build_against "$joined" "$source/clients/rider" rider all
says "Execution gpu time" "$work/user/rider/rocfft-rider" --length 64 --verify
build_against "$joined" "$source/clients/samples" samples all
ctest --test-dir "$work/user/samples" --no-tests=error --output-on-failure
build_against "$joined" "$source/clients/tests" tests rocfft-test
says "PASSED +\] [1-9]" "$work/user/tests/rocfft-test" --gtest_filter='*Impulse*'

echo "== Debian packages, and one host library for every list of targets"
rebuild "$work/prefix/unlinked" -DGPU_TARGETS=gfx90a:xnack-
cmake --build "$host" --target rocfft-kernel-caches
cmp "$work/prefix/unlinked/lib/librocfft.so" "$joined/lib/librocfft.so"
cmp "$work/prefix/unlinked/lib/librocfft-device-gfx90a.so" "$joined/lib/librocfft-device-gfx90a.so"
cpack --config "$host/CPackConfig.cmake" -B "$work/packages"
says "Conflicts: librocfft0.*Provides: librocfft0.*Recommends: splitfft-device-gfx90a" \
    dpkg-deb --field "$work"/packages/splitfft_*.deb Conflicts Provides Recommends
for package in "$work"/packages/*.deb; do dpkg-deb --extract "$package" "$work/prefix/debian"; done
check_users "$work/prefix/debian/usr" "$work/prefix/debian/usr/lib"
rm "$work/prefix/debian/usr/lib/librocfft-device-gfx90a.so"
refuses "librocfft-device-gfx90a.so is missing" on_gpu "$work/user/plain"
says "found" on_gpu ROCFFT_DEVICE_LIBRARY_PATH="/missing:$joined/lib" "$work/user/plain"

echo "== linked against a prebuilt device library, in other install folders"
rebuild "$work/prefix/linked" -DROCFFT_LINK_DEVICE_LIBS=ON -DROCFFT_PREBUILT_DEVICE_LIBS="$work/moved/device-gfx90a" \
    -DCMAKE_INSTALL_INCLUDEDIR=headers
says "NEEDED +librocfft-device-gfx90a.so" objdump -p "$work/prefix/linked/lib/librocfft.so"
check_users "$work/prefix/linked" "$work/prefix/linked/lib"

echo "== static"
rebuild "$work/prefix/static" -DBUILD_SHARED_LIBS=OFF -DROCFFT_PREBUILT_DEVICE_LIBS= -DCMAKE_INSTALL_INCLUDEDIR=include
rm "$work/prefix/static/lib/librocfft-device-gfx90a.so"
check_users "$work/prefix/static" "$work/prefix/static/lib" --static

echo "== inside another project"
parent=$work/build-parent
says "device libraries: \[\]" cmake -S "$source/clients/tests/runtime/user/parent" -B "$parent" -G Ninja \
    -DSOURCE="$source" "${options[@]}"
cmake --build "$parent"
says "found" on_gpu ROCFFT_DEVICE_LIBRARY_PATH="$joined/lib" "$parent/plan_once"
if find "$parent" -name compile_commands.json -o -name rocfft_aot_helper | grep .; then fail "these were not asked for"; fi

echo "== targets that cannot be built"
no_compilers=(cmake -S "$source" -B "$work/user/bare" "-DROCFFT_AOT_"{HIPRTC,NVRTC,CLANG}"=/missing")
says "dropped.*gfx90a.*device libraries: \[\]" "${no_compilers[@]}"
refuses "no installed compiler can build gfx942" "${no_compilers[@]}" -UGPU_TARGETS -DAMDGPU_TARGETS=gfx942:xnack+
