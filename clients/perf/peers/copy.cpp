#include <omp.h>

#include <cstring>

#include "common/planning.h"
#include "peers/peer.h"

namespace splitfft::perf {

using namespace client;

std::size_t copied_bytes(const Transform& transform) {
    return (layout_of(transform, End::input).data_bytes() + layout_of(transform, End::output).data_bytes()) / 2;
}

Planner copy_planner() {
    return [](const Transform& transform, const Arrays& arrays) -> Run {
        // On the transform's own arrays where it can, so that it finds the caches in the same state.
        const std::size_t bytes = copied_bytes(transform);
        const char* from = static_cast<char*>(arrays.input[0]);
        const std::shared_ptr<void> to =
            transform.in_place ? device_memory(bytes) : std::shared_ptr<void>(arrays.output[0], [](void*) {});
        if (current_backend() != rocfft_ext_backend_cpu || omp_get_max_threads() == 1)
            return [=] { rocfft::check(rocfft_ext_memcpy_async(to.get(), from, bytes, nullptr)); };
        return [=] {
#pragma omp parallel
            {
                const std::size_t begin = bytes * omp_get_thread_num() / omp_get_num_threads();
                const std::size_t end = bytes * (omp_get_thread_num() + 1) / omp_get_num_threads();
                std::memcpy(static_cast<char*>(to.get()) + begin, from + begin, end - begin);
            }
        };
    };
}

}  // namespace splitfft::perf
