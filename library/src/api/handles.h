// What the C interface's handles point to.
#pragma once

#include <rocfft/rocfft-ext.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/device.h"

struct rocfft_brick_t {
    std::vector<std::size_t> lower, upper, strides;
    int device = 0;
};

struct rocfft_field_t {
    std::vector<rocfft_brick_t> bricks;
};

namespace splitfft {

namespace distributed {
class Network;
}

// One side's layout as the caller gave it, unchecked. No strides, and a distance of 0, mean the defaults.
struct GivenLayout {
    rocfft_array_type type = rocfft_array_type_unset;
    std::array<std::size_t, 2> offsets{};
    std::vector<std::size_t> strides;
    std::size_t distance = 0;
    std::vector<rocfft_field_t> fields;
};

constexpr bool is_planar(rocfft_array_type type) {
    return type == rocfft_array_type_complex_planar || type == rocfft_array_type_hermitian_planar;
}

}  // namespace splitfft

struct rocfft_plan_description_t {
    splitfft::GivenLayout in, out;
    double scale = 1;
    rocfft_ext_normalization normalization = rocfft_ext_normalization_none;
    rocfft_ext_effort effort = rocfft_ext_effort_default;
    bool may_overwrite_input = false;
    std::optional<splitfft::CallbackSource> load_source, store_source;
    std::optional<splitfft::Preferences> preferences;  // instead of those of the tuning files
    std::optional<splitfft::Target> paper_target;
    std::function<std::unique_ptr<splitfft::distributed::Network>()> network;  // empty for one process
};

struct rocfft_execution_info_t {
    void* work = nullptr;
    std::size_t work_bytes = 0;
    void* stream = nullptr;
    splitfft::Callback load, store;
    void *load_source_data = nullptr, *store_source_data = nullptr;
    const void* filter = nullptr;
};

// A plan for one device (local_plan.h), for a target on paper, or for several devices.
struct rocfft_plan_t {
    explicit rocfft_plan_t(splitfft::Problem whole) : problem(std::move(whole)) {}
    virtual ~rocfft_plan_t() = default;

    virtual std::size_t work_bytes() const = 0;
    virtual std::string explain() const = 0;
    // The arrays are the caller's, unchecked.
    virtual void execute(void** in, void** out, const rocfft_execution_info_t& info) const = 0;

    // Its axes are in the caller's order; rocfft_plan_create puts the batch last.
    const splitfft::Problem problem;
    // For a convolution, what turns a plain filter into its spectrum.
    std::optional<splitfft::Problem> filter_problem;
};
