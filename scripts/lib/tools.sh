# shellcheck shell=bash
# Installs what the scripts need, from the distribution and from conda-forge. They source this in the project's root.

tools_folder=${SPLITFFT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/splitfft}

note() { echo "${0##*/}: $*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

not_installed() {
    local package
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
    done
}

# With --optional first, packages that this release of the distribution lacks are left out.
install_packages() {
    local optional=false missing package chosen=()
    [[ $1 != --optional ]] || { optional=true && shift; }
    if ! command -v apt-get >/dev/null; then
        note "this is not Debian or Ubuntu; assuming that the equivalents of these are installed: $*"
        return
    fi
    mapfile -t missing < <(not_installed "$@")
    ((${#missing[@]})) || return 0
    [[ -v package_lists_are_fresh ]] || as_root apt-get update -qq
    package_lists_are_fresh=true
    for package in "${missing[@]}"; do
        if $optional && [[ $(apt-cache policy "$package") != *"Candidate: "[0-9]* ]]; then
            note "this distribution has no $package; going on without it"
        else
            chosen+=("$package")
        fi
    done
    ((${#chosen[@]})) || return 0
    note "installing ${chosen[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${chosen[@]}" >/dev/null
}

# Makes $tools_folder/NAME from conda-forge's PACKAGES. Fails with a reason where it cannot.
install_from_conda() {
    local prefix=$tools_folder/$1
    shift
    [[ ! -e $prefix/.complete ]] || return 0
    if ! command -v micromamba >/dev/null; then
        note "skipping $*: it comes from conda-forge, and micromamba is not installed"
        return 1
    fi
    note "installing $* in $prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@" >&2 && touch "$prefix/.complete"
}

# For the library, the rider and the benchmark.
install_build_tools() {
    install_packages g++ ccache cmake ninja-build pkg-config libfmt-dev libsqlite3-dev libzstd-dev libxxhash-dev \
        nlohmann-json3-dev libboost-program-options-dev libfftw3-dev
}

# For hipFFT and every client too.
install_client_tools() {
    install_build_tools
    install_packages libgtest-dev libgmock-dev
    install_packages --optional libamdhip64-dev libvkfft-dev
}

# It builds the AMD targets that hipRTC cannot, the HIP tests and the fuzzers. clang-19 itself only recommends the rest.
install_clang() {
    install_packages --optional clang-19 clang-tools-19 llvm-19 lld-19 libclang-rt-19-dev
}

# Exports ROCM_PATH. Debian 12's hipRTC knows no GPU after gfx1030.
provide_hiprtc() {
    compgen -G "${ROCM_PATH:-/opt/rocm}/lib/libhiprtc.so.[6-9]" >/dev/null && return
    install_from_conda hip-6.3.3 hip-runtime-amd=6.3.3 && export ROCM_PATH=$tools_folder/hip-6.3.3
}

# Exports CUDA_HOME. A driver loads no code from a later CUDA than its own, so this is for the driver here, or else for
# the release MAJOR MINOR.
# shellcheck disable=SC2120 # only scripts/bundle names a release
provide_nvrtc() {
    local major=${1:-13} minor=${2:-0} usable
    if (($# == 0)) && [[ $(nvidia-smi 2>/dev/null) =~ CUDA\ Version:\ ([0-9]+)\.([0-9]+) ]]; then
        major=${BASH_REMATCH[1]} minor=${BASH_REMATCH[2]}
    fi
    for ((usable = major; usable >= 12; usable--)); do
        [[ ! -e ${CUDA_HOME:-/usr/local/cuda}/lib64/libnvrtc.so.$usable ]] || return 0
    done
    local name=nvrtc-$major.$minor
    install_from_conda "$name" "cuda-nvrtc>=$major,<$major.$((minor + 1))" && ln -sfn lib "$tools_folder/$name/lib64" &&
        export CUDA_HOME=$tools_folder/$name
}

# The runtime and the compiler of the GPUs that this machine has.
provide_for_own_gpu() {
    if [[ -e /dev/nvidiactl ]]; then
        provide_nvrtc || install_packages --optional libnvrtc12
    fi
    if [[ -e /dev/kfd ]]; then
        provide_hiprtc || install_packages --optional libamdhip64-dev
    fi
}

# For the tests. Those whose tools are missing say so and are skipped.
install_test_tools() {
    install_client_tools
    install_packages make libopenmpi-dev openmpi-bin libfftw3-mpi-dev dpkg-dev file
    install_clang
    install_packages --optional libllvm19 rocm-cmake
    provide_hiprtc || true
    provide_nvrtc || true
}

# Configures FOLDER with the OPTIONS, quietly unless that fails. Through ccache the scripts' folders share objects.
configure() {
    local folder=$1 output
    shift
    output=$(cmake -S . -B "$folder" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER="$(command -v ccache)" "$@") ||
        { echo "$output" && return 1; }
}

# The library and one PROGRAM, in build/release. Kernels are compiled when a plan needs them.
build_for_this_machine() {
    install_build_tools
    provide_for_own_gpu
    configure build/release -DBUILD_CLIENTS_RIDER=ON -DGPU_TARGETS=
    cmake --build build/release --target "$1"
}
