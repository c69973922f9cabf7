// Cache files under abuse. No GPU and no compiler is needed: the "code" is made up.
#include <rocfft/rocfft.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <random>

#include "rtc/kernel_store.h"
#include "rtc/store_chain.h"
#include "support.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

KernelSource kernel(int number) { return kernel_source({"kernel_" + std::to_string(number), std::to_string(number)}); }

// It does not compress.
std::string code(int number, std::size_t bytes = 3000) {
    std::mt19937 random(number);
    std::string text(bytes, '\0');
    for (char& byte : text) byte = static_cast<char>(random());
    return text;
}

void add(int number) { add_to_user_cache("gfx90a", kernel(number), code(number)); }

// Whatever is found must be right.
bool has(int number) {
    return find_stored_kernel("gfx90a", kernel(number), [&](const std::string& found) {
        EXPECT_TRUE(found == code(number)) << "wrong code for kernel " << number;
        return true;
    });
}

class Store : public RuntimeTest {
  protected:
    void SetUp() override {
        RuntimeTest::SetUp();
        path = folder / "cache.db";
        set("ROCFFT_RTC_CACHE_PATH", path);
    }

    std::string file_with(int count) {
        for (int number = 0; number < count; ++number) add(number);
        close_stores();
        return read_file(path);
    }

    void expect_untouched() {
        const std::string before = read_file(path);
        add(1);
        EXPECT_TRUE(has(1)) << "from memory";
        close_stores();
        EXPECT_FALSE(has(1));
        EXPECT_EQ(read_file(path), before);
        EXPECT_THAT(take_log(), HasSubstr("cache.db is not used"));
        close_stores();
    }

    fs::path path;
};

TEST_F(Store, KeepsKernelsByTargetAndKey) {
    file_with(2);
    EXPECT_TRUE(has(0) && has(1));
    EXPECT_FALSE(has(2));
    const auto any = [](const std::string&) { return true; };
    EXPECT_FALSE(find_stored_kernel("gfx942", kernel(0), any));
    EXPECT_FALSE(find_stored_kernel("gfx90a", kernel_source({"kernel_0", "changed"}), any));
    EXPECT_THAT(take_log(), HasSubstr("another version"));
}

TEST_F(Store, TheseNamesMeanMemory) {
    for (const char* name : {"", ":memory:", "/dev/null"}) {
        set("ROCFFT_RTC_CACHE_PATH", name);
        add(1);
        EXPECT_TRUE(has(1)) << name;
        close_stores();
        EXPECT_FALSE(has(1)) << name;
    }
    EXPECT_THAT(take_log(), Not(HasSubstr("not used")));
}

TEST_F(Store, ReadingAndWritingCanBeDisabled) {
    add(1);
    set("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1");
    add(2);
    EXPECT_TRUE(has(1));
    EXPECT_FALSE(has(2));
    set("ROCFFT_RTC_CACHE_READ_DISABLE", "1");
    EXPECT_FALSE(has(1));
}

TEST_F(Store, TheMemoryCacheDropsItsOldestKernels) {
    set("ROCFFT_RTC_CACHE_PATH", "");
    add(0);
    for (int number = 1; number <= 20; ++number) add_to_user_cache("gfx90a", kernel(number), code(number, 1 << 20));
    add(21);
    EXPECT_FALSE(has(0));
    EXPECT_TRUE(has(21));
    EXPECT_LE(serialize_user_cache().size(), 16 << 20);
}

TEST_F(Store, LeavesOtherFilesAlone) {
    for (const char* text : {"x", "a thesis, of which there is no copy"}) {
        write_file(path, text);
        expect_untouched();
    }
    fs::remove(path);
    Database(path, Database::Access::write).run("CREATE TABLE cache_v1 (kernel_name TEXT, arch TEXT, code BLOB)");
    expect_untouched();

    fs::remove(path);
    file_with(1);
    Database(path, Database::Access::write).run("PRAGMA user_version = 2");
    expect_untouched();
}

TEST_F(Store, AFolderOrAPipeIsOnlyAMiss) {
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    for (const fs::path& odd : {path, folder, folder / "missing" / "cache.db"}) {
        set("ROCFFT_RTC_CACHE_PATH", odd);
        set("ROCFFT_RTC_SYS_CACHE_PATH", odd);
        add(1);
        EXPECT_TRUE(has(1)) << odd;
        close_stores();
    }
}

TEST_F(Store, ATruncatedFileHeals) {
    const std::string whole = file_with(8);
    for (std::size_t size = 100; size < whole.size(); size += 997) {
        write_file(path, whole.substr(0, size));
        for (int number = 0; number < 8; ++number) {
            if (!has(number)) add(number);
        }
        close_stores();
        EXPECT_TRUE(has(7)) << "cut to " << size;
        close_stores();
    }
}

