#include "api/profile.h"

#include <fmt/core.h>

#include <cstdlib>
#include <vector>

#include "api/trace.h"
#include "support/environment.h"

namespace splitfft {

decltype(Execution::profile) pass_logger() {
    const double peak = std::strtod(environment("ROCFFT_DEVICE_BW").c_str(), nullptr);
    return [peak, index = 0](const Pass& pass, const std::string& kernel, double milliseconds) mutable {
        std::vector<std::size_t> lengths;
        for (const Dim& dim : pass.work.dims) lengths.push_back(dim.length);
        const double bytes = bytes_loaded(pass.work) + bytes_stored(pass.work);
        const double rate = milliseconds > 0 ? bytes / milliseconds / 1e6 : 0;
        log_line(Channel::profile,
                 fmt::format("rocfft_execute,scheme,{},duration_ms,{:.6f},in_size,{},total_size_bytes,{:.0f},"
                             "exec_GB_s,{:.3f},max_mem_GB_s,{:.3f},bw_efficiency_pct,{:.2f},kernel_index,{}",
                             kernel, milliseconds, trace_text(std::span<const std::size_t>(lengths)), bytes, rate, peak,
                             peak > 0 ? 100 * rate / peak : 0, index++));
    };
}

}  // namespace splitfft
