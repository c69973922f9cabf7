// The C interface's calls for tuning.
#include "api/guard.h"
#include "api/handles.h"
#include "tuning/tuning.h"
#include "tuning/tuning_file.h"

using namespace splitfft;

rocfft_status rocfft_ext_plan_get_tuning_candidates(rocfft_plan plan, const char* around, const char** candidates) {
    return guard(__func__, [&] {
        thread_local std::string lines;
        const Preferences centre = parse_preferences(&required(around, "around"));
        lines.clear();
        for (const Preferences& candidate :
             tuning_candidates(required(plan, "plan").problem, current_device()->target(), centre))
            lines += preferences_text(candidate) + '\n';
        required(candidates, "candidates") = lines.c_str();
    });
}

rocfft_status rocfft_ext_plan_description_set_tuning(rocfft_plan_description description, const char* settings) {
    return guard(__func__, [&] {
        required(description, "description").preferences =
            settings != nullptr ? std::optional(parse_preferences(settings)) : std::nullopt;
    });
}

rocfft_status rocfft_ext_plan_save_tuning(rocfft_plan plan, const char* settings, const char* path) {
    return guard(__func__, [&] {
        save_tuning(&required(path, "path"), required(plan, "plan").problem, current_device()->target(),
                    parse_preferences(&required(settings, "settings")));
    });
}
