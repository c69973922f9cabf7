// Where a simulated GPU's kernels come from, and what happens when they cannot be had.
#include "rtc/compile.h"
#include "rtc/find_compiler.h"
#include "rtc/kernel_store.h"
#include "rtc/store_chain.h"
#include "support.h"

namespace splitfft {
namespace {

using testing::AllOf;
namespace fs = std::filesystem;

constexpr Index length = 6;

class GpuKernels : public RuntimeTest {
  protected:
    void SetUp() override {
        RuntimeTest::SetUp();
        target = current_device()->target().name;
        device_library = folder / ("librocfft-device-" + target + ".so");
        system_cache = folder / ("rocfft_kernel_cache_" + target + ".db");
        user_cache = folder / "user.db";
        set("ROCFFT_DEVICE_LIBRARY_PATH", folder);
        set("ROCFFT_RTC_SYS_CACHE_PATH", system_cache);
        set("ROCFFT_RTC_CACHE_PATH", user_cache);
    }

    void install_any_length_kernel() {
        const KernelSource kernel = kernel_for(length, {.any_length = true});
        write_store_with(device_library, kernel, code_for(kernel));
    }

    // Of a plan in a library that has loaded nothing yet.
    std::string log_of_plan(Index points = length, const PrepareOptions& options = {}) {
        release_idle_resources();
        take_log();
        plan_and_check(points, options);
        return take_log();
    }

    std::string target;
    fs::path device_library, system_cache, user_cache;
};

auto found_in(const fs::path& store) {
    return AllOf(HasSubstr(store.string() + ": found"), Not(HasSubstr("compiled")));
}

TEST_F(GpuKernels, StoresAreSearchedInOrder) {
    const KernelSource kernel = kernel_for(length);
    for (const fs::path& store : {device_library, system_cache, user_cache}) {
        write_store_with(store, kernel, code_for(kernel));
    }
    for (const fs::path& store : {device_library, system_cache, user_cache}) {
        EXPECT_THAT(log_of_plan(), found_in(store));
        fs::remove(store);
    }
    EXPECT_THAT(log_of_plan(), HasSubstr("compiled"));
    plan_and_check(length);
    EXPECT_EQ(take_log(), "") << "it is loaded already";
    remove_compilers();
    EXPECT_THAT(log_of_plan(), found_in(user_cache));
}

TEST_F(GpuKernels, BadStoresAreLoggedMisses) {
    const KernelSource kernel = kernel_for(length);
    KernelSource older = kernel;
    older.key = "an older key";
    write_store_with(user_cache, kernel, code_for(kernel));

    write_store_with(device_library, older, code_for(kernel));
    write_store_with(system_cache, kernel, "\177ELF, but for no GPU" + std::string(4096, '\0'));
    EXPECT_THAT(log_of_plan(), AllOf(HasSubstr("another version"), HasSubstr("does not load"), found_in(user_cache)));

    release_idle_resources();
    fs::resize_file(device_library, 1500);
    write_file(system_cache, "not a cache");
    EXPECT_THAT(log_of_plan(), AllOf(HasSubstr(".so is not used"), HasSubstr(".db is not used"), found_in(user_cache)));
}

TEST_F(GpuKernels, ThirtyTwoProcessesShareOneCache) {
    // All of them write, but only kernels that were compiled before, to spare the machine.
    const std::array<Index, 2> lengths{length, 10};
    std::vector<std::pair<KernelSource, std::string>> kernels;
    for (const Index points : lengths) kernels.emplace_back(kernel_for(points), code_for(kernel_for(points)));
    std::vector<pid_t> children(32);
    for (std::size_t i = 0; i < children.size(); ++i) {
        children[i] = start_child([&] {
            for (std::size_t round = i; round < i + 4; ++round) {
                add_to_user_cache(target, kernels[round % 2].first, kernels[round % 2].second);
                plan_and_check(lengths[round % 2]);
                release_idle_resources();
            }
        });
    }
    for (const pid_t child : children) EXPECT_TRUE(succeeds(child));
    for (const Index points : lengths) EXPECT_THAT(log_of_plan(points), found_in(user_cache));
}

TEST_F(GpuKernels, AnyLengthKernelsServeWithoutACompiler) {
    install_any_length_kernel();
    EXPECT_THAT(log_of_plan(30, {.instant = true}), found_in(device_library));

    remove_compilers();
    for (const Index points : {30, 101}) {
        EXPECT_THAT(log_of_plan(points), AllOf(HasSubstr("/missing/lib"), found_in(device_library)));
    }
    fs::remove(device_library);
    EXPECT_THAT(failure_of([&] { log_of_plan(); }),
                AllOf(HasSubstr(device_library.filename().string()), HasSubstr("/missing/lib")));
}

TEST_F(GpuKernels, AnOlderTargetsPtxServesOnlyNvidia) {
    const KernelSource kernel = kernel_for(length);
    const auto store = KernelStore::in_memory();
    const bool nvidia = target.starts_with("sm_");
    const std::string code = nvidia ? compile(find_nvrtc(), "compute_80", kernel) : code_for(kernel);
    store->add({pack_kernel("compute_80", kernel, code, Compression::quick)});
    const fs::path older = folder / "librocfft-device-sm_80.so";
    write_file(older, store->image());
    EXPECT_EQ(testing::Matches(found_in(older))(log_of_plan()), nvidia);
}

TEST_F(GpuKernels, CompileInThisProcessWithoutTheHelper) {
    set("ROCFFT_RTC_PROCESS_HELPER", "/missing/rocfft_rtc_helper");
    EXPECT_TRUE(succeeds(start_child([&] {
        EXPECT_THAT(log_of_plan(), AllOf(HasSubstr("in this process"), HasSubstr("compiled for")));
        EXPECT_THAT(failure_of([] { compile(find_hiprtc(), "gfx9999", kernel_for(length)); }), HasSubstr("gfx9999"));
    })));
}

TEST_F(GpuKernels, ACallbacksTextIsPartOfTheKey) {
    const auto device = current_device();
    const auto scaling = [](const std::string& factor) {
        return CallbackSource{
            "__device__ float2 load(float2* data, size_t offset, void*, void*) {\n"
            "    return make_float2(data[offset].x * " +
                factor + ", data[offset].y);\n}",
            "load"};
    };
    for (const int factor : {2, 3}) {
        const auto plan = device->prepare(simple_problem(length), {.load_source = scaling(std::to_string(factor))});
        expect_right(*device, *plan, length, 3, static_cast<float>(factor));
    }
    EXPECT_THAT(failure_of([&] { device->prepare(simple_problem(length), {.load_source = scaling("undeclared")}); }),
                AllOf(HasSubstr("undeclared"), HasSubstr("load callback"), HasSubstr(target)));
}

}  // namespace
}  // namespace splitfft
