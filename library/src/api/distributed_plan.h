// Plans over several devices or ranks.
#pragma once

#include <functional>
#include <memory>

#include "api/handles.h"

namespace splitfft {

inline bool is_distributed(const rocfft_plan_description_t& description) {
    return description.network || !description.in.fields.empty() || !description.out.fields.empty();
}

// Collective. `translate` checks this rank's other arguments, so that every rank hears of it if they are wrong.
std::unique_ptr<rocfft_plan_t> make_distributed_plan(
    const rocfft_plan_description_t& description,
    const std::function<Problem(const rocfft_plan_description_t&)>& translate);

}  // namespace splitfft
