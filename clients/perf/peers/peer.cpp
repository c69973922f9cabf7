#include "peers/peer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace splitfft::perf {

using namespace client;

namespace {

void* cuda_driver() { return open_any({"libcuda.so.1"}, RTLD_LAZY | RTLD_GLOBAL); }

}  // namespace

std::shared_ptr<void> device_memory(std::size_t bytes) {
    return rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, bytes);
}

void* open_any(const std::vector<std::string>& names, int mode) {
    for (const std::string& name : names)
        if (void* library = dlopen(name.c_str(), mode)) return library;
    return nullptr;
}

std::vector<std::string> in_toolkit(const std::vector<std::string>& names, const char* variable, const char* usual_root,
                                    const char* folder) {
    const char* root = std::getenv(variable);
    std::vector<std::string> paths;
    for (const std::string& name : names) {
        paths.push_back(name);
        if (root != nullptr && root[0] != '\0') paths.push_back(fmt::format("{}/{}/{}", root, folder, name));
        paths.push_back(fmt::format("{}/{}/{}", usual_root, folder, name));
    }
    return paths;
}

void* symbol_address(void* library, const std::string& name) {
    void* address = dlsym(library, name.c_str());
    if (address == nullptr) throw std::runtime_error("the library has no " + name);
    return address;
}

void enter_cuda_context() {
    void *driver = cuda_driver(), *context = nullptr;
    if (symbol<int(void**, int)>(driver, "cuDevicePrimaryCtxRetain")(&context, rocfft::current_device()) != 0 ||
        symbol<int(void*)>(driver, "cuCtxSetCurrent")(context) != 0)
        throw std::runtime_error("the device's primary context cannot be made current");
}

void* open_from_cuda(const std::array<std::string, 3>& names, int mode) {
    int version = 0;
    symbol<int(int*)>(cuda_driver(), "cuDriverGetVersion")(&version);
    const int too_new = std::clamp(13 - version / 1000, 0, 2);
    return open_any(in_toolkit({names.begin() + too_new, names.end()}, "CUDA_HOME", "/usr/local/cuda", "lib64"), mode);
}

void require_bare(const Transform& transform) {
    const auto is_cut = [](const rocfft_ext_axis& axis) { return axis.in_count + axis.out_begin + axis.out_count > 0; };
    if (transform.has_filter() || transform.scale != 1 || transform.normalization != rocfft_ext_normalization_none ||
        std::ranges::any_of(transform.axes, is_cut))
        throw Unsupported("it does not scale, pad, crop or convolve");
}

void* first_element(const Transform& transform, const Arrays& arrays, End end, int plane) {
    const Layout layout = layout_of(transform, end);
    return static_cast<char*>((end == End::input ? arrays.input : arrays.output).at(plane)) +
           layout.placing.offsets.at(plane) * layout.element_bytes();
}

Planner rocfft_planner(const std::string& path) {
    // Another librocfft has the same symbols as ours, and must call its own.
    const LoadedLibrary library(path, path.empty() ? 0 : RTLD_DEEPBIND);
    CALL_LOADED(library, rocfft_setup);
    return [library, is_ours = path.empty()](const Transform& transform, const Arrays& arrays) -> Run {
        if (!is_ours && !is_plain(transform)) throw Unsupported("it is not in rocFFT's interface");
        LoadedPlan plan(library, transform);
        const std::shared_ptr<void> work = device_memory(plan.work_bytes());
        plan.set_buffers(work.get(), arrays.filter);
        return [plan, work, arrays] { plan.execute(arrays.input, arrays.output); };
    };
}

}  // namespace splitfft::perf
