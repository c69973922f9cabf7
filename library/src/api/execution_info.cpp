// The entry points for execution info.
#include "api/guard.h"
#include "api/handles.h"
#include "api/trace.h"

using namespace splitfft;

namespace {

rocfft_status set_callback(const char* function, Callback rocfft_execution_info_t::* side, rocfft_execution_info info,
                           void** functions, void** data, std::size_t shared_bytes) {
    return guard(function, [&] {
        trace(function, "info", info, "cb_functions", functions, "cb_data", data, "shared_mem_bytes", shared_bytes);
        Callback& callback = required(info, "info").*side;
        if (shared_bytes != 0)
            throw Error("Callbacks get no shared memory: shared_mem_bytes must be 0.", rocfft_status_invalid_arg_value);
        callback = functions != nullptr ? Callback{functions[0], data != nullptr ? data[0] : nullptr} : Callback{};
    });
}

}  // namespace

rocfft_status rocfft_execution_info_create(rocfft_execution_info* info) {
    return guard(__func__, [&] {
        auto& handle = required(info, "info");
        handle = new rocfft_execution_info_t;
        trace("rocfft_execution_info_create", "info", handle);
    });
}

rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info) {
    return guard(__func__, [&] {
        trace("rocfft_execution_info_destroy", "info", info);
        delete info;
    });
}

rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info, void* work_buffer,
                                                    size_t size_in_bytes) {
    return guard(__func__, [&] {
        trace("rocfft_execution_info_set_work_buffer", "info", info, "work_buffer", work_buffer, "size_in_bytes",
              size_in_bytes);
        rocfft_execution_info_t& own = required(info, "info");
        if (size_in_bytes != 0 && work_buffer == nullptr) throw_null("work_buffer", rocfft_status_invalid_work_buffer);
        own.work = size_in_bytes != 0 ? work_buffer : nullptr;
        own.work_bytes = size_in_bytes;
    });
}

rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream) {
    return guard(__func__, [&] {
        trace("rocfft_execution_info_set_stream", "info", info, "stream", stream);
        required(info, "info").stream = stream;
    });
}

rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info, void** cb_functions, void** cb_data,
                                                      size_t shared_mem_bytes) {
    return set_callback(__func__, &rocfft_execution_info_t::load, info, cb_functions, cb_data, shared_mem_bytes);
}

rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info, void** cb_functions, void** cb_data,
                                                       size_t shared_mem_bytes) {
    return set_callback(__func__, &rocfft_execution_info_t::store, info, cb_functions, cb_data, shared_mem_bytes);
}

rocfft_status rocfft_ext_execution_info_set_source_data(rocfft_execution_info info, void* load_data, void* store_data) {
    return guard(__func__, [&] {
        required(info, "info").load_source_data = load_data;
        info->store_source_data = store_data;
    });
}

rocfft_status rocfft_ext_execution_info_set_filter(rocfft_execution_info info, const void* spectrum) {
    return guard(__func__, [&] { required(info, "info").filter = spectrum; });
}
