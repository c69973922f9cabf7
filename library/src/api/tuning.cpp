// The entry points for tuning.
#include "tuning/tuning.h"

#include "api/guard.h"
#include "api/handles.h"
#include "api/returned_text.h"
#include "tuning/tuning_file.h"

using namespace splitfft;

rocfft_status rocfft_ext_plan_get_tuning_candidates(rocfft_plan plan, const char* around, const char** candidates) {
    return guard(__func__, [&] {
        const Preferences centre = parse_preferences(&required(around, "around"));
        std::string lines;
        for (const Preferences& candidate :
             tuning_candidates(required(plan, "plan").problem, current_device()->target(), centre))
            lines += preferences_text(candidate) + '\n';
        required(candidates, "candidates") = returned_by<rocfft_ext_plan_get_tuning_candidates>(lines);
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
