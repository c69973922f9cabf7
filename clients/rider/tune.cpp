#include "tune.h"

#include <fmt/core.h>

#include <set>

#include "common/reference.h"
#include "common/timing.h"
#include "common/words.h"

using namespace client;

namespace rider {
namespace {

// Less is within the noise.
constexpr double least_gain = 1.02;
constexpr std::size_t usual_trials = 9;

rocfft::PlanHandle plan_with(const Transform& transform, const std::string& settings) {
    const rocfft::DescriptionHandle description = describe(transform);
    rocfft::check(rocfft_ext_plan_description_set_tuning(description.get(), settings.c_str()));
    rocfft::check(rocfft_ext_plan_description_set_effort(description.get(), rocfft_ext_effort_normal));
    return make_plan(transform, description.get());
}

class Tuner {
  public:
    explicit Tuner(const Options& options)
        : transform_(options.transform),
          trials_(options.trials > 1 ? options.trials : usual_trials),
          best_(transform_, plan_with(transform_, settings_)),
          expected_(reference(transform_, best_.input().read(), best_.filter())),
          tried_{explain(best_.plan())} {
        if (!is_right(best_, settings_))
            throw std::runtime_error("the planner's own plan is wrong, so nothing is tuned");
    }

    void try_around_best() {
        const char* lines = nullptr;
        rocfft::check(rocfft_ext_plan_get_tuning_candidates(best_.plan(), settings_.c_str(), &lines));
        for (const std::string text = lines; const std::string_view line : split(text, '\n')) {
            if (!line.empty()) challenge(std::string(line));
        }
    }

    bool save(const std::string& path) const {
        rocfft::check(rocfft_ext_plan_save_tuning(best_.plan(), settings_.c_str(), path.c_str()));
        fmt::print("Fastest of {} plans: {}, written to {}\n", tried_.size(), settings_, path);
        return all_right_;
    }

  private:
    // One that does not compile or find memory must not cost what the others have gained.
    void challenge(const std::string& settings) try {
        rocfft::PlanHandle plan = plan_with(transform_, settings);
        if (!tried_.insert(explain(plan.get())).second) return;
        Job job(transform_, std::move(plan));
        if (is_right(job, settings)) race(std::move(job), settings);
    } catch (const rocfft::Error& error) {
        fmt::print("FAILED: {}: {}\n", settings, error.what());
    }

    bool is_right(Job& job, std::string_view settings) {
        const Verdict verdict{error_in_epsilons(job.run(), expected_, transform_.precision)};
        if (!verdict.is_right()) fmt::print("WRONG, with an error of {:.3g} epsilons: {}\n", verdict.error, settings);
        all_right_ &= verdict.is_right();
        return verdict.is_right();
    }

    // The two take turns, as a GPU's clock drifts. Data that overflows in place takes no longer.
    void race(Job challenger, std::string_view settings) {
        std::vector<double> old_times, new_times;
        const Stopwatch stopwatch;
        const auto time_of = [&](Job& job) {
            job.execute();  // warms the caches, and hides the delay of the next launch
            return stopwatch.milliseconds([&] { job.execute(); });
        };
        while (new_times.size() < trials_) {
            old_times.push_back(time_of(best_));
            new_times.push_back(time_of(challenger));
        }
        fmt::print("{:.4f} ms against {:.4f} ms: {}\n", median(new_times), median(old_times), settings);
        std::fflush(stdout);
        if (median(new_times) * least_gain > median(old_times)) return;
        best_ = std::move(challenger);
        settings_ = settings;
    }

    Transform transform_;
    std::size_t trials_;
    std::string settings_ = "{}";
    Job best_;
    Values expected_;
    std::set<std::string> tried_;
    bool all_right_ = true;
};

}  // namespace

bool tune(const Options& options) {
    if (options.transform.callbacks || options.transform.instant)
        throw std::invalid_argument(
            "--tune takes a transform without callbacks or `instant`; its entry serves those too");
    Tuner tuner(options);
    for (int round = 0; round < 2; ++round) tuner.try_around_best();
    return tuner.save(options.tuning_file);
}

}  // namespace rider
