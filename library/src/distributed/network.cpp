#include "distributed/network.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"

namespace splitfft::distributed {

void Network::together(const std::function<void()>& work) {
    std::exception_ptr failure;
    std::string report;  // the status in one byte, then the sentence
    try {
        work();
    } catch (const std::exception& error) {
        const auto* own = dynamic_cast<const Error*>(&error);
        failure = std::current_exception();
        report = static_cast<char>(own != nullptr ? own->status() : rocfft_status_failure) + std::string(error.what());
    }
    if (!any(failure != nullptr)) return;
    const std::vector<std::string> reports = gather(report);
    if (failure) std::rethrow_exception(failure);
    const auto first = std::ranges::find_if_not(reports, &std::string::empty);
    throw Error(fmt::format("Rank {} failed: {}", first - reports.begin(), first->substr(1)),
                static_cast<rocfft_status>(first->front()));
}

}  // namespace splitfft::distributed
