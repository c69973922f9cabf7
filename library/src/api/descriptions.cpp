// The entry points for plan descriptions.
#include <algorithm>
#include <cmath>
#include <string_view>

#include "api/guard.h"
#include "api/handles.h"
#include "api/trace.h"

using namespace splitfft;

namespace {

std::span<const std::size_t> offsets_for(rocfft_array_type type, const std::size_t* offsets) {
    return traced_array(offsets, is_planar(type) ? 2 : 1);
}

// More than a plan can take are refused later, so a wild count need not be believed.
std::span<const std::size_t> believable(const std::size_t* strides, std::size_t count) {
    return traced_array(strides, std::min<std::size_t>(count, max_axes));
}

void update(GivenLayout& layout, rocfft_array_type type, std::span<const std::size_t> offsets,
            std::span<const std::size_t> strides, std::size_t distance) {
    layout.type = type;
    std::ranges::copy(offsets, layout.offsets.begin());
    if (strides.data() != nullptr) layout.strides.assign(strides.begin(), strides.end());
    if (distance != 0) layout.distance = distance;
}

std::optional<CallbackSource> callback_source(const char* source, const char* function) {
    if (source == nullptr) return std::nullopt;
    // The name is pasted into the kernel's text.
    const std::string_view name = &required(function, "function");
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_word = [&](char c) { return is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); };
    if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_word))
        throw Error(fmt::format("The callback's name '{}' is not an identifier.", name),
                    rocfft_status_invalid_arg_value);
    return CallbackSource{source, function};
}

Target target_named(std::string_view name) { return name == "cpu" ? cpu_device()->target() : gpu_target(name); }

}  // namespace

rocfft_status rocfft_plan_description_create(rocfft_plan_description* description) {
    return guard(__func__, [&] {
        auto& handle = required(description, "description");
        handle = new rocfft_plan_description_t;
        trace("rocfft_plan_description_create", "description", handle);
    });
}

rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description) {
    return guard(__func__, [&] {
        trace("rocfft_plan_description_destroy", "description", description);
        delete description;
    });
}

rocfft_status rocfft_plan_description_set_data_layout(rocfft_plan_description description,
                                                      rocfft_array_type in_array_type, rocfft_array_type out_array_type,
                                                      const size_t* in_offsets, const size_t* out_offsets,
                                                      size_t in_strides_size, const size_t* in_strides,
                                                      size_t in_distance, size_t out_strides_size,
                                                      const size_t* out_strides, size_t out_distance) {
    return guard(__func__, [&] {
        const auto in_starts = offsets_for(in_array_type, in_offsets);
        const auto out_starts = offsets_for(out_array_type, out_offsets);
        const auto in_steps = believable(in_strides, in_strides_size);
        const auto out_steps = believable(out_strides, out_strides_size);
        trace("rocfft_plan_description_set_data_layout", "description", description, "in_array_type", in_array_type,
              "out_array_type", out_array_type, "in_offsets", in_starts, "out_offsets", out_starts, "in_strides",
              in_steps, "in_distance", in_distance, "out_strides", out_steps, "out_distance", out_distance);
        update(required(description, "description").in, in_array_type, in_starts, in_steps, in_distance);
        update(description->out, out_array_type, out_starts, out_steps, out_distance);
    });
}

rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description, double scale_factor) {
    return guard(__func__, [&] {
        trace("rocfft_plan_description_set_scale_factor", "description", description, "scale_factor", scale_factor);
        if (!std::isfinite(scale_factor))
            throw Error("The scale factor is not finite.", rocfft_status_invalid_arg_value);
        required(description, "description").scale = scale_factor;
    });
}

rocfft_status rocfft_ext_plan_description_set_effort(rocfft_plan_description description, rocfft_ext_effort effort) {
    return guard(__func__, [&] {
        required(description, "description").effort = known(effort, rocfft_ext_effort_normal, "effort");
    });
}

rocfft_status rocfft_ext_plan_description_set_overwrite_input(rocfft_plan_description description, int allowed) {
    return guard(__func__, [&] { required(description, "description").may_overwrite_input = allowed != 0; });
}

rocfft_status rocfft_ext_plan_description_set_normalization(rocfft_plan_description description,
                                                            rocfft_ext_normalization normalization) {
    return guard(__func__, [&] {
        required(description, "description").normalization =
            known(normalization, rocfft_ext_normalization_forward, "normalization");
    });
}

rocfft_status rocfft_ext_plan_description_set_load_source(rocfft_plan_description description, const char* source,
                                                          const char* function) {
    return guard(__func__,
                 [&] { required(description, "description").load_source = callback_source(source, function); });
}

rocfft_status rocfft_ext_plan_description_set_store_source(rocfft_plan_description description, const char* source,
                                                           const char* function) {
    return guard(__func__,
                 [&] { required(description, "description").store_source = callback_source(source, function); });
}

rocfft_status rocfft_ext_plan_description_set_target(rocfft_plan_description description, const char* target) {
    return guard(__func__, [&] {
        required(description, "description").paper_target =
            target != nullptr ? std::optional(target_named(target)) : std::nullopt;
    });
}
