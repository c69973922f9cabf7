#include "distributed/network.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "support/error.h"

namespace splitfft::distributed {

std::vector<Brick> Network::all_bricks(const std::vector<Brick>& own) {
    const std::string bytes = concatenate({reinterpret_cast<const char*>(own.data()), own.size() * sizeof(Brick)});
    std::vector<Brick> all(bytes.size() / sizeof(Brick));
    std::ranges::copy(bytes, reinterpret_cast<char*>(all.data()));
    return all;
}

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
    const int first = least(failure ? rank() : INT_MAX);
    if (first == INT_MAX) return;
    report = broadcast(report, first);
    if (failure) std::rethrow_exception(failure);
    throw Error(fmt::format("Rank {} failed: {}", first, report.substr(1)), static_cast<rocfft_status>(report.front()));
}

}  // namespace splitfft::distributed
