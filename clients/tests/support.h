// What the tests of rocfft-test share.
#pragma once

#include <gpusim/counters.h>
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "common/job.h"
#include "common/suite.h"

namespace tests {

using namespace client;
using rocfft::check;

// Several tests use these, and so share their kernels.
constexpr const char* short_case = "c2c f64 op 360";
constexpr const char* case_with_work = "c2c f32 ip 48 batch=40 istride=40 idist=1 ostride=1 odist=48";

// --seed, or ROCFFT_TEST_SEED.
std::uint64_t seed();
// How many random cases a test draws: --cases or ROCFFT_TEST_CASES, else the number for this kind of device.
std::size_t case_count(std::size_t on_cpu, std::size_t on_gpu);

inline bool is_cpu() { return current_backend() == rocfft_ext_backend_cpu; }

// What the simulator has counted since the last call, if the device is simulated.
std::optional<gpusim_counters> simulator_counters();

// The error that a transform of random data stays under, in epsilons.
double error_limit(const Transform& transform);

// Right within error_limit, with the input kept, no gap written and no race.
void expect_right(Job& job);
void expect_right(const Transform& transform);
void expect_right(const std::string& line);

void expect_near(const Values& actual, const Values& expected, double tolerance);

// Whether the call gave that status, and rocfft_ext_last_error() has those words.
testing::AssertionResult is_refused(rocfft_status actual, rocfft_status expected, const std::string& words);

// The status of planning the transform.
rocfft_status planning_status(const Transform& transform, const std::string& target = "");

class ScopedVariable {
  public:
    ScopedVariable(const char* name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ~ScopedVariable();

  private:
    const char* name_;
    std::optional<std::string> before_;
};

class TemporaryFile {
  public:
    TemporaryFile();
    TemporaryFile(const TemporaryFile&) = delete;
    ~TemporaryFile();
    const std::string& path() const { return path_; }
    std::string text() const;

  private:
    std::string path_;
};

}  // namespace tests
