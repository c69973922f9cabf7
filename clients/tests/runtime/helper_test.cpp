// The helper processes, with a compiler that misbehaves on request.
#include <dlfcn.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/auxv.h>

#include <csignal>
#include <future>
#include <sstream>

#include "rtc/compile.h"
#include "rtc/helper_pool.h"
#include "rtc/store_chain.h"
#include "support.h"

namespace splitfft {
namespace {

using testing::AllOf;

std::string fake_compile(const std::string& text, const std::string& library = FAKE_RTC) {
    return compile({CompilerKind::hiprtc, {library}}, "gfx90a", kernel_source({"sample", text}));
}

std::future<std::string> start_compile(const std::string& text) {
    return std::async(std::launch::async, [text] { return fake_compile(text); });
}

bool is_running(pid_t process) {
    const std::string status = read_file("/proc/" + std::to_string(process) + "/stat");
    return !status.empty() && status.find(") Z ") == std::string::npos;
}

class Helper : public RuntimeTest {
  protected:
    void SetUp() override {
        RuntimeTest::SetUp();
        set("FAKE_RTC_FOLDER", folder);
        set("ROCFFT_RTC_MAX_SUBPROCESSES", "3");
    }

    // The process of each compile so far.
    std::vector<pid_t> started() const {
        std::istringstream lines(read_file(folder / "started"));
        return {std::istream_iterator<pid_t>(lines), {}};
    }
    bool wait_for_starts(std::size_t count) const {
        return eventually([&] { return started().size() >= count; });
    }
    void let_go() const { write_file(folder / "go", ""); }
};

TEST_F(Helper, OneProcessServesManyRequests) {
    EXPECT_EQ(fake_compile("a"), "fake code");
    EXPECT_EQ(std::async([] { return fake_compile("b"); }).get(), "fake code");
    ASSERT_EQ(started().size(), 2);
    EXPECT_EQ(started()[0], started()[1]);
    EXPECT_NE(started()[0], getpid());
    release_compilers();
    EXPECT_FALSE(is_running(started()[0]));
}

TEST_F(Helper, FailuresNameTheTargetAndTheCause) {
    const std::pair<const char*, const char*> cases[] = {
        {"CRASH", "crashed (Segmentation fault)"}, {"REJECT", "fake complaint"}, {"HANG", "no answer in 2 s"}};
    set("ROCFFT_RTC_TIMEOUT", "2");
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(failure_of([source = text] { fake_compile(source); }),
                    AllOf(HasSubstr("gfx90a"), HasSubstr(cause)));
    }
    EXPECT_FALSE(is_running(started().back()));
    EXPECT_THAT(failure_of([] { fake_compile("a", "/missing/libhiprtc.so"); }), HasSubstr("/missing/libhiprtc.so"));
    set("ROCFFT_RTC_TIMEOUT", "");
    EXPECT_EQ(fake_compile("a"), "fake code");
}

TEST_F(Helper, ACompilerThatKeepsHangingIsLeftAloneUntilCleanup) {
    set("ROCFFT_RTC_TIMEOUT", "1");
    set("ROCFFT_RTC_MAX_SUBPROCESSES", "1");
    const KernelSource callback = kernel_source({"sample", ""}, CallbackSource{"HANG", "load"});
    EXPECT_THAT(failure_of([&] { compile({CompilerKind::hiprtc, {FAKE_RTC}}, "gfx90a", callback); }),
                HasSubstr("hangs"));
    std::vector<std::future<std::string>> jobs(6);
    for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i] = start_compile("HANG " + std::to_string(i));
    int waited = 0;
    for (auto& job : jobs) waited += failure_of([&] { job.get(); }).find("no answer") != std::string::npos ? 1 : 0;
    EXPECT_EQ(waited, 2) << "the callback's hang does not count, and those in the queue do not wait their turn";
    EXPECT_THAT(failure_of([] { fake_compile("a"); }), HasSubstr("hung twice"));
    release_compilers();
    set("ROCFFT_RTC_TIMEOUT", "");
    EXPECT_EQ(fake_compile("a"), "fake code");
}

TEST_F(Helper, AHelperThatDiedWhileIdleIsReplaced) {
    fake_compile("a");
    kill(started().at(0), SIGKILL);
    EXPECT_EQ(fake_compile("b"), "fake code");
}

TEST_F(Helper, DifferentRequestsRunInParallelUpToTheLimit) {
    std::vector<std::future<std::string>> jobs(6);
    for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i] = start_compile("WAIT " + std::to_string(i));
    EXPECT_TRUE(wait_for_starts(3));
    usleep(200'000);
    EXPECT_EQ(started().size(), 3);
    let_go();
    for (auto& job : jobs) EXPECT_EQ(job.get(), "fake code");
}

