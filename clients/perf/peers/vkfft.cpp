#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "common/planning.h"
#include "peers/peer.h"
#include "peers/vkfft_module.h"

namespace splitfft::perf {
namespace {

using namespace client;

// NVRTC opens its builtins by name, which fails unless its folder is on the library path or they are open already.
bool offer_nvrtc(int mode) {
    void* nvrtc = open_from_cuda({"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2"}, mode);
    if (nvrtc == nullptr) return false;
    int major = 0, minor = 0;
    symbol<int(int*, int*)>(nvrtc, "nvrtcVersion")(&major, &minor);
    std::array<char, PATH_MAX> folder{};
    dlinfo(nvrtc, RTLD_DI_ORIGIN, folder.data());
    open_any({fmt::format("{}/libnvrtc-builtins.so.{}.{}", folder.data(), major, minor)});
    return true;
}

// Puts the runtime that our library has loaded, and a compiler for it, where the module's calls find them.
bool offer_runtime(bool is_cuda) {
    constexpr int mode = RTLD_LAZY | RTLD_GLOBAL;
    if (is_cuda) return offer_nvrtc(mode);
    for (const int major : {7, 6, 5}) {
        if (!open_any({fmt::format("libamdhip64.so.{}", major)}, mode | RTLD_NOLOAD)) continue;
        open_any(in_toolkit({fmt::format("libhiprtc.so.{}", major)}, "ROCM_PATH", "/opt/rocm", "lib"), mode);
        return dlsym(RTLD_DEFAULT, "hiprtcCompileProgram") != nullptr;  // in ROCm 5.2, the runtime has it
    }
    return false;
}

// As one more dimension in front, which is not transformed.
bool has_innermost_batch(Transform transform) {
    std::ranges::rotate(transform.axes, transform.axes.end() - 1);
    return is_packed(transform) && transform.rank() < 3 && !transform.has(rocfft_ext_axis_real);
}

void check(const char* call, int status) {
    constexpr int first_unsupported = 3001, last_unsupported = 3999;
    if (status == 0) return;
    const std::string message = fmt::format("{} returned {}", call, status);
    if (status >= first_unsupported && status <= last_unsupported) throw Unsupported(message);
    throw std::runtime_error(message);
}

Run plan(void* module, const Transform& transform, const Arrays& arrays) {
    require_bare(transform);
    const Transform spelled_out = with_explicit_strides(transform);
    const Sizes lengths = transform.lengths();
    const bool packed = is_packed(transform);
    if (!is_plain(transform) || transform.in.planar || transform.out.planar ||
        transform.precision == rocfft_precision_half || !(packed || has_innermost_batch(spelled_out)))
        throw Unsupported("it has no such precision or layout");

    const rocfft_ext_device_info device = current_device_info();
    VkfftRequest request{.rank = lengths.size(),
                         .batch = transform.batch(),
                         .batch_is_innermost = !packed,
                         .real = transform.has(rocfft_ext_axis_real),
                         .inverse = transform.operation == rocfft_ext_operation_inverse,
                         .double_precision = transform.precision == rocfft_precision_double,
                         .input = first_element(transform, arrays, End::input),
                         .output = first_element(transform, arrays, End::output),
                         .device = rocfft::current_device(),
                         .target = device.target};
    std::ranges::copy(lengths, request.lengths.begin());
    VkfftPlan* created = nullptr;
    const int status = symbol<decltype(vkfft_create)>(module, "vkfft_create")(&created, &request);
    const std::shared_ptr<VkfftPlan> owner(created, symbol<decltype(vkfft_destroy)>(module, "vkfft_destroy"));
    check("initializeVkFFT", status);
    return [owner, run = symbol<decltype(vkfft_run)>(module, "vkfft_run")] { check("VkFFTAppend", run(owner.get())); };
}

}  // namespace

Planner vkfft_planner(const std::string& module_folder) {
    const bool is_cuda = current_backend() == rocfft_ext_backend_cuda;
    void* module = open_any({fmt::format("{}/rocfft-perf-vkfft-{}.so", module_folder, is_cuda ? "cuda" : "hip")});
    return module != nullptr && offer_runtime(is_cuda) ? std::bind_front(plan, module) : Planner{};
}

}  // namespace splitfft::perf
