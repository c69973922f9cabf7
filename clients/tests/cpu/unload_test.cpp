// A program that opens the library itself, as an interpreter or a host of plug-ins does, and has threads of its own.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <omp.h>
#include <rocfft/rocfft.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <complex>
#include <filesystem>
#include <memory>
#include <thread>
#include <vector>

namespace {

class Library {
  public:
    Library() {
        if (!handle_) throw std::runtime_error(dlerror());
    }

    // Large enough for several threads: one long line shares out its tiles, and a batch its chunks.
    bool transforms_impulses() const {
        omp_set_num_threads(3);
        return transforms_impulses(1 << 17, 1) && transforms_impulses(1 << 12, 32);
    }

  private:
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(dlsym(handle_.get(), name));
    }

    bool transforms_impulses(std::size_t length, std::size_t batch) const {
        std::vector<std::complex<float>> values(length * batch);
        for (std::size_t line = 0; line < batch; ++line) values[line * length] = 1;
        void* buffer = values.data();
        rocfft_plan plan = nullptr;
        find<decltype(rocfft_plan_create)>("rocfft_plan_create")(&plan, rocfft_placement_inplace,
                                                                 rocfft_transform_type_complex_forward,
                                                                 rocfft_precision_single, 1, &length, batch, nullptr);
        find<decltype(rocfft_execute)>("rocfft_execute")(plan, &buffer, nullptr, nullptr);
        find<decltype(rocfft_plan_destroy)>("rocfft_plan_destroy")(plan);
        return std::ranges::all_of(values, [](std::complex<float> value) { return value == 1.0F; });
    }

    std::unique_ptr<void, int (*)(void*)> handle_{dlopen(std::getenv("LIBRARY_UNDER_TEST"), RTLD_NOW), dlclose};
};

template <class Check>
bool holds_in_a_child(const Check& check) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(check() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

std::ptrdiff_t count_threads() { return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")); }

// These two come first, while the process has one thread and no plan.
TEST(Fork, AChildHasThreadsIfItsParentHadNone) {
    if (count_threads() > 1) GTEST_SKIP() << "the process has threads already";
    const Library library;
    EXPECT_TRUE(holds_in_a_child([&] { return library.transforms_impulses() && count_threads() >= 3; }));
}

TEST(Fork, AChildDoesNotWaitForTheThreadsOfItsParentsOwnTeam) {
    const Library library;
#pragma omp parallel num_threads(3)
    std::this_thread::yield();
    EXPECT_TRUE(holds_in_a_child([&] { return library.transforms_impulses(); }));
}

TEST(Unload, TheLibraryWorksEachTimeItIsOpened) {
    for (int round = 0; round < 3; ++round) {
        EXPECT_TRUE(Library().transforms_impulses());
        EXPECT_TRUE(holds_in_a_child([] { return Library().transforms_impulses(); }));
    }
}

struct TransformsLast {
    Library library;

    ~TransformsLast() {
        if (!library.transforms_impulses()) std::abort();
    }
};

TEST(Unload, ThreadsAndTheProcessMayTransformAsTheyEnd) {
    static const TransformsLast at_exit;
    for (int round = 0; round < 3; ++round) {
        std::jthread([] {
            thread_local const TransformsLast at_thread_exit;
            EXPECT_TRUE(Library().transforms_impulses());
        });
    }
}

}  // namespace
