// Suite files: one transform a line, as `TYPE PRECISION PLACEMENT LENGTHS [key=value]...`. docs/rider.md has the
// syntax. What does not parse throws std::invalid_argument.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/transform.h"

namespace client {

Transform parse_case(std::string_view line);
// The shortest line that parses to the same transform.
std::string case_line(const Transform& transform);

struct SuiteRow {
    std::string group;  // from the latest line that starts with ##
    std::string text;   // case_line(transform)
    Transform transform;
    std::string place;  // file:line, for messages
};

// Messages start with `name:line:`. `parse` reads a line that has no comment or byte-order mark.
std::vector<SuiteRow> parse_suite(std::string_view contents, std::string_view name,
                                  Transform (*parse)(std::string_view) = parse_case);
std::vector<SuiteRow> read_suite(const std::string& path, Transform (*parse)(std::string_view) = parse_case);

}  // namespace client
