# nix-build packaging/nix --arg gpuTargets '[ "gfx90a" ]'
#
# The host library is built once and names no GPU. Each target's kernels are derivations of their own, so that adding a
# target rebuilds nothing else. `replay`, beside this file, runs the same steps without Nix: change both together.
{
  pkgs ? import <nixpkgs> { },
  gpuTargets ? [ "gfx90a" "gfx942" "gfx1100" ],
  withKernelCaches ? true,
}:
let
  inherit (pkgs) lib;
  version = "1.0.36";
  hip = "${pkgs.rocmPackages.clr}/lib";
  nvrtc = "${lib.getLib pkgs.cudaPackages.cuda_nvrtc}/lib";

  # NVRTC is not free software, so it is named only when it is needed.
  vendorFlags =
    lib.optionals (lib.any (lib.hasPrefix "gfx") gpuTargets) [
      "-DROCFFT_HIP_LIBRARY=${hip}/libamdhip64.so"
      "-DROCFFT_HIPRTC_LIBRARY=${hip}/libhiprtc.so"
    ]
    ++ lib.optionals (lib.any (lib.hasPrefix "sm_") gpuTargets) [
      "-DROCFFT_CUDA_LIBRARY=${pkgs.addDriverRunpath.driverLink}/lib/libcuda.so.1"
      "-DROCFFT_NVRTC_LIBRARY=${nvrtc}/libnvrtc.so"
    ];

  # Nixpkgs makes these absolute. Programs would then link to the host's own folder, not the joined one with the kernels.
  relativeFolders = [
    "-DCMAKE_INSTALL_BINDIR=bin"
    "-DCMAKE_INSTALL_INCLUDEDIR=include"
    "-DCMAKE_INSTALL_LIBDIR=lib"
  ];

  part =
    { pname, flags, targets, components }:
    pkgs.stdenv.mkDerivation {
      inherit pname version;
      src = lib.cleanSource ../..;
      nativeBuildInputs = with pkgs; [ cmake ninja pkg-config ];
      buildInputs = with pkgs; [ boost fmt nlohmann_json sqlite xxHash zstd ];
      cmakeFlags = [ "-DROCFFT_LINK_DEVICE_LIBS=OFF" ] ++ relativeFolders ++ vendorFlags ++ flags;
      ninjaFlags = targets;
      preBuild = "export ROCFFT_RTC_MAX_SUBPROCESSES=$NIX_BUILD_CORES";
      installPhase = lib.concatMapStringsSep "\n" (name: "cmake --install . --component ${name}") components;
    };

  host = part {
    pname = "splitfft-host";
    flags = [ "-DGPU_TARGETS=" ];
    targets = [ "rocfft" "rocfft_aot_helper" ];
    components = [ "runtime" "devel" ];
  };

  # `kind` is device or kernel-cache.
  kernels =
    kind:
    lib.genAttrs gpuTargets (
      gpu:
      part {
        pname = "splitfft-${kind}-${gpu}";
        flags = [ "-DGPU_TARGETS=${gpu}" "-DROCFFT_AOT_HELPER=${host}/bin/rocfft_aot_helper" ];
        targets = [ "rocfft-${kind}-${gpu}" ];
        components = [ "${kind}-${gpu}" ];
      }
    );
  deviceLibraries = kernels "device";
  kernelCaches = kernels "kernel-cache";
in
pkgs.symlinkJoin {
  name = "splitfft-${version}";
  paths = [ host ] ++ lib.attrValues deviceLibraries ++ lib.optionals withKernelCaches (lib.attrValues kernelCaches);
  passthru = { inherit host deviceLibraries kernelCaches; };
  meta = {
    description = "FFTs for AMD GPUs, NVIDIA GPUs and CPUs, with rocFFT's interface";
    license = lib.licenses.mit;
    platforms = lib.platforms.linux;
  };
}
