// What the runtime's tests share: scratch folders and settings, child processes, and a transform that checks itself.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "rtc/kernel_source.h"
#include "runtime/device.h"

namespace splitfft {

using testing::HasSubstr;
using testing::Not;

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

// The message of what `body` throws; empty if it returns.
std::string failure_of(const std::function<void()>& body);

// Runs `body` in a forked child, which succeeds if no expectation in it fails.
pid_t start_child(const std::function<void()>& body);
bool succeeds(pid_t child);

// Polls for up to half a minute.
bool eventually(const std::function<bool()>& condition);

// Gives each test an empty folder, the rtc log, and a library with nothing loaded or open.
class RuntimeTest : public testing::Test {
  protected:
    void SetUp() override;
    void TearDown() override;

    // Until the test ends.
    void set(const std::string& variable, const std::string& value);
    void remove_compilers();
    // What has been logged since the last call.
    std::string take_log();

    std::filesystem::path folder;

  private:
    std::map<std::string, std::optional<std::string>> saved_;
    std::size_t log_taken_ = 0;
};

// Forward, complex, single precision, packed and out of place.
Problem simple_problem(Index length, Index batch = 3);

// Runs a simple_problem on shifted impulses, and expects their known spectra times `factor`.
void expect_right(Device& device, const Executable& executable, Index length, Index batch = 3, float factor = 1);
void plan_and_check(Index length, const PrepareOptions& options = {});

// The current device's kernel for a simple_problem that takes one pass.
KernelSource kernel_for(Index length, const Preferences& preferences = {});
// Compiled once for the process.
std::string code_for(const KernelSource& kernel);
// Writes a store for the current device with this code under the kernel's key.
void write_store_with(const std::filesystem::path& path, const KernelSource& kernel, const std::string& code);

}  // namespace splitfft
