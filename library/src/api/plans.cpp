// The entry points that make, ask, execute and destroy plans.
#include <cstdio>

#include "api/describe.h"
#include "api/distributed_plan.h"
#include "api/guard.h"
#include "api/local_plan.h"
#include "api/returned_text.h"
#include "api/trace.h"
#include "api/translate.h"

using namespace splitfft;

namespace {

rocfft_plan_description_t or_default(rocfft_plan_description description) {
    return description != nullptr ? *description : rocfft_plan_description_t{};
}

void check_axis_count(std::size_t count, std::size_t most, const char* hint) {
    if (count == 0 || count > most) {
        throw Error(fmt::format("The transform has {} dimensions, but must have 1 to {}{}.", count, most, hint),
                    rocfft_status_invalid_dimensions);
    }
}

rocfft_plan publish(std::unique_ptr<rocfft_plan_t> plan, const rocfft_plan_description_t& description) {
    if (is_logging(Channel::bench) && !description.paper_target)
        log_line(Channel::bench, bench_command(plan->problem, description));
    if (is_logging(Channel::plan)) log_line(Channel::plan, parameter_lines(plan->problem) + plan->explain());
    return plan.release();
}

const Problem& filter_of(rocfft_plan convolution) {
    if (!required(convolution, "convolution").filter_problem)
        throw Error("The plan is neither a convolution nor a correlation.", rocfft_status_invalid_arg_value);
    return *convolution->filter_problem;
}

}  // namespace

rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                 rocfft_transform_type transform_type, rocfft_precision precision, size_t dimensions,
                                 const size_t* lengths, size_t number_of_transforms,
                                 rocfft_plan_description description) {
    return guard(__func__, [&] {
        trace("rocfft_plan_create", "plan", plan, "placement", placement, "transform_type", transform_type, "precision",
              precision, "dimensions", dimensions, "lengths", traced_array(lengths, dimensions <= 3 ? dimensions : 0),
              "number_of_transforms", number_of_transforms, "description", description);
        if (plan != nullptr) *plan = nullptr;
        const auto translate = [&](const rocfft_plan_description_t& layouts) {
            required(plan, "plan");
            check_axis_count(dimensions, 3, "; rocfft_ext_plan_create takes more");
            return plain_problem(placement, transform_type, precision, {&required(lengths, "lengths"), dimensions},
                                 number_of_transforms, layouts);
        };
        const rocfft_plan_description_t given = or_default(description);
        *plan = publish(
            is_distributed(given) ? make_distributed_plan(given, translate) : make_local_plan(translate(given), given),
            given);
    });
}

rocfft_status rocfft_ext_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                     rocfft_ext_operation operation, rocfft_precision precision, size_t axis_count,
                                     const rocfft_ext_axis* axes, rocfft_plan_description description) {
    return guard(__func__, [&] {
        trace("rocfft_ext_plan_create", "plan", plan, "placement", placement, "operation", operation, "precision",
              precision, "axis_count", axis_count, "description", description);
        required(plan, "plan") = nullptr;
        check_axis_count(axis_count, max_axes, ", its batch axes included");
        const rocfft_plan_description_t given = or_default(description);
        if (is_distributed(given))
            throw Error("Only rocfft_plan_create takes fields and communicators.", rocfft_status_invalid_arg_value);
        const GeneralProblem general =
            general_problem(placement, operation, precision, {&required(axes, "axes"), axis_count}, given);
        auto made = make_local_plan(general.transform, given);
        made->filter_problem = general.filter;
        *plan = publish(std::move(made), given);
    });
}

rocfft_status rocfft_ext_filter_plan_create(rocfft_plan* plan, rocfft_plan convolution) {
    return guard(__func__, [&] {
        required(plan, "plan") = nullptr;
        filter_of(convolution);
        *plan = publish(make_filter_plan(*convolution), {});
    });
}

rocfft_status rocfft_ext_plan_get_filter_size(rocfft_plan convolution, size_t* spectrum_bytes) {
    return guard(__func__, [&] {
        const Problem& filter = filter_of(convolution);
        Index bytes = Index{2} * scalar_bytes(filter.precision);
        for (const Axis& axis : filter.axes) bytes *= output_count(filter, axis);
        required(spectrum_bytes, "spectrum_bytes") = bytes;
    });
}

rocfft_status rocfft_plan_destroy(rocfft_plan plan) {
    return guard(__func__, [&] {
        trace("rocfft_plan_destroy", "plan", plan);
        delete plan;
    });
}

rocfft_status rocfft_execute(rocfft_plan plan, void* in_buffer[], void* out_buffer[], rocfft_execution_info info) {
    return guard(__func__, [&] {
        trace("rocfft_execute", "plan", plan, "in_buffer", in_buffer, "out_buffer", out_buffer, "info", info);
        static constexpr rocfft_execution_info_t no_info;
        required(plan, "plan", rocfft_status_failure).execute(in_buffer, out_buffer, info != nullptr ? *info : no_info);
    });
}

rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t* size_in_bytes) {
    return guard(__func__, [&] {
        const std::size_t bytes = required(plan, "plan", rocfft_status_failure).work_bytes();
        trace("rocfft_plan_get_work_buffer_size", "plan", plan, "size_in_bytes", bytes);
        required(size_in_bytes, "size_in_bytes") = bytes;
    });
}

rocfft_status rocfft_plan_get_print(rocfft_plan plan) {
    return guard(__func__, [&] {
        trace("rocfft_plan_get_print", "plan", plan);
        fmt::print("{}", parameter_lines(required(plan, "plan").problem));
        std::fflush(stdout);
    });
}

rocfft_status rocfft_ext_plan_explain(rocfft_plan plan, const char** text) {
    return guard(__func__, [&] {
        const std::string explanation = required(plan, "plan").explain();
        required(text, "text") = returned_by<rocfft_ext_plan_explain>(explanation);
    });
}