TEST_F(Helper, IdenticalRequestsAreMerged) {
    std::vector<std::future<std::string>> jobs(6);
    for (auto& job : jobs) job = start_compile("WAIT");
    EXPECT_TRUE(wait_for_starts(1));
    usleep(300'000);
    EXPECT_EQ(started().size(), 1);
    let_go();
    for (auto& job : jobs) EXPECT_EQ(job.get(), "fake code");
}

TEST_F(Helper, DoesNotOutliveItsParentEvenIfAForkHoldsTheSocket) {
    const pid_t parent = start_child([&] {
        const auto job = start_compile("HANG");
        wait_for_starts(1);
        start_child([&] { eventually([&] { return !is_running(started().at(0)); }); });
        raise(SIGKILL);
    });
    EXPECT_FALSE(succeeds(parent));
    EXPECT_TRUE(eventually([&] { return !is_running(started().at(0)); }));
}

TEST_F(Helper, DoesNotHoldTheProgramsPipes) {
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    auto job = start_compile("WAIT");
    EXPECT_TRUE(wait_for_starts(1));
    close(ends[1]);
    pollfd closed{ends[0], POLLIN, 0};
    EXPECT_EQ(poll(&closed, 1, 0), 1);
    close(ends[0]);
    let_go();
}

TEST_F(Helper, SpawnedProgramsInheritNothingOfOurs) {
    const auto inherited = [&] {
        EXPECT_EQ(std::system(("ls /proc/self/fd > '" + (folder / "listing").string() + "'").c_str()), 0);
        return read_file(folder / "listing");
    };
    const std::string before = inherited();
    set("ROCFFT_RTC_CACHE_PATH", folder / "cache.db");
    add_to_user_cache("gfx90a", kernel_source({"sample", "text"}), "code");
    auto job = start_compile("WAIT");
    EXPECT_TRUE(wait_for_starts(1));
    EXPECT_EQ(inherited(), before);
    let_go();
}

TEST_F(Helper, ForkedChildrenCompileAndCacheWhileTheParentDoes) {
    set("ROCFFT_RTC_CACHE_PATH", folder / "cache.db");
    const KernelSource kernel = kernel_source({"sample", "text"});
    std::atomic<bool> stop = false;
    const auto any = [](const std::string&) { return true; };
    add_to_user_cache("gfx90a", kernel, "code");
    auto reader = std::async(std::launch::async, [&] {
        while (!stop) find_stored_kernel("gfx90a", kernel, any), usleep(10);
    });
    auto job = start_compile("WAIT");
    EXPECT_TRUE(wait_for_starts(1));
    std::vector<pid_t> children(20);
    for (pid_t& child : children) {
        child = start_child([&] {
            EXPECT_TRUE(find_stored_kernel("gfx90a", kernel, any));
            EXPECT_EQ(fake_compile("WAIT"), "fake code");
        });
    }
    stop = true;
    let_go();
    for (const pid_t child : children) EXPECT_TRUE(succeeds(child));
    EXPECT_EQ(job.get(), "fake code");
}

TEST_F(Helper, WorksWhereChildrenAreReapedAutomatically) {
    EXPECT_TRUE(succeeds(start_child([] {
        std::signal(SIGCHLD, SIG_IGN);
        EXPECT_THAT(failure_of([] { fake_compile("CRASH"); }), HasSubstr("gfx90a"));
        EXPECT_EQ(fake_compile("a"), "fake code");
    })));
}

TEST_F(Helper, WithoutItAnUnknownCompilerIsRefused) {
    set("ROCFFT_RTC_PROCESS", "0");
    EXPECT_THAT(failure_of([] { fake_compile("CRASH"); }), HasSubstr("not known to be safe"));
}

// The helper runs with a loader that knows only the system's own folders.
TEST_F(Helper, NvrtcWorksFromAToolkitThatIsOffTheLoadersPath) {
    if (!std::filesystem::exists(REAL_NVRTC)) GTEST_SKIP() << "NVRTC is not installed.";
    Dl_info loader{};
    ASSERT_NE(dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &loader), 0);
    write_file(folder / "helper", fmt::format("#!/bin/sh\nexec '{}' --inhibit-cache --library-path '' '{}' \"$@\"\n",
                                              loader.dli_fname, RTC_HELPER));
    std::filesystem::permissions(folder / "helper", std::filesystem::perms::owner_all);
    set("ROCFFT_RTC_PROCESS_HELPER", folder / "helper");
    const KernelSource kernel = kernel_source({"empty", "__global__ void empty() {}"});
    EXPECT_EQ(failure_of([&] { compile({CompilerKind::nvrtc, {REAL_NVRTC}}, "sm_90", kernel); }), "");
}

TEST_F(Helper, NothingIsTakenFromTheCurrentFolder) {
    std::filesystem::copy_file(FAKE_RTC, folder / "libfake.so");
    std::filesystem::copy_file(RTC_HELPER, folder / "rocfft_rtc_helper");
    write_file(folder / "librocfft-device-gfx90a.so", "it would be logged as not used");
    write_file(folder / "rocfft_kernel_cache_gfx90a.db", "likewise");
    EXPECT_TRUE(succeeds(start_child([&] {
        std::filesystem::current_path(folder);
        EXPECT_NE(failure_of([] { fake_compile("a", "libfake.so"); }), "");
        EXPECT_THAT(failure_of([] { fake_compile("a", "./libfake.so"); }), HasSubstr("not a full path"));
        for (const char* name : {"", "rocfft_rtc_helper", "./rocfft_rtc_helper"}) {
            set("ROCFFT_RTC_PROCESS_HELPER", name);
            EXPECT_EQ(find_rtc_helper(), std::nullopt);
        }
        set("ROCFFT_DEVICE_LIBRARY_PATH", ":.:");
        find_stored_kernel("gfx90a", kernel_source({"sample", ""}), nullptr);
    })));
    EXPECT_THAT(take_log(), Not(HasSubstr("not used")));
}

}  // namespace
}  // namespace splitfft
