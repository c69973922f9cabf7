#include "common/loaded_library.h"

#include <dlfcn.h>
#include <fmt/core.h>

namespace client {
namespace {

void describe(const LoadedLibrary& library, rocfft_plan_description description, const Transform& transform) {
    if (transform.callbacks) throw std::runtime_error("callbacks are for rocfft-rider and rocfft-test");
    // A general plan's strides travel in its axes.
    const bool plain = is_plain(transform);
    const Sizes in = layout_of(transform, End::input).strides, out = layout_of(transform, End::output).strides;
    CALL_LOADED(library, rocfft_plan_description_set_data_layout, description, array_type(transform, End::input),
                array_type(transform, End::output), transform.in.offsets.data(), transform.out.offsets.data(),
                transform.rank(), plain ? in.data() : nullptr, plain ? in.back() : 0, transform.rank(),
                plain ? out.data() : nullptr, plain ? out.back() : 0);
    if (transform.scale != 1)
        CALL_LOADED(library, rocfft_plan_description_set_scale_factor, description, transform.scale);
    if (transform.normalization != rocfft_ext_normalization_none)
        CALL_LOADED(library, rocfft_ext_plan_description_set_normalization, description, transform.normalization);
    if (transform.overwrite_input)
        CALL_LOADED(library, rocfft_ext_plan_description_set_overwrite_input, description, 1);
    if (transform.instant)
        CALL_LOADED(library, rocfft_ext_plan_description_set_effort, description, rocfft_ext_effort_instant);
}

template <typename T>
std::shared_ptr<T> owned(const LoadedLibrary& library, T* handle, const char* destroy) {
    return {handle, library.find<rocfft_status(T*)>(destroy)};
}

}  // namespace

LoadedLibrary::LoadedLibrary(const std::string& path, int extra_dlopen_flags)
    : handle_(dlopen(path.empty() ? nullptr : path.c_str(), RTLD_NOW | extra_dlopen_flags)) {
    if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

void* LoadedLibrary::address_of(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) throw std::runtime_error(fmt::format("the library has no {}", name));
    return address;
}

void LoadedLibrary::check(const char* name, rocfft_status status) const {
    if (status == rocfft_status_success) return;
    auto* why = reinterpret_cast<decltype(rocfft_ext_last_error)*>(dlsym(handle_, "rocfft_ext_last_error"));
    throw std::runtime_error(fmt::format("{} returned {}. {}", name, static_cast<int>(status), why ? why() : ""));
}

LoadedPlan::LoadedPlan(const LoadedLibrary& library, const Transform& transform)
    : library_(library),
      in_place_(transform.in_place),
      execute_(library.find<decltype(rocfft_execute)>("rocfft_execute")) {
    rocfft_plan_description description = nullptr;
    CALL_LOADED(library, rocfft_plan_description_create, &description);
    const auto owner = owned(library, description, "rocfft_plan_description_destroy");
    describe(library, description, transform);

    rocfft_plan plan = nullptr;
    const auto placement = in_place_ ? rocfft_placement_inplace : rocfft_placement_notinplace;
    if (is_plain(transform)) {
        CALL_LOADED(library, rocfft_plan_create, &plan, placement, transform_type(transform), transform.precision,
                    transform.rank(), transform.lengths().data(), transform.batch(), description);
    } else {
        CALL_LOADED(library, rocfft_ext_plan_create, &plan, placement, transform.operation, transform.precision,
                    transform.axes.size(), transform.axes.data(), description);
    }
    plan_ = owned(library, plan, "rocfft_plan_destroy");

    rocfft_execution_info info = nullptr;
    CALL_LOADED(library, rocfft_execution_info_create, &info);
    info_ = owned(library, info, "rocfft_execution_info_destroy");
}

std::size_t LoadedPlan::work_bytes() const {
    std::size_t bytes = 0;
    CALL_LOADED(library_, rocfft_plan_get_work_buffer_size, plan_.get(), &bytes);
    return bytes;
}

void LoadedPlan::set_buffers(void* work, const void* filter) {
    if (const std::size_t bytes = work_bytes(); bytes > 0)
        CALL_LOADED(library_, rocfft_execution_info_set_work_buffer, info_.get(), work, bytes);
    if (filter != nullptr) CALL_LOADED(library_, rocfft_ext_execution_info_set_filter, info_.get(), filter);
}

void LoadedPlan::execute(Planes input, Planes output) const {
    library_.check("rocfft_execute",
                   execute_(plan_.get(), input.data(), in_place_ ? nullptr : output.data(), info_.get()));
}

}  // namespace client
