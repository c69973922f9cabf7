#include "peers/peer.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

namespace splitfft::perf {

using namespace client;

std::shared_ptr<void> device_memory(std::size_t bytes) {
    return rocfft::create<rocfft::MemoryHandle>(rocfft_ext_malloc, bytes);
}

void* open_any(const std::vector<std::string>& names, int flags) {
    for (const std::string& name : names)
        if (void* library = dlopen(name.c_str(), RTLD_LAZY | flags)) return library;
    return nullptr;
}

std::vector<std::string> in_toolkit(const std::vector<std::string>& names, const char* variable, const char* usual_root,
                                    const char* folder) {
    const char* value = std::getenv(variable);
    const std::string root = value != nullptr && value[0] != '\0' ? value : usual_root;
    std::vector<std::string> paths;
    for (const std::string& name : names) paths.insert(paths.end(), {name, root + "/" + folder + "/" + name});
    return paths;
}

void* symbol_address(void* library, const std::string& name) {
    void* address = dlsym(library, name.c_str());
    if (address == nullptr) throw std::runtime_error("the library has no " + name);
    return address;
}

void enter_cuda_context() {
    int device = 0;
    rocfft::check(rocfft_ext_get_device(&device));
    void *driver = open_any({"libcuda.so.1"}, RTLD_GLOBAL), *context = nullptr;
    if (symbol<int(void**, int)>(driver, "cuDevicePrimaryCtxRetain")(&context, device) != 0 ||
        symbol<int(void*)>(driver, "cuCtxSetCurrent")(context) != 0)
        throw std::runtime_error("the device's primary context cannot be made current");
}

void require_bare(const Transform& transform) {
    const auto is_cut = [](const rocfft_ext_axis& axis) { return axis.in_count + axis.out_begin + axis.out_count > 0; };
    if (transform.has_filter() || transform.scale != 1 || transform.normalization != rocfft_ext_normalization_none ||
        std::ranges::any_of(transform.axes, is_cut))
        throw Unsupported("it does not scale, pad, crop or convolve");
}

bool is_packed(const Transform& transform) {
    return std::ranges::all_of(without_default_strides(transform).axes,
                               [](const rocfft_ext_axis& axis) { return axis.in_stride == 0 && axis.out_stride == 0; });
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
