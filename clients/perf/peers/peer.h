// A library as the benchmark runs it. All work on the current device's default stream.
#pragma once

#include <dlfcn.h>

#include <functional>
#include <rocfft/rocfft.hpp>

#include "common/loaded_library.h"

namespace splitfft::perf {

struct Arrays {
    client::Planes input{}, output{};  // the same in place
    const void* filter = nullptr;      // a convolution's spectrum
};

// Runs or enqueues one transform, and owns its plan and work buffer.
using Run = std::function<void()>;
// May overwrite the arrays, and gives no Run for a transform that is not its concern. Empty if it is not installed.
using Planner = std::function<Run(const client::Transform&, const Arrays&)>;

// From a planner whose library has no such transform.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// An empty path is this project's library.
Planner rocfft_planner(const std::string& path);
Planner cufft_planner();
Planner vkfft_planner(const std::string& module_folder);
Planner fftw_planner(int threads);
Planner mkl_planner(int threads);
// A convolution as a user of plain transforms would write it.
Planner separate_steps_planner();
// Moves as many bytes as the transform must. The first planes of the arrays must hold copied_bytes().
Planner copy_planner();
std::size_t copied_bytes(const client::Transform& transform);

// For the planners.

std::shared_ptr<void> device_memory(std::size_t bytes);

// The first that opens, or null.
void* open_any(const std::vector<std::string>& names, int mode = RTLD_LAZY);
// Each name as the loader finds it, then in `folder` below the variable's value, then below `usual_root`.
std::vector<std::string> in_toolkit(const std::vector<std::string>& names, const char* variable, const char* usual_root,
                                    const char* folder);
void* symbol_address(void* library, const std::string& name);
template <class Function>
Function* symbol(void* library, const std::string& name) {
    return reinterpret_cast<Function*>(symbol_address(library, name));
}

// The CUDA peers run in the thread's current context. This makes it the primary one, which our library then shares.
void enter_cuda_context();
// Of a library's names in CUDA 13, 12 and 11, the first that opens and is not too new for the driver; or null.
void* open_from_cuda(const std::array<std::string, 3>& names, int mode = RTLD_LAZY);

// No other library scales, pads, crops or convolves within the transform.
void require_bare(const client::Transform& transform);
// Past the offset.
void* first_element(const client::Transform& transform, const Arrays& arrays, client::End end, int plane = 0);

}  // namespace splitfft::perf
