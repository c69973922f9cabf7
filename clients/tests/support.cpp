#include "support.h"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "common/words.h"
#include "vendor_calls.h"

namespace tests {
namespace {

std::size_t number_from(const char* variable, std::size_t otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr ? parse_size(value) : otherwise;
}

bool has_large_prime(std::size_t length) {
    for (const std::size_t factor : {2, 3, 5, 7, 11, 13}) {
        while (length % factor == 0) length /= factor;
    }
    return length > 1;
}

}  // namespace

std::uint64_t seed() { return number_from("ROCFFT_TEST_SEED", 1); }

std::size_t case_count(std::size_t on_cpu, std::size_t on_gpu) {
    return number_from("ROCFFT_TEST_CASES", is_cpu() ? on_cpu : on_gpu);
}

void* vendor_function(const char* hip_name, const char* cuda_name) {
    if (is_cpu()) return nullptr;
    const bool is_hip = current_backend() == rocfft_ext_backend_hip;
    for (const char* name : is_hip ? std::vector{"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5"}
                                   : std::vector{"libcuda.so.1"}) {
        if (void* runtime = dlopen(name, RTLD_LAZY | RTLD_NOLOAD)) return dlsym(runtime, is_hip ? hip_name : cuda_name);
    }
    return nullptr;
}

std::optional<gpusim_counters> simulator_counters() {
    void* function = vendor_function("gpusim_take_counters", "gpusim_take_counters");
    if (function == nullptr) return std::nullopt;
    return reinterpret_cast<decltype(&gpusim_take_counters)>(function)();
}

// 2 for a smooth transform, 4 with a large prime factor, and for a convolution that of its three transforms added in
// quadrature. The ratio of the norms of only a few values scatters more.
double error_limit(const Transform& transform) {
    double limit = 2;
    for (const rocfft_ext_axis& axis : transform.axes) {
        const std::size_t length =
            axis.length + (axis.kind == rocfft_ext_axis_dst1 ? 1 : 0) - (axis.kind == rocfft_ext_axis_dct1 ? 1 : 0);
        if (axis.kind != rocfft_ext_axis_batch && has_large_prime(length)) limit = 4;
    }
    if (transform.has_filter()) limit *= std::sqrt(3);
    return layout_of(transform, End::output).count() < 32 ? 10 : limit;
}

void expect_right(Job& job) {
    simulator_counters();
    const Verdict verdict = job.verify();
    const std::string replay = "rocfft-rider --verify --case '" + case_line(job.transform()) + "'";
    EXPECT_LE(verdict.error, error_limit(job.transform())) << replay;
    EXPECT_EQ(verdict.notes(), "") << replay;
    if (const auto counters = simulator_counters()) {
        EXPECT_EQ(counters->lds_races + counters->lds_overruns, 0U) << replay;
    }
}

void expect_right(const Transform& transform) {
    if (number_from("ROCFFT_TEST_VERBOSE", 0) != 0) std::cout << case_line(transform) << std::endl;
    try {
        // The simulator sees any access past a buffer. On the CPU a tail that must stay blank stands in.
        const std::size_t tail = is_cpu() ? 128 : 0;
        Job job(transform, {.output_bytes = layout_of(transform, End::output).buffer_bytes() + tail});
        expect_right(job);
    } catch (const rocfft::Error& error) {
        ADD_FAILURE() << case_line(transform) << ": " << error.what();
    }
}

void expect_right(const std::string& line) { expect_right(parse_case(line)); }

void expect_near(const Values& actual, const Values& expected, double tolerance) {
    ASSERT_GE(actual.size(), expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) {
        ASSERT_LE(std::abs(actual[index] - expected[index]), tolerance)
            << "element " << index << " is " << actual[index] << ", not " << expected[index];
    }
}

testing::AssertionResult is_refused(rocfft_status actual, rocfft_status expected, const std::string& words) {
    const std::string message = rocfft_ext_last_error();
    if (actual == expected && message.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the status is " << actual << " and the message '" << message << "'";
}

rocfft_status planning_status(const Transform& transform, const std::string& target) {
    try {
        make_plan(transform, target);
        return rocfft_status_success;
    } catch (const rocfft::Error& error) {
        return error.status();
    }
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

TemporaryFile::TemporaryFile() : path_(testing::TempDir() + "rocfft-test-XXXXXX") { close(mkstemp(path_.data())); }

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

std::string TemporaryFile::text() const {
    std::ostringstream text;
    text << std::ifstream(path_).rdbuf();
    return text.str();
}

}  // namespace tests