TEST_F(Store, FlippedBytesNeverGiveWrongCode) {
    const std::string whole = file_with(4);
    std::mt19937 random(1);
    int misses = 0;
    for (int trial = 0; trial < 500; ++trial) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] ^= static_cast<char>(1 + random() % 255);
        write_file(path, damaged);
        for (int number = 0; number < 4; ++number) {
            if (has(number)) continue;
            ++misses;
            add(number);
            EXPECT_TRUE(has(number)) << "trial " << trial;
        }
        close_stores();
    }
    EXPECT_GT(misses, 100);
}

TEST_F(Store, ALockedFileIsAMiss) {
    file_with(1);
    const Database other(path, Database::Access::write);
    other.run("BEGIN EXCLUSIVE");
    EXPECT_FALSE(has(0));
    EXPECT_THAT(take_log(), HasSubstr("locked"));
    other.run("ROLLBACK");
    EXPECT_TRUE(has(0));
}

TEST_F(Store, AReadOnlyFolderIsStillRead) {
    file_with(1);
    chmod(folder.c_str(), 0555);
    chmod(path.c_str(), 0444);
    EXPECT_TRUE(succeeds(start_child([] {
        constexpr uid_t nobody = 65534;
        ASSERT_TRUE(geteuid() != 0 || setuid(nobody) == 0);
        add(1);
        EXPECT_TRUE(has(0));
    })));
    chmod(folder.c_str(), 0700);
    EXPECT_THAT(take_log(), HasSubstr("not stored"));
}

TEST_F(Store, AFullDiskLosesOnlyTheNewKernels) {
    const rlim_t size = file_with(3).size();
    EXPECT_TRUE(succeeds(start_child([&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit limit{size + 5000, size + 5000};
        setrlimit(RLIMIT_FSIZE, &limit);
        for (int number = 3; number < 10; ++number) add(number);
    })));
    EXPECT_THAT(take_log(), HasSubstr("not stored"));
    EXPECT_TRUE(has(0) && has(1) && has(2));
    add(9);
    EXPECT_TRUE(has(9));
}

TEST_F(Store, AKilledWriterLosesNothingOld) {
    file_with(1);
    std::mt19937 random(1);
    for (int trial = 1; trial <= 50; ++trial) {
        const pid_t writer = start_child([] {
            for (int number = 1000;; ++number) add(1000 + number % 50);
        });
        usleep(random() % 10'000);
        kill(writer, SIGKILL);
        ASSERT_FALSE(succeeds(writer));
        for (int number = 1000; number < 1050; ++number) has(number);
        ASSERT_TRUE(has(trial - 1)) << "trial " << trial;
        add(trial);
        close_stores();
    }
    KernelStore::read_file(path)->check_structure();
}

TEST_F(Store, ASerializedCacheMergesIntoAnother) {
    add(1);
    void* buffer = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(rocfft_cache_serialize(&buffer, &size), rocfft_status_success);
    std::string image(static_cast<char*>(buffer), size);
    EXPECT_EQ(rocfft_cache_buffer_free(buffer), rocfft_status_success);

    set("ROCFFT_RTC_CACHE_PATH", "");
    add(2);
    std::string damaged = image;
    damaged[damaged.find(code(1).substr(2000, 8))] ^= 1;
    for (const std::string& bad : {std::string("garbage"), image.substr(0, size / 2), damaged}) {
        EXPECT_EQ(rocfft_cache_deserialize(bad.data(), bad.size()), rocfft_status_failure);
    }
    EXPECT_FALSE(has(1));
    EXPECT_EQ(rocfft_cache_deserialize(image.data(), size), rocfft_status_success);
    EXPECT_TRUE(has(1) && has(2));

    EXPECT_EQ(rocfft_cache_serialize(nullptr, &size), rocfft_status_invalid_arg_value);
    EXPECT_EQ(rocfft_cache_serialize(&buffer, nullptr), rocfft_status_invalid_arg_value);
    EXPECT_EQ(rocfft_cache_deserialize(nullptr, 1), rocfft_status_invalid_arg_value);
    EXPECT_EQ(rocfft_cache_deserialize(image.data(), 0), rocfft_status_invalid_arg_value);
}

// Never regenerate the fixture: every later version must open it.
TEST_F(Store, OpensFormatVersion1) {
    fs::copy_file(CACHE_FIXTURE, path);
    const std::vector<StoredKernel> kernels = KernelStore::read_file(path)->all();
    ASSERT_EQ(kernels.size(), 1);
    EXPECT_EQ(kernels[0].target, "gfx90a");
    EXPECT_THAT(kernels[0].code(), testing::StartsWith("\177ELF"));
    add(1);
    close_stores();
    EXPECT_EQ(KernelStore::read_file(path)->all().size(), 2);
}

}  // namespace
}  // namespace splitfft
