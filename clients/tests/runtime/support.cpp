#include "support.h"

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <complex>
#include <fstream>
#include <numbers>
#include <sstream>
#include <thread>

#include "rtc/compile.h"
#include "rtc/kernel_store.h"
#include "runtime/gpu/program.h"
#include "support/log.h"

namespace splitfft {

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

std::string failure_of(const std::function<void()>& body) {
    try {
        body();
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

pid_t start_child(const std::function<void()>& body) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child != 0) return child;
    alarm(300);
    EXPECT_EQ(failure_of(body), "");
    std::fflush(stdout);
    _exit(testing::Test::HasFailure() ? 1 : 0);
}

bool succeeds(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

bool eventually(const std::function<bool()>& condition) {
    for (int attempt = 0; attempt < 3000; ++attempt) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

void RuntimeTest::SetUp() {
    std::string pattern = std::filesystem::temp_directory_path() / "rocfft-runtime-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder = pattern;
    set("ROCFFT_LAYER", "32");
    set("ROCFFT_LOG_RTC_PATH", folder / "rtc.log");
    set("ROCFFT_RTC_CACHE_PATH", "");
    set("ROCFFT_RTC_PROCESS_HELPER", RTC_HELPER);
    restart_logs();
}

void RuntimeTest::TearDown() {
    release_idle_resources();
    for (const auto& [variable, value] : saved_) {
        value ? setenv(variable.c_str(), value->c_str(), 1) : unsetenv(variable.c_str());
    }
    std::filesystem::remove_all(folder);
}

void RuntimeTest::set(const std::string& variable, const std::string& value) {
    const char* before = std::getenv(variable.c_str());
    saved_.emplace(variable, before != nullptr ? std::optional<std::string>(before) : std::nullopt);
    setenv(variable.c_str(), value.c_str(), 1);
}

void RuntimeTest::remove_compilers() {
    set("ROCFFT_HIPRTC_LIBRARY", "/missing/libhiprtc.so");
    set("ROCFFT_NVRTC_LIBRARY", "/missing/libnvrtc.so");
}

std::string RuntimeTest::take_log() {
    const std::string log = read_file(folder / "rtc.log");
    return log.substr(std::exchange(log_taken_, log.size()));
}

Problem simple_problem(Index length, Index batch) {
    return {.axes = {{length, 1, 1, AxisKind::complex}, {batch, length, length}}};
}

void expect_right(Device& device, const Executable& executable, Index length, Index batch, float factor) {
    std::vector<std::complex<float>> values(length * batch);
    const std::size_t bytes = values.size() * sizeof values[0];
    const auto shift = [&](Index row) { return (row + 1) % length; };
    for (Index row = 0; row < batch; ++row) values[row * length + shift(row)] = 1;

    const auto buffer = [&](std::size_t size) {
        return std::shared_ptr<void>(device.allocate(size), [&](void* memory) { device.release(memory); });
    };
    const auto in = buffer(bytes), out = buffer(bytes), work = buffer(executable.plan().work_bytes);
    device.copy(in.get(), values.data(), bytes, nullptr);
    executable.run({.input = {in.get()}, .output = {out.get()}, .work = work.get()});
    device.copy(values.data(), out.get(), bytes, nullptr);
    device.synchronize(nullptr);

    for (Index i = 0; i < length * batch; ++i) {
        const double turns = static_cast<double>(i % length * shift(i / length)) / static_cast<double>(length);
        const std::complex<double> expected = std::polar<double>(factor, -2 * std::numbers::pi * turns);
        ASSERT_LT(std::abs(std::complex<double>(values[i]) - expected), 1e-5) << "element " << i;
    }
}

void plan_and_check(Index length, const PrepareOptions& options) {
    const std::shared_ptr<Device> device = current_device();
    expect_right(*device, *device->prepare(simple_problem(length), options), length);
}

KernelSource kernel_for(Index length, const Preferences& preferences) {
    return kernel_sources(make_plan(simple_problem(length), current_device()->target(), preferences)).at(0);
}

std::string code_for(const KernelSource& kernel) {
    static std::map<std::string, std::string> compiled;
    const auto device = std::dynamic_pointer_cast<GpuDevice>(current_device());
    std::string& code = compiled[kernel.key];
    if (code.empty()) code = compile(device->gpu().driver.compiler(), device->target().name, kernel);
    return code;
}

void write_store_with(const std::filesystem::path& path, const KernelSource& kernel, const std::string& code) {
    const auto store = KernelStore::in_memory();
    store->add({pack_kernel(current_device()->target().name, kernel, code, Compression::quick)});
    write_file(path, store->image());
}

}  // namespace splitfft
