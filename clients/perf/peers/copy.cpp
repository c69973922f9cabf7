#include <omp.h>

#include <cstring>

#include "common/planning.h"
#include "peers/peer.h"

namespace splitfft::perf {

using namespace client;

Planner copy_planner() {
    return [](const Transform& transform, const Arrays&) -> Run {
        const std::size_t bytes =
            (layout_of(transform, End::input).data_bytes() + layout_of(transform, End::output).data_bytes()) / 2;
        const std::shared_ptr<void> from = device_memory(bytes), to = device_memory(bytes);
        // Written once, as pages that never were all read from the same one.
        const std::vector<char> ones(bytes, 1);
        rocfft::check(rocfft_ext_memcpy(from.get(), ones.data(), bytes));
        if (current_backend() != rocfft_ext_backend_cpu || omp_get_max_threads() == 1)
            return [=] { rocfft::check(rocfft_ext_memcpy_async(to.get(), from.get(), bytes, nullptr)); };
        return [=] {
#pragma omp parallel
            {
                const std::size_t begin = bytes * omp_get_thread_num() / omp_get_num_threads();
                const std::size_t end = bytes * (omp_get_thread_num() + 1) / omp_get_num_threads();
                std::memcpy(static_cast<char*>(to.get()) + begin, static_cast<char*>(from.get()) + begin, end - begin);
            }
        };
    };
}

}  // namespace splitfft::perf
