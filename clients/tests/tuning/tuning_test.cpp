#include "tuning/tuning.h"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "support/error.h"
#include "tuning/tuning_file.h"

namespace splitfft {
namespace {

namespace fs = std::filesystem;

Problem rows(Index length, Index batch) {
    return {.axes = {{length, 1, 1, AxisKind::complex}, {batch, length, length}}};
}

std::string contents(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

std::string with_settings(const std::string& settings) {
    return R"({"format_version": 1, "targets": {"gfx90a": {")" + problem_kind(rows(4096, 2)) + "\": " + settings +
           "}}}";
}

class TuningFile : public testing::Test {
  protected:
    TuningFile() { setenv("ROCFFT_TUNING_PATH", path.c_str(), 1); }
    ~TuningFile() override { fs::remove(path); }

    std::string tuned(const Problem& problem) const { return explain(make_tuned_plan(problem, target), target); }
    std::string planned(const Problem& problem, const Preferences& preferences = {}) const {
        return explain(make_plan(problem, target, preferences), target);
    }

    // What planning twice with the file prints; the plans must be the untuned one.
    std::string warning() const {
        testing::internal::CaptureStderr();
        for (int time = 0; time < 2; ++time) EXPECT_EQ(tuned(rows(4096, 8)), planned(rows(4096, 8)));
        return testing::internal::GetCapturedStderr();
    }

    const Target target = gpu_target("gfx90a");
    const fs::path path = fs::temp_directory_path() / (std::to_string(getpid()) + "-tuning-" +
                                                       testing::UnitTest::GetInstance()->current_test_info()->name());
};

TEST_F(TuningFile, OfVersionOneIsReadAndWrittenTheSame) {
    const Tuning tuning = parse_tuning(contents(FIXTURE));
    EXPECT_EQ(tuning_text(tuning), contents(FIXTURE));

    const Problem columns{
        .axes = {{512, 7, 7, AxisKind::complex}, {7, 1, 1}}, .operation = Operation::inverse, .in_place = true};
    EXPECT_EQ(tuning.at("sm_90").at(problem_kind(columns)),
              (Preferences{false, 65536, 16, 256, 1LL << 33, true, true}));
    const Problem real{.axes = {{100, 1, 1, AxisKind::halved}, {64, 102, 51, AxisKind::complex}},
                       .precision = Precision::f64,
                       .in = {Format::real},
                       .in_place = true};
    EXPECT_EQ(tuning.at("gfx90a").at(problem_kind(real)), Preferences{});
}

TEST_F(TuningFile, SteersItsKindAtEveryBatchAndNothingElse) {
    fs::copy_file(FIXTURE, path);
    for (const Index batch : {1, 1000}) {
        EXPECT_EQ(tuned(rows(4096, batch)), planned(rows(4096, batch), {.tile_bytes = 16384}));
        EXPECT_NE(tuned(rows(4096, batch)), planned(rows(4096, batch)));
    }
    EXPECT_EQ(tuned(rows(8192, 4)), planned(rows(8192, 4)));
    const Target other = gpu_target("gfx942");
    EXPECT_EQ(explain(make_tuned_plan(rows(4096, 4), other), other), explain(make_plan(rows(4096, 4), other), other));
}

TEST_F(TuningFile, AsAnEditorSavesItReadsTheSame) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : contents(FIXTURE)) saved += c == '\n' ? "\r\n\t" : std::string(1, c);
    EXPECT_EQ(parse_tuning(saved), parse_tuning(contents(FIXTURE)));
    EXPECT_EQ(parse_preferences(R"({"run_bytes": 64.0})"), Preferences{.run_bytes = 64});
}

TEST_F(TuningFile, ThatIsBadCostsOneWarningWhichNamesTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"{\n\"format_version\": 1,,", "line 2"},
        {"", "not JSON"},
        {"[]", "object for the whole file"},
        {std::string(100000, '['), "not JSON"},
        {R"({"targets": {}})", "format_version and targets"},
        {R"({"format_version": 2, "targets": {}})", "format_version is not 1"},
        {R"({"format_version": 1, "targets": {"gfx90a": 5}})", "object for gfx90a"},
        {with_settings(R"({"tile": 8192})"), "no setting called 'tile'"},
        {with_settings(R"({"any_length": true})"), "no setting called 'any_length'"},
        {with_settings(R"({"tile_bytes": 8})"), "tile_bytes must be 0 or"},
        {with_settings(R"({"tile_bytes": "16384"})"), "tile_bytes must be 0 or"},
        {with_settings(R"({"tile_bytes": 8192.5})"), "tile_bytes must be 0 or"},
        {with_settings(R"({"run_bytes": -64})"), "run_bytes must be 0 or"},
        {with_settings(R"({"chunk_bytes": 18446744073709551615})"), "chunk_bytes must be 0 or"},
        {with_settings(R"({"streaming": 1})"), "true or false"},
    };
    for (const auto& [text, cause] : cases) {
        std::ofstream(path) << text;
        const std::string printed = warning();
        EXPECT_NE(printed.find(cause), std::string::npos) << printed;
        EXPECT_NE(printed.find(path), std::string::npos) << printed;
        EXPECT_EQ(printed.find('\n'), printed.size() - 1) << printed;
    }
}

TEST_F(TuningFile, ThatIsMissingHugeOrAPipeIsNotRead) {
    EXPECT_NE(warning().find("No such file"), std::string::npos);
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    EXPECT_NE(warning().find("not a file"), std::string::npos);
    fs::remove(path);
    std::ofstream(path) << "{";
    fs::resize_file(path, max_tuning_bytes + 1);
    EXPECT_NE(warning().find("larger than 16 MiB"), std::string::npos);
}

TEST_F(TuningFile, KeepsItsOtherEntriesWhenOneIsSaved) {
    fs::copy_file(FIXTURE, path);
    save_tuning(path, rows(8192, 3), target, {.tile_bytes = 32768});
    Tuning expected = parse_tuning(contents(FIXTURE));
    expected["gfx90a"][problem_kind(rows(8192, 3))] = {.tile_bytes = 32768};
    EXPECT_EQ(parse_tuning(contents(path)), expected);
    EXPECT_EQ(tuned(rows(8192, 5)), planned(rows(8192, 5), {.tile_bytes = 32768}));
}

TEST_F(TuningFile, IsNeverSavedOverAnotherKindOfFile) {
    std::ofstream(path) << "my notes";
    EXPECT_THROW(save_tuning(path, rows(64, 1), target, {}), Error);
    EXPECT_EQ(contents(path), "my notes");
}

TEST(TuningCandidates, GiveDistinctPlansAndCanAllBeStored) {
    const Target target = gpu_target("sm_90");
    const Problem problem = rows(1 << 16, 512);
    const std::vector<Preferences> candidates = tuning_candidates(problem, target, {});
    EXPECT_EQ(candidates.at(0), Preferences{});
    std::set<std::string> plans;
    for (const Preferences& candidate : candidates) {
        plans.insert(explain(make_plan(problem, target, candidate), target));
        EXPECT_EQ(parse_preferences(preferences_text(candidate)), candidate);
    }
    EXPECT_EQ(plans.size(), candidates.size());
    EXPECT_GT(candidates.size(), 4U);
}

}  // namespace
}  // namespace splitfft
