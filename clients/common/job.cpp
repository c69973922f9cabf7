#include "common/job.h"

#include <algorithm>

#include "common/callbacks.h"
#include "common/reference.h"

namespace client {

using rocfft::check;

namespace {

std::size_t least_input_bytes(const Transform& transform, const JobOptions& options) {
    if (!transform.in_place) return options.input_bytes;
    return std::max({options.input_bytes, options.output_bytes, layout_of(transform, End::output).buffer_bytes()});
}

}  // namespace

std::string Verdict::notes() const {
    return std::string(input_overwritten ? "input-overwritten " : "") + (gaps_written ? "gaps-written " : "");
}

rocfft::PlanHandle Job::plan_for(const Transform& transform) {
    const rocfft::DescriptionHandle description = describe(transform);
    add_callbacks(transform, description.get());
    return make_plan(transform, description.get());
}

Job::Job(const Transform& transform, const JobOptions& options) : Job(transform, plan_for(transform), options) {}

Job::Job(const Transform& transform, rocfft::PlanHandle plan, const JobOptions& options)
    : transform_(transform),
      plan_(std::move(plan)),
      info_(rocfft::create<rocfft::InfoHandle>(rocfft_execution_info_create)),
      input_(layout_of(transform, End::input), least_input_bytes(transform, options)) {
    allocate(End::input, input_.planes[0].size());
    if (transform.in_place) {
        pointers_[1] = pointers_[0];
        plane_bytes_[1] = plane_bytes_[0];
    } else {
        allocate(End::output, std::max(layout_of(transform, End::output).buffer_bytes(), options.output_bytes));
    }
    if (const std::size_t bytes = work_bytes(plan_.get()); options.give_work_buffer)
        check(rocfft_execution_info_set_work_buffer(info(), keep(bytes), bytes));
    add_callbacks(transform, info());
    if (transform.has_filter()) prepare_filter();
    input_.fill_random(1);
    upload();
}

void Job::allocate(End end, std::size_t bytes) {
    plane_bytes_.at(static_cast<int>(end)) = bytes;
    for (std::size_t plane = 0; plane < layout_of(transform_, end).planes(); ++plane) buffers(end)[plane] = keep(bytes);
}

void Job::prepare_filter() {
    Job job(filter_transform(transform_), rocfft::create<rocfft::PlanHandle>(rocfft_ext_filter_plan_create, plan()));
    job.input().fill_random(2);
    filter_ = job.input().read();
    job.upload();
    job.execute();
    std::size_t bytes = 0;
    check(rocfft_ext_plan_get_filter_size(plan(), &bytes));
    void* const spectrum = keep(bytes);
    check(rocfft_ext_memcpy(spectrum, job.buffers(End::output)[0], bytes));
    check(rocfft_ext_execution_info_set_filter(info(), spectrum));
}

void Job::upload(End end, const HostArray& array) {
    for (std::size_t plane = 0; plane < array.planes.size(); ++plane)
        check(rocfft_ext_memcpy(buffers(end)[plane], array.planes[plane].data(), array.planes[plane].size()));
}

void Job::upload() { upload(End::input, input_); }

void Job::execute() {
    check(rocfft_execute(plan(), buffers(End::input), transform_.in_place ? nullptr : buffers(End::output), info()));
}

HostArray Job::download(End end) const {
    const auto side = static_cast<int>(end);
    HostArray array(layout_of(transform_, end), plane_bytes_.at(side));
    for (std::size_t plane = 0; plane < array.planes.size(); ++plane)
        check(rocfft_ext_memcpy(array.planes[plane].data(), pointers_.at(side).at(plane), array.planes[plane].size()));
    return array;
}

Values Job::run() {
    upload();
    execute();
    return download(End::output).read();
}

Verdict Job::verify() {
    if (!transform_.in_place) upload(End::output, HostArray(layout_of(transform_, End::output), plane_bytes_[1]));
    upload();
    execute();
    HostArray output = download(End::output);
    const auto called_back = [&](const HostArray& array) {
        return transform_.callbacks ? as_called_back(array.layout, array.read()) : array.read();
    };
    Verdict verdict;
    verdict.error = error_in_epsilons(called_back(output), reference(transform_, called_back(input_), filter_),
                                      transform_.precision);

    // In place, the input's elements are no gaps. An input that was given up keeps its gaps all the same.
    output.erase();
    if (transform_.in_place) {
        output.layout = input_.layout;
        output.erase();
    } else if (HostArray after = download(End::input); transform_.overwrite_input) {
        after.erase();
        verdict.gaps_written = !after.is_blank();
    } else {
        verdict.input_overwritten = after.planes != input_.planes;
    }
    verdict.gaps_written |= !output.is_blank();
    return verdict;
}

}  // namespace client
