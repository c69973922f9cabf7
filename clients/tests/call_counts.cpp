#include "call_counts.h"

namespace tests {
namespace {

std::vector<int> one_for_each_element(const Layout& layout) {
    std::vector<int> counts(layout.buffer_bytes() / layout.element_bytes());
    layout.for_each([&](std::size_t offset) { ++counts[layout.placing.offsets[0] + offset]; });
    return counts;
}

}  // namespace

void expect_one_call_each(Job& job, void* load, void* store) {
    const std::vector<int> loads = one_for_each_element(layout_of(job.transform(), End::input));
    const std::vector<int> stores = one_for_each_element(layout_of(job.transform(), End::output));
    rocfft::Buffer<int> load_counts(std::vector<int>(loads.size())), store_counts(std::vector<int>(stores.size()));
    void *load_data = load_counts.data(), *store_data = store_counts.data();
    check(rocfft_execution_info_set_load_callback(job.info(), &load, &load_data, 0));
    check(rocfft_execution_info_set_store_callback(job.info(), &store, &store_data, 0));
    check(rocfft_ext_execution_info_set_source_data(job.info(), load_data, store_data));
    expect_right(job);
    EXPECT_TRUE(load_counts.download() == loads) << case_line(job.transform());
    EXPECT_TRUE(store_counts.download() == stores) << case_line(job.transform());
}

}  // namespace tests
