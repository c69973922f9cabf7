// rocfft-test: checks the library through its public interface, on whatever device is there.
#include <fmt/core.h>

#include <cstdlib>

#include "support.h"

namespace {

// Through the environment, so that the processes of death tests get them too.
void read_flag(std::string_view flag) {
    const std::string value(flag.substr(flag.find('=') + 1));
    if (flag.starts_with("--seed="))
        setenv("ROCFFT_TEST_SEED", value.c_str(), 1);
    else if (flag.starts_with("--cases="))
        setenv("ROCFFT_TEST_CASES", value.c_str(), 1);
    else if (flag == "--verbose")
        setenv("ROCFFT_TEST_VERBOSE", "1", 1);
    else if (flag != "--help")
        throw std::invalid_argument(
            fmt::format("'{}' is not --seed=N, --cases=N, --verbose or one of GoogleTest's flags", flag));
}

}  // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    try {
        for (int index = 1; index < argc; ++index) read_flag(argv[index]);
        const rocfft_ext_device_info device = client::current_device_info();
        fmt::print("Testing on {} ({}) with --seed={}. --cases=N sets how many random cases each test draws.\n",
                   device.name, device.target, tests::seed());
        // Tests that are meant for a simulated GPU must not pass on the CPU.
        const char* simulated = std::getenv("GPUSIM_ARCH");
        if (simulated != nullptr && std::string_view(simulated) != (tests::is_cpu() ? "none" : device.target))
            throw std::runtime_error(fmt::format("GPUSIM_ARCH is {}, but the device is {}", simulated, device.target));
    } catch (const std::exception& error) {
        fmt::print(stderr, "rocfft-test: {}\n", error.what());
        return EXIT_FAILURE;
    }
    return RUN_ALL_TESTS();
}
