#include "common/callbacks.h"

#include <fmt/core.h>

#include "common/planning.h"

namespace client {
namespace {

using rocfft::check;

constexpr bool is_negated(std::size_t offset) { return offset % 3 == 1; }

template <typename Scalar>
struct Pair {
    Scalar x, y;
    Pair operator-() const { return {static_cast<Scalar>(-x), static_cast<Scalar>(-y)}; }
};

template <typename T>
T load(T* buffer, std::size_t offset, void* /*data*/, void* /*shared*/) {
    return is_negated(offset) ? static_cast<T>(-buffer[offset]) : buffer[offset];
}

template <typename T>
void store(T* buffer, std::size_t offset, T value, void* /*data*/, void* /*shared*/) {
    buffer[offset] = is_negated(offset) ? static_cast<T>(-value) : value;
}

template <typename T>
void* function_for(End end) {
    return end == End::input ? reinterpret_cast<void*>(&load<T>) : reinterpret_cast<void*>(&store<T>);
}

template <typename Scalar>
void* function_for(const Transform& transform, End end) {
    return layout_of(transform, end).real ? function_for<Scalar>(end) : function_for<Pair<Scalar>>(end);
}

void* host_function(const Transform& transform, End end) {
    if (transform.precision == rocfft_precision_half) return function_for<_Float16>(transform, end);
    return transform.precision == rocfft_precision_single ? function_for<float>(transform, end)
                                                          : function_for<double>(transform, end);
}

// NVRTC has no half type without CUDA's headers, so half values are handled as their bits.
std::string source_text(const Transform& transform, End end) {
    const bool real = layout_of(transform, end).real;
    std::string type = transform.precision == rocfft_precision_single ? "float" : "double", negated = "-value";
    if (transform.precision == rocfft_precision_half) {
        type = real ? "unsigned short" : "unsigned";
        negated = real ? "value ^ 0x8000" : "value ^ 0x80008000u";
    } else if (!real) {
        type += "2";
        negated = type + "{-value.x, -value.y}";
    }
    const std::string change = fmt::format("if (offset % 3 == 1) value = {};", negated);
    if (end == End::input) {
        return fmt::format(
            "__device__ {0} negating_load({0}* buffer, size_t offset, void*, void*) {{ {0} value = buffer[offset]; {1} "
            "return value; }}",
            type, change);
    }
    return fmt::format(
        "__device__ void negating_store({0}* buffer, size_t offset, {0} value, void*, void*) {{ {1} buffer[offset] = "
        "value; }}",
        type, change);
}

}  // namespace

void add_callbacks(const Transform& transform, rocfft_plan_description description) {
    if (!transform.callbacks || current_backend() == rocfft_ext_backend_cpu) return;
    check(rocfft_ext_plan_description_set_load_source(description, source_text(transform, End::input).c_str(),
                                                      "negating_load"));
    check(rocfft_ext_plan_description_set_store_source(description, source_text(transform, End::output).c_str(),
                                                       "negating_store"));
}

void add_callbacks(const Transform& transform, rocfft_execution_info info) {
    if (!transform.callbacks || current_backend() != rocfft_ext_backend_cpu) return;
    void *loader = host_function(transform, End::input), *storer = host_function(transform, End::output);
    check(rocfft_execution_info_set_load_callback(info, &loader, nullptr, 0));
    check(rocfft_execution_info_set_store_callback(info, &storer, nullptr, 0));
}

Values as_called_back(const Layout& layout, Values values) {
    auto next = values.begin();
    layout.for_each([&](std::size_t offset) { *next++ *= is_negated(layout.placing.offsets[0] + offset) ? -1 : 1; });
    return values;
}

}  // namespace client
