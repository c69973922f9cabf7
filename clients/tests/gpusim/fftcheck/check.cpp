#include "check.h"

#include <fmt/core.h>
#include <gpusim/counters.h>

#include <algorithm>
#include <chrono>
#include <cstring>

#include "common/loaded_library.h"
#include "common/reference.h"

extern "C" int hipMalloc(void** memory, std::size_t bytes);

namespace gpusim {
namespace {

using namespace client;

// The host can touch the simulator's device memory directly, and every back end can use it.
void* allocate(std::size_t bytes) {
    void* memory = nullptr;
    if (hipMalloc(&memory, bytes) != 0) throw std::runtime_error("the simulated GPU is out of memory");
    return memory;
}

void* upload(const Bytes& bytes) {
    void* memory = allocate(bytes.size());
    std::ranges::copy(bytes, static_cast<std::byte*>(memory));
    return memory;
}

Planes upload(const HostArray& array) {
    Planes planes{};
    for (std::size_t i = 0; i < array.planes.size(); ++i) planes.at(i) = upload(array.planes[i]);
    return planes;
}

HostArray download(const Layout& layout, const Planes& planes) {
    HostArray array(layout);
    for (std::size_t i = 0; i < array.planes.size(); ++i)
        std::memcpy(array.planes[i].data(), planes.at(i), array.planes[i].size());
    return array;
}

std::string notes_on(const gpusim_counters& counted) {
    std::string notes;
    if (counted.lds_races > 0) notes += "lds-race ";
    if (counted.lds_overruns > 0) notes += "lds-overrun ";
    if (counted.scratch_bytes > 0 || counted.spill_bytes > 0) notes += "spills ";
    return notes;
}

}  // namespace

Report check(const std::string& library_path, const Transform& transform) {
    const LoadedLibrary library(library_path);
    const auto start = std::chrono::steady_clock::now();
    CALL_LOADED(library, rocfft_setup);
    auto plan = std::make_unique<LoadedPlan>(library, transform);
    const std::chrono::duration<double> planning = std::chrono::steady_clock::now() - start;
    const gpusim_counters planned = gpusim_take_counters();
    const std::size_t work_bytes = plan->work_bytes();

    const Layout out = layout_of(transform, End::output);
    HostArray input(layout_of(transform, End::input), transform.in_place ? out.buffer_bytes() : 0);
    if (transform_type(transform) == rocfft_transform_type_real_inverse && is_plain(transform))
        input.write(hermitian_input(transform, 1));
    else
        input.fill_random(1);
    const Planes in_planes = upload(input), out_planes = transform.in_place ? in_planes : upload(HostArray(out));
    const Filter filter = transform.has_filter() ? random_filter(transform) : Filter{};

    plan->set_buffers(allocate(work_bytes), upload(filter.spectrum));
    plan->execute(in_planes, out_planes);
    const gpusim_counters ran = gpusim_take_counters();
    plan.reset();
    CALL_LOADED(library, rocfft_cleanup);

    HostArray output = download(out, out_planes);
    const double error =
        error_in_epsilons(output.read(), reference(transform, input.read(), filter.taps), transform.precision);
    std::string notes = notes_on(ran);
    if (!transform.in_place) {
        output.erase();
        if (!transform.overwrite_input && download(input.layout, in_planes).planes != input.planes)
            notes += "input-overwritten ";
        if (!output.is_blank()) notes += "gaps-written ";
    }

    const auto data = double(input.layout.data_bytes() + out.data_bytes());
    const bool right = error < 10;
    return {right, fmt::format("{}\t{:.2f}\t{}\t{:.2f}\t{:.2f}\t{}\t{:.2f}\t{:.0f}\t{:.0f}\t{}", right ? "ok" : "WRONG",
                               error, ran.launches, double(ran.dram_bytes) / data, ran.model_bytes / data,
                               ran.fewest_waves, double(work_bytes + planned.device_bytes) / (data / 2),
                               (planning.count() - planned.own_seconds) * 1e3,
                               double(planned.code_bytes + ran.code_bytes) / 1024, notes)};
}

}  // namespace gpusim
