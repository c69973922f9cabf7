// Any librocfft, opened by its path: this one or AMD's. Our additions are called only for transforms that need them.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "common/transform.h"

namespace client {

// Failures throw std::runtime_error. It is never closed.
class LoadedLibrary {
  public:
    // An empty path is the librocfft that the program is linked with.
    explicit LoadedLibrary(const std::string& path, int extra_dlopen_flags = 0);

    template <typename Function, typename... Arguments>
    void call(const char* name, Arguments... arguments) const {
        check(name, find<Function>(name)(arguments...));
    }
    template <typename Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(address_of(name));
    }
    void check(const char* name, rocfft_status status) const;

  private:
    void* address_of(const char* name) const;

    void* handle_ = nullptr;
};

// With the types of the function's declaration, which need not be linked.
#define CALL_LOADED(library, function, ...) (library).call<decltype(function)>(#function __VA_OPT__(, ) __VA_ARGS__)

using Planes = std::array<void*, 2>;

class LoadedPlan {
  public:
    LoadedPlan(const LoadedLibrary& library, const Transform& transform);

    std::size_t work_bytes() const;
    // The filter is a convolution's spectrum, and else null.
    void set_buffers(void* work, const void* filter);
    void execute(Planes input, Planes output) const;

  private:
    LoadedLibrary library_;
    bool in_place_;
    decltype(rocfft_execute)* execute_;
    std::shared_ptr<rocfft_plan_t> plan_;
    std::shared_ptr<rocfft_execution_info_t> info_;
};

}  // namespace client
