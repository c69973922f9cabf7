// Any text is either refused as a suite file or a token, or survives being printed and read again.
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "common/suite.h"
#include "common/token.h"

using namespace client;

namespace {

Transform case_or_token(std::string_view line) {
    if (line.find('_') == std::string_view::npos) return parse_case(line);
    const Transform transform = parse_token(line);
    try {
        parse_token(token_of(transform));
    } catch (const std::invalid_argument&) {
        std::abort();
    }
    return transform;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    std::vector<SuiteRow> rows;
    try {
        rows = parse_suite({reinterpret_cast<const char*>(bytes), size}, "input", case_or_token);
    } catch (const std::invalid_argument&) {
        return 0;
    }
    for (const SuiteRow& row : rows) {
        if (case_line(parse_case(row.text)) != row.text) std::abort();
    }
    return 0;
}
