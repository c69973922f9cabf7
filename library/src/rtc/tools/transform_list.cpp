#include "rtc/tools/transform_list.h"

#include <fmt/core.h>

#include "api/handles.h"
#include "common/flags.h"
#include "common/planning.h"
#include "common/suite.h"
#include "support/error.h"

namespace splitfft {

std::vector<Problem> read_transform_list(const std::string& path, const std::string& target) {
    std::vector<Problem> problems;
    for (const client::SuiteRow& row : client::read_suite(path, client::parse_any)) {
        try {
            const rocfft::PlanHandle plan = client::make_plan(row.transform, target);
            problems.push_back(plan->problem);
            if (plan->filter_problem) problems.push_back(*plan->filter_problem);
        } catch (const rocfft::Error& error) {
            throw Error(fmt::format("{}: {}", row.place, error.what()));
        }
    }
    return problems;
}

}  // namespace splitfft
