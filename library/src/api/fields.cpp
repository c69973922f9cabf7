// The entry points for bricks, fields and communicators.
#include <algorithm>

#include "api/guard.h"
#include "api/handles.h"
#include "api/trace.h"
#include "distributed/network.h"

using namespace splitfft;

namespace {

Error bad_value(const std::string& sentence) { return Error(sentence, rocfft_status_invalid_arg_value); }

template <typename Handle>
rocfft_status destroy(const char* function, const char* name, Handle* handle) {
    return guard(function, [&] {
        trace(function, name, handle);
        delete handle;
    });
}

rocfft_status add_field(const char* function, GivenLayout rocfft_plan_description_t::* side,
                        rocfft_plan_description description, rocfft_field field) {
    return guard(function, [&] {
        trace(function, "description", description, "field", field);
        if (required(field, "field").bricks.empty()) throw bad_value("The field has no bricks.");
        (required(description, "description").*side).fields.push_back(*field);
    });
}

}  // namespace

rocfft_status rocfft_field_create(rocfft_field* field) {
    return guard(__func__, [&] {
        auto& handle = required(field, "field");
        handle = new rocfft_field_t;
        trace("rocfft_field_create", "field", handle);
    });
}

rocfft_status rocfft_field_destroy(rocfft_field field) { return destroy(__func__, "field", field); }

// NOLINTBEGIN(readability-identifier-naming): the interface names deviceID.
rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* field_lower, const size_t* field_upper,
                                  const size_t* brick_stride, size_t dim_with_batch, int deviceID) {
    return guard(__func__, [&] {
        required(brick, "brick") = nullptr;
        if (dim_with_batch < 2 || dim_with_batch > distributed::axis_count)
            throw bad_value(fmt::format("A brick has 2 to 4 axes with the batch, but this has {}.", dim_with_batch));
        if (deviceID < 0) throw bad_value(fmt::format("The brick's device is {}.", deviceID));
        const auto list = [&](const size_t* values, const char* name) {
            return std::vector(&required(values, name), &required(values, name) + dim_with_batch);
        };
        const rocfft_brick_t made{list(field_lower, "field_lower"), list(field_upper, "field_upper"),
                                  list(brick_stride, "brick_stride"), deviceID};
        if (!std::ranges::equal(made.lower, made.upper, std::less_equal()))
            throw bad_value("The brick's field_lower is beyond its field_upper.");
        *brick = new rocfft_brick_t(made);
        trace("rocfft_brick_create", "brick", *brick, "field_lower", traced_array(field_lower, dim_with_batch),
              "field_upper", traced_array(field_upper, dim_with_batch), "brick_stride",
              traced_array(brick_stride, dim_with_batch), "deviceID", deviceID);
    });
}

// NOLINTEND(readability-identifier-naming)

rocfft_status rocfft_brick_destroy(rocfft_brick brick) { return destroy(__func__, "brick", brick); }

rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick) {
    return guard(__func__, [&] {
        trace("rocfft_field_add_brick", "field", field, "brick", brick);
        required(field, "field").bricks.push_back(required(brick, "brick"));
    });
}

rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description, rocfft_field field) {
    return add_field(__func__, &rocfft_plan_description_t::in, description, field);
}

rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description, rocfft_field field) {
    return add_field(__func__, &rocfft_plan_description_t::out, description, field);
}

rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description, rocfft_comm_type comm_type,
                                               void* comm_handle) {
    return guard(__func__, [&] {
        const int type = static_cast<int>(comm_type);
        trace("rocfft_plan_description_set_comm", "description", description, "comm_type", type, "comm_handle",
              comm_handle);
        auto& network = required(description, "description").network;
        if (type != rocfft_comm_none && comm_handle == nullptr)
            throw_null("comm_handle", rocfft_status_invalid_arg_value);
        if (type != rocfft_comm_none && type != rocfft_comm_mpi)
            throw Error(fmt::format("The communicator's type is {}, which is unknown.", type));
        network = type == rocfft_comm_mpi ? distributed::mpi_network(comm_handle) : nullptr;
    });
}
